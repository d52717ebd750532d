// Whole runs: on foot, into the car, round a corner and out again.
#include "physics/play.h"

#include "core/random.h"
#include "game/common/seat.h"
#include "scene/placement.h"

static const char example_scene[] =
    "{'entities': ["
    "{'tag': 'Ground', 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [500, 0.5, 500]}},"
    "{'tag': 'Player', 'Transform': {'Position': [0, 1, 0]}, 'GtaCharacter': {'WalkSpeed': 3.5}, "
    " 'ThirdPersonController': {}},"
    "{'tag': 'Taxi', 'Transform': {'Position': [4, 1, 0]}, 'RigidBody': {'Mass': 1200},"
    " 'BoxCollider': {'Size': [0.9, 0.5, 2.2]}, 'Vehicle': {}, 'VehicleInteraction': {}}]}";

static void get_in_and_set_off(sp_world *world)
{
    idle(world, 45);
    hold(world, SP_ACTION_MOVE_X, -1, 30);
    press(world, SP_ACTION_JUMP);
    idle(world, 60);
    press(world, SP_ACTION_ENTER_EXIT);
    hold(world, SP_ACTION_THROTTLE, 1, 180);
}

static void turn_stop_and_get_out(sp_world *world)
{
    hold(world, SP_ACTION_STEER, 1, 90);
    hold(world, SP_ACTION_BRAKE, 1, 60);
    press(world, SP_ACTION_ENTER_EXIT);
    hold(world, SP_ACTION_MOVE_Y, 1, 60);
}

TEST(the_example_scene_plays_as_written)
{
    sp_world *world = test_world_start(example_scene);
    get_in_and_set_off(world);
    assert_between(position_of(world, "Taxi").z, 18, 24);
    assert_between(sp_vec3_distance(position_of(world, "Player"), position_of(world, "Taxi")), 0, 1);
    turn_stop_and_get_out(world);
    assert_true(position_of(world, "Taxi").x < -5);
    assert_true(flag_of(world, "Player", "GtaCharacter.IsGrounded"));
    assert_false(sp_has(world, test_entity(world, "Player"), &sp_hidden_component));
    sp_world_destroy(world);
}

static sp_world *start_among_crates(void)
{
    const char *scene = "{'tag': 'Player', 'ThirdPersonController': {}},"
                        "{'tag': 'Taxi', 'Transform': {'Position': [4, 1, 0]}, 'VehicleInteraction': {}}";
    for (int i = 0; i < 12; i++) {
        scene = test_format("%s, {'Transform': {'Position': [%d, %g, 12]}, 'BoxCollider': {}, 'RigidBody': {}}", scene,
                            3 + i % 4, 0.5 + floor(i / 4.0));
    }
    return start_on_ground(scene);
}

TEST(the_same_input_gives_the_same_dump_twice)
{
    // Both exist at once, so that nothing has the same address in the two.
    sp_world *worlds[] = {start_among_crates(), start_among_crates()};
    for (size_t i = 0; i < 2; i++) {
        get_in_and_set_off(worlds[i]);
        turn_stop_and_get_out(worlds[i]);
    }
    assert_string_equal(test_world_text(worlds[0], SP_SCENE_SNAPSHOT), test_world_text(worlds[1], SP_SCENE_SNAPSHOT));
    sp_world_destroy(worlds[0]);
    sp_world_destroy(worlds[1]);
}

static void assert_same_places(const sp_world *a, const sp_world *b, sp_vec3 shift, double tolerance)
{
    static const char *const tags[] = {"Player", "Taxi"};
    for (size_t i = 0; i < SP_COUNT(tags); i++) {
        sp_vec3 apart = sp_vec3_sub(position_of(b, tags[i]), position_of(a, tags[i]));
        assert_vec3_near(apart, shift.x, shift.y, shift.z, tolerance);
    }
}

TEST(a_dump_taken_while_driving_plays_on_the_same_way)
{
    sp_world *world = test_world_start(example_scene);
    get_in_and_set_off(world);
    sp_world *resumed = test_world_start(test_world_text(world, SP_SCENE_SNAPSHOT));
    assert_true(sp_has(resumed, test_entity(resumed, "Player"), &sp_seated_component));
    turn_stop_and_get_out(world);
    turn_stop_and_get_out(resumed);
    assert_same_places(world, resumed, (sp_vec3){0, 0, 0}, 1e-6);
    sp_world_destroy(world);
    sp_world_destroy(resumed);
}

