#include "canvas/camera_2d.h"
#include "canvas/canvas.h"
#include "scene/transform.h"
#include "support/game.h"

#define TARGET "{'id': '1', 'tag': 'Hero', 'Transform': {'Position': [600, 120, 5]}}"

static sp_vec3 place_of(const sp_world *world, const char *tag)
{
    return sp_transform_world_position(world, test_entity(world, tag));
}

TEST(a_camera_goes_a_share_of_the_way_in_each_tick)
{
    sp_world *world = test_world_start("{'entities': [" TARGET
                                       ", {'tag': 'Eye', 'Camera2D': {'followTarget': '1', 'followSpeed': 6}}]}");
    test_world_step(world, NULL, 2);
    assert_vec3_near(place_of(world, "Eye"), 114, 22.8, 0, 1e-9);
    test_set(world, "Eye", "Camera2D.followSpeed", "0");
    test_set(world, "Eye", "Camera2D.followOffset", "[8, -20]");
    test_world_step(world, NULL, 1);
    assert_vec3_near(place_of(world, "Eye"), 608, 100, 0, 1e-9);
    sp_world_delete_entity(world, test_entity(world, "Hero"));
    test_world_step(world, NULL, 1);
    assert_vec3_near(place_of(world, "Eye"), 608, 100, 0, 1e-9);
    sp_world_destroy(world);
}

TEST(shake_moves_the_view_past_its_bounds_and_never_the_position)
{
    sp_world *world = test_world_start("{'entities': [{'tag': 'Eye', 'Transform': {'Position': [7, 9, 0]}, 'Camera2D':"
                                       " {'shakeTrauma': 2, 'clampToBounds': true, 'bounds': [0, 0, 100, 100]}}]}");
    double furthest = 0;
    for (int tick = 1; tick <= 90; tick++) {
        test_world_step(world, NULL, 1);
        double trauma = fmax(0, 2 - 1.5 * tick / 60);
        sp_vec2 centre = sp_camera_2d_view(world, 1).centre;
        assert_vec3_near(((sp_vec3){centre.x, centre.y, 0}), 50, 50, 0, 10 * trauma * trauma + 1e-9);
        assert_vec3_near(place_of(world, "Eye"), 7, 9, 0, 0);
        furthest = fmax(furthest, fabs(centre.x - 50));
    }
    assert_between(furthest, 20, 40);
    assert_string_equal(test_get(world, "Eye", "Camera2D.shakeOffset"), "[0, 0]");
    sp_world_destroy(world);
}

TEST(shake_has_the_magnitude_and_the_decay_that_are_stated)
{
    sp_world *world = test_world_start(
        "{'entities': [{'tag': 'Eye', 'Camera2D': {'shakeTrauma': 0.5, 'shakeMagnitude': 400, 'shakeDecay': 0}}]}");
    double furthest = 0;
    for (int tick = 0; tick < 90; tick++) {
        test_world_step(world, NULL, 1);
        furthest = fmax(furthest, fabs(sp_camera_2d_view(world, 1).centre.y));
    }
    assert_between(furthest, 90, 100);
    test_set(world, "Eye", "Camera2D.shakeDecay", "15");
    test_world_step(world, NULL, 1);
    assert_string_equal(test_get(world, "Eye", "Camera2D.shakeTrauma"), "0.25");
    sp_world_destroy(world);
}

TEST(the_first_primary_camera_converts_both_ways)
{
    assert_lua(
        "{'entities': [{'Camera2D': {'primary': false}},"
        "{'tag': 'Eye', 'Transform': {'Position': [100, 0, 0], 'Rotation': [0, 0, 90]}, 'Camera2D': {'zoom': 2}},"
        "{'Camera2D': {}}]}",
        "local x, y = Camera2D.WorldToScreen(110, 0)\n"
        "assert(math.abs(x - 640) < 1e-9 and math.abs(y - 380) < 1e-9)\n"
        "Camera2D.Shake(1) WaitTicks(1)\n"
        "assert(Camera2D.WorldToScreen(110, 0) ~= x)\n"
        "x, y = Camera2D.ScreenToWorld(Camera2D.WorldToScreen(3, 4))\n"
        "assert(math.abs(x - 3) < 1e-9 and math.abs(y - 4) < 1e-9)\n"
        "local camera = Entity.Get(Entity.FindByTag('Eye'), 'Camera2D')\n"
        "camera.zoom, camera.shakeTrauma = 0, 0 WaitTicks(1)\n"
        "assert(math.abs(select(2, Camera2D.WorldToScreen(110, 0)) - 370) < 1e-9)");
}

TEST(the_pointer_is_mapped_as_in_the_worked_example)
{
    const char *root = test_folder();
    test_write(root, "project.json", test_json("{'settings': {'virtualWidth': 320, 'virtualHeight': 180}}"));
    test_write(root, "scenes/main.json", "{\"entities\": []}");
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = root;
    sp_game *game = sp_game_create(&desc, NULL);
    assert_present(game);
    const double cases[][4] = {{500, 350, 160, 90}, {-5, 10, 0, 0}, {2000, 699, 320, 180}};
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_game_step_with(game, &(sp_input){.pointer_px = {cases[i][0], cases[i][1]}, .window_px = {1000, 700}});
        sp_vec2 pointer = sp_canvas_pointer(game->world);
        assert_vec3_near(((sp_vec3){pointer.x, pointer.y, 0}), cases[i][2], cases[i][3], 0, 0);
    }
    sp_fit fit = sp_canvas_fit(game->world, sp_display_of(game->world)->window);
    assert_vec3_near(((sp_vec3){fit.offset.x, fit.offset.y, fit.scale}), 0, 68.75, 3.125, 0);
    assert_string_equal(test_game_run(game, "local w, h = Canvas.GetSize() assert(w == 320 and h == 180)"), "");
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_goes_a_share_of_the_way_in_each_tick),
        cmocka_unit_test(shake_moves_the_view_past_its_bounds_and_never_the_position),
        cmocka_unit_test(shake_has_the_magnitude_and_the_decay_that_are_stated),
        cmocka_unit_test(the_first_primary_camera_converts_both_ways),
        cmocka_unit_test(the_pointer_is_mapped_as_in_the_worked_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
