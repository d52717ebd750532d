// The two ways of moving. With a capsule, game/character/ follows the intent. Without one, this file does, at the same
// rates, over the ground that the feelers last found.
#include "game/npc/crowd.h"

#include "ecs/changes.h"
#include "game/common/heading.h"
#include "physics/phantoms.h"
#include "physics/physics.h"

#define PLAYER_RANGE 8.0   // m
#define SOLID_TIME 1.0     // s
#define GAZE_RATE 7.0      // Of the easing of a turn on the spot, per second.
#define FASTEST_SHOVE 2.0  // m/s
#define BODY_FRICTION 12.0 // m/s²

void sp_person_keep_solid(sp_person *p)
{
    p->mind->solid_seconds = SOLID_TIME;
    p->mind->clear_radius = 0;
}

static void set_light(const sp_crowd *crowd, sp_person *p, bool is_light)
{
    // Only the field is in a dump, so the two may disagree after one is loaded.
    if (is_light != p->is_bodiless) {
        sp_character_set_bodiless(crowd->world, p->entity, is_light);
    }
    p->mind->is_light = is_light;
}

static bool needs_capsule(const sp_crowd *crowd, const sp_person *p)
{
    if (p->npc->solidity == SP_SOLID_ALWAYS || !p->is_root || p->intent->jump || p->character->velocity.y > 0 ||
        p->character->air_seconds > 0 || p->character->is_swimming) {
        return true;
    }
    if (p->npc->solidity == SP_SOLID_AUTO && crowd->lasting_count <= SP_FEW_PEOPLE && !p->is_ambient) {
        return true;
    }
    return !sp_entity_is_null(crowd->player) && sp_vec3_distance(p->position, crowd->player_position) < PLAYER_RANGE;
}

void sp_person_choose_body(const sp_crowd *crowd, sp_person *p)
{
    if (p->stance == SP_STANCE_SEATED || needs_capsule(crowd, p) ||
        (p->mind->solid_seconds == 0 && !sp_feel_is_safe(crowd, p))) {
        sp_person_keep_solid(p);
    }
    set_light(crowd, p, p->mind->solid_seconds == 0);
    if (p->mind->is_light && !p->is_bodiless) {
        sp_add(crowd->world, p->entity, &sp_phantom_component, NULL);
    }
}

/// The half-angle's sine and cosine come straight from the direction, which spares a crowd all trigonometry.
static sp_quat turned_towards(sp_quat from, sp_vec2 way, double share)
{
    sp_vec2 half = sp_vec2_normalize((sp_vec2){way.x, sp_vec2_length(way) + way.y});
    half = sp_way_is_zero(half) ? (sp_vec2){1, 0} : half;
    sp_vec2 now = {from.y, from.w};
    half = sp_vec2_dot(half, now) < 0 ? sp_vec2_scale(half, -1) : half;
    now = sp_vec2_normalize(sp_vec2_lerp(now, half, share));
    return (sp_quat){0, now.x, 0, now.y};
}

sp_easing sp_easing_of(double dt)
{
    return (sp_easing){sp_ease(SP_TURN_RATE, dt), sp_ease(GAZE_RATE, dt), sp_ease(SP_STEP_RATE, dt)};
}

static void walk_lightly(sp_person *p, const sp_easing *easing, double dt)
{
    sp_character *character = p->character;
    bool runs = p->intent->pace != SP_PACE_WALK;
    sp_vec3 wanted = sp_vec3_scale(p->intent->direction, runs ? character->run_speed : character->walk_speed);
    sp_vec3 change = sp_shortened(sp_vec3_sub(wanted, character->velocity), SP_WALKING_ACCELERATION * dt);
    character->velocity = sp_vec3_add(character->velocity, change);
    character->is_grounded = true;
    character->is_running = runs;

    sp_vec3 shove = sp_shortened(sp_at_height(p->shove, 0), FASTEST_SHOVE * dt);
    sp_vec3 move = sp_vec3_add_scaled(shove, character->velocity, dt);
    sp_vec3 normal = p->mind->ground_normal;
    double rise = sp_vec3_dot(sp_vec3_sub(p->mind->ground_point, p->position), normal);
    move.y = ((fabs(rise) > 1e-7 ? rise * easing->step : 0) - normal.x * move.x - normal.z * move.z) / normal.y;
    p->position = sp_vec3_add(p->position, move);
    if (wanted.x != 0 || wanted.z != 0) {
        p->rotation = turned_towards(p->rotation, sp_on_plan(wanted), easing->turn);
    }
}

