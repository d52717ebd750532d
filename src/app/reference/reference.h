/// Documents made from the registry's tables. Each call appends a whole file.
#pragma once

#include "core/text.h"
#include "ecs/registry.h"

/// Markdown: components and sections; and Lua's functions and events.
void sp_reference_components(const sp_registry *registry, sp_text *text);
void sp_reference_lua(const sp_registry *registry, sp_text *text);

/// Markdown: the commands of the editor and the protocol.
void sp_reference_commands(const sp_registry *registry, sp_text *text);

/// The JSON Schema of one struct, as values.
sp_value sp_reference_object_schema(const sp_type *type, sp_arena *arena);

/// A JSON Schema for scene files.
void sp_reference_schema(const sp_registry *registry, sp_text *text);

/// Definitions for the Lua language server, LuaLS.
void sp_reference_definitions(const sp_registry *registry, sp_text *text);
