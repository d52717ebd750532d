#include "game/common/intent.h"

static const char *const pace_names[] = {"WALK", "RUN", "SPRINT", NULL};

static const sp_field move_fields[] = {
    SP_FIELD(sp_move_intent, direction, "Direction", .flags = SP_FIELD_STATE, SP_RANGE(-1, 1),
             .doc = "Which way to go, in the world; a Y below 0 makes a swimmer dive. A length below 1 slows it."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_move_intent, pace, "Pace", .names = pace_names, .flags = SP_FIELD_STATE,
                .doc = "How fast to go. SPRINT starts as a run and builds up."),
    SP_FIELD(sp_move_intent, jump, "Jump", .flags = SP_FIELD_STATE, .doc = "Jump now. It is cleared after one tick."),
    SP_FIELD(sp_move_intent, aim, "Aim", .flags = SP_FIELD_STATE, .doc = "Raise the arms and aim."),
    SP_FIELD(sp_move_intent, aim_direction, "AimDirection", .flags = SP_FIELD_STATE, SP_RANGE(-1, 1),
             .doc = "Which way it aims, wherever it walks. If zero, straight ahead."),
};

static const sp_move_intent move_defaults = {.pace = SP_PACE_WALK};

const sp_component sp_move_intent_component = {
    .type = SP_TYPE(sp_move_intent, "MoveIntent", move_fields, .defaults = &move_defaults,
                    .doc = "Where a character wants to go. The player's controls or a script write it."),
};

static const sp_field drive_fields[] = {
    SP_FIELD(sp_drive_intent, throttle, "Throttle", .flags = SP_FIELD_STATE, SP_RANGE(-1, 1),
             .doc = "Drives forwards, or backwards if below 0. While rolling the other way, it brakes."),
    SP_FIELD(sp_drive_intent, brake, "Brake", .flags = SP_FIELD_STATE, SP_RANGE(0, 1),
             .doc = "Brakes; from a standstill, it reverses."),
    SP_FIELD(sp_drive_intent, steer, "Steer", .flags = SP_FIELD_STATE, SP_RANGE(-1, 1),
             .doc = "-1 is as far left as the speed allows, and 1 as far right."),
    SP_FIELD(sp_drive_intent, handbrake, "Handbrake", .flags = SP_FIELD_STATE,
             .doc = "Locks the rear wheels, which lets the tail slide."),
    SP_FIELD(sp_drive_intent, nitro, "Nitro", .flags = SP_FIELD_STATE, .doc = "Burns nitro, while there is any."),
    SP_FIELD(sp_drive_intent, handbrake_latched, "HandbrakeLatched", .flags = SP_FIELD_STATE,
             .doc = "Handbrake stays on while a player drives, until they use their own."),
    SP_FIELD(sp_drive_intent, nitro_latched, "NitroLatched", .flags = SP_FIELD_STATE,
             .doc = "Nitro stays on while a player drives, until they use their own."),
    SP_FIELD(sp_drive_intent, direct, "Direct", .flags = SP_FIELD_STATE,
             .doc = "Brake never reverses, Throttle never brakes, and SteerAngle stands in for Steer."),
    SP_FIELD(sp_drive_intent, steer_angle, "SteerAngle", .unit = "rad", .flags = SP_FIELD_STATE, SP_RANGE(-1.4, 1.4),
             .doc = "With Direct, where the front wheels point at any speed; above 0 is left."),
    SP_FIELD(sp_drive_intent, parked, "Parked", .flags = SP_FIELD_STATE,
             .doc = "With no Throttle or Brake, the vehicle stops and stays rather than coasts."),
};

const sp_drive_intent sp_drive_intent_parked = {.parked = true};

const sp_component sp_drive_intent_component = {
    .type = SP_TYPE(sp_drive_intent, "DriveIntent", drive_fields, .defaults = &sp_drive_intent_parked,
                    .doc = "A vehicle's pedals and wheel. The player's controls or a script write it."),
    .tracked = true,
};

static bool same_intent(const sp_drive_intent *a, const sp_drive_intent *b)
{
    return a->throttle == b->throttle && a->brake == b->brake && a->steer == b->steer &&
           a->steer_angle == b->steer_angle && a->direct == b->direct && a->handbrake == b->handbrake &&
           a->nitro == b->nitro && a->parked == b->parked && a->handbrake_latched == b->handbrake_latched &&
           a->nitro_latched == b->nitro_latched;
}

sp_drive_intent sp_drive_intent_with_latches(sp_drive_intent intent, const sp_drive_intent *now)
{
    intent.handbrake_latched = now->handbrake_latched && now->handbrake && !intent.handbrake;
    intent.nitro_latched = now->nitro_latched && now->nitro && !intent.nitro;
    intent.handbrake = intent.handbrake || intent.handbrake_latched;
    intent.nitro = intent.nitro || intent.nitro_latched;
    return intent;
}

void sp_drive_intent_set(sp_world *world, sp_entity vehicle, const sp_drive_intent *intent)
{
    const sp_drive_intent *now = sp_get(world, vehicle, &sp_drive_intent_component);
    if (now && !same_intent(now, intent)) {
        *(sp_drive_intent *)sp_modify(world, vehicle, &sp_drive_intent_component) = *intent;
    }
}

void sp_drive_intent_offer(sp_world *world, sp_entity vehicle, const sp_drive_intent *intent)
{
    const sp_drive_intent *now = sp_get(world, vehicle, &sp_drive_intent_component);
    if (now && !(now->direct && same_intent(intent, &(sp_drive_intent){0}))) {
        sp_drive_intent mixed = sp_drive_intent_with_latches(*intent, now);
        sp_drive_intent_set(world, vehicle, &mixed);
    }
}
