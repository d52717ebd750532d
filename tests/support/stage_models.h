/// Small glTF files for a stage to draw.
#pragma once

#include "support/stage.h"

/// A zeroed one is empty. Accessors are numbered in the order in which they are added.
typedef struct test_gltf {
    sp_text bytes, views, accessors;
    int count;
} test_gltf;

/// `width` is the numbers in one element: 1 to 4, or 16.
int test_gltf_floats(test_gltf *gltf, int width, const float *values, size_t elements);
int test_gltf_shorts(test_gltf *gltf, int width, const uint16_t *values, size_t elements);

/// Adds a square in XY, 2 m across, that faces +Z with its image upright. Returns its primitive's attributes.
const char *test_gltf_square(test_gltf *gltf, float x, float y, float z);

/// Saves the file in the stage's project, and empties `gltf`. `rest` is its nodes, meshes and so on, with ' for ";
/// the first node is the root.
void test_gltf_save(test_gltf *gltf, const test_stage *stage, const char *name, const char *rest);

/// A stage whose entity "Model" shows nothing yet, at the origin, seen from 6 m along +Z.
/// A blue "Wall" has its face at z = -1.
test_stage test_stage_open_for_model(const char *sky);

/// Gives "Model" that file, and draws.
sp_render_stats test_stage_show(test_stage *stage, const char *name);

#define TEST_HEAD_ON TEST_SUN("[0, 0, -1]")

/// The colour of a point in the plane z = 0.
#define assert_shows(stage, x, y, r, g, b) assert_vec3_near(test_stage_color(stage, x, y, 0), r, g, b, 2)
