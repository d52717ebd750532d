#include "model/region/region.h"

#include "core/memory.h"
#include "model/bounds.h"

#include <string.h>

sp_patch sp_patch_with(sp_patch patch, sp_vec2 point)
{
    return (sp_patch){{sp_lesser(patch.min.x, point.x), sp_lesser(patch.min.y, point.y)},
                      {sp_greater(patch.max.x, point.x), sp_greater(patch.max.y, point.y)}};
}

sp_patch sp_patch_grown(sp_patch patch, double margin)
{
    return (sp_patch){{patch.min.x - margin, patch.min.y - margin}, {patch.max.x + margin, patch.max.y + margin}};
}

double sp_ring_area(const sp_vec2 *points, size_t count)
{
    double twice = 0;
    for (size_t i = 2; i < count; i++) {
        twice += sp_vec2_cross(sp_vec2_sub(points[i - 1], points[0]), sp_vec2_sub(points[i], points[0]));
    }
    return twice / 2;
}

void sp_region_deinit(sp_region *region)
{
    SP_EACH (sp_ring, ring, region) {
        sp_array_deinit(ring);
    }
    sp_array_deinit(region);
}

void sp_region_replace(sp_region *region, sp_region next)
{
    sp_region_deinit(region);
    *region = next;
}

static void take_ring(void *region, sp_clipper_path path)
{
    if (path.count >= 3) {
        sp_ring ring = {0};
        sp_array_resize(&ring, path.count);
        memcpy(ring.items, path.points, path.count * sizeof *path.points);
        sp_array_push((sp_region *)region, ring);
    }
}

void sp_region_add_outline(sp_region *region, const sp_vec2 *points, size_t count)
{
    bool is_reversed = sp_ring_area(points, count) < 0;
    sp_ring ring = {0};
    for (size_t i = 0; count >= 3 && i < count; i++) {
        sp_array_push(&ring, points[is_reversed ? count - 1 - i : i]);
    }
    if (ring.count > 0) {
        sp_array_push(region, ring);
    }
}

sp_region sp_region_of_patch(sp_patch patch)
{
    const sp_vec2 corners[] = {patch.min, {patch.max.x, patch.min.y}, patch.max, {patch.min.x, patch.max.y}};
    sp_region region = {0};
    sp_region_add_outline(&region, corners, SP_COUNT(corners));
    return region;
}

void sp_region_take(sp_region *region, sp_region *more)
{
    SP_EACH (const sp_ring, ring, more) {
        sp_array_push(region, *ring);
    }
    sp_array_deinit(more);
}

void sp_region_add_stroke(sp_region *region, const sp_vec2 *points, size_t count, double half_width)
{
    sp_clipper_paths line = {&(sp_clipper_path){points, count}, 1};
    sp_clipper_offset(line, true, half_width, SP_CORNER_ROUND, take_ring, region);
}

/// The caller frees the items.
static sp_clipper_paths paths_of(const sp_region *region)
{
    size_t count = region ? region->count : 0;
    sp_clipper_path *paths = sp_alloc(count, sizeof *paths);
    for (size_t i = 0; i < count; i++) {
        paths[i] = (sp_clipper_path){region->items[i].items, region->items[i].count};
    }
    return (sp_clipper_paths){paths, count};
}

/// A ring that lies wholly beside a patch changes nothing in it. The caller frees the items.
static sp_clipper_paths paths_that_meet(const sp_region *region, sp_patch patch)
{
    sp_clipper_path *paths = sp_alloc(region ? region->count : 0, sizeof *paths);
    size_t count = 0;
    for (size_t i = 0; region && i < region->count; i++) {
        sp_ring *ring = &region->items[i];
        if (sp_patches_meet(patch, sp_region_patch(&(sp_region){.raw = {ring, 1, 0}}))) {
            paths[count++] = (sp_clipper_path){ring->items, ring->count};
        }
    }
    return (sp_clipper_paths){paths, count};
}

sp_region sp_region_combine(sp_region_op op, const sp_region *a, const sp_region *b)
{
    sp_region result = {0};
    sp_clipper_paths first = paths_of(a);
    sp_clipper_paths second =
        op == SP_REGION_MINUS ? paths_that_meet(b, a ? sp_region_patch(a) : SP_PATCH_EMPTY) : paths_of(b);
    sp_clipper_combine(op, first, second, take_ring, &result);
    free((void *)first.items);
    free((void *)second.items);
    return result;
}

sp_region sp_region_within(const sp_region *region, sp_patch patch)
{
    sp_vec2 corners[] = {patch.min, {patch.max.x, patch.min.y}, patch.max, {patch.min.x, patch.max.y}};
    sp_ring ring = {.raw = {corners, SP_COUNT(corners), 0}};
    return sp_region_combine(SP_REGION_AND, region, &(sp_region){.raw = {&ring, 1, 0}});
}

sp_region sp_region_grown(const sp_region *region, double distance, sp_region_corner corner)
{
    sp_region result = {0};
    sp_clipper_paths paths = paths_of(region);
    sp_clipper_offset(paths, false, distance, corner, take_ring, &result);
    free((void *)paths.items);
    return result;
}

double sp_region_area(const sp_region *region)
{
    double area = 0;
    SP_EACH (const sp_ring, ring, region) {
        area += sp_ring_area(ring->items, ring->count);
    }
    return area;
}

sp_patch sp_region_patch(const sp_region *region)
{
    sp_patch patch = SP_PATCH_EMPTY;
    SP_EACH (const sp_ring, ring, region) {
        SP_EACH (const sp_vec2, point, ring) {
            patch = sp_patch_with(patch, *point);
        }
    }
    return patch;
}

bool sp_region_contains(const sp_region *region, sp_vec2 point)
{
    int winding = 0;
    SP_EACH (const sp_ring, ring, region) {
        sp_vec2 a = ring->items[ring->count - 1];
        SP_EACH (const sp_vec2, b, ring) {
            if ((a.y <= point.y) != (b->y <= point.y)) {
                bool rises = a.y < b->y;
                bool is_beyond = (sp_vec2_cross(sp_vec2_sub(*b, a), sp_vec2_sub(point, a)) > 0) == rises;
                winding += is_beyond * (rises ? 1 : -1);
            }
            a = *b;
        }
    }
    return winding != 0;
}
