#include "support/canvas.h"

test_stage test_canvas_open(const char *entities)
{
    test_stage stage = test_stage_open(test_format("{'entities': [%s]}", entities));
    stage.width = 200;
    stage.height = 100;
    test_canvas_resize(&stage, (sp_vec2){200, 100}, SP_SCALING_NATIVE);
    test_stage_paint(&stage, "quad.png", 2, "rgbw");
    return stage;
}

void test_canvas_resize(const test_stage *stage, sp_vec2 canvas, sp_scaling scaling)
{
    sp_display *display = sp_resource_modify(stage->world, &sp_display_resource);
    *display = (sp_display){.canvas = canvas, .scaling = scaling, .window = canvas};
}

char test_letter_at(const test_stage *stage, int x, int y)
{
    const uint8_t *pixel = sp_image_pixel(&stage->picture, x, y);
    int bits = 0;
    for (int channel = 0; channel < 3; channel++) {
        if (pixel[channel] != 0 && pixel[channel] != 255) {
            return '?';
        }
        bits |= (pixel[channel] == 255) << channel;
    }
    return "krgybmcw"[bits];
}

sp_rect test_lit_box(const test_stage *stage)
{
    sp_vec2 least = {INFINITY, INFINITY};
    sp_vec2 most = {0};
    for (int y = 0; y < stage->picture.height; y++) {
        for (int x = 0; x < stage->picture.width; x++) {
            if (test_letter_at(stage, x, y) != 'k') {
                least = (sp_vec2){fmin(least.x, x), fmin(least.y, y)};
                most = (sp_vec2){fmax(most.x, x + 1), fmax(most.y, y + 1)};
            }
        }
    }
    return most.x > 0 ? (sp_rect){least.x, least.y, most.x - least.x, most.y - least.y} : (sp_rect){0};
}
