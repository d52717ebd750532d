/// Which bodies are dormant, and why.
#pragma once

#include "core/map.h"
#include "ecs/world.h"

typedef enum sp_rest_reason {
    SP_REST_FAR = 1 << 0,
    SP_REST_CULLED = 1 << 1,
} sp_rest_reason;

/// The entity is dormant for as long as any reason applies.
void sp_rest_set(sp_world *world, sp_entity entity, sp_rest_reason reason, bool applies);

/// For a tree that has just come: its bodies rest until sp_rest_far_bodies finds them near.
void sp_rest_tree(sp_world *world, sp_entity root);

typedef struct sp_waking {
    sp_vec3 eye;
    const sp_map *held; ///< Roots' ids.
    uint64_t ticks;
    bool hurries; ///< Otherwise a body wakes half a second after the eye has come near.
} sp_waking;

/// Wakes the bodies of Streamed trees that are near the eye or held, and rests the others.
/// A tree's bodies wake together, since they may be joined.
void sp_rest_far_bodies(sp_world *world, const sp_waking *waking);
