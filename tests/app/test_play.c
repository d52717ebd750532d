#include "support/program.h"

#include "formats/images/image_file.h"

#include <sprawl/sprawl.h>

static const char *const example =
    "{'entities': ["
    " {'tag': 'Ground', 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [500, 0.5, 500]}},"
    " {'tag': 'Player', 'Transform': {'Position': [0, 1, 0]}, 'GtaCharacter': {'WalkSpeed': 3.5},"
    "  'ThirdPersonController': {}},"
    " {'tag': 'Taxi', 'Transform': {'Position': [4, 1, 0]}, 'RigidBody': {'Mass': 1200},"
    "  'BoxCollider': {'Size': [0.9, 0.5, 2.2]}, 'Vehicle': {}, 'VehicleInteraction': {}}]}";

TEST(a_bare_scene_plays_and_leaves_a_dump_a_picture_and_stats)
{
    const char *folder = test_folder();
    const char *dump = test_format("%s/dump.json", folder);
    const char *stats = test_format("%s/stats.json", folder);
    const char *shot = test_format("%s/shot.png", folder);
    test_result result = SPRAWL("play", test_write(folder, "scene.json", test_json(example)), "--headless", "--ticks",
                                "120", "--size", "160x90", "--dump", dump, "--stats", stats, "--screenshot", shot);
    assert_status(result, 0);
    assert_string_equal(result.err, "");
    assert_near(test_number_at(test_load_json(dump), "entities.Player.Transform.Position.1"), 0, 0.05);
    assert_true(test_at(test_load_json(dump), "entities.Player.GtaCharacter.IsGrounded")->boolean);
    assert_near(test_number_at(test_load_json(stats), "profile.tick.calls"), 120, 0);
    assert_true(test_number_at(test_load_json(stats), "last_frame.drawn") > 2);

    sp_image picture;
    assert_true(sp_image_load(shot, &picture, NULL));
    assert_int_equal(picture.width, 160);
    assert_true(sp_image_pixel(&picture, 5, 0)[2] > sp_image_pixel(&picture, 5, 0)[0] + 20); // Blue sky.
    sp_image_deinit(&picture);
    assert_status(SPRAWL("play", dump, "--headless", "--ticks", "1"), 0);
}

/// A torus faces the eye, with a sphere in its hole.
static const char round_shapes[] =
    "{'entities': [{'Transform': {'Position': [0, 0, 10]}, 'Camera': {'FOV': 30}},"
    " {'Transform': {'Rotation': [90, 0, 0]},"
    "  'Mesh': {'FilePath': 'builtin:torus', 'Pipeline': 'unlit', 'Color': [1, 0, 0], 'CastShadows': false}},"
    " {'Mesh': {'FilePath': 'builtin:sphere', 'Pipeline': 'unlit', 'Color': [1, 0, 0], 'CastShadows': false}}]}";

TEST(the_config_sizes_the_picture_and_the_round_shapes)
{
    const char *folder = test_folder();
    test_write(folder, "config/config.json",
               test_json("{'defaults': {'defaultWindowWidth': 120, 'defaultWindowHeight': 100, 'sphereStacks': 2,"
                         " 'sphereSlices': 5, 'torusRingSegments': 12, 'torusTubeSegments': 4,"
                         " 'torusRingRadius': 2, 'torusTubeRadius': 0.5}}"));
    const char *shot = test_format("%s/shot.png", folder);
    const char *stats = test_format("%s/stats.json", folder);
    assert_status(SPRAWL("play", test_write(folder, "scene.json", test_json(round_shapes)), "--headless", "--ticks",
                         "1", "--screenshot", shot, "--stats", stats),
                  0);
    assert_near(test_number_at(test_load_json(stats), "last_frame.triangles"), 2 * 5 + 2 * 12 * 4, 0);
    sp_image picture;
    assert_true(sp_image_load(shot, &picture, NULL));
    assert_true(picture.width == 120 && picture.height == 100);
    // A metre is 18.7 pixels, so the tube lies from 28 to 47 to the right of the middle.
    for (int x = 24; x <= 52; x += 7) {
        bool is_on_tube = x > 28 && x < 47;
        assert_near(sp_image_pixel(&picture, 60 + x, 50)[2], is_on_tube ? 0 : 237, 20);
    }
    sp_image_deinit(&picture);

    // Drawn at half the size and stretched, its edge is blurred.
    assert_status(SPRAWL("play", test_format("%s/scene.json", folder), "--headless", "--ticks", "1", "--screenshot",
                         shot, "--render-scale", "0.5"),
                  0);
    assert_true(sp_image_load(shot, &picture, NULL));
    assert_between(sp_image_pixel(&picture, 60 + 28, 50)[2], 30, 200);
    sp_image_deinit(&picture);
}

