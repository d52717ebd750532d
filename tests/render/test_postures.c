#include "scene/mesh.h"
#include "scene/posture.h"
#include "scene/world_assets.h"
#include "support/stage_models.h"

enum {
    BONES = 300,
    CORNERS = 6 * (BONES - 1),
};

/// A ribbon from x = -3 to 3, with a bone at each of its ribs, and a morph target that bends it into a wave.
/// Each vertex follows so many bones, which lie far apart in the list.
static void save_ribbon(const test_stage *stage, int influences)
{
    static float positions[CORNERS][3];
    static float offsets[CORNERS][3];
    static float weights[2][CORNERS][4];
    static uint16_t joints[2][CORNERS][4];
    for (int i = 0; i < CORNERS; i++) {
        int rib = i / 6 + "011010"[i % 6] - '0';
        positions[i][0] = 6.0F * (float)rib / (BONES - 1) - 3;
        positions[i][1] = "001011"[i % 6] == '1' ? 0.5F : -0.5F;
        offsets[i][1] = sinf(2 * positions[i][0]);
        for (int k = 0; k < SP_MAX_INFLUENCES; k++) {
            joints[k / 4][i][k % 4] = (uint16_t)((rib + 37 * k) % BONES);
            weights[k / 4][i][k % 4] = k < influences ? 1.0F / (float)influences : 0;
        }
    }
    test_gltf gltf = {0};
    test_gltf_floats(&gltf, 3, (const float *)positions, CORNERS);
    test_gltf_floats(&gltf, 3, (const float *)offsets, CORNERS);
    for (int set = 0; set < 2; set++) {
        test_gltf_shorts(&gltf, 4, (const uint16_t *)joints[set], CORNERS);
        test_gltf_floats(&gltf, 4, (const float *)weights[set], CORNERS);
    }
    sp_text nodes = {0};
    sp_text bones = {0};
    for (int i = 0; i < BONES; i++) {
        sp_text_printf(&nodes, ", {'name': 'bone%d'}", i);
        sp_text_printf(&bones, "%s%d", i > 0 ? ", " : "", i + 2);
    }
    test_gltf_save(
        &gltf, stage, "ribbon.gltf",
        test_format("'nodes': [{'children': [1, %s]}, {'mesh': 0, 'skin': 0}%s], 'skins': [{'joints': [%s]}],"
                    "'meshes': [{'primitives': [{'targets': [{'POSITION': 1}], 'attributes': {'POSITION': 0,"
                    " 'JOINTS_0': 2, 'WEIGHTS_0': 3, 'JOINTS_1': 4, 'WEIGHTS_1': 5}}]}]",
                    bones.chars, nodes.chars, bones.chars));
    sp_text_deinit(&nodes);
    sp_text_deinit(&bones);
}

static sp_posture *posture_of(const test_stage *stage, const char *file)
{
    return sp_posture_modify(stage->world, test_entity(stage->world, "Model"), sp_world_model(stage->world, file));
}

/// Saves the triangles of a posture as the CPU places them.
static void save_as_placed(const test_stage *stage, const sp_posture *posture, const char *name)
{
    static float positions[CORNERS][3];
    const sp_model *model = posture->model;
    const sp_geometry *geometry = model->geometries.items;
    const sp_detail_level *finest = geometry->sections.items[0].levels;
    assert_int_equal(finest->index_count, CORNERS);
    for (size_t i = 0; i < CORNERS; i++) {
        uint32_t vertex = geometry->indices.items[finest->first_index + i];
        sp_vec3 placed = sp_model_place_vertex(model, model->parts.items, vertex, posture->frames, posture->weights);
        memcpy(positions[i], (float[]){(float)placed.x, (float)placed.y, (float)placed.z}, sizeof positions[i]);
    }
    test_gltf gltf = {0};
    test_gltf_floats(&gltf, 3, (const float *)positions, CORNERS);
    test_gltf_save(&gltf, stage, name,
                   "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]");
}

static sp_image take_picture(test_stage *stage)
{
    sp_image picture = stage->picture;
    stage->picture = (sp_image){0};
    return picture;
}

