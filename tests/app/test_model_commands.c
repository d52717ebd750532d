#include "core/file.h"
#include "support/models.h"
#include "support/program.h"

static const sp_value *info(const char *path)
{
    test_result result = SPRAWL("info", path);
    assert_status(result, 0);
    return test_load_json(test_write(test_folder(), "info.json", result.out));
}

static const char *new_project(void)
{
    const char *folder = test_folder();
    test_write(folder, "project.json", "{}");
    test_write(folder, "scenes/main.json", "{\"entities\": []}");
    return folder;
}

TEST(info_describes_models_and_images)
{
    const sp_value *fox = info(test_data("khronos/Fox/Fox.glb"));
    assert_near(test_number_at(fox, "triangles"), 576, 0);
    assert_near(test_number_at(fox, "bones"), 24, 0);
    assert_near(test_number_at(fox, "bounds.max.1"), 78.907, 1e-3);
    assert_string_equal(test_at(fox, "clips.2.name")->text, "Run");
    assert_near(test_number_at(fox, "clips.0.seconds"), 3.4167, 1e-3);
    assert_true(test_at(info(test_data("khronos/Fox/Fox.glb")), "cached")->boolean);
    assert_near(test_number_at(info(test_data("kaykit-city/citybits_texture.png")), "width"), 1024, 0);
}

