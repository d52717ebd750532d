/// Watching traffic for faults, by where its cars are and not by what they think.
#pragma once

#include "game/traffic/traffic.h"
#include "support/world.h"

/// A zeroed one is ready.
typedef struct test_watch {
    int overlaps, red_lights, off_road, run_over;
    int looks, cars_seen, lights_passed;
    double longest_stand_seconds, metres_driven;
    bool is_loud; ///< It prints each fault.

    SP_ARRAY(struct test_watched_car) cars;
    SP_ARRAY(struct test_watched_light) lights;
    uint64_t next_event;
} test_watch;

/// Call it after every tick.
void test_watch_traffic(test_watch *watch, const sp_world *world);

void test_watch_deinit(test_watch *watch);

/// Fails if there has been an overlap, a red light run, a car off the road or someone run over.
void test_watch_check(const test_watch *watch);

/// The ground that the car covers: its entity's, if it has one.
sp_oblong test_car_oblong(const sp_world *world, const sp_car *car);
