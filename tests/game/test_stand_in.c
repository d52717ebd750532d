#include "anim/cast.h"

#include "anim/attachment.h"
#include "ecs/changes.h"
#include "game/stand_in/stand_in.h"
#include "scene/mesh.h"
#include "scene/placement.h"

#define PLAYER "{'tag': 'Player', 'Transform': {'Position': [9, 0, 0]}, 'ThirdPersonController': {}}"
#define CAR "{'tag': 'Car', 'Transform': {'Position': [0, 1, 0]}, 'Vehicle': {}}"

/// The first of an entity's parts with this tag; the null entity if there is none.
static sp_entity part_of(const sp_world *world, const char *owner, const char *tag)
{
    sp_entity root = test_entity(world, owner);
    sp_entity part = root;
    while (!sp_entity_is_null(part) && strcmp(sp_node_tag(world, part), tag) != 0) {
        part = sp_node_next(world, root, part);
    }
    return part;
}

static bool has_stand_in(const sp_world *world, const char *owner)
{
    return !sp_entity_is_null(part_of(world, owner, "Stand-in"));
}

static const sp_mesh *mesh_of(const sp_world *world, const char *owner, const char *tag)
{
    const sp_mesh *mesh = sp_get(world, part_of(world, owner, tag), &sp_mesh_component);
    assert_present(mesh);
    return mesh;
}

static sp_pose pose_of(const sp_world *world, const char *owner, const char *tag)
{
    const sp_placement *placement = sp_get(world, part_of(world, owner, tag), &sp_placement_component);
    assert_present(placement);
    return placement->pose;
}

TEST(a_scene_with_no_meshes_shows_a_ground_a_person_and_a_car_before_its_first_tick)
{
    sp_world *world = start_on_ground(PLAYER ", " CAR ", {'tag': 'Zone', 'BoxCollider': {'IsTrigger': true}}");
    assert_vec3_near(pose_of(world, "Ground", "Stand-in").scale, 4000, 1, 4000, 0);
    assert_near(bone_of(world, "Player", "Head").y, 1.55, 0.1);
    assert_true(has_stand_in(world, "Car"));
    assert_false(has_stand_in(world, "Zone"));
    assert_null(strstr(test_world_text(world, SP_SCENE_SNAPSHOT), "Mesh"));
    sp_world_destroy(world);
}

TEST(a_model_takes_the_place_of_a_stand_in_for_as_long_as_it_is_there)
{
    sp_world *world = start_on_ground(PLAYER ", " CAR);
    size_t entity_count = sp_world_entity_count(world);
    sp_entity model = sp_node_spawn(world, "Model");
    sp_add(world, model, &sp_mesh_component, NULL);
    idle(world, 1);
    assert_true(has_stand_in(world, "Ground"));
    assert_true(has_stand_in(world, "Car"));

    assert_true(sp_node_set_parent(world, model, test_entity(world, "Car"), NULL));
    idle(world, 200);
    assert_false(has_stand_in(world, "Car"));
    assert_true(has_stand_in(world, "Player"));

    sp_world_delete_entity(world, model);
    idle(world, 1);
    assert_int_equal(sp_world_entity_count(world), entity_count);
    sp_world_destroy(world);
}

