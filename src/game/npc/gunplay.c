// Fighting with a gun: closing to range, taking aim, and firing in bursts that often miss.
#include "game/npc/crowd.h"

#include "game/common/seat.h"
#include "game/weapon/weapon.h"
#include "physics/physics.h"

#define TAKING_AIM 0.7     // s from raising the gun to the first round, in which a player can act.
#define SHORTEST_PAUSE 0.7 // s between bursts.
#define LONGEST_PAUSE 1.5  // s
#define STAYING_POWER 1.3  // Times the range that it closes to, which it keeps firing out to.
#define SEATED_POWER 2.0   // The same from a seat, where it cannot close.
#define SIDESTEP_TIME 1.5  // s
#define FLINCH_CHANCE 0.25
#define FACING_ENOUGH 0.9 // A cosine.

/// How far a round may go astray at the target, at an Accuracy of 0.5.
#define LEAST_STRAY 0.25 // m
#define STRAY_PER_METRE 0.035
#define STRAY_PER_SPEED 0.07 // m for each m/s of the target.

static double speed_of(const sp_world *world, sp_entity foe)
{
    sp_entity vehicle = sp_seat_vehicle_of(world, foe);
    const sp_character *character = sp_get(world, foe, &sp_character_component);
    sp_motion motion;
    if (character && sp_entity_is_null(vehicle)) {
        return sp_vec3_length(character->velocity);
    }
    return sp_physics_motion(world, character ? vehicle : foe, &motion) ? sp_vec3_length(motion.velocity) : 0;
}

static sp_vec3 stray_from(const sp_crowd *crowd, sp_person *p, const sp_inventory *inventory, sp_entity foe)
{
    sp_vec3 mark = sp_weapon_mark_of(crowd->world, foe);
    double most = LEAST_STRAY + STRAY_PER_METRE * sp_vec3_distance(p->position, mark) +
                  STRAY_PER_SPEED * speed_of(crowd->world, foe);
    most *= 2 * (1 - inventory->accuracy);
    sp_vec3 aside = sp_at_height(sp_vec2_right(p->gaze), 0);
    mark = sp_vec3_add_scaled(mark, aside, most * sp_random_range(&p->mind->chance, -1, 1));
    return sp_vec3_add_scaled(mark, SP_UP, most * sp_random_range(&p->mind->chance, -0.7, 0.7));
}

static void fire_when_due(sp_crowd *crowd, sp_person *p, const sp_inventory *inventory, sp_entity foe)
{
    sp_mind *mind = p->mind;
    mind->hold_fire = fmax(mind->hold_fire - crowd->dt, 0);
    bool faces_it = p->stance == SP_STANCE_SEATED || sp_vec2_dot(sp_person_facing(p), p->gaze) >= FACING_ENOUGH;
    if (mind->hold_fire > 0 || !faces_it || !sp_weapon_is_ready(crowd->world, inventory, crowd->dt)) {
        return;
    }
    mind->has_clear_shot = sp_weapon_line_of_fire(crowd->world, p->entity, foe) == SP_LINE_CLEAR;
    if (!mind->has_clear_shot || !sp_weapon_fire(crowd->world, p->entity, stray_from(crowd, p, inventory, foe))) {
        return;
    }
    mind->burst_left =
        (mind->burst_left > 0 ? mind->burst_left : sp_weapon_held(crowd->world, inventory).npc_burst) - 1;
    if (mind->burst_left == 0) {
        mind->hold_fire = sp_random_range(&mind->chance, SHORTEST_PAUSE, LONGEST_PAUSE);
    }
}

/// The state's timer runs while it steps out from behind a friend.
static void look_for_shot(sp_crowd *crowd, sp_person *p, sp_entity foe)
{
    sp_line_of_fire line = sp_weapon_line_of_fire(crowd->world, p->entity, foe);
    bool has_just_lost_it = p->mind->has_clear_shot || p->mind->seconds < SIDESTEP_TIME;
    if (line != SP_LINE_FRIEND) {
        p->mind->timer = 0;
    } else if (has_just_lost_it && p->mind->timer == 0) {
        p->mind->timer = SIDESTEP_TIME;
    }
    p->mind->has_clear_shot = line == SP_LINE_CLEAR;
}

bool sp_person_use_gun(sp_crowd *crowd, sp_person *p, sp_entity foe)
{
    sp_mind *mind = p->mind;
    sp_inventory *inventory = sp_modify(crowd->world, p->entity, &sp_inventory_component);
    bool was_aiming = p->intent->aim;
    p->intent->aim = false;
    bool is_seated = p->stance == SP_STANCE_SEATED;
    if (!inventory || !(is_seated ? sp_weapon_draw_for_seat(crowd->world, p->entity, 0)
                                  : sp_weapon_draw_gun(crowd->world, inventory))) {
        return false;
    }
    sp_weapon weapon = sp_weapon_held(crowd->world, inventory);
    sp_vec3 mark = sp_weapon_mark_of(crowd->world, foe);
    double power = was_aiming ? STAYING_POWER : 1;
    double reach = fmin(weapon.npc_range * (is_seated ? SEATED_POWER : power), weapon.range);
    if (sp_level_distance(p->position, mark) > reach || sp_vec3_distance(p->position, mark) > weapon.range) {
        mind->has_clear_shot = false;
        return false;
    }
    if (sp_person_has_turn(crowd, p, SP_TICKS_BETWEEN_TURNS)) {
        look_for_shot(crowd, p, foe);
    }
    p->gaze = sp_level_way(p->position, mark);
    if (!mind->has_clear_shot && mind->timer > 0 && !is_seated) {
        p->wish = sp_vec2_scale(sp_vec2_right(p->gaze), sp_node_id(crowd->world, p->entity) % 2 ? 1 : -1);
        return true;
    }
    if (!mind->has_clear_shot) {
        return false;
    }
    if (!was_aiming) {
        mind->hold_fire = TAKING_AIM * sp_random_range(&mind->chance, 1, 1.5);
        sp_path_clear(crowd, p);
    }
    p->intent->aim = true;
    p->intent->aim_direction = sp_vec3_normalize(sp_vec3_sub(mark, sp_weapon_mark_of(crowd->world, p->entity)));
    fire_when_due(crowd, p, inventory, foe);
    return true;
}

bool sp_person_fights_on(const sp_crowd *crowd, sp_person *p)
{
    if (!sp_person_fights(p) || !sp_weapon_get_status(crowd->world, p->entity).is_gun) {
        return false;
    }
    return p->mind->state == SP_NPC_HURT ||
           (p->mind->state == SP_NPC_CHASE && sp_random_unit(&p->mind->chance) > FLINCH_CHANCE);
}
