// The state machine, and the states of a quiet life.
#include "game/npc/crowd.h"

#include "core/hash.h"
#include "game/character/figure.h"
#include "game/common/health.h"
#include "scene/node.h"

#define ARRIVED 0.4         // m
#define NEAR_ENOUGH 1.5     // m; for a goal that is in a wall, or under someone's feet.
#define FRESH_START 8.0     // m from the last setback, after which it is forgotten.
#define LOOKING_TIME 3.0    // s
#define LISTENER_RANGE 8.0  // m
#define SHORTEST_STROLL 1.0 // m
#define PAUSE_CHANCE 0.4

enum {
    MOST_SETBACKS = 4,
};

static double pick(sp_person *p, double low, double high)
{
    return sp_random_range(&p->mind->chance, low, high);
}

static sp_act act_of(sp_npc_state state)
{
    switch (state) {
    case SP_NPC_TALK:
        return SP_ACT_TALK;
    case SP_NPC_HURT:
        return SP_ACT_HURT;
    case SP_NPC_DEAD:
        return SP_ACT_DEATH;
    default:
        return SP_ACT_NONE;
    }
}

void sp_person_enter(sp_crowd *crowd, sp_person *p, sp_npc_state state)
{
    sp_mind *mind = p->mind;
    if (state != mind->state) {
        sp_npc_change change = {sp_node_id(crowd->world, p->entity), mind->state, state};
        sp_event_emit(crowd->world, &sp_npc_changed_event, &change);
    }
    p->npc->state = mind->state = state;
    mind->seconds = mind->timer = mind->plan_delay = mind->punch_seconds = mind->unseen_seconds = 0;
    mind->quarry = state == SP_NPC_CHASE || state == SP_NPC_HURT ? mind->quarry : 0;
    mind->has_clear_shot = p->intent->aim = false;
    mind->setbacks = 0;
    mind->goal = p->npc->target_point;
    mind->has_to_scream = state == SP_NPC_FLEE;
    if (state == SP_NPC_IDLE) {
        mind->timer = pick(p, 2, 5);
    } else if (state == SP_NPC_FLEE) {
        mind->timer = pick(p, 3, 5) + 5 * mind->fear;
    }
    if (state >= SP_NPC_CHASE && state != SP_NPC_TALK) {
        mind->startle = 0;
    }
    sp_path_clear(crowd, p);
    sp_figure_act(crowd->world, p->entity, act_of(state));
}

static void set_out(sp_crowd *crowd, sp_person *p, sp_purpose purpose, sp_vec3 goal)
{
    p->mind->purpose = purpose;
    p->npc->target_point = goal;
    sp_person_enter(crowd, p, SP_NPC_WALK_TO);
}

void sp_person_resume(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    size_t stops = p->npc->waypoints.count;
    if ((size_t)mind->next_waypoint >= stops && p->npc->loops_waypoints) {
        mind->next_waypoint = 0;
    }
    bool is_afoot = p->stance != SP_STANCE_SEATED;
    if (is_afoot && mind->has_errand) {
        set_out(crowd, p, SP_PURPOSE_ERRAND, mind->errand);
    } else if (is_afoot && (size_t)mind->next_waypoint < stops) {
        set_out(crowd, p, SP_PURPOSE_PATROL, p->npc->waypoints.items[mind->next_waypoint].position);
    } else {
        sp_person_enter(crowd, p, is_afoot && stops == 0 && p->npc->can_wander ? SP_NPC_WANDER : SP_NPC_IDLE);
    }
}

static void begin_life(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    mind->has_begun = true;
    mind->chance.state = sp_hash_combine(sp_simulation_of(crowd->world)->seed, sp_node_id(crowd->world, p->entity));
    mind->home = mind->last_position = p->position;
    bool has_no_stroll = p->npc->state == SP_NPC_WANDER && (!p->npc->can_wander || p->stance == SP_STANCE_SEATED);
    p->npc->state = has_no_stroll ? SP_NPC_IDLE : p->npc->state;
    p->npc->state = sp_is_dead(crowd->world, p->entity) ? SP_NPC_DEAD : p->npc->state;
    mind->state = p->npc->state;
}

