/// What an author has said of one entity, kept apart from the world, so that it can be put back.
#pragma once

#include "ecs/world.h"

typedef struct sp_record {
    sp_id id;
    sp_value *row; ///< Its id, tag and components, as a scene has them; NULL if there is no such entity.
    sp_id parent;
    uint64_t order;
    sp_value *instance; ///< What it was built from, if it is a prefab's root; or NULL.
    bool is_built;
} sp_record;

sp_record sp_record_of(const sp_world *world, sp_id id);
void sp_record_deinit(sp_record *record);

bool sp_record_equal(const sp_record *a, const sp_record *b);

/// Makes each entity what its record says, under a new handle. Children that have no record stay under their parents.
/// Values that a script's component no longer takes are kept, as unknown ones are.
void sp_records_restore(sp_world *world, const sp_record *const *records, size_t count);
