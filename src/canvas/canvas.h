/// The canvas that 2D things are drawn on, and how it sits in the window.
#pragma once

#include "canvas/plane.h"
#include "ecs/schedule.h"

typedef enum sp_canvas_mode {
    SP_CANVAS_AUTO,
    SP_CANVAS_2D,
    SP_CANVAS_3D,
} sp_canvas_mode;

typedef struct sp_canvas_settings {
    sp_canvas_mode mode;
    sp_color background;
} sp_canvas_settings;

/// The scene's "canvas" section.
extern const sp_resource sp_canvas_resource;

/// Whether the scene is 2D: the canvas is then all that is drawn, between black bars. Otherwise it lies over a 3D view
/// that fills the window.
bool sp_canvas_is_flat(const sp_world *world);

typedef enum sp_scaling {
    SP_SCALING_SMOOTH,
    SP_SCALING_SHARP,
    SP_SCALING_NATIVE, ///< Drawn straight at the window's resolution.
} sp_scaling;

extern const char *const sp_scaling_names[];

/// What a world knows of where it is shown. No file has it.
typedef struct sp_display {
    sp_vec2 canvas; ///< Its size, which is set before the first tick and never changes.
    sp_scaling scaling;
    sp_vec2 window, pointer; ///< In the window's pixels, as of this tick's input.
    bool has_ui;             ///< The scene has UI of its own. The UI, which lies above the canvas, sets it.
} sp_display;

extern const sp_resource sp_display_resource;

static inline const sp_display *sp_display_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_display_resource);
}

/// A system, before all that reads the pointer: takes it and the window's size from the input.
void sp_display_update(sp_world *world, const sp_tick *tick);

/// A plane of some size, scaled evenly into a window.
typedef struct sp_fit {
    sp_vec2 size;
    double scale;
    sp_vec2 offset; ///< Of its top left corner, in the window.
} sp_fit;

/// The canvas: as large as fits, and centred.
sp_fit sp_canvas_fit(const sp_world *world, sp_vec2 window);

/// The plane of the UI pass. It covers the canvas of a 2D scene, or else the whole window, and is just large enough
/// to hold 1280 x 720 units.
sp_fit sp_ui_fit(const sp_world *world, sp_vec2 window);

/// From that plane to the canvas, were the window just the canvas.
sp_mapping sp_canvas_from_ui(const sp_world *world);

/// A point of the window, in the plane. It may lie outside.
static inline sp_vec2 sp_fit_from_window(const sp_fit *fit, sp_vec2 point)
{
    return (sp_vec2){(point.x - fit->offset.x) / fit->scale, (point.y - fit->offset.y) / fit->scale};
}

/// The pointer, kept within the canvas.
sp_vec2 sp_canvas_pointer(const sp_world *world);
