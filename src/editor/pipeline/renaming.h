/// Noticing that a component, or some of its fields, have new names.
#pragma once

#include "editor/code/text.h"
#include "reflect/value.h"

/// The arguments of component.rename, in the arena, that lead from one version of a file to the next; or nil.
/// A field counts as renamed if a new name of the same type stands in the place of one that has gone.
sp_value sp_definition_renames(sp_arena *arena, const char *before, const sp_code_text *after);
