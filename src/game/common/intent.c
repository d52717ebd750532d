#include "game/common/intent.h"

static const char *const pace_names[] = {"WALK", "RUN", "SPRINT", NULL};

static const sp_field move_fields[] = {
    SP_FIELD(sp_move_intent, direction, "Direction", .flags = SP_FIELD_STATE, SP_RANGE(-1, 1),
             .doc = "Which way to go, in the world; Y is ignored. A length below 1 slows the pace."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_move_intent, pace, "Pace", .names = pace_names, .flags = SP_FIELD_STATE,
                .doc = "How fast to go. SPRINT starts as a run and builds up."),
    SP_FIELD(sp_move_intent, jump, "Jump", .flags = SP_FIELD_STATE, .doc = "Jump now. It is cleared after one tick."),
};

static const sp_move_intent move_defaults = {.pace = SP_PACE_WALK};

const sp_component sp_move_intent_component = {
    .type = SP_TYPE(sp_move_intent, "MoveIntent", move_fields, .defaults = &move_defaults,
                    .doc = "Where a character wants to go. The player's controls or a script write it."),
};

static const sp_field drive_fields[] = {
    SP_FIELD(sp_drive_intent, throttle, "Throttle", .flags = SP_FIELD_STATE, SP_RANGE(0, 1),
             .doc = "Drives forwards; while rolling backwards, it brakes."),
    SP_FIELD(sp_drive_intent, brake, "Brake", .flags = SP_FIELD_STATE, SP_RANGE(0, 1),
             .doc = "Brakes; from a standstill, it reverses."),
    SP_FIELD(sp_drive_intent, steer, "Steer", .flags = SP_FIELD_STATE, SP_RANGE(-1, 1),
             .doc = "-1 is as far left as the speed allows, and 1 as far right."),
    SP_FIELD(sp_drive_intent, handbrake, "Handbrake", .flags = SP_FIELD_STATE,
             .doc = "Locks the rear wheels, which lets the tail slide."),
    SP_FIELD(sp_drive_intent, parked, "Parked", .flags = SP_FIELD_STATE,
             .doc = "With no Throttle or Brake, the vehicle stops and stays rather than coasts."),
};

const sp_drive_intent sp_drive_intent_parked = {.parked = true};

const sp_component sp_drive_intent_component = {
    .type = SP_TYPE(sp_drive_intent, "DriveIntent", drive_fields, .defaults = &sp_drive_intent_parked,
                    .doc = "A vehicle's pedals and wheel. The player's controls or a script write it."),
    .tracked = true,
};

void sp_drive_intent_set(sp_world *world, sp_entity vehicle, const sp_drive_intent *intent)
{
    const sp_drive_intent *now = sp_get(world, vehicle, &sp_drive_intent_component);
    if (now && (now->throttle != intent->throttle || now->brake != intent->brake || now->steer != intent->steer ||
                now->handbrake != intent->handbrake || now->parked != intent->parked)) {
        *(sp_drive_intent *)sp_modify(world, vehicle, &sp_drive_intent_component) = *intent;
    }
}
