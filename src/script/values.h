/// Plain data between Lua and the engine. An entity is its persistent id, as an integer.
#pragma once

#include "scene/node.h"
#include "script/runtime.h"

/// Copies the value into the scratch arena, borrowing its strings; raises an error if it is not plain data.
sp_value sp_lua_to_value(lua_State *lua, int index);

/// `field` says what the value means, so that vectors and entities arrive as such; it may be NULL.
void sp_lua_push_value(lua_State *lua, const sp_value *value, const sp_field *field);

/// A table with a copy of every field.
void sp_lua_push_object(lua_State *lua, const sp_type *type, const void *object);

void sp_lua_push_vec3(lua_State *lua, sp_vec3 vector);

/// Takes a vector or a list of three numbers.
bool sp_lua_to_vec3(lua_State *lua, int index, sp_vec3 *vector);

/// Nil for an entity that is gone.
void sp_lua_push_entity(lua_State *lua, const sp_world *world, sp_entity entity);

/// The null entity for anything but a live one in the running code's world.
static inline sp_entity sp_lua_to_entity(lua_State *lua, int index)
{
    const sp_scripts *scripts = sp_scripts_of(lua);
    sp_id id = (sp_id)lua_tointeger(lua, index);
    return id == scripts->recent_id ? scripts->recent_entity : sp_node_find(scripts->world, id);
}

/// The field that describes one child of a struct, list or map; NULL if there is none.
const sp_field *sp_child_field(const sp_field *parent, const char *key);
