#include "support/document.h"

#include "core/file.h"
#include "edit/road_snaps.h"
#include "edit/stages.h"
#include "editor/traffic/preview.h"
#include "game/door/passage.h"
#include "road/network.h"
#include "scene/interiors.h"
#include "scene/transform.h"
#include "terrain/terrain.h"

#include <inttypes.h>

static double height_at(sp_document *document, double x, double z)
{
    double y = 0;
    sp_document_settle(document);
    assert_true(sp_terrain_height_at(document->world, (sp_vec2){x, z}, &y));
    return y;
}

TEST(a_stroke_is_placed_in_the_world_and_can_be_undone)
{
    sp_document *document = test_document("{'entities': [{'Transform': {'Position': [100, 5, 0], 'Scale': [2, 2, 2]},"
                                          "'Terrain': {'Size': 33, 'HeightScale': 0}}]}");
    test_do(document, "terrain.brush", "{'at': [140, 40], 'radius': 12, 'amount': 3}");
    assert_near(height_at(document, 140, 40), 8, 1e-4);
    assert_near(height_at(document, 152, 40), 5, 1e-4);
    assert_contains(test_document_text(document), "Strokes");
    test_do(document, "edit.undo", NULL);
    assert_near(height_at(document, 140, 40), 5, 1e-4);
    assert_contains(test_try(document, "terrain.brush", "{'at': [0, 0]}", 0), "there is no terrain at 0, 0");
    assert_contains(test_try(document, "terrain.brush", "{'at': [140, 40], 'radius': -1}", 0), "the radius is");
    assert_null(strstr(test_document_text(document), "Strokes"));
    sp_document_close(document);
}

static const char *id_of(const sp_document *document, const char *tag)
{
    return test_format("'%016" PRIx64 "'", sp_node_id(document->world, sp_node_find_tag(document->world, tag)));
}

static bool has(const sp_world *world, const char *tag)
{
    return !sp_entity_is_null(sp_node_find_tag(world, tag));
}

static void undo_all_and_close(sp_document *document, const char *first_text)
{
    while (sp_document_undo_title(document)) {
        test_do(document, "edit.undo", NULL);
    }
    assert_string_equal(test_document_text(document), first_text);
    sp_document_close(document);
}

static int count_nodes(sp_document *document, size_t arms)
{
    sp_document_settle(document);
    int count = 0;
    SP_EACH (const sp_road_node, node, &sp_roads_graph(document->world)->nodes) {
        count += node->arms.count == arms;
    }
    return count;
}

TEST(four_corners_that_are_placed_roughly_close_into_a_ring)
{
    sp_document *document = test_document("{'entities': []}");
    const char *first = test_document_text(document);
    const char *const places[] = {"0, 0, 0", "27, 0, -4", "26, 0, -27", "8, 0, -26"};
    for (size_t i = 0; i < SP_COUNT(places); i++) {
        test_do(document, "road.place", test_format("{'piece': 'CORNER_90', 'position': [%s]}", places[i]));
        assert_int_equal(count_nodes(document, 1), i < 3 ? 2 : 0);
    }
    assert_contains(test_try(document, "road.place", "{'fields': {'Lanes': 99}}", 0), "Lanes");
    undo_all_and_close(document, first);
}

TEST(a_drawn_road_snaps_and_its_junction_takes_lights)
{
    sp_document *document = test_document("{'entities': []}");
    const char *first = test_document_text(document);
    test_do(document, "road.draw",
            "{'points': [[0, 0, 0], [80, 0, 0], [80, 0, 80], [0, 0, 80]], 'loop': true, 'fields': {'Smooth': false}}");
    assert_contains(test_try(document, "junction.signal", "{'position': [40, 0, 0]}", 0), "no three roads");
    test_do(document, "road.draw", "{'points': [[40, 0, -60], [40, 0, -6]]}");
    assert_int_equal(count_nodes(document, 3), 1);
    test_do(document, "junction.signal", "{'position': [43, 0, 2]}");
    test_do(document, "junction.signal", "{'position': [40, 0, 0], 'on': false}");
    assert_int_equal(sp_count(document->world, &sp_junction_component), 1);
    assert_contains(test_document_text(document), "\"Signals\": false");

    const char *removal = test_format("{'road': %s, 'index': 0}", id_of(document, "Road 1"));
    test_do(document, "road.removePoint", removal);
    assert_int_equal(count_nodes(document, 1), 2); // Those of the other road.
    assert_contains(test_try(document, "road.removePoint", removal, 0), "needs all of its points");
    assert_contains(test_try(document, "road.draw", "{'points': [[1, 0, 1], [1, 0, 1]]}", 0), "lie apart");
    undo_all_and_close(document, first);
}

