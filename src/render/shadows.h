/// The sun's shadows. Cascades are centred on the eye, each twice as wide as the one before, and fixed to the world so
/// that their edges never crawl. Still casters are drawn once into a cached map; a second map is a copy of it with
/// the movers drawn on top, and only the tiles that they touch are copied again.
#pragma once

#include "render/cascade.h"
#include "render/culling.h"
#include "render/gl/depth_map.h"
#include "render/painter.h"

typedef struct sp_shadows {
    int side;          ///< Of each cascade, in texels: a power of two. Set it before the first use.
    double slack;      ///< In texels: how far a coarser level of detail may stray.
    double skin_slack; ///< As in sp_piece.
    double sun_step;   ///< In radians: how far the sun moves before its shadows are drawn afresh.
    int cascades_redrawn;

    sp_basis sun;
    sp_vec3 origin;      ///< Of the cascades' grids.
    double distance;     ///< 0 while nothing is cached.
    double middle_depth; ///< The point along the sun's axis that has depth 0.5.
    int cascade_count;
    sp_cascade cascades[SP_GPU_MAX_LAYERS];
    sp_tile_ranges ranges[SP_GPU_MAX_LAYERS];
    sp_gpu_depth_map cached, with_movers;
    sp_ids found;
    SP_ARRAY(uint8_t) mover_cascades; ///< By entity index: a bit for each cascade that a mover is drawn in.
} sp_shadows;

/// The axes to light and shade by: those of the cached maps, until the sun has moved a step from them.
sp_basis sp_shadows_hold_sun(const sp_shadows *shadows, const sp_basis *sun);

/// Brings the maps up to date out to `distance` and binds them. Each update of the instances must be followed by
/// this or by sp_shadows_forget.
void sp_shadows_draw(sp_shadows *shadows, sp_painter *painter, const sp_instances *instances, const sp_culling *culling,
                     const sp_eye *eye, const sp_basis *sun, double distance);

/// Fills in what shaders need to read the maps just drawn.
void sp_shadows_describe(const sp_shadows *shadows, const sp_eye *eye, sp_frame_uniforms *uniforms);

/// For a frame with no shadows.
void sp_shadows_forget(sp_shadows *shadows);

void sp_shadows_deinit(sp_shadows *shadows);
