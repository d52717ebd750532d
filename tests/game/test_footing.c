// Characters on stairs, slopes, platforms and loose things, and in water.
#include "physics/play.h"

#include "physics/physics.h"

#define PLAYER "{'tag': 'Player', 'ThirdPersonController': {}}"
#define PLAYER_AT(position) "{'tag': 'Player', 'Transform': {'Position': " position "}, 'ThirdPersonController': {}}"
#define PLATFORM                                                                                                       \
    "{'tag': 'Platform', 'Transform': {'Position': [0, 19.5, 0]}, 'BoxCollider': {'Size': [5, 0.5, 5]}, "              \
    "'RigidBody': {'IsKinematic': true}}"

/// Three metres deep, from the ground up.
#define WATER "{'tag': 'Water', 'Transform': {'Position': [0, 1.5, 0]}, 'BuoyancyVolume': {'Size': [50, 1.5, 50]}}"
#define FLOATING_Y (3 - 0.72 * 1.8)

static bool is(const sp_world *world, const char *flag)
{
    return flag_of(world, "Player", test_format("GtaCharacter.%s", flag));
}

/// Five steps up from z = 2, with treads of 30 cm, a landing, and five down.
static const char *stairs(double rise)
{
    const char *entities = PLAYER;
    for (int i = 0; i < 5; i++) {
        sp_vec3 half = {100, rise * (i + 1), 3 - 0.3 * i};
        entities = test_format("%s, %s", entities, block("Step", (sp_vec3){0, 0, 5}, half));
    }
    return entities;
}

static void cross_stairs(double rise, double sideways, bool hurries)
{
    sp_world *world = start_on_ground(stairs(rise));
    sp_input input = {.actions = {[SP_ACTION_MOVE_X] = sideways, [SP_ACTION_MOVE_Y] = 1, [SP_ACTION_SPRINT] = hurries}};
    double highest = 0;
    for (int tick = 0; position_of(world, "Player").z < 10; tick++) {
        assert_true(tick < 60 * 1.15 * 10 * hypot(sideways, 1) / 3.5);
        test_world_step(world, &input, 1);
        assert_true(is(world, "IsGrounded"));
        highest = fmax(highest, position_of(world, "Player").y);
    }
    assert_near(highest, 5 * rise, 0.01);
    assert_near(position_of(world, "Player").y, 0, 0.01);
    sp_world_destroy(world);
}

TEST(steps_of_15_and_30_cm_up_and_down_straight_and_at_an_angle_leave_it_always_grounded)
{
    for (int i = 0; i < 8; i++) {
        cross_stairs(i & 1 ? 0.3 : 0.15, i & 2 ? 1 : 0, i & 4);
    }
}

TEST(a_step_of_60_cm_blocks_it)
{
    for (int i = 0; i < 4; i++) {
        sp_world *world =
            start_on_ground(test_format(PLAYER ", %s", block("Step", (sp_vec3){0, 0, 12}, (sp_vec3){99, 0.6, 10})));
        sp_input input = {.actions = {[SP_ACTION_MOVE_X] = i & 1, [SP_ACTION_MOVE_Y] = 1, [SP_ACTION_SPRINT] = i > 1}};
        for (int tick = 0; tick < 200; tick++) {
            test_world_step(world, &input, 1);
            assert_true(is(world, "IsGrounded"));
            assert_between(position_of(world, "Player").y, -0.01, 0.1);
        }
        assert_near(position_of(world, "Player").z, 1.7, 0.05);
        sp_world_destroy(world);
    }
}

TEST(it_does_not_slide_at_30_degrees)
{
    sp_world *world =
        start_on_ground(PLAYER_AT("[0, 10.2, 0]") ", {'Transform': {'Position': [0, 10, 0], "
                                                  "'Rotation': [-30, 20, 0]}, 'BoxCollider': {'Size': [9, 0.1, 9]}}");
    idle(world, 30);
    sp_vec3 start = position_of(world, "Player");
    for (int tick = 0; tick < 600; tick++) {
        idle(world, 1);
        assert_true(is(world, "IsGrounded"));
    }
    assert_vec3_near(position_of(world, "Player"), start.x, start.y, start.z, 1e-4);
    sp_world_destroy(world);
}

TEST(a_stick_sets_the_speed_in_proportion)
{
    sp_world *world = start_on_ground(PLAYER);
    for (int i = 1; i <= 5; i++) {
        double tilt = i / 5.0;
        sp_input stick = {.actions = {[SP_ACTION_MOVE_X] = 0.6 * tilt, [SP_ACTION_MOVE_Y] = 0.8 * tilt}};
        test_world_step(world, &stick, 20);
        sp_vec3 before = position_of(world, "Player");
        test_world_step(world, &stick, 60);
        assert_vec3_near(sp_vec3_sub(position_of(world, "Player"), before), -2.1 * tilt, 0, 2.8 * tilt, 1e-6);
    }
    sp_world_destroy(world);
}

