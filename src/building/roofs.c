#include "building/masonry.h"

#define EAVES 0.5
#define PARAPET_HEIGHT 0.7
#define PARAPET_WIDTH 0.35

/// A roof on any outline but a rectangle slopes this far in, and is flat from there.
#define MANSARD_RUN 2.6

void sp_masonry_flat_roof(sp_masonry *m, const sp_region *plan, double y, sp_rgb parapet)
{
    static const sp_rgb felts[] = {0x9a9ca0, 0xb4b0a8, 0x8a9098, 0xc0b8a8, 0xa89c94};
    sp_finish felt = {.color = sp_rgb_or(m->building->roof_color, SP_MASONRY_PICK(m, "felt", felts))};
    sp_masonry_band(m, plan, y, y + PARAPET_HEIGHT, 0.25, parapet);
    m->shaper->twin = m->solid;
    if (m->detail == SP_BUILDING_FAR) {
        sp_shaper_use(m->shaper, felt);
        sp_shaper_floor(m->shaper, plan, y + PARAPET_HEIGHT);
        return;
    }
    sp_region inner = sp_region_grown(plan, -PARAPET_WIDTH, SP_CORNER_SHARP);
    sp_region coping = sp_region_combine(SP_REGION_MINUS, plan, &inner);
    sp_shaper_floor(m->shaper, &coping, y + PARAPET_HEIGHT);
    sp_shaper_sides(m->shaper, &inner, y + PARAPET_HEIGHT, y); // Upside down, and so seen from inside.
    sp_shaper_use(m->shaper, felt);
    sp_shaper_floor(m->shaper, &inner, y + 0.1);
    m->shaper->twin = NULL;
    sp_region_deinit(&coping);
    sp_region_deinit(&inner);
}

void sp_masonry_roof_clutter(sp_masonry *m, const sp_region *plan, double y)
{
    static const struct {
        sp_vec3 size;
        sp_rgb color;
    } things[] = {{{2.8, 2.4, 3.6}, SP_RGB_STONE},
                  {{1.8, 1, 1.3}, SP_RGB_STEEL},
                  {{2, 2.6, 2}, SP_RGB_WOOD},
                  {{3.4, 1.2, 1.6}, 0xd8dce0},
                  {{1.2, 0.9, 1.2}, SP_RGB_STEEL}};
    if (m->detail == SP_BUILDING_FAR) {
        return;
    }
    sp_random random = {sp_masonry_choose(m, "clutter", UINT64_MAX)};
    sp_region room = sp_region_grown(plan, -2.8, SP_CORNER_SHARP);
    sp_patch patch = sp_region_patch(&room);
    size_t count = room.count > 0 ? 1 + (size_t)fmin(sp_region_area(plan) / 90, 4) : 0;
    for (size_t i = 0; i < count; i++) {
        double x = sp_lerp(patch.min.x, patch.max.x, ((double)i + sp_random_unit(&random)) / (double)count);
        sp_vec2 place = {x, sp_random_range(&random, patch.min.y, patch.max.y)};
        if (sp_region_contains(&room, place)) {
            sp_masonry_box(m, sp_at_height(place, y), things[i].size, (sp_finish){.color = things[i].color});
        }
    }
    sp_region_deinit(&room);
}

static bool is_rectangle(const sp_region *plan)
{
    const sp_ring *ring = plan->items;
    if (plan->count != 1 || ring->count != 4) {
        return false;
    }
    double across = sp_vec2_distance(ring->items[0], ring->items[2]);
    sp_vec2 skew =
        sp_vec2_sub(sp_vec2_add(ring->items[0], ring->items[2]), sp_vec2_add(ring->items[1], ring->items[3]));
    return fabs(across - sp_vec2_distance(ring->items[1], ring->items[3])) + sp_vec2_length(skew) < 0.15 * across;
}

/// The corner of a ring, moved so that both of its sides move `distance` inwards.
static sp_vec2 inset_corner(const sp_ring *ring, size_t at, double distance)
{
    sp_vec2 corner = ring->items[at];
    sp_vec2 before = sp_vec2_right(sp_vec2_towards(ring->items[(at + ring->count - 1) % ring->count], corner));
    sp_vec2 after = sp_vec2_right(sp_vec2_towards(corner, ring->items[(at + 1) % ring->count]));
    return sp_vec2_add_scaled(corner, sp_vec2_add(before, after),
                              distance / fmax(1 + sp_vec2_dot(before, after), 0.25));
}

static void add_soffit(sp_masonry *m, const sp_region *plan, double y)
{
    if (m->detail != SP_BUILDING_FAR) {
        sp_region eaves = sp_region_grown(plan, EAVES, SP_CORNER_SHARP);
        sp_shaper_use(m->shaper, (sp_finish){.color = SP_RGB_CREAM});
        sp_shaper_ceiling(m->shaper, &eaves, y - 0.18);
        sp_shaper_sides(m->shaper, &eaves, y - 0.18, y);
        sp_region_deinit(&eaves);
    }
}

