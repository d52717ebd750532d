#include "scene/time.h"

#include <sprawl/game.h>

#include "ecs/schedule.h"

void sp_time_set_paused(sp_world *world, bool paused)
{
    ((sp_simulation *)sp_resource_modify(world, &sp_simulation_resource))->paused = paused;
}

bool sp_time_is_paused(const sp_world *world)
{
    return sp_simulation_is_paused(world);
}

bool sp_time_set_scale(sp_world *world, double scale, sp_error *err)
{
    if (!(scale >= 0 && scale <= SP_MOST_TIME_SCALE)) {
        return sp_fail(err, SP_ERR_RANGE, "the scale is %g; it must be from 0 to %d", scale, SP_MOST_TIME_SCALE);
    }
    ((sp_simulation *)sp_resource_modify(world, &sp_simulation_resource))->time_scale = scale;
    return true;
}

double sp_time_get_scale(const sp_world *world)
{
    return sp_simulation_of(world)->time_scale;
}

SP_FUNCTION(set_paused, sp_time_set_paused(call->world, in[0].boolean), .name = "Time.SetPaused",
            .doc = "Stops the world from the next tick on. The UI, listeners and systems with runWhilePaused go on.",
            .params = {{"paused", SP_SLOT_BOOL}});

SP_FUNCTION(is_paused, out[0].boolean = sp_time_is_paused(call->world), .name = "Time.IsPaused",
            .doc = "Whether the game is paused, by a script or by the pause menu.",
            .results = {{"paused", SP_SLOT_BOOL}});

SP_FUNCTION(set_scale, sp_time_set_scale(call->world, in[0].number, call->err), .name = "Time.SetScale",
            .doc = "Multiplies each tick's dt by 0 to 4, from the next tick on: 0.25 is slow motion.",
            .params = {{"scale", SP_SLOT_NUMBER}});

SP_FUNCTION(get_scale, out[0].number = sp_time_get_scale(call->world), .name = "Time.GetScale",
            .doc = "What Time.SetScale set; 1 at first.", .results = {{"scale", SP_SLOT_NUMBER}});

const sp_function *const sp_time_functions[] = {&set_paused, &is_paused, &set_scale, &get_scale, NULL};
