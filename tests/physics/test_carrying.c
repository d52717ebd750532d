// What comes along when a body is put somewhere at one go.
#include "physics/one_body.h"

#define CRATE "'BoxCollider': {}, 'RigidBody': {'Mass': 10}"
#define TRUCK                                                                                                          \
    "{'id': " ID_A ", 'tag': 'Truck', 'Transform': {'Position': [0, 0.5, 0]}, 'BoxCollider': {}, 'RigidBody': {%s}}"

TEST(whatever_is_joined_to_a_teleported_body_arrives_with_it)
{
    static const char *const joints[] = {"Fixed", "Hinge", "Ball", "Slider", "Spring"};
    static const char *const kinds[] = {"'Mass': 50", "'IsKinematic': true"};
    for (size_t i = 0; i < 2 * SP_COUNT(joints); i++) {
        const char *load =
            body_at(2, 0.5, test_format(CRATE ", '%sJoint': {'ConnectedBody': " ID_A "}", joints[i / 2]));
        sp_world *world =
            start_on_ground(test_format(TRUCK ", %s, {'tag': 'Tail', 'Transform': {'Position': [4, 0.5, 0]}, " CRATE
                                              ", 'FixedJoint': {'ConnectedBody': " ID_B "}}",
                                        kinds[i % 2], load));
        idle(world, 180);
        test_set(world, "Truck", "Transform", "{'Position': [100, 0.5, 0], 'Rotation': [0, 90, 0]}");
        for (int tick = 0; tick < 30; tick++) {
            idle(world, 1);
            assert_vec3_near(position_of(world, "Truck"), 100, 0.5, 0, 0.02);
            assert_vec3_near(position_of(world, "Body"), 100, 0.5, -2, 0.02);
            assert_vec3_near(position_of(world, "Tail"), 100, 0.5, -4, 0.02);
        }
        sp_world_destroy(world);
    }
}

TEST(a_load_stops_with_a_body_that_is_put_down_at_rest_and_is_moved_only_once)
{
    sp_world *world = start_on_ground(test_format(
        TRUCK ", %s", "'Velocity': [20, 0, 0]", body_at(2, 0.5, CRATE ", 'FixedJoint': {'ConnectedBody': " ID_A "}")));
    test_set(world, "Body", "RigidBody.Velocity", "[20, 0, 0]");
    idle(world, 5);
    test_set(world, "Truck", "Transform.Position", "[100, 0.5, 0]");
    test_set(world, "Truck", "RigidBody.Velocity", "[0, 0, 0]");
    idle(world, 30);
    assert_vec3_near(position_of(world, "Body"), 102, 0.5, 0, 0.03);
    test_set(world, "Truck", "Transform.Position", "[200, 0.5, 0]");
    test_set(world, "Body", "Transform.Position", "[202, 0.5, 0]");
    idle(world, 1);
    assert_vec3_near(position_of(world, "Body"), 202, 0.5, 0, 0.03);
    sp_world_destroy(world);
}

TEST(a_partner_that_is_tied_to_the_world_stays)
{
    sp_world *world = start_on_ground(
        test_format(TRUCK ", %s", "'Mass': 1",
                    body_at(2, 0.5, CRATE ", 'FixedJoint': {}, 'SpringJoint': {'ConnectedBody': " ID_A "}")));
    idle(world, 5);
    test_set(world, "Truck", "Transform.Position", "[-3, 0.5, 0]");
    idle(world, 1);
    assert_vec3_near(position_of(world, "Body"), 2, 0.5, 0, 0.01);
    sp_world_destroy(world);
}

TEST(a_deck_that_takes_one_short_step_sets_its_cargo_down_gently)
{
    static const sp_vec3 steps[] = {{0, 0.05, 0}, {0, 0.5, 0}, {1, 0, 0}, {0, -0.5, 1}};
    static const char *const cargo[] = {"Body", "Top", "Car", "Rider"};
    sp_world *world =
        start_on_ground(test_format("{'tag': 'Deck', 'Transform': {'Position': [0, 3, 0]}, 'BoxCollider': {'Size': [9, "
                                    "0.05, 9]}, 'RigidBody': {'IsKinematic': true}},"
                                    "{'tag': 'Top', 'Transform': {'Position': [0, 4.55, 0]}, " CRATE
                                    "}, {'tag': 'Car', 'Transform': {'Position': [4, 4, 0]}, 'Vehicle': {}},"
                                    "{'tag': 'Rider', 'Transform': {'Position': [-4, 3.1, 0]}, 'GtaCharacter': {}}, %s",
                                    body_at(0, 3.55, CRATE)));
    for (size_t i = 0; i < SP_COUNT(steps); i++) {
        idle(world, i % 2 ? 1 : 300);
        sp_vec3 wanted[SP_COUNT(cargo)];
        for (size_t j = 0; j < SP_COUNT(cargo); j++) {
            wanted[j] = sp_vec3_add(position_of(world, cargo[j]), steps[i]);
        }
        sp_vec3 to = sp_vec3_add(position_of(world, "Deck"), steps[i]);
        test_set(world, "Deck", "Transform.Position", test_format("[%g, %g, %g]", to.x, to.y, to.z));
        for (int tick = 0; tick < 20; tick++) {
            idle(world, 1);
            for (size_t j = 0; j < SP_COUNT(cargo); j++) {
                assert_near(sp_vec3_distance(position_of(world, cargo[j]), wanted[j]), 0, 0.01);
            }
        }
    }
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_is_joined_to_a_teleported_body_arrives_with_it),
        cmocka_unit_test(a_load_stops_with_a_body_that_is_put_down_at_rest_and_is_moved_only_once),
        cmocka_unit_test(a_partner_that_is_tied_to_the_world_stays),
        cmocka_unit_test(a_deck_that_takes_one_short_step_sets_its_cargo_down_gently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
