/// People on foot. A character follows its sp_move_intent; its position is at its feet, and it faces +Z.
///
/// Its capsule floats a step's height above the feet, so kerbs and seams never touch it. Rays find the ground, and
/// the character sets its own vertical speed to keep its feet there.
#pragma once

#include "ecs/schedule.h"
#include "physics/body.h"

/// The share of a swimmer's height that is under water.
#define SP_FLOATING_DEPTH 0.72

#define SP_WALKING_ACCELERATION 28.0 // m/s²
#define SP_TURN_RATE 14.0            // Of the easing towards where it wants to go, per second.
#define SP_STEP_RATE 30.0            // Of the easing up or down a step, per second.

typedef struct sp_character {
    double radius, height, mass;
    double walk_speed, run_speed, sprint_speed, swim_speed;
    double jump_impulse, gravity;
    double slope_limit_deg, max_step_height;
    double air_control, safe_fall;

    sp_vec3 velocity;
    bool is_grounded, is_running, is_sprinting, is_swimming;
    double run_seconds, air_seconds;
    sp_id ground;
    sp_vec3 ground_velocity;
    double ground_gap;
    double climb_seconds;
    sp_vec3 climb_target;

    /// The capsule's velocity after the last step, by which an impulse since then is told.
    sp_vec3 stepped_velocity;
    bool has_stepped;
    double wedged_seconds; ///< How long something other than ground has kept it from falling.
    double start_y;        ///< How high its feet were before the last step.
} sp_character;

/// The defaults but for the speeds on land, for presets to share.
#define SP_CHARACTER_BUILD                                                                                             \
    .radius = 0.3, .height = 1.8, .mass = 80, .swim_speed = 1.8, .jump_impulse = 4.6, .gravity = -9.81,                \
    .slope_limit_deg = 45, .max_step_height = 0.35, .air_control = 0.25, .safe_fall = 4

extern const sp_component sp_character_component;

/// While it is bodiless it has no capsule, and the systems below leave it to whoever made it so.
void sp_character_set_bodiless(sp_world *world, sp_entity entity, bool is_bodiless);

/// Unregistered, with no data; change it through the call above.
extern const sp_component sp_bodiless_component;

/// Unregistered, with no data: it is a ragdoll, and nothing else is to move it or give it a capsule.
extern const sp_component sp_limp_component;

/// The capsule that the character's sizes give; at rest, and enabled.
sp_walker sp_character_capsule(const sp_character *character);

/// Systems: the first turns intents into velocities before the physics step, and the second finds the ground after it.
/// Between ticks, the first may be given NULL, and then only makes the capsules.
void sp_character_pre_step(sp_world *world, const sp_tick *tick);
void sp_character_post_step(sp_world *world, const sp_tick *tick);