TEST(fifty_kilometres_out_plays_as_the_origin_does)
{
    sp_world *worlds[] = {test_world_start(example_scene), test_world_start(example_scene)};
    test_set(worlds[1], "Ground", "Transform.Position", "[50000, -0.5, -50000]");
    test_set(worlds[1], "Player", "Transform.Position", "[50000, 1, -50000]");
    test_set(worlds[1], "Taxi", "Transform.Position", "[50004, 1, -50000]");
    for (size_t i = 0; i < 2; i++) {
        get_in_and_set_off(worlds[i]);
        turn_stop_and_get_out(worlds[i]);
    }
    assert_same_places(worlds[0], worlds[1], (sp_vec3){50000, 0, -50000}, 1e-3);
    sp_world_destroy(worlds[0]);
    sp_world_destroy(worlds[1]);
}

/// Either end of the field's range, or at or next to 0.
static double extreme(sp_random *random, const sp_field *field)
{
    double choices[] = {field->min, field->max, sp_clamp(0, field->min, field->max),
                        sp_clamp(1e-9, field->min, field->max)};
    return choices[sp_random_bits(random) % SP_COUNT(choices)];
}

static void set_something_extreme(sp_world *world, sp_random *random)
{
    static const char *const tags[] = {"Ground", "Player", "Taxi"};
    const char *tag = tags[sp_random_bits(random) % SP_COUNT(tags)];
    const sp_registry *registry = test_registry();
    const sp_component *component = registry->components.items[sp_random_bits(random) % registry->components.count];
    if (component->type.field_count == 0 || !sp_has(world, test_entity(world, tag), component)) {
        return;
    }
    const sp_field *field = &component->type.fields[sp_random_bits(random) % component->type.field_count];
    const char *path = test_format("%s.%s", component->type.name, field->name);
    double a = extreme(random, field);
    double b = extreme(random, field);
    if (field->kind == SP_KIND_BOOL) {
        test_set(world, tag, path, flag_of(world, tag, path) ? "false" : "true");
    } else if (field->kind == SP_KIND_NUMBER) {
        test_set(world, tag, path, test_format("%.17g", a));
    } else if (field->kind == SP_KIND_VEC3) {
        test_set(world, tag, path, test_format("[%.17g, %.17g, %.17g]", a, b, extreme(random, field)));
    }
}

TEST(values_at_the_ends_of_their_ranges_still_give_a_dump_that_loads)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        sp_random random = sp_random_stream(seed, "extremes");
        sp_world *world = test_world_start(example_scene);
        for (int i = 0; i < 150; i++) {
            set_something_extreme(world, &random);
            hold(world, (sp_action)(sp_random_bits(&random) % SP_BUILTIN_ACTION_COUNT), 1, 1);
        }
        sp_world_destroy(test_world_start(test_world_text(world, SP_SCENE_SNAPSHOT)));
        sp_world_destroy(world);
    }
}

TEST(a_vehicle_from_a_dump_takes_a_new_handling_and_keeps_what_was_its_own)
{
    sp_world *world = start_on_ground("{'tag': 'Car', 'Vehicle': {'Handling': 'builtin:sports', 'Seats': 7}}");
    idle(world, 5);
    const char *dump = test_world_text(world, SP_SCENE_SNAPSHOT);
    sp_world *worlds[] = {world, test_world_start(dump)};
    assert_string_equal(test_world_text(worlds[1], SP_SCENE_SNAPSHOT), dump);
    for (size_t i = 0; i < 2; i++) {
        test_set(worlds[i], "Car", "Vehicle.Handling", "'builtin:bus'");
        idle(worlds[i], 1);
    }
    static const char *const paths[] = {"Vehicle.TopSpeedKmh", "Vehicle.Wheels", "RigidBody.Mass", "BoxCollider.Size"};
    for (size_t i = 0; i < SP_COUNT(paths); i++) {
        assert_string_equal(test_get(worlds[1], "Car", paths[i]), test_get(world, "Car", paths[i]));
    }
    assert_string_equal(test_get(worlds[1], "Car", "Vehicle.Seats"), "7");
    sp_world_destroy(worlds[0]);
    sp_world_destroy(worlds[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_scene_plays_as_written),
        cmocka_unit_test(the_same_input_gives_the_same_dump_twice),
        cmocka_unit_test(a_dump_taken_while_driving_plays_on_the_same_way),
        cmocka_unit_test(fifty_kilometres_out_plays_as_the_origin_does),
        cmocka_unit_test(values_at_the_ends_of_their_ranges_still_give_a_dump_that_loads),
        cmocka_unit_test(a_vehicle_from_a_dump_takes_a_new_handling_and_keeps_what_was_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
