#include "core/file.h"
#include "support/models.h"

static const sp_clip *clip_named(const sp_model *model, const char *part)
{
    SP_EACH (const sp_clip, clip, &model->clips) {
        if (strstr(clip->name, part)) {
            return clip;
        }
    }
    test_fail(__FILE__, __LINE__, "no clip is named %s", part);
}

TEST(skinned_fbx_files_match_the_poses_that_their_tools_saved)
{
    static const struct {
        const char *fbx, *clip, *obj;
        double frame, unit, tolerance;
    } cases[] = {
        {"maya_game_sausage_7500_binary_combined", "wiggle", "maya_game_sausage_wiggle_10", 9, 0.01, 1e-4},
        {"maya_game_sausage_7500_binary_combined", "wiggle", "maya_game_sausage_wiggle_18", 17, 0.01, 1e-4},
        {"maya_game_sausage_7500_binary_combined", "spin", "maya_game_sausage_spin_7", 7, 0.01, 1e-4},
        {"maya_game_sausage_7500_binary_combined", "spin", "maya_game_sausage_spin_15", 15, 0.01, 1e-4},
        {"blender_279_sausage_7400_binary", "Base", "blender_279_sausage_base_0", 0, 1, 1e-4},
        {"blender_279_sausage_7400_binary", "Spin", "blender_279_sausage_spin_15", 15, 1, 1e-4},
        {"blender_279_sausage_7400_binary", "Wiggle", "blender_279_sausage_wiggle_20", 20, 1, 1e-4},
        {"maya_kenney_character_7700_binary", "", "maya_kenney_character_4", 4, 0.01, 1e-4},
        {"maya_kenney_character_7700_binary", "", "maya_kenney_character_9", 9, 0.01, 1e-4},
        {"maya_advanced_skinned_pivot_7700_binary", NULL, "maya_advanced_skinned_pivot", 0, 0.01, 2e-3},
        {"maya_advanced_skinned_pivot_7700_ascii", NULL, "maya_advanced_skinned_pivot", 0, 0.01, 2e-3},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        const sp_model *model = test_load_model(test_data(test_format("ufbx/%s.fbx", cases[i].fbx)));
        const sp_model *truth = test_load_model(test_data(test_format("ufbx/%s.obj", cases[i].obj)));
        const sp_clip *clip = cases[i].clip ? clip_named(model, cases[i].clip) : NULL;
        test_points posed = test_pose_model(model, clip, cases[i].frame / 24);
        test_points saved = test_pose_model(truth, NULL, 0);
        SP_EACH (sp_vec3, point, &saved) {
            *point = sp_vec3_scale(*point, cases[i].unit);
        }
        double size = sp_vec3_distance(truth->bounds.min, truth->bounds.max) * cases[i].unit;
        double gap = test_points_gap(&posed, &saved) / size;
        sp_array_deinit(&posed);
        sp_array_deinit(&saved);
        if (gap > cases[i].tolerance) {
            test_fail(__FILE__, __LINE__, "%s is off by %g of its size", cases[i].obj, gap);
        }
    }
}

TEST(an_fbx_taxi_is_as_long_as_a_taxi_and_is_not_see_through)
{
    const sp_model *taxi = test_load_model(test_data("quaternius/vehicles/Taxi.fbx"));
    assert_near(taxi->bounds.max.z - taxi->bounds.min.z, 4.2, 0.05);
    assert_near(taxi->bounds.min.y, 0, 0.02);
    SP_EACH (const sp_material, material, &taxi->materials) {
        assert_int_equal(material->alpha_mode, SP_ALPHA_OPAQUE);
    }
}

