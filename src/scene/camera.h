/// Cameras, and the one view of the world that is drawn. The view is simulation state, so that gameplay can aim by it.
#pragma once

#include "ecs/schedule.h"

typedef struct sp_lens {
    double fov_deg; ///< Vertical.
    double near_clip, far_clip;
} sp_lens;

#define SP_DEFAULT_LENS_VALUES .fov_deg = 60, .near_clip = 0.1, .far_clip = 10000

typedef struct sp_camera {
    bool primary;
    sp_lens lens;
    char *from_model;
} sp_camera;

extern const sp_component sp_camera_component;

/// An eye that looks along its -Z.
typedef struct sp_view {
    sp_vec3 position;
    sp_quat rotation;
    sp_lens lens;
} sp_view;

/// What the entity's Camera sees when the entity is at `pose`: that of its model, if it names one.
sp_view sp_camera_view(const sp_world *world, sp_entity entity, const sp_pose *pose);

/// The lens for a view that no Camera describes; the project's config sets it.
void sp_view_set_default_lens(sp_world *world, sp_lens lens);

/// The lens of the entity's Camera, or the default one.
sp_lens sp_view_lens_of(const sp_world *world, sp_entity entity);

/// Offers this tick's view on behalf of `owner`, such as a player that a camera follows.
/// A Camera on the owner itself only lends its lens; any other primary Camera wins over the offer.
/// If it `cuts`, no frame shows the way from the last view to this one.
void sp_view_offer(sp_world *world, sp_entity owner, const sp_view *view, bool cuts);

/// A system, after the last sp_placement_update: takes a primary Camera, or else the offer, or else keeps the view
/// as it is. A world that has never had either gets a view that frames it. `tick` may be NULL between ticks.
void sp_view_update(sp_world *world, const sp_tick *tick);

/// Makes the world one that has never had a view, for a new scene.
void sp_view_forget(sp_world *world);

/// Keeps the view there, whatever cameras there are, until it is called with NULL.
void sp_view_hold(sp_world *world, const sp_view *view);

/// Whether the view is the one that this entity has offered.
bool sp_view_follows(const sp_world *world, sp_entity owner);

/// False until the first sp_view_update.
bool sp_view_exists(const sp_world *world);

/// The view `alpha` (0..1) of the way through the last tick. A change of camera is a cut, and is not blended.
sp_view sp_view_blend(const sp_world *world, double alpha);
