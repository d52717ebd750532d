/// The forces between a vehicle's wheels and the road. Private to this folder.
#pragma once

#include "game/vehicle/drive.h"

/// One wheel that touches the road.
typedef struct sp_tyre {
    const sp_wheel *wheel;
    sp_hit road;
    double compression; ///< Of its spring, in metres.
    double road_mass;   ///< Of the body that it stands on, if forces move that; otherwise 0.
    sp_vec3 forward;    ///< Where it points, in the world.
    double drive;       ///< Newtons, forwards.
    double brake;       ///< The most newtons with which it resists rolling.
    double side_grip;   ///< 1, or less while it skids.

    sp_vec3 force; ///< Solved, if it has a `road_mass`: what the road does to it.
    double slide;  ///< Solved: about how fast its rubber slides over the road, in m/s.
} sp_tyre;

typedef struct sp_wrench {
    sp_vec3 force, torque;
} sp_wrench;

/// Updates each wheel's suspension. Lists those that touch the road, and returns how many they are.
size_t sp_wheels_find_road(const sp_drive *d, sp_tyre *tyres);

/// Shares the engine and the brakes among those tyres, and pushes the vehicle and whatever it stands on.
void sp_wheels_push(const sp_drive *d, sp_tyre *tyres);

/// What the tyres do to the body during the tick. They are solved together, and knowing of gravity, so that
/// stiff springs stay stable and a braked vehicle holds a slope without creeping.
sp_wrench sp_tyres_solve(const sp_drive *d, sp_tyre *tyres);