TEST(a_copy_of_the_program_imports_with_nothing_beside_it)
{
    const char *copy = test_path("game");
    assert_status(RUN("cp", TEST_PROGRAM, copy), 0);
    const char *model = test_write(test_folder(), "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_result result = RUN("env", test_format("SPRAWL_CACHE=%s", test_folder()), copy, "info", model);
    assert_status(result, 0);
    assert_contains(result.out, "\"triangles\": 1");
}

TEST(import_copies_what_a_model_needs_and_never_overwrites_unasked)
{
    const char *project = new_project();
    const char *pack = test_folder();
    const char *model =
        test_write(pack, "OBJ/my car.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
    test_write(pack, "OBJ/a.mtl", "newmtl a\nmap_Kd ..\\Paint\\red.png\nmap_Ks gone.png\n");
    test_write(pack, "Paint/red.png", "first");
    test_result result = SPRAWL("import", model, "--into", project, "--scale", "2", "--facing", "-x");
    assert_status(result, 0);
    assert_string_equal(result.out, "assets/models/OBJ/my car.obj\n");
    assert_contains(result.err, "gone.png, which is missing");
    const char *copied = test_format("%s/assets/models/OBJ/my car.obj", project);
    const char *paint = test_format("%s/assets/models/Paint/red.png", project);
    assert_string_equal(test_at(info(copied), "textures.0.path")->text, "../Paint/red.png");
    assert_status(SPRAWL("import", model, "--into", project), 0);

    test_write(pack, "Paint/red.png", "second");
    result = SPRAWL("import", model, "--into", project);
    assert_status(result, 1);
    assert_contains(result.err, "another file of that name");
    assert_string_equal(test_read(paint), "first");
    assert_status(SPRAWL("import", model, "--into", project, "--replace"), 0);
    assert_string_equal(test_read(paint), "second");
    assert_near(test_number_at(info(copied), "bounds.min.2"), -2, 1e-5);

    assert_string_equal(SPRAWL("import", copied, "--into", project, "--scale", "3").out,
                        "assets/models/OBJ/my car.obj\n");
    assert_near(test_number_at(info(copied), "bounds.min.2"), -3, 1e-5);
    assert_status(SPRAWL("import", model, "--into", project, "--folder", "../out"), 1);
    assert_status(SPRAWL("import", model, "--into", project, "--folder", "new", "--scale", "0"), 1);
    assert_int_equal(sp_file_kind_of(test_format("%s/new", project)), SP_FILE_MISSING);
}

static void assert_same_pose(const sp_model *a, const sp_model *b, int clip)
{
    const sp_clip *first = clip < 0 ? NULL : &a->clips.items[clip];
    double seconds = first ? first->seconds * 0.37 : 0;
    test_points before = test_pose_model(a, first, seconds);
    test_points after = test_pose_model(b, clip < 0 ? NULL : &b->clips.items[clip], seconds);
    assert_between(test_points_gap(&before, &after), 0, 1e-5 * sp_vec3_distance(a->bounds.min, a->bounds.max));
    sp_array_deinit(&before);
    sp_array_deinit(&after);
}

static const sp_model *converted(const char *from, const char *name)
{
    const char *to = test_path(name);
    assert_status(SPRAWL("convert", from, to), 0);
    const sp_model *before = test_load_model(from);
    const sp_model *after = test_load_model(to);
    assert_int_equal(test_count_indices(after, SP_TRIANGLES), test_count_indices(before, SP_TRIANGLES));
    assert_int_equal(test_count_indices(after, SP_LINES), test_count_indices(before, SP_LINES));
    assert_int_equal(after->textures.count, before->textures.count);
    assert_same_pose(before, after, -1);
    return after;
}

TEST(the_options_of_import_become_the_models_settings)
{
    const char *project = new_project();
    const char *model = test_write(test_folder(), "a.obj", "v 0 0 1\nv 1 0 1\nv 0 4 3\nf 1 2 3\n");
    const char *copied = test_format("%s/assets/models/a.obj", project);
    assert_status(SPRAWL("import", model, "--into", project, "--up", "Z", "--facing", "-Y", "--height", "1", "--origin",
                         "BASE", "--collider", "BOX", "--frame-rate", "12", "--srgb-colors", "--no-lods",
                         "--two-sided"),
                  0);
    const sp_value *bounds = test_at(info(copied), "bounds");
    assert_near(test_number_at(bounds, "min.1"), 0, 1e-5);
    assert_near(test_number_at(bounds, "max.1"), 1, 1e-5);
    assert_near(test_number_at(bounds, "max.2"), 1, 1e-5);
    const sp_value *settings = test_load_json(test_format("%s.import.json", copied));
    assert_string_equal(test_at(settings, "Collider")->text, "BOX");
    assert_near(test_number_at(settings, "FrameRate"), 12, 0);
    assert_true(test_at(settings, "SrgbColors")->boolean && test_at(settings, "TwoSided")->boolean);
    assert_false(test_at(settings, "Lods")->boolean);
    assert_status(SPRAWL("import", model, "--into", project, "--folder", "long", "--length", "6"), 0);
    assert_near(test_number_at(info(test_format("%s/long/a.obj", project)), "bounds.max.2"), 9, 1e-5);
}

TEST(gltf_keeps_skins_morphs_and_clips)
{
    const char *names[] = {"khronos/Fox/Fox.glb", "khronos/AnimatedMorphCube/AnimatedMorphCube.glb",
                           "khronos/InterpolationTest/InterpolationTest.glb",
                           "khronos/MeshPrimitiveModes/MeshPrimitiveModes.gltf", "quaternius/people/Female_Casual.fbx"};
    for (size_t i = 0; i < SP_COUNT(names); i++) {
        const sp_model *before = test_load_model(test_data(names[i]));
        const sp_model *after = converted(test_data(names[i]), i % 2 ? "out.gltf" : "out.glb");
        assert_int_equal(after->clips.count, before->clips.count);
        for (int clip = 0; (size_t)clip < before->clips.count && clip < 9; clip += 2) {
            assert_string_equal(after->clips.items[clip].name, before->clips.items[clip].name);
            assert_near(after->clips.items[clip].seconds, before->clips.items[clip].seconds, 1e-6);
            assert_same_pose(before, after, clip);
        }
    }
}

TEST(obj_keeps_the_shape_at_rest_and_its_colours)
{
    const sp_model *taxi = converted(test_data("quaternius/vehicles/Taxi.fbx"), "my taxi.obj");
    assert_string_equal(taxi->materials.items[0].name, "Yellow");
    assert_near(taxi->materials.items[0].color[0], 0.64, 1e-4);
    converted(test_data("khronos/Fox/Fox.glb"), "fox.obj");
}

TEST(convert_refuses_what_it_cannot_write_and_keeps_the_original)
{
    const char *model = test_write_gltf(test_folder(), "a.gltf", TEST_TRIANGLE);
    assert_contains(SPRAWL("convert", model, test_path("a.fbx")).err, ".glb, .gltf, .obj or .dff");
    assert_contains(SPRAWL("convert", model, model).err, "not converted in place");
}

TEST(check_reports_bad_models_missing_textures_and_bad_settings)
{
    const char *project = new_project();
    test_write(project, "scenes/main.json",
               test_json("{'entities': [{'Mesh': {'FilePath': 'cut.glb'}},"
                         "{'Mesh': {'FilePath': 'a.obj'}}, {'Mesh': {'FilePath': 'b.gltf'}}]}"));
    test_write(project, "cut.glb", "glTF");
    test_write(project, "a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
    test_write(project, "a.mtl", "newmtl a\nmap_Kd gone.png\n");
    test_write_gltf(project, "b.gltf", TEST_TRIANGLE);
    test_write(project, "b.gltf.import.json", "{\n\"Scale\": -1}");
    test_result result = SPRAWL("check", project);
    assert_status(result, 1);
    assert_contains(result.err, "cut.glb: the file is cut short");
    assert_contains(result.err, "a.obj: its texture gone.png");
    assert_contains(result.err, "b.gltf.import.json:2: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_describes_models_and_images),
        cmocka_unit_test(a_copy_of_the_program_imports_with_nothing_beside_it),
        cmocka_unit_test(import_copies_what_a_model_needs_and_never_overwrites_unasked),
        cmocka_unit_test(the_options_of_import_become_the_models_settings),
        cmocka_unit_test(gltf_keeps_skins_morphs_and_clips),
        cmocka_unit_test(obj_keeps_the_shape_at_rest_and_its_colours),
        cmocka_unit_test(convert_refuses_what_it_cannot_write_and_keeps_the_original),
        cmocka_unit_test(check_reports_bad_models_missing_textures_and_bad_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