static double add_ridged_roof(sp_masonry *m, const sp_ring *ring, double y, bool is_hipped, double pitch,
                              sp_finish cover, sp_rgb gable)
{
    // The ridge runs the long way: from between the first corner and the last, to between the other two.
    size_t first = sp_vec2_distance(ring->items[0], ring->items[1]) < sp_vec2_distance(ring->items[1], ring->items[2]);
    sp_vec3 eaves[4];
    for (size_t i = 0; i < 4; i++) {
        eaves[i] = sp_at_height(inset_corner(ring, (first + i) % 4, -EAVES), y);
    }
    double run = sp_vec3_distance(eaves[1], eaves[2]) / 2;
    sp_vec3 rise = {0, fmin(run * pitch, 7), 0};
    sp_vec3 start = sp_vec3_add(sp_vec3_lerp(eaves[0], eaves[3], 0.5), rise);
    sp_vec3 end = sp_vec3_add(sp_vec3_lerp(eaves[1], eaves[2], 0.5), rise);
    double hip = is_hipped ? fmin(run / sp_vec3_distance(start, end), 0.5) : 0;
    sp_vec3 ridge[] = {sp_vec3_lerp(start, end, hip), sp_vec3_lerp(end, start, hip)};
    m->shaper->twin = m->solid;
    sp_shaper_use(m->shaper, cover);
    sp_shaper_face(m->shaper, (sp_vec3[]){eaves[1], eaves[0], ridge[0], ridge[1]}, 4);
    sp_shaper_face(m->shaper, (sp_vec3[]){eaves[3], eaves[2], ridge[1], ridge[0]}, 4);
    sp_shaper_use(m->shaper, is_hipped ? cover : (sp_finish){.color = gable});
    sp_shaper_face(m->shaper, (sp_vec3[]){eaves[0], eaves[3], ridge[0]}, 3);
    sp_shaper_face(m->shaper, (sp_vec3[]){eaves[2], eaves[1], ridge[1]}, 3);
    m->shaper->twin = NULL;
    return rise.y;
}

/// False if a side would turn round, or the outline would meet itself.
static bool inset_plan(const sp_region *plan, sp_region *inner)
{
    bool fits = true;
    SP_EACH (const sp_ring, ring, plan) {
        sp_ring moved = {0};
        for (size_t i = 0; i < ring->count; i++) {
            size_t next = (i + 1) % ring->count;
            sp_array_push(&moved, inset_corner(ring, i, MANSARD_RUN));
            fits &= sp_vec2_dot(sp_vec2_sub(inset_corner(ring, next, MANSARD_RUN), inset_corner(ring, i, MANSARD_RUN)),
                                sp_vec2_sub(ring->items[next], ring->items[i])) > 0;
        }
        sp_array_push(inner, moved);
    }
    sp_region exact = sp_region_grown(plan, -MANSARD_RUN, SP_CORNER_SHARP);
    fits &= exact.count == plan->count && fabs(sp_region_area(&exact) - sp_region_area(inner)) < 1;
    sp_region_deinit(&exact);
    return fits;
}

static double add_mansard(sp_masonry *m, const sp_region *plan, double y, double pitch, sp_finish cover)
{
    sp_region inner = {0};
    double rise = inset_plan(plan, &inner) ? (MANSARD_RUN + EAVES) * pitch : 0;
    m->shaper->twin = m->solid;
    sp_shaper_use(m->shaper, cover);
    for (size_t r = 0; rise > 0 && r < plan->count; r++) {
        const sp_ring *ring = &plan->items[r];
        for (size_t i = 0; i < ring->count; i++) {
            size_t next = (i + 1) % ring->count;
            const sp_vec3 slope[] = {
                sp_at_height(inset_corner(ring, next, -EAVES), y), sp_at_height(inset_corner(ring, i, -EAVES), y),
                sp_at_height(inner.items[r].items[i], y + rise), sp_at_height(inner.items[r].items[next], y + rise)};
            sp_shaper_face(m->shaper, slope, SP_COUNT(slope));
        }
    }
    if (rise > 0) {
        sp_shaper_use(m->shaper, (sp_finish){.color = sp_rgb_shade(cover.color, 0.85)});
        sp_shaper_floor(m->shaper, &inner, y + rise);
    }
    m->shaper->twin = NULL;
    sp_region_deinit(&inner);
    return rise;
}

double sp_masonry_pitched_roof(sp_masonry *m, const sp_region *plan, double y, sp_roof roof, double pitch,
                               sp_finish cover, sp_rgb gable)
{
    double rise = is_rectangle(plan) ? add_ridged_roof(m, plan->items, y, roof == SP_ROOF_HIPPED, pitch, cover, gable)
                                     : add_mansard(m, plan, y, pitch, cover);
    if (rise > 0) {
        add_soffit(m, plan, y);
    }
    return rise;
}
