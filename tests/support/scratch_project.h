/// A copy of a small project that has one of each kind of file, for readers that take a path.
#pragma once

#include "app/game.h"

/// Its folder, which is removed when the program ends.
const char *test_scratch_root(void);

/// Makes the copy afresh with one file replaced or added, and gives that file's path, which lasts until the next call.
const char *test_scratch_put(const char *name, const void *bytes, size_t size);

/// Starts a scene of it, such as "scenes/main.json". With NULL, it starts as the project says.
sp_game *test_scratch_start(const char *scene, sp_error *err);

/// Runs a few ticks, and aborts unless the state can then be written and read again.
void test_scratch_play(sp_game *game);

/// For the readers: a broken promise is a finding.
void test_require(bool holds, const char *promise);