static void move_platform(sp_world *world, sp_vec3 velocity, const sp_input *input)
{
    sp_vec3 to = sp_vec3_add_scaled(position_of(world, "Platform"), velocity, SP_TICK_SECONDS);
    sp_transform_set_world_position(world, test_entity(world, "Platform"), to);
    test_world_step(world, input, 1);
}

static sp_vec3 place_on_platform(const sp_world *world)
{
    return sp_vec3_sub(position_of(world, "Player"), position_of(world, "Platform"));
}

TEST(a_platform_carries_it_sideways_up_and_down)
{
    sp_world *world = start_on_ground(PLAYER_AT("[2, 20, 0]") ", " PLATFORM);
    idle(world, 200);
    const sp_vec3 velocities[] = {{4, 0, 0}, {0, 3, 0}, {-6, -3, 2}, {0, 0, 0}};
    for (size_t tick = 0; tick < 60 * SP_COUNT(velocities); tick++) {
        move_platform(world, velocities[tick / 60], NULL);
        assert_true(is(world, "IsGrounded"));
        assert_vec3_near(place_on_platform(world), 2, 0.5, 0, 0.005);
    }
    sp_world_destroy(world);
}

TEST(a_jump_on_a_moving_platform_ends_where_it_began)
{
    sp_world *world = start_on_ground(PLAYER_AT("[2, 20, 0]") ", " PLATFORM);
    idle(world, 2);
    double highest = 0;
    for (int tick = 0; tick < 100; tick++) {
        move_platform(world, (sp_vec3){10, 1, 0}, &(sp_input){.actions = {[SP_ACTION_JUMP] = tick == 10}});
        highest = fmax(highest, place_on_platform(world).y - 0.5);
    }
    assert_near(highest, 1.05, 0.05);
    assert_true(is(world, "IsGrounded"));
    assert_vec3_near(place_on_platform(world), 2, 0.5, 0, 0.01);
    sp_world_destroy(world);
}

TEST(a_turntable_takes_it_round_and_turns_it)
{
    sp_world *world = start_on_ground(PLAYER_AT("[3, 20, 0]") ", " PLATFORM);
    idle(world, 2);
    for (int degrees = 2; degrees <= 450; degrees += 2) {
        test_set(world, "Platform", "Transform.Rotation", test_format("[0, %d, 0]", degrees));
        idle(world, 1);
    }
    assert_vec3_near(place_on_platform(world), 0, 0.5, -3, 0.01);
    assert_vec3_near(axis_of(world, "Player", (sp_vec3){0, 0, 1}), 1, 0, 0, 0.01);
    sp_world_destroy(world);
}

TEST(its_weight_tips_a_seesaw)
{
    sp_world *world = start_on_ground(PLAYER_AT(
        "[0, 0.7, 2]") ", {'BoxCollider': {'Size': [1, 0.5, 0.1]}}, {'tag': 'Plank', 'RigidBody': {'Mass': 40}, "
                       "'Transform': {'Position': [0, 0.55, 0]}, 'BoxCollider': {'Size': [0.5, 0.05, 3]}}");
    idle(world, 180);
    assert_near(axis_of(world, "Plank", (sp_vec3){0, 0, 3}).y, -0.51, 0.05);
    assert_true(is(world, "IsGrounded"));
    sp_world_destroy(world);
}

TEST(a_light_thing_underfoot_throws_nobody)
{
    sp_world *world = start_on_ground(PLAYER ", {'tag': 'Tin', 'Transform': {'Position': [0, 0.1, 2]}, "
                                             "'BoxCollider': {'Size': [0.1, 0.1, 0.1]}, 'RigidBody': {'Mass': 0.1}}");
    hold(world, SP_ACTION_MOVE_Y, 1, 120);
    assert_vec3_near(position_of(world, "Player"), 0, 0, 6.8, 0.1);
    assert_vec3_near(position_of(world, "Tin"), 0, 0.1, 2, 0.2);
    sp_world_destroy(world);
}

TEST(an_impulse_and_a_blast_throw_it)
{
    for (int blast = 0; blast <= 1; blast++) {
        sp_world *world = start_on_ground(
            PLAYER ", {'tag': 'Mine', 'ExplosionForce': {'Force': 400, 'Radius': 1000, 'Detonate': false}}");
        idle(world, 200);
        if (blast) {
            test_set(world, "Mine", "ExplosionForce.Detonate", "true");
        } else {
            sp_physics_impulse(world, test_entity(world, "Player"), (sp_vec3){0, 400, 0}, position_of(world, "Player"));
        }
        idle(world, 30);
        assert_near(position_of(world, "Player").y, 5.0 * 5 / (2 * 9.81), 0.06);
        sp_world_destroy(world);
    }
}

