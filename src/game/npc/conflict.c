// Chasing and punching; fleeing, screaming and the spread of panic.
#include "game/npc/crowd.h"

#include "core/hash.h"
#include "core/text.h"
#include "game/character/figure.h"
#include "game/common/combat.h"
#include "game/common/faction.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/common/surroundings.h"
#include "game/sound/sound.h"
#include "scene/node.h"

#define PUNCH_REACH 1.05    // m, beyond its own radius.
#define PUNCH_LANDS 0.23    // s, as in the starter kit's clip.
#define PUNCH_ENDS 0.7      // s
#define PUNCH_INTERVAL 1.1  // s
#define PUNCH_IMPULSE 60.0  // N·s
#define CHASE_PATIENCE 10.0 // s out of sight.
#define CHASE_SIGHT 1.5     // Times its SightRange.

#define FLIGHT_LENGTH 16.0 // m at a time.
#define SCATTER_RANGE 8.0  // m; this near to the threat, nobody minds the sidewalk.
#define PANIC_RANGE 6.0    // m
#define PANIC_SHARE 0.55   // Of its own fear, which it passes on.
#define LEAST_CATCHING 0.4 // The least fear that is passed on.
#define SCREAM_WINDOW 2.5  // s

enum {
    TICKS_BETWEEN_LOOKS = 2 * SP_TICKS_BETWEEN_TURNS,
    TICKS_BETWEEN_SCREAMS = 18,
    FLIGHT_CHOICES = 7,
};

bool sp_person_fights(const sp_person *p)
{
    return p->mind->quarry != 0 || (p->npc->is_aggressive && p->npc->can_chase);
}

/// Nobody fights on against the dead, or a player who has been arrested.
static bool is_beaten(const sp_world *world, sp_entity foe)
{
    return sp_entity_is_null(foe) || sp_is_dead(world, foe) || sp_has(world, foe, &sp_down_component);
}

static bool is_enemy_in_sight(const sp_crowd *crowd, const sp_person *p, sp_entity other, sp_vec3 feet)
{
    return sp_person_has_in_cone(p, feet) && !sp_entity_equal(other, p->entity) &&
           sp_faction_are_enemies(crowd->world, p->entity, other) && !is_beaten(crowd->world, other) &&
           sp_person_has_line_to(crowd, p, feet);
}

void sp_person_seek_enemy(sp_crowd *crowd, sp_person *p)
{
    const char *faction = sp_faction_of(crowd->world, p->entity);
    if (p->mind->state >= SP_NPC_CHASE || !p->npc->can_chase || sp_is_empty(faction) ||
        !sp_faction_has_enemies(crowd->world, faction)) {
        return;
    }
    bool sees_player = is_enemy_in_sight(crowd, p, crowd->player, crowd->player_position);
    sp_entity enemy = sees_player ? crowd->player : SP_NO_ENTITY;
    double least = sees_player ? sp_vec3_distance(p->position, crowd->player_position) : INFINITY;
    sp_nearby nearby = sp_nearby_begin(crowd, p->position, p->npc->sight_range);
    for (const sp_neighbour *n; (n = sp_nearby_next(&nearby)) != NULL;) {
        double distance = sp_vec3_distance(p->position, n->position);
        if (n->person && distance < least && is_enemy_in_sight(crowd, p, n->person->entity, n->position)) {
            enemy = n->person->entity;
            least = distance;
        }
    }
    if (!sp_entity_is_null(enemy)) {
        p->mind->quarry = p->mind->threat = sp_node_id(crowd->world, enemy);
        p->mind->is_relentless = false;
        sp_person_enter(crowd, p, SP_NPC_CHASE);
    }
}

