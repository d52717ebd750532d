#include "render/gl/buffer.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/transform.h"
#include "support/stage.h"

/// Boxes of many colours on a 10 m grid round `centre`, some of them leaning, with a small pyramid beside each.
static test_stage open_town(int side, sp_vec3 centre, const char *sky)
{
    test_stage stage = test_stage_open(
        test_format("{%s, 'entities': [{'tag': 'Eye', 'Transform': {'Position': [%f, 2, %f]}, 'Camera': {}},"
                    "{'Transform': {'Position': [%f, -0.5, %f], 'Scale': [900, 1, 900]}, 'Mesh': {}}]}",
                    sky, centre.x, centre.z, centre.x, centre.z));
    sp_random random = sp_random_stream(1, "town");
    for (int i = 0; i < 2 * side * side; i++) {
        int row = i / 2 / side;
        bool small = i % 2;
        sp_entity entity = sp_node_spawn(stage.world, NULL);
        sp_pose *pose = &((sp_transform *)sp_modify(stage.world, entity, &sp_transform_component))->local;
        sp_vec3 place = {(i / 2 % side - side / 2.0 + 0.5) * 10, 1, (row - side / 2.0 + 0.5) * 10 + small * 4.5};
        pose->position = sp_vec3_add(centre, place);
        if (!small) {
            pose->scale = (sp_vec3){i % 6 ? 7 : -7, sp_random_range(&random, 3, 40), 6};
            pose->rotation = sp_quat_from_euler((sp_vec3){i % 10 ? 0 : 0.2, sp_random_range(&random, -0.3, 0.3), 0});
        }
        sp_mesh *mesh =
            sp_add(stage.world, entity, &sp_mesh_component,
                   &(sp_mesh){.file_path = small ? "builtin:pyramid" : "builtin:cube", .cast_shadows = true});
        mesh->color = (sp_color){sp_random_unit(&random), (i % 7) / 7.0, (i % 5) / 5.0, i % 22 ? 1 : 0.6};
    }
    test_world_step(stage.world, NULL, 1);
    return stage;
}

#define NO_SHADOWS "'skybox': {'ShadowDistance': 0}"

TEST(occlusion_culling_leaves_little_and_changes_no_pixel)
{
    test_stage stage = open_town(24, (sp_vec3){0}, NO_SHADOWS);
    stage.width = 640;
    stage.height = 360;
    sp_render_stats stats = test_stage_draw(&stage);
    assert_int_equal(stats.instances, 2 * 24 * 24 + 1);
    assert_between(stats.drawn, 10, 100);

    // Streets, rooftops, and inside or just outside walls, with a near clip that cuts into them.
    sp_random random = sp_random_stream(1, "eyes");
    for (int i = 0; i < 40; i++) {
        double x = sp_random_range(&random, -40, 40);
        double y = sp_random_range(&random, 0.2, i % 4 ? 3 : 30);
        test_set(stage.world, "Eye", "Transform.Position", test_format("[%f, %f, %d]", x, y, i - 20));
        test_set(stage.world, "Eye", "Camera.NearClip", i % 3 ? "0.1" : "2");
        test_stage_change(&stage, "Eye", "Transform.Rotation", test_format("[%d, %d, %d]", i % 5 * -8, i * 77, i));
        assert_int_equal(test_stage_compare_with_fresh(&stage, 0), 0);
    }
    test_stage_close(&stage);
}

#define COUNTRYSIDE                                                                                                    \
    "'skybox': {'SkyColor': [1, 0, 1], 'HorizonColor': [1, 0, 1], 'FogDensity': 0, 'AmbientIntensity': 0},"            \
    " 'entities': [{'tag': 'Eye', 'Transform': {'Position': [128, 2, 150]}, 'Camera': {}},"                            \
    "{'Terrain': {'Size': 129, 'GridScale': 2, 'HeightScale': 0.01, 'TreeDensity': 0}},"

static test_stage open_countryside(void)
{
    return test_stage_open(
        "{" COUNTRYSIDE
        "{'Road': {'Points': [[100, 0.1, 110], [128, 0.1, 128], [165, 0.1, 120]], 'Lanes': 4, 'Sidewalks': 'LEFT'}},"
        "{'Transform': {'Position': [122, 3, 144], 'Scale': [14, 10, 1]}, 'Mesh': {}}]}");
}

TEST(of_wide_ground_only_what_may_show_is_drawn)
{
    test_stage stage = open_countryside();
    test_stage_draw(&stage);
    int half_hidden = test_stage_draw(&stage).triangles;
    assert_int_equal(test_stage_compare_with_fresh(&stage, 0), 0);
    test_stage_change(&stage, "Eye", "Transform.Position", "[128, 2, 140]");
    assert_true(half_hidden < 0.7 * test_stage_draw(&stage).triangles);
    test_stage_close(&stage);
}

