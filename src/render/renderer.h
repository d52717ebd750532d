/// Draws a world into an off-screen picture. It reads the world and never writes to it.
/// Every call needs the OpenGL context that was current when the renderer was made.
#pragma once

#include "canvas/plane.h"
#include "core/profiler.h"
#include "model/image.h"
#include "render/pipelines/catalog.h"
#include "scene/camera.h"
#include "scene/debug_lines.h"

typedef enum sp_quality {
    SP_QUALITY_AUTO, ///< Low on a software rasteriser, otherwise high.
    SP_QUALITY_LOW,
    SP_QUALITY_MEDIUM,
    SP_QUALITY_HIGH,
} sp_quality;

/// Becomes `#define name value` in every shader. The caller has checked that both are safe to paste.
typedef struct sp_shader_constant {
    const char *name, *value;
} sp_shader_constant;

/// The renderer borrows `catalog`, `profiler` and `lines`, which may be NULL.
typedef struct sp_renderer_desc {
    sp_quality quality;
    double scale; ///< The view is drawn this many times as large as the picture, and stretched to it; 0 is 1.
    const sp_shader_constant *constants;
    size_t constant_count;
    int max_lights;      ///< How many lamps may shine at once, nearest first; below 0 for no limit.
    sp_catalog *catalog; ///< The next picture follows any change to it.
    sp_profiler *profiler;
    const sp_debug_lines *lines; ///< Whatever it holds at the time is drawn over each picture.
    bool no_occlusion_culling;   ///< Draws all that is in the view; for checking that the picture is the same.
} sp_renderer_desc;

/// The last frame's work.
typedef struct sp_render_stats {
    int instances;        ///< In the world.
    int in_frustum;       ///< Tested one by one and found inside the view.
    int drawn;            ///< Left after occlusion culling.
    int updated;          ///< Whose record had to be refreshed.
    int draw_calls;       ///< In all passes.
    int triangles;        ///< In all passes.
    int quads;            ///< On the canvas.
    int lights;           ///< Point and spot lights that shone.
    int cascades_redrawn; ///< Whose static part was drawn again.
    int shaders_compiled; ///< Programs.
} sp_render_stats;

typedef struct sp_renderer sp_renderer;
struct sp_gpu_layer;

sp_renderer *sp_renderer_create(const sp_renderer_desc *desc, sp_error *err);
void sp_renderer_destroy(sp_renderer *renderer);

/// Draws the world `alpha` (0..1) of the way through its last tick. A renderer follows one exterior and its
/// interiors for its whole life, and keeps what it knows of each while another is drawn.
/// Fails only if a picture of that size cannot be made.
bool sp_renderer_draw(sp_renderer *renderer, const sp_world *world, const sp_view *view, double alpha, int width,
                      int height, sp_error *err);

/// For an editor: only what is 3D, from `view`; or, if that is NULL, only what is 2D, with the canvas placed in the
/// picture by `canvas`, and nothing cut off at its edges.
bool sp_renderer_draw_part(sp_renderer *renderer, const sp_world *world, const sp_view *view, const sp_mapping *canvas,
                           int width, int height, sp_error *err);

/// Replaces the description's `scale`, which must be above 0.
void sp_renderer_set_scale(sp_renderer *renderer, double scale);

/// Borrows lines in the canvas's pixels, for a 2D scene; NULL for none. Those whose z is below 0 lie under it.
void sp_renderer_set_guides(sp_renderer *renderer, const sp_debug_lines *guides);

/// At first a picture waits for every image in it. One that does not is drawn without those that are still loading.
void sp_renderer_wait_for_images(sp_renderer *renderer, bool waits);

/// The next picture compiles all the shaders that later ones will use, in any light or weather and whatever is spawned.
/// Without this, each is compiled by the first picture that needs it.
void sp_renderer_compile_ahead(sp_renderer *renderer);

/// Compiles every shader file in its most general form. Call it before the first picture.
void sp_renderer_check_shaders(sp_renderer *renderer, sp_problems *problems);

/// Copies the last picture to the window's framebuffer, which has the given size.
void sp_renderer_present(sp_renderer *renderer, int width, int height);

/// Stretches it over a layer, which then reads as opaque.
void sp_renderer_copy(sp_renderer *renderer, const struct sp_gpu_layer *layer);

/// Waits until the last picture is finished.
void sp_renderer_finish(sp_renderer *renderer);

/// The last picture, which the caller deinits.
sp_image sp_renderer_read(sp_renderer *renderer);

sp_render_stats sp_renderer_stats(const sp_renderer *renderer);
