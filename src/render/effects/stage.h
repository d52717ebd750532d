/// What the passes of this folder share.
#pragma once

#include "render/eye.h"
#include "render/gl/target.h"
#include "render/painter.h"
#include "scene/effects.h"
#include "scene/sky.h"

enum {
    SP_EFFECT_BINDING = 2,
    SP_EFFECT_DEPTH_UNIT = 0,
    SP_EFFECT_IMAGE_UNIT = SP_SPECULAR_MAP, ///< The stock binds an image there as it is, and not as linear light.
    SP_SPRITE_TABLE_UNIT = SP_LINE_TABLE_UNIT,
};

/// One frame, and the things that every effect draws with. Set the first six members.
typedef struct sp_effect_stage {
    const sp_world *world;
    sp_painter *painter;
    const sp_eye *eye;
    double alpha;
    double now;   ///< By the simulation's clock.
    double share; ///< Of the particles and raindrops that the quality level draws.

    sp_gpu_texture shapes;
    sp_gpu_buffer uniforms;
    const sp_gpu_target *target;
} sp_effect_stage;

/// shaders/effect.glsl explains each member.
typedef struct sp_effect_uniforms {
    float world_from_screen[4][4];
    float lens[4];
    float own[10][4];
} sp_effect_uniforms;

void sp_effect_stage_deinit(sp_effect_stage *stage);

/// Fills in all but `own`, and binds them.
void sp_effect_set_uniforms(sp_effect_stage *stage, sp_effect_uniforms *uniforms);

/// SP_NO_ASSET for no path, which stands for the built-in shapes.
sp_asset_id sp_effect_image(const sp_effect_stage *stage, const char *path);

/// False while it is still loading.
bool sp_effect_bind_image(sp_effect_stage *stage, sp_asset_id image);

/// Where a shape lies in the built-in image, or else the whole of another: the least u, and the width.
sp_vec2 sp_effect_image_span(sp_asset_id image, sp_sprite_shape shape);

/// Draws vertices that the shader makes from their numbers, with premultiplied alpha.
void sp_effect_draw(sp_effect_stage *stage, sp_shader_kind shader, size_t first, size_t count);

/// An entity's pose in this frame. False if it is hidden.
bool sp_effect_pose(const sp_effect_stage *stage, sp_entity entity, sp_pose *pose);
