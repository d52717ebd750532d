/// All that is flat in a frame: the world pass, the screen pass and the UI.
#pragma once

#include "render/canvas/glyphs.h"
#include "render/canvas/items.h"
#include "render/canvas/pictures.h"
#include "render/eye.h"
#include "scene/debug_lines.h"

typedef struct sp_canvas_pass {
    const sp_world *world; ///< This and the next two are the frame's.
    double alpha;
    const sp_debug_lines *lines;
    const sp_debug_lines *guides; ///< Or NULL.

    const sp_rect *framed; ///< While it draws unframed: the part of the world that the game's camera sees.
    sp_batch batch;
    sp_pictures pictures;
    sp_glyphs glyphs;
    sp_items items[2]; ///< By sp_pass.
    sp_items squares;
    sp_gpu_layer canvas, window;
} sp_canvas_pass;

/// It borrows both, and must not move afterwards.
void sp_canvas_pass_init(sp_canvas_pass *pass, sp_shaders *shaders, sp_stock *stock);
void sp_canvas_pass_deinit(sp_canvas_pass *pass);

/// Before any other call of a frame. A 2D scene shows the `lines`, which may be NULL, over its world.
void sp_canvas_pass_begin(sp_canvas_pass *pass, const sp_world *world, double alpha, const sp_debug_lines *lines);

/// Draws the SpriteRenderers into a 3D view that is under way.
void sp_canvas_pass_draw_squares(sp_canvas_pass *pass, const sp_eye *eye);

/// The same for a 2D scene, whose canvas the mapping places in the layer.
void sp_canvas_pass_draw_flat_squares(sp_canvas_pass *pass, const sp_mapping *mapping);

/// Those of the guides that lie under the scene, or those over it.
void sp_canvas_pass_draw_guides(sp_canvas_pass *pass, const sp_mapping *to_layer, bool are_under);

/// Draws over a finished 3D view, or with NULL a whole 2D scene, for a window of that size.
/// Returns the layer that then holds the picture.
const sp_gpu_layer *sp_canvas_pass_draw(sp_canvas_pass *pass, const sp_gpu_layer *view, int width, int height);

/// The same with the canvas anywhere in the window, and all that lies outside it too.
const sp_gpu_layer *sp_canvas_pass_draw_unframed(sp_canvas_pass *pass, const sp_mapping *to_layer, int width,
                                                 int height);
