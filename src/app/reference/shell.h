/// Documents made from the tables of the subcommands. Each call appends a whole file.
#pragma once

#include "core/text.h"

/// The manual page, in roff.
void sp_reference_man(sp_text *text);

/// Completion for bash.
void sp_reference_bash(sp_text *text);
