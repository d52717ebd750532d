// The NPCs' system: the order of a tick.
#include "game/npc/crowd.h"

#include "ecs/query.h"
#include "stream/stream.h"

/// Further than anyone runs or is thrown in a tick.
#define LEAST_TELEPORT 5.0 // m

static void count_down(double *seconds, double dt)
{
    *seconds = *seconds > dt ? *seconds - dt : 0;
}

static void pass_time(sp_mind *mind, double dt)
{
    mind->seconds += dt;
    count_down(&mind->timer, dt);
    count_down(&mind->plan_delay, dt);
    count_down(&mind->unhurt_seconds, dt);
    count_down(&mind->dodge_seconds, dt);
    count_down(&mind->solid_seconds, dt);
}

/// A script, a door or a vehicle has put it somewhere else, where what it knew of its surroundings does not hold.
static void notice_move(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    if (p->stance == SP_STANCE_SEATED || sp_vec3_distance(mind->last_position, p->position) > LEAST_TELEPORT) {
        mind->home = p->position;
        mind->clear_radius = 0;
        mind->ground_normal = (sp_vec3){0, 0, 0};
        sp_path_clear(crowd, p);
    }
    mind->last_position = p->position;
}

static void live(sp_crowd *crowd, sp_person *p)
{
    if (p->mind->state == SP_NPC_DEAD) {
        sp_person_lie(crowd, p);
        return;
    }
    notice_move(crowd, p);
    pass_time(p->mind, crowd->dt);
    sp_person_think(crowd, p);
    if (p->mind->state == SP_NPC_TALK) {
        sp_array_push(&crowd->talkers, p->entity);
    }
    sp_person_choose_body(crowd, p);
    if (!sp_way_is_zero(p->wish)) {
        sp_feel_ahead(crowd, p);
    }
}

/// In most ticks a stroller only takes another step. That needs nothing of the world, so any thread may do it.
static bool coast(const sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    bool is_undisturbed = p->is_bodiless && mind->is_light && !p->has_news && mind->solid_seconds == 0 &&
                          mind->startle == 0 && p->character->velocity.y == 0 && !p->intent->jump;
    if (!is_undisturbed || sp_person_has_turn(crowd, p, SP_TICKS_BETWEEN_TURNS) || !sp_feel_is_known(p)) {
        return false;
    }
    bool walks = mind->state == SP_NPC_WANDER || mind->state == SP_NPC_WALK_TO;
    if (walks ? !sp_path_carry_on(p, crowd->dt) : mind->state != SP_NPC_IDLE) {
        return false;
    }
    mind->last_position = p->position;
    pass_time(mind, crowd->dt);
    return true;
}

typedef struct shift {
    sp_crowd *crowd;
    sp_easing easing;
} shift;

static void coast_some(void *context, size_t first, size_t end)
{
    const shift *s = context;
    for (sp_person *p = s->crowd->people.items + first; p < s->crowd->people.items + end; p++) {
        p->coasts = p->stance == SP_STANCE_AFOOT && coast(s->crowd, p);
        if (p->coasts) {
            sp_person_move(s->crowd, p, &s->easing);
        }
    }
}

static void move_the_rest(void *context, size_t first, size_t end)
{
    const shift *s = context;
    for (sp_person *p = s->crowd->people.items + first; p < s->crowd->people.items + end; p++) {
        if (!p->coasts && sp_person_is_active(p)) {
            sp_person_move(s->crowd, p, &s->easing);
        }
    }
}

void sp_npcs_update(sp_world *world, const sp_tick *tick)
{
    if (sp_count(world, &sp_npc_component) == 0 || tick->dt == 0) {
        return;
    }
    sp_crowd *crowd = sp_crowd_gather(world, tick);
    SP_EACH (sp_person, p, &crowd->people) {
        if (p->has_news) {
            sp_person_take_orders(crowd, p);
        }
    }
    sp_crowd_listen(crowd, tick);
    sp_crowd_meet_bodies(crowd, tick);
    sp_crowd_jolt_vehicles(crowd);
    shift s = {crowd, sp_easing_of(crowd->dt)};
    sp_jobs_for(tick->jobs, crowd->people.count, SP_PEOPLE_PER_JOB, coast_some, &s);
    SP_EACH (sp_person, p, &crowd->people) {
        if (p->stance == SP_STANCE_RESTING) {
            sp_path_clear(crowd, p); // So that no car waits for it to cross.
        } else if (p->stance != SP_STANCE_ABSENT && !p->coasts) {
            live(crowd, p);
        }
    }
    sp_crowd_scream(crowd);
    sp_jobs_for(tick->jobs, crowd->people.count, SP_PEOPLE_PER_JOB, move_the_rest, &s);
    sp_crowd_record_moves(crowd);
}

void sp_npcs_hold_travellers(sp_world *world)
{
    if (sp_count(world, &sp_streamed_component) == 0) {
        return;
    }
    for (sp_query q = SP_QUERY(world, &sp_npc_component, &sp_npc_mind_component); sp_query_next(&q);) {
        sp_npc_state state = ((const sp_npc *)q.items[0])->state;
        const sp_mind *mind = q.items[1];
        if (sp_is_under_orders(state, mind) || (mind->has_errand && state != SP_NPC_DEAD)) {
            sp_stream_hold(world, q.entity);
        }
    }
}
