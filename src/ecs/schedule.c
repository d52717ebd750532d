#include "ecs/schedule.h"

#include "ecs/defer.h"
#include "ecs/worlds.h"

#include <limits.h>

/// Any slower is a standstill, so that nothing divides by a dt that is all but 0.
#define LEAST_TIME_SCALE 0.001

static const sp_field simulation_fields[] = {
    SP_FIELD_AS(SP_KIND_BITS, sp_simulation, seed, "Seed", .doc = "What every random stream starts from.",
                .flags = SP_FIELD_STATE),
    SP_FIELD(sp_simulation, tick, "Tick", .doc = "How many ticks have finished.", .flags = SP_FIELD_STATE,
             SP_RANGE(0, INT_MAX / 2)),
    SP_FIELD(sp_simulation, seconds, "Seconds", .doc = "How much game time has passed.", .unit = "s",
             .flags = SP_FIELD_STATE, SP_RANGE(0, 1e12)),
    SP_FIELD_AS(SP_KIND_BITS, sp_simulation, ids.state, "IdStream", .doc = "Gives the ids of entities made in play.",
                .flags = SP_FIELD_STATE),
    SP_FIELD(sp_simulation, time_scale, "TimeScale", .doc = "Multiplies each tick's dt; see Time.SetScale.",
             .flags = SP_FIELD_STATE, SP_RANGE(0, SP_MOST_TIME_SCALE)),
    SP_FIELD(sp_simulation, paused, "Paused", .doc = "The world stands still; see Time.SetPaused.",
             .flags = SP_FIELD_STATE),
};

static const sp_simulation simulation_defaults = {.time_scale = 1};

const sp_resource sp_simulation_resource = {
    .type = SP_TYPE(sp_simulation, "simulation", simulation_fields, .defaults = &simulation_defaults,
                    .doc = "Where a run has got to. Only snapshots and dumps have it."),
    .is_shared = true,
};

void sp_simulation_seed(sp_world *world, uint64_t seed)
{
    sp_simulation *simulation = sp_resource_modify(world, &sp_simulation_resource);
    simulation->seed = seed;
    simulation->ids = sp_random_stream(seed, "ids");
}

/// For each system, the number of the first event that it has not been shown.
typedef SP_ARRAY(uint64_t) event_cursors;

static void deinit_cursors(void *resource)
{
    sp_array_deinit((event_cursors *)resource);
}

static const sp_resource cursors_resource = {.type = {.size = sizeof(event_cursors)}, .deinit = deinit_cursors};

static void run_systems(sp_world *world, const sp_system *systems, size_t count, sp_tick tick)
{
    event_cursors *cursors = sp_resource_modify(world, &cursors_resource);
    sp_array_resize(cursors, count);
    bool is_paused = sp_simulation_of(world)->stands_still;
    uint64_t first_unseen = sp_events_next_number(world);
    for (size_t i = 0; i < count; i++) {
        if (is_paused && !systems[i].runs_while_paused) {
            first_unseen = cursors->items[i] < first_unseen ? cursors->items[i] : first_unseen;
            continue;
        }
        SP_PROFILE_SCOPE(tick.profiler, systems[i].name);
        tick.events = (sp_event_span){cursors->items[i], sp_events_next_number(world)};
        cursors->items[i] = tick.events.end;
        systems[i].run(world, &tick);
        sp_defer_flush(world);
    }
    sp_events_drop_before(world, first_unseen);
}

void sp_schedule_run(sp_world *world, const sp_system *systems, size_t count, sp_tick tick)
{
    sp_simulation *simulation = sp_resource_modify(world, &sp_simulation_resource);
    bool is_paused = simulation->stands_still = sp_simulation_is_paused(world);
    tick.dt *= is_paused || simulation->time_scale < LEAST_TIME_SCALE ? 0 : simulation->time_scale;
    run_systems(world, systems, count, tick);
    sp_input idle = {.pointer_px = tick.input ? tick.input->pointer_px : (sp_vec2){0}};
    tick.input = tick.previous_input = &idle;
    SP_EACH_WORLD (other, world) {
        if (other != world) {
            run_systems(other, systems, count, tick);
        }
    }
    simulation->tick++;
    simulation->seconds += tick.dt;
}
