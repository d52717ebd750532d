// Orders from scripts and other features. They take effect in the NPC's next tick.
#include "game/npc/mind.h"

#include "core/text.h"
#include "ecs/fields.h"
#include "game/common/health.h"
#include "scene/node.h"
#include "scene/transform.h"

static bool takes_orders(const sp_world *world, sp_entity entity)
{
    const sp_npc *npc = sp_get(world, entity, &sp_npc_component);
    return npc && npc->state != SP_NPC_DEAD && !sp_is_dead(world, entity) &&
           sp_has(world, entity, &sp_npc_mind_component);
}

static bool is_in_world(sp_vec3 point)
{
    return fabs(point.x) <= SP_WORLD_LIMIT && fabs(point.y) <= SP_WORLD_LIMIT && fabs(point.z) <= SP_WORLD_LIMIT;
}

static bool send_to(sp_world *world, sp_entity entity, sp_npc_state state, sp_purpose purpose, sp_vec3 target)
{
    if (!takes_orders(world, entity) || !is_in_world(target)) {
        return false;
    }
    sp_npc *npc = sp_modify(world, entity, &sp_npc_component);
    sp_mind *mind = sp_modify(world, entity, &sp_npc_mind_component);
    mind->has_errand = purpose == SP_PURPOSE_ERRAND;
    mind->errand = mind->has_errand ? target : mind->errand;
    bool is_busy = npc->state >= SP_NPC_CHASE;
    if (!mind->has_errand || !is_busy) {
        npc->state = state;
        npc->target_point = target;
        mind->purpose = purpose;
        mind->has_order = true;
    }
    return true;
}

bool sp_npc_walk_to(sp_world *world, sp_entity npc, sp_vec3 target)
{
    return send_to(world, npc, SP_NPC_WALK_TO, SP_PURPOSE_ORDER, target);
}

bool sp_npc_run_to(sp_world *world, sp_entity npc, sp_vec3 target)
{
    return send_to(world, npc, SP_NPC_RUN_TO, SP_PURPOSE_ORDER, target);
}

bool sp_npc_travel_to(sp_world *world, sp_entity npc, sp_vec3 goal)
{
    return send_to(world, npc, SP_NPC_WALK_TO, SP_PURPOSE_ERRAND, goal);
}

bool sp_npc_is_travelling(const sp_world *world, sp_entity npc)
{
    return takes_orders(world, npc) && ((const sp_mind *)sp_get(world, npc, &sp_npc_mind_component))->has_errand;
}

bool sp_npc_start_talk(sp_world *world, sp_entity npc, const char *line, double seconds)
{
    if (!takes_orders(world, npc) || !(seconds >= 0 && seconds <= SP_LONGEST_NPC_WAIT)) {
        return false;
    }
    sp_value text = sp_value_text(sp_or_empty(line));
    if (!sp_world_set_path(world, npc, "NPC.DialogueLine", &text, NULL)) {
        return false;
    }
    sp_npc *speaker = sp_modify(world, npc, &sp_npc_component);
    speaker->dialogue_seconds = seconds;
    speaker->state = SP_NPC_TALK;
    ((sp_mind *)sp_modify(world, npc, &sp_npc_mind_component))->has_order = true;
    return true;
}

bool sp_npc_attack(sp_world *world, sp_entity npc, sp_entity target)
{
    sp_id id = sp_node_id(world, target);
    if (!takes_orders(world, npc) || id == 0 || sp_entity_equal(npc, target) || sp_is_dead(world, target)) {
        return false;
    }
    sp_npc *fighter = sp_modify(world, npc, &sp_npc_component);
    sp_mind *mind = sp_modify(world, npc, &sp_npc_mind_component);
    mind->quarry = id;
    mind->is_relentless = true;
    // One that is fighting already keeps its aim, so the order may be given in every tick.
    fighter->state = fighter->state == SP_NPC_HURT ? SP_NPC_HURT : SP_NPC_CHASE;
    mind->threat = id;
    return true;
}

bool sp_npc_stop_attack(sp_world *world, sp_entity npc)
{
    if (!takes_orders(world, npc)) {
        return false;
    }
    sp_npc *fighter = sp_modify(world, npc, &sp_npc_component);
    sp_mind *mind = sp_modify(world, npc, &sp_npc_mind_component);
    mind->quarry = mind->threat = 0;
    fighter->state = fighter->state == SP_NPC_CHASE ? SP_NPC_IDLE : fighter->state;
    return true;
}

