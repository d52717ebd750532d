/// Solid colliders, drawn as they are. Private to this folder.
#pragma once

#include "game/stand_in/stand_in.h"

enum {
    SP_CAPSULE_STAVES = 6, ///< Boxes, each of which makes two opposite sides of a capsule's shaft.
    SP_MAX_PLAIN_PIECES = 5 + SP_CAPSULE_STAVES,
};

/// In its owner's own units, so that it follows the owner's Scale.
typedef struct sp_plain_piece {
    const char *shape; ///< A Mesh's FilePath; borrowed.
    sp_vec3 centre, size;
    double yaw;
} sp_plain_piece;

typedef struct sp_plain {
    sp_plain_piece pieces[SP_MAX_PLAIN_PIECES];
    size_t count;
} sp_plain;

/// False if the entity has no solid collider.
bool sp_plain_of(const sp_world *world, sp_entity entity, sp_plain *plain);

/// Wood for a body, grass for the ground, and concrete for the rest.
sp_color sp_plain_color(const sp_world *world, sp_entity entity, const sp_plain *plain);

/// Returns the root, which is the piece itself if there is only one.
sp_entity sp_plain_build(sp_world *world, sp_entity entity, const sp_plain *plain, sp_color color);
