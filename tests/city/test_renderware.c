// Maps of IDE and IPL files, from the command line, in play and in a document.
#include "support/clumps.h"
#include "support/document.h"
#include "support/program.h"

#include "core/file.h"
#include "scene/placement.h"
#include "scene/transform.h"

#define IDE                                                                                                            \
    "objs\n1, ground, null, 200, 0\n2, house, null, 100, 2097280\n3, LODse, null, 900, 0\nend\n"                       \
    "tobj\n4, lamp, null, 150, 0, 20, 6\nend\ncars\n400, car, null, car\n401, boat, null, boat\nend\n"

#define IPL                                                                                                            \
    "inst\n1, ground, 0, 0, 0, 0, 0, 0, 0, 1, -1\n3, LODse, 0, 10, 20, 0, 0, 0, 0, 1, -1\n"                            \
    "2, house, 0, 10, 20, 0, 0, 0, -0.7071068, 0.7071068, 1\n4, lamp, 0, 30, 20, 0, 0, 0, 0, 1, -1\n"                  \
    "1, ground, 5, 0, 0, 1000, 0, 0, 0, 1, -1\nend\nzone\nDocks, 0, -50, -40, -10, 60, 70, 100, 1\nend\n"              \
    "cars\n20, 40, 0, 0, 400, -1, -1, 0, 0, 0, 0, 0\n30, 40, 0, 0, 401, -1, -1, 0, 0, 0, 0, 0\nend\n"

static const char tools[] = TEST_SOURCE_DIR "/tools/maps";

static const char *in(const char *folder, const char *name)
{
    return test_format("%s/%s", folder, name);
}

static void write_box(const char *folder, const char *name, sp_rw_vec min, sp_rw_vec max)
{
    test_clump c = {0};
    test_clump_box(&c, test_clump_frame(&c, "box", -1, (sp_rw_vec){0}), min, max, (sp_rw_rgba){200, 200, 200, 255});
    test_clump_save(&c, folder, name);
}

/// A folder of loose models, with town.ide and town.ipl.
static const char *write_map(const char *ide, const char *ipl)
{
    const char *folder = test_folder();
    write_box(folder, "models/Ground.DFF", (sp_rw_vec){-90, -90, -1}, (sp_rw_vec){90, 90, 0});
    write_box(folder, "house.dff", (sp_rw_vec){-8, -4, 0}, (sp_rw_vec){8, 4, 9});
    write_box(folder, "lodse.dff", (sp_rw_vec){-8, -4, 0}, (sp_rw_vec){8, 4, 8});
    write_box(folder, "lamp.dff", (sp_rw_vec){0, 0, 0}, (sp_rw_vec){1, 1, 5});
    test_write_rw_car(folder, true);
    test_write(folder, "town.ide", ide);
    test_write(folder, "town.ipl", ipl);
    return folder;
}

/// Returns the folder of the scene.json that it makes.
static const char *convert(const char *map)
{
    const char *root = test_folder();
    assert_status(SPRAWL("convert", map, in(root, "scene.json")), 0);
    return root;
}

static const char *new_project(void)
{
    const char *root = test_folder();
    test_write(root, "project.json", "{\"version\": 1}");
    test_write(root, "scenes/main.json", "{\"version\": 1, \"entities\": []}");
    return root;
}

static const char *listing(const char *root)
{
    return RUN("find", root, "-printf", "%P\n").out;
}

static bool shows(const sp_game *game, const char *tag)
{
    const sp_placement *placement = sp_get(game->world, test_entity(game->world, tag), &sp_placement_component);
    return !placement->hidden;
}

static sp_vec3 position_of(const sp_game *game, const char *tag)
{
    return sp_transform_world_position(game->world, test_entity(game->world, tag));
}

static void move_view(sp_game *game, double x, int ticks)
{
    assert_string_equal(
        test_game_run(game, test_format("Entity.SetPosition(Entity.FindByTag('Player'), %g, 1, -40)", x)), "");
    test_game_step(game, ticks);
}

