/// The Add Component button and its list.
#pragma once

#include "editor/search.h"

/// Adds to all that is selected; `entity` is the one whose components are ticked. Returns what it has asked for, or
/// NULL.
const sp_component *sp_adding_draw(sp_editor *editor, sp_chooser *chooser, sp_entity entity);
