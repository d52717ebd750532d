#include "canvas/canvas.h"
#include "core/path.h"
#include "scene/camera.h"
#include "scene/effects.h"
#include "scene/transform.h"
#include "support/game.h"
#include "support/program.h"

#define FIRST                                                                                                          \
    "{'physics': {'GravityY': -1}, 'audio': {'Music': 'builtin:tune'}, 'entities': ["                                  \
    "{'id': 1, 'tag': 'Old', 'Mark': {}, 'BoxCollider': {}, 'ParticleEmitter': {}},"                                   \
    "{'Transform': {'Position': [0, 0, 50]}, 'Camera': {}}]}"

static const char *two_scenes(void)
{
    const char *root = test_project(FIRST);
    test_write(root, "second.json",
               "{\"simulation\": {\"Tick\": 9000}, \"entities\": ["
               "{\"id\": 1, \"tag\": \"New\", \"Mark\": {}, \"BoxCollider\": {}, \"RigidBody\": {}},"
               "{\"Transform\": {\"Position\": [7, 0, 0]}, \"Camera\": {}}]}");
    test_write(root, TEST_COMPONENTS "Mark.lua",
               "story = ''\n"
               "RegisterComponent{name = 'Mark',\n"
               "  onAdd = function(e) story = story .. '+' .. Entity.GetTag(e) Wait(0.5) story = story .. '!' end,\n"
               "  onRemove = function(e) story = story .. '-' .. Entity.GetTag(e) end}\n"
               "Events.On('SceneLoaded', function(e) story = story .. '=' .. e.Path end)");
    return root;
}

TEST(the_scene_is_replaced_after_the_tick_and_lua_carries_on)
{
    sp_game *game = test_game_start(two_scenes());
    assert_string_equal(
        test_game_run(game, "WaitTicks(10) Time.SetPaused(true) Scene.Load('./second.json')\n"
                            "assert(Entity.FindByTag('Old')) WaitTicks(1)\n"
                            "assert(story == '+Old-Old+New=second.json', story)\n"
                            "assert(not Entity.FindByTag('Old') and Time.GetTick() == 11 and not Time.IsPaused())\n"
                            "assert(Scene.Get('physics.GravityY') < -9 and Scene.Get('audio.MusicTime') > 0.1)\n"
                            "Wait(1) assert(story == '+Old-Old+New=second.json!', story)\n"
                            "local _, y = Entity.GetPosition(1) assert(y < -4, y)"),
        "");
    assert_string_equal(test_log(), "");
    sp_game_destroy(game);
}

TEST(the_view_cuts_and_effects_are_left_behind)
{
    sp_game *game = test_game_start(two_scenes());
    test_game_step(game, 20);
    assert_true(sp_effects_of(game->world)->flowing.count > 0);
    assert_true(sp_game_load_scene(game, "second.json", NULL));
    test_game_step(game, 1);
    assert_vec3_near(sp_view_blend(game->world, 0).position, 7, 0, 0, 0);
    assert_int_equal(sp_effects_of(game->world)->flowing.count + sp_effects_of(game->world)->puffs.count, 0);
    sp_game_destroy(game);
}

TEST(the_built_in_menus_close_with_their_scene)
{
    sp_game *game = test_game_start(two_scenes());
    assert_string_equal(test_game_run(game, "for _, open in ipairs{UI.OpenPauseMenu, UI.OpenSettings} do\n"
                                            "  open() WaitTicks(2) assert(UI.IsMenuOpen() and Time.IsPaused())\n"
                                            "  Scene.Load('second.json') WaitTicks(2)\n"
                                            "  assert(not UI.IsMenuOpen() and not Time.IsPaused())\n"
                                            "end"),
                        "");
    sp_game_destroy(game);
}

TEST(a_scene_of_ui_alone_is_2d_and_a_built_in_menu_changes_nothing)
{
    const char *root = test_project("{'entities': [{'UIButton': {}}]}");
    test_write(root, "bare.json", "{\"entities\": []}");
    sp_game *game = test_game_start(root);
    assert_true(sp_canvas_is_flat(game->world));
    assert_string_equal(test_game_run(game, "Scene.Load('bare.json') WaitTicks(1) UI.OpenPauseMenu() WaitTicks(2)"),
                        "");
    assert_false(sp_canvas_is_flat(game->world));
    sp_game_destroy(game);
}

