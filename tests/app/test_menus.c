#include "game/ui.h"
#include "support/program.h"

#include "app/console.h"
#include "app/replay/replay.h"
#include "app/screen.h"
#include "core/file.h"
#include "ecs/query.h"
#include "game/ui/state.h"

#include <SDL.h>

#define TOWN                                                                                                           \
    "{'entities': [{'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [50, 0.5, 50]}},"                 \
    "{'tag': 'Player', 'ThirdPersonController': {}},"                                                                  \
    "{'tag': 'Car', 'Transform': {'Position': [2.5, 1, 0]}, 'VehicleInteraction': {}}]}"

/// A game that is played through SDL's events, and recorded.
typedef struct rig {
    sp_game *game;
    sp_console console;
    sp_replay *recording;
    SDL_Joystick *pad;
    const char *root, *file;
} rig;

static void play(rig *r, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        sp_console_poll(&r->console);
        sp_input input = sp_console_take(&r->console, 1);
        input = sp_game_add_held(r->game, &input);
        sp_game_step_with(r->game, &input);
        sp_replay_record(r->recording, r->game);
    }
}

/// `settings` is the file's text, or NULL.
static void rig_init(rig *r, const char *scene, const char *settings)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    r->root = test_project(scene);
    r->file =
        settings ? test_write(r->root, "settings.json", test_json(settings)) : test_format("%s/settings.json", r->root);
    r->game = test_game_start(r->root);
    sp_preferences_load(&r->game->preferences, r->file);
    sp_console_init(&r->console, r->game, NULL);
    r->recording = sp_replay_create(r->game, NULL);
    sp_replay_record(r->recording, r->game);
    r->pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                        SDL_CONTROLLER_BUTTON_MAX, 0));
    SDL_JoystickSetVirtualAxis(r->pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(r->pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    play(r, 10);
}

/// Every run must replay without its settings.
static void rig_deinit(rig *r)
{
    const char *file = test_format("%s/run.replay", r->root);
    assert_true(sp_replay_save(r->recording, file, NULL));
    sp_replay_destroy(r->recording);
    SDL_JoystickClose(r->pad);
    sp_console_deinit(&r->console);
    sp_game_destroy(r->game);
    assert_status(SPRAWL("play", test_format("%s/scene.json", r->root), "--headless", "--replay", file), 0);
}

static void set_key(rig *r, const char *name, bool down)
{
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                       .state = down,
                                       .keysym.scancode = SDL_GetScancodeFromName(name)}});
    play(r, 3);
}

/// Taps keys, and the pad's buttons, which start with a dot.
static void press(rig *r, const char *names)
{
    char name[32];
    for (int used = 0; sscanf(names, "%31s%n", name, &used) == 1; names += used) {
        for (int down = 1; down >= 0; down--) {
            if (name[0] == '.') {
                SDL_JoystickSetVirtualButton(r->pad, SDL_GameControllerGetButtonFromString(name + 1), (Uint8)down);
                play(r, 3);
            } else {
                set_key(r, name, down);
            }
        }
    }
}

static void click_button(rig *r, Uint8 button, sp_vec2 at)
{
    for (int down = 1; down >= 0; down--) {
        SDL_PushEvent(&(SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                              .state = (Uint8)down,
                                              .button = button,
                                              .x = (int)at.x,
                                              .y = (int)at.y}});
        play(r, 2);
    }
}

/// Clicks the first control of the menus with that tag, a share of the way across it.
static void click(rig *r, const char *tag, double across)
{
    const sp_ui *ui = sp_resource_get(r->game->world, &sp_ui_resource);
    SP_EACH (const sp_ui_box, box, &ui->boxes) {
        if (sp_ui_is_control(box) && strcmp(sp_node_tag(r->game->world, box->entity), tag) == 0) {
            sp_vec2 at = {box->rect.x + across * box->rect.width, box->rect.y + box->rect.height / 2};
            click_button(r, SDL_BUTTON_LEFT, sp_ui_to_window(r->game->world, at));
            return;
        }
    }
    test_fail(__FILE__, __LINE__, "no %s is shown", tag);
}

static bool is_seated(const rig *r)
{
    return sp_entity_has(r->game->world, test_entity(r->game->world, "Player"), "Seated");
}

TEST(escape_leaves_a_car_before_it_pauses_and_closing_the_menu_does_neither)
{
    rig r;
    rig_init(&r, TOWN, NULL);
    press(&r, "F P");
    assert_true(is_seated(&r) && sp_time_is_paused(r.game->world) && words_drawn(r.game, "Paused"));
    press(&r, "Escape .start .b .start .start");
    assert_true(is_seated(&r) && !sp_ui_is_menu_open(r.game));
    press(&r, "Escape");
    assert_false(is_seated(&r) || sp_ui_is_menu_open(r.game));
    play(&r, 20);
    press(&r, "Escape");
    assert_true(sp_ui_is_menu_open(r.game));
    press(&r, "Space");
    assert_false(sp_ui_is_menu_open(r.game));
    assert_near(sp_entity_get_position(r.game->world, test_entity(r.game->world, "Player")).y, 0, 0.02);
    press(&r, "Escape Up Return");
    assert_true(sp_game_has_quit(r.game));
    assert_int_equal(sp_file_kind_of(r.file), SP_FILE_MISSING);
    rig_deinit(&r);
}

