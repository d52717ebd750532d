#include "support/stage.h"

#define WALL_AT(x)                                                                                                     \
    "{" TEST_DARK ", 'entities': [{'Camera': {}, 'Transform': {'Position': [" x ", 0, 10]}}, "                         \
    "{'Mesh': {}, 'Transform': {'Position': [" x ", 0, -0.5], 'Scale': [100, 100, 1]}}]}"

/// The brightest green in the picture's middle column.
static int brightest_green(const sp_image *picture)
{
    int most = 0;
    for (int y = 0; y < picture->height; y++) {
        int green = sp_image_pixel(picture, picture->width / 2, y)[1];
        most = green > most ? green : most;
    }
    return most;
}

static int draw_line_at(test_stage *stage, sp_debug_lines *lines, double x, double z)
{
    lines->count = 0;
    sp_debug_add_line(lines, (sp_vec3){x - 2, 1, z}, (sp_vec3){x + 2, 1, z}, (sp_color){0, 1, 0, 1});
    test_stage_draw(stage);
    return brightest_green(&stage->picture);
}

TEST(a_line_is_bright_on_a_surface_faint_behind_it_and_gone_once_removed)
{
    for (int far = 0; far <= 1; far++) {
        double x = far ? 50000 : 0;
        sp_debug_lines lines = {0};
        test_stage stage = test_stage_open(far ? WALL_AT("50000") : WALL_AT("0"));
        stage.desc.lines = &lines;
        assert_int_equal(draw_line_at(&stage, &lines, x, 0), 255);
        assert_between(draw_line_at(&stage, &lines, x, -2), 80, 120);
        assert_int_equal(draw_line_at(&stage, &lines, x, -50), 0);
        sp_array_deinit(&lines);
        test_stage_draw(&stage);
        assert_int_equal(brightest_green(&stage.picture), 0);
        test_stage_close(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_bright_on_a_surface_faint_behind_it_and_gone_once_removed),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
