/// A stage for 2D scenes.
#pragma once

#include "canvas/canvas.h"
#include "support/stage.h"

/// Its canvas and picture are 200 x 100. "quad.png" is 2 x 2: red and green over blue and white.
test_stage test_canvas_open(const char *entities);

void test_canvas_resize(const test_stage *stage, sp_vec2 canvas, sp_scaling scaling);

/// A pixel of the last picture as a letter of "krgybmcw", whose place there has a bit for each of red, green and blue
/// that is full; '?' if any is neither full nor 0.
char test_letter_at(const test_stage *stage, int x, int y);

/// The box round the pixels that are not black.
sp_rect test_lit_box(const test_stage *stage);

#define assert_letter(stage, x, y, letter) assert_int_equal(test_letter_at(stage, x, y), letter)

#define assert_rect_near(rect, left, top, across, down, tolerance)                                                     \
    do {                                                                                                               \
        sp_rect found_ = (rect);                                                                                       \
        assert_vec3_near(((sp_vec3){found_.x, found_.y, 0}), left, top, 0, tolerance);                                 \
        assert_vec3_near(((sp_vec3){found_.width, found_.height, 0}), across, down, 0, tolerance);                     \
    } while (0)
