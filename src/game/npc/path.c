// Finding a path to a point, and following any path: along sidewalks, and over the road when the traffic allows.
#include "game/npc/crowd.h"

#include "game/common/ambient.h"
#include "game/common/density.h"
#include "game/common/kerb.h"
#include "nav/nav.h"

#define LOOK_AHEAD 2.0       // m; it makes for the point this far along a sidewalk.
#define CORNER_REACHED 0.25  // m
#define KERB_NEAR 2.0        // m; it may wait this far from its spot if others are in the way.
#define HEADWAY 0.2          // m
#define PATIENCE 3.0         // s without headway.
#define KERB_PATIENCE 120.0  // s
#define MESH_PATIENCE 10.0   // s
#define LONGEST_BEELINE 30.0 // m
#define FAR_OFF 1e9          // m

enum {
    TICKS_BETWEEN_ASKS = 2 * SP_TICKS_BETWEEN_TURNS,
};

static void set_crossing(sp_crowd *crowd, sp_person *p, bool is_crossing)
{
    if (p->mind->is_crossing && !is_crossing) {
        sp_remove(crowd->world, p->entity, &sp_crosser_component);
    }
    p->mind->is_crossing = is_crossing;
}

static void begin_step(sp_mind *mind, sp_vec3 from)
{
    mind->last_point = from;
    mind->stuck_seconds = 0;
    mind->nearest = FAR_OFF;
}

void sp_path_clear(sp_crowd *crowd, sp_person *p)
{
    p->mind->path.count = 0;
    p->mind->next_step = 0;
    p->mind->obstacle_way = (sp_vec3){0, 0, 0};
    begin_step(p->mind, p->position);
    set_crossing(crowd, p, false);
}

void sp_path_add(sp_person *p, sp_step step)
{
    sp_array_push(&p->mind->path, step);
}

/// Most goals are in plain view, and for those no tile need be built.
static bool plan_beeline(sp_crowd *crowd, sp_person *p, sp_vec3 goal)
{
    if (sp_level_distance(p->position, goal) > LONGEST_BEELINE) {
        return false;
    }
    sp_vec3 end = sp_feel_walk(crowd, p, goal);
    if (sp_level_distance(end, goal) > 0.01 || fabs(end.y - goal.y) > p->character->height) {
        return false;
    }
    sp_path_add(p, (sp_step){end, SP_STEP_FREE});
    return true;
}

/// Until the mesh is there it stands; but someone in a hurry sets off as far as the way is plain.
static void await_mesh(sp_crowd *crowd, sp_person *p, sp_vec3 goal, double waited)
{
    sp_mind *mind = p->mind;
    mind->plan_delay = 0.1;
    mind->stuck_seconds = waited;
    sp_vec3 end = sp_feel_walk(crowd, p, goal);
    const double first_steps = 3;
    if (sp_level_distance(end, p->position) > 2 * first_steps) {
        sp_vec3 way = sp_shortened(sp_vec3_sub(end, p->position), first_steps);
        sp_path_add(p, (sp_step){sp_vec3_add(p->position, way), SP_STEP_FREE});
    }
}

void sp_path_plan(sp_crowd *crowd, sp_person *p, sp_vec3 goal)
{
    double waited = p->mind->path.count == 0 ? p->mind->stuck_seconds : 0;
    sp_path_clear(crowd, p);
    if (p->mind->setbacks == 0 && plan_beeline(crowd, p, goal)) {
        return;
    }
    sp_path_status status = sp_nav_find_path(crowd->world, p->position, goal, &crowd->corners);
    if (status == SP_PATH_WAITING) {
        await_mesh(crowd, p, goal, waited);
    } else if (status == SP_PATH_NONE) {
        sp_path_add(p, (sp_step){goal, SP_STEP_FREE}); // It may be swimming, or on something that moves.
    } else {
        SP_EACH (const sp_vec3, corner, &crowd->corners) {
            if (sp_level_distance(*corner, p->position) > CORNER_REACHED) {
                sp_path_add(p, (sp_step){*corner, SP_STEP_FREE});
            }
        }
        if (p->mind->path.count == 0) {
            sp_path_add(p, (sp_step){p->position, SP_STEP_FREE});
        }
    }
}

sp_margins sp_path_margins(const sp_person *p)
{
    const sp_step *step = sp_path_step(p->mind);
    if (!step || step->kind == SP_STEP_FREE || p->mind->dodge_seconds > 0) {
        return (sp_margins){.left = INFINITY, .right = INFINITY};
    }
    sp_vec2 rightwards = sp_vec2_right(sp_level_way(p->mind->last_point, step->point));
    double offset = sp_vec2_dot(sp_on_plan(sp_vec3_sub(p->position, step->point)), rightwards);
    return (sp_margins){rightwards, step->left + offset, step->right - offset};
}

static sp_vec3 far_kerb(const sp_mind *mind, size_t index)
{
    while (index + 1 < mind->path.count && mind->path.items[index + 1].kind == SP_STEP_CROSSING) {
        index++;
    }
    return mind->path.items[index].point;
}

/// Passers-by keep out of a closed zone, but may leave one.
static bool is_barred(const sp_crowd *crowd, const sp_person *p, sp_vec3 point)
{
    const sp_mind *mind = p->mind;
    if (sp_count(crowd->world, &sp_density_zone_component) == 0) {
        return false;
    }
    bool passes_by = mind->state == SP_NPC_WANDER || (mind->state == SP_NPC_WALK_TO && mind->has_errand &&
                                                      sp_has(crowd->world, p->entity, &sp_ambient_component));
    return passes_by && sp_density_at(crowd->world, point, 0).is_closed &&
           !sp_density_at(crowd->world, p->position, 0).is_closed;
}