TEST(lights_follow_a_junction_that_is_dragged_along_the_road)
{
    sp_document *document = test_document("{'entities': []}");
    const char *first = test_document_text(document);
    test_do(document, "road.draw", "{'points': [[-100, 0, 0], [100, 0, 0]]}");
    test_do(document, "road.draw", "{'points': [[0, 0, -50], [0, 0, 50]]}");
    test_do(document, "junction.signal", NULL);
    for (int x = 20; x <= 60; x += 20) {
        test_do(document, "road.shape",
                test_format("{'road': %s, 'points': [[%d, 0, -50], [%d, 0, 50]]}", id_of(document, "Road 2"), x, x));
    }
    assert_int_equal(count_nodes(document, 4), 1);
    assert_true(sp_road_junction_near(document->world, (sp_vec3){60, 0, 0}, 1)->junction.has_signals);
    assert_contains(
        test_try(document, "road.shape", test_format("{'road': %s}", id_of(document, "Traffic lights 1")), 0), "Road");
    undo_all_and_close(document, first);
}

static double x_of(sp_document *document, const char *tag)
{
    return sp_transform_world_position(document->world, sp_node_find_tag(document->world, tag)).x;
}

TEST(lights_keep_to_their_own_junctions_as_roads_are_moved_and_turned)
{
    sp_document *document = test_document("{'entities': []}");
    const char *first = test_document_text(document);
    test_do(document, "road.draw", "{'points': [[-300, 0, 0], [300, 0, 0]]}");
    for (int x = 0; x <= 40; x += 40) {
        test_do(document, "road.draw", test_format("{'points': [[%d, 0, -50], [%d, 0, 50]]}", x, x));
        test_do(document, "junction.signal", test_format("{'position': [%d, 0, 0]}", x));
    }
    const char *street = id_of(document, "Road 2");
    test_do(document, "entity.move", test_format("{'entities': [%s], 'by': [200, 0, 20]}", street));
    assert_near(x_of(document, "Traffic lights 1"), 200, 0.01);
    test_do(document, "entity.rotate", test_format("{'entities': [%s], 'degrees': 45}", street));
    assert_near(x_of(document, "Traffic lights 1"), 180, 0.01);
    test_do(document, "field.set",
            test_format("{'entities': [%s], 'path': 'Transform.Position', 'value': [-90, 0, 0]}", street));
    assert_near(x_of(document, "Traffic lights 1"), -90, 0.01);
    test_do(document, "entity.move", test_format("{'entities': [%s], 'by': [130, 0, 0]}", id_of(document, "Road 1")));
    assert_near(x_of(document, "Traffic lights 1"), -90, 0.01);
    assert_near(x_of(document, "Traffic lights 2"), 40, 0.01);
    sp_document_settle(document);
    assert_true(sp_road_junction_near(document->world, (sp_vec3){-90, 0, 0}, 1)->junction.has_signals);
    undo_all_and_close(document, first);
}

TEST(a_car_faces_along_its_lane_and_a_house_towards_the_road)
{
    sp_document *document = test_document("{'entities': []}");
    test_do(document, "road.draw", "{'points': [[-100, 0, 0], [100, 0, 0]]}");
    sp_document_settle(document);
    assert_near(sp_road_yaw_along(document->world, (sp_vec3){0, 0, 2}, 7), 90, 0);
    assert_near(sp_road_yaw_along(document->world, (sp_vec3){0, 0, -2}, 7), -90, 0);
    assert_near(sp_road_yaw_along(document->world, (sp_vec3){0, 0, 30}, 7), 7, 0);
    assert_near(sp_road_yaw_towards(document->world, (sp_vec3){0, 0, -30}, 7), 0, 0);
    assert_near(sp_road_yaw_towards(document->world, (sp_vec3){0, 0, -90}, 7), 7, 0);
    sp_document_close(document);
}

TEST(a_new_player_takes_the_view_from_the_scenes_cameras)
{
    sp_document *document = test_document("{'entities': [{'tag': 'Camera', 'Camera': {}}]}");
    const char *first = test_document_text(document);
    test_do(document, "player.create", "{'position': [3, 0, 4], 'yaw': 90}");
    assert_true(has(document->world, "Player"));
    assert_contains(test_document_text(document), "\"Primary\": false");
    undo_all_and_close(document, first);
}