TEST(a_bad_file_is_refused_at_the_call_and_changes_nothing)
{
    const char *root = two_scenes();
    test_write(root, "cut.json", "{\"entities\": [");
    test_write(root, "wrong.json", "{\"entities\": [{\"Mark\": {\"Enabled\": \"maybe\"}}]}");
    char *outside = sp_path_join(two_scenes(), "second.json");
    char *link = sp_path_join(root, "link.json");
    assert_status(RUN("ln", "-s", outside, link), 0);
    sp_game *game = test_game_start(root);
    const char *const cases[][2] = {
        {"none.json", "no such scene"},           {"cut.json", "cut.json:1"},      {"wrong.json", "Mark.Enabled"},
        {"../second.json", "inside the project"}, {outside, "inside the project"}, {"link.json", "leads out"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_error err;
        assert_false(sp_game_load_scene(game, cases[i][0], &err));
        assert_contains(err.message, cases[i][1]);
    }
    assert_string_equal(test_game_run(game, "assert(not pcall(Scene.Load, 'cut.json')) WaitTicks(2)\n"
                                            "assert(story == '+Old', story)"),
                        "");
    sp_game_destroy(game);
    free(link);
    free(outside);
}

TEST(a_town_can_be_left_and_entered_again)
{
    char *root = sp_path_join(test_project(NULL), "town");
    assert_status(SPRAWL("new", root, "--size", "800"), 0);
    test_write(root, "scenes/bare.json", "{\"entities\": []}");
    test_write(root, "tests/again.lua",
               "local function count() return #Entity.Query('Transform') - #Entity.Query('Ambient') end\n"
               "local whole = count() WaitTicks(5)\n"
               "Scene.Load('scenes/bare.json') WaitTicks(3) assert(count() == 0)\n"
               "Scene.Load('scenes/main.json') WaitTicks(3) Scene.Load('scenes/main.json') WaitTicks(20)\n"
               "assert(count() == whole)\n"
               "local player = Entity.FindByTag('Player')\n"
               "local from = Math.Vec3(Entity.GetPosition(player))\n"
               "Input.Set('MoveY', 1) Wait(1)\n"
               "local way = Math.Vec3(Entity.GetPosition(player)) - from\n"
               "assert(way:Length() > 1 and math.abs(way.y) < 0.5)");
    assert_status(SPRAWL("test", root, "--only", "again"), 0);
    free(root);
}

TEST(a_dump_starts_with_the_driver_still_in_the_seat)
{
    char *root = sp_path_join(test_project(NULL), "town");
    assert_status(SPRAWL("new", root, "--size", "800"), 0);
    const char *scene = test_format("%s/scene.json", root);
    assert_status(RUN("cp", test_format("%s/scenes/main.json", root), scene), 0);
    sp_game *game = test_game_start(root);
    assert_string_equal(test_game_run(game,
                                      "assert(Vehicle.Enter(Entity.Query('Vehicle')[1], Entity.FindByTag('Player')))\n"
                                      "Wait(2)"),
                        "");
    sp_vec3 seated = sp_transform_world_position(game->world, test_entity(game->world, "Player"));
    assert_true(sp_game_dump(game, scene, NULL));
    sp_game_destroy(game);

    game = test_game_start(root);
    sp_vec3 loaded = sp_transform_world_position(game->world, test_entity(game->world, "Player"));
    assert_vec3_near(loaded, seated.x, seated.y, seated.z, 0.005);
    sp_game_destroy(game);
    free(root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_is_replaced_after_the_tick_and_lua_carries_on),
        cmocka_unit_test(the_view_cuts_and_effects_are_left_behind),
        cmocka_unit_test(the_built_in_menus_close_with_their_scene),
        cmocka_unit_test(a_scene_of_ui_alone_is_2d_and_a_built_in_menu_changes_nothing),
        cmocka_unit_test(a_bad_file_is_refused_at_the_call_and_changes_nothing),
        cmocka_unit_test(a_town_can_be_left_and_entered_again),
        cmocka_unit_test(a_dump_starts_with_the_driver_still_in_the_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
