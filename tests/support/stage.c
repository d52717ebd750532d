#include "support/stage.h"

#include "app/features.h"
#include "formats/images/image_file.h"
#include "platform/window.h"
#include "render/eye.h"
#include "scene/kept.h"
#include "scene/world_assets.h"

static sp_window *window;

int test_stage_set_up(__attribute__((unused)) void **state)
{
    sp_error err;
    window = sp_window_create(&(sp_window_desc){.title = "test", .width = 1, .height = 1, .unseen = true}, &err);
    assert_ok(window, err);
    return 0;
}

int test_stage_tear_down(__attribute__((unused)) void **state)
{
    sp_window_destroy(window);
    window = NULL;
    return 0;
}

test_stage test_stage_open(const char *scene)
{
    test_log_capture();
    test_stage stage = {.world = test_world_load(scene), .folder = test_folder(), .width = 240, .height = 180};
    stage.assets = sp_assets_create(stage.folder, &(sp_primitive_settings){SP_DEFAULT_PRIMITIVE_VALUES});
    sp_world_use_assets(stage.world, stage.assets);
    sp_error err;
    sp_problems problems = {0};
    assert_ok(sp_kept_claim(stage.world, "scene.json", &problems, &err), err);
    assert_int_equal(problems.listed.count, 0);
    sp_features_start(stage.world);
    stage.alpha = 1;
    stage.desc = (sp_renderer_desc){.quality = SP_QUALITY_LOW, .max_lights = -1};
    return stage;
}

void test_stage_close(test_stage *stage)
{
    sp_image_deinit(&stage->picture);
    sp_renderer_destroy(stage->renderer);
    sp_world_destroy(stage->world);
    sp_assets_destroy(stage->assets);
    if (strstr(test_log(), "[GL]") || strstr(test_log(), "[RENDER]")) {
        test_fail(__FILE__, __LINE__, "%s", test_log());
    }
}

void test_stage_paint(const test_stage *stage, const char *name, int width, const char *letters)
{
    enum {
        SCALE = 16, ///< Pixels a letter, so that filtering leaves the middle of each pure.
    };
    sp_image image = sp_image_blank(width * SCALE, (int)strlen(letters) / width * SCALE);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            char letter = letters[y / SCALE * width + x / SCALE];
            for (int channel = 0; channel < 4; channel++) {
                bool full = channel == 3 || letter == 'w' || letter == "rgb"[channel];
                sp_image_pixel(&image, x, y)[channel] = full ? 255 : 0;
            }
        }
    }
    sp_error err;
    assert_ok(sp_image_save_png(test_format("%s/%s", stage->folder, name), &image, &err), err);
    sp_image_deinit(&image);
}

sp_render_stats test_stage_draw(test_stage *stage)
{
    sp_error err;
    if (!stage->renderer) {
        stage->renderer = sp_renderer_create(&stage->desc, &err);
        assert_ok(stage->renderer, err);
    }
    stage->view = sp_view_blend(stage->world, stage->alpha);
    assert_ok(
        sp_renderer_draw(stage->renderer, stage->world, &stage->view, stage->alpha, stage->width, stage->height, &err),
        err);
    sp_image_deinit(&stage->picture);
    stage->picture = sp_renderer_read(stage->renderer);
    return sp_renderer_stats(stage->renderer);
}

sp_render_stats test_stage_change(test_stage *stage, const char *tag, const char *path, const char *json)
{
    test_set(stage->world, tag, path, json);
    test_world_step(stage->world, NULL, 1);
    return test_stage_draw(stage);
}

sp_vec3 test_stage_color(const test_stage *stage, double x, double y, double z)
{
    sp_eye eye = sp_eye_of(&stage->view, stage->width, stage->height);
    sp_vec3 seen = sp_basis_measure(&eye.axes, sp_vec3_sub((sp_vec3){x, y, z}, eye.position));
    sp_vec2 at = {seen.x / seen.z / eye.slope.x, seen.y / seen.z / eye.slope.y};
    if (seen.z <= 0 || fabs(at.x) > 1 || fabs(at.y) > 1) {
        test_fail(__FILE__, __LINE__, "(%g, %g, %g) is out of view", x, y, z);
    }
    const uint8_t *pixel =
        sp_image_pixel(&stage->picture, sp_screen_cell(at.x, stage->width), sp_screen_cell(-at.y, stage->height));
    return (sp_vec3){pixel[0], pixel[1], pixel[2]};
}

int test_count_differences(const sp_image *a, const sp_image *b, int tolerance)
{
    assert_true(a->width == b->width && a->height == b->height);
    int count = 0;
    for (size_t i = 0; i < (size_t)a->width * (size_t)a->height; i++) {
        bool differs = false;
        for (size_t channel = 4 * i; channel < 4 * i + 4; channel++) {
            differs = differs || abs(a->pixels[channel] - b->pixels[channel]) > tolerance;
        }
        count += differs;
    }
    return count;
}

int test_stage_compare_with_fresh(const test_stage *stage, int tolerance)
{
    test_stage fresh = *stage;
    fresh.renderer = NULL;
    fresh.picture = (sp_image){0};
    fresh.desc.no_occlusion_culling = true;
    test_stage_draw(&fresh);
    int count = test_count_differences(&stage->picture, &fresh.picture, tolerance);
    sp_image_deinit(&fresh.picture);
    sp_renderer_destroy(fresh.renderer);
    return count;
}