static void take_next_step(sp_crowd *crowd, sp_person *p, sp_vec3 from)
{
    p->mind->next_step++;
    begin_step(p->mind, from);
    const sp_step *step = sp_path_step(p->mind);
    set_crossing(crowd, p, step && step->kind == SP_STEP_CROSSING);
}

/// `nearest` is 0 from the moment that it begins to wait, so that a nudge does not send it back to its spot.
static sp_progress wait_at_kerb(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    sp_vec3 across = far_kerb(mind, (size_t)mind->next_step);
    bool has_just_come = mind->nearest > 0;
    mind->nearest = 0;
    mind->stuck_seconds += crowd->dt;
    p->gaze = sp_level_way(sp_path_step(mind)->point, across);
    if (!has_just_come && !sp_person_has_turn(crowd, p, TICKS_BETWEEN_ASKS)) {
        return SP_PROGRESS_GOING;
    }
    if (is_barred(crowd, p, across) || is_barred(crowd, p, sp_vec3_lerp(p->position, across, 0.5))) {
        return SP_PROGRESS_BARRED;
    }
    if (sp_kerb_may_cross(crowd->world, sp_path_step(mind)->point, across)) {
        p->wish = p->gaze;
        take_next_step(crowd, p, sp_path_step(mind)->point);
    }
    return mind->stuck_seconds > KERB_PATIENCE ? SP_PROGRESS_STUCK : SP_PROGRESS_GOING;
}

static bool has_reached(const sp_person *p, const sp_step *step, double distance)
{
    const sp_mind *mind = p->mind;
    if (distance < CORNER_REACHED + (p->runs ? 0.1 : 0)) {
        return true;
    }
    if (step->kind == SP_STEP_KERB) {
        return mind->nearest == 0 || (distance < KERB_NEAR && mind->stuck_seconds > distance / 3);
    }
    bool is_last = (size_t)mind->next_step + 1 == mind->path.count;
    double reach = step->kind == SP_STEP_FREE ? 0.7 : 1 + step->left + step->right;
    if (distance > reach || (is_last && step->kind == SP_STEP_FREE)) {
        return false;
    }
    // Others may have pushed it to one side, and then it is enough to draw level.
    sp_vec2 left_to_go = sp_on_plan(sp_vec3_sub(step->point, p->position));
    return sp_vec2_dot(left_to_go, sp_level_way(mind->last_point, step->point)) <
           (step->kind == SP_STEP_FREE ? 0 : 0.4);
}

static void head_for(sp_person *p, const sp_step *step, double distance)
{
    const sp_mind *mind = p->mind;
    sp_vec2 to_go = sp_on_plan(sp_vec3_sub(step->point, p->position));
    if (step->kind != SP_STEP_FREE && distance > LOOK_AHEAD) {
        sp_vec2 along = sp_level_way(mind->last_point, step->point);
        double length = sp_level_distance(mind->last_point, step->point);
        double beyond = sp_held_between(sp_vec2_dot(to_go, along) - LOOK_AHEAD, 0, length);
        p->wish = sp_vec2_normalize(sp_vec2_add_scaled(to_go, along, -beyond));
        return;
    }
    bool is_last = (size_t)mind->next_step + 1 == mind->path.count;
    bool stops = is_last && p->runs && mind->state == SP_NPC_RUN_TO;
    p->wish = sp_vec2_scale(to_go, (stops ? sp_held_between(distance / 2, 0.25, 1) : 1) / distance);
}

static void note_headway(sp_mind *mind, double distance, double speed, double dt)
{
    if (distance < mind->nearest - sp_lesser(HEADWAY, speed / 2)) {
        mind->nearest = distance;
        mind->stuck_seconds = 0;
    } else {
        mind->stuck_seconds += dt;
    }
}

bool sp_path_carry_on(sp_person *p, double dt)
{
    const sp_step *step = sp_path_step(p->mind);
    double distance = step ? sp_level_distance(p->position, step->point) : 0;
    if (!step || step->kind > SP_STEP_SIDEWALK || has_reached(p, step, distance)) {
        return false;
    }
    head_for(p, step, distance);
    note_headway(p->mind, distance, p->character->walk_speed, dt);
    return true;
}

sp_progress sp_path_follow(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    const sp_step *step = sp_path_step(mind);
    double distance = step ? sp_level_distance(p->position, step->point) : 0;
    while (step && has_reached(p, step, distance)) {
        if (step->kind == SP_STEP_KERB) {
            return wait_at_kerb(crowd, p);
        }
        take_next_step(crowd, p, step->point);
        step = sp_path_step(mind);
        distance = step ? sp_level_distance(p->position, step->point) : 0;
    }
    if (!step) {
        mind->stuck_seconds += crowd->dt;
        return mind->stuck_seconds > MESH_PATIENCE ? SP_PROGRESS_STUCK : SP_PROGRESS_ENDED;
    }
    if (mind->is_crossing && !sp_has(crowd->world, p->entity, &sp_crosser_component)) {
        sp_add(crowd->world, p->entity, &sp_crosser_component, &(sp_crosser){far_kerb(mind, (size_t)mind->next_step)});
    }
    head_for(p, step, distance);
    note_headway(mind, distance, p->character->walk_speed, crowd->dt);
    if (!mind->is_crossing && sp_person_has_turn(crowd, p, TICKS_BETWEEN_ASKS) &&
        is_barred(crowd, p, sp_vec3_add_scaled(p->position, sp_at_height(p->wish, 0), LOOK_AHEAD))) {
        return SP_PROGRESS_BARRED;
    }
    // Going round a car that stands on the crossing takes a while.
    return mind->stuck_seconds > (mind->is_crossing ? 3 : 1) * PATIENCE ? SP_PROGRESS_STUCK : SP_PROGRESS_GOING;
}
