#include "app/crash_notice.h"

#include "app/loop.h"
#include "app/menus/menus.h"
#include "game/ui/elements.h"
#include "platform/notice.h"
#include "platform/window.h"

enum {
    WIDTH = 760,
    HEIGHT = 220,
    FONT_SIZE = 50, ///< The UI shrinks with its window.
};

/// In a window of the engine's own, since SDL's box needs fonts or programs that many desktops lack.
static void show_as_game(const char *text)
{
    sp_screen_desc screen = {.seen = true, .width = WIDTH, .height = HEIGHT, .attendance = SP_UNATTENDED};
    sp_error err;
    sp_game *game = sp_game_create_with_screen(&SP_GAME_DESC_INIT, screen, &err);
    if (game && sp_game_screen(game, &err)) {
        ((sp_ui_theme *)sp_resource_modify(game->world, &sp_ui_theme_resource))->font_size = FONT_SIZE;
        sp_ui_open_last_words(game, SP_NOTICE_HEADING, text);
        sp_loop_run(&(sp_loop){game, .tick_limit = -1}, &err);
    }
    sp_game_destroy(game);
}

void sp_crash_notice_show(const char *text)
{
    if (sp_display_exists() && !sp_notice_show(text)) {
        show_as_game(text);
    }
}
