/// The checks on one value that has no fields or items. Part of reflect/set.h's work; use that.
#pragma once

#include "reflect/place.h"
#include "reflect/type.h"

/// Checks `value` against the field and stores it at `address`, freeing what was there. On failure nothing changes.
bool sp_scalar_parse(const sp_field *field, const sp_value *value, void *address, const sp_place *place, sp_error *err);
