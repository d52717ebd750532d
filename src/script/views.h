/// Live views: Lua values whose fields read and write a component, or a list, map or struct inside one.
/// A view holds the entity's id and not its memory, so a stale one raises an error.
#pragma once

#include "script/runtime.h"

void sp_views_open(lua_State *lua);

/// The entity must have the component.
void sp_view_push(lua_State *lua, sp_world *world, sp_entity entity, const sp_component *component);

/// What the view at `index` shows now, in the scratch arena. Raises an error if it is stale.
sp_value sp_view_value(lua_State *lua, int index);

/// Orders views by when they were made.
uint64_t sp_view_serial(lua_State *lua, int index);
