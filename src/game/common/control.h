/// Taking the controls from the player. While anything holds the lock the game gets no input but the menus', the
/// player's vehicle brakes, and the player is not harmed. A new scene or a loaded save starts with it free.
#pragma once

#include <sprawl/control.h>

#include "ecs/function.h"
#include "ecs/schedule.h"

typedef enum sp_control_holder {
    SP_HELD_BY_CUTSCENE,
    SP_HELD_BY_SCRIPT,
    SP_CONTROL_HOLDER_COUNT,
} sp_control_holder;

/// The "control" section of a snapshot.
extern const sp_resource sp_control_resource;

void sp_control_hold(sp_world *world, sp_control_holder holder, bool holds);

/// Takes out of a tick's input what the lock keeps from the game.
void sp_control_filter_input(const sp_world *world, sp_input *input);

/// Says whom the controls move.
void sp_control_note_player(sp_world *world, sp_id player);

/// Whether harm to this entity is to be ignored.
bool sp_control_shields(const sp_world *world, sp_id entity);

extern const sp_function *const sp_control_functions[];
