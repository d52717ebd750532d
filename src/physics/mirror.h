/// What physics/ keeps about each entity that has a body. Private to this folder.
#pragma once

#include "ecs/changes.h"
#include "physics/bullet/bridge.h"
#include "physics/physics.h"

typedef struct sp_body_record {
    sp_bullet_body *body; ///< NULL if the entity at this index has none.
    sp_bullet_form form;
    sp_vec3 offset; ///< From the entity to the body's centre, along the body's axes.
    sp_pose pose;   ///< The entity's when the two last agreed; any other means that someone has moved it.
    bool supported; ///< By sp_physics_support, for the coming step.
} sp_body_record;

typedef struct sp_mirror {
    sp_bullet *bullet;                ///< NULL until there is a body.
    SP_ARRAY(sp_body_record) records; ///< By entity index.
    sp_change_cursor placements, rigid_bodies, boxes, walkers;
    double gravity_y; ///< What the sleepers fell asleep under.
} sp_mirror;

extern const sp_resource sp_mirror_resource;

/// NULL if the entity has no body.
sp_body_record *sp_mirror_find(const sp_mirror *mirror, sp_entity entity);

/// Where the record's pose puts its body.
sp_bullet_frame sp_mirror_frame(const sp_body_record *record);

static inline bool sp_vec3_is_finite(sp_vec3 v)
{
    return isfinite(v.x + v.y + v.z);
}
