/// What someone wants a character or a vehicle to do. Players, scripts and other minds all act through these.
/// An intent holds until it is changed.
#pragma once

#include "ecs/world.h"

typedef enum sp_pace {
    SP_PACE_WALK,
    SP_PACE_RUN,
    SP_PACE_SPRINT, ///< Runs, and builds up to a sprint.
} sp_pace;

typedef struct sp_move_intent {
    sp_vec3 direction; ///< In the world; a Y below 0 dives. A length below 1 slows the pace.
    sp_pace pace;
    bool jump; ///< The character clears it.
    bool aim;
    sp_vec3 aim_direction; ///< In the world. Zero for straight ahead.
} sp_move_intent;

extern const sp_component sp_move_intent_component;

/// Tracked, so that a change wakes a sleeping vehicle: write it through sp_drive_intent_set.
typedef struct sp_drive_intent {
    double throttle;    ///< -1..1; below 0 is reverse.
    double brake;       ///< 0..1
    double steer;       ///< -1..1; +1 is right.
    double steer_angle; ///< Radians; above 0 is left.
    bool direct;        ///< `steer_angle` stands in for `steer`, and each pedal does one thing only.
    bool handbrake, nitro;
    bool handbrake_latched, nitro_latched; ///< A script has put it on, and a driver's other controls leave it on.
    bool parked;                           ///< With neither pedal down, the vehicle brakes rather than coasts.
} sp_drive_intent;

extern const sp_component sp_drive_intent_component;

/// What a vehicle does when nobody drives it.
extern const sp_drive_intent sp_drive_intent_parked;

/// Adds the handbrake and the nitro that are latched in `now`. One that `intent` has on itself is latched no longer.
sp_drive_intent sp_drive_intent_with_latches(sp_drive_intent intent, const sp_drive_intent *now);

/// Does nothing if the entity has that intent already, or takes none.
void sp_drive_intent_set(sp_world *world, sp_entity vehicle, const sp_drive_intent *intent);

/// The same for a player's controls. While they are all at rest, they leave a script's direct intent alone.
void sp_drive_intent_offer(sp_world *world, sp_entity vehicle, const sp_drive_intent *intent);
