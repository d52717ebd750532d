/// Reading structs out through their field tables. The values borrow strings from the object and from the tables,
/// so they last only until the object next changes.
#pragma once

#include "reflect/type.h"

/// A set of a type's fields, by position. Those past the 63rd cannot be members.
typedef uint64_t sp_field_mask;

static inline sp_field_mask sp_field_bit(const sp_type *type, const sp_field *field)
{
    return field - type->fields < 63 ? (sp_field_mask)1 << (field - type->fields) : 0;
}

/// The fields that a table of values has keys for.
sp_field_mask sp_fields_named(const sp_type *type, const sp_value *table);

sp_value sp_field_get(const sp_field *field, const void *object, sp_arena *arena);

/// Every field, state included; aliases are left to their owners.
sp_value sp_object_get(const sp_type *type, const void *object, sp_arena *arena);

/// The same for a snapshot, which must read again: a number that play has taken out of its range is given as the
/// nearest within it.
sp_value sp_object_get_stored(const sp_type *type, const void *object, sp_arena *arena);

/// What a person would have to write to get this object from `baseline` (NULL for the defaults): the authored fields
/// that differ, plus those in `stated`, which a person did write.
sp_value sp_object_get_authored(const sp_type *type, const void *object, const void *baseline, sp_field_mask stated,
                                sp_arena *arena);
