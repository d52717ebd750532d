/// Draws what the eye sees: depth for what is large, opaque surfaces, the sky, then translucent surfaces.
#pragma once

#include "render/culling.h"
#include "render/sky_pass.h"

/// Set the first six members.
typedef struct sp_view_pass {
    const sp_eye *eye;
    const sp_sky *sky;
    const sp_culling *culling;
    uint64_t frame;
    double shadow_distance;
    unsigned shadow_options; ///< For instances within that distance.
    double slack;            ///< In pixels: how far a coarser level of detail may stray.
    double skin_slack;       ///< As in sp_piece.

    SP_ARRAY(struct sp_seen_piece) opaque, translucent;
    sp_sky_pass sky_pass;
} sp_view_pass;

/// Covers every pixel of the current target. The frame's uniforms, shadows and lamps must be bound.
/// The first also draws the sky, and sets the pass's uniforms for whatever follows it.
void sp_view_pass_draw_opaque(sp_view_pass *pass, sp_painter *painter);
void sp_view_pass_draw_translucent(sp_view_pass *pass, sp_painter *painter);

void sp_view_pass_deinit(sp_view_pass *pass);
