/// The built-in shapes.
#pragma once

#include "model/geometry.h"

typedef struct sp_primitive_settings {
    int sphere_stacks, sphere_slices;
    int torus_ring_segments, torus_tube_segments;
    double torus_ring_radius, torus_tube_radius;
} sp_primitive_settings;

#define SP_DEFAULT_PRIMITIVE_VALUES                                                                                    \
    .sphere_stacks = 20, .sphere_slices = 20, .torus_ring_segments = 40, .torus_tube_segments = 20,                    \
    .torus_ring_radius = 1, .torus_tube_radius = 0.3

typedef enum sp_primitive {
    SP_PRIMITIVE_CUBE,    ///< From -0.5 to 0.5.
    SP_PRIMITIVE_PLANE,   ///< From -0.5 to 0.5 in X and Z; seen from both sides.
    SP_PRIMITIVE_PYRAMID, ///< Its base is the plane's square, and its apex is at y = 0.8.
    SP_PRIMITIVE_SPHERE,  ///< Of radius 0.5.
    SP_PRIMITIVE_TORUS,   ///< Lies in XZ.
    SP_PRIMITIVE_COUNT,
} sp_primitive;

/// What follows "builtin:" in its path.
const char *sp_primitive_name(sp_primitive primitive);

/// The caller deinits it. Counts of segments are held between the fewest that make a solid and 1024.
sp_geometry sp_primitive_build(sp_primitive primitive, const sp_primitive_settings *settings);