TEST(max_lights_in_the_config_caps_the_lamps_that_shine)
{
    const char *folder = test_folder();
    test_write(folder, "config/config.json", test_json("{'shader-constants': {'MAX_LIGHTS': 2}}"));
    const char *scene = "{'entities': [{'Mesh': {}, 'PointLight': {}}, {'PointLight': {}}, {'PointLight': {}}]}";
    const char *stats = test_format("%s/stats.json", folder);
    assert_status(SPRAWL("play", test_write(folder, "scene.json", test_json(scene)), "--headless", "--ticks", "1",
                         "--size", "32x32", "--screenshot", test_format("%s/shot.png", folder), "--stats", stats),
                  0);
    assert_near(test_number_at(test_load_json(stats), "last_frame.lights"), 2, 0);
}

TEST(look_at_turns_the_players_view_to_a_point)
{
    const char *folder = test_folder();
    const char *script = test_write(folder, "look.lua",
                                    "local point = Math.Vec3(-30, 5, -20)\n"
                                    "assert(Input.LookAt(point) > 90)\n"
                                    "assert(WaitUntil(function() return Input.LookAt(point) < 0.5 end, 5))\n"
                                    "local eye, forward = Camera.GetView()\n"
                                    "assert((point - eye):Normalized():Dot(forward) > 0.9999)");
    assert_status(
        SPRAWL("play", test_write(folder, "scene.json", test_json(example)), "--headless", "--script", script), 0);
}

TEST(a_trace_has_each_system_inside_its_tick_under_any_name)
{
    const char *folder = test_folder();
    const char *trace = test_format("%s/trace.json", folder);
    test_write(folder, "assets/lua_pipeline/systems/Odd.lua",
               "RegisterSystem({name = 'Odd', displayName = 'a \"quoted\" \\\\ name', onUpdate = function() end})");
    const char *scene = test_write(folder, "scene.json", test_json(example));
    assert_status(SPRAWL("play", scene, "--headless", "--ticks", "3", "--trace", trace), 0);
    const sp_value *events = test_at(test_load_json(trace), "traceEvents");
    int ticks = 0;
    double odd_end = -1;
    for (size_t i = 0; i < events->count; i++) {
        const sp_value *event = test_at(events, test_format("%zu", i));
        double end = test_number_at(event, "ts") + test_number_at(event, "dur");
        odd_end = strcmp(test_at(event, "name")->text, "a \"quoted\" \\ name") == 0 ? end : odd_end;
        if (strcmp(test_at(event, "name")->text, "tick") == 0) {
            assert_between(odd_end, test_number_at(event, "ts"), end);
            ticks++;
        }
    }
    assert_int_equal(ticks, 3);
}

/// Enough tumbling crates, with children, that their placement is spread over threads.
static const char *write_busy_scene(void)
{
    sp_text text = {0};
    sp_text_append(&text, "{'entities': [{'BoxCollider': {'Size': [500, 0.5, 500]}}");
    for (int i = 1; i <= 2200; i++) {
        sp_text_printf(&text,
                       ",{'id': %d, 'Transform': {'Position': [%d, %d, %d], 'Rotation': [%d, 0, 9]}, 'RigidBody': {},"
                       " 'BoxCollider': {}}, {'parent': %d, 'Transform': {'Position': [0, 1, 0]}}",
                       i, i % 50 * 3, i % 20 == 0 ? 1 : 50, i / 50 * 3, i, i);
    }
    const char *path = test_write(test_folder(), "busy.json", test_json(test_format("%s]}", text.chars)));
    sp_text_deinit(&text);
    return path;
}

TEST(the_same_run_gives_the_same_dump_at_any_thread_count)
{
    const char *scene = write_busy_scene();
    const char *dump = test_format("%s/dump.json", test_folder());
    const char *const threads[] = {"1", "1", "2", "7"};
    const char *first = NULL;
    for (size_t i = 0; i < SP_COUNT(threads); i++) {
        assert_status(SPRAWL("play", scene, "--headless", "--ticks", "20", "--seed", "5", "--threads", threads[i],
                             "--dump", dump),
                      0);
        first = first ? first : test_read(dump);
        assert_true(strcmp(test_read(dump), first) == 0);
    }
    assert_contains(first, "\"Seed\": \"0000000000000005\"");
}

