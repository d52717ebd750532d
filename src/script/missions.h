/// Running the active mission's file, and the scripts that triggers name.
#pragma once

#include "script/runtime.h"

/// Pushes the table of calls that lua/missions.lua is built on.
void sp_missions_push_own(lua_State *lua);

/// Starts and stops the mission's script, as the missions' state says.
void sp_missions_follow(sp_scripts *scripts);

/// Stops it if its attempt is over, and starts nothing.
void sp_missions_drop_ended(sp_scripts *scripts);

/// Runs the scripts of the world's triggers that have fired since the last call.
void sp_missions_run_triggered(sp_scripts *scripts, sp_world *world);

/// Gives an entity that has just been made to the mission, if its code made it.
void sp_missions_claim(sp_scripts *scripts, sp_world *world, sp_entity entity);