/// A state that is simply written names no threat, so the player is taken for it, or else something behind its back.
static void assume_threat(sp_crowd *crowd, sp_person *p)
{
    p->mind->threat = sp_node_id(crowd->world, crowd->player);
    sp_vec3 behind = sp_vec3_sub(p->position, sp_at_height(sp_person_facing(p), 0));
    p->mind->threat_point = p->mind->threat != 0 ? crowd->player_position : behind;
    p->mind->fear = 1;
}

/// One that a script has tried to revive does not die a second time.
static void stay_dead(sp_crowd *crowd, sp_person *p, bool was_dead)
{
    p->npc->state = SP_NPC_DEAD;
    sp_health *health = sp_modify(crowd->world, p->entity, &sp_health_component);
    if (health) {
        health->life = was_dead ? SP_LIFE_OVER : health->life;
        health->is_dead = true;
        health->health = 0;
    }
}

static bool is_written(const sp_person *p)
{
    sp_npc_state state = p->npc->state;
    bool goes = state == SP_NPC_WALK_TO || state == SP_NPC_RUN_TO || state == SP_NPC_INVESTIGATE;
    return p->mind->has_order || state != p->mind->state ||
           (goes && !sp_vec3_equal(p->npc->target_point, p->mind->goal));
}

bool sp_person_has_news(const sp_person *p)
{
    return !p->mind->has_begun || p->mind->state == SP_NPC_DEAD || is_written(p);
}

void sp_person_take_orders(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    bool is_new = !mind->has_begun;
    bool was_dead = !is_new && mind->state == SP_NPC_DEAD;
    if (is_new) {
        begin_life(crowd, p);
    }
    sp_npc_state state = p->npc->state;
    if (is_new || (!was_dead && is_written(p))) {
        if (!mind->has_order && (state == SP_NPC_WALK_TO || state == SP_NPC_RUN_TO)) {
            mind->purpose = SP_PURPOSE_ORDER;
            mind->has_errand = false;
        }
        mind->has_order = false;
        assume_threat(crowd, p);
        sp_person_enter(crowd, p, state);
        mind->timer = is_new && p->npc->waypoints.count > 0 && state == SP_NPC_IDLE ? 0 : mind->timer;
    }
    if (mind->state == SP_NPC_DEAD) {
        stay_dead(crowd, p, was_dead);
    }
}

static void forget_old_setbacks(sp_person *p)
{
    if (sp_vec3_distance(p->mind->setback_point, p->position) > FRESH_START) {
        p->mind->setbacks = 0;
    }
}

static void suffer_setback(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    forget_old_setbacks(p);
    mind->setbacks += mind->setbacks < MOST_SETBACKS;
    mind->setback_point = p->position;
    mind->plan_delay = 0.3;
    sp_path_clear(crowd, p);
}

typedef enum journey {
    UNDER_WAY,
    REACHED,
    HOPELESS,
} journey;

static void plan_journey(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    if (mind->state == SP_NPC_WALK_TO && mind->purpose == SP_PURPOSE_ERRAND) {
        sp_stroll_plan_errand(crowd, p, mind->goal);
    } else {
        sp_path_plan(crowd, p, mind->goal);
    }
    bool leads_nowhere = mind->path.count == 1 && sp_level_distance(mind->path.items[0].point, p->position) < ARRIVED;
    if (leads_nowhere) {
        suffer_setback(crowd, p);
    }
}

