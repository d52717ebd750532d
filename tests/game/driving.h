/// Short cuts for the tests of vehicles. The one under test is tagged Car, and follows the player's controls.
#pragma once

#include "physics/play.h"

#include "physics/physics.h"

#define FORWARD ((sp_vec3){0, 0, 1})

static inline const char *car_at(sp_vec3 position, const char *fields)
{
    return test_format("{'tag': 'Car', 'Transform': {'Position': [%.17g, %.17g, %.17g]},"
                       " 'Vehicle': {'UseKeyboardInput': true%s%s}}",
                       position.x, position.y, position.z, fields ? ", " : "", fields ? fields : "");
}

/// A car that has settled on level ground. `fields` are its Vehicle's; both arguments may be NULL.
static inline sp_world *start_car(const char *fields, const char *scenery)
{
    const char *car = car_at((sp_vec3){0, 1, 0}, fields);
    sp_world *world = start_on_ground(scenery ? test_format("%s, %s", car, scenery) : car);
    idle(world, 60);
    return world;
}

static inline double speed_kmh(const sp_world *world)
{
    return number_of(world, "Car", "Vehicle.SpeedKmh");
}

static inline void set_speed(sp_world *world, double kmh)
{
    test_set(world, "Car", "RigidBody.Velocity", test_format("[0, 0, %g]", kmh / 3.6));
    idle(world, 1);
}

static inline double report(const char *what, double value)
{
    print_message("%s: %.3g\n", what, value);
    return value;
}