sp_id sp_person_blame(sp_crowd *crowd, sp_person *p, sp_entity culprit)
{
    sp_mind *mind = p->mind;
    if (mind->quarry != 0) {
        return mind->quarry;
    }
    if (sp_entity_equal(culprit, p->entity) || sp_faction_are_friends(crowd->world, p->entity, culprit)) {
        return mind->state == SP_NPC_CHASE || mind->state == SP_NPC_HURT ? mind->threat : 0;
    }
    if (p->npc->can_chase && sp_faction_are_enemies(crowd->world, p->entity, culprit)) {
        mind->quarry = sp_node_id(crowd->world, culprit);
        mind->is_relentless = false;
    }
    return sp_node_id(crowd->world, culprit);
}

static bool can_punch(const sp_crowd *crowd, const sp_person *p, sp_entity foe, double slack)
{
    sp_vec3 there = p->mind->threat_point;
    return sp_level_distance(p->position, there) < p->character->radius + PUNCH_REACH + slack &&
           fabs(there.y - p->position.y) < p->character->height / 2 &&
           !sp_has(crowd->world, foe, &sp_seated_component) && sp_person_has_line_to(crowd, p, there);
}

static void land_punch(sp_crowd *crowd, const sp_person *p)
{
    sp_harm harm = {
        .target = p->mind->threat,
        .source = sp_node_id(crowd->world, p->entity),
        .amount = p->npc->attack_damage,
        .kind = SP_HARM_BLOW,
        .point = sp_vec3_add_scaled(p->mind->threat_point, SP_UP, 0.8 * p->character->height),
        .impulse = sp_at_height(sp_vec2_scale(p->gaze, PUNCH_IMPULSE), 0),
    };
    sp_event_emit(crowd->world, &sp_harm_event, &harm);
    sp_one_shot thud = sp_one_shot_of("builtin:impact_thud", &harm.point);
    sp_event_emit(crowd->world, &sp_one_shot_event, &thud);
}

static void punch(sp_crowd *crowd, sp_person *p, sp_entity foe)
{
    sp_mind *mind = p->mind;
    double before = mind->punch_seconds;
    mind->punch_seconds += crowd->dt;
    p->gaze = sp_level_way(p->position, mind->threat_point);
    if (before < PUNCH_LANDS && mind->punch_seconds >= PUNCH_LANDS && can_punch(crowd, p, foe, 0.15)) {
        land_punch(crowd, p);
    }
    sp_figure_act(crowd->world, p->entity, mind->punch_seconds < PUNCH_ENDS ? SP_ACT_ATTACK : SP_ACT_NONE);
    mind->punch_seconds = mind->punch_seconds < PUNCH_INTERVAL ? mind->punch_seconds : 0;
}

static void run_after(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    bool is_stale = !sp_path_step(mind) || sp_vec3_distance(mind->goal, mind->threat_point) > 0.5;
    if (is_stale && mind->plan_delay == 0) {
        mind->goal = mind->threat_point;
        sp_path_plan(crowd, p, mind->goal);
        mind->plan_delay = 0.3;
    }
    p->runs = true;
    if (sp_path_follow(crowd, p) == SP_PROGRESS_STUCK) {
        sp_path_clear(crowd, p);
    }
    p->gaze = sp_level_way(p->position, mind->threat_point);
}

static bool is_armed(const sp_crowd *crowd, const sp_person *p)
{
    return sp_weapon_get_status(crowd->world, p->entity).is_gun;
}

