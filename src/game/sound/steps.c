// Footsteps.
#include "game/sound/sound.h"

#include "anim/animator.h"
#include "core/hash.h"
#include "core/text.h"
#include "ecs/pool.h"
#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/seat.h"
#include "game/force_field/force_field.h"
#include "game/sound/emitter.h"
#include "physics/physics.h"
#include "scene/camera.h"
#include "scene/sky.h"
#include "scene/transform.h"

#include <limits.h>
#include <stdio.h>

enum {
    VARIANTS = 3, ///< Of each step in the kit.
};

#define SLOWEST_WALK 0.3    // m/s
#define SLOWEST_RUN 4.5     // m/s, for a RigidBody.
#define SOFTEST_LANDING 2.5 // m/s
#define LANDING_GAIN 1.6
#define PUDDLE_WETNESS 0.6
#define LOUDEST_WITHIN 6.0 // m; as far as a camera follows from.
#define HEARD_WITHIN 30.0  // m

/// For feet that no clip moves.
#define USUAL_WALK_INTERVAL 0.42
#define USUAL_RUN_INTERVAL 0.3

typedef struct feet {
    sp_vec3 velocity;
    bool is_grounded, is_running;
    sp_id ground;
} feet;

static feet feet_of(const sp_world *world, sp_entity entity)
{
    const sp_character *character = sp_get(world, entity, &sp_character_component);
    if (character) {
        bool is_afoot = !character->is_swimming && !sp_has(world, entity, &sp_seated_component);
        return is_afoot ? (feet){sp_vec3_sub(character->velocity, character->ground_velocity), character->is_grounded,
                                 character->is_running, character->ground}
                        : (feet){0};
    }
    const sp_rigid_body *body = sp_get(world, entity, &sp_rigid_body_component);
    return body ? (feet){body->velocity, body->is_grounded, hypot(body->velocity.x, body->velocity.z) > SLOWEST_RUN, 0}
                : (feet){0};
}

static bool is_walking(const feet *own)
{
    return own->is_grounded && hypot(own->velocity.x, own->velocity.z) > SLOWEST_WALK;
}

static const char *name_of_ground(const sp_world *world, const feet *own, sp_vec3 position)
{
    static const char *const names[] = {
        [SP_SURFACE_CONCRETE] = "concrete", [SP_SURFACE_GRASS] = "grass", [SP_SURFACE_GRAVEL] = "gravel",
        [SP_SURFACE_WOOD] = "wood",         [SP_SURFACE_METAL] = "metal",
    };
    sp_surface_material material = sp_material_heard(world, sp_node_find(world, own->ground));
    bool has_puddles = material == SP_SURFACE_CONCRETE && sp_sky_of(world)->wetness > PUDDLE_WETNESS;
    sp_water water;
    return has_puddles || sp_water_at(world, sp_vec3_add_scaled(position, SP_UP, 0.05), &water) ? "water"
                                                                                                : names[material];
}

static void take_step(sp_world *world, sp_entity entity, sp_step_sound *sound, const feet *own, double gain)
{
    sound->steps = (sound->steps + 1) % (INT_MAX / 2);
    uint64_t walker = sp_hash_combine(sp_simulation_of(world)->seed, sp_node_id(world, entity));
    sp_random chance = {sp_hash_combine(walker, (uint64_t)sound->steps)};
    sp_vec3 position = sp_transform_world_position(world, entity);
    if (sp_has(world, entity, &sp_bodiless_component) &&
        sp_vec3_distance(position, sp_view_blend(world, 1).position) > 2 * HEARD_WITHIN) {
        return;
    }
    char kit_file[64];
    snprintf(kit_file, sizeof kit_file, "builtin:step_%s_%d", name_of_ground(world, own, position),
             1 + sound->steps % VARIANTS);
    sp_one_shot shot = sp_one_shot_of(sp_is_empty(sound->audio_file) ? kit_file : sound->audio_file, &position);
    double volume = sound->volume + sound->volume_variance * sp_random_range(&chance, -1, 1);
    shot.volume = sp_clamp(gain * volume, 0, 1);
    shot.pitch = sp_random_range(&chance, 0.93, 1.07);
    shot.min_distance = LOUDEST_WITHIN;
    shot.max_distance = HEARD_WITHIN;
    if (sound->volume > 0) {
        sp_event_emit(world, &sp_one_shot_event, &shot);
    }
}

/// 0 if its clips say when.
static double interval_of(const sp_step_sound *sound, const feet *own)
{
    double stated = own->is_running ? sound->run_step_interval : sound->step_interval;
    if (stated > 0 || sound->follows_clips) {
        return stated;
    }
    return own->is_running ? USUAL_RUN_INTERVAL : USUAL_WALK_INTERVAL;
}

static void follow_clips(sp_world *world, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(world, &sp_animation_marker_event, tick->events);
    for (const sp_clip_moment *moment; (moment = sp_event_next(&reader)) != NULL;) {
        sp_entity entity = sp_node_find(world, moment->entity);
        sp_step_sound *sound = sp_modify(world, entity, &sp_step_sound_component);
        if (sound && sp_same_name(sp_or_empty(moment->name), "Footstep")) {
            feet own = feet_of(world, entity);
            sound->follows_clips = true;
            if (is_walking(&own) && interval_of(sound, &own) == 0) {
                take_step(world, entity, sound, &own, 1);
            }
        }
    }
}

static void follow_time(sp_world *world, sp_entity entity, sp_step_sound *sound, double dt)
{
    feet own = feet_of(world, entity);
    bool lands = own.is_grounded && sound->fall_speed > SOFTEST_LANDING;
    sound->fall_speed = own.is_grounded ? 0 : fmax(-own.velocity.y, 0);
    double interval = interval_of(sound, &own);
    if (lands) {
        take_step(world, entity, sound, &own, LANDING_GAIN);
    }
    if (lands || !is_walking(&own) || interval == 0) {
        sound->progress = 0;
        return;
    }
    sound->progress += dt / fmax(interval, dt);
    if (sound->progress >= 1 - 1e-9) {
        sound->progress = fmax(sound->progress - 1, 0);
        take_step(world, entity, sound, &own, 1);
    }
}

void sp_steps_update(sp_world *world, const sp_tick *tick)
{
    follow_clips(world, tick);
    const sp_pool *bodiless = sp_world_pool(world, &sp_bodiless_component);
    for (sp_query q = SP_QUERY(world, &sp_step_sound_component); sp_query_next(&q);) {
        sp_step_sound *sound = q.items[0];
        bool has_only_clips = sound->follows_clips && sound->step_interval == 0 && sound->run_step_interval == 0;
        if (!has_only_clips || !sp_pool_find(bodiless, q.entity)) { // The bodiless never land.
            follow_time(world, q.entity, sound, tick->dt);
        }
    }
}
