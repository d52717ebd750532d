#include "app/features.h"
#include "nav/nav.h"
#include "physics/physics.h"
#include "scene/transform.h"
#include "support/game.h"

#define GROUND "{'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [60, 0.5, 60]}}"

/// By its centre and half-size.
static const char *box(double x, double y, double z, double sx, double sy, double sz)
{
    return test_format(",{'Transform': {'Position': [%f, %f, %f]}, 'BoxCollider': {'Size': [%f, %f, %f]}}", x, y, z, sx,
                       sy, sz);
}

static sp_world *start(const char *entities)
{
    return test_world_start(test_format("{'entities': [%s]}", entities));
}

typedef struct journey {
    sp_path_status status;
    int waited;
    size_t corners;
    double length;
    sp_vec3 end;
    double worst_height; ///< How far the feet ever were from what a ray finds.
} journey;

static void walk_to(sp_world *world, sp_nav_spot *spot, sp_vec3 corner, journey *j)
{
    for (int step = 0; sp_vec2_distance(sp_on_plan(spot->position), sp_on_plan(corner)) > 0.02; step++) {
        assert_true(step < 2000);
        sp_vec3 before = spot->position;
        double left = sp_vec2_distance(sp_on_plan(before), sp_on_plan(corner));
        assert_true(sp_nav_slide(world, spot, sp_vec3_lerp(before, corner, fmin(0.093 / left, 1))));
        j->length += sp_vec2_distance(sp_on_plan(before), sp_on_plan(spot->position));
        sp_hit hit;
        assert_true(sp_physics_ray(world, sp_vec3_add(spot->position, SP_UP), sp_vec3_sub(spot->position, SP_UP),
                                   (sp_filter){0}, &hit));
        j->worst_height = fmax(j->worst_height, fabs(hit.point.y - spot->position.y));
    }
}

/// Finds a path, and slides along it.
static journey travel(sp_world *world, sp_vec3 from, sp_vec3 to)
{
    journey j = {0};
    sp_points corners = {0};
    for (; (j.status = sp_nav_find_path(world, from, to, &corners)) == SP_PATH_WAITING; j.waited++) {
        assert_true(j.waited < 200);
        test_world_step(world, NULL, 1);
    }
    sp_nav_spot spot = {from};
    SP_EACH (const sp_vec3, corner, &corners) {
        walk_to(world, &spot, *corner, &j);
    }
    j.corners = corners.count;
    j.end = spot.position;
    sp_array_deinit(&corners);
    return j;
}

static const char *yard(double x, double z)
{
    return test_format("{'Camera': {}}%s%s%s%s", box(x, -0.5, z, 60, 0.5, 60), box(x, 1.5, z + 5, 5, 1.5, 0.2),
                       box(x - 5, 1.5, z - 5, 0.2, 1.5, 10), box(x + 5, 1.5, z - 5, 0.2, 1.5, 10));
}

TEST(a_path_leads_out_of_a_u_shaped_yard_however_far_from_the_origin)
{
    for (int far = 0; far <= 50000; far += 50000) {
        sp_world *world = start(yard(far, -far));
        journey j = travel(world, (sp_vec3){far + 1, 0, 3 - far}, (sp_vec3){far + 1.003, 0, 9 - far});
        assert_int_equal(j.status, SP_PATH_FOUND);
        assert_between(j.length, 44, 48.5);
        assert_vec3_near(j.end, far + 1.003, 0, 9 - far, 0.021);
        sp_nav_spot spot = {j.end};
        assert_true(sp_nav_slide(world, &spot, sp_vec3_add(j.end, (sp_vec3){1e-4, 0, 0})));
        assert_near(spot.position.x - j.end.x, 1e-4, 1e-9);
        sp_world_destroy(world);
    }
}

TEST(open_ground_is_crossed_in_a_straight_line_and_a_long_way_in_parts)
{
    sp_world *world = start(test_format("{'Camera': {}}%s", box(0, -500, 0, 5000, 500, 5000)));
    const sp_vec3 goal = {190, 0, -170};
    journey first = travel(world, (sp_vec3){1, 0, 2}, goal);
    journey second = travel(world, first.end, goal);
    journey third = travel(world, second.end, goal);
    assert_true(first.status == SP_PATH_PARTIAL && second.status == SP_PATH_PARTIAL && third.status == SP_PATH_FOUND);
    assert_int_equal(first.corners + second.corners + third.corners, 3);
    assert_near(first.length + second.length + third.length, hypot(189, 172), 0.1);
    sp_world_destroy(world);
}

