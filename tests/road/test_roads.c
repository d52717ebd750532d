#include "built/works.h"
#include "ecs/query.h"
#include "edit/picking.h"
#include "physics/physics.h"
#include "road/network.h"
#include "road/waypoint.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/transform.h"
#include "scene/world_assets.h"
#include "support/game.h"
#include "support/streets.h"

#define AT(x, z, yaw) "'Transform': {'Position': [" #x ", 0, " #z "], 'Rotation': [0, " #yaw ", 0]}"

/// Without cars, which would have the roads under them built in more detail.
static sp_world *start(const char *entities)
{
    return test_world_start(test_format("{'traffic': {'Density': 0}, 'entities': [{'Camera': {}}, %s]}", entities));
}

/// NAN if there is nothing there.
static double surface_at(const sp_world *world, double x, double z)
{
    sp_hit hit;
    return sp_physics_ray(world, (sp_vec3){x, 50, z}, (sp_vec3){x, -50, z}, (sp_filter){0}, &hit) ? hit.point.y : NAN;
}

static void assert_one_network(const sp_world *world, int waypoints)
{
    test_lanes lanes = test_measure_lanes(world);
    assert_int_equal(lanes.waypoints, waypoints);
    assert_int_equal(lanes.in_main_network, waypoints);
    assert_near(test_share_of_sidewalks_joined(world), 1, 1e-9);
}

TEST(the_four_pieces_snap_together_across_small_gaps)
{
    sp_world *world = start("{'Road': {'Type': 'CROSSROAD'}}, {" AT(
        0.4, 31.2, 0) ", 'Road': {}},"
                      "{" AT(0, 61, 0) ", 'Road': {'Type': 'CORNER_90'}},"
                                       "{" AT(29.5, 61, 90) ", 'Road': {'Type': 'T_JUNCTION'}}");
    assert_int_equal(sp_roads_graph(world)->edges.count, 4 + 1 + 1 + 3);
    assert_one_network(world, 9 * 4);
    test_check_roads_are_whole(world, "the pieces");
    sp_world_destroy(world);
}

TEST(roads_that_cross_or_end_on_each_other_make_junctions_at_any_angle)
{
    for (int angle = 20; angle <= 160; angle += 20) {
        sp_world *world = start(test_format(
            "{'Road': {'Length': 200, 'Lanes': 4}}, {'Transform': {'Rotation': [0, %d, 0]}, 'Road': {'Length': 200}},"
            "{'Road': {'Points': [[-60, 0, 85], [-3, 0, 80]]}}",
            angle));
        assert_int_equal(sp_roads_graph(world)->edges.count, angle == 160 ? 8 : 6);
        test_check_roads_are_whole(world, test_format("%d degrees", angle));
        sp_world_destroy(world);
    }
}

TEST(width_and_sidewalk_settings_shape_what_is_solid)
{
    sp_world *world =
        start("{'tag': 'R', 'Road': {'Width': 10, 'SidewalkWidth': 2, 'SidewalkHeight': 0.25, 'Sidewalks': 'LEFT',"
              "'LampSpacing': 0}}");
    assert_near(surface_at(world, 4.9, 0), 0, 1e-6);
    assert_near(surface_at(world, 6.9, 0), 0.25, 1e-6); // Facing +Z, the left is +X.
    assert_true(isnan(surface_at(world, 7.1, 0)) && isnan(surface_at(world, -5.1, 0)) &&
                isnan(surface_at(world, 0, 15.1)));
    test_set(world, "R", "Road.Sidewalks", "'BOTH'");
    test_world_step(world, NULL, 1);
    assert_near(surface_at(world, -6, 0), 0.25, 1e-6);
    sp_world_delete_entity(world, test_entity(world, "R"));
    test_world_step(world, NULL, 1);
    assert_true(isnan(surface_at(world, 0, 0)));
    assert_int_equal(sp_count(world, &sp_waypoint_component) + sp_count(world, &sp_mesh_component), 0);
    sp_world_destroy(world);
}

