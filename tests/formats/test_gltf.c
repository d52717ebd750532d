#include "support/models.h"

static const sp_model *khronos(const char *name, const char *extension)
{
    return test_load_model(test_data(test_format("khronos/%s/%s.%s", name, name, extension)));
}

static const sp_model *made(const char *members)
{
    return test_load_model(test_write_gltf(test_folder(), "made.gltf", members));
}

static const char *refusal(const char *members)
{
    return test_model_refusal(test_write_gltf(test_folder(), "made.gltf", members));
}

static const sp_vertex *vertex_at(const sp_model *model, float x, float y)
{
    SP_EACH (const sp_vertex, vertex, &model->geometries.items[0].vertices) {
        if (vertex->position[0] == x && vertex->position[1] == y) {
            return vertex;
        }
    }
    test_fail(__FILE__, __LINE__, "no vertex is at %g, %g", x, y);
}

TEST(a_bare_triangle_gets_a_flat_normal_and_its_nodes_share_it)
{
    const sp_model *model =
        made("'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
             "'nodes': [{'mesh': 0, 'scale': [-1, 1, 1]}, {'children': [0], 'translation': [0, 5, 0]},"
             "{'mesh': 0}, {'mesh': 0, 'translation': [99, 0, 0]}], 'scenes': [{'nodes': [1, 2]}]");
    assert_int_equal(model->parts.count, 2);
    assert_int_equal(model->geometries.count, 1);
    assert_int_equal(model->geometries.items[0].sections.items[0].material, SP_NO_MATERIAL);
    assert_vec3_near(sp_vec3_of_floats(vertex_at(model, 2, 0)->normal), 0, 0, 1, 0);
    assert_vec3_near(model->bounds.min, -2, 0, 0, 1e-6);
    assert_vec3_near(model->bounds.max, 2, 6, 0, 1e-6);
}

static const sp_model *mapped(const char *transform)
{
    return made(test_format(
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_1': 1}, 'material': 0}]}],"
        "'nodes': [{'mesh': 0}], 'images': [{'uri': 'a%%20b+c.png'}], 'textures': [{'source': 0, 'sampler': 0}],"
        "'samplers': [{'magFilter': 9728, 'wrapS': 33071, 'wrapT': 33648}],"
        "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 1,"
        "'extensions': {'KHR_texture_transform': {%s}}}}, 'emissiveFactor': [1, 0.5, 0], 'alphaMode': 'MASK',"
        "'extensions': {'KHR_materials_unlit': {}, 'KHR_materials_emissive_strength': {'emissiveStrength': 4}}}]",
        transform));
}

TEST(a_material_brings_its_texture_sampler_and_coordinates)
{
    const sp_model *model = mapped("'offset': [0.5, 0], 'scale': [2, 1]");
    const sp_material *material = &model->materials.items[0];
    const sp_texture *texture = &model->textures.items[material->maps[SP_COLOR_MAP]];
    assert_string_equal(texture->path, "a b+c.png");
    assert_true(texture->sharp && texture->wrap_u == SP_WRAP_CLAMP && texture->wrap_v == SP_WRAP_MIRROR);
    assert_true(material->unlit && material->alpha_mode == SP_ALPHA_CUT_OUT);
    assert_vec3_near(sp_vec3_of_floats(material->emissive), 4, 2, 0, 0);
    const sp_vertex *vertex = vertex_at(model, 2, 0);
    assert_near(vertex->uv[0], 2.5, 1e-6);
    assert_near(vertex->span[0], 1, 1e-6);
    assert_vec3_near(sp_vec3_of_floats(vertex->tangent), 1, 0, 0, 1e-6);
    assert_near(vertex->tangent[3], 1, 0);
}

TEST(a_mirrored_image_turns_the_tangents_hand)
{
    const sp_vertex *vertex = vertex_at(mapped("'scale': [-1, 1]"), 2, 0);
    assert_vec3_near(sp_vec3_of_floats(vertex->tangent), -1, 0, 0, 1e-6);
    assert_near(vertex->tangent[3], -1, 0);
}

TEST(a_file_of_clips_alone_loads_with_its_events_in_order)
{
    const sp_model *model =
        made("'nodes': [{'name': 'Hip'}], 'animations': [{'samplers': [{'input': 2, 'output': 3}],"
             "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'rotation'}}],"
             "'extras': {'events': [{'name': 'Late', 'time': 7}, {'name': 'Footstep', 'time': 0.25}]}}]");
    const sp_clip *clip = &model->clips.items[0];
    assert_string_equal(clip->name, "Clip 1");
    assert_near(clip->frame_rate, 30, 0);
    assert_near(clip->values.items[7], 0.8, 1e-6);
    assert_string_equal(clip->events.items[0].name, "Footstep");
    assert_near(clip->events.items[0].seconds, 0.25, 0);
    assert_near(clip->events.items[1].seconds, 1, 0);
}

