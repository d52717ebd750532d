/// Scripts written in C: functions registered by name, which the Script component calls every tick.
#pragma once

#include <sprawl/game.h>

#include "core/problems.h"
#include "ecs/schedule.h"

typedef struct sp_script_call {
    char *script_name;
} sp_script_call;

extern const sp_component sp_script_component;

/// Fails if the name is empty or taken.
bool sp_native_register(sp_world *world, sp_game *game, const char *name, sp_script_fn *function, void *user,
                        sp_error *err);

/// A system. A name that nothing is registered under is logged once.
void sp_native_update(sp_world *world, const sp_tick *tick);

/// Calls one for an entity now, with a dt of 0. False if nothing is registered under the name.
bool sp_native_call(sp_world *world, const char *name, sp_entity entity);

/// False once such a name has been logged.
bool sp_native_all_found(const sp_world *world);

/// While a C script runs, the world of its entity; otherwise `world` itself.
sp_world *sp_native_world(sp_world *world);