TEST(an_output_that_cannot_be_written_is_refused_before_the_run)
{
    test_result result = SPRAWL("play", test_write(test_folder(), "scene.json", test_json(example)), "--headless",
                                "--ticks", "1000000000", "--dump", test_format("%s/gone/dump.json", test_folder()));
    assert_status(result, 1);
    assert_contains(result.err, "its folder does not exist");
}

TEST(results_never_overwrite_the_scene_or_each_other)
{
    const char *scene = test_write(test_folder(), "scene.json", test_json(example));
    const char *out = test_format("%s/out.json", test_folder());
    assert_status(SPRAWL("play", scene, "--headless", "--screenshot", scene), 2);
    assert_status(SPRAWL("play", scene, "--headless", "--dump", scene), 1);
    assert_status(SPRAWL("play", scene, "--headless", "--record", scene), 1);
    assert_status(SPRAWL("play", scene, "--headless", "--dump", out, "--stats", out), 1);
    assert_string_equal(test_read(scene), test_json(example));

    assert_status(SPRAWL("play", scene, "--headless", "--ticks", "5", "--dump", out), 0);
    assert_status(SPRAWL("play", scene, "--scene", out, "--headless", "--ticks", "5", "--dump", out), 0);
    assert_near(test_number_at(test_load_json(out), "simulation.Tick"), 10, 0);
}

TEST(two_games_in_one_process_do_not_meet)
{
    const char *folder = test_folder();
    test_write(folder, "config/config.json", test_json("{'defaults': {'lives': 3, 'caption': 'Taxi'}}"));
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = test_write(folder, "scene.json", test_json(example));
    sp_error err;
    sp_game *games[] = {sp_game_create(&desc, &err), sp_game_create(&desc, &err)};
    assert_ok(games[0] && games[1], err);
    assert_near(sp_game_default_number(games[0], "lives", 0), 3, 0);
    assert_string_equal(sp_game_default_text(games[0], "caption", ""), "Taxi");
    assert_false(sp_game_set_action(games[0], "MoveZ", 1, &err));
    assert_ok(sp_game_set_action(games[0], "MoveY", 1, &err), err);
    for (int tick = 0; tick < 2 * 120; tick++) {
        sp_game_step(games[tick % 2]);
    }
    for (int i = 0; i < 2; i++) {
        const char *dump = test_format("%s/dump.json", folder);
        assert_ok(sp_game_dump(games[i], dump, &err), err);
        double walked = test_number_at(test_load_json(dump), "entities.Player.Transform.Position.2");
        assert_near(walked, i == 0 ? 6 : 0, i == 0 ? 1 : 0.01);
        sp_game_destroy(games[i]);
    }
}

TEST(in_a_real_window_f_gets_into_the_car_and_ctrl_q_quits)
{
    const char *folder = test_folder();
    const char *dump = test_format("%s/dump.json", folder);
    test_result result =
        RUN("xvfb-run", "-a", "sh", TEST_SOURCE_DIR "/tests/app/press_keys.sh", "f", TEST_PROGRAM, "play",
            test_write(folder, "scene.json", test_json(example)), "--size", "160x90", "--dump", dump);
    assert_status(result, 0);
    assert_non_null(test_at(test_load_json(dump), "entities.Player.Seated"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_scene_plays_and_leaves_a_dump_a_picture_and_stats),
        cmocka_unit_test(the_config_sizes_the_picture_and_the_round_shapes),
        cmocka_unit_test(max_lights_in_the_config_caps_the_lamps_that_shine),
        cmocka_unit_test(look_at_turns_the_players_view_to_a_point),
        cmocka_unit_test(a_trace_has_each_system_inside_its_tick_under_any_name),
        cmocka_unit_test(the_same_run_gives_the_same_dump_at_any_thread_count),
        cmocka_unit_test(an_output_that_cannot_be_written_is_refused_before_the_run),
        cmocka_unit_test(results_never_overwrite_the_scene_or_each_other),
        cmocka_unit_test(two_games_in_one_process_do_not_meet),
        cmocka_unit_test(in_a_real_window_f_gets_into_the_car_and_ctrl_q_quits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
