#include "render/cascade.h"

static sp_tile *slot_of(sp_cascade *cascade, int64_t x, int64_t y)
{
    return &cascade->slots[sp_cascade_slot(y)][sp_cascade_slot(x)];
}

static int64_t tile_at(const sp_cascade *cascade, double metres)
{
    return (int64_t)floor(sp_clamp(metres / cascade->tile_size, -1e18, 1e18));
}

static sp_tile_range range_under(const sp_cascade *cascade, const sp_sun_area *area)
{
    return (sp_tile_range){tile_at(cascade, area->min.x), tile_at(cascade, area->min.y), tile_at(cascade, area->max.x),
                           tile_at(cascade, area->max.y)};
}

void sp_cascade_reset(sp_cascade *cascade, double tile_size)
{
    cascade->tile_size = tile_size;
    for (int y = 0; y < SP_CASCADE_TILES; y++) {
        for (int x = 0; x < SP_CASCADE_TILES; x++) {
            *slot_of(cascade, x, y) = (sp_tile){x, y, SP_TILE_DRAW_STILL};
        }
    }
}

void sp_cascade_look_at(sp_cascade *cascade, const sp_sun_area *area)
{
    sp_tile_range range = cascade->in_view = range_under(cascade, area);
    for (int64_t y = range.first_y; y <= range.last_y; y++) {
        for (int64_t x = range.first_x; x <= range.last_x; x++) {
            sp_tile *tile = slot_of(cascade, x, y);
            if (tile->x != x || tile->y != y) {
                *tile = (sp_tile){x, y, SP_TILE_DRAW_STILL};
            }
        }
    }
}

void sp_cascade_assign(sp_cascade *cascade, const sp_sun_area *area, unsigned tasks)
{
    sp_tile_range range = range_under(cascade, area);
    // However large the area, one lap visits every slot.
    for (int64_t y = range.first_y; y <= range.last_y && y < range.first_y + SP_CASCADE_TILES; y++) {
        for (int64_t x = range.first_x; x <= range.last_x && x < range.first_x + SP_CASCADE_TILES; x++) {
            sp_tile *tile = slot_of(cascade, x, y);
            if (tile->x >= range.first_x && tile->x <= range.last_x && tile->y >= range.first_y &&
                tile->y <= range.last_y) {
                tile->tasks |= tasks;
            }
        }
    }
}

static bool row_has_task(sp_cascade *cascade, int64_t first_x, int64_t last_x, int64_t y, sp_tile_task task)
{
    for (int64_t x = first_x; x <= last_x; x++) {
        if (!(slot_of(cascade, x, y)->tasks & task)) {
            return false;
        }
    }
    return true;
}

static bool can_grow(int64_t last, int64_t limit)
{
    return last < limit && sp_cascade_slot(last + 1) != 0;
}

/// The range of tiles with the task that starts at one of them: as wide as can be, then as tall.
static sp_tile_range grow_range(sp_cascade *cascade, int64_t x, int64_t y, sp_tile_task task)
{
    sp_tile_range range = {x, y, x, y};
    while (can_grow(range.last_x, cascade->in_view.last_x) && slot_of(cascade, range.last_x + 1, y)->tasks & task) {
        range.last_x++;
    }
    while (can_grow(range.last_y, cascade->in_view.last_y) &&
           row_has_task(cascade, x, range.last_x, range.last_y + 1, task)) {
        range.last_y++;
    }
    return range;
}

static void replace_task(sp_cascade *cascade, const sp_tile_range *range, sp_tile_task task, unsigned next)
{
    for (int64_t y = range->first_y; y <= range->last_y; y++) {
        for (int64_t x = range->first_x; x <= range->last_x; x++) {
            sp_tile *tile = slot_of(cascade, x, y);
            tile->tasks = (tile->tasks & ~(unsigned)task) | next;
        }
    }
}

void sp_cascade_take(sp_cascade *cascade, sp_tile_task task, unsigned next, sp_tile_ranges *ranges)
{
    for (int64_t y = cascade->in_view.first_y; y <= cascade->in_view.last_y; y++) {
        for (int64_t x = cascade->in_view.first_x; x <= cascade->in_view.last_x; x++) {
            if (slot_of(cascade, x, y)->tasks & task) {
                sp_tile_range range = grow_range(cascade, x, y, task);
                replace_task(cascade, &range, task, next);
                sp_array_push(ranges, range);
            }
        }
    }
}

sp_sun_area sp_cascade_area(const sp_cascade *cascade, const sp_tile_range *range)
{
    double size = cascade->tile_size;
    return (sp_sun_area){
        {(double)range->first_x * size, (double)range->first_y * size},
        {(double)(range->last_x + 1) * size, (double)(range->last_y + 1) * size},
    };
}
