#include "app/menus/menus.h"

#include <sprawl/control.h>
#include <sprawl/mission.h>

#include "app/menus/build.h"
#include "app/menus/map_page.h"
#include "app/menus/settings_page.h"
#include "app/menus/slot_page.h"
#include "ecs/query.h"
#include "game/common/seat.h"
#include "game/hud/hud.h"
#include "game/minimap/minimap.h"
#include "game/player/player.h"
#include "scene/placement.h"

#define PAUSE_MENU_WIDTH 18 // In ems of the theme's font.

typedef struct menus {
    sp_entity pause, resume, abandon, load, settings, quit;
    bool is_last; ///< The game ends when the pause menu closes.
    sp_settings_page page;
    sp_slot_page slots;
} menus;

static void deinit_menus(void *resource)
{
    sp_bindings_table_deinit(&((menus *)resource)->page.bindings);
}

static const menus no_menus = {0};

/// The world's, since it names the world's entities.
static const sp_resource menus_resource = {.type = {.size = sizeof(menus), .defaults = &no_menus},
                                           .deinit = deinit_menus};

static menus *menus_of(sp_game *game)
{
    return sp_resource_modify(game->world, &menus_resource);
}

bool sp_ui_is_menu_open(const sp_game *game)
{
    const menus *m = sp_resource_get(game->world, &menus_resource);
    return !sp_entity_is_null(m->pause) || !sp_entity_is_null(m->page.panel) || !sp_entity_is_null(m->slots.panel) ||
           sp_map_page_is_open(game->world);
}

static void pause_while_open(sp_game *game)
{
    ((sp_simulation *)sp_resource_modify(game->world, &sp_simulation_resource))->menu_pauses = sp_ui_is_menu_open(game);
}

void sp_ui_open_pause_menu(sp_game *game)
{
    if (sp_ui_is_menu_open(game)) {
        return;
    }
    sp_world *world = game->world;
    menus *m = menus_of(game);
    m->pause =
        sp_menu_add_panel(world, "Pause menu", (sp_vec2){PAUSE_MENU_WIDTH * sp_ui_theme_of(world)->font_size, 0});
    sp_menu_element(world, sp_menu_add_label(world, m->pause, "Paused", SP_UI_HEADING, SP_ALIGN_CENTER))->margin = 6;
    m->resume = sp_menu_add_button(world, m->pause, "Resume", 0);
    m->abandon =
        sp_mission_get_active(world) ? sp_menu_add_button(world, m->pause, "Abandon mission", 0) : SP_NO_ENTITY;
    m->load = sp_saves_exist(game) ? sp_menu_add_button(world, m->pause, "Load", 0) : SP_NO_ENTITY;
    m->settings = sp_menu_add_button(world, m->pause, "Settings", 0);
    m->quit = sp_menu_add_button(world, m->pause, "Quit", 0);
    pause_while_open(game);
}

void sp_ui_open_last_words(sp_game *game, const char *heading, const char *text)
{
    sp_world *world = game->world;
    menus *m = menus_of(game);
    m->pause = sp_menu_add_panel(world, "Last words", (sp_vec2){0.94 * sp_ui_get_size(world).x, 0});
    sp_menu_add_label(world, m->pause, heading, SP_UI_HEADING, SP_ALIGN_LEFT);
    sp_menu_add_label(world, m->pause, text, SP_UI_BODY, SP_ALIGN_LEFT);
    m->quit = sp_menu_add_button(world, m->pause, "Close", 0);
    m->is_last = true;
    pause_while_open(game);
}

void sp_ui_open_settings(sp_game *game)
{
    menus *m = menus_of(game);
    if (sp_entity_is_null(m->page.panel) && sp_entity_is_null(m->slots.panel)) {
        sp_add(game->world, m->pause, &sp_hidden_component, NULL);
        sp_settings_page_open(&m->page, game);
        pause_while_open(game);
    }
}

void sp_minimap_open_map(sp_game *game)
{
    if (!sp_ui_is_menu_open(game)) {
        sp_map_page_open(game->world);
        pause_while_open(game);
    }
}

static void close_settings(sp_game *game)
{
    menus *m = menus_of(game);
    sp_settings_page_close(&m->page, game);
    sp_remove(game->world, m->pause, &sp_hidden_component);
    sp_ui_set_focus(game->world, m->settings, NULL);
    pause_while_open(game);
}

static void open_slots(sp_game *game, bool saves)
{
    menus *m = menus_of(game);
    if (sp_entity_is_null(m->page.panel) && sp_entity_is_null(m->slots.panel)) {
        sp_add(game->world, m->pause, &sp_hidden_component, NULL);
        sp_slot_page_open(&m->slots, game, saves);
        pause_while_open(game);
    }
}

void sp_save_open_save_menu(sp_game *game)
{
    open_slots(game, true);
}

void sp_save_open_load_menu(sp_game *game)
{
    open_slots(game, false);
}

static void close_slots(sp_game *game)
{
    menus *m = menus_of(game);
    sp_slot_page_close(&m->slots, game);
    sp_remove(game->world, m->pause, &sp_hidden_component);
    sp_ui_set_focus(game->world, m->load, NULL);
    pause_while_open(game);
}