TEST(preview_cars_wait_at_a_red_light_and_find_a_dead_end)
{
    sp_document *document = test_document("{'entities': []}");
    const char *first = test_document_text(document);
    test_do(document, "waypoint.add", NULL);
    const char *start = id_of(document, "Waypoint 1");
    test_do(document, "waypoint.add", test_format("{'position': [0, 0, 50], 'from': %s}", start));
    test_do(document, "field.set",
            "{'path': 'TrafficWaypoint', 'value': {'HasTrafficLight': true, 'LightCycleTime': 40, 'LightPhase': 0.5}}");
    sp_document_settle(document);
    sp_traffic_preview preview;
    sp_traffic_preview_start(&preview, sp_node_id(document->world, sp_node_find_tag(document->world, "Waypoint 1")));
    for (int tenths = 0; tenths < 250; tenths++) {
        sp_traffic_preview_advance(&preview, document->world, 0.1);
        if (tenths == 190) {
            assert_false(preview.has_dead_end);
            assert_near(preview.cars[0].position.z, 47.5, 0.1);
            assert_near(preview.cars[1].position.z, 40.5, 0.1);
        }
    }
    assert_true(preview.has_dead_end);
    assert_contains(test_try(document, "waypoint.link", test_format("{'from': %s, 'to': %s}", start, start), 0),
                    "itself");
    const char *last = id_of(document, "Waypoint 2");
    test_do(document, "waypoint.delete", NULL);
    assert_null(strstr(test_document_text(document), test_format("%.16s", last + 1)));
    undo_all_and_close(document, first);
}

TEST(preview_cars_take_turns_where_their_ways_cross)
{
    sp_document *document = test_document("{'entities': []}");
    // A hook, whose last stretch crosses its first at the origin, three cars later.
    static const char *const places[] = {"-60, 0, 0", "28.5, 0, 0", "28.5, 0, 28.5", "0, 0, 28.5", "0, 0, -40"};
    for (size_t i = 0; i < SP_COUNT(places); i++) {
        const char *from = i > 0 ? id_of(document, test_format("Waypoint %zu", i)) : "null";
        test_do(document, "waypoint.add", test_format("{'position': [%s], 'from': %s}", places[i], from));
    }
    sp_document_settle(document);
    sp_traffic_preview preview;
    sp_traffic_preview_start(&preview, sp_node_id(document->world, sp_node_find_tag(document->world, "Waypoint 1")));
    for (int step = 0; step < 1200; step++) {
        preview.has_dead_end = preview.has_dead_end && step != 1000;
        sp_traffic_preview_advance(&preview, document->world, 0.05);
        for (int a = 0; a < preview.count; a++) {
            for (int b = 0; b < a; b++) {
                assert_between(sp_vec3_distance(preview.cars[a].position, preview.cars[b].position), 3.4, 1000);
            }
        }
    }
    assert_true(preview.has_dead_end); // They are still getting through.
    sp_document_close(document);
}

TEST(a_patrol_gains_and_loses_stops_in_order)
{
    sp_document *document = test_document("{'entities': [{'tag': 'Guard', 'NPC': {}}]}");
    const char *npc = id_of(document, "Guard");
    assert_contains(test_try(document, "patrol.remove", test_format("{'npc': %s, 'index': 0}", npc), 0), "0 stops");
    assert_contains(test_try(document, "patrol.remove", test_format("{'npc': %s}", npc), 0), "0 stops");
    test_do(document, "patrol.add", test_format("{'npc': %s, 'position': [71, 0, 0]}", npc));
    test_do(document, "patrol.add", test_format("{'npc': %s, 'position': [72, 0, 0]}", npc));
    test_do(document, "patrol.add", test_format("{'npc': %s, 'position': [73, 0, 0], 'index': 0}", npc));
    test_do(document, "patrol.remove", test_format("{'npc': %s, 'index': 1}", npc));
    const char *text = test_document_text(document);
    assert_null(strstr(text, "[71, 0"));
    assert_contains(strstr(text, "[73, 0"), "[72, 0");
    sp_document_close(document);
}

TEST(interiors_share_the_scenes_history_its_save_and_its_play)
{
    sp_document *document = test_document("{'entities': []}");
    const char *first = test_document_text(document);
    test_do(document, "interior.create", "{'name': 'Den'}");
    assert_contains(test_try(document, "interior.create", "{'name': 'den'}", 0), "another interior");
    assert_contains(test_try(document, "interior.create", "{'name': ' '}", 0), "needs a name");
    test_do(document, "interior.addDoor", "{'interior': 'Den', 'house': true}");
    test_do(document, "interior.open", "{'interior': 'Den'}");
    test_do(document, "entity.create", "{'tag': 'Sofa'}");
    test_do(document, "section.set", "{'path': 'skybox.AmbientIntensity', 'value': 0.25}");
    assert_contains(test_try(document, "interior.delete", "{'interior': 'Den'}", 0), "go back");
    test_do(document, "play.start", NULL);
    sp_world *shown = sp_document_shown(document).world;
    assert_true(has(shown, "Sofa") && has(shown, "Visitor"));
    test_do(document, "play.stop", NULL);

    test_do(document, "interior.open", NULL);
    assert_false(has(document->world, "Sofa"));
    test_do(document, "edit.undo", NULL);
    assert_true(has(document->world, "Sofa"));
    test_do(document, "edit.redo", NULL);
    test_do(document, "interior.open", NULL);
    test_do(document, "interior.rename", "{'interior': 'Den', 'name': 'Lair'}");
    test_do(document, "interior.delete", "{'interior': 'Lair'}");
    assert_null(strstr(test_document_text(document), "Lair"));
    test_do(document, "edit.undo", NULL);
    test_do(document, "scene.save", NULL);

    sp_document *again = test_document_open(document->path);
    assert_contains(test_document_text(again), "\"Interior\": \"Lair\"");
    test_do(again, "interior.open", "{'interior': 'lair'}");
    assert_true(has(again->world, "Sofa"));
    assert_near(sp_value_as_number(sp_value_find(sp_value_find(again->sections, "skybox"), "AmbientIntensity")), 0.25,
                0);
    sp_document_close(again);
    undo_all_and_close(document, first);
}

