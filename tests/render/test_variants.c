#include <sprawl/weather.h>

#include "support/stage.h"

static test_stage open_street(void)
{
    test_stage stage = test_stage_open(
        "{'entities': [{'Transform': {'Position': [0, 2, 7], 'Rotation': [-10, 0, 0]}, 'Camera': {}},"
        "{'Transform': {'Scale': [40, 1, 40]}, 'Mesh': {'FilePath': 'builtin:plane', 'Color': [0.4, 0.4, 0.4]}},"
        "{'Transform': {'Position': [2, 3, 0]}, 'PointLight': {'OnlyAtNight': true}},"
        "{'tag': 'New', 'Transform': {'Position': [0, 0.5, 0], 'Rotation': [0, 40, 0]}, 'Mesh': {'FilePath': ''}}]}");
    test_stage_draw(&stage);
    sp_renderer_compile_ahead(stage.renderer);
    assert_true(test_stage_draw(&stage).shaders_compiled > 0);
    return stage;
}

/// A stand-in draws what the exact variant of a new renderer does.
static void change_and_compare(test_stage *stage, const char *path, const char *json)
{
    assert_int_equal(test_stage_change(stage, "New", path, json).shaders_compiled, 0);
    assert_between(test_stage_compare_with_fresh(stage, 16), 0, 60);
}

TEST(no_hour_or_weather_compiles_a_shader_after_loading)
{
    test_stage stage = open_street();
    for (sp_weather_state weather = SP_WEATHER_SUNNY; weather <= SP_WEATHER_SMOG; weather++) {
        for (int hour = 0; hour < 24; hour += 6) {
            assert_true(sp_weather_set(stage.world, weather, 0, NULL) && sp_weather_set_hour(stage.world, hour, NULL));
            if (weather == SP_WEATHER_STORM) {
                sp_weather_strike(stage.world);
            }
            test_world_step(stage.world, NULL, 2);
            assert_int_equal(test_stage_draw(&stage).shaders_compiled, 0);
        }
    }
    test_stage_close(&stage);
}

TEST(nothing_that_is_spawned_compiles_a_shader_and_it_looks_as_it_should)
{
    test_stage stage = open_street();
    test_stage_paint(&stage, "a.png", 2, "rgbw");
    change_and_compare(&stage, "Mesh.FilePath", "'builtin:person'");
    change_and_compare(&stage, "Mesh.FilePath", "'builtin:sedan'");
    test_set(stage.world, "New", "Mesh.TileSize", "[1, 1]");
    change_and_compare(&stage, "Mesh.Texture", "'a.png'");
    change_and_compare(&stage, "Mesh.FilePath", "'builtin:cube'");
    change_and_compare(&stage, "Mesh.Color", "[1, 1, 1, 0.5]");
    change_and_compare(&stage, "Mesh.Pipeline", "'unlit'");
    change_and_compare(&stage, "Mesh.Pipeline", "'renderware'");
    test_set(stage.world, "New", "Mesh.Pipeline", "''");
    test_set(stage.world, "New", "Transform.Rotation", "[-90, 0, 0]");
    change_and_compare(&stage, "Mesh.FilePath", "'builtin:plane'");
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_hour_or_weather_compiles_a_shader_after_loading),
        cmocka_unit_test(nothing_that_is_spawned_compiles_a_shader_and_it_looks_as_it_should),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
