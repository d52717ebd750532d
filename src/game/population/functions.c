// The calls that scripts have.
#include "game/population/people.h"

#include "core/arena.h"
#include "ecs/worlds.h"

/// Zeroed if the call has failed.
static sp_resident_info describe(sp_call *call)
{
    sp_resident_info info = {0};
    sp_population_describe(call->world, call->in[0].integer, &info, call->err);
    return info;
}

static void tell_who(sp_call *call)
{
    int resident = sp_population_who(call->world, call->in[0].entity);
    call->out[0].value = resident > 0 ? sp_value_int(resident) : SP_NIL;
}

static void tell_name(sp_call *call)
{
    sp_resident_info info = describe(call);
    call->out[0].text = sp_arena_strdup(call->arena, info.name);
}

static void tell_workplace(sp_call *call)
{
    sp_resident_info info = describe(call);
    call->out[0].vec3 = info.workplace;
    call->out[1].boolean = info.has_workplace;
}

static void tell_state(sp_call *call)
{
    sp_resident_info info = describe(call);
    call->out[0].text = sp_resident_state_names[info.state];
    call->out[1].text = sp_trip_purpose_names[info.purpose];
}

static void tell_entity(sp_call *call)
{
    call->out[0].entity = describe(call).entity;
    call->world = sp_worlds_exterior(call->world);
}

static void tell_plan(sp_call *call)
{
    call->out[0].value = SP_EMPTY_LIST;
    sp_resident_info info;
    if (!sp_population_describe(call->world, call->in[0].integer, &info, call->err)) {
        return;
    }
    sp_day day = sp_day_of(sp_people_of(call->world)->seed, call->in[0].integer);
    for (int i = 0; i < day.count; i++) {
        sp_value step = SP_EMPTY_TABLE;
        sp_value_append(call->arena, &step, "Hour", sp_value_number(fmod(day.steps[i].hour, 24)));
        sp_value_append(call->arena, &step, "Purpose", sp_value_text(sp_trip_purpose_names[day.steps[i].purpose]));
        sp_value_append(call->arena, &call->out[0].value, NULL, step);
    }
}

#define OF_RESIDENT .params = {{"resident", SP_SLOT_INT}}, .cost = 100

SP_FUNCTION(count, out[0].integer = sp_population_count(call->world), .name = "Population.Count",
            .doc = "How many residents there are, the dead included. They are numbered from 1.",
            .results = {{"count", SP_SLOT_INT}});
SP_FUNCTION(who, tell_who(call), .name = "Population.Who", .cost = 100,
            .doc = "The number of the resident that an entity is. A nameless Ambient NPC on foot becomes one.",
            .params = {{"entity", SP_SLOT_ENTITY}}, .results = {{"resident", SP_SLOT_VALUE, .optional = true}});
SP_FUNCTION(get_name, tell_name(call), .name = "Population.GetName", OF_RESIDENT, .doc = "Their first and last names.",
            .results = {{"name", SP_SLOT_TEXT}});
SP_FUNCTION(get_home, out[0].vec3 = describe(call).home, .name = "Population.GetHome", OF_RESIDENT,
            .doc = "The doorstep of their home.", .results = {{"position", SP_SLOT_VEC3}});
SP_FUNCTION(get_workplace, tell_workplace(call), .name = "Population.GetWorkplace", OF_RESIDENT,
            .doc = "The doorstep of their workplace; or of their home, if they have none.",
            .results = {{"position", SP_SLOT_VEC3}, {"has_one", SP_SLOT_BOOL}});
SP_FUNCTION(get_state, tell_state(call), .name = "Population.GetState", OF_RESIDENT,
            .doc = "INDOORS, WALKING, RIDING or DEAD; and HOME, WORK, LUNCH, SHOPPING, LEISURE or ERRAND.",
            .results = {{"state", SP_SLOT_TEXT}, {"purpose", SP_SLOT_TEXT}});
SP_FUNCTION(get_position, out[0].vec3 = describe(call).position, .name = "Population.GetPosition", OF_RESIDENT,
            .doc = "Where they are now; indoors, the doorstep.", .results = {{"position", SP_SLOT_VEC3}});
SP_FUNCTION(get_destination, out[0].vec3 = describe(call).destination, .name = "Population.GetDestination", OF_RESIDENT,
            .doc = "The doorstep that they are going to, or have gone in by.", .results = {{"position", SP_SLOT_VEC3}});
SP_FUNCTION(get_entity, tell_entity(call), .name = "Population.GetEntity", OF_RESIDENT,
            .doc = "Their entity, or their body, if that is in the exterior now.",
            .results = {{"entity", SP_SLOT_ENTITY, .optional = true}});
SP_FUNCTION(get_plan, tell_plan(call), .name = "Population.GetPlan", OF_RESIDENT,
            .doc = "Their day, as a list of departures, each with an Hour and a Purpose.",
            .results = {{"plan", SP_SLOT_VALUE}});
SP_FUNCTION(is_dead, out[0].boolean = describe(call).state == SP_RESIDENT_DEAD, .name = "Population.IsDead",
            OF_RESIDENT, .doc = "Whether they have been killed.", .results = {{"is_dead", SP_SLOT_BOOL}});
SP_FUNCTION(watch, sp_population_watch(call->world, in[0].integer, true, call->err), .name = "Population.Watch",
            OF_RESIDENT, .doc = "From now on they are an entity whenever they are outdoors near the player.");
SP_FUNCTION(unwatch, sp_population_watch(call->world, in[0].integer, false, call->err), .name = "Population.Unwatch",
            OF_RESIDENT, .doc = "Undoes Population.Watch.");
SP_FUNCTION(recount, sp_population_recount(call->world), .name = "Population.Recount", .cost = 1000000,
            .doc = "Takes the census again, after buildings have changed. Numbers may then stand for other people.");

const sp_function *const sp_population_functions[] = {
    &count,      &who,      &get_name, &get_home, &get_workplace, &get_state, &get_position, &get_destination,
    &get_entity, &get_plan, &is_dead,  &watch,    &unwatch,       &recount,   NULL,
};