static void assert_no_sky(const test_stage *stage)
{
    for (int at = 0; at < stage->width * stage->height; at++) {
        const uint8_t *pixel = stage->picture.pixels + 4 * (size_t)at;
        assert_false(pixel[0] > 200 && pixel[1] < 50 && pixel[2] > 200);
    }
}

TEST(the_ground_that_is_left_out_under_a_road_leaves_no_hole)
{
    test_stage stage = open_countryside();
    test_set(stage.world, "Eye", "Transform.Position", "[128, 45, 122]");
    for (int i = 0; i < 4; i++) {
        test_stage_change(&stage, "Eye", "Transform.Rotation", test_format("[-80, %d, 0]", 90 * i));
        assert_no_sky(&stage);
    }
    test_stage_close(&stage);
}

TEST(there_is_ground_under_a_road_whose_bank_a_lower_one_has_cut_away)
{
    test_stage stage =
        test_stage_open("{" COUNTRYSIDE "{'Road': {'Points': [[100, 0.1, 125], [160, 0.1, 125]], 'Lanes': 4}},"
                        "{'Road': {'Points': [[100, 12, 150], [160, 12, 150]], 'Lanes': 4}}]}");
    test_set(stage.world, "Eye", "Transform.Position", "[128, 10, 150]");
    test_stage_change(&stage, "Eye", "Transform.Rotation", "[-89, 0, 0]");
    assert_no_sky(&stage);
    test_stage_close(&stage);
}

TEST(colours_do_not_split_a_batch)
{
    test_stage stage = test_stage_open("{" NO_SHADOWS ", 'entities': [{'Camera': {}}]}");
    for (int i = 0; i < 500; i++) {
        sp_entity entity = sp_node_spawn(stage.world, NULL);
        sp_transform_set_world_position(stage.world, entity, (sp_vec3){i % 25 - 12, i % 20 - 10, -100 - i});
        sp_mesh *mesh = sp_add(stage.world, entity, &sp_mesh_component, NULL);
        mesh->color.r = mesh->emissive.g = i / 500.0;
        mesh->roughness = 0.5 + i / 1000.0;
    }
    test_world_step(stage.world, NULL, 1);
    sp_render_stats stats = test_stage_draw(&stage);
    assert_between(stats.drawn, 400, 500);
    assert_int_equal(stats.draw_calls, 2); // The sky is the other.
    assert_int_equal(stats.triangles, 12 * stats.drawn);
    test_stage_close(&stage);
}

TEST(what_is_static_and_unseen_costs_nothing)
{
    sp_render_stats stats[2];
    for (int i = 0; i < 2; i++) {
        test_stage stage = open_town(i == 0 ? 20 : 60, (sp_vec3){0}, "'skybox': {}");
        test_stage_change(&stage, "Eye", "Camera.FarClip", "90");
        test_world_step(stage.world, NULL, 1);
        stats[i] = test_stage_draw(&stage);
        assert_int_equal(stats[i].updated, 0);
        assert_int_equal(stats[i].cascades_redrawn, 0);
        test_stage_close(&stage);
    }
    assert_true(stats[1].instances > 8 * stats[0].instances);
    assert_between(stats[1].in_frustum, 10, 1.5 * stats[0].in_frustum);
    assert_between(stats[1].draw_calls, 3, 30);
}

TEST(fifty_kilometres_from_the_origin_looks_the_same)
{
    // Shadows are fixed to the world's grid, so their edges may differ by part of a texel.
    for (int shadows = 0; shadows < 2; shadows++) {
        const char *sky = shadows ? "'skybox': {}" : NO_SHADOWS;
        test_stage near = open_town(6, (sp_vec3){0}, sky);
        test_stage far = open_town(6, (sp_vec3){50000.3, 0, -50000.7}, sky);
        test_stage_draw(&near);
        test_stage_draw(&far);
        assert_between(test_count_differences(&near.picture, &far.picture, shadows ? 40 : 0), 0, shadows ? 40 : 0);
        test_stage_close(&near);
        test_stage_close(&far);
    }
}