TEST(the_mouse_changes_settings_and_leaving_the_page_saves_them)
{
    rig r;
    rig_init(&r, TOWN, "{'voiceVolume': 0.2, 'quality': 'medium'}");
    press(&r, "Escape");
    click(&r, "Settings", 0.5);
    click(&r, "Music", 0.65);
    click(&r, "Display", 0.5);
    click(&r, "Quality", 0.95);
    click(&r, "Full screen", 0.5);
    click(&r, "Controls", 0.5);
    click(&r, "Invert looking up and down", 0.5);
    click(&r, "Mouse sensitivity", 0.88);
    click(&r, "Move forward", 0.5);
    click_button(&r, SDL_BUTTON_X1, (sp_vec2){0});
    assert_non_null(words_drawn(r.game, "Mouse 4"));
    click(&r, "Back", 0.5);
    const sp_value *saved = test_load_json(r.file);
    assert_near(test_number_at(saved, "musicVolume"), 0.5, 0);
    assert_near(test_number_at(saved, "voiceVolume"), 0.2, 0);
    assert_string_equal(test_at(saved, "quality")->text, "high");
    assert_string_equal(test_at(saved, "input.MoveY.0")->text, "Mouse.X1");
    assert_true(test_at(saved, "fullScreen")->boolean);
    click(&r, "Resume", 0.5);
    play(&r, 1);
    for (int i = 0; i < 2; i++) {
        SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .yrel = 10}});
    }
    play(&r, 1);
    assert_near(r.game->input.look_px.y, 30 * r.game->project->config.defaults.sensitivity / 100, 1e-9);
    rig_deinit(&r);
}

TEST(the_keyboard_rebinds_shows_a_conflict_clears_and_resets)
{
    rig r;
    rig_init(&r, TOWN, "{'input': {'MoveY': ['Return', '-Escape']}}"); // No binding can break the menus.
    press(&r, "P Down Return Right Right Return Down Down Down Down Return F");
    assert_non_null(words_drawn(r.game, "F is both Move back and Get in or out."));
    press(&r, "Return Backspace Return Escape Return .a");
    assert_non_null(words_drawn(r.game, "That column is for keys and the mouse."));
    press(&r, "Return H Escape Escape");
    set_key(&r, "H", true);
    assert_near(sp_game_get_action(r.game, "MoveY"), -1, 0);
    set_key(&r, "H", false);
    assert_contains(test_read(r.file), "\"MoveY\": [\"Return\", \"-H\"]");
    press(&r, "P Down Return Right Right Return Up Left Return Escape");
    assert_null(strstr(test_read(r.file), "MoveY"));
    rig_deinit(&r);
}

