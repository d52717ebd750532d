// Following the bodies, coming to rest, and getting up.
#include "game/ragdoll/doll.h"

#include "anim/animator.h"
#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/health.h"
#include "physics/physics.h"
#include "scene/transform.h"

#define STILL_SPEED 0.15  // m/s
#define STILL_SECONDS 0.6 // for which it must be that slow
#define RISING_SECONDS 0.6

/// What counts as still grows after this long, so that a twitching or floating body comes to rest too.
#define PATIENT_SECONDS 4.0
#define LONGEST_FALL 30.0

/// How far below its lowest joint the ground is looked for.
#define GROUND_REACH 0.4

/// Of the pelvis above the ground.
#define LYING_HEIGHT 0.55

static bool has_bodies(const sp_world *world, const sp_doll *doll)
{
    for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
        if (!sp_has(world, doll->bodies[limb], &sp_rigid_body_component)) {
            return false;
        }
    }
    return true;
}

/// Under the pelvis: on the ground if that is near, so that the character can stand up there.
static sp_vec3 find_feet(const sp_world *world, const sp_pose *poses)
{
    sp_vec3 pelvis = poses[SP_LIMB_PELVIS].position;
    sp_vec3 feet = pelvis;
    for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
        feet.y = fmin(feet.y, poses[limb].position.y);
    }
    feet.y -= GROUND_REACH;
    sp_hit hit;
    sp_filter fixed = {.ignore_kinds = SP_BODY_DYNAMIC | SP_BODY_WALKER};
    return sp_physics_ray(world, pelvis, feet, fixed, &hit) ? hit.point : feet;
}

/// Returns the speed of the fastest limb.
static double follow_bodies(sp_world *world, sp_entity entity, sp_doll *doll, sp_ragdoll *ragdoll)
{
    sp_pose poses[SP_LIMB_COUNT];
    for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
        poses[limb] = sp_transform_world_pose(world, doll->bodies[limb]);
    }
    sp_transform_set_world_position(world, entity, find_feet(world, poses));
    sp_pose stance = sp_doll_stance(world, entity);
    double fastest = 0;
    for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
        const sp_rigid_body *body = sp_get(world, doll->bodies[limb], &sp_rigid_body_component);
        ragdoll->limbs.items[limb] = (sp_limb){
            sp_pose_unapply(&stance, poses[limb].position),
            sp_quat_normalize(sp_quat_mul(sp_quat_inverse(stance.rotation), poses[limb].rotation)),
            body->velocity,
            body->angular_velocity,
        };
        fastest = fmax(fastest, sp_vec3_length(body->velocity));
    }
    doll->position = stance.position;
    doll->is_shown = false;
    return fastest;
}

/// On the ground it would wedge under a car and stop it dead, so from then on what moves passes over it.
static void lie_low(sp_world *world, const sp_doll *doll, const sp_ragdoll *ragdoll)
{
    sp_vec3 pelvis = sp_transform_world_position(world, doll->bodies[SP_LIMB_PELVIS]);
    sp_filter fixed = {.ignore_kinds = SP_BODY_MOVABLE};
    sp_hit hit;
    if (ragdoll->limbs.items[SP_LIMB_PELVIS].velocity.y < 1 && !sp_has(world, doll->bodies[0], &sp_slight_component) &&
        sp_physics_ray(world, pelvis, sp_vec3_add_scaled(pelvis, SP_UP, -LYING_HEIGHT), fixed, &hit)) {
        for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
            sp_add(world, doll->bodies[limb], &sp_slight_component, NULL);
        }
    }
}

/// Notes a car or a crate that it lies on, so that it falls again when that goes.
static void find_support(const sp_world *world, sp_doll *doll, sp_vec3 pelvis)
{
    sp_hit hit;
    sp_filter filter = {.ignore_kinds = SP_BODY_WALKER};
    doll->knows_support = true;
    if (sp_physics_ray(world, pelvis, sp_vec3_sub(pelvis, SP_UP), filter, &hit) && sp_node_of(world, hit.entity) &&
        !sp_node_of(world, hit.entity)->transient) {
        doll->support = hit.entity;
        doll->support_position = sp_transform_world_position(world, hit.entity);
    }
}

