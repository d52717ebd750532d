#include "city/cities.h"

#include "ecs/query.h"
#include "formats/osm/osm.h"
#include "road/waypoint.h"
#include "scene/transform.h"
#include "support/program.h"

static void assert_counts(sp_map_counts counts, int built, int found)
{
    assert_int_equal(counts.found, found);
    assert_int_equal(counts.built, built);
}

/// Ways with a tag that are no roads for cars, such as footbridges.
static int count_paths_with(const char *path, const char *key)
{
    sp_osm_map map;
    sp_error err;
    assert_ok(sp_osm_load(path, &map, &err), err);
    int count = 0;
    SP_EACH (const sp_osm_group, way, &map.ways) {
        count +=
            sp_osm_is(way->tags, key, "yes") && sp_osm_is(way->tags, "highway", "footway cycleway steps pedestrian");
    }
    sp_osm_deinit(&map);
    return count;
}

static void check_streets(sp_world *world, const char *name, double least_joined)
{
    test_lanes lanes = test_measure_lanes(world);
    assert_between((double)lanes.in_main_network / lanes.waypoints, 0.9, 1);
    // Only a one-way street that the map itself cuts off may lead nowhere.
    const sp_road_graph *roads = sp_roads_graph(world);
    SP_EACH (const sp_entity, end, &lanes.stranded) {
        sp_nearest where = {0};
        const sp_road_edge *edge = sp_road_graph_nearest(roads, sp_transform_world_position(world, *end), 20, &where);
        assert_present(edge);
        assert_true(edge->profile.one_way);
        assert_between(roads->nodes.items[edge->ends[1].node].arms.count, 1, 2);
    }
    sp_array_deinit(&lanes.stranded);
    assert_between(test_share_of_sidewalks_joined(world), least_joined, 1.001);
    assert_between(test_most_road_built_on(world), 0, 0.05);
    test_check_roads_are_whole(world, name);
}

static sp_traffic_side side_of(const sp_world *world)
{
    return ((const sp_road_settings *)sp_resource_get(world, &sp_road_settings_resource))->traffic_keeps;
}

TEST(austin_is_accounted_for_and_can_be_driven)
{
    const char *path = test_data("osm/austin.osm");
    test_city city = test_city_make((sp_city_desc){.osm_file = path});
    assert_counts(city.tally.streets, 274, 274);
    assert_counts(city.tally.one_ways, 146, 146);
    assert_counts(city.tally.bridges, 25 - count_paths_with(path, "bridge"), 13);
    assert_counts(city.tally.buildings, 306, 309);
    assert_counts(city.tally.signals, 58, 83);
    assert_int_equal(side_of(city.world), SP_KEEP_RIGHT);
    check_streets(city.world, "Austin", 0.99);
    test_city_close(&city);
}

TEST(london_is_accounted_for_and_keeps_left)
{
    const char *path = test_data("osm/london_borough.osm");
    test_city city = test_city_make((sp_city_desc){.osm_file = path});
    assert_counts(city.tally.streets, 44, 44);
    assert_counts(city.tally.one_ways, 33 - count_paths_with(path, "oneway"), 31);
    assert_counts(city.tally.buildings, 29, 29);
    assert_counts(city.tally.signals, 14, 17);
    assert_int_equal(side_of(city.world), SP_KEEP_LEFT);
    check_streets(city.world, "London", 0.9);
    test_city_close(&city);
}

/// At the equator a step of 0.001 degrees is 111.32 m east, or 110.57 m north.
static const char *write_map(const char *ways)
{
    sp_text text = {0};
    sp_text_append(&text, "<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n");
    for (int i = 0; i < 121; i++) { // Node 100 * row + column, from 100 to 1110, every 0.0002 degrees.
        int row = i / 11;
        sp_text_printf(&text, "<node id='%d' lat='%.4f' lon='%.4f'/>\n", 100 * (row + 1) + i % 11, 0.0002 * (row - 5),
                       0.0002 * (i % 11 - 5));
    }
    sp_text_printf(&text, "%s</osm>\n", ways);
    const char *path = test_write(test_folder(), "map.osm", text.chars);
    sp_text_deinit(&text);
    return path;
}

#define ND(id) "<nd ref='" #id "'/>"
#define TAG(key, value) "<tag k='" key "' v='" value "'/>"
#define WAY(id, ...) "<way id='" #id "'>" __VA_ARGS__ "</way>"
#define CROSS                                                                                                          \
    WAY(1, ND(600) ND(605) ND(610) TAG("highway", "primary") TAG("name", "Rue de l&apos;&#201;t&#233; $(x)")           \
               TAG("lanes", "2;3") TAG("maxspeed", "30 mph") TAG("width", "12 m"))                                     \
    WAY(2, ND(9998) ND(105) ND(605) ND(1105) ND(9999) TAG("highway", "residential") TAG("name", "North")               \
               TAG("oneway", "-1"))

static const sp_road *road_named(const sp_world *world, const char *name)
{
    const sp_road *road = sp_get(world, test_entity(world, name), &sp_road_component);
    assert_present(road);
    return road;
}

