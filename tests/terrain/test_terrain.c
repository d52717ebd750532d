#include "physics/play.h"
#include "support/game.h"

#include "built/grading.h"
#include "built/presence.h"
#include "built/works.h"
#include "ecs/query.h"
#include "formats/images/height_map.h"
#include "formats/images/image_file.h"
#include "physics/physics.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "terrain/terrain.h"

static const char *scene_of(const char *fields, const char *others)
{
    return test_format("{'entities': [{'tag': 'Land', 'Terrain': {%s}}%s%s]}", fields, others ? ", " : "",
                       others ? others : "");
}

static double height_at(const sp_world *world, double x, double z)
{
    double y = NAN;
    assert_true(sp_terrain_height_at(world, (sp_vec2){x, z}, &y));
    return y;
}

static void look_from(sp_world *world, sp_vec3 eye)
{
    sp_presence_set_eye(world, eye);
    sp_terrain_update(world, NULL);
    sp_works_update(world, NULL);
    idle(world, 1);
}

static void add_grade(sp_world *world, sp_grade grade)
{
    sp_grading *grading = sp_resource_modify(world, &sp_grading_resource);
    sp_array_push(&grading->grades, grade);
    grading->revision++;
}

static int count_trees(const sp_world *world)
{
    int count = 0;
    for (sp_query q = SP_QUERY(world, &sp_mesh_component); sp_query_next(&q);) {
        count += strcmp(sp_node_tag(world, q.entity), "Tree") == 0;
    }
    return count;
}

/// How far apart two terrains' heights get.
static double difference(const sp_world *a, const sp_world *b)
{
    double most = 0;
    for (int z = 0; z < 120; z += 7) {
        for (int x = 0; x < 120; x += 7) {
            most = fmax(most, fabs(height_at(a, x, z) - height_at(b, x, z)));
        }
    }
    return most;
}

TEST(the_default_has_flat_lakes_and_a_peak_of_80_metres)
{
    sp_world *world = test_world_start(scene_of("", NULL));
    int flat = 0;
    double peak = 0;
    for (int z = 0; z <= 510; z += 2) {
        for (int x = 0; x <= 510; x += 2) {
            double y = height_at(world, x, z);
            assert_true(y >= 0);
            flat += y == 0;
            peak = fmax(peak, y);
        }
    }
    assert_near(peak, 80, 1e-3);
    assert_between(flat / 65536.0, 0.1, 0.6);
    assert_false(sp_terrain_height_at(world, (sp_vec2){511, 5}, &peak));
    sp_world_destroy(world);
}

TEST(a_saved_terrain_comes_back_the_same_and_another_seed_does_not)
{
    sp_world *world = test_world_start(scene_of(
        "'Size': 64, 'Scale': 7, 'Seed': 5, 'TreeDensity': 90, 'Strokes': [{'At': [40, 40], 'Radius': 30}]", NULL));
    test_set(world, "Land", "Terrain.Strokes",
             "[{'At': [40, 40], 'Radius': 30}, {'Tool': 'Smooth', 'At': [50, 50], 'Radius': 30}]");
    look_from(world, (sp_vec3){0, 0, 0});
    const char *text = test_world_text(world, SP_SCENE_AUTHORED);
    assert_true(strlen(text) < 1000);
    sp_world *again = test_world_start(text);
    look_from(again, (sp_vec3){0, 0, 0});
    assert_true(difference(world, again) == 0);
    assert_true(count_trees(world) > 0);
    assert_int_equal(count_trees(again), count_trees(world));

    test_set(again, "Land", "Terrain.Seed", "6");
    idle(again, 1);
    assert_true(difference(world, again) > 5);
    sp_world_destroy(world);
    sp_world_destroy(again);
}

