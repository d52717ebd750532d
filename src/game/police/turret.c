// A tank's gun. It is slow to turn, and a shell lands where the player was, so whoever keeps moving is safe.
#include "game/police/hunt.h"

#include <sprawl/animation.h>
#include <sprawl/audio.h>
#include <sprawl/effects.h>

#include "ecs/query.h"
#include "game/common/combat.h"
#include "game/common/health.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/transform.h"

#define TRAVERSE_RATE 35.0 // Degrees a second.
#define LOWEST_PITCH (-10.0)
#define HIGHEST_PITCH 35.0
#define ON_TARGET 2.0 // Degrees.

#define RELOAD_SECONDS 7.0
#define SHELL_SPEED 60.0 // m/s

/// In metres.
#define SHORTEST_SHOT 12.0
#define LONGEST_SHOT 80.0
#define GUN_HEIGHT 1.95
#define SHELL_SPREAD 3.5
#define BLAST_RADIUS 6.0
#define RUNNING_SPEED 6.0 // m/s

static void fly_shell(const sp_hunt *hunt, const sp_unit *unit)
{
    sp_pursuit *pursuit = unit->pursuit;
    if (pursuit->shell_seconds > 0 && pursuit->shell_seconds <= hunt->dt) {
        sp_event_emit(hunt->world, &sp_blast_event, &(sp_blast){unit->id, pursuit->shell_target, BLAST_RADIUS});
    }
    pursuit->shell_seconds = fmax(pursuit->shell_seconds - hunt->dt, 0);
}

/// Towards a point along its own axes. Returns whether it points there.
static bool traverse(const sp_hunt *hunt, const sp_unit *unit, sp_vec3 target)
{
    const sp_vehicle *now = sp_get(hunt->world, unit->entity, &sp_vehicle_component);
    double yaw_left = sp_degrees(sp_wrap_angle(atan2(target.x, target.z) - sp_radians(now->turret_yaw_deg)));
    double pitch = sp_clamp(sp_degrees(atan2(target.y, hypot(target.x, target.z))), LOWEST_PITCH, HIGHEST_PITCH);
    if (fabs(yaw_left) > 0.01 || fabs(pitch - now->turret_pitch_deg) > 0.01) {
        sp_vehicle *vehicle = sp_modify(hunt->world, unit->entity, &sp_vehicle_component);
        double step = TRAVERSE_RATE * hunt->dt;
        double yaw = vehicle->turret_yaw_deg + sp_clamp(yaw_left, -step, step);
        vehicle->turret_yaw_deg = sp_degrees(sp_wrap_angle(sp_radians(yaw)));
        vehicle->turret_pitch_deg = sp_approach(vehicle->turret_pitch_deg, pitch, step);
    }
    return fabs(yaw_left) < ON_TARGET;
}

static void show_discharge(sp_world *world, sp_vec3 muzzle)
{
    sp_sound_options loud = SP_SOUND_OPTIONS_INIT;
    loud.pitch = 0.45;
    loud.min_distance = 20;
    loud.max_distance = 300;
    sp_audio_play_sound_at(world, "builtin:shotgun", muzzle, &loud, NULL);
    sp_effects_burst(world, SP_PARTICLES_FIRE, muzzle, "{\"Burst\": 14}", NULL);
    sp_effects_burst(world, SP_PARTICLES_SMOKE, muzzle, "{\"Burst\": 10}", NULL);
}

/// Whether any of its own side is where the blast will be, or could run there while the shell flies.
static bool endangers_police(const sp_world *world, sp_vec3 target, double flight_seconds)
{
    for (sp_query q = SP_QUERY(world, &sp_police_component); sp_query_next(&q);) {
        double distance = sp_vec3_distance(sp_transform_world_position(world, q.entity), target);
        if (distance < BLAST_RADIUS + RUNNING_SPEED * flight_seconds && !sp_is_dead(world, q.entity)) {
            return true;
        }
    }
    return false;
}

static void fire(sp_hunt *hunt, const sp_unit *unit)
{
    sp_world *world = hunt->world;
    sp_vec3 muzzle = sp_vec3_add_scaled(unit->pose.position, SP_UP, GUN_HEIGHT);
    sp_animation_get_bone(world, unit->entity, "Fire", &muzzle, NULL, NULL);
    sp_vec3 miss = {sp_random_range(&hunt->random, -1, 1), 0.1, sp_random_range(&hunt->random, -1, 1)};
    sp_vec3 target = sp_vec3_add_scaled(hunt->quarry.position, miss, SHELL_SPREAD);
    sp_hit hit = {0};
    target = sp_physics_ray(world, muzzle, target, (sp_filter){unit->entity}, &hit) ? hit.point : target;
    double distance = sp_vec3_distance(muzzle, target);
    if (distance < BLAST_RADIUS || endangers_police(world, target, distance / SHELL_SPEED)) {
        return;
    }
    unit->pursuit->shell_target = target;
    unit->pursuit->shell_seconds = distance / SHELL_SPEED;
    unit->pursuit->gun_seconds = RELOAD_SECONDS;
    show_discharge(world, muzzle);
    sp_unit_fire(hunt, unit, muzzle, target, 0, 0); // For its tracer, and the fright.
}

void sp_turret_act(sp_hunt *hunt, const sp_unit *unit)
{
    fly_shell(hunt, unit);
    if (!unit->pursuit->is_on_duty || !sp_has(hunt->world, unit->entity, &sp_vehicle_component)) {
        return;
    }
    sp_vec3 target = sp_vec3_sub(sp_pose_unapply(&unit->pose, hunt->quarry.position), (sp_vec3){0, GUN_HEIGHT, 0});
    bool is_laid = traverse(hunt, unit, hunt->quarry.is_seen ? target : (sp_vec3){0, 0, 1});
    if (is_laid && hunt->quarry.may_be_shot && unit->pursuit->gun_seconds == 0 && unit->distance > SHORTEST_SHOT &&
        sp_unit_sees_quarry(hunt, unit, LONGEST_SHOT)) {
        fire(hunt, unit);
    }
}