TEST(seven_weights_are_kept_and_add_up_to_one)
{
    const sp_model *model = test_load_model(test_data("quaternius/people/Female_Casual.fbx"));
    int most = 0;
    SP_EACH (const sp_influences, influences, &model->geometries.items[0].influences) {
        int sum = 0;
        for (int i = 0; i < SP_MAX_INFLUENCES && influences->weights[i] > 0; i++) {
            sum += influences->weights[i];
            most = i + 1 > most ? i + 1 : most;
        }
        assert_int_equal(sum, UINT16_MAX);
    }
    assert_int_equal(most, 7);
}

TEST(an_fbx_of_clips_alone_loads)
{
    const sp_model *model = test_load_model(test_data("kenney-characters/run.fbx"));
    assert_int_equal(model->parts.count, 0);
    assert_near(clip_named(model, "Run")->seconds, 16 / 24.0, 1e-5);
    assert_near(clip_named(model, "Run")->frame_rate, 24, 0);
}

TEST(an_fbx_in_centimetres_with_z_up_keeps_its_morph_target_and_the_clip_that_moves_it)
{
    static const char file[] =
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\n"
        "Properties70: {\nP: 'UpAxis', 'int', 'Integer', '',2\nP: 'FrontAxis', 'int', 'Integer', '',1\n"
        "P: 'FrontAxisSign', 'int', 'Integer', '',-1\nP: 'TimeMode', 'enum', '', '',6\n}\n}\nObjects: {\n"
        "Geometry: 1, 'Geometry::', 'Mesh' {\nVertices: *9 { a: 0,0,0,100,0,0,0,0,100 }\n"
        "PolygonVertexIndex: *3 { a: 0,1,-3 }\n}\nModel: 2, 'Model::Face', 'Mesh' {\nVersion: 232\n}\n"
        "Geometry: 3, 'Geometry::Smile', 'Shape' {\nIndexes: *1 { a: 2 }\nVertices: *3 { a: 0,0,50 }\n"
        "Normals: *3 { a: 0,0,0 }\n}\nDeformer: 4, 'Deformer::Shapes', 'BlendShape' {\nVersion: 100\n}\n"
        "Deformer: 5, 'SubDeformer::Smile', 'BlendShapeChannel' {\nDeformPercent: 40\n}\n"
        "AnimationStack: 6, 'AnimStack::Grin', '' {\nVersion: 1\n}\n"
        "AnimationLayer: 7, 'AnimLayer::Base', '' {\nVersion: 1\n}\n"
        "AnimationCurveNode: 8, 'AnimCurveNode::DeformPercent', '' {\nVersion: 1\n}\n"
        "AnimationCurve: 9, 'AnimCurve::', '' {\nKeyTime: *2 { a: 0,46186158000 }\n"
        "KeyValueFloat: *2 { a: 0,100 }\n}\n}\nConnections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',4,1\n"
        "C: 'OO',5,4\nC: 'OO',3,5\nC: 'OO',7,6\nC: 'OO',8,7\nC: 'OP',8,5,'DeformPercent'\n"
        "C: 'OP',9,8,'d|DeformPercent'\n}\n";
    const sp_model *model = test_load_model(test_write(test_folder(), "face.fbx", test_json(file)));
    assert_vec3_near(model->bounds.max, 1, 1.2, 0, 1e-6);
    assert_near(model->weights.items[0], 0.4, 1e-6);
    assert_string_equal(model->geometries.items[0].morph_names.items[0], "Smile");
    test_points points = test_pose_model(model, clip_named(model, "Grin"), 0.5);
    assert_vec3_near(points.items[2], 0, 1.25, 0, 1e-6);
    sp_array_deinit(&points);
}