TEST(what_is_solid_is_what_the_height_says)
{
    sp_world *world =
        test_world_start("{'entities': [{'tag': 'Land', 'Terrain': {'Size': 30, 'GridScale': 9, 'Scale': 5},"
                         " 'Transform': {'Position': [-130, 7, 100], 'Rotation': [0, 30, 0]}}]}");
    sp_vec3 middle = {40, 0, 150};
    add_grade(world, (sp_grade){{20, 12, 130}, {50, 15, 160}, 5});
    middle.y = height_at(world, middle.x, middle.z);
    look_from(world, middle);
    assert_near(height_at(world, 35, 145), 13.42, 0.05);
    sp_random random = sp_random_stream(1, "rays");
    for (int i = 0; i < 200; i++) {
        double x = middle.x + sp_random_range(&random, -30, 30);
        double z = middle.z + sp_random_range(&random, -30, 30);
        sp_hit hit;
        assert_true(sp_physics_ray(world, (sp_vec3){x, 200, z}, (sp_vec3){x, -50, z}, (sp_filter){0}, &hit));
        assert_near(hit.point.y, height_at(world, x, z), 1e-3);
        assert_int_equal(((const sp_surface *)sp_get(world, hit.entity, &sp_surface_component))->material,
                         SP_SURFACE_GRASS);
    }
    sp_world_destroy(world);
}

/// How many structures it takes to catch up.
static uint64_t count_rebuilt(sp_world *world)
{
    uint64_t before = sp_works_stats_of(world).raised;
    look_from(world, sp_presence_eye(world));
    return sp_works_stats_of(world).raised - before;
}

TEST(a_change_rebuilds_only_what_it_touches)
{
    sp_world *world = test_world_start(scene_of("'Size': 257, 'GridScale': 4, 'Octaves': 2", NULL));
    assert_int_equal(sp_works_stats_of(world).standing, 64 + 4);
    test_set(world, "Land", "Terrain.Strokes", "[{'At': [192, 192], 'Radius': 8}]");
    assert_int_equal(count_rebuilt(world), 2); // A chunk, and its region.
    test_set(world, "Land", "Terrain.Strokes", "[{'Tool': 'Paint', 'At': [700, 700], 'Radius': 8}]");
    assert_int_equal(count_rebuilt(world), 4);
    add_grade(world, (sp_grade){{250, 5, 250}, {270, 5, 250}, 4});
    assert_int_equal(count_rebuilt(world), 5);
    add_grade(world, (sp_grade){{760, 5, 760}, {780, 5, 760}, 4});
    assert_int_equal(count_rebuilt(world), 5);
    test_set(world, "Land", "Terrain.GridScale", "4");
    assert_int_equal(count_rebuilt(world), 0);
    sp_world_destroy(world);
}

/// How many shown meshes cover a place.
static int count_covers(const sp_world *world, sp_vec2 at)
{
    int count = 0;
    for (sp_query q = SP_QUERY(world, &sp_mesh_component, &sp_placement_component); sp_query_next(&q);) {
        const sp_bounds *bounds = &sp_mesh_model(world, q.items[0])->bounds;
        bool is_hidden = ((const sp_placement *)q.items[1])->hidden;
        count += !is_hidden && sp_bounds_distance(bounds, sp_at_height(at, bounds->min.y)) == 0;
    }
    return count;
}

TEST(every_place_is_shown_exactly_once_on_every_tick_of_a_flight)
{
    sp_world *world = test_world_start(scene_of("'Size': 257, 'GridScale': 4, 'Octaves': 1", NULL));
    for (int tick = 0; tick < 120; tick++) {
        sp_presence_set_eye(world, (sp_vec3){-900 + 25 * tick, 60, 100});
        idle(world, 1);
        for (int i = 0; i < 8; i++) {
            assert_int_equal(count_covers(world, (sp_vec2){64 + 128 * i, 64 + 128 * (3 * i % 8)}), 1);
        }
    }
    sp_world_destroy(world);
}

TEST(removing_the_component_removes_all_that_it_made)
{
    sp_world *world = test_world_start(scene_of("'Size': 40, 'Water': true, 'TreeDensity': 50", NULL));
    sp_remove(world, test_entity(world, "Land"), &sp_terrain_component);
    idle(world, 1);
    assert_int_equal(sp_world_entity_count(world), 1);
    assert_false(sp_terrain_height_at(world, (sp_vec2){5, 5}, &(double){0}));
    sp_world_destroy(world);
}

