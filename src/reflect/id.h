/// Entity ids as files write them.
#pragma once

#include "core/error.h"
#include "reflect/value.h"

/// The id of the entity `inner` of a prefab, in the instance `instance`. Saved scenes depend on it: it cannot change.
sp_id sp_id_within(sp_id instance, sp_id inner);

/// Reads a whole number, up to 16 hex digits, or several of those with slashes between, which lead into instances.
/// `value` may be NULL.
bool sp_id_read(const sp_value *value, sp_id *id);