TEST(paint_a_centimetre_above_a_road_wins_at_every_distance)
{
    test_stage stage = test_stage_open(
        "{" TEST_DARK ", 'entities': [{'tag': 'Eye', 'Camera': {}},"
        "{'Transform': {'Position': [0, -0.5, 0], 'Scale': [8000, 1, 8000]}, 'Mesh': {'Emissive': [1, 0, 0]}},"
        "{'Transform': {'Position': [0, 0.01, 0], 'Scale': [8000, 1, 8000]},"
        " 'Mesh': {'FilePath': 'builtin:plane', 'Emissive': [0, 1, 0]}}]}");
    stage.height = 720;
    static const double heights[] = {0.5, 1.8, 30, 300};
    for (size_t i = 0; i < SP_COUNT(heights); i++) {
        test_set(stage.world, "Eye", "Transform.Position", test_format("[3, %f, 7]", heights[i]));
        test_stage_change(&stage, "Eye", "Transform.Rotation", "[-20, 25, 0]");
        int paint = 0;
        for (int pixel = 0; pixel < stage.width * stage.height; pixel++) {
            const uint8_t *color = sp_image_pixel(&stage.picture, pixel % stage.width, pixel / stage.width);
            assert_int_not_equal(color[1], 0);
            paint += color[0] == 0;
        }
        assert_true(paint > stage.width * stage.height / 2);
    }
    test_stage_close(&stage);
}

static const char one_box[] = "{" TEST_DARK ", 'entities': [{'Transform': {'Position': [0, 0, 10]}, 'Camera': {}},"
                              "{'tag': 'Box', 'Mesh': {'Emissive': [0, 1, 0]}}]}";

static bool shows_box_at(const test_stage *stage, double x)
{
    return sp_vec3_equal(test_stage_color(stage, x, 0, 0), (sp_vec3){0, 255, 0});
}

TEST(a_move_is_blended_through_its_tick)
{
    test_stage stage = test_stage_open(one_box);
    test_stage_draw(&stage);
    stage.alpha = 0.25;
    assert_int_equal(test_stage_change(&stage, "Box", "Transform.Position", "[4, 0, 0]").updated, 1);
    assert_true(shows_box_at(&stage, 1) && !shows_box_at(&stage, 0) && !shows_box_at(&stage, 4));
    stage.alpha = 0.75;
    test_stage_draw(&stage);
    assert_true(shows_box_at(&stage, 3) && !shows_box_at(&stage, 1));
    test_world_step(stage.world, NULL, 1);
    test_stage_draw(&stage);
    assert_true(shows_box_at(&stage, 4) && !shows_box_at(&stage, 3));
    assert_int_equal(test_stage_draw(&stage).updated, 0);
    test_stage_close(&stage);
}

TEST(hiding_deleting_and_reusing_an_index_are_followed)
{
    test_stage stage = test_stage_open(one_box);
    sp_entity box = test_entity(stage.world, "Box");
    test_stage_draw(&stage);
    sp_add(stage.world, box, &sp_hidden_component, NULL);
    test_world_step(stage.world, NULL, 1);
    assert_int_equal(test_stage_draw(&stage).instances, 0);
    assert_false(shows_box_at(&stage, 0));
    sp_remove(stage.world, box, &sp_hidden_component);
    test_stage_change(&stage, "Box", "Transform.Position", "[2, 0, 0]");
    assert_true(shows_box_at(&stage, 2));

    sp_world_delete_entity(stage.world, box);
    sp_entity other = sp_node_spawn(stage.world, "Other");
    assert_int_equal(other.index, box.index);
    sp_add(stage.world, other, &sp_mesh_component, NULL);
    assert_int_equal(test_stage_change(&stage, "Other", "Mesh.Emissive", "[0, 1, 0]").instances, 1);
    assert_true(shows_box_at(&stage, 0) && !shows_box_at(&stage, 2));
    sp_remove(stage.world, other, &sp_mesh_component);
    assert_int_equal(test_stage_draw(&stage).instances, 0);
    test_stage_close(&stage);
}

TEST(a_distant_sphere_has_fewer_triangles)
{
    test_stage stage = test_stage_open(one_box);
    test_set(stage.world, "Box", "Mesh.FilePath", "'builtin:sphere'");
    assert_int_equal(test_stage_change(&stage, "Box", "Transform.Position", "[0, 0, 9.1]").triangles, 760);
    assert_between(test_stage_change(&stage, "Box", "Transform.Position", "[0, 0, -30]").triangles, 12, 60);
    assert_true(shows_box_at(&stage, 0));
    test_stage_close(&stage);
}

TEST(higher_quality_smooths_edges)
{
    for (sp_quality quality = SP_QUALITY_LOW; quality <= SP_QUALITY_HIGH; quality++) {
        test_stage stage = test_stage_open(one_box);
        stage.desc.quality = quality;
        test_stage_change(&stage, "Box", "Transform.Rotation", "[0, 0, 20]");
        int mixed = 0;
        for (int pixel = 0; pixel < stage.width * stage.height; pixel++) {
            const uint8_t *color = sp_image_pixel(&stage.picture, pixel % stage.width, pixel / stage.width);
            mixed += color[2] > 10 && color[2] < 200;
        }
        assert_int_equal(mixed > 20, quality != SP_QUALITY_LOW);
        test_stage_close(&stage);
    }
}