TEST(things_float_in_the_sea_far_from_the_land)
{
    sp_world *world = test_world_start(scene_of(
        "'Size': 16, 'Water': true, 'WaterLevel': 3",
        "{'tag': 'Crate', 'Transform': {'Position': [-5000, 4, 0]}, 'RigidBody': {'Mass': 500}, 'BoxCollider': {}}"));
    idle(world, 400);
    assert_near(position_of(world, "Crate").y, 3, 0.2);
    test_set(world, "Land", "Terrain.Water", "false");
    idle(world, 120);
    assert_true(position_of(world, "Crate").y < -5);
    sp_world_destroy(world);
}

TEST(scripts_sculpt_the_ground_and_see_it_at_once)
{
    assert_lua(scene_of("'Size': 64, 'HeightScale': 0", NULL),
               "local land = Entity.FindByTag('Land')\n"
               "local function is(x, z, y) assert(math.abs(Terrain.GetHeight(x, z) - y) < 1e-4, x .. ' ' .. y) end\n"
               "Terrain.Raise(land, 40, 40, 20, 6) is(40, 40, 6) is(50, 40, 3) is(60, 40, 0)\n"
               "Terrain.Lower(land, 40, 40, 20, 2) is(40, 40, 4)\n"
               "Terrain.Flatten(land, 90, 90, 20, 9) is(90, 90, 9) is(100, 90, 9) is(110, 90, 0)\n"
               "Terrain.Raise(land, 20, 100, 2, 5) Terrain.Smooth(land, 20, 100, 8, 1) is(20, 100, 0.2)\n"
               "assert(Terrain.GetHeight(-1, 0) == nil)");
    assert_contains(test_lua(scene_of("'Size': 8", NULL), "Terrain.Raise(Entity.FindByTag('Land'), 0, 0, -1, 1)"),
                    "the radius is -1");
    assert_contains(test_lua("{'entities': [{'tag': 'Box'}]}", "Terrain.Raise(Entity.FindByTag('Box'), 0, 0, 1, 1)"),
                    "has no Terrain");
}

/// Linear, of the drawn ground's vertex there.
static sp_vec3 color_at(const sp_world *world, double x, double z)
{
    for (sp_query q = SP_QUERY(world, &sp_mesh_component); sp_query_next(&q);) {
        SP_EACH (const sp_vertex, v, &sp_mesh_model(world, q.items[0])->geometries.items[0].vertices) {
            if (v->position[0] == x && v->position[2] == z) {
                return sp_vec3_scale((sp_vec3){v->color[0], v->color[1], v->color[2]}, 1.0 / UINT16_MAX);
            }
        }
    }
    test_fail(__FILE__, __LINE__, "no vertex is at %g, %g", x, z);
}

TEST(scripts_paint_and_plant)
{
    sp_game *game = test_game_start(test_project(scene_of("'Size': 33, 'HeightScale': 0", NULL)));
    assert_string_equal(test_game_run(game, "Terrain.Paint(Entity.FindByTag('Land'), 10, 10, 8, 1, 1, 0, 0)\n"
                                            "Terrain.Scatter(Entity.FindByTag('Land'), 40, 40, 20, 400)"),
                        "");
    look_from(game->world, (sp_vec3){0, 0, 0});
    assert_vec3_near(color_at(game->world, 10, 10), 1, 0, 0, 1e-3);
    assert_true(color_at(game->world, 10, 20).y > 0.2);
    assert_between(count_trees(game->world), 18, 42); // Its weight adds up to 720 square metres.
    assert_string_equal(test_game_run(game, "Terrain.Scatter(Entity.FindByTag('Land'), 40, 40, 50, -400)"), "");
    look_from(game->world, (sp_vec3){0, 0, 0});
    assert_int_equal(count_trees(game->world), 0);
    sp_game_destroy(game);
}

TEST(a_trunk_stops_a_fast_car)
{
    sp_world *world = test_world_start(
        scene_of("'Size': 33, 'HeightScale': 0, 'Strokes': [{'Tool': 'Scatter', 'At': [32.5, 47.5], 'Radius': 4, "
                 "'Amount': 9999}]",
                 "{'tag': 'Car', 'Transform': {'Position': [5, 1, 5]}, 'Vehicle': {}}"));
    sp_query q = SP_QUERY(world, &sp_mesh_component);
    while (sp_query_next(&q) && strcmp(sp_node_tag(world, q.entity), "Tree") != 0) {
    }
    sp_vec3 tree = sp_transform_world_position(world, q.entity);
    assert_between(tree.z, 43, 52);
    test_set(world, "Car", "Transform.Position", test_format("[%g, 1, 25]", tree.x));
    idle(world, 60);
    test_set(world, "Car", "RigidBody.Velocity", "[0, 0, 30]");
    idle(world, 90);
    assert_between(position_of(world, "Car").z, 30, tree.z - 1);
    sp_world_destroy(world);
}