TEST(a_map_plays_at_once)
{
    const char *root = convert(in(write_map(IDE, IPL), "town.ipl"));
    sp_game *game = test_game_start(root);
    test_game_step(game, 60);
    assert_near(position_of(game, "Player").y, 0, 0.1);
    assert_near(position_of(game, "Car").y, 0, 0.3);
    assert_vec3_near(position_of(game, "house"), 10, 0, -20, 1e-6);
    assert_string_equal(test_get(game->world, "house", "Transform.Rotation"), "[0, 90, 0]");
    assert_string_equal(test_get(game->world, "house", "Mesh.CastShadows"), "false");
    assert_contains(test_read(in(root, "assets/maps/scene/house.dff.import.json")), "\"TwoSided\": true");
    assert_string_equal(test_get(game->world, "Docks", "NamedZone.MinXZ"), "[-50, -70]");
    assert_vec3_near(position_of(game, "Parked car"), 20, 0.3, -40, 0.5);
    assert_contains(test_get(game->world, "Parked car", "Mesh.FilePath"), "car.dff");
    assert_string_equal(test_game_run(game, "assert(Entity.GetForward(Entity.FindByTag('Parked car')).z < -0.99)"), "");

    assert_false(shows(game, "lamp"));
    for (int hour = 0; hour < 24; hour++) {
        assert_string_equal(test_game_run(game, test_format("Weather.SetHour(%d) WaitTicks(1)", hour)), "");
        assert_int_equal(shows(game, "lamp"), hour >= 20 || hour < 6);
    }
    sp_game_destroy(game);
}

TEST(a_map_has_its_draw_distances_zones_and_collision_models)
{
    const char *map = write_map(IDE, IPL);
    test_clump c = {0};
    test_clump_collide(&c, (sp_rw_vec){-8, -4, 0}, (sp_rw_vec){8, 4, 3}); // The house is drawn 9 m high.
    sp_text col = {0};
    sp_put_bytes(&col, c.clump.extras.first->bytes, c.clump.extras.first->size);
    memcpy(col.chars + 8, "HOUSE", sizeof "HOUSE");
    test_clumps_save(&col, map, "town.col");
    sp_arena_deinit(&c.arena);
    sp_game *game = test_game_start(convert(map));
    move_view(game, 0, 10);
    assert_string_equal(test_game_run(game,
                                      "Weather.SetHour(23) WaitTicks(1)\n"
                                      "local _, hit = Physics.Raycast(Math.Vec3(10, 20, -26), Math.Vec3(10, -1, -26))\n"
                                      "assert(math.abs(hit.y - 3) < 0.05, hit.y)\n"
                                      "assert(Zone.Current() == Entity.FindByTag('Docks'))"),
                        "");
    move_view(game, -100, 10);
    assert_string_equal(test_game_run(game, "assert(not Zone.Current())"), "");
    assert_true(shows(game, "lamp"));
    move_view(game, -150, 10);
    assert_false(shows(game, "lamp"));
    sp_game_destroy(game);
}

TEST(exactly_one_of_a_model_and_its_stand_in_shows)
{
    sp_game *game = test_game_start(convert(write_map(IDE, IPL)));
    move_view(game, 0, 10);
    assert_true(shows(game, "house") && !shows(game, "LODse"));
    for (int x = 0; x < 160; x += 2) {
        move_view(game, x, 1);
        assert_true(shows(game, "house") != shows(game, "LODse"));
    }
    assert_true(shows(game, "LODse"));
    move_view(game, 850, 10);
    assert_true(shows(game, "LODse"));
    move_view(game, 1200, 10);
    assert_false(shows(game, "LODse"));
    move_view(game, 0, 10);
    assert_true(shows(game, "house") && !shows(game, "LODse"));
    sp_game_destroy(game);
}

TEST(the_older_games_pair_stand_ins_by_name)
{
    const char *const ipls[] = {
        "inst\n3, lodse, 10, 20, 0, 1, 1, 1, 0, 0, 0, 1\n2, house, 10, 20, 0, 1, 2, 3, 0, 0, 0, 1\n"
        "3, lodse, 900, 20, 0, 1, 1, 1, 0, 0, 0, 1\nend\n",
        "inst\n3, lodse, 0, 10, 20, 0, 1, 1, 1, 0, 0, 0, 1\n2, house, 0, 10, 20, 0, 1, 2, 3, 0, 0, 0, 1\n"
        "3, lodse, 0, 900, 20, 0, 1, 1, 1, 0, 0, 0, 1\nend\n",
    };
    for (size_t i = 0; i < SP_COUNT(ipls); i++) {
        const char *root =
            convert(write_map("objs\n2, house, null, 1, 100, 32\n3, LODse, null, 1, 900, 0\nend", ipls[i]));
        const sp_value *scene = test_load_json(in(root, "scene.json"));
        assert_string_equal(test_at(scene, "entities.LODse.Streaming.StandsInFor.0")->text, "0000000000000002");
        assert_contains(test_read(in(root, "scene.json")), "\"StreamMinDist\": 100");
        const sp_value *house = test_at(test_load_json(in(root, "scene.cells/0_-1.json")), "entities.house");
        assert_near(test_number_at(house, "Transform.Scale.1"), 3, 0);
        assert_false(test_at(house, "Mesh.RenderWare.Lit")->boolean);
    }
}

