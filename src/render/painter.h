/// Turns a list of instances into as few draw calls as their shaders, maps and geometry allow.
/// It uploads each asset when that is first drawn.
#pragma once

#include "render/gl/texture.h"
#include "render/instances.h"
#include "render/shaders.h"
#include "render/uniforms.h"

typedef struct sp_painter {
    sp_shaders shaders;
    sp_assets *assets;
    sp_gpu_filter filter;
    sp_vec3 origin;            ///< The eye, from which the GPU measures every position.
    int draw_calls, triangles; ///< Running totals.

    SP_ARRAY(struct sp_stroke) strokes;
    SP_ARRAY(sp_gpu_instance) attributes;
    sp_gpu_buffer attribute_buffer, pass_buffer;
    sp_gpu_mesh no_mesh;
    SP_ARRAY(sp_gpu_mesh) meshes;      ///< By asset id.
    SP_ARRAY(sp_gpu_texture) textures; ///< Two for each asset id: as plain data, then as colour.
} sp_painter;

void sp_painter_deinit(sp_painter *painter);

void sp_painter_set_pass(sp_painter *painter, const sp_pass_uniforms *pass);

/// Queues an instance, in the least detail that strays no more than `tolerance` metres.
/// `options` is a set of sp_shader_option; the maps that it leaves out are not bound.
void sp_painter_add(sp_painter *painter, const sp_instance *instance, double tolerance, unsigned options);

/// Brings together what can share a draw call, and otherwise keeps the queue's order.
void sp_painter_group(sp_painter *painter);

/// Draws the queue in order, and empties it.
void sp_painter_flush(sp_painter *painter, sp_shader_kind shader);

/// Draws the one triangle of a shader that covers the whole picture.
void sp_painter_cover(sp_painter *painter, sp_shader_kind shader);
