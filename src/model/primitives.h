/// The built-in shapes.
#pragma once

typedef struct sp_primitive_settings {
    int sphere_stacks, sphere_slices;
    int torus_ring_segments, torus_tube_segments;
    double torus_ring_radius, torus_tube_radius;
} sp_primitive_settings;

#define SP_DEFAULT_PRIMITIVE_VALUES                                                                                    \
    .sphere_stacks = 20, .sphere_slices = 20, .torus_ring_segments = 40, .torus_tube_segments = 20,                    \
    .torus_ring_radius = 1, .torus_tube_radius = 0.3
