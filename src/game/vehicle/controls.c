// Driving from C and Lua.
#include "game/vehicle/drive.h"

#include <sprawl/vehicle.h>

#define WIDEST_STEERING 1.4 // rad

static bool check_vehicle(const sp_world *world, sp_entity entity, sp_error *err)
{
    if (!sp_world_is_alive(world, entity)) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the entity no longer exists");
    }
    return sp_has(world, entity, &sp_vehicle_component) || sp_fail(err, SP_ERR_NOT_FOUND, "the entity has no Vehicle");
}

static bool read_controls(const sp_world *world, sp_entity entity, sp_drive_intent *intent, sp_error *err)
{
    const sp_drive_intent *now = sp_get(world, entity, &sp_drive_intent_component);
    if (!check_vehicle(world, entity, err) || !now) {
        return false;
    }
    *intent = *now;
    return true;
}

/// Gives the vehicle's intent, made direct, for a pedal or the steering to be changed to `value`.
static bool take_controls(sp_world *world, sp_entity entity, double value, sp_drive_intent *intent, sp_error *err)
{
    sp_drive_intent now;
    if (!read_controls(world, entity, &now, err)) {
        return false;
    }
    if (!isfinite(value)) {
        return sp_fail(err, SP_ERR_RANGE, "the amount is %g; it must be a finite number", value);
    }
    *intent = now.direct ? now : sp_drive_intent_with_latches((sp_drive_intent){.direct = true}, &now);
    return true;
}

bool sp_vehicle_set_throttle(sp_world *world, sp_entity vehicle, double amount, sp_error *err)
{
    sp_drive_intent intent;
    if (!take_controls(world, vehicle, amount, &intent, err)) {
        return false;
    }
    intent.throttle = sp_bound(amount, -1, 1);
    sp_drive_intent_set(world, vehicle, &intent);
    return true;
}

bool sp_vehicle_set_brake(sp_world *world, sp_entity vehicle, double amount, sp_error *err)
{
    sp_drive_intent intent;
    if (!take_controls(world, vehicle, amount, &intent, err)) {
        return false;
    }
    intent.brake = sp_bound(amount, 0, 1);
    sp_drive_intent_set(world, vehicle, &intent);
    return true;
}

bool sp_vehicle_set_steering(sp_world *world, sp_entity vehicle, double radians, sp_error *err)
{
    sp_drive_intent intent;
    if (!take_controls(world, vehicle, radians, &intent, err)) {
        return false;
    }
    intent.steer_angle = sp_bound(radians, -WIDEST_STEERING, WIDEST_STEERING);
    sp_drive_intent_set(world, vehicle, &intent);
    return true;
}

bool sp_vehicle_set_handbrake(sp_world *world, sp_entity vehicle, bool on, sp_error *err)
{
    sp_drive_intent intent;
    if (!read_controls(world, vehicle, &intent, err)) {
        return false;
    }
    intent.handbrake = intent.handbrake_latched = on;
    intent.parked = intent.parked && on;
    sp_drive_intent_set(world, vehicle, &intent);
    return true;
}

bool sp_vehicle_set_nitro(sp_world *world, sp_entity vehicle, bool on, sp_error *err)
{
    sp_drive_intent intent;
    if (!read_controls(world, vehicle, &intent, err)) {
        return false;
    }
    intent.nitro = intent.nitro_latched = on;
    intent.parked = intent.parked && !on;
    sp_drive_intent_set(world, vehicle, &intent);
    return true;
}

bool sp_vehicle_set_upright(sp_world *world, sp_entity vehicle, sp_error *err)
{
    if (!check_vehicle(world, vehicle, err)) {
        return false;
    }
    ((sp_vehicle *)sp_modify(world, vehicle, &sp_vehicle_component))->righting_seconds = SP_RIGHTING_SECONDS;
    return true;
}

static double share_of(double force, double most)
{
    return most > 0 ? sp_bound(force / most, -1, 1) : 0;
}

void sp_controls_follow_fields(sp_world *world, sp_entity entity, const sp_vehicle *vehicle)
{
    if (!vehicle->has_reported && vehicle->wheel_states.count > 0) {
        return; // It comes from a dump, which holds its intent too.
    }
    if (vehicle->engine_force != vehicle->reported.engine_force) {
        sp_vehicle_set_throttle(world, entity, share_of(vehicle->engine_force, vehicle->max_engine_force), NULL);
    }
    if (vehicle->brake_force != vehicle->reported.brake_force) {
        sp_vehicle_set_brake(world, entity, share_of(vehicle->brake_force, vehicle->max_brake_force), NULL);
    }
    if (vehicle->steering_angle != vehicle->reported.steering_angle) {
        sp_vehicle_set_steering(world, entity, vehicle->steering_angle, NULL);
    }
}

SP_FUNCTION(set_throttle, sp_vehicle_set_throttle(call->world, in[0].entity, in[1].number, call->err),
            .name = "Vehicle.SetThrottle", .doc = "Holds the accelerator: 0 to 1, or down to -1 in reverse.",
            .params = {{"vehicle", .kind = SP_SLOT_ENTITY}, {"amount", .kind = SP_SLOT_NUMBER}});

SP_FUNCTION(set_brake, sp_vehicle_set_brake(call->world, in[0].entity, in[1].number, call->err),
            .name = "Vehicle.SetBrake", .doc = "Holds the brake: 0 to 1. It never reverses.",
            .params = {{"vehicle", .kind = SP_SLOT_ENTITY}, {"amount", .kind = SP_SLOT_NUMBER}});

SP_FUNCTION(set_steering, sp_vehicle_set_steering(call->world, in[0].entity, in[1].number, call->err),
            .name = "Vehicle.SetSteering", .doc = "Turns the front wheels, positive to the left, up to MaxSteering.",
            .params = {{"vehicle", .kind = SP_SLOT_ENTITY}, {"radians", .kind = SP_SLOT_NUMBER}});

SP_FUNCTION(set_handbrake, sp_vehicle_set_handbrake(call->world, in[0].entity, in[1].boolean, call->err),
            .name = "Vehicle.SetHandbrake", .doc = "Locks or frees the rear wheels.",
            .params = {{"vehicle", .kind = SP_SLOT_ENTITY}, {"on", .kind = SP_SLOT_BOOL}});

SP_FUNCTION(set_nitro, sp_vehicle_set_nitro(call->world, in[0].entity, in[1].boolean, call->err),
            .name = "Vehicle.SetNitro", .doc = "Burns nitro, for as long as NitroSeconds last.",
            .params = {{"vehicle", .kind = SP_SLOT_ENTITY}, {"on", .kind = SP_SLOT_BOOL}});

SP_FUNCTION(set_upright, sp_vehicle_set_upright(call->world, in[0].entity, call->err), .name = "Vehicle.SetUpright",
            .doc = "Rolls an overturned vehicle back onto its wheels, over a second or two.",
            .params = {{"vehicle", .kind = SP_SLOT_ENTITY}});

const sp_function *const sp_vehicle_functions[] = {
    &set_throttle, &set_brake, &set_steering, &set_handbrake, &set_nitro, &set_upright, NULL,
};
