/// What `sprawl info` says of RenderWare's files, beyond what it says of any model.
#pragma once

#include "core/error.h"
#include "reflect/value.h"

/// Adds an IMG's entries, a TXD's textures, a COL's models or a DFF's own counts to the table; nothing for other files.
bool sp_describe_renderware(const char *path, sp_arena *arena, sp_value *table, sp_error *err);
