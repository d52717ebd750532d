/// Changes to a table, as a table (RFC 7386, with keys in any letter case): tables merge, a null removes its key,
/// and anything else replaces. Results borrow from the arguments, which are left as they are.
#pragma once

#include "reflect/value.h"

/// `base` may be NULL.
sp_value sp_patch_apply(sp_arena *arena, const sp_value *base, const sp_value *patch);

/// The patch that turns `base` into `wanted`. It also holds what `pinned`, an earlier patch, names.
/// `base` and `pinned` may be NULL.
sp_value sp_patch_leading_to(sp_arena *arena, const sp_value *base, const sp_value *wanted, const sp_value *pinned);

/// Sets a key of a table whose children the caller owns.
void sp_value_put(sp_arena *arena, sp_value *table, const char *key, sp_value child);

/// A table with children of its own: all those of `table` but `key`.
sp_value sp_value_without(sp_arena *arena, const sp_value *table, const char *key);
