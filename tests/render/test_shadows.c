#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/sky.h"
#include "support/stage.h"

/// Sunlight at 45 degrees lights white, level ground to this.
enum {
    LIT = 219,
};

/// A 2 m box on white ground. Its shadow runs from x = 1 to x = 3.
static test_stage open_yard(void)
{
    return test_stage_open("{" TEST_SUN(
        "[1, -1, 0]") ", 'entities': ["
                      "{'tag': 'Eye', 'Transform': {'Position': [1, 7, 7], 'Rotation': [-45, 0, 0]}, 'Camera': {}},"
                      "{'Transform': {'Position': [0, -0.5, 0], 'Scale': [2000, 1, 2000]}, 'Mesh': {'Specular': 0}},"
                      "{'tag': 'Box', 'Transform': {'Position': [0, 1, 0], 'Scale': [2, 2, 2]}, 'Mesh': {'Specular': "
                      "0}}]}");
}

#define assert_ground(stage, east, south, brightness)                                                                  \
    assert_near(test_stage_color(stage, east, 0, south).x, brightness, 2)

/// A few texels on an edge may round the other way when a tile is drawn as part of a different patch.
#define assert_same_as_fresh(stage) assert_between(test_stage_compare_with_fresh(stage, 2), 0, 8)

static void rest(test_stage *stage)
{
    int width = stage->width;
    stage->width = 8;
    test_world_step(stage->world, NULL, 1);
    for (int frame = 0; frame < 62; frame++) {
        test_stage_draw(stage);
    }
    stage->width = width;
    test_stage_draw(stage);
}

TEST(a_shadow_starts_at_its_casters_foot_and_ends_where_it_should)
{
    for (sp_quality quality = SP_QUALITY_LOW; quality <= SP_QUALITY_HIGH; quality++) {
        test_stage stage = open_yard();
        stage.desc.quality = quality;
        test_stage_draw(&stage);
        assert_ground(&stage, 1.1, 0.8, 0);
        assert_ground(&stage, 2.75, 0, 0);
        assert_ground(&stage, 3.2, 0, LIT);
        assert_ground(&stage, 2, 1.2, LIT);
        assert_near(test_stage_color(&stage, 0, 2, 0).x, LIT, 2);
        test_stage_close(&stage);
    }
}

TEST(edges_are_soft)
{
    test_stage stage = open_yard();
    test_set(stage.world, "Eye", "Camera.FOV", "4");
    test_stage_change(&stage, "Eye", "Transform.Position", "[3, 7, 7]");
    int between = 0;
    for (int x = 0; x < stage.width; x++) {
        int value = sp_image_pixel(&stage.picture, x, stage.height / 2)[0];
        between += value > 10 && value < LIT - 10;
    }
    assert_between(between, 8, 40);
    test_stage_close(&stage);
}

TEST(open_ground_never_shades_itself)
{
    test_stage stage = open_yard();
    test_set(stage.world, "Box", "Mesh.FilePath", "''");
    test_stage_change(&stage, "Eye", "Transform.Rotation", "[-25, 30, 0]");
    static const sp_vec3 directions[] = {{0, -1, 0}, {1, -1, 0.3}, {-1, -0.3, 1}, {0.2, -0.05, 1}};
    for (size_t i = 0; i < SP_COUNT(directions); i++) {
        sp_sky *sky = sp_resource_modify(stage.world, &sp_sky_resource);
        sky->sun_direction = directions[i];
        sky->shadow_distance = 200;
        assert_true(test_stage_draw(&stage).cascades_redrawn > 0);
        sky->shadow_distance = 0;
        assert_int_equal(test_stage_compare_with_fresh(&stage, 1), 0);
    }
    test_stage_close(&stage);
}

TEST(cast_shadows_and_the_shadow_distance_turn_a_shadow_off)
{
    test_stage stage = open_yard();
    test_stage_draw(&stage);
    test_stage_change(&stage, "Box", "Mesh.CastShadows", "false");
    assert_ground(&stage, 2, 0, LIT);
    test_stage_change(&stage, "Box", "Mesh.CastShadows", "true");
    assert_ground(&stage, 2, 0, 0);
    sp_sky *sky = sp_resource_modify(stage.world, &sp_sky_resource);
    static const double distances[] = {9, 12, 0, 10000, 1e-9};
    for (size_t i = 0; i < SP_COUNT(distances); i++) {
        sky->shadow_distance = distances[i];
        test_stage_draw(&stage);
        assert_ground(&stage, 2, 0, distances[i] > 10 ? 0 : LIT);
    }
    test_stage_close(&stage);
}

TEST(a_caster_far_out_of_view_still_shades)
{
    test_stage stage = open_yard();
    test_stage_change(&stage, "Box", "Transform.Position", "[-3000, 3000, 0]");
    assert_ground(&stage, 0, 0, 0);
    assert_ground(&stage, 3, 0, LIT);
    test_stage_close(&stage);
}