TEST(a_lodge_is_no_stand_in)
{
    const char *map =
        write_map("objs\n1, lodge, null, 1, 100, 0\nend", "inst\n1, lodge, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1\nend");
    write_box(map, "lodge.dff", (sp_rw_vec){0, 0, 0}, (sp_rw_vec){1, 1, 1});
    assert_contains(SPRAWL("info", map).out, "\"stand_ins\": 0");
}

TEST(an_interior_gets_a_scene_of_its_own)
{
    const char *root = convert(write_map(IDE, IPL));
    assert_null(strstr(test_read(in(root, "scene.cells/0_0.json")), "1000"));
    const sp_value *indoors = test_load_json(in(root, "scene.areas/5.json"));
    assert_near(test_number_at(indoors, "entities.Player.Transform.Position.1"), 1000, 0.1);

    const char *project = new_project();
    assert_status(SPRAWL("import", in(write_map(IDE, IPL), "town.ide"), "--into", project), 0);
    assert_contains(SPRAWL("check", project).out, "0 errors, 0 warnings");
}

TEST(files_as_people_type_them_read_as_clean_ones_do)
{
    const char *clean = convert(write_map(IDE, IPL));
    const char *typed = convert(write_map(
        "\xef\xbb\xbf# mine\r\n\r\n OBJS \r\n1\tground\tNULL\t200.0\t0\r\n\r\n2,house,null,1,100,2097280,\r\n"
        "3 LODse null 9e2 0 # far\r\nEND\r\nTobj\r4 , lamp , null , 150 , 0 , 20 , 6\rEnd\rcars\n400 car null CAR\n"
        "401 boat null boat\nend",
        "\n\nINST\r\n1 GROUND 0 0 0 0 0 0 0 1 -1\r\n\r\n#2, house\r\n3,lodSE,0,+10,20.,0,0,0,0,1,-1\r\n"
        "  2,\tHouse,\t0,\t10,\t20,\t0,\t0,\t0,\t-.7071068,\t7.071068E-1,\t1  \r\n4, lamp, 0, 30, 20, 0, 0, 0, 0, 1, "
        "-1\n"
        "1, ground, 5, 0, 0, 1000, 0, 0, 0, 1, -1\nEND\ncull\nend\nZone\nDocks 0 60 70 100 -50 -40 -10 1\nend\n"
        "CARS\n20 40 0 0 400 -1 -1 0 0 0 0 0\n30 40 0 0 401 -1 -1 0 0 0 0 0"));
    assert_status(RUN("diff", "-r", clean, typed), 0);
}

TEST(what_is_missing_is_counted)
{
    const char *map =
        write_map("objs\n1, ground, lost, 200, 0\n2, ../../gone, null, 99, 0\n3, junk, null, 99, 0\nend\n",
                  "inst\n1, ground, 0, 0, 0, 0, 0, 0, 0, 0, 77\n2, x, 0, 0, 0, 0, 0, 0, 0, 1, -1\n"
                  "2, x, 0, 0, 0, 0, 0, 0, 0, 1, -1\n9, house, 0, 0, 0, 0, 0, 0, 0, 1, -1\n"
                  "3, junk, 0, 0, 0, 0, 0, 0, 0, 1, -1\nend\n");
    test_write(map, "junk.dff", "not a model");
    test_result result = SPRAWL("play", in(map, "town.ipl"), "--headless", "--ticks", "2");
    assert_status(result, 0);
    assert_contains(result.err, "for want of a DFF: 2; the first is ../../gone");
    assert_contains(result.err, "no IDE defines: 1; the first is 9");
    assert_contains(result.err, "do not load: 1");
    assert_contains(result.err, "ground, which needs lost.txd");
    assert_contains(result.err, "lod is no other row: 1");
    assert_contains(SPRAWL("play", in(write_map(IDE, ""), "town.ipl"), "--headless", "--ticks", "2").err,
                    "it places nothing");
}

TEST(a_failed_import_leaves_the_project_as_it_was)
{
    const char *project = new_project();
    const char *map = in(write_map(IDE, IPL), "town.ipl");
    test_write(project, "assets", "in the way");
    const char *before = listing(project);
    assert_status(SPRAWL("import", map, "--into", project), 1);
    assert_contains(SPRAWL("import", map, "--into", project, "--folder", "../out").err, "inside the project");
    assert_contains(SPRAWL("import", write_map(IDE, "inst\n1, ground, 0\nend"), "--into", project).err, "town.ipl:2");
    assert_string_equal(listing(project), before);

    test_result result = SPRAWL("import", map, "--into", project, "--folder", "maps");
    assert_string_equal(result.out, "scenes/town.json\n");
    assert_contains(result.err, "100%");
    const char *changed = in(write_map(IDE, "inst\n2, house, 0, 900, 0, 0, 0, 0, 0, 1, -1\nend"), "town.ipl");
    assert_contains(SPRAWL("import", changed, "--into", project, "--folder", "maps").err, "--replace");
    assert_status(SPRAWL("import", changed, "--into", project, "--folder", "maps", "--replace"), 0);
    assert_string_equal(RUN("ls", in(project, "scenes/town.cells")).out, "4_0.json\n");
}

