/// Colliders and tiles as one kind of thing. Colliders are kept in a grid that follows their changes, so one that
/// stands still costs nothing.
#pragma once

#include "physics/flat/collider.h"

/// Boxes that overlap by no more than this, in pixels, only touch. It is far above any rounding error.
#define SP_SKIN_2D 1e-4

/// What goes further than this in one tick, in pixels, has been put there: it carries and pushes nothing.
#define SP_LONGEST_SHIFT_2D 64.0

typedef struct sp_obstacle {
    sp_hit_2d what;
    sp_rect box;
    sp_vec2 shift;  ///< How far it has moved since sp_obstacles_settle.
    uint64_t order; ///< Of its entity in the scene.
} sp_obstacle;

typedef SP_ARRAY(sp_obstacle) sp_obstacles;

static inline bool sp_boxes_overlap(sp_rect a, sp_rect b)
{
    return a.x + SP_SKIN_2D < b.x + b.width && b.x + SP_SKIN_2D < a.x + a.width && a.y + SP_SKIN_2D < b.y + b.height &&
           b.y + SP_SKIN_2D < a.y + a.height;
}

static inline sp_rect sp_box_grown(sp_rect box, double margin)
{
    return (sp_rect){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

/// Makes `found` all that overlaps or touches the area now, in the scene's order and then row by row, but for `ignore`
/// and its descendants. Returns a measure of the work.
size_t sp_obstacles_find(sp_world *world, sp_rect area, sp_entity ignore, sp_obstacles *found);

/// Appends the tiles alone, with no shift. Returns how many cells it looked at.
size_t sp_obstacles_add_tiles(const sp_world *world, sp_rect area, sp_obstacles *found);

/// No obstacle's shift is longer than this on either axis.
double sp_obstacles_longest_shift(sp_world *world);

/// Shifts count from here on.
void sp_obstacles_settle(sp_world *world);
