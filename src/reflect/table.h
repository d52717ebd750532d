/// Writing a small table of values in one expression.
///
///     SP_TABLE(arena, {"tag", sp_value_text("Taxi")}, {"select", sp_value_bool(true)})
#pragma once

#include "reflect/value.h"

typedef struct sp_pair {
    const char *key;
    sp_value value;
} sp_pair;

/// The list ends with a zeroed pair.
static inline sp_value sp_table_of(sp_arena *arena, const sp_pair *pairs)
{
    sp_value table = SP_EMPTY_TABLE;
    for (; pairs->key; pairs++) {
        sp_value_append(arena, &table, pairs->key, pairs->value);
    }
    return table;
}

#define SP_TABLE(arena, ...) sp_table_of(arena, (const sp_pair[]){__VA_ARGS__, {0}})
