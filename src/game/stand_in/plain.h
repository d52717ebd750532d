/// Solid colliders, drawn as they are. Private to this folder.
#pragma once

#include "game/stand_in/rig.h"

typedef enum sp_plain_kind {
    SP_PLAIN_BOX,
} sp_plain_kind;

/// In its owner's own units, so that it follows the owner's Scale as the collider does.
typedef struct sp_plain {
    sp_plain_kind kind;
    sp_vec3 centre, size;
} sp_plain;

/// False if the entity has no solid collider.
bool sp_plain_of(const sp_world *world, sp_entity entity, sp_plain *plain);

/// Wood for a body, grass for the ground, and concrete for the rest.
sp_color sp_plain_color(const sp_world *world, sp_entity entity, const sp_plain *plain);

/// Returns the root, which is all there is of most kinds.
sp_entity sp_plain_build(sp_world *world, sp_entity entity, const sp_plain *plain, sp_color color);
