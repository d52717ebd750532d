// Ear clipping. A region with a hole is first cut in two through it, which leaves plain outlines.
#include "model/region/region.h"

#include "core/memory.h"

/// A hole that is narrower than this is too small to cut through, and is filled.
#define NARROWEST_HOLE 0.004

typedef struct corner {
    sp_vec2 point;
    size_t previous, next;
} corner;

static double turn(sp_vec2 a, sp_vec2 b, sp_vec2 c)
{
    return sp_vec2_cross(sp_vec2_sub(b, a), sp_vec2_sub(c, b));
}

static double turn_at(const corner *corners, size_t at)
{
    return turn(corners[corners[at].previous].point, corners[at].point, corners[corners[at].next].point);
}

static bool is_same(sp_vec2 a, sp_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static bool is_ear(const corner *corners, size_t tip)
{
    sp_vec2 a = corners[corners[tip].previous].point;
    sp_vec2 b = corners[tip].point;
    sp_vec2 c = corners[corners[tip].next].point;
    if (turn(a, b, c) < 0) {
        return false;
    }
    for (size_t i = corners[corners[tip].next].next; i != corners[tip].previous; i = corners[i].next) {
        sp_vec2 p = corners[i].point;
        bool is_inside = turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
        // An outline may touch itself, and so pass through one of the ear's own corners again.
        if (is_inside && !is_same(p, a) && !is_same(p, b) && !is_same(p, c)) {
            return false;
        }
    }
    return true;
}

static void clip_ears(const sp_ring *ring, sp_ring *triangles)
{
    size_t left = ring->count;
    corner *corners = sp_alloc(left, sizeof *corners);
    for (size_t i = 0; i < left; i++) {
        corners[i] = (corner){ring->items[i], (i + left - 1) % left, (i + 1) % left};
    }
    // After a whole round with no ear, which only rounding can cause, a corner goes anyway.
    for (size_t at = 0, passed = 0; left >= 3; at = corners[corners[at].next].next) {
        while (turn_at(corners, at) != 0 && passed < left && !is_ear(corners, at)) {
            at = corners[at].next;
            passed++;
        }
        corner tip = corners[at];
        if (turn_at(corners, at) > 0) {
            sp_array_push(triangles, corners[tip.next].point);
            sp_array_push(triangles, tip.point);
            sp_array_push(triangles, corners[tip.previous].point);
        }
        corners[tip.previous].next = tip.next;
        corners[tip.next].previous = tip.previous;
        passed = 0;
        left--;
    }
    free(corners);
}

/// The X of a line through some hole; false if there is none.
static bool find_hole(const sp_region *region, double *x)
{
    SP_EACH (const sp_ring, ring, region) {
        if (sp_ring_area(ring->items, ring->count) < 0) {
            sp_patch patch = sp_region_patch(&(sp_region){.raw = {(void *)ring, 1, 0}});
            *x = (patch.min.x + patch.max.x) / 2;
            if (patch.max.x - patch.min.x >= NARROWEST_HOLE) {
                return true;
            }
        }
    }
    return false;
}

/// False, with nothing added, if the triangles do not add up to the region, as when an outline touches itself.
static bool try_ears(const sp_region *region, sp_ring *corners)
{
    size_t first = corners->count;
    double area = 0;
    SP_EACH (const sp_ring, ring, region) {
        if (sp_ring_area(ring->items, ring->count) > 0) {
            area += sp_ring_area(ring->items, ring->count);
            clip_ears(ring, corners);
        }
    }
    for (size_t i = first; i < corners->count; i += 3) {
        area += sp_ring_area(corners->items + i, 3);
    }
    corners->count = fabs(area) < 0.01 ? corners->count : first;
    return fabs(area) < 0.01;
}

static void triangulate(const sp_region *region, int tries_left, sp_ring *corners)
{
    sp_patch whole = sp_patch_grown(sp_region_patch(region), 1);
    double x = 0;
    if (!find_hole(region, &x)) {
        if (try_ears(region, corners) || tries_left-- == 0) {
            return;
        }
        x = (whole.min.x + whole.max.x) / 2;
    }
    const sp_patch halves[] = {{whole.min, {x, whole.max.y}}, {{x, whole.min.y}, whole.max}};
    for (size_t i = 0; i < SP_COUNT(halves); i++) {
        sp_region half = sp_region_within(region, halves[i]);
        triangulate(&half, tries_left, corners);
        sp_region_deinit(&half);
    }
}

void sp_region_triangulate(const sp_region *region, sp_ring *corners)
{
    triangulate(region, 12, corners);
}