TEST(tags_are_read_as_people_write_them_and_missing_nodes_are_passed_over)
{
    test_city city = test_city_make((sp_city_desc){.osm_file = write_map(CROSS)});
    const sp_road *main = road_named(city.world, "Rue de l'Été $(x)");
    assert_int_equal(main->profile.lanes, 2);
    assert_near(main->profile.speed_limit, 13.41, 0.005);
    assert_near(main->profile.width, 12, 0.001);
    assert_near(main->points.items[main->points.count - 1].x - main->points.items[0].x, 222.64, 0.05);
    const sp_road *side = road_named(city.world, "North");
    assert_true(side->profile.one_way);
    assert_near(side->points.items[side->points.count - 1].z - side->points.items[0].z, 221.15, 0.05); // Southwards.
    assert_int_equal(sp_roads_graph(city.world)->edges.count, 4);
    test_city_close(&city);
}

TEST(a_building_keeps_its_place_height_and_courtyard)
{
    test_city city = test_city_make((sp_city_desc){
        .osm_file = write_map(CROSS WAY(3, ND(706) ND(709) ND(1009)) WAY(4, ND(706) ND(1006) ND(1009)) WAY(
            5, ND(807) ND(808) ND(908) ND(907)
                   ND(807)) "<relation id='1'><member type='way' ref='3' role='outer'/><member type='way' ref='5' "
                            "role='inner'/>"
                            "<member type='way' ref='4' role='outer'/><member type='way' ref='77' role='inner'/>" TAG(
                                "type", "multipolygon") TAG("building", "yes") TAG("height", "40&apos;6&quot;")
                                  TAG("name", "Court") "</relation>")});
    const sp_building *building = sp_get(city.world, test_entity(city.world, "Court"), &sp_building_component);
    assert_present(building);
    assert_near(sp_building_height(building), 12.34, 0.01);
    sp_region plan = sp_footprint_region(&building->footprint);
    assert_near(sp_region_area(&plan), 8 * 22.264 * 22.115, 3);
    assert_vec3_near(sp_transform_world_position(city.world, test_entity(city.world, "Court")), 55.7, 14.15, -55.3,
                     0.6);
    sp_region_deinit(&plan);
    test_city_close(&city);
}

TEST(a_bridge_clears_the_road_under_it_and_water_is_dug)
{
    test_city city = test_city_make((sp_city_desc){
        .osm_file = write_map(WAY(1, ND(600) ND(604) TAG("highway", "primary"))
                                  WAY(2, ND(604) ND(606) TAG("highway", "primary")
                                             TAG("bridge", "yes")) WAY(3, ND(606) ND(610) TAG("highway", "primary"))
                                      WAY(4, ND(105) ND(1105) TAG("highway", "residential"))
                                          WAY(5, ND(101) ND(103) ND(303) ND(301) ND(101) TAG("natural", "water")))});
    sp_nearest where = {0};
    const sp_road_edge *deck = sp_road_graph_nearest(sp_roads_graph(city.world), (sp_vec3){0, 30, 0}, 10, &where);
    assert_present(deck);
    assert_true(deck->profile.is_bridge);
    assert_between(sp_line_point(&deck->line, where.along).y - 14, 5.5, 6.3);
    assert_int_equal(sp_roads_graph(city.world)->edges.count, 4);
    double bed = 0;
    assert_true(sp_terrain_height_at(city.world, (sp_vec2){-66, 88}, &bed));
    assert_near(bed, 10.8, 0.05);
    assert_near(sp_transform_world_position(city.world, test_entity(city.world, "Water")).y, 11.75, 0.01);
    test_check_roads_are_whole(city.world, "the flyover");
    test_city_close(&city);
}

TEST(a_roundabout_tells_the_side_of_the_road_and_has_right_of_way)
{
    test_city city = test_city_make((sp_city_desc){
        .osm_file = write_map(WAY(1, ND(603) ND(704) ND(805) ND(706) ND(607) ND(506) ND(405) ND(504) ND(603)
                                         TAG("highway", "tertiary") TAG("junction", "roundabout") TAG("name", "Ring"))
                                  WAY(2, ND(600) ND(603) TAG("highway", "tertiary"))
                                      WAY(3, ND(607) ND(610) TAG("highway", "tertiary")))});
    assert_int_equal(side_of(city.world), SP_KEEP_LEFT);
    assert_true(road_named(city.world, "Ring")->profile.one_way);
    int yielding = 0;
    for (sp_query q = SP_QUERY(city.world, &sp_waypoint_component); sp_query_next(&q);) {
        const sp_waypoint *waypoint = q.items[0];
        yielding += waypoint->is_intersection;
        assert_false(waypoint->is_intersection &&
                     waypoint->road == sp_node_id(city.world, test_entity(city.world, "Ring")));
    }
    assert_int_equal(yielding, 2);
    test_city_close(&city);
}

TEST(a_street_does_not_take_the_tag_of_the_taxi)
{
    test_city city = test_city_make((sp_city_desc){
        .osm_file = write_map(WAY(1, ND(600) ND(610) TAG("highway", "residential") TAG("name", "Taxi")))});
    assert_false(sp_has(city.world, test_entity(city.world, "Taxi"), &sp_road_component));
    assert_present(road_named(city.world, "Road"));
    test_city_close(&city);
}

