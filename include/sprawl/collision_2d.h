/// Asking what lies where in a 2D scene: Collider2D boxes and the cells of tile maps, as they are now.
/// In pixels, with y down. A call whose numbers are not finite finds nothing.
#pragma once

#include <sprawl/entity.h>

typedef enum sp_collision_2d {
    SP_COLLISION_2D_SOLID = 0,
    SP_COLLISION_2D_ONE_WAY = 1,
    SP_COLLISION_2D_TRIGGER = 2,
} sp_collision_2d;

typedef struct sp_hit_2d {
    sp_entity entity; ///< Has the collider, or the tile map.
    sp_collision_2d collision;
    int column, row; ///< Of a tile; -1 for a collider.
    const char *key; ///< Of a tile, borrowed from its legend; "" for a collider.
} sp_hit_2d;

typedef struct sp_ray_hit_2d {
    sp_hit_2d what;
    sp_vec2 point, normal;
    double distance;
} sp_ray_hit_2d;

/// All that reaches into a box, triggers too, in the scene's order; touching is not enough.
/// Returns how many there are, and writes the first `capacity` of them.
SP_API size_t sp_physics_2d_overlap_box(sp_world *world, sp_vec2 corner, sp_vec2 size, sp_hit_2d *hits,
                                        size_t capacity);

/// The same for all that holds a point. A box holds its left and top edges.
SP_API size_t sp_physics_2d_overlap_point(sp_world *world, sp_vec2 point, sp_hit_2d *hits, size_t capacity);

/// The first solid on the way, or one-way platform that it comes down on. It passes through triggers, whatever it
/// starts inside, and `ignore` and its descendants. `ignore` may be zeroed.
SP_API bool sp_physics_2d_raycast(sp_world *world, sp_vec2 from, sp_vec2 to, sp_entity ignore, sp_ray_hit_2d *hit);