TEST(a_collider_is_drawn_unless_a_mesh_is_on_it_below_it_or_on_its_parent)
{
    sp_world *world =
        start_on_ground("{'tag': 'Wall', 'BoxCollider': {}}, {'tag': 'Group'}, {'tag': 'Model', 'Mesh': {}}, "
                        "{'tag': 'Fence', 'BoxCollider': {}, 'Hidden': {}}");
    sp_entity wall = test_entity(world, "Wall");
    sp_entity group = test_entity(world, "Group");
    sp_entity model = test_entity(world, "Model");
    assert_int_equal(sp_world_entity_count(world), 5 + 2);
    assert_false(has_stand_in(world, "Fence"));

    assert_true(sp_node_set_parent(world, wall, model, NULL));
    idle(world, 1);
    assert_false(has_stand_in(world, "Wall"));
    sp_remove(world, model, &sp_mesh_component);
    idle(world, 1);
    assert_true(has_stand_in(world, "Wall"));

    sp_add(world, model, &sp_mesh_component, NULL);
    assert_true(sp_node_set_parent(world, wall, SP_NO_ENTITY, NULL));
    assert_true(sp_node_set_parent(world, model, group, NULL));
    idle(world, 1);
    assert_true(has_stand_in(world, "Wall"));
    assert_true(sp_node_set_parent(world, group, wall, NULL));
    idle(world, 1);
    assert_false(has_stand_in(world, "Wall"));
    sp_world_delete_entity(world, group);
    sp_remove(world, test_entity(world, "Fence"), &sp_hidden_component);
    idle(world, 1);
    assert_true(has_stand_in(world, "Wall"));
    assert_true(has_stand_in(world, "Fence"));
    sp_world_destroy(world);
}

TEST(every_kind_of_collider_is_drawn_at_its_size)
{
    sp_world *world = start_on_ground(
        "{'tag': 'Ball', 'Transform': {'Scale': [1, 3, 1]}, 'SphereCollider': {'Radius': 2}}, "
        "{'tag': 'Pill', 'Transform': {'Scale': [2, 3, 1]}, 'CapsuleCollider': {'Radius': 0.5, 'Height': 2}}, "
        "{'tag': 'Ring', 'MeshCollider': {'FilePath': 'builtin:torus'}}");
    assert_string_equal(mesh_of(world, "Ball", "Stand-in")->file_path, "builtin:sphere");
    assert_vec3_near(pose_of(world, "Ball", "Stand-in").scale, 12, 12, 12, 1e-9);
    assert_vec3_near(pose_of(world, "Pill", "Piece").position, 0, 3, 0, 1e-9);
    assert_vec3_near(pose_of(world, "Pill", "Piece").scale, 2, 2, 2, 1e-9);
    assert_string_equal(mesh_of(world, "Ring", "Stand-in")->file_path, "builtin:torus");
    test_set(world, "Ring", "MeshCollider.FilePath", "'builtin:pyramid'");
    test_set(world, "Ball", "SphereCollider.IsTrigger", "true");
    idle(world, 1);
    assert_string_equal(mesh_of(world, "Ring", "Stand-in")->file_path, "builtin:pyramid");
    assert_false(has_stand_in(world, "Ball"));
    sp_world_destroy(world);
}

TEST(a_scene_can_leave_its_colliders_undrawn)
{
    sp_world *world = test_world_start("{'standins': {'Colliders': false}, 'entities': [" GROUND ", " PLAYER
                                       ", {'tag': 'Crate', 'BoxCollider': {}, 'StandIn': {}}]}");
    assert_false(has_stand_in(world, "Ground"));
    assert_true(has_stand_in(world, "Player"));
    assert_true(has_stand_in(world, "Crate"));
    ((sp_stand_in_settings *)sp_resource_modify(world, &sp_stand_in_settings_resource))->colliders = true;
    idle(world, 1);
    assert_true(has_stand_in(world, "Ground"));
    sp_world_destroy(world);
}

TEST(a_stand_in_component_keeps_the_figure_under_a_hat)
{
    sp_world *world = start_on_ground(PLAYER ", {'tag': 'Hat', 'Mesh': {}}");
    sp_entity player = test_entity(world, "Player");
    sp_add(world, player, &sp_stand_in_component, NULL);
    assert_true(sp_node_set_parent(world, test_entity(world, "Hat"), player, NULL));
    idle(world, 1);
    assert_true(has_stand_in(world, "Player"));
    sp_remove(world, player, &sp_stand_in_component);
    idle(world, 1);
    assert_false(has_stand_in(world, "Player"));
    sp_world_destroy(world);
}

