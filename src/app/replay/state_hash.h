/// Hashes of all that a snapshot holds, in every one of a game's worlds, one for each field, so that two runs can be
/// compared and the difference named.
#pragma once

#include "scene/node.h"

/// One field, over every entity that has it. The low half of the hash sums a hash for each entity, and the high half
/// sums the same, each times a number made from the entity's id. If one entity differs, the halves tell which.
typedef struct sp_field_hash {
    const char *owner, *field; ///< Borrowed from the tables.
    uint64_t hash;
} sp_field_hash;

typedef SP_ARRAY(sp_field_hash) sp_field_hashes;

/// Replaces the list's contents. Components that no entity has are left out.
void sp_state_hash_fields(const sp_world *world, sp_field_hashes *hashes);

/// One hash of the whole state.
uint64_t sp_state_hash(const sp_world *world);

/// The one entity whose value accounts for the difference between two hashes of a field; otherwise NULL.
const sp_node *sp_state_hash_culprit(const sp_world *world, uint64_t hash, uint64_t other);