TEST(it_dives_comes_up_floats_and_swims_at_its_swim_speed)
{
    sp_world *world = start_on_ground(PLAYER_AT("[0, 8, 0]") ", " WATER);
    double deepest = 8;
    for (int tick = 0; tick < 360; tick++) {
        idle(world, 1);
        deepest = fmin(deepest, position_of(world, "Player").y);
    }
    assert_between(deepest, 0, FLOATING_Y - 0.5);
    assert_near(position_of(world, "Player").y, FLOATING_Y, 0.005);
    assert_true(is(world, "IsSwimming"));
    assert_false(is(world, "IsGrounded"));

    test_set(world, "Player", "GtaCharacter.SwimSpeed", "2.5");
    hold(world, SP_ACTION_MOVE_Y, 1, 60);
    double before = position_of(world, "Player").z;
    hold(world, SP_ACTION_MOVE_Y, 1, 60);
    assert_vec3_near(position_of(world, "Player"), 0, FLOATING_Y, before + 2.5, 0.005);

    sp_world_delete_entity(world, test_entity(world, "Water"));
    idle(world, 60);
    assert_true(is(world, "IsGrounded"));
    sp_world_destroy(world);
}

TEST(it_climbs_out_on_to_a_ledge_within_reach_and_on_to_no_other)
{
    for (int i = 0; i < 4; i++) {
        double top = 2.6 + 0.55 * i;
        const char *quay = block("Quay", (sp_vec3){0, 0, 22}, (sp_vec3){50, top, 20});
        sp_world *world = start_on_ground(test_format(PLAYER_AT("[0, 1.6, 0]") ", " WATER ", %s", quay));
        hold(world, SP_ACTION_MOVE_Y, 1, 210);
        bool within_reach = top < 3.9;
        assert_near(position_of(world, "Player").y, within_reach ? top : FLOATING_Y, 0.01);
        assert_int_equal(is(world, "IsGrounded"), within_reach);
        sp_world_destroy(world);
    }
}

TEST(it_wades_out_up_a_beach)
{
    sp_world *world = start_on_ground(PLAYER_AT("[0, 1.6, 0]") ", " WATER ", {'Transform': {'Rotation': [-15, 0, 0]}, "
                                                               "'BoxCollider': {'Size': [20, 0.1, 40]}}");
    int changes = 0;
    for (int tick = 0; tick < 480; tick++) {
        bool was_swimming = is(world, "IsSwimming");
        hold(world, SP_ACTION_MOVE_Y, 1, 1);
        changes += was_swimming && !is(world, "IsSwimming");
    }
    assert_int_equal(changes, 1);
    assert_true(position_of(world, "Player").y > 3);
    assert_true(is(world, "IsGrounded"));
    sp_world_destroy(world);
}

TEST(it_dives_to_the_bottom_swims_along_it_and_comes_up_when_it_stops)
{
    sp_world *world = start_on_ground(PLAYER_AT("[0, 1.7, 0]") ", " WATER);
    hold(world, SP_ACTION_DIVE, 1, 90);
    assert_vec3_near(position_of(world, "Player"), 0, 0, 0, 0.01);
    test_world_step(world, &(sp_input){.actions = {[SP_ACTION_DIVE] = 1, [SP_ACTION_MOVE_Y] = 1}}, 120);
    assert_vec3_near(position_of(world, "Player"), 0, 0, 2.4, 0.1);
    assert_true(is(world, "IsSwimming"));
    idle(world, 240);
    assert_near(position_of(world, "Player").y, FLOATING_Y, 0.01);
    sp_world_destroy(world);
}

TEST(a_current_carries_a_swimmer_who_can_swim_against_it)
{
    sp_world *world = start_on_ground(PLAYER_AT("[0, 1.7, 0]") ", " WATER);
    idle(world, 300);
    test_set(world, "Water", "BuoyancyVolume.Flow", "[0, 0, -1]");
    for (int effort = 0; effort <= 1; effort++) {
        hold(world, SP_ACTION_MOVE_Y, effort, 60);
        double before = position_of(world, "Player").z;
        hold(world, SP_ACTION_MOVE_Y, effort, 60);
        assert_near(position_of(world, "Player").z - before, 1.8 * effort - 1, 0.01);
    }
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_of_15_and_30_cm_up_and_down_straight_and_at_an_angle_leave_it_always_grounded),
        cmocka_unit_test(a_step_of_60_cm_blocks_it),
        cmocka_unit_test(it_does_not_slide_at_30_degrees),
        cmocka_unit_test(a_stick_sets_the_speed_in_proportion),
        cmocka_unit_test(a_platform_carries_it_sideways_up_and_down),
        cmocka_unit_test(a_jump_on_a_moving_platform_ends_where_it_began),
        cmocka_unit_test(a_turntable_takes_it_round_and_turns_it),
        cmocka_unit_test(its_weight_tips_a_seesaw),
        cmocka_unit_test(a_light_thing_underfoot_throws_nobody),
        cmocka_unit_test(an_impulse_and_a_blast_throw_it),
        cmocka_unit_test(it_dives_comes_up_floats_and_swims_at_its_swim_speed),
        cmocka_unit_test(it_climbs_out_on_to_a_ledge_within_reach_and_on_to_no_other),
        cmocka_unit_test(it_wades_out_up_a_beach),
        cmocka_unit_test(it_dives_to_the_bottom_swims_along_it_and_comes_up_when_it_stops),
        cmocka_unit_test(a_current_carries_a_swimmer_who_can_swim_against_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
