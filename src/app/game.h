/// The inside of a game, for the rest of app/.
#pragma once

#include <sprawl/game.h>

#include "ecs/schedule.h"
#include "project/project.h"

struct sp_game {
    sp_project *project;
    sp_registry registry;
    sp_world *world;
    sp_jobs *jobs;
    sp_profiler profiler;
    sp_input held; ///< What sp_game_set_action has set.
    sp_input last_input;
};

/// Runs one tick with what the devices give added to the held actions.
void sp_game_step_with(sp_game *game, const sp_input *devices);
