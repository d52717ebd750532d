#include "asset/painted/lettering.h"

#include <ctype.h>
#include <string.h>

enum {
    LETTER_WIDTH = 4,
    LETTER_HEIGHT = 6,
    LETTER_GAP = 2,
};

/// Each pair of digits is an x and a y on the letter's grid; a space lifts the pen.
static const char *const letter_strokes['Z' - 'A' + 1] = {
    ['A' - 'A'] = "002640 1232",
    ['B' - 'A'] = "00063645443303 3342413000",
    ['C' - 'A'] = "4536160501103041",
    ['D' - 'A'] = "00062644422000",
    ['E' - 'A'] = "46060040 0333",
    ['F' - 'A'] = "460600 0333",
    ['I' - 'A'] = "2026 1030 1636",
    ['K' - 'A'] = "0006 4602 2440",
    ['L' - 'A'] = "060040",
    ['M' - 'A'] = "0006224640",
    ['O' - 'A'] = "100105163645413010",
    ['P' - 'A'] = "00063645443303",
    ['R' - 'A'] = "00063645443303 2340",
    ['S' - 'A'] = "453616050413334241301001",
    ['T' - 'A'] = "0646 2620",
    ['Y' - 'A'] = "062346 2320",
    ['Z' - 'A'] = "06460040",
};

static sp_vec2 grid_point(const char *digits, sp_vec2 corner, double unit)
{
    return (sp_vec2){corner.x + (digits[0] - '0') * unit, corner.y + (digits[1] - '0') * unit};
}

static void draw_letter(sp_easel *easel, const char *strokes, sp_vec2 corner, double unit, sp_paint paint)
{
    while (strokes[2]) {
        if (strokes[2] == ' ') {
            strokes += 3;
        }
        sp_easel_line(easel, grid_point(strokes, corner, unit), grid_point(strokes + 2, corner, unit), unit, paint);
        strokes += 2;
    }
}

void sp_easel_write(sp_easel *easel, const char *word, double height, sp_paint paint)
{
    double unit = height / LETTER_HEIGHT;
    double width = ((double)strlen(word) * (LETTER_WIDTH + LETTER_GAP) - LETTER_GAP) * unit;
    sp_vec2 corner = {(easel->size.x - width) / 2, (easel->size.y - height) / 2};
    for (; *word; word++) {
        int letter = toupper((unsigned char)*word);
        if (letter >= 'A' && letter <= 'Z' && letter_strokes[letter - 'A']) {
            draw_letter(easel, letter_strokes[letter - 'A'], corner, unit, paint);
        }
        corner.x += (LETTER_WIDTH + LETTER_GAP) * unit;
    }
}
