/// The forces between a vehicle's wheels and the road. Private to this folder.
#pragma once

#include "game/vehicle/vehicle.h"
#include "physics/shape.h"

/// One wheel that touches the road.
typedef struct sp_tyre {
    const sp_wheel *wheel;
    sp_hit road;
    double compression; ///< Of its spring, in metres.
    sp_vec3 forward;    ///< Where it points, in the world.
    double drive;       ///< Newtons, forwards.
    double brake;       ///< The most newtons with which it resists rolling.
    double side_grip;   ///< 1, or less while it skids.
} sp_tyre;

typedef struct sp_wrench {
    sp_vec3 force, torque;
} sp_wrench;

/// What the tyres do to the body during the next `dt`. They are solved together, and knowing of `gravity_y`, so that
/// stiff springs stay stable and a braked vehicle holds a slope without creeping.
sp_wrench sp_tyres_solve(const sp_tyre *tyres, size_t count, const sp_motion *motion, sp_quat rotation,
                         double gravity_y, double dt);
