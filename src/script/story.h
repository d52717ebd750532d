/// What missions, triggers and saves need of a game's Lua.
#pragma once

#include "script/scripts.h"

/// Warns of the world's triggers that name a mission, a cutscene, a script or a door that is not there.
/// `name` stands for the scene in messages.
void sp_scripts_check_triggers(sp_scripts *scripts, sp_world *world, const char *name, sp_problems *problems);

/// The tables that Save.Keep has marked, as plain data in the arena.
bool sp_scripts_pack_kept(sp_scripts *scripts, sp_arena *arena, sp_value *kept, sp_error *err);

/// Fills them from such data, which may be NULL.
void sp_scripts_unpack_kept(sp_scripts *scripts, const sp_value *kept);

/// For when the game's clock has been set: each wait still takes as long as it had left.
void sp_scripts_put_off_waits(sp_scripts *scripts, int ticks, double seconds);