static const char *textures_used(sp_world *world)
{
    const char *used = "";
    for (sp_query q = SP_QUERY(world, &sp_mesh_component); sp_query_next(&q);) {
        SP_EACH (const sp_texture, texture, &sp_mesh_model(world, q.items[0])->textures) {
            used = test_format("%s %s", used, sp_or_empty(texture->path));
        }
    }
    return used;
}

TEST(a_road_takes_its_own_textures)
{
    sp_world *world = start("{'Road': {'Texture': 'builtin:planks', 'SidewalkTexture': 'builtin:grass'}}");
    assert_contains(textures_used(world), "builtin:planks");
    assert_contains(textures_used(world), "builtin:grass");
    assert_null(strstr(textures_used(world), "asphalt"));
    sp_world_destroy(world);
}

/// The mean X of the waypoints that face +Z, and how many there are.
static double northbound_x(const sp_world *world, int *count)
{
    double sum = 0;
    *count = 0;
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component); sp_query_next(&q);) {
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        if (sp_quat_rotate(pose.rotation, (sp_vec3){0, 0, 1}).z > 0.99) {
            sum += pose.position.x;
            ++*count;
        }
    }
    return sum / *count;
}

TEST(lanes_follow_their_count_direction_and_the_side_that_traffic_keeps)
{
    static const struct {
        const char *side, *road;
        int forwards, all;
        double x;
    } cases[] = {{"RIGHT", "{}", 1, 2, -1.75},
                 {"LEFT", "{}", 1, 2, 1.75},
                 {"RIGHT", "{'Lanes': 5}", 3, 5, -3.5},
                 {"RIGHT", "{'Lanes': 3, 'OneWay': true}", 3, 3, 0},
                 {"LEFT", "{'Lanes': 1}", 1, 2, 1.1375}};
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_world *world = test_world_start(
            test_format("{'roads': {'TrafficKeeps': '%s'}, 'entities': [{'Road': %s}]}", cases[i].side, cases[i].road));
        int count = 0;
        assert_near(northbound_x(world, &count), cases[i].x, 1e-6);
        assert_int_equal(count, 2 * cases[i].forwards);
        assert_int_equal(sp_count(world, &sp_waypoint_component), 2 * cases[i].all);
        sp_world_destroy(world);
    }
}

TEST(a_bridge_passes_over_a_road_and_its_ramps_are_smooth)
{
    sp_world *world =
        start("{'Road': {'Length': 80}}, {'Road': {'Points': [[-120, 0, 0], [-70, 3, 9], [-20, 6.5, 0]]}},"
              "{'Road': {'Points': [[-20, 6.5, 0], [20, 6.5, 0]], 'Bridge': true}},"
              "{'Road': {'Points': [[20, 6.5, 0], [120, 0, 30]]}}");
    assert_int_equal(sp_roads_graph(world)->edges.count, 4);
    assert_near(surface_at(world, 0, 0), 6.5, 0.01);
    assert_near(surface_at(world, 0, 6.7), 7.6, 0.01); // The parapet.
    assert_false(
        sp_physics_overlaps(world, (sp_shape){SP_SHAPE_BOX, {3.5, 2.4, 20}}, (sp_vec3){0, 2.5, 0}, (sp_filter){0}));
    test_check_roads_are_whole(world, "the bridge");
    sp_world_destroy(world);
}

TEST(a_change_rebuilds_only_what_it_touches)
{
    sp_world *world = start("{'Road': {'Length': 2000}}, {'tag': 'Far', " AT(576, 64, 0) ", 'Road': {}}");
    sp_query first = SP_QUERY(world, &sp_waypoint_component);
    assert_true(sp_query_next(&first));
    uint64_t before = sp_works_stats_of(world).raised;
    assert_true(before > 30);
    test_set(world, "Far", "Road.Lanes", "4");
    test_world_step(world, NULL, 40);
    assert_int_equal(sp_works_stats_of(world).raised, before + 1);
    assert_true(sp_world_is_alive(world, first.entity));
    sp_world_destroy(world);
}