TEST(the_editor_imports_a_map_and_takes_it_back)
{
    const char *project = new_project();
    const char *arguments = test_format("{'file': '%s/town.ipl'}", write_map(IDE, IPL));
    sp_document *document = test_document_open(project);
    assert_string_equal(test_at(test_do(document, "asset.import", arguments), "path")->text, "scenes/town.json");
    assert_contains(SPRAWL("check", project).out, "0 errors, 0 warnings");
    assert_contains(test_try(document, "asset.import", arguments, 0), "another file of that name");
    test_do(document, "edit.undo", NULL);
    assert_int_equal(sp_file_kind_of(in(project, "scenes/town.cells")), SP_FILE_MISSING);
    assert_int_equal(sp_file_kind_of(in(project, "assets/maps/town")), SP_FILE_MISSING);
    sp_document_close(document);
}

TEST(the_samples_find_their_parts_in_either_kind_of_archive)
{
    test_result result = SPRAWL("info", test_data("generated-rw/map_sa.ipl"));
    assert_contains(result.out, "\"instances\": 4");
    assert_contains(result.out, "\"stand_ins\": 1");
    const char *root = convert(test_data("generated-rw/map_iii.ipl"));
    assert_contains(test_read(in(root, "scene.cells/0_-1.json")), "scene/column_v1.col/column.col");
    assert_status(SPRAWL("info", in(root, "assets/maps/scene/pack_v1.img/column.dff")), 0);
}

TEST(a_game_in_an_archive_can_be_driven_across)
{
    const char *game = in(test_folder(), "game");
    const char *project = new_project();
    assert_status(RUN("python3", "-B", in(tools, "town.py"), game, "980"), 0);
    assert_contains(SPRAWL("info", in(game, "data/maps/town.ipl")).out, "\"placed\": 980");
    assert_status(SPRAWL("play", game, "--headless", "--ticks", "1"), 0);
    assert_contains(SPRAWL("play", in(game, "models/town.img"), "--headless").err, "an archive cannot be played");
    test_result result = SPRAWL("import", in(game, "data/gta.dat"), "--into", project);
    assert_null(strstr(result.err, "WARNING"));
    assert_contains(SPRAWL("info", in(project, "assets/maps/gta/town.img/house0.dff")).out, "shared.txd/paving.png");
    result = SPRAWL("play", in(project, "scenes/gta.json"), "--headless", "--script", in(tools, "drive.lua"));
    assert_status(result, 0);
    assert_contains(result.out, "drove 530 m");
}

TEST(the_car_starts_with_no_tree_in_its_way)
{
    const char *game = in(test_folder(), "game");
    assert_status(RUN("python3", "-B", in(tools, "town.py"), game, "180"), 0);
    sp_game *played = test_game_start(convert(game));
    assert_string_equal(test_game_run(played,
                                      "local car = Entity.FindByTag('Car') Vehicle.SetThrottle(car, 1) Wait(4)\n"
                                      "assert(Entity.Get(car, 'Vehicle').SpeedKmh > 60)"),
                        "");
    sp_game_destroy(played);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_plays_at_once),
        cmocka_unit_test(a_map_has_its_draw_distances_zones_and_collision_models),
        cmocka_unit_test(exactly_one_of_a_model_and_its_stand_in_shows),
        cmocka_unit_test(the_older_games_pair_stand_ins_by_name),
        cmocka_unit_test(a_lodge_is_no_stand_in),
        cmocka_unit_test(an_interior_gets_a_scene_of_its_own),
        cmocka_unit_test(files_as_people_type_them_read_as_clean_ones_do),
        cmocka_unit_test(what_is_missing_is_counted),
        cmocka_unit_test(a_failed_import_leaves_the_project_as_it_was),
        cmocka_unit_test(the_editor_imports_a_map_and_takes_it_back),
        cmocka_unit_test(the_samples_find_their_parts_in_either_kind_of_archive),
        cmocka_unit_test(a_game_in_an_archive_can_be_driven_across),
        cmocka_unit_test(the_car_starts_with_no_tree_in_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
