/// Drawing only what shows of a wide section, such as a square of ground or of roads, most of which is behind the eye
/// or behind buildings. Its triangles are taken in runs, or swathes, each with its own bounds.
#pragma once

#include "model/affine.h"
#include "model/geometry.h"
#include "render/occlusion.h"

/// The bounds of each swathe, in the geometry's space. A zeroed one is empty.
typedef struct sp_swathes {
    SP_ARRAY(sp_bounds) bounds;
    SP_ARRAY(uint32_t) firsts; ///< For each section, where its bounds start; and last, their count.
} sp_swathes;

/// Stretches of a geometry's indices.
typedef SP_ARRAY(sp_detail_level) sp_index_runs;

/// Covers the finest level of each section that is wide and detailed enough to gain by it.
void sp_swathes_init(sp_swathes *swathes, const sp_geometry *geometry, const sp_bounds *section_bounds);
void sp_swathes_deinit(sp_swathes *swathes);

static inline bool sp_swathes_cover(const sp_swathes *swathes, size_t section)
{
    return swathes->firsts.items[section + 1] > swathes->firsts.items[section];
}

/// What hides things, and from where.
typedef struct sp_sightline {
    const sp_eye *eye;
    const sp_occlusion *occlusion;
} sp_sightline;

/// Appends the stretches of a covered section that may show. `place` takes the geometry to the world, less the eye.
void sp_swathes_find_shown(const sp_swathes *swathes, const sp_geometry *geometry, size_t section,
                           const sp_affine *place, sp_sightline sightline, sp_index_runs *shown);
