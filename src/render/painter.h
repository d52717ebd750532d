/// Turns a list of sections into as few draw calls as their shaders, maps and geometry allow.
#pragma once

#include "render/posing.h"
#include "render/shaders.h"
#include "render/uniforms.h"

typedef struct sp_painter {
    sp_shaders shaders;
    sp_stock stock;
    sp_posing posing;
    struct sp_lighting *lighting;
    sp_vec3 origin;            ///< The eye, from which the GPU measures every position.
    float night_lights;        ///< The sky's.
    bool mirrors_everywhere;   ///< Otherwise what has a specular map, and is mostly wall, does not.
    int draw_calls, triangles; ///< Running totals.

    sp_index_runs runs; ///< What pieces name; whoever adds to it empties it.

    SP_ARRAY(struct sp_stroke) strokes;
    SP_ARRAY(sp_gpu_instance) attributes, sorted_attributes;
    sp_gpu_buffer attribute_buffer, pass_buffer;
    sp_gpu_mesh no_mesh;
    sp_pass_uniforms pass;
    sp_gpu_buffer bent_vertices; ///< For shaders that cannot bend their own.
    uint64_t lsim_frame;         ///< The last in which a project's default shaders were given the camera and lights.
} sp_painter;

/// One section of a posed part, and how a pass wants it drawn.
typedef struct sp_piece {
    uint32_t part; ///< Among the posing's.
    const sp_section *section;
    const sp_surface *surface;
    double tolerance;  ///< It gets the least detail that strays no more than this many metres.
    double skin_slack; ///< A skin may stray this many tolerances further, since its motion hides that.
    unsigned options;  ///< The pass's own sp_shader_option; the painter adds the surface's and the geometry's.
    uint32_t first_run,
        run_count;  ///< Among the painter's: all of it that is to be drawn. With none, it is drawn whole.
    float presence; ///< With SP_WITH_DITHER, the share of its pixels that are drawn.
} sp_piece;

/// Lines and points are always drawn by the standard pipeline.
static inline sp_pipeline_id sp_piece_pipeline(const sp_piece *piece)
{
    return piece->section->topology == SP_TRIANGLES ? piece->surface->pipeline : SP_PIPELINE_STANDARD;
}

/// Among its section's.
static inline int sp_piece_level(const sp_piece *piece, const sp_posed_part *part)
{
    double tolerance = piece->tolerance * (part->skinned ? 1 + piece->skin_slack : 1);
    return part->scale > 0 ? sp_section_pick_level(piece->section, tolerance / part->scale) : 0;
}

void sp_painter_deinit(sp_painter *painter);

void sp_painter_set_pass(sp_painter *painter, const sp_pass_uniforms *pass);

/// Queues a piece for SP_SHADER_SURFACE.
void sp_painter_add(sp_painter *painter, const sp_piece *piece);

/// Queues the solid part of a piece, if it has any, for SP_SHADER_DEPTH. It takes no notice of the piece's options.
void sp_painter_add_depth(sp_painter *painter, const sp_piece *piece);

/// The variants that those two would ask for, once all of the piece's maps have loaded.
unsigned sp_painter_options(const sp_painter *painter, const sp_piece *piece);
unsigned sp_painter_depth_options(const sp_painter *painter, const sp_piece *piece);

/// The part that a row of the queue draws.
const sp_posed_part *sp_painter_queued_part(const sp_painter *painter, size_t row);

/// Brings together what can share a draw call, and otherwise keeps the queue's order.
void sp_painter_group(sp_painter *painter);

/// Draws the queue in order, and empties it.
void sp_painter_flush(sp_painter *painter, sp_shader_kind shader);

/// Draws the one triangle of a shader that covers the whole picture.
void sp_painter_cover(sp_painter *painter, sp_shader_kind shader, unsigned options);