static journey go_to_goal(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    sp_progress progress = sp_path_follow(crowd, p);
    if (progress == SP_PROGRESS_GOING) {
        return UNDER_WAY;
    }
    forget_old_setbacks(p);
    double distance = sp_level_distance(p->position, mind->goal);
    bool has_tried = progress == SP_PROGRESS_STUCK || mind->setbacks > 0;
    bool is_on_its_floor = mind->path.count > 0 || has_tried || fabs(mind->goal.y - p->position.y) < NEAR_ENOUGH;
    if (is_on_its_floor && distance < (has_tried ? NEAR_ENOUGH : ARRIVED)) {
        return REACHED;
    }
    if (progress == SP_PROGRESS_BARRED || mind->setbacks >= MOST_SETBACKS) {
        return HOPELESS;
    }
    if (progress == SP_PROGRESS_STUCK) {
        suffer_setback(crowd, p);
    } else if (mind->plan_delay == 0) {
        plan_journey(crowd, p);
        sp_path_follow(crowd, p);
    }
    return UNDER_WAY;
}

static void arrive(sp_crowd *crowd, sp_person *p, bool gave_up)
{
    sp_mind *mind = p->mind;
    bool is_on_patrol = mind->purpose == SP_PURPOSE_PATROL && (size_t)mind->next_waypoint < p->npc->waypoints.count;
    sp_npc_arrival arrival = {sp_node_id(crowd->world, p->entity), mind->goal, .gave_up = gave_up};
    mind->has_errand = mind->has_errand && mind->purpose != SP_PURPOSE_ERRAND;
    mind->home = p->position;
    double wait = 0;
    if (is_on_patrol) {
        wait = p->npc->waypoints.items[mind->next_waypoint].wait_seconds;
        arrival.waypoint = ++mind->next_waypoint;
        wait = mind->path.count == 0 ? fmax(wait, 1) : wait; // It was there already, and would arrive in every tick.
    }
    sp_event_emit(crowd->world, &sp_npc_arrived_event, &arrival);
    if (is_on_patrol && wait == 0) {
        sp_person_resume(crowd, p);
        return;
    }
    sp_person_enter(crowd, p, SP_NPC_IDLE);
    mind->timer = is_on_patrol ? wait : mind->timer;
}

static void travel(sp_crowd *crowd, sp_person *p)
{
    p->runs = p->mind->state == SP_NPC_RUN_TO;
    journey outcome = go_to_goal(crowd, p);
    if (outcome != UNDER_WAY) {
        arrive(crowd, p, outcome == HOPELESS);
    }
}

/// The timer runs only once it is there, and looks about.
static void investigate(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    if (mind->timer == 0) {
        bool is_there = sp_vec3_distance(p->position, mind->goal) < NEAR_ENOUGH || go_to_goal(crowd, p) != UNDER_WAY;
        mind->timer = is_there ? LOOKING_TIME : 0;
    } else if (mind->timer <= crowd->dt) {
        sp_person_resume(crowd, p);
    } else {
        sp_vec2 ahead = sp_level_way(p->position, mind->goal);
        p->gaze = sp_vec2_add_scaled(ahead, sp_vec2_right(ahead), 1.5 * sin(2 * SP_PI * mind->timer / LOOKING_TIME));
    }
}

/// Straight to some point that it can reach, so that roaming needs no navigation mesh.
static void plan_roam(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    if (sp_level_distance(p->position, mind->home) > p->npc->wander_radius + 1 && mind->setbacks < MOST_SETBACKS) {
        sp_path_plan(crowd, p, mind->home);
        return;
    }
    double angle = pick(p, 0, 2 * SP_PI);
    double distance = p->npc->wander_radius * sqrt(pick(p, 0, 1));
    sp_vec3 goal = {mind->home.x + distance * sin(angle), p->position.y, mind->home.z + distance * cos(angle)};
    sp_vec3 end = sp_feel_walk(crowd, p, goal);
    sp_path_clear(crowd, p);
    if (sp_level_distance(end, p->position) >= fmin(SHORTEST_STROLL, p->npc->wander_radius / 2)) {
        sp_path_add(p, (sp_step){end, SP_STEP_FREE});
    } else {
        mind->plan_delay = 0.2;
    }
}