TEST(a_skin_of_300_bones_with_morphs_and_its_shadow_match_what_the_cpu_places)
{
    for (int influences = 1; influences <= SP_MAX_INFLUENCES; influences *= 2) {
        test_stage stage = test_stage_open_for_model(TEST_SUN("[0, -1, -1]"));
        save_ribbon(&stage, influences);
        test_stage_show(&stage, "ribbon.gltf");
        sp_image at_rest = take_picture(&stage);
        sp_posture *posture = posture_of(&stage, "ribbon.gltf");
        posture->weights[0] = influences == 2 ? 0 : 0.4F;
        for (int i = 0; i < BONES; i++) {
            sp_affine *frame = &posture->frames[sp_model_find_frame(posture->model, test_format("bone%d", i))];
            frame->rows[1] = (sp_lanes){0.2F, 1, 0, 0.6F + 0.9F * sinf((float)i * 2 * (float)SP_PI / BONES)};
        }
        test_stage_draw(&stage);
        sp_image bent = take_picture(&stage);
        save_as_placed(&stage, posture, "placed.gltf");
        test_stage_show(&stage, "placed.gltf");
        assert_between(test_count_differences(&at_rest, &bent, 40), 2000, INFINITY);
        assert_between(test_count_differences(&stage.picture, &bent, 60), 0, 150);
        sp_image_deinit(&at_rest);
        sp_image_deinit(&bent);
        test_stage_close(&stage);
    }
}

/// One square, with a morph target that moves it 10 m along X and tips its normal 60 degrees; and a copy 2.2 m up.
static test_stage open_squares(void)
{
    test_stage stage = test_stage_open_for_model(TEST_HEAD_ON);
    test_gltf gltf = {0};
    const char *square = test_gltf_square(&gltf, 0, 0, 0);
    float offsets[2][6][3] = {0};
    for (int i = 0; i < 6; i++) {
        offsets[0][i][0] = 10;
        offsets[1][i][0] = 1.7320508F;
    }
    int moves = test_gltf_floats(&gltf, 3, (const float *)offsets[0], 6);
    int tips = test_gltf_floats(&gltf, 3, (const float *)offsets[1], 6);
    test_gltf_save(&gltf, &stage, "squares.gltf",
                   test_format("'nodes': [{'children': [1, 2]}, {'name': 'low', 'mesh': 0},"
                               " {'name': 'high', 'mesh': 0, 'translation': [0, 2.2, 0]}], 'meshes': [{'primitives':"
                               " [{'attributes': {%s}, 'targets': [{'POSITION': %d, 'NORMAL': %d}]}]}]",
                               square, moves, tips));
    test_set(stage.world, "Model", "Mesh.CastShadows", "false");
    test_stage_show(&stage, "squares.gltf");
    return stage;
}

static sp_affine *low_frame(const test_stage *stage)
{
    sp_posture *posture = posture_of(stage, "squares.gltf");
    return &posture->frames[sp_model_find_frame(posture->model, "low")];
}

TEST(a_morph_moves_and_turns_its_own_part_even_from_out_of_view)
{
    test_stage stage = open_squares();
    assert_int_equal(test_stage_change(&stage, "Model", "Transform.Position", "[-10, 0, 0]").drawn, 1);
    sp_posture *posture = posture_of(&stage, "squares.gltf");
    posture->weights[posture->model->parts.items[0].first_weight] = 1;
    test_stage_draw(&stage);
    assert_shows(&stage, 0, 0, 188, 188, 188);
    assert_shows(&stage, 0, 2.2, 0, 0, 255);
    test_stage_close(&stage);
}

TEST(a_frame_may_shear_mirror_or_hide_its_part)
{
    test_stage stage = open_squares();
    low_frame(&stage)->rows[0] = (sp_lanes){1, 0, 5, 0}; // It slides the normal, but not the surface.
    test_stage_draw(&stage);
    assert_shows(&stage, 0, 0, 255, 255, 255);
    low_frame(&stage)->rows[0] = (sp_lanes){-1, 0, 0, 2};
    test_stage_draw(&stage);
    assert_shows(&stage, 2, 0, 255, 255, 255);
    int triangles = test_stage_draw(&stage).triangles;
    *low_frame(&stage) = (sp_affine){0};
    assert_true(test_stage_draw(&stage).triangles < triangles);
    assert_shows(&stage, 2, 0, 0, 0, 255);
    assert_shows(&stage, 0, 2.2, 255, 255, 255);
    test_stage_close(&stage);
}