TEST(an_interior_with_a_file_is_saved_there)
{
    const char *root = test_project("{'entities': [], 'interiors': [{'Name': 'Shop', 'Path': 'shop.json'},"
                                    "{'Name': 'Lost', 'Path': 'lost.json'}]}");
    const char *room = "{\"entities\": [{\"tag\": \"Till\"}]}";
    assert_true(sp_file_write_under(root, "shop.json", room, strlen(room), NULL));
    sp_document *document = test_document_open(test_format("%s/scene.json", root));
    const char *first = test_document_text(document);
    assert_contains(test_try(document, "interior.open", "{'interior': 'Lost'}", 0), "no file lost.json");
    test_do(document, "interior.open", "{'interior': 'Shop'}");
    assert_string_equal(test_document_text(document), first);
    test_do(document, "entity.create", "{'tag': 'Shelf'}");
    assert_contains(test_document_text(document), "Shelf");
    test_do(document, "scene.save", NULL);
    assert_string_equal(test_document_text(document), first);
    sp_document *shop = test_document_open(test_format("%s/shop.json", root));
    assert_true(has(shop->world, "Shelf") && has(shop->world, "Till"));
    sp_document_close(shop);
    sp_document_close(document);
}

TEST(a_map_comes_in_as_one_step_with_its_files)
{
    const char *root = test_project("{'entities': [{'tag': 'Old'}]}");
    const char *map = "<osm><node id='1' lat='0' lon='0'/><node id='2' lat='0' lon='0.001'/><way id='1'><nd ref='1'/>"
                      "<nd ref='2'/><tag k='highway' v='residential'/></way></osm>";
    assert_true(sp_file_write_under(root, "map.osm", map, strlen(map), NULL));
    assert_true(sp_file_write_under(root, "CREDITS.md", "Mine", 4, NULL));
    sp_document *document = test_document_open(test_format("%s/scene.json", root));
    const char *first = test_document_text(document);
    assert_contains(test_try(document, "city.generate", "{'map': 'none.osm'}", 0), "none.osm");
    test_do(document, "city.generate", "{'map': 'map.osm', 'replace': true}");
    assert_true(has(document->world, "Taxi") && !has(document->world, "Old"));
    assert_int_equal(sp_file_kind_of(test_format("%s/CREDITS_2.md", root)), SP_FILE_REGULAR);
    assert_int_equal(document->steps_done, 1);
    undo_all_and_close(document, first);
    assert_int_equal(sp_file_kind_of(test_format("%s/assets/terrain/heights.png", root)), SP_FILE_MISSING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stroke_is_placed_in_the_world_and_can_be_undone),
        cmocka_unit_test(four_corners_that_are_placed_roughly_close_into_a_ring),
        cmocka_unit_test(a_drawn_road_snaps_and_its_junction_takes_lights),
        cmocka_unit_test(lights_follow_a_junction_that_is_dragged_along_the_road),
        cmocka_unit_test(lights_keep_to_their_own_junctions_as_roads_are_moved_and_turned),
        cmocka_unit_test(a_car_faces_along_its_lane_and_a_house_towards_the_road),
        cmocka_unit_test(a_new_player_takes_the_view_from_the_scenes_cameras),
        cmocka_unit_test(preview_cars_wait_at_a_red_light_and_find_a_dead_end),
        cmocka_unit_test(preview_cars_take_turns_where_their_ways_cross),
        cmocka_unit_test(a_patrol_gains_and_loses_stops_in_order),
        cmocka_unit_test(interiors_share_the_scenes_history_its_save_and_its_play),
        cmocka_unit_test(an_interior_with_a_file_is_saved_there),
        cmocka_unit_test(a_map_comes_in_as_one_step_with_its_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
