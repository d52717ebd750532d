/// Describing a function once, for every language and tool that calls it. The declaration carries the types and the
/// help; the Lua binding, its checks and the reference pages all come from it.
///
///     SP_FUNCTION(set_throttle, sp_vehicle_set_throttle(call->world, in[0].entity, in[1].number),
///                 .name = "Vehicle.SetThrottle", .doc = "Presses the accelerator.",
///                 .params = {{"vehicle", SP_SLOT_ENTITY}, {"amount", SP_SLOT_NUMBER}});
///
/// The statement sees `call`, `in` and `out`. Its arguments have been checked; it fails by filling in `call->err`.
#pragma once

#include "ecs/component.h"

enum {
    SP_MAX_PARAMS = 6,
    SP_MAX_RESULTS = 4,
};

typedef enum sp_slot_kind {
    SP_SLOT_BOOL,       ///< .boolean
    SP_SLOT_INT,        ///< .integer
    SP_SLOT_NUMBER,     ///< .number; finite
    SP_SLOT_TEXT,       ///< .text
    SP_SLOT_VEC3,       ///< .vec3; finite
    SP_SLOT_XYZ,        ///< .vec3, as three numbers; as the last argument, one vector will do too
    SP_SLOT_ENTITY,     ///< .entity; an argument is alive, and a null result is nil
    SP_SLOT_ANY_ENTITY, ///< .entity; an argument that is no live entity gives the null one
    SP_SLOT_ENTITIES,   ///< .entities; a result
    SP_SLOT_POINTS,     ///< .points; a result
    SP_SLOT_COMPONENT,  ///< .component, by name; an argument
    SP_SLOT_COMPONENTS, ///< .components, ending in NULL: one or more names; the last argument
    SP_SLOT_VIEW,       ///< .view: a live view of a component, or nil if the entity lacks it; a result
    SP_SLOT_VALUE,      ///< .value: any plain data
    SP_SLOT_WORDS,      ///< .text: all of the remaining arguments, as print would join them
    SP_SLOT_SCRIPT,     ///< Whatever `type` says, in a function that the script layer itself provides.
} sp_slot_kind;

typedef union sp_slot {
    bool boolean;
    int integer;
    double number;
    const char *text;
    sp_vec3 vec3;
    sp_entity entity;
    const sp_component *component;
    const sp_component *const *components;
    sp_value value;
    struct sp_entity_span {
        const sp_entity *items;
        size_t count;
    } entities;
    struct sp_point_span {
        const sp_vec3 *items;
        size_t count;
    } points;
    struct sp_component_view {
        sp_entity entity;
        const sp_component *component;
    } view;
} sp_slot;

typedef struct sp_param {
    const char *name;
    sp_slot_kind kind;
    bool optional;    ///< An argument that is left out is zeroed. Of a result: it may be nil.
    const char *type; ///< SCRIPT: the type, as LuaLS writes it.
} sp_param;

typedef struct sp_call {
    sp_world *world; ///< That of its entities, or else the caller's. A function sets it to return another world's.
    struct sp_game *game;
    sp_arena *arena; ///< For results.
    sp_error *err;
    size_t cost; ///< Work that grows with the data is added here, in units of about one turn of a script's loop.
    sp_slot in[SP_MAX_PARAMS];
    sp_slot out[SP_MAX_RESULTS];
} sp_call;

typedef struct sp_function {
    const char *name; ///< "Module.Function", or "Function" for a global.
    const char *doc;
    sp_param params[SP_MAX_PARAMS + 1]; ///< Each list ends at the first with no name.
    sp_param results[SP_MAX_RESULTS + 1];
    size_t cost; ///< Added to every call's.
    /// It changes how much memory an entity takes: the one that it returns, or else its first argument. If the second
    /// argument is a component, only that changes. A script that calls it is charged or refunded.
    bool resizes;
    bool spawns; ///< It returns a new entity with components and descendants, all of which a script is charged for.
    void (*run)(sp_call *call);
} sp_function;

#define SP_FUNCTION(identifier, statement, ...)                                                                        \
    static void run_##identifier(sp_call *call)                                                                        \
    {                                                                                                                  \
        __attribute__((unused)) const sp_slot *in = call->in;                                                          \
        __attribute__((unused)) sp_slot *out = call->out;                                                              \
        statement;                                                                                                     \
    }                                                                                                                  \
    static const sp_function identifier = {.run = run_##identifier, __VA_ARGS__}
