/// Showing what people and traffic follow, as lines over the picture. None of it affects play.
#pragma once

#include "ecs/world.h"
#include "scene/debug_lines.h"

typedef enum sp_overlay {
    SP_OVERLAY_LANES,
    SP_OVERLAY_SIGNALS,
    SP_OVERLAY_PATHS,
    SP_OVERLAY_WALKWAYS,
    SP_OVERLAY_NAV_MESH,
    SP_OVERLAY_SIGHT,
    SP_OVERLAY_COUNT,
} sp_overlay;

/// By sp_overlay, as scripts name them.
extern const char *const sp_overlay_names[SP_OVERLAY_COUNT];

/// Bit N is overlay N.
typedef unsigned sp_overlays;

/// About where a view looks at the ground, but never far from it.
sp_vec3 sp_overlay_focus(const sp_world *world, sp_vec3 eye, sp_quat rotation);

/// Appends what is near a point.
void sp_overlay_lines(const sp_world *world, sp_overlays overlays, sp_vec3 focus, sp_debug_lines *lines);

/// For a world that is being edited, and so has no ticks: makes what the overlays show. It does little unless
/// `revision` has changed or the focus has moved.
void sp_overlay_prepare(sp_world *world, sp_overlays overlays, sp_vec3 focus, uint64_t revision);
