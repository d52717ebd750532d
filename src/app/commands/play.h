/// The `play` command, as an exported game's program runs it.
#pragma once

#include "app/command.h"

typedef struct sp_exported_game {
    const char *name;
    const char *saves; ///< The folder of its slots; NULL if the user has none, and they then last only for the run.
} sp_exported_game;

/// The one operand is the project. `exported` is NULL for `sprawl play`.
sp_exit sp_play(const sp_arguments *arguments, const sp_exported_game *exported);