TEST(what_is_attached_to_a_bone_leaves_the_figure_as_it_is)
{
    sp_world *world = start_on_ground(PLAYER ", {'tag': 'Gun', 'Mesh': {'FilePath': 'builtin:pistol'}}");
    assert_true(sp_node_set_parent(world, test_entity(world, "Gun"), test_entity(world, "Player"), NULL));
    idle(world, 1);
    assert_false(has_stand_in(world, "Player"));
    sp_add(world, test_entity(world, "Gun"), &sp_bone_attachment_component, NULL);
    idle(world, 1);
    assert_near(sp_vec3_distance(position_of(world, "Gun"), bone_of(world, "Player", "Grip")), 0, 1e-6);
    sp_world_destroy(world);
}

TEST(it_follows_its_colours_and_its_owners_size)
{
    sp_world *world = start_on_ground(PLAYER ", {'tag': 'Car', 'Vehicle': {}, 'StandIn': {'Color': [0, 1, 0]}}");
    assert_string_equal(mesh_of(world, "Car", "Stand-in")->materials.items[0].key, "Paint");
    assert_near(mesh_of(world, "Car", "Stand-in")->materials.items[0].change.color.g, 1, 0);
    double width = pose_of(world, "Car", "Stand-in").scale.x;
    assert_near(width, 1, 0.1);
    sp_add(world, test_entity(world, "Player"), &sp_stand_in_component, NULL);
    test_set(world, "Player", "StandIn.AccentColor", "[0, 0, 1]");
    test_set(world, "Car", "Transform.Scale", "[2, 1, 1]");
    test_set(world, "Player", "GtaCharacter.Height", "0.9");
    idle(world, 1);
    assert_near(mesh_of(world, "Player", "Stand-in")->materials.items[1].change.color.b, 1, 0);
    assert_near(pose_of(world, "Car", "Stand-in").scale.x, 2 * width, 1e-9);
    assert_near(bone_of(world, "Player", "Head").y, 0.78, 0.05);
    sp_world_destroy(world);
}

TEST(each_handling_preset_is_shown_as_the_car_of_its_name)
{
    const char *names[] = {"builtin:compact", "builtin:sedan", "builtin:sports", "builtin:van", "builtin:bus"};
    sp_world *world = start_on_ground(CAR);
    for (size_t i = 0; i < SP_COUNT(names); i++) {
        test_set(world, "Car", "Vehicle.Handling", test_format("'%s'", names[i]));
        idle(world, 1);
        assert_string_equal(mesh_of(world, "Car", "Stand-in")->file_path, names[i]);
    }
    sp_world_destroy(world);
}

TEST(a_parked_car_changes_nothing_from_tick_to_tick)
{
    sp_world *world = start_on_ground(CAR);
    idle(world, 270);
    const sp_component *followed[] = {&sp_transform_component, &sp_placement_component, &sp_mesh_component,
                                      &sp_posture_component};
    for (size_t i = 0; i < SP_COUNT(followed); i++) {
        sp_change_cursor cursor;
        sp_entity changed;
        sp_changes_skip(world, followed[i], &cursor);
        idle(world, 5);
        assert_false(sp_changes_next(world, followed[i], &cursor, &changed));
    }
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_with_no_meshes_shows_a_ground_a_person_and_a_car_before_its_first_tick),
        cmocka_unit_test(a_model_takes_the_place_of_a_stand_in_for_as_long_as_it_is_there),
        cmocka_unit_test(a_collider_is_drawn_unless_a_mesh_is_on_it_below_it_or_on_its_parent),
        cmocka_unit_test(every_kind_of_collider_is_drawn_at_its_size),
        cmocka_unit_test(a_scene_can_leave_its_colliders_undrawn),
        cmocka_unit_test(a_stand_in_component_keeps_the_figure_under_a_hat),
        cmocka_unit_test(what_is_attached_to_a_bone_leaves_the_figure_as_it_is),
        cmocka_unit_test(it_follows_its_colours_and_its_owners_size),
        cmocka_unit_test(each_handling_preset_is_shown_as_the_car_of_its_name),
        cmocka_unit_test(a_parked_car_changes_nothing_from_tick_to_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
