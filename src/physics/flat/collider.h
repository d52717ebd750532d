/// Boxes that collide on the canvas's plane.
#pragma once

#include <sprawl/collision_2d.h>

#include "canvas/plane.h"
#include "ecs/world.h"

typedef struct sp_collider_2d {
    sp_vec2 size;
    sp_vec2 offset; ///< From its entity to its top left corner.
    sp_collision_2d collision;
} sp_collider_2d;

/// Tracked: write it through sp_modify.
extern const sp_component sp_collider_2d_component;

extern const char *const sp_collision_2d_names[];

/// Where a rectangle in a posed entity's own pixels lies in the world. It follows the scale, and not the rotation.
sp_rect sp_box_2d_posed(sp_rect box, const sp_pose *pose);

/// Where the entity's collider is now.
sp_rect sp_collider_2d_box(const sp_world *world, sp_entity entity, const sp_collider_2d *collider);