void sp_person_chase(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    mind->threat = mind->quarry != 0 ? mind->quarry : mind->threat;
    sp_entity foe = sp_node_find(crowd->world, mind->threat);
    if (!sp_person_fights(p) || is_beaten(crowd->world, foe)) {
        sp_person_resume(crowd, p);
        return;
    }
    sp_vec3 there = sp_transform_world_position(crowd->world, foe);
    bool is_relentless = mind->quarry != 0 && mind->is_relentless;
    bool is_in_range = is_relentless || mind->has_clear_shot ||
                       sp_vec3_distance(p->position, there) <= fmax(CHASE_SIGHT * p->npc->sight_range, 3);
    // Round a corner it follows by ear, for a while.
    mind->threat_point = is_in_range ? there : mind->threat_point;
    mind->unseen_seconds += crowd->dt;
    if (is_in_range && sp_person_has_turn(crowd, p, TICKS_BETWEEN_LOOKS) && sp_person_has_line_to(crowd, p, there)) {
        mind->unseen_seconds = 0;
    }
    if (!is_relentless && mind->unseen_seconds > CHASE_PATIENCE) {
        p->npc->target_point = mind->threat_point;
        sp_person_enter(crowd, p, SP_NPC_INVESTIGATE);
        return;
    }
    if (p->stance == SP_STANCE_SEATED) {
        sp_person_use_gun(crowd, p, foe);
        return;
    }
    if (mind->punch_seconds == 0 && sp_person_use_gun(crowd, p, foe)) {
        return;
    }
    if (mind->punch_seconds > 0 || (is_in_range && !is_armed(crowd, p) && can_punch(crowd, p, foe, 0))) {
        punch(crowd, p, foe);
    } else {
        run_after(crowd, p);
    }
}

void sp_person_frighten(sp_crowd *crowd, sp_person *p, sp_id threat, sp_vec3 point, double fear)
{
    sp_mind *mind = p->mind;
    if (!sp_person_is_active(p) || mind->state == SP_NPC_HURT || mind->state == SP_NPC_CHASE) {
        return;
    }
    sp_entity source = sp_node_find(crowd->world, threat);
    if (sp_faction_are_friends(crowd->world, p->entity, source)) {
        return;
    }
    sp_person_blame(crowd, p, source);
    if (mind->quarry == 0 && sp_person_fights(p) && fear < 1) {
        return;
    }
    bool fights = mind->quarry != 0 || (sp_person_fights(p) && sp_has(crowd->world, source, &sp_health_component));
    mind->threat = threat;
    mind->threat_point = point;
    mind->fear = mind->state == SP_NPC_FLEE || mind->startle > 0 ? fmax(mind->fear, fear) : fear;
    if (fights) {
        sp_person_enter(crowd, p, SP_NPC_CHASE);
    } else if (mind->state == SP_NPC_FLEE) {
        mind->timer = fmax(mind->timer, 6 * fear);
    } else if (p->npc->can_flee && mind->startle == 0) {
        mind->startle = sp_random_range(&mind->chance, 0.02, 0.3) / fear;
    }
}

/// The open direction that leads furthest from the threat.
static sp_vec3 choose_refuge(sp_crowd *crowd, sp_person *p, sp_vec2 away)
{
    double whim = sp_random_range(&p->mind->chance, -0.4, 0.4);
    sp_vec3 best = p->position;
    double furthest = -1;
    for (int i = 0; i < FLIGHT_CHOICES; i++) {
        int turns = i % 2 ? (i + 1) / 2 : -i / 2;
        double angle = whim + 0.7 * turns;
        sp_vec2 way = sp_vec2_add_scaled(sp_vec2_scale(away, cos(angle)), sp_vec2_right(away), sin(angle));
        sp_vec3 end = sp_feel_walk(crowd, p, sp_vec3_add_scaled(p->position, sp_at_height(way, 0), FLIGHT_LENGTH));
        double distance = sp_level_distance(end, p->mind->threat_point);
        if (distance > furthest) {
            furthest = distance;
            best = end;
        }
        if (i == 0 && sp_level_distance(end, p->position) > 0.9 * FLIGHT_LENGTH) {
            break;
        }
    }
    return best;
}

static bool flee_by_sidewalk(sp_crowd *crowd, sp_person *p, sp_vec2 away)
{
    const sp_mind *mind = p->mind;
    double distance = sp_level_distance(p->position, mind->threat_point);
    if (distance < SCATTER_RANGE || !sp_stroll_plan(crowd, p, away, 3, false) || mind->path.count == 0) {
        return false;
    }
    return sp_level_distance(mind->path.items[mind->path.count - 1].point, mind->threat_point) > distance + 1;
}

