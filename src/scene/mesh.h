/// Something to draw, and the look of its surface.
#pragma once

#include "ecs/component.h"

/// Tracked: write it through sp_modify.
typedef struct sp_mesh {
    char *file_path;
    sp_color color;
    char *texture, *specular_map, *normal_map;
    sp_vec2 tile_size;
    double roughness, specular;
    sp_color emissive;
    bool cast_shadows;
} sp_mesh;

extern const sp_component sp_mesh_component;

/// For code that builds a mesh: start from a copy of this.
extern const sp_mesh sp_mesh_defaults;