static void settle(sp_world *world)
{
    do {
        test_world_step(world, NULL, 1);
    } while (sp_nav_stats_of(world).waiting > 0);
}

TEST(paths_follow_a_wall_that_is_added_moved_and_removed)
{
    const sp_vec3 from = {8, 0, 3};
    const sp_vec3 to = {8, 0, 13};
    sp_world *world = start(GROUND);
    assert_near(travel(world, from, to).length, 10, 0.03);
    sp_entity wall = sp_node_spawn(world, "Wall");
    sp_add(world, wall, &sp_box_collider_component, &(sp_box_collider){.half_size = {4, 2, 0.2}});
    sp_transform_set_world_position(world, wall, (sp_vec3){8, 0, 8});
    settle(world);
    assert_between(travel(world, from, to).length, 13, 14.7);
    sp_transform_set_world_position(world, wall, (sp_vec3){40, 0, 8});
    settle(world);
    assert_near(travel(world, from, to).length, 10, 0.03);
    sp_transform_set_world_position(world, wall, (sp_vec3){8, 0, 8});
    settle(world);
    sp_world_delete_entity(world, wall);
    settle(world);
    assert_near(travel(world, from, to).length, 10, 0.03);
    uint32_t version = sp_nav_version(world);
    test_world_step(world, NULL, 60);
    assert_int_equal(sp_nav_version(world), version);
    test_world_step(world, NULL, 600);
    assert_int_equal(sp_nav_stats_of(world).tiles, 0);
    sp_world_destroy(world);
}

TEST(sliding_follows_a_wall_and_stops_in_a_corner)
{
    sp_world *world = start(yard(0, 0));
    sp_nav_spot spot = {{-3, 0, 3}};
    assert_false(sp_nav_slide(world, &spot, (sp_vec3){-3, 0, 4}));
    sp_nav_want(world, spot.position, 10);
    settle(world);
    for (int i = 0; i < 200; i++) {
        assert_true(sp_nav_slide(world, &spot, sp_vec3_add(spot.position, (sp_vec3){0.05, 0, 0.1})));
        assert_true(i != 99 || fabs(spot.position.x - 2) < 0.01);
    }
    assert_vec3_near(spot.position, 4.5, 0, 4.5, 0.13);
    assert_false(sp_nav_slide(world, &spot, (sp_vec3){NAN, 0, 0}));
    sp_world_destroy(world);
}

TEST(a_doorway_of_one_metre_is_open_at_any_angle)
{
    for (int angle = 0; angle <= 90; angle += 9) {
        sp_world *world = start(test_format(
            "{'Transform': {'Position': [8, -0.5, 8]}, 'BoxCollider': {'Size': [5, 0.5, 5]}},"
            "{'id': '1', 'Transform': {'Position': [%f, 0, 8.03], 'Rotation': [0, %d, 0]}},"
            "{'parent': '1', 'Transform': {'Position': [-4.5, 1, 0]}, 'BoxCollider': {'Size': [4, 2, 0.15]}},"
            "{'parent': '1', 'Transform': {'Position': [4.5, 1, 0]}, 'BoxCollider': {'Size': [4, 2, 0.15]}},"
            "{'parent': '1', 'Transform': {'Position': [0, 2.5, 0]}, 'BoxCollider': {'Size': [1, 0.5, 0.15]}}",
            8 + angle * 0.0031, angle));
        sp_vec3 ahead = {3 * sin(sp_radians(angle + 30)), 0, 3 * cos(sp_radians(angle + 30))};
        journey j = travel(world, sp_vec3_sub((sp_vec3){8, 0, 8}, ahead), sp_vec3_add((sp_vec3){8, 0, 8}, ahead));
        assert_int_equal(j.status, SP_PATH_FOUND);
        sp_world_destroy(world);
    }
}