TEST(a_mover_takes_its_shadow_along_without_redrawing_the_cache)
{
    test_stage stage = open_yard();
    test_stage_draw(&stage);
    assert_true(test_stage_change(&stage, "Box", "Transform.Position", "[0, 1, 2.5]").cascades_redrawn > 0);
    assert_ground(&stage, 2, 0, LIT);
    assert_ground(&stage, 2, 2.5, 0);
    assert_int_equal(test_stage_change(&stage, "Box", "Transform.Position", "[0, 1, -3]").cascades_redrawn, 0);
    assert_ground(&stage, 2, 2.5, LIT);
    assert_ground(&stage, 2, -3, 0);
    assert_same_as_fresh(&stage);

    // At rest it joins the cache, and costs nothing more.
    rest(&stage);
    assert_ground(&stage, 2, -3, 0);
    assert_same_as_fresh(&stage);
    sp_render_stats stats = test_stage_draw(&stage);
    assert_int_equal(stats.updated + stats.cascades_redrawn, 0);
    assert_between(stats.draw_calls, 2, 3);

    sp_world_delete_entity(stage.world, test_entity(stage.world, "Box"));
    test_stage_draw(&stage);
    assert_ground(&stage, 2, -3, LIT);
    test_stage_close(&stage);
}

TEST(a_mover_behind_a_wall_is_drawn_only_if_its_shadow_comes_out)
{
    test_stage stage = open_yard();
    sp_entity wall = sp_node_spawn(stage.world, "Wall");
    sp_add(stage.world, wall, &sp_mesh_component, NULL);
    test_set(stage.world, "Wall", "Transform.Position", "[-9, 0, 3]");
    test_set(stage.world, "Wall", "Transform.Scale", "[20.4, 20, 0.5]");
    test_set(stage.world, "Wall", "Mesh.CastShadows", "false");
    test_world_step(stage.world, NULL, 1);
    test_stage_draw(&stage);
    test_stage_change(&stage, "Box", "Transform.Position", "[-6, 1, 0]");
    int hidden = test_stage_change(&stage, "Box", "Transform.Position", "[-7, 1, 0]").triangles;
    assert_true(test_stage_change(&stage, "Box", "Transform.Position", "[0, 1, 0]").triangles > hidden);
    assert_ground(&stage, 2.5, 0, 0);
    test_stage_close(&stage);
}

static const char *random_place(sp_random *random, double height)
{
    double x = sp_random_range(random, -25, 25);
    return test_format("[%g, %g, %g]", x, height, sp_random_range(random, -40, 10));
}

TEST(cached_shadows_equal_fresh_ones_whatever_changes)
{
    sp_random random = sp_random_stream(1, "shadows");
    sp_text scene = {0};
    sp_text_append(&scene, "{'entities': [{'tag': 'Eye', 'Camera': {}},"
                           "{'Transform': {'Scale': [9000, 1, 9000]}, 'Mesh': {'FilePath': 'builtin:plane'}}");
    for (int i = 0; i < 40; i++) {
        sp_text_printf(&scene, ", {'tag': 'B%d', 'Transform': {'Position': %s, 'Scale': [2, 6, 3]}, 'Mesh': {}}", i,
                       random_place(&random, 3));
    }
    test_stage stage = test_stage_open(test_format("%s]}", scene.chars));
    sp_text_deinit(&scene);
    for (int step = 0; step < 12; step++) {
        test_set(stage.world, "Eye", "Transform.Rotation", test_format("[-35, %d, 0]", step % 3 * 40 - 40));
        test_stage_change(&stage, "Eye", "Transform.Position", step == 7 ? "[4000, 9, 0]" : random_place(&random, 9));
        sp_world_delete_entity(stage.world, test_entity(stage.world, test_format("B%d", 20 + step)));
        test_stage_change(&stage, test_format("B%d", step % 5), "Transform.Position", random_place(&random, 3));
        assert_same_as_fresh(&stage);
    }
    test_stage_close(&stage);
}

TEST(a_shadows_edge_holds_still_while_the_eye_moves)
{
    test_stage stage = open_yard();
    test_set(stage.world, "Eye", "Camera.FOV", "4");
    test_stage_change(&stage, "Eye", "Transform.Position", "[3, 7, 7]");
    double edge = 2.85;
    while (edge < 3.1 && test_stage_color(&stage, edge, 0, 0).x < LIT * 0.75) {
        edge += 0.001;
    }
    for (int step = 1; step < 8; step++) {
        test_stage_change(&stage, "Eye", "Transform.Position", test_format("[%g, 7, 7]", 3 + 0.011 * step));
        assert_near(test_stage_color(&stage, edge, 0, 0).x, LIT * 0.75, 15);
    }
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_starts_at_its_casters_foot_and_ends_where_it_should),
        cmocka_unit_test(edges_are_soft),
        cmocka_unit_test(open_ground_never_shades_itself),
        cmocka_unit_test(cast_shadows_and_the_shadow_distance_turn_a_shadow_off),
        cmocka_unit_test(a_caster_far_out_of_view_still_shades),
        cmocka_unit_test(a_mover_takes_its_shadow_along_without_redrawing_the_cache),
        cmocka_unit_test(a_mover_behind_a_wall_is_drawn_only_if_its_shadow_comes_out),
        cmocka_unit_test(cached_shadows_equal_fresh_ones_whatever_changes),
        cmocka_unit_test(a_shadows_edge_holds_still_while_the_eye_moves),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
