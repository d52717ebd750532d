/// Components that Lua defines. Each is an ordinary sp_component, with a field table made at run time.
#pragma once

#include "script/run.h"

/// What every instance starts with; its fields follow.
typedef struct sp_lua_instance {
    bool enabled;
    bool started; ///< onAdd has been called.
    uint32_t serial;
    int state; ///< A reference to its private table, once started.
    sp_id id;
} sp_lua_instance;

/// One definition. A reload makes a new one, and leaves the old as a signpost.
typedef struct sp_lua_component {
    sp_component component;
    sp_script *script;
    int on_add, on_update, on_remove;
    size_t started_count;
    bool retired;
    struct sp_lua_component *successor;
    sp_arena arena; ///< Holds the field table and the defaults.
} sp_lua_component;

/// The sp_component's hook.
void sp_instance_remove(sp_world *world, sp_entity entity, const sp_component *component);

/// Calls onAdd, if this is a Lua component that the entity has and that has not had it.
void sp_instance_start(sp_scripts *scripts, sp_world *world, sp_entity entity, const sp_component *component);

/// The script in force for an owner that is an instance, and the world that it is in; NULL if the instance has gone.
sp_script *sp_instance_script(const sp_scripts *scripts, const sp_owner *owner, sp_world **world);

/// The definition that has taken a Lua component's place; any other component is returned as it is.
const sp_component *sp_component_after_reloads(const sp_component *component);

/// Puts a definition in force. The name must be free.
void sp_components_add(sp_scripts *scripts, sp_lua_component *definition);

/// Puts the components of `fresh` in force in place of those of `old`, keeping every instance's values.
/// With no `fresh`, the instances become data that the scene keeps.
void sp_components_replace(sp_scripts *scripts, const sp_script *old, const sp_script *fresh);

/// Counts a world's instances as never started, with no callback.
void sp_components_stop(sp_scripts *scripts, sp_world *world);

void sp_components_start(sp_scripts *scripts);
void sp_components_update(sp_scripts *scripts, double dt);
void sp_components_deinit(sp_scripts *scripts);
