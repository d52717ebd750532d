/// Making sense of what `sprawl export` has printed.
#pragma once

#include "core/arena.h"
#include "core/text.h"

/// Logs its warnings and errors, and appends the errors to `problems`, which gets a reason for any `status` but 0.
/// Returns the last line, in the arena.
const char *sp_export_output_read(const char *output, int status, sp_arena *arena, sp_text *problems);