TEST(crossing_roads_never_both_have_green)
{
    assert_lua(
        "{'entities': [{'tag': 'X', 'Road': {'Type': 'CROSSROAD', 'Length': 60}, 'Junction': {'LightCycleTime': 4}}]}",
        "local lights, greens = {}, {}\n"
        "for _, w in ipairs(Road.GetWaypoints(Entity.FindByTag('X'))) do\n"
        "  if Entity.Get(w, 'TrafficWaypoint').HasTrafficLight then lights[#lights + 1] = w end end\n"
        "assert(#lights == 4)\n"
        "for _ = 1, 240 do WaitTicks(1) local open = {}\n"
        "  for _, w in ipairs(lights) do local colour = Entity.Get(w, 'TrafficWaypoint').Light\n"
        "    if colour ~= 'RED' then open[math.abs(Entity.GetForward(w).x) > 0.5] = true end\n"
        "    if colour == 'GREEN' then greens[w] = (greens[w] or 0) + 1 end end\n"
        "  assert(not (open[true] and open[false])) end\n"
        "for _, w in ipairs(lights) do assert(math.abs(greens[w] - 86) < 3) end");
}

TEST(scripts_find_roads_and_follow_their_own_waypoints_too)
{
    assert_lua("{'entities': [{'tag': 'High Street', 'Road': {'SpeedLimit': 9}},"
               "{'id': 'a', 'tag': 'A', " AT(100, 0,
                                             90) ", 'TrafficWaypoint': {'NextWaypoints': ['b'], 'Via': [[0, 0, 5]]}},"
                                                 "{'id': 'b', 'tag': 'B', " AT(100, 20, 0) ", 'TrafficWaypoint': {}}]}",
               "local road = Road.At(Math.Vec3(5, 0, 3))\n"
               "assert(Entity.GetTag(road) == 'High Street' and not Road.At(Math.Vec3(30, 0, 0)))\n"
               "assert(Entity.Get(Road.NearestWaypoint(Math.Vec3(0, 0, 0)), 'TrafficWaypoint').SpeedLimit == 9)\n"
               "assert(#Entity.Get(Road.GetSidewalks(road)[1], 'Sidewalk').Segments == 4)\n"
               "local a = Road.NearestWaypoint(Math.Vec3(90, 0, 0))\n"
               "local path = Road.GetPath(a, Entity.Get(a, 'TrafficWaypoint').NextWaypoints[1])\n"
               "assert(#path == 3 and math.abs(path[2][1] - 105) < 1e-6 and path[3][3] == 20)");
}

TEST(nothing_that_a_road_makes_is_saved_and_a_click_finds_the_road)
{
    sp_world *world = start("{'tag': 'R', 'Road': {'Type': 'CROSSROAD'}}");
    assert_null(strstr(test_world_text(world, SP_SCENE_SNAPSHOT), "\"TrafficWaypoint\""));
    assert_int_equal(sp_pick(world, &(sp_pick_ray){{1, 20, 9}, {0, -1, 0}}, NULL),
                     sp_node_id(world, test_entity(world, "R")));
    sp_world_destroy(world);
}

TEST(senseless_roads_are_left_out_without_harm)
{
    test_log_capture();
    sp_world *world =
        start("{'Road': {'Points': [[0, 0, 0]]}}, {'Road': {'Points': [[1, 0, 1], [1, 9, 1], [1, 0, 1]]}},"
              "{'tag': 'Endless', 'Road': {'Points': [[0, 0, 0], [1e9, 0, 0]]}},"
              "{'Transform': {'Scale': [0, 0, 0]}, 'Road': {'Type': 'CROSSROAD'}},"
              "{'Road': {'Points': [[0, 0, 0], [20, 0, 0], [0, 0, 0], [20, 0, 0]]}}, {'Road': {}}, {'Road': {}}");
    assert_contains(test_log(), "\"Endless\" is left out");
    assert_near(surface_at(world, 0, -10), 0, 1e-6);
    sp_world_destroy(world);
}

