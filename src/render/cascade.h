/// The bookkeeping of one shadow cascade: a square of tiles that wraps round, seen from the sun. A tile of the world
/// always lands in the same slot, so as the eye moves only the tiles that come into range need drawing.
#pragma once

#include "core/array.h"
#include "core/math.h"

enum {
    SP_CASCADE_TILES = 16, ///< Along each side.
};

/// Metres in the sun's view.
typedef struct sp_sun_area {
    sp_vec2 min, max;
} sp_sun_area;

/// Tiles of the world, from first to last inclusive.
typedef struct sp_tile_range {
    int64_t first_x, first_y, last_x, last_y;
} sp_tile_range;

typedef SP_ARRAY(sp_tile_range) sp_tile_ranges;

/// Work that a tile is waiting for.
typedef enum sp_tile_task {
    SP_TILE_DRAW_STILL = 1 << 0,
    SP_TILE_COPY = 1 << 1, ///< From the cached map to the one that has the movers too.
    SP_TILE_DRAW_MOVERS = 1 << 2,
} sp_tile_task;

typedef struct sp_tile {
    int64_t x, y;
    unsigned tasks;
} sp_tile;

typedef struct sp_cascade {
    double tile_size;
    sp_tile_range in_view;
    sp_tile slots[SP_CASCADE_TILES][SP_CASCADE_TILES];
} sp_cascade;

/// The slot, along either side, that a tile's coordinate lands in.
static inline int sp_cascade_slot(int64_t coordinate)
{
    return (int)((uint64_t)coordinate % SP_CASCADE_TILES);
}

/// Forgets all that was drawn.
void sp_cascade_reset(sp_cascade *cascade, double tile_size);

/// Gives slots to the tiles under `area`, which must span fewer than SP_CASCADE_TILES - 1 of them.
void sp_cascade_look_at(sp_cascade *cascade, const sp_sun_area *area);

/// Adds tasks to the tiles under `area` that have slots.
void sp_cascade_assign(sp_cascade *cascade, const sp_sun_area *area, unsigned tasks);

/// Replaces `task` with `next` on the tiles in view, and appends those that had it as ranges that do not wrap.
void sp_cascade_take(sp_cascade *cascade, sp_tile_task task, unsigned next, sp_tile_ranges *ranges);

sp_sun_area sp_cascade_area(const sp_cascade *cascade, const sp_tile_range *range);
