/// What C and the shaders agree on. Matrices are four columns.
#pragma once

#include <stdint.h>

enum {
    SP_FRAME_BINDING = 0,
    SP_PASS_BINDING = 1,
    SP_LIGHTING_BINDING = 9,
};

/// A surface's maps take the units before these, in the order of sp_map_kind.
enum {
    SP_SHADOW_UNIT = 5,
    SP_LAMP_LISTS_UNIT = 6,
    SP_LAMP_TABLE_UNIT = 7,
    SP_LINE_TABLE_UNIT = 8,
    SP_POSING_TABLE_UNIT = 9,
    SP_MORPH_TABLE_UNIT = 10,
    SP_VERTEX_DATA_UNIT = 15,
};

/// shaders/frame.glsl explains each member.
typedef struct sp_frame_uniforms {
    float sun_from_world[4][4];
    float up[4];
    float sun_color[4];
    float air[4];
    float ground[4];
    float horizon_color[4];
    float ambient_base[4];
    float ambient_slope[4][4];
    float mirrored[3][4];
    float shadow_origin[4];
    float shadow_scale[4];
    float shadow_reach[4];
    float cluster_scale[4];
    int32_t cluster_stride[4];
} sp_frame_uniforms;

typedef struct sp_pass_uniforms {
    float clip_from_world[4][4]; ///< For positions measured from the eye.
} sp_pass_uniforms;