void sp_person_move(const sp_crowd *crowd, sp_person *p, const sp_easing *easing)
{
    sp_vec3 start = p->position;
    sp_person_steer(crowd, p);
    if (p->mind->is_light) {
        walk_lightly(p, easing, crowd->dt);
    }
    bool gazes = sp_way_is_zero(sp_on_plan(p->intent->direction)) && !sp_way_is_zero(p->gaze);
    if (gazes) {
        p->rotation = turned_towards(p->rotation, p->gaze, easing->gaze);
    }
    p->has_moved = gazes || !sp_vec3_equal(p->position, start);
    if (p->has_moved && p->is_root) {
        p->transform->local.position = p->position;
        p->transform->local.rotation = p->rotation;
    }
}

void sp_crowd_record_moves(sp_crowd *crowd)
{
    sp_pool *transforms = sp_world_pool(crowd->world, &sp_transform_component);
    SP_EACH (const sp_person, p, &crowd->people) {
        if (p->has_moved && p->is_root) {
            sp_changes_record(crowd->world, transforms, p->entity);
        } else if (p->has_moved) {
            sp_transform_set_world_rotation(crowd->world, p->entity, p->rotation);
        }
    }
}

/// Moves it by its velocity, as far as walls and the ground allow.
static void tumble(const sp_crowd *crowd, sp_person *p)
{
    sp_character *body = p->character;
    sp_filter fixed = {.ignore = p->entity, .ignore_kinds = SP_BODY_DYNAMIC | SP_BODY_WALKER};
    sp_vec3 waist = sp_vec3_add_scaled(p->position, SP_UP, body->max_step_height);
    sp_vec3 level = {body->velocity.x, 0, body->velocity.z};
    sp_vec3 ahead = sp_vec3_add_scaled(sp_vec3_add_scaled(waist, level, crowd->dt), sp_vec3_normalize(level), 0.5);
    sp_hit hit;
    if (sp_physics_ray(crowd->world, waist, ahead, fixed, &hit)) {
        level = (sp_vec3){0, 0, 0};
    }
    double fall = fmax(body->velocity.y + body->gravity * crowd->dt, -50);
    waist = sp_vec3_add_scaled(waist, level, crowd->dt);
    sp_vec3 feet = {waist.x, p->position.y + fall * crowd->dt, waist.z};
    body->is_grounded = fall <= 0 && sp_physics_ray(crowd->world, waist, feet, fixed, &hit);
    if (body->is_grounded) {
        level = sp_shortened(level, fmax(sp_vec3_length(level) - BODY_FRICTION * crowd->dt, 0));
    }
    body->velocity = (sp_vec3){level.x, body->is_grounded ? 0 : fall, level.z};
    sp_transform_set_world_position(crowd->world, p->entity, body->is_grounded ? hit.point : feet);
}

void sp_person_lie(const sp_crowd *crowd, sp_person *p)
{
    *p->intent = (sp_move_intent){0};
    set_light(crowd, p, p->stance != SP_STANCE_SEATED);
    sp_remove(crowd->world, p->entity, &sp_phantom_component);
    p->character->is_running = false;
    bool is_at_rest = p->character->is_grounded && sp_vec3_equal(p->character->velocity, (sp_vec3){0, 0, 0});
    if (p->mind->is_light && !is_at_rest) {
        tumble(crowd, p);
    }
}