sp_entity sp_npc_get_target(const sp_world *world, sp_entity npc)
{
    if (!takes_orders(world, npc)) {
        return SP_NO_ENTITY;
    }
    const sp_mind *mind = sp_get(world, npc, &sp_npc_mind_component);
    sp_npc_state state = ((const sp_npc *)sp_get(world, npc, &sp_npc_component))->state;
    if (mind->quarry != 0 && (state == SP_NPC_CHASE || state == SP_NPC_HURT)) {
        return sp_node_find(world, mind->quarry);
    }
    return state == SP_NPC_CHASE ? sp_node_find(world, mind->threat) : SP_NO_ENTITY;
}

static const sp_npc *require_npc(sp_call *call)
{
    const sp_npc *npc = sp_get(call->world, call->in[0].entity, &sp_npc_component);
    if (!npc) {
        sp_fail(call->err, SP_ERR_NOT_FOUND, "\"%s\" has no NPC", sp_node_tag(call->world, call->in[0].entity));
    }
    return npc;
}

static void order_move(sp_call *call, bool (*move)(sp_world *, sp_entity, sp_vec3))
{
    if (!is_in_world(call->in[1].vec3)) {
        sp_fail(call->err, SP_ERR_RANGE, "the point must be within %g m of the origin", SP_WORLD_LIMIT);
    } else if (require_npc(call)) {
        call->out[0].boolean = move(call->world, call->in[0].entity, call->in[1].vec3);
    }
}

static void order_talk(sp_call *call)
{
    const sp_npc *npc = require_npc(call);
    double seconds = call->in[2].number;
    if (npc && (seconds < 0 || seconds > SP_LONGEST_NPC_WAIT)) {
        sp_fail(call->err, SP_ERR_RANGE, "seconds is %g; it must be from 0 to %g", seconds, SP_LONGEST_NPC_WAIT);
    } else if (npc) {
        seconds = seconds > 0 ? seconds : npc->dialogue_seconds;
        call->out[0].boolean = sp_npc_start_talk(call->world, call->in[0].entity, call->in[1].text, seconds);
    }
}

#define MOVE .params = {{"npc", SP_SLOT_ENTITY}, {"target", SP_SLOT_VEC3}}, .results = {{"is_alive", SP_SLOT_BOOL}}

SP_FUNCTION(walk_to, order_move(call, sp_npc_walk_to), .name = "NPC.WalkTo", MOVE,
            .doc = "Walks to a point by the shortest way, and sends NPCArrived.");
SP_FUNCTION(run_to, order_move(call, sp_npc_run_to), .name = "NPC.RunTo", MOVE,
            .doc = "Runs to a point by the shortest way, and sends NPCArrived.");
SP_FUNCTION(travel_to, order_move(call, sp_npc_travel_to), .name = "NPC.TravelTo", MOVE,
            .doc = "Walks there by sidewalks and crossings, and sends NPCArrived. A fright or a talk only delays it.");
SP_FUNCTION(start_talk, order_talk(call), .name = "NPC.StartTalk",
            .doc = "Stands and shows a line for some seconds, or else for its DialogueTime.",
            .params = {{"npc", SP_SLOT_ENTITY}, {"line", SP_SLOT_TEXT}, {"seconds", SP_SLOT_NUMBER, .optional = true}},
            .results = {{"is_alive", SP_SLOT_BOOL}}, .resizes = true);

SP_FUNCTION(attack, out[0].boolean = require_npc(call) && sp_npc_attack(call->world, in[0].entity, in[1].entity),
            .name = "NPC.Attack",
            .doc = "Fights an entity until that is dead or another order comes; with a gun, if it has one.",
            .params = {{"npc", SP_SLOT_ENTITY}, {"target", SP_SLOT_ENTITY}}, .results = {{"obeys", SP_SLOT_BOOL}});
SP_FUNCTION(stop_attack, out[0].boolean = require_npc(call) && sp_npc_stop_attack(call->world, in[0].entity),
            .name = "NPC.StopAttack", .doc = "Stops fighting, and goes on with what it did before.",
            .params = {{"npc", SP_SLOT_ENTITY}}, .results = {{"is_alive", SP_SLOT_BOOL}});
SP_FUNCTION(get_target, out[0].entity = sp_npc_get_target(call->world, in[0].entity), .name = "NPC.GetTarget",
            .doc = "Whom it is fighting.", .params = {{"npc", SP_SLOT_ENTITY}},
            .results = {{"target", SP_SLOT_ENTITY, .optional = true}});

const sp_function *const sp_npc_functions[] = {&walk_to, &run_to,      &travel_to,  &start_talk,
                                               &attack,  &stop_attack, &get_target, NULL};
