#include "support/world.h"

#include "ecs/changes.h"
#include "scene/placement.h"
#include "scene/transform.h"

static const char *const family =
    "{'entities': ["
    " {'id': 'b', 'tag': 'Child', 'parent': 'a', 'Transform': {'Position': [0, 0, 1]}},"
    " {'id': 'a', 'tag': 'Parent', 'Transform': {'Position': [10, 0, 0], 'Rotation': [0, 90, 0], 'Scale': [2, 2, 2]}},"
    " {'tag': 'Rock'}]}";

static const sp_placement *placement_of(const sp_world *world, const char *tag)
{
    return sp_get(world, test_entity(world, tag), &sp_placement_component);
}

static sp_vec3 drawn_at(const sp_world *world, const char *tag, double alpha)
{
    return sp_placement_blend(placement_of(world, tag), sp_simulation_of(world)->tick, alpha).position;
}

TEST(child_inherits_its_parents_whole_transform)
{
    sp_world *world = test_world_start(family);
    assert_vec3_near(placement_of(world, "Child")->pose.position, 12, 0, 0, 1e-12);
    assert_vec3_near(placement_of(world, "Child")->pose.scale, 2, 2, 2, 0);

    sp_transform_set_world_position(world, test_entity(world, "Child"), (sp_vec3){1, 2, 3});
    assert_vec3_near(sp_transform_world_position(world, test_entity(world, "Child")), 1, 2, 3, 1e-12);
    sp_world_destroy(world);
}

TEST(frames_blend_a_move_for_one_tick_and_never_a_jump)
{
    sp_world *world = test_world_start(family);
    test_set(world, "Parent", "Transform.Position", "[20, 0, 0]");
    test_world_step(world, NULL, 1);
    assert_vec3_near(drawn_at(world, "Child", 0.25), 14.5, 0, 0, 1e-12);
    test_world_step(world, NULL, 1);
    assert_vec3_near(drawn_at(world, "Child", 0.25), 22, 0, 0, 1e-12);

    test_set(world, "Parent", "Transform.Position", "[100, 0, 0]");
    sp_placement_jump(world, test_entity(world, "Parent"));
    test_world_step(world, NULL, 1);
    assert_vec3_near(drawn_at(world, "Child", 0.25), 102, 0, 0, 1e-12);
    sp_world_destroy(world);
}

TEST(only_what_moved_is_reported)
{
    sp_world *world = test_world_start(family);
    sp_change_cursor cursor;
    sp_changes_skip(world, &sp_placement_component, &cursor);
    test_world_step(world, NULL, 3);
    test_set(world, "Parent", "Transform.Position", "[20, 0, 0]");
    test_world_step(world, NULL, 3);
    int reported = 0;
    for (sp_entity entity; sp_changes_next(world, &sp_placement_component, &cursor, &entity); reported++) {
        assert_string_not_equal(sp_node_tag(world, entity), "Rock");
    }
    assert_int_equal(reported, 2);
    sp_world_destroy(world);
}

TEST(hiding_and_deleting_reach_descendants)
{
    sp_world *world = test_world_start(family);
    sp_add(world, test_entity(world, "Parent"), &sp_hidden_component, NULL);
    test_world_step(world, NULL, 1);
    assert_true(placement_of(world, "Child")->hidden);
    assert_false(placement_of(world, "Rock")->hidden);

    sp_world_delete_entity(world, test_entity(world, "Parent"));
    assert_int_equal(sp_world_entity_count(world), 1);
    assert_true(sp_entity_is_null(sp_node_find(world, 0xb)));
    sp_world_destroy(world);
}

TEST(reparenting_refuses_a_cycle_and_too_deep_a_chain)
{
    sp_world *world = test_world_start(family);
    sp_error err;
    assert_false(sp_node_set_parent(world, test_entity(world, "Parent"), test_entity(world, "Child"), &err));
    assert_contains(err.message, "cycle");

    sp_entity last = test_entity(world, "Child");
    for (int depth = 3; depth <= SP_MAX_HIERARCHY_DEPTH; depth++) {
        sp_entity next = sp_node_spawn(world, NULL);
        assert_ok(sp_node_set_parent(world, next, last, &err), err);
        last = next;
    }
    assert_false(sp_node_set_parent(world, test_entity(world, "Parent"), test_entity(world, "Rock"), &err));
    assert_contains(err.message, "too deep");
    sp_world_destroy(world);
}

TEST(rotation_stays_as_typed_until_something_turns_the_entity)
{
    sp_world *world = test_world_start("{'entities': [{'tag': 'A', 'Transform': {'Rotation': [100, 450, -0.1]}}]}");
    assert_string_equal(test_get(world, "A", "Transform.Rotation"), "[100, 450, -0.1]");
    sp_transform_set_world_rotation(world, test_entity(world, "A"), sp_quat_from_axis(SP_UP, sp_radians(30)));
    assert_near(strtod(test_get(world, "A", "Transform.Rotation[1]"), NULL), 30, 1e-12);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(child_inherits_its_parents_whole_transform),
        cmocka_unit_test(frames_blend_a_move_for_one_tick_and_never_a_jump),
        cmocka_unit_test(only_what_moved_is_reported),
        cmocka_unit_test(hiding_and_deleting_reach_descendants),
        cmocka_unit_test(reparenting_refuses_a_cycle_and_too_deep_a_chain),
        cmocka_unit_test(rotation_stays_as_typed_until_something_turns_the_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