TEST(stairs_and_a_slope_lead_on_to_a_bridge_that_can_also_be_walked_under)
{
    const char *scene = test_format(GROUND "%s,{'Transform': {'Position': [26.1, 1.4, 8], 'Rotation': [0, 0, -20]},"
                                           "'BoxCollider': {'Size': [4.4, 0.1, 1]}}",
                                    box(16, 2.9, 8, 6, 0.1, 1));
    for (int i = 0; i < 15; i++) {
        scene = test_format("%s%s", scene, box(5.65 + 0.3 * i, 0.1 * (i + 1), 8, 0.15, 0.1 * (i + 1), 1));
    }
    sp_world *world = start(scene);
    journey up = travel(world, (sp_vec3){3, 0, 8.2}, (sp_vec3){17, 3, 8});
    journey down = travel(world, up.end, (sp_vec3){33, 0, 8});
    journey under = travel(world, (sp_vec3){17, 0, 4}, (sp_vec3){17, 0, 12});
    journey round = travel(world, (sp_vec3){17, 0, 8}, (sp_vec3){17, 3, 8});
    assert_vec3_near(up.end, 17, 3, 8, 0.021);
    assert_vec3_near(round.end, 17, 3, 8, 0.021);
    assert_near(down.length, 16, 0.1);
    assert_near(under.length, 8, 0.03);
    assert_true(round.length > 20);
    assert_near(up.worst_height + down.worst_height + under.worst_height + round.worst_height, 0, 0.01);
    sp_world_destroy(world);
}

TEST(feet_follow_hills_roads_and_kerbs)
{
    sp_world *world = start("{'Camera': {}}, {'Transform': {'Position': [-32, 0, -32]}, 'Terrain': {'Size': 65, "
                            "'GridScale': 1, 'HeightScale': 6, 'TreeDensity': 0}},"
                            "{'Transform': {'Position': [0, 2, 0]}, 'Road': {'Length': 40}}");
    sp_hit ends[2];
    assert_true(sp_physics_ray(world, (sp_vec3){-25, 99, 3}, (sp_vec3){-25, -99, 3}, (sp_filter){0}, &ends[0]));
    assert_true(sp_physics_ray(world, (sp_vec3){25, 99, -4}, (sp_vec3){25, -99, -4}, (sp_filter){0}, &ends[1]));
    journey j = travel(world, ends[0].point, ends[1].point);
    assert_int_equal(j.status, SP_PATH_FOUND);
    assert_between(j.length, 50, 56);
    assert_near(j.worst_height, 0, 0.01);
    sp_world_destroy(world);
}

TEST(there_is_no_ground_inside_a_solid_or_a_building_or_in_deep_water)
{
    static const char *const obstacles[] = {
        "'BoxCollider': {'Size': [5, 5, 5]}",    "'SphereCollider': {'Radius': 5}",
        "'CapsuleCollider': {'Radius': 5}",      "'Building': {'Size': [10, 10]}",
        "'BuoyancyVolume': {'Size': [5, 2, 5]}",
    };
    for (size_t i = 0; i < SP_COUNT(obstacles); i++) {
        sp_world *world =
            start(test_format(GROUND ", {'Camera': {}}, {'Transform': {'Position': [8, 0, 8]}, %s}", obstacles[i]));
        assert_int_equal(travel(world, (sp_vec3){8, 0, 8}, (sp_vec3){8, 0, 0}).status, SP_PATH_NONE);
        assert_between(travel(world, (sp_vec3){8, 0, 1}, (sp_vec3){8, 0, 15}).length, 18, 24);
        journey into = travel(world, (sp_vec3){8, 0, 1}, (sp_vec3){8, 0, 7});
        assert_int_equal(into.status, SP_PATH_PARTIAL);
        assert_near(into.end.z, 2.6, 0.4);
        sp_world_destroy(world);
    }
}