TEST(a_gamepad_alone_works_the_menus_and_binds_a_trigger)
{
    rig r;
    rig_init(&r, TOWN, NULL);
    press(&r, ".start");
    SDL_JoystickSetVirtualAxis(r.pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    play(&r, 3);
    SDL_JoystickSetVirtualAxis(r.pad, SDL_CONTROLLER_AXIS_LEFTY, 0);
    press(&r, ".a .dpdown .dpleft .dpleft");
    assert_near(r.game->preferences.choices.master_volume, 0.9, 0);
    press(&r, ".dpup .dpright .dpright .a .dpdown .dpdown .dpdown .dpright .dpright .a");
    assert_non_null(words_drawn(r.game, "Press a button of the gamepad"));
    play(&r, 5 * SP_TICKS_PER_SECOND);
    assert_null(words_drawn(r.game, "Press a button of the gamepad"));
    press(&r, ".a");
    SDL_JoystickSetVirtualAxis(r.pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
    play(&r, 3);
    press(&r, ".dpdown .a .b .b .b");
    assert_false(sp_ui_is_menu_open(r.game));
    assert_contains(test_read(r.file), "\"Pad.LeftTrigger\", \"-Pad.B\"]");
    assert_near(sp_game_get_action(r.game, "MoveY"), 1, 0);
    rig_deinit(&r);
}

TEST(random_play_in_the_menus_replays_under_other_settings)
{
    static const char *const names[] = {"Up",     "Down", "Down", "Down", "Left", "Right", "Right", "Return",
                                        "Return", ".a",   ".b",   "P",    "W",    "F",     "Delete"};
    rig r;
    rig_init(&r, TOWN,
             "{'masterVolume': 0, 'quality': 'high', 'input': {'Jump': [], 'Fire': ['W', 'Keypad Enter', 'F']}}");
    sp_random random = sp_random_stream(7, "menus");
    press(&r, "P Down Return Right Right Return");
    for (int i = 0; i < 400 && !sp_game_has_quit(r.game); i++) {
        uint64_t bits = sp_random_bits(&random);
        if (bits % 4 == 0) {
            click_button(&r, SDL_BUTTON_LEFT, (sp_vec2){(double)(bits >> 8 & 1023), (double)(bits >> 24 & 511)});
        } else {
            press(&r, names[(bits >> 8) % SP_COUNT(names)]);
        }
        if (words_drawn(r.game, "Paused")) {
            click(&r, bits & 16 ? "Resume" : "Settings", 0.5);
        }
    }
    assert_true(sp_simulation_of(r.game->world)->tick > 1000);
    rig_deinit(&r);
}

TEST(the_picture_follows_quality_and_scale_at_once)
{
    sp_game *game = test_game_start(test_project("{'entities': [{'Mesh': {'FilePath': 'builtin:torus'}}]}"));
    game->screen_desc = (sp_screen_desc){.width = 96, .height = 54};
    const char *paths[3];
    for (int i = 0; i < 3; i++) {
        game->preferences.choices.quality = i == 0 ? SP_QUALITY_MEDIUM : SP_QUALITY_LOW;
        game->preferences.choices.render_scale = i == 2 ? 0.5 : 1;
        paths[i] = test_format("%s/%d.png", game->project->root, i);
        assert_true(sp_game_screenshot(game, paths[i], NULL));
        assert_true(i == 0 || RUN("cmp", paths[i - 1], paths[i]).status == 1);
    }
    sp_game_destroy(game);
}

TEST(the_menus_are_in_no_query_event_or_dump)
{
    sp_game *game = test_game_start(test_project(NULL));
    assert_string_equal(
        test_game_run(game, "Events.On('UIFocused', error) UI.OpenPauseMenu() UI.OpenSettings() WaitTicks(2)\n"
                            "assert(UI.IsMenuOpen() and Time.IsPaused() and UI.GetFocus() == nil)\n"
                            "assert(#Entity.Query('UIElement') == 0 and not Entity.FindByTag('Resume'))"),
        "");
    assert_null(strstr(test_world_text(game->world, SP_SCENE_SNAPSHOT), "UIPanel"));
    assert_contains(test_world_text(game->world, SP_SCENE_SNAPSHOT), "\"Paused\": false");
    assert_string_equal(test_game_run(game, "UI.CloseMenu() assert(not Time.IsPaused())"), "");
    assert_int_equal(sp_count(game->world, &sp_ui_element_component), 0);
    sp_game_destroy(game);
}

TEST(a_scene_or_a_project_can_turn_the_pause_menu_off)
{
    const char *roots[] = {test_project("{'ui': {'PauseMenu': false}, 'entities': []}"), test_project(NULL)};
    test_write(roots[1], "project.json", test_json("{'settings': {'pauseMenu': false}}"));
    for (size_t i = 0; i < SP_COUNT(roots); i++) {
        sp_game *game = test_game_start(roots[i]);
        hold(game, "Pause", 1, 1);
        assert_true(!sp_ui_is_menu_open(game) && sp_game_get_action(game, "Pause") == 1);
        sp_game_destroy(game);
    }
}

TEST(the_example_passes_its_tests_and_no_unseen_run_touches_the_settings)
{
    const char *data = test_folder();
    const char *variable = test_format("XDG_DATA_HOME=%s", data);
    const char *example = TEST_SOURCE_DIR "/examples/menus";
    const char *script =
        test_write(test_folder(), "change.lua",
                   "UI.OpenSettings()\nfor _, action in ipairs{'MenuDown', 'MenuLeft', 'MenuBack'} do\n"
                   "    Input.Set(action, 1) WaitTicks(2)\nend\nassert(not UI.IsMenuOpen()) Game.Quit() Wait(99)");
    assert_status(RUN("env", variable, TEST_PROGRAM, "test", example), 0);
    assert_status(RUN("env", variable, TEST_PROGRAM, "play", example, "--headless", "--script", script), 0);
    assert_string_equal(RUN("find", data, "-type", "f").out, "");
    for (int run = 1; run <= 2; run++) {
        assert_status(RUN("xvfb-run", "-a", "env", variable, "SDL_VIDEODRIVER=x11", TEST_PROGRAM, "play", example,
                          "--size", "160x90", "--script", script),
                      0);
        assert_contains(RUN("grep", "-rh", "masterVolume", data).out, run == 1 ? "0.95" : "0.9\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(escape_leaves_a_car_before_it_pauses_and_closing_the_menu_does_neither),
        cmocka_unit_test(the_mouse_changes_settings_and_leaving_the_page_saves_them),
        cmocka_unit_test(the_keyboard_rebinds_shows_a_conflict_clears_and_resets),
        cmocka_unit_test(a_gamepad_alone_works_the_menus_and_binds_a_trigger),
        cmocka_unit_test(random_play_in_the_menus_replays_under_other_settings),
        cmocka_unit_test(the_picture_follows_quality_and_scale_at_once),
        cmocka_unit_test(the_menus_are_in_no_query_event_or_dump),
        cmocka_unit_test(a_scene_or_a_project_can_turn_the_pause_menu_off),
        cmocka_unit_test(the_example_passes_its_tests_and_no_unseen_run_touches_the_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
