// Handling files, and the collider that a vehicle is given.
#include "game/driving.h"

#include "support/game.h"
#include "support/program.h"

#define OWN_CAR "{'entities': [{'tag': 'Car', 'Vehicle': {'Handling': 'assets/kart.json'}}]}"

TEST(a_preset_gives_whatever_is_not_stated_even_at_its_usual_value)
{
    sp_world *world = start_on_ground("{'tag': 'Car', 'Vehicle': {'Handling': 'builtin:bus', 'Gears': 5},"
                                      "'BoxCollider': {'Size': [1, 1, 4]}}");
    assert_near(number_of(world, "Car", "RigidBody.Mass"), 11000, 0);
    assert_near(number_of(world, "Car", "Vehicle.Seats"), 40, 0);
    assert_near(number_of(world, "Car", "Vehicle.Gears"), 5, 0);
    assert_string_equal(test_get(world, "Car", "BoxCollider.Size"), "[1, 1, 4]");

    test_set(world, "Car", "Vehicle.Handling", "'builtin:sports'");
    idle(world, 1);
    assert_near(number_of(world, "Car", "RigidBody.Mass"), 1350, 0);
    assert_string_equal(test_get(world, "Car", "Vehicle.Drive"), "\"ALL\"");
    assert_near(number_of(world, "Car", "Vehicle.Gears"), 5, 0);
    test_set(world, "Car", "Vehicle.Handling", "''");
    idle(world, 1);
    assert_near(number_of(world, "Car", "Vehicle.MaxEngineForce"), 5600, 0);
    sp_world_destroy(world);
}

TEST(a_saved_scene_names_the_preset_and_not_its_values)
{
    sp_world *world = start_on_ground("{'tag': 'Car', 'Vehicle': {'Handling': 'builtin:van'}}");
    const char *text = test_world_text(world, SP_SCENE_AUTHORED);
    assert_contains(text, "\"Vehicle\": {\"Handling\": \"builtin:van\"}");
    assert_null(strstr(text, "RigidBody"));
    assert_null(strstr(text, "2.6"));
    sp_world_destroy(world);
}

TEST(a_projects_own_file_works_like_a_preset)
{
    const char *root = test_project(OWN_CAR);
    test_write(root, "assets/kart.json",
               test_json("{'version': 1, 'Mass': 150, 'Vehicle': {'Seats': 1, 'Wheels': [{}, {'WheelRadius': 0.1}]}}"));
    sp_game *game = test_game_start(root);
    assert_near(number_of(game->world, "Car", "RigidBody.Mass"), 150, 0);
    assert_near(number_of(game->world, "Car", "Vehicle.Wheels[1].WheelRadius"), 0.1, 0);
    sp_game_destroy(game);
    assert_status(SPRAWL("check", test_format("%s/scene.json", root)), 0);
}

TEST(a_bad_file_is_reported_by_line_and_leaves_the_default_car)
{
    static const char *const faults[][2] = {
        {"{'Mass': 150,\n'Vehicle': {\n'Gears': 0}}", "kart.json:3: Vehicle.Gears"},
        {"{'Mass': 150,\n'Weight': 3}", "kart.json:2: "},
        {"{'version': 2}", "a newer Sprawl"},
        {"{'Vehicle':\n{'Handling': 'assets/kart.json'}}", "kart.json:2: "},
        {"{\n'Mass': }", "kart.json:2: "},
        {"[]", "kart.json:1: "},
    };
    for (size_t i = 0; i < SP_COUNT(faults); i++) {
        const char *root = test_project(OWN_CAR);
        test_write(root, "assets/kart.json", test_json(faults[i][0]));
        test_result checked = SPRAWL("check", test_format("%s/scene.json", root));
        assert_status(checked, 1);
        assert_contains(checked.err, faults[i][1]);
        sp_game *game = test_game_start(root);
        assert_contains(test_log(), faults[i][1]);
        assert_near(number_of(game->world, "Car", "RigidBody.Mass"), 1200, 0);
        sp_game_destroy(game);
    }
    const char *root = test_project("{'entities': [{'Vehicle': {'Handling': 'builtin:hovercraft'}}]}");
    assert_contains(SPRAWL("check", test_format("%s/scene.json", root)).err, "use builtin:compact");
}

static void assert_drives_at_height(const char *parts, double height)
{
    sp_world *world = start_on_ground(test_format("{'tag': 'Car', %s, 'Vehicle': {'UseKeyboardInput': true}}", parts));
    idle(world, 120);
    assert_near(position_of(world, "Car").y, height, 0.02);
    hold(world, SP_ACTION_THROTTLE, 1, 120);
    assert_between(speed_kmh(world), 30, 35);
    sp_world_destroy(world);
}

TEST(a_cube_scaled_to_a_cars_size_is_that_size)
{
    const char *scaled = "'Transform': {'Position': [0, 1, 0], 'Scale': [1.8, 1, 4.4]}";
    assert_drives_at_height(test_format("%s, 'Mesh': {}, 'BoxCollider': {}", scaled), 0.764);
    assert_drives_at_height(scaled, 0.764);
    assert_drives_at_height("'Transform': {'Position': [0, 2, 0], 'Scale': [2, 2, 2]}", 1.61);
}

TEST(a_collider_of_another_kind_takes_the_place_of_the_box)
{
    const char *place = "'Transform': {'Position': [0, 2, 0]}";
    assert_drives_at_height(test_format("%s, 'SphereCollider': {'Radius': 1.5}", place), 1.68);
    assert_drives_at_height(test_format("%s, 'CapsuleCollider': {'Radius': 1.5, 'Height': 0.2}", place), 1.78);
    assert_drives_at_height(test_format("%s, 'SphereCollider': {'Radius': 5, 'IsTrigger': true}", place), 0.864);
    assert_drives_at_height(
        "'Transform': {'Position': [0, 2, 0], 'Scale': [2, 1.4, 4]}, 'Mesh': {}, 'MeshCollider': {}", 0.94);

    sp_world *world = start_on_ground("{'tag': 'Car', 'SphereCollider': {}, 'Vehicle': {'Handling': 'builtin:van'}}");
    sp_entity car = test_entity(world, "Car");
    assert_false(sp_has(world, car, &sp_box_collider_component));
    sp_remove(world, car, &sp_sphere_collider_component);
    idle(world, 1);
    assert_string_equal(test_get(world, "Car", "BoxCollider.Size"), "[1, 0.92, 2.6]");
    sp_world_destroy(world);
}

TEST(the_manual_has_the_figures_that_the_script_prints)
{
    test_result figures = SPRAWL("play", TEST_SOURCE_DIR "/bench/handling/scene.json", "--headless", "--script",
                                 TEST_SOURCE_DIR "/bench/handling/figures.lua");
    assert_status(figures, 0);
    assert_contains(figures.out, "builtin:bus");
    assert_contains(test_read(TEST_SOURCE_DIR "/docs/vehicles.md"), figures.out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preset_gives_whatever_is_not_stated_even_at_its_usual_value),
        cmocka_unit_test(a_saved_scene_names_the_preset_and_not_its_values),
        cmocka_unit_test(a_projects_own_file_works_like_a_preset),
        cmocka_unit_test(a_bad_file_is_reported_by_line_and_leaves_the_default_car),
        cmocka_unit_test(a_cube_scaled_to_a_cars_size_is_that_size),
        cmocka_unit_test(a_collider_of_another_kind_takes_the_place_of_the_box),
        cmocka_unit_test(the_manual_has_the_figures_that_the_script_prints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
