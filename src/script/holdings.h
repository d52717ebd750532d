/// The memory that the engine holds for scripts: their entities, components and fields. A script answers for what it
/// has added until that is removed, whoever removes it.
#pragma once

#include "script/runtime.h"

enum {
    SP_SCRIPT_HOLDINGS_MIB = 256,
};

/// Measures the entity's component again after the running script has changed it, and cuts that script off if it now
/// holds too much. sp_node_component stands for the entity itself, with its tag.
void sp_holdings_settle(lua_State *lua, sp_world *world, sp_entity entity, const sp_component *component);

/// For an entity that moves to another world: takes its charges off it, with no refund, and puts them back.
struct sp_charge *sp_holdings_detach(sp_world *world, sp_entity entity);
void sp_holdings_attach(sp_world *world, sp_entity entity, struct sp_charge *charges);

static inline bool sp_holds_too_much(const sp_script *script)
{
    return script && script->holdings > (size_t)SP_SCRIPT_HOLDINGS_MIB << 20;
}
