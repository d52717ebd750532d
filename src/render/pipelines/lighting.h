/// The frame's lights in display values, for every pipeline but the standard one. A zeroed one is empty.
#pragma once

#include "render/lamps.h"

enum {
    SP_MAX_PIPELINE_LIGHTS = 64,
    SP_MAX_DIRECTIONAL_LIGHTS = 8,
};

/// shaders/pipeline.glsl explains each member.
typedef struct sp_lighting_uniforms {
    float eye[4], to_sun[4], sun_color[4], ambient[4];
    struct {
        float place[4], color[4], cone[4];
    } lights[SP_MAX_PIPELINE_LIGHTS];
    struct {
        float towards[4], color[4];
    } directional[SP_MAX_DIRECTIONAL_LIGHTS];
} sp_lighting_uniforms;

typedef struct sp_lighting_frame {
    sp_lamps *lamps;
    const sp_world *world;
    const sp_eye *eye;
    const sp_daylight *daylight;
    double alpha;
    int limit; ///< On the number of lamps, unless below 0.
    bool is_bound;
} sp_lighting_frame;

typedef struct sp_lighting {
    sp_lighting_frame frame; ///< Set it for each frame.
    sp_lamp_list nearest;
    sp_lighting_uniforms uniforms;
    sp_gpu_buffer buffer;
} sp_lighting;

/// Works the lights out and binds them, unless that has been done in this frame.
void sp_lighting_bind(sp_lighting *lighting);

void sp_lighting_deinit(sp_lighting *lighting);
