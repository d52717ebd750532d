/// Running a world's systems, one tick at a time.
#pragma once

#include "core/jobs.h"
#include "core/profiler.h"
#include "core/random.h"
#include "ecs/events.h"
#include "platform/input.h"

#define SP_TICKS_PER_SECOND 60
#define SP_MOST_TIME_SCALE 4
#define SP_TICK_SECONDS (1.0 / SP_TICKS_PER_SECOND)

/// All that a system may know besides the world.
typedef struct sp_tick {
    double dt; ///< Seconds; 0 while time stands still.
    const sp_input *input;
    const sp_input *previous_input;
    sp_event_span events;  ///< Those emitted since this system last began.
    sp_jobs *jobs;         ///< May be NULL.
    sp_profiler *profiler; ///< May be NULL.
} sp_tick;

/// True in the one tick in which an action goes down.
static inline bool sp_tick_pressed(const sp_tick *tick, sp_action action)
{
    return sp_input_pressed(tick->input, tick->previous_input, action);
}

typedef struct sp_system {
    const char *name;
    void (*run)(sp_world *world, const sp_tick *tick);
    bool runs_while_paused; ///< With a dt of 0. Any other is shown the events that it missed once play goes on.
} sp_system;

/// The time and chance of all of a game's worlds; the "simulation" section of a snapshot.
typedef struct sp_simulation {
    uint64_t seed;
    int tick;       ///< How many ticks have finished.
    double seconds; ///< The sum of their dt.
    sp_random ids;  ///< Gives the ids of entities made during play.
    double time_scale;
    bool paused;
    bool menu_pauses;  ///< One of the engine's own menus is open. No snapshot has those, so none has this.
    bool stands_still; ///< The tick that is running, or else the last, began paused.
} sp_simulation;

extern const sp_resource sp_simulation_resource;

static inline const sp_simulation *sp_simulation_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_simulation_resource);
}

/// Whether the next tick will stand still.
static inline bool sp_simulation_is_paused(const sp_world *world)
{
    return sp_simulation_of(world)->paused || sp_simulation_of(world)->menu_pauses;
}

/// Sets the seed, and starts the world's random streams afresh from it.
void sp_simulation_seed(sp_world *world, uint64_t seed);

/// Runs each system once, in order, applying deferred changes after each. `tick.events` is filled in here,
/// and `tick.dt` is scaled. A world must be given the same table every time.
/// The game's other worlds then run the same tick, with no input.
void sp_schedule_run(sp_world *world, const sp_system *systems, size_t count, sp_tick tick);