TEST(an_obj_gets_linear_colours_and_finds_the_artists_texture)
{
    const char *folder = test_folder();
    test_write(folder, "Textures/Brick.PNG", "");
    test_write(folder, "wall.mtl",
               "newmtl grey\nKd 0.5 0.5 0.5\nd 0\nnewmtl brick\nKd 0 0 0\nd 0.5\nmap_Kd C:\\Users\\me\\brick.png\n");
    const sp_model *model = test_load_model(test_write(
        folder, "wall.obj",
        "\xef\xbb\xbfmtllib wall.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nusemtl grey\nf 1/1 2/1 3/1 4/1\n"
        "usemtl brick\nf 1/1 2/1 3/1\n"));
    assert_int_equal(test_count_indices(model, SP_TRIANGLES), 9);
    assert_near(model->materials.items[0].color[0], 0.214, 1e-3);
    assert_int_equal(model->materials.items[0].alpha_mode, SP_ALPHA_OPAQUE);
    assert_int_equal(model->materials.items[1].alpha_mode, SP_ALPHA_BLENDED);
    assert_near(model->materials.items[1].color[0], 1, 0);
    assert_string_equal(model->textures.items[0].path, "Textures/Brick.PNG");
    assert_near(model->geometries.items[0].vertices.items[0].uv[1], 1, 0);
}

TEST(collada_loads_in_any_encoding_and_spacing)
{
    assert_int_equal(test_count_indices(test_load_model(test_assimp_model("Collada/cube_UTF16LE.dae")), SP_TRIANGLES),
                     36);
    assert_true(test_load_model(test_assimp_model("Collada/library_animation_clips.dae"))->clips.count > 0);
    const sp_model *duck = test_load_model(test_assimp_model("Collada/duck.dae"));
    assert_near(duck->bounds.max.y - duck->bounds.min.y, 1.54, 0.01);
    assert_string_equal(duck->textures.items[0].path, "duckCM.tga");
}

TEST(an_fbx_keeps_its_embedded_texture)
{
    const sp_model *box = test_load_model(test_assimp_model("FBX/embedded_ascii/box.FBX"));
    assert_true(box->textures.count > 0 && box->textures.items[0].bytes.count > 0);
}

TEST(a_file_that_crashes_assimp_gets_an_error)
{
    // Assimp follows a node that is an instance of itself until its stack runs out.
    const char *path = test_write(
        test_folder(), "loop.dae",
        "<COLLADA version='1.4.1'><library_nodes><node id='a'><instance_node url='#a'/></node></library_nodes>"
        "<library_visual_scenes><visual_scene id='s'><node id='b'><instance_node url='#a'/></node></visual_scene>"
        "</library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>");
    assert_contains(test_model_refusal(path), "the importer crashed");
}

TEST(a_file_cut_short_anywhere_is_refused_by_name)
{
    const char *names[] = {"FBX/box.fbx", "Collada/cube_triangulate.dae",
                           "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb",
                           "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf"};
    for (size_t i = 0; i < SP_COUNT(names); i++) {
        sp_text file = {0};
        assert_true(sp_file_read(test_assimp_model(names[i]), 1 << 20, &file, NULL));
        const char *path = test_path(test_format("cut%s", strrchr(names[i], '.')));
        for (size_t size = 5; size < file.length * 3 / 4; size = size * 3 + i) {
            assert_true(sp_file_write(path, file.chars, size, NULL));
            test_model_refusal(path);
        }
        sp_text_deinit(&file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skinned_fbx_files_match_the_poses_that_their_tools_saved),
        cmocka_unit_test(an_fbx_taxi_is_as_long_as_a_taxi_and_is_not_see_through),
        cmocka_unit_test(seven_weights_are_kept_and_add_up_to_one),
        cmocka_unit_test(an_fbx_of_clips_alone_loads),
        cmocka_unit_test(an_fbx_in_centimetres_with_z_up_keeps_its_morph_target_and_the_clip_that_moves_it),
        cmocka_unit_test(an_obj_gets_linear_colours_and_finds_the_artists_texture),
        cmocka_unit_test(collada_loads_in_any_encoding_and_spacing),
        cmocka_unit_test(an_fbx_keeps_its_embedded_texture),
        cmocka_unit_test(a_file_that_crashes_assimp_gets_an_error),
        cmocka_unit_test(a_file_cut_short_anywhere_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
