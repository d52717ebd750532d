/// Finding what is drawn along a ray or at a point, and how much room it takes. Settle the document first.
/// What the engine has made by itself counts as its nearest ancestor in the scene.
#pragma once

#include "canvas/plane.h"
#include "model/bounds.h"
#include "scene/camera.h"
#include "scene/node.h"

typedef struct sp_pick_ray {
    sp_vec3 origin;
    sp_vec3 direction; ///< Of unit length.
} sp_pick_ray;

/// Through a point of the picture, which spans -1..1 both ways with y up. `aspect` is its width over its height.
sp_pick_ray sp_pick_ray_through(const sp_view *view, double aspect, sp_vec2 point);

/// The nearest Mesh or SpriteRenderer, by its triangles as they are posed; 0 if there is none.
/// `distance`, which may be NULL, is set on a hit.
sp_id sp_pick(const sp_world *world, const sp_pick_ray *ray, double *distance);

/// The same for the meshes of these alone.
sp_id sp_pick_among(const sp_world *world, const sp_pick_ray *ray, const sp_entities *entities, double *distance);

/// In the world, round the entity's own Mesh. Empty if it shows none.
sp_bounds sp_mesh_bounds(const sp_world *world, sp_entity entity);

/// In the world, round all that an entity and its descendants draw in 3D. Empty if they draw nothing.
sp_bounds sp_tree_bounds(const sp_world *world, sp_entity root);

/// The same along the axes of a frame, whose scale is 1.
sp_bounds sp_tree_bounds_in(const sp_world *world, sp_entity root, const sp_pose *frame);

/// Something on the canvas.
typedef struct sp_flat_thing {
    sp_entity entity;
    sp_rect box;
    sp_mapping to_canvas;
    const struct sp_shape_2d *shape;    ///< If it is one.
    const struct sp_tile_map *tile_map; ///< If it is one.
    bool is_clear;                      ///< A UI element that only holds others.
} sp_flat_thing;

typedef SP_ARRAY(sp_flat_thing) sp_flat_things;

/// From the pixels of the 2D world, through the scene's own camera; and from a SpriteRenderer's metres.
sp_mapping sp_canvas_from_pixels(const sp_world *world);
sp_mapping sp_canvas_from_metres(const sp_world *world);

/// Appends them from the bottom up. `camera` takes the 2D world's pixels to the canvas; NULL is the scene's own.
void sp_flat_things_list(const sp_world *world, const sp_mapping *camera, sp_flat_things *things);

/// The topmost at a point of the canvas, edges included; 0 if there is none.
sp_id sp_pick_flat(const sp_world *world, const sp_mapping *camera, sp_vec2 point);

/// The entity's own id, or that of its nearest ancestor that the scene holds.
sp_id sp_scene_id_of(const sp_world *world, sp_entity entity);
