#include "building/masonry.h"

#include "asset/painted/facades.h"
#include "core/hash.h"

enum {
    STOREYS_TO_A_COURSE = 3,
};

/// A wall that is shorter has no room for a window.
#define SHORTEST_BAY 2.0

uint64_t sp_masonry_choose(const sp_masonry *m, const char *what, uint64_t among)
{
    return sp_hash_combine(sp_hash_text(what), (uint64_t)m->building->variant) % among;
}

static sp_rgb byte_of(double share)
{
    return (sp_rgb)lround(255 * sp_clamp(share, 0, 1));
}

sp_rgb sp_rgb_or(sp_color stated, sp_rgb otherwise)
{
    // A finish takes 0 for no tint, so black is made the next thing to it.
    return stated.a > 0 ? byte_of(stated.r) << 16 | byte_of(stated.g) << 8 | byte_of(stated.b) | 1 : otherwise;
}

static double volume_of(const sp_bounds *bounds)
{
    sp_vec3 half = sp_bounds_half_size(bounds);
    return half.x * half.y * half.z;
}

static void note_core(sp_masonry *m, const sp_region *plan, double top)
{
    static const double shares[] = {0.98, 0.8, 0.55};
    sp_patch whole = sp_region_patch(plan);
    sp_vec2 middle = sp_vec2_lerp(whole.min, whole.max, 0.5);
    for (size_t i = 0; m->detail != SP_BUILDING_FAR && i < SP_COUNT(shares); i++) {
        sp_patch patch = {sp_vec2_lerp(middle, whole.min, shares[i]), sp_vec2_lerp(middle, whole.max, shares[i])};
        sp_bounds core = {sp_at_height(patch.min, 0), sp_at_height(patch.max, top)}; // No floor below is smaller.
        if (volume_of(&core) <= volume_of(&m->core)) {
            return;
        }
        sp_region inside = sp_region_within(plan, patch);
        bool fits = sp_region_area(&inside) > 0.999 * (patch.max.x - patch.min.x) * (patch.max.y - patch.min.y);
        sp_region_deinit(&inside);
        if (fits) {
            m->core = core;
            return;
        }
    }
}

/// Shows one height of the painting on every wall, starting so many bays in.
static void add_course(sp_masonry *m, const sp_region *plan, sp_vec2 heights, sp_patch shown, double bay)
{
    SP_EACH (const sp_ring, ring, plan) {
        for (size_t i = 0; i < ring->count; i++) {
            sp_vec2 left = ring->items[(i + 1) % ring->count];
            sp_vec2 right = ring->items[i];
            double length = sp_vec2_distance(left, right);
            shown.max.x = shown.min.x + (length < SHORTEST_BAY ? 0.1 : bay * fmax(round(length / bay), 1));
            const sp_vec3 corners[] = {sp_at_height(left, heights.x), sp_at_height(right, heights.x),
                                       sp_at_height(right, heights.y), sp_at_height(left, heights.y)};
            sp_shaper_panel(m->shaper, corners, shown);
            shown.min.x = length < SHORTEST_BAY ? shown.min.x : shown.max.x;
        }
    }
}

void sp_masonry_walls(sp_masonry *m, const sp_region *plan, double bottom, double top, int storeys, sp_finish finish)
{
    sp_vec2 size = sp_painting_info_of(finish.painting)->size;
    bool has_storeys = size.y == 4 * SP_STOREY;
    double bay = finish.painting == SP_PAINTING_SHED ? size.x : SP_BAY;
    sp_random random = {sp_masonry_choose(m, "lights", UINT64_MAX)};
    sp_shaper_use(m->shaper, finish);
    // A tall wall starts afresh every few storeys, or its lit windows would make a pattern.
    for (int done = 0, count = 0; done < storeys; done += count) {
        count = storeys - done < 2 * STOREYS_TO_A_COURSE ? storeys - done : STOREYS_TO_A_COURSE;
        sp_vec2 from = {bay * (double)sp_random_below(&random, 4), 0};
        from.y = has_storeys ? SP_STOREY * (double)sp_random_below(&random, 4) : 0;
        sp_vec2 heights = {sp_lerp(bottom, top, (double)done / storeys),
                           sp_lerp(bottom, top, (double)(done + count) / storeys)};
        add_course(m, plan, heights, (sp_patch){from, {0, from.y + (has_storeys ? count * SP_STOREY : size.y)}}, bay);
    }
    if (m->solid) {
        sp_shaper_sides(m->solid, plan, bottom, top);
    }
    note_core(m, plan, top);
}

