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
    SP_STROKE_POLYGON,
} sp_stroke_kind;

/// A filled convex shape, with up to SP_MAX_POLYGON_SIDES corners in either order.
typedef struct sp_polygon_2d {
    const sp_vec2 *corners;
    size_t count;
    sp_color color;
    bool is_soft; ///< Its edge fades over a pixel.
} sp_polygon_2d;

/// Who made a stroke. While the game is paused, what was drawn in play stays on show, and the rest is drawn afresh.
typedef enum sp_stroke_source {
    SP_DRAWN_IN_PLAY,
    SP_DRAWN_ALWAYS,
    SP_DRAWN_BY_UI,
} sp_stroke_source;

/// It is drawn as the component would be on an entity with that position and roll.
typedef struct sp_stroke {
    sp_stroke_kind kind;
    sp_vec2 position;
    double angle;
    sp_stroke_source source; ///< Set by sp_drawing_add.
    bool clips;
    sp_rect clip; ///< In the pass's own units; nothing outside it is drawn.
    union {
        sp_picture picture;
        sp_shape_2d shape;
        sp_text_2d text;
        sp_polygon_2d polygon;
    };
} sp_stroke;

typedef SP_ARRAY(sp_stroke) sp_strokes;

/// Copies the stroke, with its strings and corners. One for the screen goes to the world that is shown, unless the UI
/// made it.
void sp_drawing_add(sp_world *world, sp_pass pass, const sp_stroke *stroke);

/// In the order made.
const sp_strokes *sp_drawing_strokes(const sp_world *world, sp_pass pass);

void sp_drawing_clear(sp_world *world, sp_pass pass);

/// Says who makes the strokes that follow. Put SP_DRAWN_IN_PLAY back afterwards.
void sp_drawing_set_source(sp_world *world, sp_stroke_source source);

/// Takes out the strokes of that source, and of those after it.
void sp_drawing_remove_from(sp_world *world, sp_pass pass, sp_stroke_source source);

/// Gives another world this tick's strokes on the screen, in place of its own.
void sp_drawing_carry(const sp_world *from, sp_world *to);

/// A system, before all that draws: clears every pass, but for what outlasts a pause.
void sp_drawing_begin(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_drawing_functions[];
