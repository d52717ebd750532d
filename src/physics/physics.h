/// The physics world. It mirrors the components of physics/body.h, and writes what happens back to them and to
/// Transform. Only what changes or is awake costs time.
#pragma once

#include "ecs/schedule.h"
#include "physics/body.h"
#include "physics/events.h"
#include "physics/joint.h"
#include "physics/shape.h"
#include "physics/surface.h"
#include "scene/debug_lines.h"
#include "scene/node.h"

typedef struct sp_physics_settings {
    double gravity_y;
    double fixed_time_step;
    int max_sub_steps;
} sp_physics_settings;

/// The "physics" section of a scene.
extern const sp_resource sp_physics_settings_resource;

static inline const sp_physics_settings *sp_physics_settings_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_physics_settings_resource);
}

/// A system: takes in every change to bodies, colliders and transforms. The calls below see the world as it was at
/// the last one, or the last step. `tick` may be NULL between ticks.
void sp_physics_sync(sp_world *world, const sp_tick *tick);

/// A system: syncs, advances by the tick's dt, and writes the results back.
void sp_physics_step(sp_world *world, const sp_tick *tick);

/// The first surface on the way from one point to another. A ray that starts inside a box leaves it freely.
bool sp_physics_ray(const sp_world *world, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit);

/// The same for an unturned shape whose centre goes that way.
bool sp_physics_sweep(const sp_world *world, sp_shape shape, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit);

/// Whether an unturned shape there would be inside anything.
bool sp_physics_overlaps(const sp_world *world, sp_shape shape, sp_vec3 centre, sp_filter filter);

/// Appends all that it would be inside, and sorts the list into the scene's order.
void sp_physics_list_overlaps(const sp_world *world, sp_shape shape, sp_vec3 centre, sp_filter filter,
                              sp_entities *found);

/// From a point to the nearest point of a body; 0 inside it. Infinite if it has no body, or only triangles.
double sp_physics_distance(const sp_world *world, sp_entity entity, sp_vec3 point);

/// The bodies that the next step will move, in an order that depends only on the world's history.
size_t sp_physics_awake_count(const sp_world *world);
sp_entity sp_physics_awake_entity(const sp_world *world, size_t index);

/// A body falls asleep after two seconds at rest. This starts them again.
void sp_physics_wake(sp_world *world, sp_entity entity);

/// Wakes every body whose bounds reach into a box along the world's axes.
void sp_physics_wake_within(sp_world *world, sp_vec3 centre, sp_vec3 half_size);

/// Zeroed if the entity has no solid body.
sp_immersion sp_physics_immersion(const sp_world *world, sp_entity entity, double surface_y);

/// Appends the outlines of colliders and triggers, and a mark for each joint.
void sp_physics_debug_lines(const sp_world *world, sp_debug_lines *lines);

/// The same for one entity, from its components alone, in a world that physics has never been run on.
void sp_physics_sketch(sp_world *world, sp_entity entity, sp_debug_lines *lines);

/// False if the entity has no body.
bool sp_physics_motion(const sp_world *world, sp_entity entity, sp_motion *motion);

/// Holds a body up for the next step with a force at its centre and a torque, as wheels do. It counts as grounded,
/// and may still fall asleep.
void sp_physics_support(sp_world *world, sp_entity entity, sp_vec3 force, sp_vec3 torque);

/// Tells where a body's wheels meet the road. From then on triggers notice it that far below its colliders.
void sp_physics_stand_on(sp_world *world, sp_entity entity, sp_vec3 point);

/// Pushes a body's centre throughout the next step, if it is awake.
void sp_physics_push(sp_world *world, sp_entity entity, sp_vec3 force);

/// The same with a torque.
void sp_physics_twist(sp_world *world, sp_entity entity, sp_vec3 torque);

/// Changes a body's velocity and spin at once, as a blow at that point of the world would, and wakes it.
void sp_physics_impulse(sp_world *world, sp_entity entity, sp_vec3 impulse, sp_vec3 point);

/// Wakes a body, and pushes it at that point of the world throughout the next step.
void sp_physics_force(sp_world *world, sp_entity entity, sp_vec3 force, sp_vec3 point);

/// Adds an explosion to the events that C programs read after the coming step.
void sp_physics_report_explosion(sp_world *world, sp_id entity, sp_vec3 position, double radius, double force);

/// The filter of a query that stands for the entity itself: it passes through the entity and the layers it ignores.
sp_filter sp_physics_filter_of(const sp_world *world, sp_entity entity);
