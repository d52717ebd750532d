/// Reading an entity's components as the bodies that it should have. Private to this folder.
#pragma once

#include "physics/mirror.h"

/// The moving body or walker that the entity rides on; the entity itself if there is none, or if forces move it.
sp_entity sp_carrier_of(const sp_world *world, sp_entity entity);

/// The dynamic body that the entity's solid colliders are part of, if that is not its own; or the null entity.
sp_entity sp_owner_of(const sp_world *world, sp_entity entity);

bool sp_has_collider(const sp_world *world, sp_entity entity);

/// Each fills in the form, id, offset, pose and parts of a record. False if the entity should have no such body.
bool sp_describe_solid(sp_world *world, sp_entity entity, bool is_anchor, sp_body_record *record);
bool sp_describe_trigger(sp_world *world, sp_entity entity, sp_body_record *record);

/// Whether one body would serve both, once it is moved.
bool sp_same_description(const sp_body_record *a, const sp_body_record *b);

/// Gives the record's body its mass, friction, velocity and the like.
void sp_tune_body(const sp_world *world, const sp_body_record *record);