static void plan_wander(sp_crowd *crowd, sp_person *p, bool turns_back)
{
    sp_mind *mind = p->mind;
    bool has_roamed = mind->path.count > 0;
    sp_vec2 way = sp_vec2_scale(sp_person_facing(p), turns_back ? -1 : 1);
    forget_old_setbacks(p);
    bool seeks_sidewalk = mind->setbacks < MOST_SETBACKS;
    if (seeks_sidewalk && sp_stroll_plan(crowd, p, way, fmax(p->npc->wander_radius, 3), true)) {
        mind->home = p->position;
    } else if (has_roamed && pick(p, 0, 1) < PAUSE_CHANCE) {
        sp_person_enter(crowd, p, SP_NPC_IDLE);
        return;
    } else {
        plan_roam(crowd, p);
    }
    if (mind->path.count == 1 && sp_level_distance(mind->path.items[0].point, p->position) < ARRIVED) {
        suffer_setback(crowd, p);
    }
    sp_path_follow(crowd, p);
}

static void wander(sp_crowd *crowd, sp_person *p)
{
    if (!p->npc->can_wander || p->npc->waypoints.count > 0 || p->mind->has_errand) {
        sp_person_resume(crowd, p);
        return;
    }
    sp_progress progress = sp_path_follow(crowd, p);
    if (progress == SP_PROGRESS_STUCK) {
        suffer_setback(crowd, p);
    }
    if (progress != SP_PROGRESS_GOING && (progress != SP_PROGRESS_ENDED || p->mind->plan_delay == 0)) {
        plan_wander(crowd, p, progress != SP_PROGRESS_ENDED);
    }
}

static void talk(sp_crowd *crowd, sp_person *p)
{
    if (p->mind->seconds >= p->npc->dialogue_seconds) {
        sp_person_resume(crowd, p);
    } else if (!sp_entity_is_null(crowd->player) &&
               sp_vec3_distance(p->position, crowd->player_position) < LISTENER_RANGE) {
        p->gaze = sp_level_way(p->position, crowd->player_position);
    }
}

/// Only an order makes someone fight from a seat.
static bool is_told_to_fight(const sp_person *p)
{
    return p->mind->quarry != 0 && p->mind->is_relentless;
}

static void recover(sp_crowd *crowd, sp_person *p)
{
    if (p->mind->seconds < p->npc->hurt_flee_delay) {
        return;
    }
    bool is_afoot = p->stance == SP_STANCE_AFOOT;
    if ((is_afoot || is_told_to_fight(p)) && sp_person_fights(p) && p->mind->threat != 0) {
        sp_person_enter(crowd, p, SP_NPC_CHASE);
    } else if (is_afoot && p->npc->can_flee) {
        sp_person_enter(crowd, p, SP_NPC_FLEE);
    } else {
        sp_person_resume(crowd, p);
    }
}

static void idle(sp_crowd *crowd, sp_person *p)
{
    if (p->mind->timer == 0 && p->stance == SP_STANCE_AFOOT) {
        sp_person_resume(crowd, p);
    }
}

static void (*const behaviours[SP_NPC_DEAD])(sp_crowd *, sp_person *) = {
    [SP_NPC_IDLE] = idle,
    [SP_NPC_WANDER] = wander,
    [SP_NPC_WALK_TO] = travel,
    [SP_NPC_RUN_TO] = travel,
    [SP_NPC_INVESTIGATE] = investigate,
    [SP_NPC_CHASE] = sp_person_chase,
    [SP_NPC_FLEE] = sp_person_flee,
    [SP_NPC_TALK] = talk,
    [SP_NPC_HURT] = recover,
};

void sp_person_think(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    if (p->stance == SP_STANCE_AFOOT) {
        sp_person_watch(crowd, p);
    } else if (mind->state != SP_NPC_IDLE && mind->state < SP_NPC_TALK && !is_told_to_fight(p)) {
        sp_person_enter(crowd, p, SP_NPC_IDLE);
    }
    behaviours[mind->state](crowd, p);
    if (mind->dodge_seconds > 0 && mind->state != SP_NPC_HURT && p->stance == SP_STANCE_AFOOT) {
        p->wish = sp_on_plan(mind->dodge);
        p->runs = true;
    }
}
