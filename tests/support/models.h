/// Loading, making and comparing model files.
#pragma once

#include "asset/loose_model.h"
#include "support/test.h"

#define TEST_ASSIMP_MODELS "/usr/share/assimp/models/"

/// Fails the test unless it loads. It lasts until the test program ends.
const sp_loose_model *test_load_loose(const char *path);
const sp_model *test_load_model(const char *path);

/// Why it does not load; fails the test if it does.
const char *test_model_refusal(const char *path);

/// The path of one of Assimp's test files; skips the test if they are not installed.
const char *test_assimp_model(const char *name);

/// A path for a file of that name, in a folder of its own.
const char *test_path(const char *name);

/// A glTF file with the members given (JSON written with '), and a buffer beside it. Accessor 0 is the corners of a
/// triangle, 1 is their texture coordinates, 2 is the times 0 and 1, and 3 is two rotations of opposite sign.
const char *test_write_gltf(const char *folder, const char *name, const char *members);
#define TEST_TRIANGLE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'nodes': [{'mesh': 0}]"

size_t test_count_indices(const sp_model *model, sp_topology topology);

typedef SP_ARRAY(sp_vec3) test_points;

/// Every vertex in model space, at a moment of a clip, or at rest if that is NULL. The caller deinits them.
test_points test_pose_model(const sp_model *model, const sp_clip *clip, double seconds);

/// The furthest that a point of either lies from the nearest of the other.
double test_points_gap(const test_points *a, const test_points *b);
