/// What physics/ keeps about each entity that has a body. Private to this folder.
#pragma once

#include "ecs/changes.h"
#include "physics/bullet/bridge.h"
#include "physics/physics.h"
#include "physics/statics.h"

typedef SP_ARRAY(sp_bullet_part) sp_parts;

/// An entity's solid colliders make one of these, and its triggers another.
typedef struct sp_body_record {
    sp_bullet_body *body; ///< NULL if there is none.
    sp_bullet_form form;
    sp_id id;       ///< Kept for the events that follow the entity's deletion.
    sp_vec3 offset; ///< From the entity to the body's centre, along the body's axes.
    sp_pose pose;   ///< The entity's when the two last agreed; any other means that someone has moved it.
    bool supported; ///< By sp_physics_support, for the coming step.
    bool glides;    ///< It is among the mirror's `gliders`.
    bool sets_off;  ///< It was still in the step before the one in which it last moved.
    uint64_t moved_step, placed_sync; ///< The mirror's `steps` and `syncs` when someone last moved it.
    sp_parts parts;
    sp_entities crossings; ///< The triggers that it is in; or, of a trigger, what is in it.
} sp_body_record;

typedef struct sp_mirror_slot {
    sp_entity entity;
    sp_body_record *solid, *trigger; ///< NULL, or a record with a body.
    sp_entity owner;                 ///< The dynamic body that its colliders, or its descendants', are part of.
    bool watched;                    ///< Its moves matter.
    bool is_anchor;                  ///< A joint has named it, so it has a body even without a collider.
    bool trigger_rides;              ///< Its trigger is on a body, which the step may move.
    bool dirty, stirred;
} sp_mirror_slot;

/// A body that is to share another's jump.
typedef struct sp_carried {
    sp_entity entity, mover;
    sp_vec3 position;
    sp_quat turn;
    sp_vec3 own_velocity; ///< Relative to the mover, before the jump.
} sp_carried;

enum {
    SP_COLLIDER_KIND_COUNT = 4,
};

typedef struct sp_mirror {
    sp_bullet *bullet;              ///< NULL until there is a body.
    SP_ARRAY(sp_mirror_slot) slots; ///< By entity index.
    sp_change_cursor placements, transforms, rigid_bodies, walkers, dormants, slights, surfaces, layers, meshes;
    sp_change_cursor colliders[SP_COLLIDER_KIND_COUNT];
    sp_entities dirty;   ///< To be described afresh.
    sp_entities stirred; ///< Made or moved since the last step, and so perhaps in or out of a trigger.
    sp_entities gliders; ///< Kinematic bodies that have moved, until their Velocity is 0 again.
    sp_parts scratch;
    SP_ARRAY(sp_carried) carried;
    sp_static_changes static_changes; ///< Kept only once someone has asked for them.
    bool notes_statics;
    size_t trigger_count, riding_trigger_count;
    uint64_t steps, syncs; ///< So far.
    bool gained_bodies;    ///< Since joints last looked.
    double gravity_y;      ///< What the sleepers fell asleep under.
    double glide_seconds;  ///< The last tick's length.
} sp_mirror;

extern const sp_resource sp_mirror_resource;
extern const sp_component *const sp_collider_components[SP_COLLIDER_KIND_COUNT];

/// NULL if the mirror knows nothing of the entity.
static inline sp_mirror_slot *sp_mirror_slot_of(const sp_mirror *mirror, sp_entity entity)
{
    sp_mirror_slot *slot = entity.index < mirror->slots.count ? &mirror->slots.items[entity.index] : NULL;
    return slot && sp_entity_equal(slot->entity, entity) ? slot : NULL;
}

/// NULL if the entity has no body.
static inline sp_body_record *sp_mirror_find(const sp_mirror *mirror, sp_entity entity)
{
    const sp_mirror_slot *slot = sp_mirror_slot_of(mirror, entity);
    return slot ? slot->solid : NULL;
}

/// Where the record's pose puts its body.
sp_bullet_frame sp_mirror_frame(const sp_body_record *record);

static inline sp_quat sp_frame_rotation(const sp_bullet_frame *frame)
{
    return (sp_quat){frame->x, frame->y, frame->z, frame->w};
}

static inline sp_bullet_frame sp_frame_make(sp_vec3 position, sp_quat turn)
{
    return (sp_bullet_frame){position, turn.x, turn.y, turn.z, turn.w};
}

static inline bool sp_vec3_is_finite(sp_vec3 v)
{
    return isfinite(v.x + v.y + v.z);
}

/// How many ancestors it has. Parents are written first, since a child's Transform is relative to where they end up.
static inline int sp_depth_of(const sp_world *world, sp_entity entity)
{
    int depth = 0;
    for (const sp_node *node = sp_node_of(world, entity); node && !sp_entity_is_null(node->parent);
         node = sp_node_of(world, node->parent)) {
        depth++;
    }
    return depth;
}

/// Before and after a body changes: records where it is, if it is static.
void sp_mirror_note_static(sp_mirror *mirror, const sp_body_record *record);

/// Gives a plain entity a body that nothing touches, for joints to hold on to.
void sp_mirror_add_anchor(sp_world *world, sp_mirror *mirror, sp_entity entity);

/// Brings the joints up to date with their components and with the bodies.
void sp_joints_sync(sp_world *world, sp_mirror *mirror);

/// False if the joint with this key is about to go, or to take a new rest.
bool sp_joints_will_hold(const sp_world *world, const sp_mirror *mirror, uint64_t key);

/// Before a body is moved to a pose: whether it jumps there rather than glides. If so, lists what it takes along.
bool sp_carry_plan(const sp_world *world, sp_mirror *mirror, sp_body_record *record, const sp_pose *pose);

/// Writes the transforms and velocities of what has been listed.
void sp_carry_out(sp_world *world, sp_mirror *mirror);

/// After a step: writes angles and offsets, and removes the joints that broke.
void sp_joints_write_back(sp_world *world, sp_mirror *mirror);

/// After a step: reports what has entered and left triggers.
void sp_triggers_update(sp_world *world, sp_mirror *mirror);

/// Reports an exit for each of the crossings of a record that is about to go.
void sp_triggers_forget(sp_world *world, sp_mirror *mirror, sp_body_record *record);
