/// What ui.add makes, and the UI editor's palette offers.
#pragma once

#include "core/vec2.h"

typedef struct sp_ui_kind {
    const char *name, *help;
    sp_vec2 size;           ///< Roughly what it will take.
    const char *components; ///< As JSON. With NULL, it is a copy of the built-in HudItem that Shows `name`.
} sp_ui_kind;

/// The plain elements come first. Ends with a zeroed one.
extern const sp_ui_kind sp_ui_kinds[];