static void plan_flight(sp_crowd *crowd, sp_person *p)
{
    sp_vec2 away = sp_level_way(p->mind->threat_point, p->position);
    away = sp_way_is_zero(away) ? sp_person_facing(p) : away;
    if (!flee_by_sidewalk(crowd, p, away)) {
        sp_vec3 refuge = choose_refuge(crowd, p, away);
        bool is_cornered = sp_level_distance(refuge, p->position) < FLIGHT_LENGTH / 4;
        sp_vec3 beyond = sp_vec3_add_scaled(p->position, sp_at_height(away, 0), FLIGHT_LENGTH);
        sp_path_plan(crowd, p, is_cornered ? beyond : refuge);
    }
    p->mind->plan_delay = 0.4;
}

static void spread_panic(sp_crowd *crowd, const sp_person *p)
{
    sp_nearby nearby = sp_nearby_begin(crowd, p->position, PANIC_RANGE);
    for (const sp_neighbour *n; (n = sp_nearby_next(&nearby)) != NULL;) {
        sp_person *other = n->person;
        if (!other || other->mind->state == SP_NPC_FLEE || other->mind->startle > 0 || !other->npc->can_flee) {
            continue;
        }
        double distance = sp_vec3_distance(n->position, p->position);
        bool notices = distance < other->npc->hear_range || sp_person_has_in_cone(other, p->position);
        if (distance < PANIC_RANGE && notices && sp_person_has_line_to(crowd, other, p->position)) {
            sp_person_frighten(crowd, other, p->mind->threat, p->mind->threat_point, PANIC_SHARE * p->mind->fear);
        }
    }
}

void sp_person_flee(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    if (mind->timer == 0) {
        sp_person_resume(crowd, p);
        return;
    }
    // Only the first rush is catching, or those who had calmed down would take fright again without end.
    if (mind->fear >= LEAST_CATCHING && mind->seconds < 4 && sp_person_has_turn(crowd, p, TICKS_BETWEEN_LOOKS)) {
        spread_panic(crowd, p);
    }
    p->runs = true;
    sp_progress progress = sp_path_follow(crowd, p);
    sp_vec2 to_threat = sp_level_way(p->position, mind->threat_point);
    bool heads_for_it = sp_vec2_dot(p->wish, to_threat) > 0.8 && mind->path.count == 1;
    if ((progress != SP_PROGRESS_GOING || heads_for_it) && mind->plan_delay == 0) {
        plan_flight(crowd, p);
        sp_path_follow(crowd, p);
    }
}

static void scream(sp_crowd *crowd, const sp_person *p)
{
    bool has_own = !sp_is_empty(p->npc->scream_sound);
    sp_vec3 mouth = sp_vec3_add_scaled(p->position, SP_UP, SP_EYE_SHARE * p->character->height);
    sp_one_shot shot = sp_one_shot_of(has_own ? p->npc->scream_sound : "builtin:scream", &mouth);
    sp_random voice = {sp_hash_combine(SP_HASH_START, sp_node_id(crowd->world, p->entity))};
    shot.pitch = has_own ? 1 : sp_random_range(&voice, 0.62, 1.15);
    shot.min_distance = 6;
    shot.max_distance = 70;
    sp_event_emit(crowd->world, &sp_one_shot_event, &shot);
}

void sp_crowd_scream(sp_crowd *crowd)
{
    if (crowd->tick % TICKS_BETWEEN_SCREAMS != 0) {
        return;
    }
    sp_vec3 ear = sp_surroundings_of(crowd->world)->focus;
    sp_person *nearest = NULL;
    SP_EACH (sp_person, p, &crowd->people) {
        bool is_due = sp_person_is_active(p) && p->mind->has_to_scream && p->mind->seconds < SCREAM_WINDOW;
        if (is_due && (!nearest || sp_vec3_distance(p->position, ear) < sp_vec3_distance(nearest->position, ear))) {
            nearest = p;
        }
    }
    if (nearest) {
        nearest->mind->has_to_scream = false;
        scream(crowd, nearest);
    }
}
