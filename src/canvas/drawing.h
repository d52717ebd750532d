/// What systems draw by themselves. The simulation only notes it; it shows until the next tick begins.
#pragma once

#include <sprawl/canvas.h>

#include "canvas/shape.h"
#include "canvas/sprite.h"
#include "canvas/text.h"
#include "ecs/function.h"

enum {
    SP_PASS_COUNT = SP_PASS_UI + 1,
    SP_MAX_STROKES = 200000, ///< In one pass of one tick; any more are left out.
};

typedef enum sp_stroke_kind {
    SP_STROKE_PICTURE,
    SP_STROKE_SHAPE,
    SP_STROKE_TEXT,
} sp_stroke_kind;

/// It is drawn as the component would be on an entity with that position and roll.
typedef struct sp_stroke {
    sp_stroke_kind kind;
    sp_vec2 position;
    double angle;
    bool clips;
    sp_rect clip; ///< In the pass's own units; nothing outside it is drawn.
    union {
        sp_picture picture;
        sp_shape_2d shape;
        sp_text_2d text;
    };
} sp_stroke;

typedef SP_ARRAY(sp_stroke) sp_strokes;

/// Copies the stroke, with its strings.
void sp_drawing_add(sp_world *world, sp_pass pass, const sp_stroke *stroke);

/// In the order made.
const sp_strokes *sp_drawing_strokes(const sp_world *world, sp_pass pass);

void sp_drawing_clear(sp_world *world, sp_pass pass);

/// A system, before all that draws: clears every pass.
void sp_drawing_begin(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_drawing_functions[];
