/// Moving one box among obstacles. It is swept along one axis at a time, so it skips nothing however fast it goes,
/// and what it only touches from the side, such as the next tile of a floor, cannot stop it.
#pragma once

#include "physics/flat/obstacles.h"

typedef enum sp_axis {
    SP_AXIS_X,
    SP_AXIS_Y,
} sp_axis;

/// All that the box covers on such a move.
sp_rect sp_box_swept(sp_rect box, sp_axis axis, double distance);

typedef struct sp_mover {
    sp_world *world;
    sp_entity entity;
    sp_rect box;
    const sp_component *bodies; ///< What has this never pushes it.
    bool passes_bodies;
    bool drops;        ///< It goes through one-way platforms.
    sp_obstacles near; ///< Working room, for its owner to free.
} sp_mover;

/// Goes as much of the distance as it can. Returns what stopped it, borrowed until the next call; or NULL.
/// Of several that are as near, that is the one that it meets most squarely.
const sp_obstacle *sp_mover_slide(sp_mover *mover, sp_axis axis, double distance);

/// The same without moving, for what it touches on one side: -1 or 1.
const sp_obstacle *sp_mover_touching(sp_mover *mover, sp_axis axis, double side);

/// Lets what has moved since the last tick push it, and carry it if that is the `ground` that it stood on.
void sp_mover_follow_platforms(sp_mover *mover, sp_entity ground);

/// Takes the shortest way out of any solid that it is inside, up to half its own size. False if there is none.
bool sp_mover_get_free(sp_mover *mover);
