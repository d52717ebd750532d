#include "core/file.h"
#include "formats/images/image_file.h"
#include "support/models.h"
#include "support/program.h"
#include "support/stage_models.h"

/// A red square of any size, far from the origin, with a pose and then a clip that lifts it.
static const char *save_square(const char *folder, double scale)
{
    test_gltf gltf = {0};
    const char *square = test_gltf_square(&gltf, 50, -20, 7);
    int times = test_gltf_floats(&gltf, 1, (const float[]){0, 1}, 2);
    int held = test_gltf_floats(&gltf, 3, (const float[6]){0}, 2);
    int lifted = test_gltf_floats(&gltf, 3, (const float[]){0, 0, 0, 0, 1, 0}, 2);
    const char *channels = "'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]";
    test_gltf_save(&gltf, &(test_stage){.folder = folder}, "square.gltf",
                   test_format("'nodes': [{'children': [1], 'scale': [%g, %g, %g]}, {'mesh': 0}],"
                               "'meshes': [{'primitives': [{'attributes': {%s}, 'material': 0}]}], 'materials':"
                               " [{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1], 'metallicFactor': 0}}],"
                               "'animations': [{'name': 'Pose', %s, 'samplers': [{'input': %d, 'output': %d}]},"
                               " {'name': 'Lift', %s, 'samplers': [{'input': %d, 'output': %d}]}]",
                               scale, scale, scale, square, channels, times, held, channels, times, lifted));
    return test_format("%s/square.gltf", folder);
}

static int count_red(const char *shot)
{
    sp_image picture;
    assert_true(sp_image_load(shot, &picture, NULL));
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        const uint8_t *pixel = sp_image_pixel(&picture, i % picture.width, i / picture.width);
        count += pixel[0] > pixel[1] + 100;
    }
    sp_image_deinit(&picture);
    return count;
}

TEST(a_model_of_any_size_is_framed_and_its_folder_is_neither_run_nor_written)
{
    static const double scales[] = {0.001, 2000};
    for (size_t i = 0; i < SP_COUNT(scales); i++) {
        const char *folder = test_folder();
        const char *shot = test_format("%s/shot.png", test_folder());
        const char *model = save_square(folder, scales[i]);
        test_write(folder, "project.json", "not JSON");
        test_result result =
            SPRAWL("play", model, "--headless", "--ticks", "5", "--size", "100x100", "--screenshot", shot);
        assert_status(result, 0);
        assert_contains(test_format("%s%s", result.out, result.err), "clip 2 of 2: \"Lift\"");
        assert_between(count_red(shot), 1500, 5000);
        sp_names names = {0};
        assert_true(sp_folder_list(folder, &names, NULL));
        assert_int_equal(names.count, 3);
        sp_names_deinit(&names);
    }
}

TEST(a_scene_with_no_camera_frames_a_model_by_its_own_bounds)
{
    const char *folder = test_folder();
    const char *shot = test_format("%s/shot.png", folder);
    save_square(folder, 3);
    const char *scene =
        test_write(folder, "a.json", test_json("{'entities': [{'Mesh': {'FilePath': 'square.gltf'}}]}"));
    assert_status(SPRAWL("play", scene, "--headless", "--ticks", "1", "--size", "100x100", "--screenshot", shot), 0);
    assert_between(count_red(shot), 2000, 5000);
}

TEST(a_clip_is_chosen_by_name_or_by_key)
{
    const char *folder = test_folder();
    const char *model = save_square(folder, 1);
    const char *script = test_write(folder, "press.lua", "Input.Set('MoveX', 1) Wait(0.1)");
    test_result result = SPRAWL("play", model, "--headless", "--clip", "pose", "--script", script);
    assert_status(result, 0);
    const char *first = strstr(test_format("%s%s", result.out, result.err), "\"Pose\"");
    assert_present(first);
    assert_contains(first, "\"Lift\"");

    result = SPRAWL("play", model, "--headless", "--clip", "Run");
    assert_status(result, 1);
    assert_contains(result.err, "no clip \"Run\"; it has Pose, Lift");
}

TEST(the_kits_people_borrow_its_moves)
{
    test_result result = SPRAWL("play", "builtin:person", "--headless", "--ticks", "5", "--clip", "walk");
    assert_status(result, 0);
    const char *log = test_format("%s%s", result.out, result.err);
    assert_contains(log, "\"walk\"");
    assert_null(strstr(log, "WARNING"));
}

TEST(a_bad_model_fails_with_its_cause)
{
    const char *const paths[] = {test_write(test_folder(), "cut.glb", "glTF"), "nowhere/cut.glb", "builtin:cut"};
    for (size_t i = 0; i < SP_COUNT(paths); i++) {
        test_result result = SPRAWL("play", paths[i], "--headless", "--ticks", "1");
        assert_status(result, 1);
        assert_contains(result.err, "cut");
    }
}

TEST(a_reload_that_takes_the_clip_away_plays_another_with_no_warning)
{
    const char *folder = test_folder();
    const char *model = save_square(folder, 1);
    const char *other =
        test_write_gltf(folder, "other.gltf",
                        TEST_TRIANGLE ", 'animations': [{'name': 'Spin', "
                                      "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'rotation'}}], "
                                      "'samplers': [{'input': 2, 'output': 3}]}]");
    test_result result = RUN("xvfb-run", "-a", "sh", test_format("%s/tests/app/swap_file.sh", TEST_SOURCE_DIR), other,
                             model, TEST_PROGRAM, "play", model, "--size", "64x64");
    assert_contains(result.out, "clip 1 of 1: \"Spin\"");
    assert_null(strstr(result.out, "has no clip"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_of_any_size_is_framed_and_its_folder_is_neither_run_nor_written),
        cmocka_unit_test(a_scene_with_no_camera_frames_a_model_by_its_own_bounds),
        cmocka_unit_test(a_clip_is_chosen_by_name_or_by_key),
        cmocka_unit_test(the_kits_people_borrow_its_moves),
        cmocka_unit_test(a_bad_model_fails_with_its_cause),
        cmocka_unit_test(a_reload_that_takes_the_clip_away_plays_another_with_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
