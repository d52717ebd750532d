/// Traffic lights are entities of their own, so they must be sent after a junction whose roads have moved.
#pragma once

#include "edit/command.h"

/// It lies in the edit's arena.
typedef struct sp_signals {
    struct sp_noted_signal *items;
    size_t count;
} sp_signals;

/// Before a change to some entities: notes the lights of the roads among them. If their `trees` are to move, that
/// includes the roads below them, and leaves out the lights that go along anyway.
sp_signals sp_signals_note(sp_edit *edit, const sp_ids *entities, bool trees);

/// After it: puts each at the junction that the same roads now make, or else at a free one of its road nearby.
/// With neither, they stay.
bool sp_signals_follow(sp_edit *edit, const sp_signals *signals);
