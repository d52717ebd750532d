// The pedals, the automatic gearbox and the nitro.
#include "game/vehicle/drive.h"

#define FIRST_GEAR_END 0.28 // Of the top speed.
#define SHIFT_DOWN 0.8      // Of the speed at which the gear below ends.
#define SHIFT_SECONDS 0.18
#define SHIFT_FORCE 0.3   // What is left of the push during a change up.
#define REVERSE_FORCE 0.7 // Of first gear's.
#define NITRO_TOP_SPEED 1.25
#define DAMAGE_LOSS 0.5 // Of the push, just short of a wreck.
#define IDLE_RPM 800.0
#define TOP_RPM 6500.0

/// The share of the top speed at which a gear ends.
static double gear_end(const sp_vehicle *vehicle, int gear)
{
    return vehicle->gears > 1 ? sp_lerp(FIRST_GEAR_END, 1, (gear - 1.0) / (vehicle->gears - 1)) : 1;
}

/// The share of MaxEngineForce in a gear that ends there. True gearing would halve it at twice the speed, which
/// feels flat; this is the power 3/4 of that.
static double gearing(double end)
{
    double root = sqrt(FIRST_GEAR_END / sp_max(end, FIRST_GEAR_END));
    return root * sqrt(root);
}

/// 1, falling to 0 over the last metre a second before a limit.
static double governor(double speed, double limit_kmh)
{
    return sp_bound(limit_kmh / 3.6 - speed, 0, 1);
}

/// What the pedals ask of the engine, -1..1, and of the brakes.
static double read_pedals(const sp_drive *d, double *brake)
{
    double throttle = d->intent->throttle;
    *brake = d->intent->brake;
    if (throttle == 0 && *brake == 0) {
        *brake = d->intent->parked;
        return 0;
    }
    if (d->intent->direct) {
        return throttle;
    }
    if (throttle != 0 && *brake > 0) {
        return 0;
    }
    double wanted = throttle - *brake;
    bool rolls_against = (wanted > 0 ? -d->speed : d->speed) > SP_STANDSTILL;
    *brake = rolls_against ? fabs(wanted) : 0;
    return rolls_against ? 0 : wanted;
}

static void change_gear(const sp_drive *d, double push, double pace)
{
    sp_vehicle *vehicle = d->vehicle;
    vehicle->shift_seconds = sp_max(vehicle->shift_seconds - d->dt, 0);
    if (push < 0 || (push == 0 && vehicle->gear < 0 && d->speed < -SP_STANDSTILL)) {
        vehicle->gear = -1;
        return;
    }
    vehicle->gear = (int)sp_bound(vehicle->gear, 1, vehicle->gears);
    if (vehicle->gear < vehicle->gears && pace > gear_end(vehicle, vehicle->gear)) {
        vehicle->gear++;
        vehicle->shift_seconds = SHIFT_SECONDS;
    } else if (vehicle->gear > 1 && pace < SHIFT_DOWN * gear_end(vehicle, vehicle->gear - 1)) {
        vehicle->gear--;
    }
}

static void burn_nitro(const sp_drive *d)
{
    sp_vehicle *vehicle = d->vehicle;
    vehicle->is_boosting = d->intent->nitro && vehicle->nitro_seconds > 0 && vehicle->damage < 1 && vehicle->gear > 0 &&
                           vehicle->brake_force == 0 && d->grounded > 0;
    if (vehicle->is_boosting) {
        vehicle->nitro_seconds = sp_max(vehicle->nitro_seconds - d->dt, 0);
        double force = vehicle->nitro_force * governor(d->speed, NITRO_TOP_SPEED * vehicle->top_speed_kmh);
        sp_physics_wake(d->world, d->entity);
        sp_physics_push(d->world, d->entity, sp_vec3_scale(d->forward, force));
    }
}

void sp_engine_run(const sp_drive *d)
{
    sp_vehicle *vehicle = d->vehicle;
    double brake = 0;
    double push = read_pedals(d, &brake);
    double pace = 3.6 * d->speed / vehicle->top_speed_kmh;
    change_gear(d, push, pace);

    double revs = 0;
    if (vehicle->gear < 0) {
        push *= REVERSE_FORCE * governor(-d->speed, vehicle->reverse_speed_kmh);
        revs = -3.6 * d->speed / sp_max(vehicle->reverse_speed_kmh, 1);
    } else {
        double end = gear_end(vehicle, vehicle->gear);
        // With a single gear it is like an electric motor, whose push fades smoothly.
        push *= gearing(vehicle->gears > 1 ? end : pace) * governor(d->speed, vehicle->top_speed_kmh);
        push *= vehicle->shift_seconds > 0 ? SHIFT_FORCE : 1;
        revs = pace / end;
    }
    bool runs = vehicle->damage < 1;
    vehicle->engine_force = runs ? push * (1 - DAMAGE_LOSS * vehicle->damage) * vehicle->max_engine_force : 0;
    vehicle->brake_force = brake * vehicle->max_brake_force;
    vehicle->rpm = runs ? sp_lerp(IDLE_RPM, TOP_RPM, sp_bound(revs, 0, 1)) : 0;
    burn_nitro(d);
}
