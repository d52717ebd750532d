/// A tree of plain values: the common form in which files, scripts and tools hand data to the field tables.
/// A value borrows its strings and children, usually from an arena.
#pragma once

#include "core/arena.h"
#include "core/math.h"

typedef enum __attribute__((packed)) sp_value_kind {
    SP_VALUE_NIL,
    SP_VALUE_BOOL,
    SP_VALUE_INT,
    SP_VALUE_NUMBER,
    SP_VALUE_TEXT,
    SP_VALUE_LIST,
    SP_VALUE_TABLE, ///< Children with keys, in order.
} sp_value_kind;

typedef struct sp_value {
    sp_value_kind kind;
    bool is_repeat;  ///< It is a copy of one that has been read before, so an unknown key is not warned of again.
    uint32_t line;   ///< Where it stood in its file, or 0.
    const char *key; ///< Its key, as a child of a table.
    union {
        bool boolean;
        double number;
        struct {
            union {
                int64_t integer;
                const char *text;
            };
            /// If not 0, the id that an entity field takes in place of what is written. A prefab's references are
            /// redirected so, since it may not be known yet which of its values are references.
            uint64_t redirected_id;
        };
        struct {
            struct sp_value *items;
            uint32_t count, capacity;
        };
    };
} sp_value;

#define SP_NIL ((sp_value){.kind = SP_VALUE_NIL})
#define SP_EMPTY_LIST ((sp_value){.kind = SP_VALUE_LIST})
#define SP_EMPTY_TABLE ((sp_value){.kind = SP_VALUE_TABLE})

static inline sp_value sp_value_bool(bool boolean)
{
    return (sp_value){.kind = SP_VALUE_BOOL, .boolean = boolean};
}

static inline sp_value sp_value_int(int64_t integer)
{
    return (sp_value){.kind = SP_VALUE_INT, .integer = integer};
}

static inline sp_value sp_value_number(double number)
{
    return (sp_value){.kind = SP_VALUE_NUMBER, .number = number};
}

static inline sp_value sp_value_text(const char *text)
{
    return (sp_value){.kind = SP_VALUE_TEXT, .text = text ? text : ""};
}

static inline bool sp_value_is_number(const sp_value *value)
{
    return value->kind == SP_VALUE_INT || value->kind == SP_VALUE_NUMBER;
}

static inline bool sp_value_has_children(const sp_value *value)
{
    return value->kind == SP_VALUE_LIST || value->kind == SP_VALUE_TABLE;
}

/// The value must be a number of either kind.
static inline double sp_value_as_number(const sp_value *value)
{
    return value->kind == SP_VALUE_INT ? (double)value->integer : value->number;
}

sp_value sp_value_numbers(sp_arena *arena, const double *numbers, size_t count);
sp_value sp_value_vec3(sp_arena *arena, sp_vec3 vector);
sp_value sp_value_color(sp_arena *arena, sp_color color);

/// Sixteen hex digits, as files write ids.
sp_value sp_value_hex(sp_arena *arena, uint64_t bits);

/// Adds a child to a list (`key` is NULL) or a table. Earlier pointers to its children go stale.
void sp_value_append(sp_arena *arena, sp_value *parent, const char *key, sp_value child);

/// A table's child by key, in any letter case. NULL if it has none, or if `table` is NULL or no table.
sp_value *sp_value_find(const sp_value *table, const char *key);

/// Copies a tree into one block, which the caller frees. NULL gives NULL.
sp_value *sp_value_clone(const sp_value *value);

/// Copies a tree into an arena.
sp_value sp_value_copy(sp_arena *arena, const sp_value *value);

/// Compares contents, with 1 equal to 1.0.
bool sp_value_equal(const sp_value *a, const sp_value *b);

/// Adds to `target` the keys that only `extra` has, at every level that the two share.
void sp_value_merge(sp_arena *arena, sp_value *target, const sp_value *extra);

/// Words for a value in a message: `the text "abc"`, `a list of 2`. Returns `out`.
const char *sp_value_describe(const sp_value *value, char *out, size_t size);