static void fall(sp_world *world, sp_entity entity, sp_doll *doll, sp_ragdoll *ragdoll, double dt)
{
    if (!has_bodies(world, doll)) {
        sp_doll_disembody(world, doll);
        return;
    }
    if (sp_has(world, doll->bodies[0], &sp_dormant_component)) {
        return;
    }
    double speed = follow_bodies(world, entity, doll, ragdoll);
    lie_low(world, doll, ragdoll);
    double still = STILL_SPEED * sp_clamp(ragdoll->seconds - PATIENT_SECONDS, 1, 5);
    ragdoll->seconds += dt;
    ragdoll->still_seconds = speed < still ? ragdoll->still_seconds + dt : 0;
    if (ragdoll->still_seconds < STILL_SECONDS && ragdoll->seconds < LONGEST_FALL) {
        return;
    }
    sp_doll_disembody(world, doll);
    ragdoll->state = SP_RAGDOLL_RESTING;
    SP_EACH (sp_limb, limb, &ragdoll->limbs) {
        limb->velocity = limb->angular_velocity = (sp_vec3){0, 0, 0};
    }
}

static bool has_lost_support(const sp_world *world, const sp_doll *doll)
{
    return !sp_entity_is_null(doll->support) &&
           (!sp_world_is_alive(world, doll->support) ||
            sp_vec3_distance(sp_transform_world_position(world, doll->support), doll->support_position) > 0.05);
}

static void enter(sp_ragdoll *ragdoll, sp_ragdoll_state state)
{
    ragdoll->state = state;
    ragdoll->seconds = ragdoll->still_seconds = 0;
}

static void rest(sp_world *world, sp_entity entity, sp_doll *doll, sp_ragdoll *ragdoll)
{
    if (!doll->knows_support) { // Only now are its own bodies out of the way.
        sp_pose stance = sp_doll_stance(world, entity);
        find_support(world, doll, sp_pose_apply(&stance, ragdoll->limbs.items[SP_LIMB_PELVIS].position));
    }
    if (!ragdoll->stays_down && !sp_is_dead(world, entity)) {
        enter(ragdoll, SP_RAGDOLL_RISING);
    } else if (has_lost_support(world, doll) ||
               !sp_vec3_equal(doll->position, sp_transform_world_position(world, entity))) {
        enter(ragdoll, SP_RAGDOLL_FALLING);
    }
}

static void rise(sp_world *world, sp_entity entity, sp_ragdoll *ragdoll, double dt)
{
    ragdoll->seconds += dt;
    if (sp_is_dead(world, entity)) {
        enter(ragdoll, SP_RAGDOLL_RESTING);
    } else if (ragdoll->seconds >= RISING_SECONDS) {
        sp_remove(world, entity, &sp_ragdoll_component);
    }
}

void sp_ragdolls_post_step(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_doll_component, &sp_ragdoll_component, &sp_character_component);
         sp_query_next(&q);) {
        sp_doll *doll = q.items[0];
        sp_ragdoll *ragdoll = q.items[1];
        sp_character *character = q.items[2];
        character->velocity = (sp_vec3){0, 0, 0}; // So that it gets up into a stand.
        character->is_grounded = true;
        if (ragdoll->state == SP_RAGDOLL_FALLING) {
            fall(world, q.entity, doll, ragdoll, tick->dt);
        } else if (ragdoll->state == SP_RAGDOLL_RESTING) {
            rest(world, q.entity, doll, ragdoll);
        } else {
            doll->is_shown = false;
            rise(world, q.entity, ragdoll, tick->dt);
        }
    }
}

void sp_ragdolls_show(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_doll_component, &sp_ragdoll_component); sp_query_next(&q);) {
        const sp_doll *doll = sp_doll_of(world, q.entity);
        const sp_ragdoll *ragdoll = q.items[1];
        if (!doll || doll->is_shown) {
            continue;
        }
        bool rises = ragdoll->state == SP_RAGDOLL_RISING;
        sp_animation_hold(world, doll->holder, !rises);
        if (rises) {
            sp_animation_pose_now(world, doll->holder);
        }
        sp_doll_pose(world, q.entity, rises ? 1 - sp_ease_between(ragdoll->seconds, 0, RISING_SECONDS) : 1, tick);
    }
}