TEST(what_is_wrong_is_named)
{
    assert_contains(refusal("'extensionsRequired': ['KHR_draco_mesh_compression']"), "KHR_draco_mesh_compression");
    assert_contains(refusal("'nodes': [{'children': [1]}, {'children': [0]}]"), "its own ancestor");
    assert_contains(refusal("'nodes': [{'children': [2]}, {'children': [2]}, {}]"), "two parents");
    assert_contains(refusal("'nodes': [{'mesh': 3}]"), "mesh 3");
    assert_contains(refusal("'nodes': [{'scale': [1e39, 1, 1]}]"), "too large");
    assert_contains(refusal("'meshes': [{'primitives': [{'attributes': {'POSITION': 1}}]}]"), "wrong type");
    assert_contains(refusal("'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 3}}]}]"),
                    "NORMAL has 2 elements");
    assert_contains(test_model_refusal(test_write(test_folder(), "a.glb", "glTF")), "cut short");
    assert_contains(test_model_refusal(test_write(test_folder(), "a.gltf", "")), "empty");
}

TEST(the_fox_has_its_skin_and_three_clips)
{
    const sp_model *fox = khronos("Fox", "glb");
    assert_int_equal(test_count_indices(fox, SP_TRIANGLES), 3 * 576);
    assert_int_equal(fox->skins.items[0].bones.count, 24);
    assert_int_equal(fox->clips.count, 3);
    assert_string_equal(fox->clips.items[1].name, "Walk");
    assert_near(fox->clips.items[1].seconds, 17 / 24.0, 1e-5);
    assert_near(fox->clips.items[1].frame_rate, 24, 0);
    assert_memory_equal(fox->textures.items[0].bytes.items, "\x89PNG", 4);
}

TEST(every_mode_of_primitive_draws_its_hexagon)
{
    const sp_model *model = khronos("MeshPrimitiveModes", "gltf");
    assert_int_equal(test_count_indices(model, SP_POINTS), 7);
    assert_int_equal(test_count_indices(model, SP_LINES), 2 * (6 + 7 + 6));
    assert_int_equal(test_count_indices(model, SP_TRIANGLES), 3 * (6 + 4 + 6));
    SP_EACH (const sp_geometry, geometry, &model->geometries) {
        SP_EACH (const sp_vertex, vertex, &geometry->vertices) {
            assert_true(geometry->sections.items[0].topology != SP_TRIANGLES || vertex->normal[2] == 1);
        }
    }
}

TEST(sparse_accessors_morphs_colours_and_curves_keep_their_values)
{
    assert_vec3_near(khronos("SimpleSparseAccessor", "gltf")->bounds.max, 6, 4, 0, 0);
    const sp_model *morph = khronos("SimpleMorph", "gltf");
    assert_near(morph->weights.items[1], 0.5, 0);
    assert_near(morph->bounds.max.y, 1.5, 1e-6);
    const sp_model *box = khronos("BoxVertexColors", "glb");
    SP_EACH (const sp_vertex, vertex, &box->geometries.items[0].vertices) {
        assert_int_equal(vertex->color[3], UINT16_MAX);
    }
    int counts[3] = {0};
    const sp_model *curves = khronos("InterpolationTest", "glb");
    SP_EACH (const sp_clip, clip, &curves->clips) {
        counts[clip->channels.items[0].interpolation]++;
    }
    assert_memory_equal(counts, ((int[]){3, 3, 3}), sizeof counts);
}

TEST(names_with_spaces_and_symbols_find_their_files)
{
    const char *names[] = {"Box With Spaces/Box With Spaces.gltf", "Unicode❤♻Test/Unicode❤♻Test.gltf"};
    for (size_t i = 0; i < SP_COUNT(names); i++) {
        const sp_loose_model *loose = test_load_loose(test_data(test_format("khronos/%s", names[i])));
        assert_true(loose->model.textures.count > 0);
        SP_EACH (const sp_texture, texture, &loose->model.textures) {
            sp_text file = {0};
            sp_error err;
            assert_ok(sp_loose_model_read_texture(loose, texture, &file, &err), err);
            sp_text_deinit(&file);
        }
    }
}

TEST(a_morph_weight_must_be_a_number)
{
    assert_contains(refusal("'meshes': [{'weights': [null], 'primitives': [{'attributes': {'POSITION': 0}, "
                            "'targets': [{'POSITION': 0}]}]}], 'nodes': [{'mesh': 0}]"),
                    "morph weights is not a number");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_triangle_gets_a_flat_normal_and_its_nodes_share_it),
        cmocka_unit_test(a_material_brings_its_texture_sampler_and_coordinates),
        cmocka_unit_test(a_mirrored_image_turns_the_tangents_hand),
        cmocka_unit_test(a_file_of_clips_alone_loads_with_its_events_in_order),
        cmocka_unit_test(what_is_wrong_is_named),
        cmocka_unit_test(the_fox_has_its_skin_and_three_clips),
        cmocka_unit_test(every_mode_of_primitive_draws_its_hexagon),
        cmocka_unit_test(sparse_accessors_morphs_colours_and_curves_keep_their_values),
        cmocka_unit_test(names_with_spaces_and_symbols_find_their_files),
        cmocka_unit_test(a_morph_weight_must_be_a_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
