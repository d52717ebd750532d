// The NPCs' system: the order of a tick.
#include "game/npc/crowd.h"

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
    sp_person_choose_body(crowd, p);
    if (!sp_way_is_zero(p->wish)) {
        sp_feel_ahead(crowd, p);
    }
}

void sp_npcs_update(sp_world *world, const sp_tick *tick)
{
    if (sp_count(world, &sp_npc_component) == 0) {
        return;
    }
    sp_crowd *crowd = sp_crowd_gather(world, tick);
    SP_EACH (sp_person, p, &crowd->people) {
        if (p->stance != SP_STANCE_ABSENT) {
            sp_person_take_orders(crowd, p);
        }
    }
    if (crowd->dt == 0) {
        return;
    }
    sp_crowd_listen(crowd, tick);
    sp_crowd_meet_bodies(crowd, tick);
    SP_EACH (sp_person, p, &crowd->people) {
        if (p->stance == SP_STANCE_RESTING) {
            sp_path_clear(crowd, p); // So that no car waits for it to cross.
        } else if (p->stance != SP_STANCE_ABSENT) {
            live(crowd, p);
        }
    }
    sp_crowd_scream(crowd);
    sp_crowd_move(crowd, tick->jobs);
}
