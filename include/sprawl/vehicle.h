/// Driving vehicles, and seating characters in them. A control stays as it was set until it is set again, or a player
/// who drives the vehicle touches theirs. Amounts are clamped to their span; NaN and infinity are errors.
#pragma once

#include <sprawl/entity.h>

/// 0..1 drives forwards, and down to -1 in reverse.
SP_API bool sp_vehicle_set_throttle(sp_world *world, sp_entity vehicle, double amount, sp_error *err);

/// 0..1. It stops the vehicle and holds it.
SP_API bool sp_vehicle_set_brake(sp_world *world, sp_entity vehicle, double amount, sp_error *err);

/// Positive to the left, up to the vehicle's MaxSteering at any speed.
SP_API bool sp_vehicle_set_steering(sp_world *world, sp_entity vehicle, double radians, sp_error *err);

SP_API bool sp_vehicle_set_handbrake(sp_world *world, sp_entity vehicle, bool on, sp_error *err);

/// It burns for as long as the vehicle's NitroSeconds last.
SP_API bool sp_vehicle_set_nitro(sp_world *world, sp_entity vehicle, bool on, sp_error *err);

/// Rolls a vehicle that has overturned back onto its wheels, over the next second or two.
SP_API bool sp_vehicle_set_upright(sp_world *world, sp_entity vehicle, sp_error *err);

/// Puts a character who is on foot in the first free seat, from any distance. False if that cannot be.
SP_API bool sp_vehicle_enter(sp_world *world, sp_entity vehicle, sp_entity character);

/// False if the character is in no vehicle, or has no room to step out.
SP_API bool sp_vehicle_leave(sp_world *world, sp_entity character);

/// Seat 0 is the driver's. The null entity if it is free.
SP_API sp_entity sp_vehicle_get_occupant(const sp_world *world, sp_entity vehicle, int seat);
