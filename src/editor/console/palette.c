#include "editor/console/palette.h"

#include <stdlib.h>

enum {
    FIRST_PLAIN = 30,
    FIRST_BRIGHT = 90,
    OF_TEXT = 38, ///< This and the next are followed by FORM_RGB and three numbers, or by 5 and an index.
    OF_BACKGROUND = 48,
    FORM_RGB = 2,
    WHITE = 7,
    FIRST_OF_CUBE = 16,
    FIRST_GREY = 232,
};

static const int named[] = {
    0x6b7280, 0xff6b6b, 0x5fcf80, 0xf2c94c, 0x8fb8f5, 0xd98ae6, 0x56c8d8, 0xd0d4dc,
    0x8b93a3, 0xff9494, 0x8af0a8, 0xffe680, 0xb3d1ff, 0xf2b3ff, 0x8ceeff, 0xffffff,
};

static sp_color of_bytes(long red, long green, long blue)
{
    return (sp_color){(double)red / 255, (double)green / 255, (double)blue / 255, 1};
}

static long cube_level(long step)
{
    return step == 0 ? 0 : 55 + 40 * step;
}

/// One of a terminal's 256.
static sp_color of_index(long index)
{
    if (index < FIRST_OF_CUBE) {
        return of_bytes(named[index] >> 16, named[index] >> 8 & 0xff, named[index] & 0xff);
    }
    if (index >= FIRST_GREY) {
        long grey = 8 + 10 * (index - FIRST_GREY);
        return of_bytes(grey, grey, grey);
    }
    index -= FIRST_OF_CUBE;
    return of_bytes(cube_level(index / 36), cube_level(index / 6 % 6), cube_level(index % 6));
}

/// From 0 to 255; 0 if there is no more.
static long take_number(const char **code)
{
    char *end = NULL;
    long number = strtol(*code, &end, 10);
    *code = *end == ';' ? end + 1 : "";
    return (long)sp_clamp((double)number, 0, 255);
}

static sp_color take_colour(const char **code)
{
    if (take_number(code) != FORM_RGB) {
        return of_index(take_number(code));
    }
    long red = take_number(code);
    long green = take_number(code);
    return of_bytes(red, green, take_number(code));
}

sp_color sp_console_color(const char *code)
{
    sp_color color = of_index(WHITE);
    while (*code) {
        long number = take_number(&code);
        if (number == OF_TEXT) {
            color = take_colour(&code);
        } else if (number == OF_BACKGROUND) {
            take_colour(&code);
        } else if (number >= FIRST_PLAIN && number <= FIRST_PLAIN + WHITE) {
            color = of_index(number - FIRST_PLAIN);
        } else if (number >= FIRST_BRIGHT && number <= FIRST_BRIGHT + WHITE) {
            color = of_index(number - FIRST_BRIGHT + WHITE + 1);
        }
    }
    return color;
}