void sp_ui_close_menu(sp_game *game)
{
    menus *m = menus_of(game);
    if (!sp_entity_is_null(m->page.panel)) {
        close_settings(game);
    }
    sp_slot_page_close(&m->slots, game);
    sp_map_page_close(game->world);
    sp_world_delete_entity(game->world, m->pause);
    m->pause = SP_NO_ENTITY;
    if (m->is_last) {
        sp_game_quit(game);
    }
    pause_while_open(game);
}

bool sp_menus_listen(const sp_game *game)
{
    const menus *m = sp_resource_get(game->world, &menus_resource);
    return !sp_entity_is_null(m->page.bindings.prompt);
}

void sp_menus_hear(sp_game *game, sp_hearing hearing, const sp_binding *control)
{
    if (hearing != SP_HEARD_NOTHING && sp_menus_listen(game)) {
        sp_bindings_table_fill(&menus_of(game)->page.bindings, game, hearing == SP_HEARD_CONTROL ? control : NULL);
    }
}

/// Escape is both Pause and Exit. In a vehicle it only gets out.
static bool leaves_vehicle(const sp_game *game)
{
    sp_query seated = SP_QUERY(game->world, &sp_player_component, &sp_seated_component);
    return sp_input_pressed(&game->input, &game->previous_input, SP_ACTION_EXIT) &&
           !sp_simulation_is_paused(game->world) && sp_query_next(&seated);
}

static bool has_pause_menu(const sp_game *game)
{
    return game->project->manifest.settings.pause_menu && sp_ui_theme_of(game->world)->pause_menu;
}

static bool opens_map(const sp_game *game)
{
    return sp_input_pressed(&game->input, &game->previous_input, SP_ACTION_MAP) && sp_hud_of(game->world)->has_map &&
           sp_minimap_has_content(game->exterior) && !sp_control_is_locked(game->world);
}

static void respond_while_open(sp_game *game, menus *m)
{
    const sp_world *world = game->world;
    if (!sp_entity_is_null(m->page.panel)) {
        if (!sp_settings_page_respond(&m->page, game)) {
            close_settings(game);
        }
    } else if (!sp_entity_is_null(m->slots.panel)) {
        if (!sp_slot_page_respond(&m->slots, game)) {
            close_slots(game);
        }
    } else if (sp_map_page_is_open(world)) {
        if (!sp_map_page_respond(game)) {
            sp_ui_close_menu(game);
            sp_ui_take_presses(game->world, &game->given_input, &game->previous_given_input);
        }
    } else if (sp_ui_was_clicked(world, m->resume) || sp_ui_was_backed_out_of(world, m->pause)) {
        sp_ui_close_menu(game);
    } else if (!sp_entity_is_null(m->abandon) && sp_ui_was_clicked(world, m->abandon)) {
        sp_ui_close_menu(game);
        sp_mission_fail(game->world, "You gave up.");
    } else if (!sp_entity_is_null(m->load) && sp_ui_was_clicked(world, m->load)) {
        sp_save_open_load_menu(game);
    } else if (sp_ui_was_clicked(world, m->settings)) {
        sp_ui_open_settings(game);
    } else if (sp_ui_was_clicked(world, m->quit)) {
        sp_game_quit(game);
    }
}

void sp_menus_respond(sp_game *game)
{
    SP_PROFILE_SCOPE(&game->profiler, "UI input");
    const sp_input *given = &game->given_input;
    const sp_input *before = &game->previous_given_input;
    sp_ui_respond(game->world, given, before);
    sp_ui_filter_input(game->world, &game->input, &game->previous_input);
    bool pauses = sp_input_pressed(&game->input, &game->previous_input, SP_ACTION_PAUSE);
    bool is_open = sp_ui_is_menu_open(game);
    if (pauses && (is_open || (has_pause_menu(game) && !leaves_vehicle(game)))) {
        (is_open ? sp_ui_close_menu : sp_ui_open_pause_menu)(game);
        sp_ui_play(game->world, is_open ? "builtin:ui_back" : "builtin:ui_accept");
        sp_ui_take_presses(game->world, given, before);
        sp_ui_filter_input(game->world, &game->input, &game->previous_input);
    } else if (is_open) {
        respond_while_open(game, menus_of(game));
    } else if (opens_map(game)) {
        sp_minimap_open_map(game);
        sp_ui_play(game->world, "builtin:ui_accept");
    }
}

SP_FUNCTION(open_map, sp_minimap_open_map(call->game), .name = "Minimap.OpenMap", .cost = 2000,
            .doc = "Opens the full map, unless a menu is open. UI.CloseMenu closes it.");

SP_FUNCTION(open_pause_menu, sp_ui_open_pause_menu(call->game), .name = "UI.OpenPauseMenu",
            .doc = "Opens the built-in pause menu, even where the Pause action does not.", .cost = 500);

SP_FUNCTION(open_settings, sp_ui_open_settings(call->game), .name = "UI.OpenSettings",
            .doc = "Opens the built-in settings page. The game is paused until the player leaves it.", .cost = 2000);

SP_FUNCTION(close_menu, sp_ui_close_menu(call->game), .name = "UI.CloseMenu", .doc = "Closes any built-in menu.");

SP_FUNCTION(is_menu_open, out[0].boolean = sp_ui_is_menu_open(call->game), .name = "UI.IsMenuOpen",
            .doc = "Whether any is open.", .results = {{"open", SP_SLOT_BOOL}});

const sp_function *const sp_menu_functions[] = {&open_map,   &open_pause_menu, &open_settings,
                                                &close_menu, &is_menu_open,    NULL};