static void save_ramp(const char *root, uint16_t top)
{
    uint16_t values[] = {0, 1, 2, 257, 258, top};
    sp_error err;
    assert_ok(sp_height_map_save(test_format("%s/map.png", root), &(sp_height_map){3, 2, values}, &err), err);
}

TEST(a_height_map_gives_the_heights_and_is_read_again_when_it_changes)
{
    const char *root = test_project(scene_of("'HeightMap': 'map.png', 'HeightScale': 655.35, 'GridScale': 30", NULL));
    save_ramp(root, 1000);
    sp_game *game = test_game_start(root);
    assert_near(height_at(game->world, 30, 0), 0.01, 1e-6);
    assert_near(height_at(game->world, 0, 30), 2.57, 1e-5);
    assert_near(height_at(game->world, 60, 30), 10, 1e-5);
    save_ramp(root, 2000);
    sp_terrain_update(game->world, NULL);
    assert_near(height_at(game->world, 60, 30), 20, 1e-5);

    test_log_capture();
    test_write(root, "map.png", "half written");
    sp_terrain_update(game->world, NULL);
    assert_contains(test_log(), "map.png: a height map must be a PNG");
    assert_near(height_at(game->world, 60, 30), 20, 1e-5);
    sp_game_destroy(game);
}

TEST(images_colour_the_ground_and_say_where_trees_grow)
{
    const char *root = test_project(scene_of(
        "'Size': 33, 'HeightScale': 0, 'ColorMap': 'colors.png', 'TreeMap': 'trees.png', 'TreeDensity': 400", NULL));
    uint8_t colors[] = {0, 0, 255, 255, 255, 0, 0, 0};
    uint8_t trees[] = {0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255, 255};
    assert_true(sp_image_save_png(test_format("%s/colors.png", root), &(sp_image){2, 1, colors}, NULL));
    assert_true(sp_image_save_png(test_format("%s/trees.png", root), &(sp_image){1, 3, trees}, NULL));
    sp_game *game = test_game_start(root);
    assert_vec3_near(color_at(game->world, 0, 10), 0, 0, 1, 0.1);
    sp_vec3 bare = color_at(game->world, 64, 10);
    assert_true(bare.y > bare.x && bare.y > bare.z);
    assert_between(count_trees(game->world), 25, 60);
    for (sp_query q = SP_QUERY(game->world, &sp_mesh_component); sp_query_next(&q);) {
        bool is_tree = strcmp(sp_node_tag(game->world, q.entity), "Tree") == 0;
        assert_true(!is_tree || sp_transform_world_position(game->world, q.entity).z > 32);
    }
    sp_game_destroy(game);
}

TEST(the_config_gives_what_a_terrain_leaves_unsaid)
{
    const char *root = test_folder();
    test_write(root, "project.json", test_json("{'name': 'Hills', 'startScene': 'scene.json'}"));
    test_write(root, "scene.json", test_json(scene_of("'GridScale': 2", NULL)));
    test_write(root, "config/config.json", test_json("{'defaults': {'size': 11, 'gridScale': 7}}"));
    sp_game *game = test_game_start(root);
    assert_string_equal(test_get(game->world, "Land", "Terrain.Size"), "11");
    assert_true(sp_terrain_height_at(game->world, (sp_vec2){20, 20}, &(double){0}));
    assert_false(sp_terrain_height_at(game->world, (sp_vec2){21, 20}, &(double){0}));
    assert_null(strstr(test_world_text(game->world, SP_SCENE_AUTHORED), "Size"));
    sp_game_destroy(game);
}