TEST(a_size_that_cannot_be_drawn_is_refused_and_the_picture_kept)
{
    test_stage stage = test_stage_open(one_box);
    test_stage_draw(&stage);
    sp_error err;
    assert_false(sp_renderer_draw(stage.renderer, stage.world, &stage.view, 1, 0, 10, &err));
    assert_false(sp_renderer_draw(stage.renderer, stage.world, &stage.view, 1, 100000, 10, &err));
    assert_contains(err.message, "100000 x 10");
    sp_image kept = sp_renderer_read(stage.renderer);
    assert_int_equal(test_count_differences(&kept, &stage.picture, 0), 0);
    sp_image_deinit(&kept);
    test_stage_close(&stage);
}

TEST(the_extremes_of_every_field_draw_without_complaint)
{
    static const char *const changes[][3] = {
        {"A", "Transform.Scale", "[1e6, 1e6, 1e6]"},
        {"A", "Transform.Scale", "[1e-300, -1e-300, 1]"},
        {"A", "Transform.Scale", "[1, 1, 1]"},
        {"A", "Transform.Position", "[1e9, -1e9, 1e9]"},
        {"A", "Transform.Position", "[0, 0, 0]"},
        {"B", "Transform.Scale", "[1e6, 0, -1e6]"},
        {"B", "Transform.Scale", "[1, 1, 1]"},
        {"B", "Transform.Position", "[0, 1e9, 0]"},
        {"B", "Transform.Position", "[0, 0, -3]"},
        {"B", "Mesh.TileSize", "[1e-300, 1e6]"},
        {"B", "Mesh.FilePath", "'builtin:torus'"},
        {"B", "Mesh.FilePath", "'builtin:cube'"},
        {"B", "PointLight.Radius", "1e5"},
        {"B", "PointLight.Radius", "1e-300"},
        {"B", "PointLight.Intensity", "1e6"},
        {"Eye", "Transform.Position", "[1e9, -1e9, 1e9]"},
        {"Eye", "Transform.Position", "[0.5, 0.5, 0.5]"},
        {"Eye", "Camera.FOV", "179"},
        {"Eye", "Camera.FOV", "1"},
        {"Eye", "Camera.NearClip", "1e-4"},
        {"Eye", "Camera.FarClip", "1e9"},
    };
    test_stage stage = test_stage_open("{'entities': [{'tag': 'Eye', 'Camera': {}}, {'tag': 'A', 'Mesh': {}},"
                                       "{'tag': 'B', 'Mesh': {'Texture': 'a.png'}, 'PointLight': {}}]}");
    test_stage_paint(&stage, "a.png", 1, "w");
    assert_true(sp_node_set_parent(stage.world, test_entity(stage.world, "B"), test_entity(stage.world, "A"), NULL));
    stage.alpha = 0.5;
    sp_random random = sp_random_stream(1, "extremes");
    for (int i = 0; i < 120; i++) {
        const char *const *change = changes[sp_random_below(&random, SP_COUNT(changes))];
        stage.width = i % 10 ? 16 : 1;
        stage.height = i % 7 ? 9 : 1;
        assert_between(test_stage_change(&stage, change[0], change[1], change[2]).drawn, 0, 2);
    }
    test_stage_close(&stage);
}

TEST(the_drivers_complaints_reach_the_log)
{
    test_stage stage = test_stage_open(one_box);
    test_stage_draw(&stage);
    sp_gpu_buffer_bind_uniforms(&(sp_gpu_buffer){0}, 100000);
    sp_renderer_finish(stage.renderer);
    assert_contains(test_log(), "[GL]");
    test_log_capture();
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(occlusion_culling_leaves_little_and_changes_no_pixel),
        cmocka_unit_test(of_wide_ground_only_what_may_show_is_drawn),
        cmocka_unit_test(the_ground_that_is_left_out_under_a_road_leaves_no_hole),
        cmocka_unit_test(there_is_ground_under_a_road_whose_bank_a_lower_one_has_cut_away),
        cmocka_unit_test(colours_do_not_split_a_batch),
        cmocka_unit_test(what_is_static_and_unseen_costs_nothing),
        cmocka_unit_test(fifty_kilometres_from_the_origin_looks_the_same),
        cmocka_unit_test(paint_a_centimetre_above_a_road_wins_at_every_distance),
        cmocka_unit_test(a_move_is_blended_through_its_tick),
        cmocka_unit_test(hiding_deleting_and_reusing_an_index_are_followed),
        cmocka_unit_test(a_distant_sphere_has_fewer_triangles),
        cmocka_unit_test(higher_quality_smooths_edges),
        cmocka_unit_test(a_size_that_cannot_be_drawn_is_refused_and_the_picture_kept),
        cmocka_unit_test(the_extremes_of_every_field_draw_without_complaint),
        cmocka_unit_test(the_drivers_complaints_reach_the_log),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
