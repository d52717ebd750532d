/// Reading the tables that RegisterComponent and RegisterSystem are given. Each call raises an error that starts
/// with `spec->what` if the table is wrong.
#pragma once

#include "script/runtime.h"

typedef struct sp_spec {
    lua_State *lua;
    int index;        ///< Of the table; absolute.
    const char *what; ///< Such as "RegisterSystem" or "field MaxHealth".
    sp_arena *arena;  ///< For copies of its text.
} sp_spec;

/// Warns of keys that are not in `known`, which ends in NULL.
void sp_spec_check_keys(const sp_spec *spec, const char *const *known);

/// NULL if the key is absent.
const char *sp_spec_text(const sp_spec *spec, const char *key);

/// The "name" key, which must be made of letters, digits and underscores.
const char *sp_spec_name(const sp_spec *spec);

/// Each leaves the result as it is if the key is absent, and returns whether it was there.
bool sp_spec_number(const sp_spec *spec, const char *key, double *number);
bool sp_spec_bool(const sp_spec *spec, const char *key, bool *flag);
