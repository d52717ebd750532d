/// Drawing a scene to an image, and looking at its pixels.
#pragma once

#include "asset/assets.h"
#include "render/renderer.h"
#include "support/world.h"

/// A scene's sections for light that is easy to reason about: no fog or tone mapping, and either no sun or no ambient
/// light.
#define TEST_DARK "'skybox': {'SunIntensity': 0, 'AmbientIntensity': 0, 'FogDensity': 0, 'ToneMapping': false}"
#define TEST_SUN(direction)                                                                                            \
    "'skybox': {'SunDirection': " direction                                                                            \
    ", 'SunColor': [1, 1, 1], 'AmbientIntensity': 0, 'FogDensity': 0, 'ToneMapping': false}"

/// Change `desc`, `width` and `height` before the first draw, and `alpha` before any.
typedef struct test_stage {
    sp_world *world;
    const char *folder; ///< The project's.
    sp_assets *assets;
    sp_renderer_desc desc;
    int width, height;
    double alpha;

    sp_renderer *renderer;
    sp_view view;
    sp_image picture;
} test_stage;

/// The group set-up and tear-down of a test program that draws.
int test_stage_set_up(void **state);
int test_stage_tear_down(void **state);

/// Starts a scene written with ' for ", and starts capturing the log.
test_stage test_stage_open(const char *scene);

/// Fails if the graphics driver or the renderer has complained.
void test_stage_close(test_stage *stage);

/// Saves an image in the project, from rows of letters: k, r, g, b and w are black, red, green, blue and white.
void test_stage_paint(const test_stage *stage, const char *name, int width, const char *letters);

/// Draws the world through its own view, into `picture`.
sp_render_stats test_stage_draw(test_stage *stage);

/// Sets a field as test_set does, runs a tick and draws.
sp_render_stats test_stage_change(test_stage *stage, const char *tag, const char *path, const char *json);

/// The red, green and blue (0..255) of the last picture, where it shows this point of the world.
sp_vec3 test_stage_color(const test_stage *stage, double x, double y, double z);

/// How many pixels differ by more than `tolerance` in some channel.
int test_count_differences(const sp_image *a, const sp_image *b, int tolerance);

/// The same between the last picture and one from a new renderer, which has cached nothing and culls by no occlusion.
int test_stage_compare_with_fresh(const test_stage *stage, int tolerance);
