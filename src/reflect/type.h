/// Field tables: the one description of a struct that files, scripts, tools and docs all walk.
///
///     static const sp_field siren_fields[] = {
///         SP_FIELD(sp_siren, range, "Range", .doc = "How far drivers hear it.", .unit = "m", SP_RANGE(0, 500)),
///         SP_FIELD(sp_siren, sounding, "Sounding", .doc = "True while it wails.", .flags = SP_FIELD_STATE),
///     };
///     static const sp_siren siren_defaults = {.range = 60};
///     const sp_type sp_siren_type = SP_TYPE(sp_siren, "Siren", siren_fields, .defaults = &siren_defaults);
///
/// A described struct owns its strings, lists and maps. Members that the table leaves out are copied bit for bit.
#pragma once

#include "core/array.h"
#include "core/error.h"
#include "core/math.h"
#include "core/memory.h"
#include "reflect/value.h"

enum {
    SP_MAX_FIELDS = 128,
};

typedef enum sp_kind {
    SP_KIND_BOOL,   ///< bool
    SP_KIND_INT,    ///< int
    SP_KIND_NUMBER, ///< double; always finite
    SP_KIND_VEC2,   ///< sp_vec2
    SP_KIND_VEC3,   ///< sp_vec3
    SP_KIND_QUAT,   ///< sp_quat
    SP_KIND_COLOR,  ///< sp_color
    SP_KIND_ENUM,   ///< a C enum that counts from 0; written by name
    SP_KIND_BITS,   ///< uint64_t; written as 16 hex digits
    SP_KIND_ENTITY, ///< sp_id
    SP_KIND_TEXT,   ///< char *; NULL is "". The kinds before this one hold no pointers.
    SP_KIND_ASSET,  ///< char *; a path inside the project, or "builtin:NAME"
    SP_KIND_ANY,    ///< sp_value *, from sp_value_clone; NULL is null
    SP_KIND_STRUCT, ///< a struct with a table of its own
    SP_KIND_LIST,   ///< SP_ARRAY of items
    SP_KIND_MAP,    ///< SP_ARRAY of structs that start with `char *key`, in the order written
    SP_KIND_ALIAS,  ///< no storage: another name for a field of a component that this one needs
} sp_kind;

typedef enum sp_field_flag {
    SP_FIELD_STATE = 1 << 0, ///< Changes during play: in snapshots and dumps, but not in scenes.
    SP_FIELD_MENDS = 1 << 1, ///< TEXT that is shown to players: bytes that are not UTF-8 become U+FFFD.

    /// With STATE: it changes by itself, as an idling engine's does, and is no reason to keep what a cell held.
    SP_FIELD_FLEETING = 1 << 2,

    SP_FIELD_LOOSE = 1 << 3, ///< ENTITY: an id that no entity has is no error, and its feature warns of it.
} sp_field_flag;

typedef enum sp_asset_kind {
    SP_ASSET_FILE, ///< Any file.
    SP_ASSET_MODEL,
    SP_ASSET_IMAGE,
    SP_ASSET_FONT,
    SP_ASSET_SOUND,
    SP_ASSET_KIND_COUNT,
} sp_asset_kind;

typedef struct sp_type sp_type;
struct sp_world;

typedef struct sp_field {
    const char *name;
    const char *doc;
    const char *unit;
    sp_kind kind;
    unsigned flags;
    size_t offset, size;

    sp_asset_kind asset; ///< ASSET: what the file must hold.

    bool has_range; ///< For a vector, the range holds on each axis.
    double min, max;
    double step; ///< How far one notch of a slider moves it; 0 for any.

    const char *const *names;    ///< ENUM: the values' names, ending in NULL.
    const sp_type *type;         ///< STRUCT
    const struct sp_field *item; ///< LIST, MAP: the value inside one item.
    size_t item_size;
    size_t max_count;                 ///< LIST, MAP: 0 for no limit.
    const struct sp_component *owner; ///< ALIAS: whose field this is.
    const char *owner_field;          ///< ALIAS: its name there, if that differs.

    /// ASSET: for a format that a feature reads by itself, tells why `path` would not load in the project at `root`.
    bool (*check_asset)(const char *root, const char *path, sp_error *err);

    /// ANY, with SP_FIELD_STATE: what the field reads as, for one that is worked out on demand and cannot be written.
    sp_value (*derive)(const struct sp_world *world, sp_entity entity, sp_arena *arena);

    /// For a number or vector that is a view of other members, in place of plain storage.
    void (*get)(const void *object, void *value);
    void (*set)(void *object, const void *value);
} sp_field;

