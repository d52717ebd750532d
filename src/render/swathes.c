#include "render/swathes.h"

enum {
    INDICES_A_SWATHE = 3 * 32,
    FEWEST_SWATHES = 4,
};

/// In metres, corner to corner. What is smaller is mostly seen or hidden whole, and is better drawn with its copies.
static const double least_width = 30;

static bool gains_by_swathes(const sp_section *section, const sp_bounds *bounds)
{
    return section->topology == SP_TRIANGLES && section->levels[0].index_count >= FEWEST_SWATHES * INDICES_A_SWATHE &&
           sp_vec3_distance(bounds->min, bounds->max) >= least_width;
}

static sp_detail_level run_of(const sp_detail_level *whole, uint32_t swathe)
{
    uint32_t skipped = swathe * INDICES_A_SWATHE;
    uint32_t left = whole->index_count - skipped;
    return (sp_detail_level){whole->first_index + skipped, left < INDICES_A_SWATHE ? left : INDICES_A_SWATHE};
}

void sp_swathes_init(sp_swathes *swathes, const sp_geometry *geometry, const sp_bounds *section_bounds)
{
    *swathes = (sp_swathes){0};
    for (size_t i = 0; i < geometry->sections.count; i++) {
        const sp_section *section = &geometry->sections.items[i];
        sp_array_push(&swathes->firsts, (uint32_t)swathes->bounds.count);
        uint32_t indices = gains_by_swathes(section, &section_bounds[i]) ? section->levels[0].index_count : 0;
        for (uint32_t swathe = 0; swathe * INDICES_A_SWATHE < indices; swathe++) {
            sp_detail_level run = run_of(&section->levels[0], swathe);
            sp_array_push(&swathes->bounds, sp_geometry_bounds_of(geometry, &run));
        }
    }
    sp_array_push(&swathes->firsts, (uint32_t)swathes->bounds.count);
}

void sp_swathes_deinit(sp_swathes *swathes)
{
    sp_array_deinit(&swathes->bounds);
    sp_array_deinit(&swathes->firsts);
}

static bool may_show(const sp_bounds *own, const sp_affine *place, sp_sightline sightline)
{
    sp_bounds bounds = sp_affine_bounds(place, own);
    bounds =
        (sp_bounds){sp_vec3_add(bounds.min, sightline.eye->position), sp_vec3_add(bounds.max, sightline.eye->position)};
    return sp_occlusion_may_show(sightline.occlusion, sightline.eye, &bounds);
}

void sp_swathes_find_shown(const sp_swathes *swathes, const sp_geometry *geometry, size_t section,
                           const sp_affine *place, sp_sightline sightline, sp_index_runs *shown)
{
    uint32_t first = swathes->firsts.items[section];
    bool last_showed = false;
    for (uint32_t swathe = 0; first + swathe < swathes->firsts.items[section + 1]; swathe++) {
        bool shows = may_show(&swathes->bounds.items[first + swathe], place, sightline);
        sp_detail_level run = run_of(&geometry->sections.items[section].levels[0], swathe);
        if (shows && last_showed) {
            shown->items[shown->count - 1].index_count += run.index_count;
        } else if (shows) {
            sp_array_push(shown, run);
        }
        last_showed = shows;
    }
}
