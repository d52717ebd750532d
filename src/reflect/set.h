/// The one validating setter. Whatever comes from outside (a file, a script, a tool) reaches a struct through here.
/// A failed call changes nothing, and its message names the place, the value and what is allowed.
#pragma once

#include "core/problems.h"
#include "reflect/place.h"
#include "reflect/type.h"

/// How to treat keys that a table does not have. With no sp_unknown_keys at all, they are errors.
typedef struct sp_unknown_keys {
    size_t count;          ///< Goes up for each one passed over.
    sp_problems *warnings; ///< Gets a line for each, or NULL.
    const char *file;      ///< For those lines.
} sp_unknown_keys;

/// Sets one field. A struct takes the keys given and keeps the rest; a list or a map is replaced.
/// `place` is the field's own place.
bool sp_field_set(const sp_type *type, void *object, const sp_field *field, const sp_value *value,
                  const sp_place *place, sp_error *err);

/// Sets every field that `table` has a key for, in the order of the field table. Passes over aliases.
bool sp_object_set(const sp_type *type, void *object, const sp_value *table, const sp_place *place,
                   sp_unknown_keys *unknown, sp_error *err);

/// Counts and reports one unknown key. `meant` is the name that it resembles, or NULL.
void sp_unknown_keys_add(sp_unknown_keys *unknown, const sp_place *place, const sp_value *value, const char *meant);

/// The part of `table` that the type has no field for, at any depth, in a shape that sp_value_merge puts back.
/// Nil if there is none. It borrows from `table`.
sp_value sp_object_leftovers(const sp_type *type, const sp_value *table, sp_arena *arena);