struct sp_type {
    const char *name;
    const char *doc;
    size_t size;
    const sp_field *fields;
    size_t field_count;
    const void *defaults; ///< NULL for all zeroes.
    bool takes_list;      ///< A list of all of its fields' values, in order, will do for an object.

    /// Rules that span fields. Runs after every write through the table.
    bool (*validate)(const void *object, sp_error *err);
};

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SP_MEMBER(object, member) (((object *)0)->member)
#define SP_KIND_OF(expression)                                                                                         \
    _Generic((expression), bool: SP_KIND_BOOL, int: SP_KIND_INT, double: SP_KIND_NUMBER, sp_vec2: SP_KIND_VEC2,        \
             sp_vec3: SP_KIND_VEC3, sp_quat: SP_KIND_QUAT, sp_color: SP_KIND_COLOR, sp_id: SP_KIND_ENTITY,             \
             char *: SP_KIND_TEXT, sp_value *: SP_KIND_ANY)

/// A field whose kind its C type does not tell: ENUM (give .names), STRUCT (.type), ASSET or BITS.
#define SP_FIELD_AS(field_kind, object, member, field_name, ...)                                                       \
    {.name = field_name, .kind = field_kind, .offset = offsetof(object, member),                                       \
     .size = sizeof SP_MEMBER(object, member), __VA_ARGS__}

#define SP_FIELD(object, member, ...) SP_FIELD_AS(SP_KIND_OF(SP_MEMBER(object, member)), object, member, __VA_ARGS__)

/// `.item` is an SP_ITEM or SP_STRUCT_ITEM.
#define SP_LIST_FIELD(object, member, ...)                                                                             \
    SP_FIELD_AS(SP_KIND_LIST, object, member, __VA_ARGS__, .item_size = sizeof *SP_MEMBER(object, member).items)

/// `.item` is a field of the entry struct.
#define SP_MAP_FIELD(object, member, ...)                                                                              \
    SP_FIELD_AS(SP_KIND_MAP, object, member, __VA_ARGS__, .item_size = sizeof *SP_MEMBER(object, member).items)

/// After the owner come the name, and then anything else.
#define SP_ALIAS_FIELD(component, ...) {.kind = SP_KIND_ALIAS, .owner = component, .name = __VA_ARGS__}

#define SP_ITEM(item_type) {.kind = SP_KIND_OF(*(item_type *)0), .size = sizeof(item_type)}
#define SP_STRUCT_ITEM(item_type, table) {.kind = SP_KIND_STRUCT, .size = sizeof(item_type), .type = table}

#define SP_RANGE(low, high) .has_range = true, .min = (low), .max = (high)

#define SP_TYPE(object, type_name, table, ...)                                                                         \
    {.name = type_name, .size = sizeof(object), .fields = table, .field_count = SP_COUNT(table), __VA_ARGS__}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

/// A field by name, in any letter case; NULL if there is none.
const sp_field *sp_type_field(const sp_type *type, const char *name);

/// Like sp_type_field, but with a message that suggests a similar name.
const sp_field *sp_type_require_field(const sp_type *type, const char *name, sp_error *err);

/// The field that `typed` was probably meant to be, or NULL.
const sp_field *sp_type_similar_field(const sp_type *type, const char *typed);

/// "from 0 to 5", or "at least 0" where one end is open. Returns `out`.
const char *sp_field_describe_range(const sp_field *field, char *out, size_t size);

/// False if it has fields, and all of them are state.
bool sp_type_is_authored(const sp_type *type);

/// Whether an object of this type owns memory; if not, it can be copied and dropped as bytes.
bool sp_type_owns_memory(const sp_type *type);

/// Makes `object`, which holds nothing yet, a deep copy of `source`; of the defaults if that is NULL.
void sp_object_init(const sp_type *type, void *object, const void *source);

/// Frees what the object owns.
void sp_object_deinit(const sp_type *type, void *object);

/// The same two for one field of an object. Unsharing replaces what a bitwise copy borrowed with copies of its own.
void sp_field_unshare(const sp_field *field, void *object);
void sp_field_deinit(const sp_field *field, void *object);

typedef void sp_visit_fn(void *context, const sp_field *top, const sp_field *leaf, const void *value);

/// Calls `visit` for every value of one kind, inside structs, lists and maps too. `top` is the field that holds it.
void sp_object_visit(const sp_type *type, const void *object, sp_kind kind, sp_visit_fn *visit, void *context);

static inline void *sp_field_address(const sp_field *field, const void *object)
{
    return (char *)object + field->offset;
}

/// One item of a list or map field; pass it as the object of `field->item`.
static inline void *sp_field_item(const sp_field *field, const sp_array *items, size_t index)
{
    return (char *)items->items + index * field->item_size;
}