TEST(each_of_the_configs_keys_for_noise_shapes_the_ground_as_its_field_does)
{
    static const char *const settings[] = {"'heightScale': 30", "'scale': 3", "'octaves': 2", "'persistence': 0.8",
                                           "'lacunarity': 3"};
    sp_world *usual = test_world_start(scene_of("'Size': 64", NULL));
    for (size_t i = 0; i < SP_COUNT(settings); i++) {
        const char *root = test_project(scene_of("'Size': 64", NULL));
        test_write(root, "config/config.json", test_json(test_format("{'defaults': {%s}}", settings[i])));
        sp_game *configured = test_game_start(root);
        sp_world *stated = test_world_start(scene_of(test_format("'Size': 64, %s", settings[i]), NULL));
        assert_true(difference(usual, stated) > 0.5);
        assert_true(difference(configured->world, stated) == 0);
        sp_world_destroy(stated);
        sp_game_destroy(configured);
    }
    sp_world_destroy(usual);
}

TEST(huge_sizes_and_bands_out_of_order_are_refused)
{
    sp_error err;
    assert_null(test_world_try(scene_of("'Size': 100000", NULL), NULL, &err));
    assert_contains(err.message, "from 2 to 4097");
    assert_null(test_world_try(scene_of("'Bands': [{'Limit': 0.5}, {'Limit': 0.2}]", NULL), NULL, &err));
    assert_contains(err.message, "Bands[1].Limit");
    const char *strokes = "{'Radius': 9000}";
    for (int i = 0; i < 5; i++) {
        strokes = test_format("%s, %s", strokes, strokes);
    }
    assert_null(test_world_try(scene_of(test_format("'Size': 4097, 'Strokes': [%s]", strokes), NULL), NULL, &err));
    assert_contains(err.message, "the limit is 500000000");
}

TEST(a_real_landscape_can_be_driven_on)
{
    sp_height_map map;
    sp_error err;
    assert_ok(sp_height_map_load(test_data("heightmap/srtm_N48E009_513_16bit.png"), &map, &err), err);
    double start = map.values[100 * map.width + 100];
    const char *car = test_format(
        "{'tag': 'Car', 'Transform': {'Position': [3000, %g, 3000]}, 'Vehicle': {'UseKeyboardInput': true}}",
        start + 1.5);
    const char *root = test_project(scene_of("'HeightMap': 'map.png', 'HeightScale': 65535, 'GridScale': 30", car));
    assert_ok(sp_height_map_save(test_format("%s/map.png", root), &map, &err), err);
    sp_height_map_deinit(&map);

    sp_game *game = test_game_start(root);
    sp_world *world = game->world;
    assert_near(height_at(world, 3000, 3000), start, 1e-3);
    idle(world, 60);
    for (int i = 0; i < 150; i++) {
        hold(world, SP_ACTION_THROTTLE, number_of(world, "Car", "Vehicle.SpeedKmh") < 70, 10);
        sp_vec3 at = position_of(world, "Car");
        assert_between(at.y - height_at(world, at.x, at.z), 0, 1.5);
    }
    assert_between(position_of(world, "Car").z - 3000, 300, 600);
    assert_true(axis_of(world, "Car", SP_UP).y > 0.8);
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_has_flat_lakes_and_a_peak_of_80_metres),
        cmocka_unit_test(a_saved_terrain_comes_back_the_same_and_another_seed_does_not),
        cmocka_unit_test(what_is_solid_is_what_the_height_says),
        cmocka_unit_test(a_change_rebuilds_only_what_it_touches),
        cmocka_unit_test(every_place_is_shown_exactly_once_on_every_tick_of_a_flight),
        cmocka_unit_test(removing_the_component_removes_all_that_it_made),
        cmocka_unit_test(things_float_in_the_sea_far_from_the_land),
        cmocka_unit_test(scripts_sculpt_the_ground_and_see_it_at_once),
        cmocka_unit_test(scripts_paint_and_plant),
        cmocka_unit_test(a_trunk_stops_a_fast_car),
        cmocka_unit_test(a_height_map_gives_the_heights_and_is_read_again_when_it_changes),
        cmocka_unit_test(images_colour_the_ground_and_say_where_trees_grow),
        cmocka_unit_test(the_config_gives_what_a_terrain_leaves_unsaid),
        cmocka_unit_test(each_of_the_configs_keys_for_noise_shapes_the_ground_as_its_field_does),
        cmocka_unit_test(huge_sizes_and_bands_out_of_order_are_refused),
        cmocka_unit_test(a_real_landscape_can_be_driven_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
