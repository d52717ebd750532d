/// A recorded run: each tick's input, and the hash of each field that changed in it (docs/scripting.md).
#pragma once

#include "app/game.h"

typedef struct sp_replay sp_replay;

/// Starts a recording of a game that has not ticked yet. `script` is its main script, or NULL.
sp_replay *sp_replay_create(const sp_game *game, const char *script);
void sp_replay_destroy(sp_replay *replay);

/// Adds the game's input and state: once before the first tick, and then after each.
void sp_replay_record(sp_replay *replay, const sp_game *game);

bool sp_replay_save(const sp_replay *replay, const char *path, sp_error *err);
sp_replay *sp_replay_load(const char *path, sp_error *err);

int sp_replay_ticks(const sp_replay *replay);

/// Whether a crash left it. It then has no hashes to check.
bool sp_replay_is_of_crash(const sp_replay *replay);

sp_attendance sp_replay_attendance(const sp_replay *replay);

/// The size at which the recorded game's window started.
sp_vec2 sp_replay_first_size(const sp_replay *replay);

/// Whether the run was given a seed, and which.
bool sp_replay_seed(const sp_replay *replay, uint64_t *seed);

/// The input for the next tick, of which there must be one.
sp_input sp_replay_next_input(sp_replay *replay, const sp_game *game);

/// Compares the game with the recording, at the same moments as sp_replay_record. The error names the tick, the fields
/// that differ and, where it is only one, the entity.
bool sp_replay_check(sp_replay *replay, const sp_game *game, sp_error *err);
