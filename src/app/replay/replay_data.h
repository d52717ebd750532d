/// What a replay holds, for the files of this folder. Its file is JSON lines: the header, and then the steps.
#pragma once

#include "app/replay/replay.h"
#include "app/replay/state_hash.h"
#include "core/map.h"

/// In the header of a crash's replay, which has no hashes and no count of ticks.
#define SP_REPLAY_CRASH_KEY "crash"

typedef struct sp_replay_header {
    char *format;
    int version;
    char *engine, *script;
    bool has_seed, was_attended;
    uint64_t seed;
    sp_vec2 first_size;
    int ticks;
    SP_ARRAY(char *) fields; ///< Such as "Transform.Position".
} sp_replay_header;

typedef struct sp_replay_action {
    char *key;
    double value;
} sp_replay_action;

/// Only what has changed since the step before. The first step is the state before any tick.
typedef struct sp_replay_step {
    SP_ARRAY(sp_replay_action) actions;
    sp_vec2 look_px, pointer_px, window_px;
    SP_ARRAY(int) fields; ///< Positions in the header's list.
    SP_ARRAY(uint64_t) hashes;
} sp_replay_step;

struct sp_replay {
    char *path;
    sp_replay_header header;
    SP_ARRAY(sp_replay_step) steps;
    sp_value *crash; ///< What the game started from (replay/journal.h); NULL unless a crash left it.

    // As of the last step that was recorded or checked.
    size_t steps_done;
    sp_input input;
    SP_ARRAY(uint64_t) hashes; ///< For each of the header's fields.
    sp_map positions;          ///< From the hash of a field's name to its position.
    sp_field_hashes scratch;
};

/// A step with the input alone.
sp_replay_step sp_replay_step_of(const sp_input *input, const sp_input *previous, const sp_input_map *map);

extern const sp_type sp_replay_header_type;
extern const sp_type sp_replay_step_type;