TEST(the_credit_goes_into_the_project)
{
    const char *root = test_format("%s/town", test_folder());
    test_result result = SPRAWL("new", root, "--osm", write_map(CROSS));
    assert_status(result, 0);
    assert_contains(result.out, "2 of 2 drivable ways");
    assert_contains(test_read(test_format("%s/CREDITS.md", root)), "© OpenStreetMap contributors");
    assert_contains(test_read(test_format("%s/scenes/main.json", root)), "© OpenStreetMap contributors");
    assert_status(SPRAWL("check", root), 0);
}

static void check_refusal(const char *path, const char *message)
{
    const char *root = test_format("%s/town", test_folder());
    test_result result = SPRAWL("new", root, "--osm", path);
    assert_contains(result.err, message);
    assert_contains(result.err, path);
    assert_status(result, 1);
    assert_status(RUN("test", "-e", root), 1);
}

TEST(bad_maps_are_refused_and_leave_nothing)
{
    static const char *const cases[][2] = {
        {"", "the file is empty"},
        {"<osm/>", "no street to drive on among its 0 ways"},
        {"<osm>\n<node id='1' lat='1' lon='1'>", ":2: the XML is broken"},
        {"<html></html>", "it starts with <html>"},
        {"{\"elements\": []}", "this is JSON"},
        {"\x1f\x8b\x08", "compressed"},
        {"<osm><node id='1' lat='91' lon='0'/></osm>", "lat is \"91\""},
        {"<osm><node id='1' lat='nan' lon='0'/></osm>", "lat is \"nan\""},
        {"<osm><node id='one' lat='0' lon='0'/></osm>", "id is \"one\""},
        {"<osm><way id='1'><nd ref='1'/><nd ref='2'/><tag k='highway' v='primary'/></way></osm>", "no street"},
        {"<osm><node id='1' lat='0' lon='0'/><way id='1'><nd ref='1'/><nd ref='1'/><tag k='highway' "
         "v='primary'/></way></osm>",
         "no street"},
        {"<osm><node id='1' lat='0' lon='0'/><node id='2' lat='1' lon='0'/>"
         "<way id='1'><nd ref='1'/><nd ref='2'/><tag k='highway' v='primary'/></way></osm>",
         "110.6 km; a side may be 8 km at most"},
        {"<!DOCTYPE osm [<!ENTITY a 'aaaaaaaaaa'><!ENTITY b '&a;&a;&a;&a;&a;&a;&a;&a;'>]><osm>&b;</osm>", "DOCTYPE"},
        {"<!DOCTYPE osm [<!ENTITY x SYSTEM 'secret.txt'>]><osm>&x;</osm>", "DOCTYPE"},
        {"<osm><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a>", "nested more than 16 deep"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        check_refusal(test_write(test_folder(), "bad.osm", cases[i][0]), cases[i][1]);
    }
    const char *huge = test_write(test_folder(), "huge.osm", "<osm>");
    assert_status(RUN("truncate", "-s", "300M", huge), 0);
    check_refusal(huge, "limit");
    check_refusal(test_format("%s/none.osm", test_folder()), "No such file");
}

TEST(measures_are_read_in_the_forms_that_people_use)
{
    static const struct {
        const char *text;
        double metres, metres_a_second;
    } cases[] = {{"12", 12, 12 / 3.6}, {"12 m", 12, 12 / 3.6},     {"3,5", 3.5, 3.5 / 3.6},
                 {"2;3", 2, 2 / 3.6},  {"10 ft", 3.048, 10 / 3.6}, {"30MPH", 30, 13.4112},
                 {"~9", 9, 2.5},       {"none", -1, -1},           {"-4", -1, -1},
                 {"RO:urban", -1, -1}, {"1e999", -1, -1},          {"", -1, -1}};
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_osm_tags tags = {&(sp_osm_tag){"k", cases[i].text}, 1};
        assert_near(sp_osm_metres(tags, "k", -1), cases[i].metres, 1e-9);
        assert_near(sp_osm_metres_a_second(tags, "k", -1), cases[i].metres_a_second, 1e-9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(austin_is_accounted_for_and_can_be_driven),
        cmocka_unit_test(london_is_accounted_for_and_keeps_left),
        cmocka_unit_test(tags_are_read_as_people_write_them_and_missing_nodes_are_passed_over),
        cmocka_unit_test(a_building_keeps_its_place_height_and_courtyard),
        cmocka_unit_test(a_bridge_clears_the_road_under_it_and_water_is_dug),
        cmocka_unit_test(a_roundabout_tells_the_side_of_the_road_and_has_right_of_way),
        cmocka_unit_test(a_street_does_not_take_the_tag_of_the_taxi),
        cmocka_unit_test(the_credit_goes_into_the_project),
        cmocka_unit_test(bad_maps_are_refused_and_leave_nothing),
        cmocka_unit_test(measures_are_read_in_the_forms_that_people_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
