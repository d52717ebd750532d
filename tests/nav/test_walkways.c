#include "nav/walkways.h"
#include "support/world.h"

static sp_world *start(const char *segments)
{
    return test_world_start(test_format("{'entities': [{'tag': 'S', 'Sidewalk': {'Segments': [%s]}}]}", segments));
}

/// Checks that the legs follow on from each other. -1 if there is no route.
static double route_length(const sp_world *world, sp_vec3 from, sp_vec3 to, int *crossings)
{
    const sp_walkways *walkways = sp_walkways_of(world);
    sp_walk_spot spots[2];
    assert_true(sp_walkways_nearest(walkways, from, 1, &spots[0]) && sp_walkways_nearest(walkways, to, 1, &spots[1]));
    sp_walk_search search = {0};
    sp_walk_route route = {0};
    bool is_found = sp_walkways_route(walkways, &search, spots[0], spots[1], &route);
    double length = 0;
    sp_vec3 at = sp_line_point(&walkways->ways.items[spots[0].way].line, spots[0].along);
    SP_EACH (const sp_walk_leg, leg, &route) {
        const sp_walkway *way = &walkways->ways.items[leg->way];
        assert_near(sp_vec3_distance(at, sp_line_point(&way->line, leg->from)), 0, 0.25);
        at = sp_line_point(&way->line, leg->to);
        length += fabs(leg->to - leg->from);
        if (crossings) {
            *crossings += way->is_crossing;
        }
    }
    assert_true(!is_found || sp_vec3_distance(at, to) < 1);
    sp_walk_search_deinit(&search);
    sp_array_deinit(&route);
    return is_found ? length : -1;
}

TEST(ends_join_ends_and_middles_within_three_metres)
{
    sp_world *world = start("{'Points': [[0, 0, 0], [20, 0, 0]]}, {'Points': [[22.9, 0, 0], [40, 0, 0]]},"
                            "{'Points': [[10, 0, 2], [10, 0, 30]]}, {'Points': [[43.1, 0, 0], [60, 0, 0]]}");
    assert_near(route_length(world, (sp_vec3){1, 0, 0}, (sp_vec3){39, 0, 0}, NULL), 38, 1e-6);
    assert_near(route_length(world, (sp_vec3){10, 0, 29}, (sp_vec3){1, 0, 0}, NULL), 38, 1e-6);
    assert_near(route_length(world, (sp_vec3){8, 0, 0}, (sp_vec3){3, 0, 0}, NULL), 5, 1e-6);
    assert_near(route_length(world, (sp_vec3){1, 0, 0}, (sp_vec3){50, 0, 0}, NULL), -1, 0);
    sp_world_destroy(world);
}

TEST(a_bridge_does_not_join_what_is_under_it)
{
    sp_world *world = start("{'Points': [[0, 0, 0], [20, 0, 0]]}, {'Points': [[10, 2.8, 0], [10, 2.8, 30]]}");
    assert_near(route_length(world, (sp_vec3){1, 0, 0}, (sp_vec3){10, 2.8, 0}, NULL), -1, 0);
    sp_world_destroy(world);
}

TEST(a_loop_closes_on_itself_and_is_walked_the_short_way)
{
    sp_world *world = start("{'Points': [[0, 0, 0], [20, 0, 0], [20, 0, 20], [0, 0, 20], [0, 0, 0]]}");
    assert_near(route_length(world, (sp_vec3){4, 0, 0}, (sp_vec3){0, 0, 5}, NULL), 9, 1e-6);
    sp_world_destroy(world);
}

TEST(the_graph_follows_a_sidewalk_that_moves_or_goes_and_nothing_else)
{
    sp_world *world = start("{'Points': [[0, 0, 0], [20, 0, 0]]}");
    const sp_walkways *walkways = sp_walkways_of(world);
    uint32_t version = walkways->version;
    sp_node_spawn(world, "Other");
    test_world_step(world, NULL, 3);
    assert_int_equal(walkways->version, version);
    test_set(world, "S", "Transform.Position", "[0, 0, 5000]");
    test_world_step(world, NULL, 1);
    sp_walk_spot spot;
    assert_false(sp_walkways_nearest(walkways, (sp_vec3){5, 0, 0}, 4999, &spot));
    assert_true(sp_walkways_nearest(walkways, (sp_vec3){5, 0, 0}, INFINITY, &spot));
    assert_near(spot.along, 5, 1e-9);
    sp_world_delete_entity(world, test_entity(world, "S"));
    test_world_step(world, NULL, 1);
    assert_false(sp_walkways_nearest(walkways, (sp_vec3){5, 0, 0}, INFINITY, &spot));
    sp_world_destroy(world);
}

TEST(a_road_is_crossed_only_at_a_crossing_however_narrow)
{
    sp_world *world = test_world_start(
        "{'entities': [{'Road': {'Length': 100, 'Width': 2.2, 'Lanes': 1, 'SidewalkWidth': 0.5, 'LampSpacing': 0}},"
        "{'Sidewalk': {'Segments': [{'Points': [[20, 0, 0], [1.4, 0, 0]]}]}}]}");
    int crossings = 0;
    assert_between(route_length(world, (sp_vec3){10, 0, 0}, (sp_vec3){-1.35, 0, 0}, &crossings), 100, 115);
    assert_int_equal(crossings, 1);
    sp_world_destroy(world);
}

TEST(a_grid_of_roads_is_one_island)
{
    sp_world *world = test_world_start("{'entities': [{'Road': {'Points': [[-90, 0, 0], [90, 0, 0]]}}, {'Road': "
                                       "{'Points': [[0, 0, -90], [9, 0, 90]]}},"
                                       "{'Road': {'Points': [[-90, 0, 60], [90, 0, 50]], 'Lanes': 4}}]}");
    assert_true(sp_walkways_of(world)->corners.count > 30);
    SP_EACH (const sp_walk_corner, corner, &sp_walkways_of(world)->corners) {
        assert_int_equal(corner->island, 0);
        assert_true(corner->count >= 2);
    }
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ends_join_ends_and_middles_within_three_metres),
        cmocka_unit_test(a_bridge_does_not_join_what_is_under_it),
        cmocka_unit_test(a_loop_closes_on_itself_and_is_walked_the_short_way),
        cmocka_unit_test(the_graph_follows_a_sidewalk_that_moves_or_goes_and_nothing_else),
        cmocka_unit_test(a_road_is_crossed_only_at_a_crossing_however_narrow),
        cmocka_unit_test(a_grid_of_roads_is_one_island),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