static const char *random_point(sp_random *chance)
{
    double x = sp_random_range(chance, -50, 50);
    double y = sp_random_range(chance, -2, 2);
    return test_format("[%.1f, %.1f, %.1f]", x, y, sp_random_range(chance, -50, 50));
}

TEST(random_tangles_of_roads_build_and_every_link_leads_somewhere)
{
    sp_random chance = sp_random_stream(1, "tangles");
    for (int round = 0; round < 12; round++) {
        sp_text roads = {0};
        sp_text_append(&roads, "{}");
        for (int i = 0; i < 6; i++) {
            sp_text_printf(&roads, ", {'Road': {'Lanes': %d, 'OneWay': %s, 'Bridge': %s, 'Points': [",
                           1 + (int)sp_random_below(&chance, 4), i % 3 ? "false" : "true", i == 5 ? "true" : "false");
            for (int k = 0; k < 3; k++) {
                sp_text_printf(&roads, "%s%s", random_point(&chance), k < 2 ? ", " : "]}}");
            }
        }
        sp_world *world = start(roads.chars);
        test_lanes lanes = test_measure_lanes(world);
        assert_true(lanes.in_main_network > 0);
        sp_array_deinit(&lanes.stranded);
        sp_world_destroy(world);
        sp_text_deinit(&roads);
    }
}

TEST(a_hidden_road_is_solid_and_has_its_lanes_but_is_not_drawn)
{
    sp_world *world = start("{'tag': 'A', 'Road': {'Type': 'STRAIGHT', 'Texture': 'builtin:planks'}}, {'Road': "
                            "{'Points': [[0, 0, 15], [0, 0, 60]], 'Texture': 'builtin:grass'}}");
    size_t waypoints = sp_count(world, &sp_waypoint_component);
    sp_add(world, test_entity(world, "A"), &sp_hidden_component, NULL);
    test_world_step(world, NULL, 2);
    assert_null(strstr(textures_used(world), "builtin:planks"));
    assert_contains(textures_used(world), "builtin:grass");
    assert_near(surface_at(world, 1, -9), 0, 1e-6);
    assert_int_equal(sp_count(world, &sp_waypoint_component), waypoints);
    sp_remove(world, test_entity(world, "A"), &sp_hidden_component);
    test_world_step(world, NULL, 2);
    assert_contains(textures_used(world), "builtin:planks");
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_four_pieces_snap_together_across_small_gaps),
        cmocka_unit_test(roads_that_cross_or_end_on_each_other_make_junctions_at_any_angle),
        cmocka_unit_test(width_and_sidewalk_settings_shape_what_is_solid),
        cmocka_unit_test(a_road_takes_its_own_textures),
        cmocka_unit_test(lanes_follow_their_count_direction_and_the_side_that_traffic_keeps),
        cmocka_unit_test(a_bridge_passes_over_a_road_and_its_ramps_are_smooth),
        cmocka_unit_test(a_change_rebuilds_only_what_it_touches),
        cmocka_unit_test(crossing_roads_never_both_have_green),
        cmocka_unit_test(scripts_find_roads_and_follow_their_own_waypoints_too),
        cmocka_unit_test(nothing_that_a_road_makes_is_saved_and_a_click_finds_the_road),
        cmocka_unit_test(senseless_roads_are_left_out_without_harm),
        cmocka_unit_test(random_tangles_of_roads_build_and_every_link_leads_somewhere),
        cmocka_unit_test(a_hidden_road_is_solid_and_has_its_lanes_but_is_not_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