void sp_masonry_band(sp_masonry *m, const sp_region *plan, double bottom, double top, double overhang, sp_rgb color)
{
    sp_shaper_use(m->shaper, (sp_finish){.color = color});
    if (m->solid) {
        sp_shaper_sides(m->solid, plan, bottom, top);
    }
    if (m->detail != SP_BUILDING_NEAR) {
        sp_shaper_sides(m->shaper, plan, bottom, top);
        return;
    }
    sp_region outer = sp_region_grown(plan, overhang, SP_CORNER_SHARP);
    sp_region ledge = sp_region_combine(SP_REGION_MINUS, &outer, plan);
    sp_shaper_sides(m->shaper, &outer, bottom, top);
    sp_shaper_floor(m->shaper, &ledge, top);
    if (bottom > 0) {
        sp_shaper_ceiling(m->shaper, &ledge, bottom);
    }
    sp_region_deinit(&ledge);
    sp_region_deinit(&outer);
}

void sp_masonry_box(sp_masonry *m, sp_vec3 foot, sp_vec3 size, sp_finish finish)
{
    sp_shaper_use(m->shaper, finish);
    m->shaper->twin = m->solid;
    sp_shaper_box(m->shaper, foot, size, (sp_vec2){0, 1});
    m->shaper->twin = NULL;
}

sp_front sp_masonry_front(const sp_region *plan, sp_vec2 facing)
{
    sp_front best = {0};
    double most = -INFINITY;
    SP_EACH (const sp_ring, ring, plan) {
        for (size_t i = 0; sp_ring_area(ring->items, ring->count) > 0 && i < ring->count; i++) {
            sp_front front = {.left = ring->items[(i + 1) % ring->count], .right = ring->items[i]};
            front.length = sp_vec2_distance(front.left, front.right);
            front.outwards = sp_vec2_right(sp_vec2_towards(front.left, front.right));
            double merit = front.length * (sp_vec2_dot(front.outwards, facing) - 0.7);
            if (merit > most) {
                most = merit;
                best = front;
            }
        }
    }
    return best;
}

sp_vec3 sp_front_point(const sp_front *front, double along, double y, double out)
{
    sp_vec2 point = sp_vec2_add_scaled(front->left, sp_vec2_towards(front->left, front->right), along);
    return sp_at_height(sp_vec2_add_scaled(point, front->outwards, out), y);
}

double sp_front_bay(const sp_front *front, uint64_t bay)
{
    double bays = fmax(round(front->length / SP_BAY), 1);
    return front->length * (fmod((double)bay, bays) + 0.5) / bays;
}

void sp_masonry_plate(sp_masonry *m, const sp_front *front, double along, double bottom, sp_vec2 size, double out,
                      sp_finish finish)
{
    if (m->detail != SP_BUILDING_NEAR || size.x > front->length) {
        return;
    }
    const sp_vec3 corners[] = {sp_front_point(front, along - size.x / 2, bottom, out),
                               sp_front_point(front, along + size.x / 2, bottom, out),
                               sp_front_point(front, along + size.x / 2, bottom + size.y, out),
                               sp_front_point(front, along - size.x / 2, bottom + size.y, out)};
    sp_shaper_use(m->shaper, finish);
    sp_shaper_panel(m->shaper, corners, (sp_patch){{0, 0}, sp_painting_info_of(finish.painting)->size});
}
