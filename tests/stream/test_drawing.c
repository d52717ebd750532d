#include "support/cells.h"
#include "support/stage.h"

#include "scene/transform.h"

#define BLOCK(x)                                                                                                       \
    "{'entities': [{}, {'id': 1, 'Streamed': {}, 'Transform': {'Position': [" #x                                       \
    ", 0, 0]}, 'Plot': {'Size': [90, 90]}},"                                                                           \
    "{'parent': 1, 'Building': {'Style': 'Tower', 'Storeys': 30, 'Size': [30, 30]}},"                                  \
    "{'parent': 1, 'Transform': {'Position': [0, 0, 30]}, 'Building': {'Style': 'Shop'}},"                             \
    "{'parent': 1, 'Transform': {'Position': [-30, 0, 9]}, 'Mesh': {'FilePath': 'builtin:palm'}},"                     \
    "{'parent': 1, 'Transform': {'Position': [-30, 0, -4]}, 'Mesh': {'FilePath': 'builtin:sedan'}, 'Vehicle': {}}]}"

#define EYE(x) "{'entities': [{'Camera': {}, 'Transform': {'Position': [" #x ", 20, 0], 'Rotation': [0, -90, 0]}}]}"

static test_stage open_with_cells(const char *scene, const char *cells)
{
    const char *root = test_cells(cells);
    test_stage stage = test_stage_open(scene);
    sp_stream_attach(stage.world, root, test_format("%s/scene.json", root), false);
    test_world_step(stage.world, NULL, 1);
    return stage;
}

static void move_eye(test_stage *stage, double x, int ticks)
{
    sp_transform_set_world_position(stage->world, test_entity(stage->world, "Eye"), (sp_vec3){x, 20, 0});
    test_world_step(stage->world, NULL, ticks);
}

TEST(what_cells_and_sites_bring_compiles_no_shader)
{
    test_stage stage = open_with_cells(
        "{'weather': {'Hour': 22}, 'streaming': {'SkylineDistance': 900}, 'entities': ["
        "{'tag': 'Eye', 'Camera': {}, 'Transform': {'Position': [-9000, 20, 0], 'Rotation': [-10, -90, 0]}},"
        "{'Road': {'Points': [[1000, 0, 0], [2050, 0, 0]], 'LampSpacing': 30, 'TreeSpacing': 30}}]}",
        BLOCK(2100));
    sp_render_stats first = test_stage_draw(&stage);
    sp_renderer_compile_ahead(stage.renderer);
    test_stage_draw(&stage);
    sp_render_stats last = first;
    for (int x = 900; x < 2060; x += 80) {
        move_eye(&stage, x, 50);
        last = test_stage_draw(&stage);
        assert_int_equal(last.shaders_compiled, 0);
    }
    assert_int_equal(sp_stream_stats_of(stage.world).loaded, 1);
    assert_true(last.drawn >= first.drawn + 5);
    test_stage_close(&stage);
}

TEST(a_stand_in_looks_like_its_cell_from_the_load_distance)
{
    test_stage stage = open_with_cells("{'entities': [{'tag': 'Eye', 'Camera': {'FOV': 20},"
                                       " 'Transform': {'Position': [-300, 20, 0], 'Rotation': [0, -90, 0]}}]}",
                                       BLOCK(260));
    test_stage_draw(&stage);
    sp_image from_afar = stage.picture;
    stage.picture = (sp_image){0};
    assert_int_equal(sp_stream_stats_of(stage.world).skylines, 1);
    sp_stream_settings *settings = sp_resource_modify(stage.world, &sp_stream_settings_resource);
    settings->load_distance = 1000;
    test_world_step(stage.world, NULL, 120);
    test_stage_draw(&stage);
    assert_int_equal(sp_stream_stats_of(stage.world).skylines, 0);
    int swapped = test_count_differences(&from_afar, &stage.picture, 40);
    settings->load_distance = settings->skyline_distance = 0;
    test_world_step(stage.world, NULL, 120);
    test_stage_draw(&stage);
    assert_true(swapped * 4 < test_count_differences(&from_afar, &stage.picture, 40));
    sp_image_deinit(&from_afar);
    test_stage_close(&stage);
}

TEST(a_parked_view_of_cells_is_as_steady_at_50_km_as_at_the_origin)
{
    test_stage near = open_with_cells(EYE(0), BLOCK(100));
    test_stage far = open_with_cells(EYE(50000), BLOCK(50100));
    test_world_step(near.world, NULL, 200);
    test_world_step(far.world, NULL, 200);
    test_stage_draw(&near);
    assert_true(test_stage_draw(&far).drawn >= 4);
    assert_in_range(test_count_differences(&near.picture, &far.picture, 2), 0, near.width * near.height / 200);
    sp_image before = far.picture;
    far.picture = (sp_image){0};
    test_world_step(far.world, NULL, 7);
    test_stage_draw(&far);
    assert_int_equal(test_count_differences(&before, &far.picture, 0), 0);
    sp_image_deinit(&before);
    test_stage_close(&far);
    test_stage_close(&near);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_cells_and_sites_bring_compiles_no_shader),
        cmocka_unit_test(a_stand_in_looks_like_its_cell_from_the_load_distance),
        cmocka_unit_test(a_parked_view_of_cells_is_as_steady_at_50_km_as_at_the_origin),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