TEST(a_posture_is_blended_between_ticks)
{
    test_stage stage = open_squares();
    sp_posture_begin_move(posture_of(&stage, "squares.gltf"), sp_simulation_of(stage.world)->tick);
    low_frame(&stage)->rows[0][3] = 4;
    for (int quarter = 0; quarter <= 4; quarter++) {
        stage.alpha = quarter / 4.0;
        test_stage_draw(&stage);
        assert_shows(&stage, quarter - 0.8, 0, 255, 255, 255);
        assert_shows(&stage, quarter - 1.2, 0, 0, 0, 255);
    }
    test_stage_close(&stage);
}

TEST(a_changing_posture_leaves_cached_shadows_alone_and_settles_into_them)
{
    test_stage stage = open_squares();
    test_stage_change(&stage, "Model", "Mesh.CastShadows", "true");
    for (int step = 0; step < 3; step++) {
        low_frame(&stage)->rows[0][3] = (float)step;
        int redrawn = test_stage_draw(&stage).cascades_redrawn;
        assert_true(step == 0 || redrawn == 0);
        assert_int_equal(test_stage_compare_with_fresh(&stage, 1), 0);
    }
    for (int frame = 0; frame < 62; frame++) {
        test_stage_draw(&stage);
    }
    assert_int_equal(test_stage_compare_with_fresh(&stage, 1), 0);
    test_stage_close(&stage);
}

TEST(entities_that_share_a_skin_share_its_draw_calls)
{
    test_stage stage = test_stage_open_for_model(TEST_DARK);
    save_ribbon(&stage, 2);
    int alone = test_stage_show(&stage, "ribbon.gltf").draw_calls;
    for (int i = 0; i < 10; i++) {
        sp_mesh mesh = sp_mesh_defaults;
        mesh.file_path = (char *)"ribbon.gltf";
        sp_add(stage.world, sp_node_spawn(stage.world, test_format("Copy%d", i)), &sp_mesh_component, &mesh);
    }
    sp_render_stats stats = test_stage_change(&stage, "Copy3", "Mesh.Color", "[1, 0, 0]");
    assert_int_equal(stats.drawn, 12);
    assert_int_equal(stats.draw_calls, alone);
    test_stage_close(&stage);
}

static double share_that_is_white(const test_stage *stage)
{
    int count = 0;
    for (int i = 0; i < 64; i++) {
        count += sp_image_pixel(&stage->picture, stage->width / 2 + i % 8, stage->height / 2 + i / 8)[0] > 200;
    }
    return count / 64.0;
}

TEST(a_skin_fades_as_the_eye_comes_near_unless_it_casts_no_shadow)
{
    test_stage stage = test_stage_open_for_model(TEST_HEAD_ON);
    save_ribbon(&stage, 1);
    test_set(stage.world, "Eye", "Transform.Position", "[0, 0, 0.7]");
    test_stage_show(&stage, "ribbon.gltf");
    assert_near(share_that_is_white(&stage), 1, 0);
    test_stage_change(&stage, "Eye", "Transform.Position", "[0, 0, 0.39]");
    assert_near(share_that_is_white(&stage), 0.5, 0.1);
    test_stage_change(&stage, "Eye", "Transform.Position", "[0, 0, 0.15]");
    assert_near(share_that_is_white(&stage), 0, 0);
    test_stage_change(&stage, "Model", "Mesh.CastShadows", "false");
    assert_near(share_that_is_white(&stage), 1, 0);
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skin_of_300_bones_with_morphs_and_its_shadow_match_what_the_cpu_places),
        cmocka_unit_test(a_morph_moves_and_turns_its_own_part_even_from_out_of_view),
        cmocka_unit_test(a_frame_may_shear_mirror_or_hide_its_part),
        cmocka_unit_test(a_posture_is_blended_between_ticks),
        cmocka_unit_test(a_changing_posture_leaves_cached_shadows_alone_and_settles_into_them),
        cmocka_unit_test(entities_that_share_a_skin_share_its_draw_calls),
        cmocka_unit_test(a_skin_fades_as_the_eye_comes_near_unless_it_casts_no_shadow),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