TEST(tiles_arrive_in_the_same_ticks_whether_the_workers_are_early_or_late)
{
    journey journeys[2];
    for (int is_early = 0; is_early < 2; is_early++) {
        sp_world *world = start(yard(0, 0));
        sp_nav_want(world, (sp_vec3){0, 0, 0}, 10);
        test_world_step(world, NULL, 3);
        if (is_early) { // Another world's journey gives this one's workers time to finish.
            sp_world *other = start(yard(0, 0));
            travel(other, (sp_vec3){1, 0, 3}, (sp_vec3){1, 0, 9});
            sp_world_destroy(other);
        }
        assert_int_equal(sp_nav_stats_of(world).tiles, 0);
        journeys[is_early] = travel(world, (sp_vec3){1, 0, 3}, (sp_vec3){1, 0, 9});
        sp_world_destroy(world);
    }
    assert_int_equal(journeys[0].waited, journeys[1].waited);
    assert_true(journeys[0].length == journeys[1].length);
}

TEST(an_edited_world_gets_a_preview_that_rebuilds_only_what_has_changed)
{
    sp_world *world = test_world_load("{'entities': [" GROUND ", {'tag': 'Crate', 'BoxCollider': {'Size': [1, 1, 1]},"
                                      "'Transform': {'Position': [8, 0, 8]}}]}");
    sp_features_settle(world);
    sp_nav_preview(world, (sp_vec3){0, 0, 0}, 1);
    sp_nav_stats before = sp_nav_stats_of(world);
    assert_true(before.tiles > 20 && before.polygons > before.tiles && before.waiting == 0);
    sp_world_delete_entity(world, test_entity(world, "Crate"));
    sp_nav_preview(world, (sp_vec3){0, 0, 0}, 2);
    assert_int_equal(sp_nav_stats_of(world).polygons, before.tiles);
    assert_int_equal(sp_nav_stats_of(world).built, before.built + 1);
    sp_nav_preview(world, (sp_vec3){800, 0, 0}, 2);
    assert_int_equal(sp_nav_stats_of(world).polygons, 0);
    sp_world_destroy(world);
}

TEST(lua_finds_a_path)
{
    assert_lua(test_format("{'entities': [%s]}", yard(0, 0)),
               "local points, status\n"
               "repeat WaitTicks(1) points, status = Nav.FindPath(Math.Vec3(1, 0, 3), Math.Vec3(1, 0, 9))\n"
               "until status ~= 'WAITING'\n"
               "assert(status == 'FOUND' and #points > 2 and points[#points].z == 9)\n"
               "assert(select(2, Nav.FindPath(Math.Vec3(1e8, 0, 0), Math.Vec3(0, 0, 0))) == 'NONE')");
}

TEST(an_interior_has_a_mesh_of_its_own)
{
    assert_lua(test_format("{'entities': [" GROUND ", {'GtaCharacter': {}, 'ThirdPersonController': {}}],"
                           "'interiors': [{'Name': 'Hall', 'entities': [" GROUND "%s]}]}",
                           box(0, 1, 6, 4, 1, 0.2)),
               "local function count_corners()\n"
               "  local points, status\n"
               "  repeat WaitTicks(1) points, status = Nav.FindPath(Math.Vec3(1, 0, 3), Math.Vec3(1, 0, 9))\n"
               "  until status ~= 'WAITING'\n"
               "  return #points\n"
               "end\n"
               "assert(count_corners() == 1)\n"
               "Interior.Enter('Hall', 0) WaitTicks(5)\n"
               "assert(count_corners() > 1)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_leads_out_of_a_u_shaped_yard_however_far_from_the_origin),
        cmocka_unit_test(open_ground_is_crossed_in_a_straight_line_and_a_long_way_in_parts),
        cmocka_unit_test(paths_follow_a_wall_that_is_added_moved_and_removed),
        cmocka_unit_test(sliding_follows_a_wall_and_stops_in_a_corner),
        cmocka_unit_test(a_doorway_of_one_metre_is_open_at_any_angle),
        cmocka_unit_test(stairs_and_a_slope_lead_on_to_a_bridge_that_can_also_be_walked_under),
        cmocka_unit_test(feet_follow_hills_roads_and_kerbs),
        cmocka_unit_test(there_is_no_ground_inside_a_solid_or_a_building_or_in_deep_water),
        cmocka_unit_test(tiles_arrive_in_the_same_ticks_whether_the_workers_are_early_or_late),
        cmocka_unit_test(an_edited_world_gets_a_preview_that_rebuilds_only_what_has_changed),
        cmocka_unit_test(lua_finds_a_path),
        cmocka_unit_test(an_interior_has_a_mesh_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
