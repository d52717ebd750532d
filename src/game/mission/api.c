// The missions' C callback, and what scripts can call. src/script/lua/missions.lua has the rest.
#include "game/mission/mission.h"

#include "game/common/ambient.h"
#include "game/common/notices.h"
#include "game/door/passage.h"
#include "scene/transform.h"

typedef struct listener {
    sp_mission_fn *callback;
    void *user;
} listener;

static const sp_resource listener_resource = {.type = {.size = sizeof(listener)}, .is_shared = true};

void sp_mission_on_turn(sp_world *world, sp_mission_fn *callback, void *user)
{
    *(listener *)sp_resource_modify(world, &listener_resource) = (listener){callback, user};
}

void sp_missions_call_back(sp_world *world, const sp_tick *tick)
{
    const sp_type *const events[] = {
        [SP_MISSION_STARTED] = &sp_mission_started_event,
        [SP_MISSION_PASSED] = &sp_mission_passed_event,
        [SP_MISSION_FAILED] = &sp_mission_failed_event,
    };
    const listener *l = sp_resource_modify(world, &listener_resource);
    for (sp_mission_turn turn = 0; turn < SP_COUNT(events); turn++) {
        sp_event_reader reader = sp_events_read(world, events[turn], tick->events);
        for (const sp_mission_news *news; l->callback && (news = sp_event_next(&reader)) != NULL;) {
            l->callback(world, sp_or_empty(news->mission), turn, l->user);
        }
    }
}

static sp_value list_of(const sp_names *names, sp_arena *arena)
{
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (char *const, name, names) {
        sp_value_append(arena, &list, NULL, sp_value_text(*name));
    }
    return list;
}

static sp_entity find_player(sp_call *call)
{
    call->world = sp_worlds_shown(call->world);
    return sp_passage_player(call->world);
}

#define MISSION                                                                                                        \
    {                                                                                                                  \
        "mission", SP_SLOT_TEXT                                                                                        \
    }

SP_FUNCTION(start, sp_mission_start(call->world, in[0].text, call->err), .name = "Mission.Start",
            .doc = "Makes it the active mission, and runs missions/ID.lua. It is an error if another is active.",
            .params = {MISSION}, .cost = 200);

SP_FUNCTION(pass, sp_mission_pass(call->world, in[0].integer), .name = "Mission.Pass",
            .doc = "Completes the active mission, and pays the player. Its script goes no further.",
            .params = {{"reward", SP_SLOT_INT, .optional = true}}, .cost = 200);

SP_FUNCTION(fail, sp_mission_fail(call->world, in[0].text), .name = "Mission.Fail",
            .doc = "Fails the active mission, and offers a retry. Its script goes no further.",
            .params = {{"reason", SP_SLOT_TEXT, .optional = true}}, .cost = 200);

SP_FUNCTION(retry, sp_mission_retry(call->world, call->err), .name = "Mission.Retry",
            .doc = "Starts the mission that failed last again, from its checkpoint.");

SP_FUNCTION(get_active, out[0].text = sp_mission_get_active(call->world), .name = "Mission.GetActive",
            .doc = "The ID of the one that is under way.", .results = {{"mission", SP_SLOT_TEXT, .optional = true}});

SP_FUNCTION(is_completed, out[0].boolean = sp_mission_is_completed(call->world, in[0].text),
            .name = "Mission.IsCompleted", .doc = "Whether it has ever been passed.", .params = {MISSION},
            .results = {{"completed", SP_SLOT_BOOL}});

SP_FUNCTION(has_failed, out[0].boolean = sp_mission_has_failed(call->world, in[0].text), .name = "Mission.HasFailed",
            .doc = "True from its failure until it is passed.", .params = {MISSION},
            .results = {{"failed", SP_SLOT_BOOL}});

SP_FUNCTION(get_completed, out[0].value = list_of(&sp_missions_of(call->world)->completed, call->arena),
            .name = "Mission.GetCompleted", .doc = "The IDs of those that were passed, in order.",
            .results = {{"missions", SP_SLOT_VALUE}}, .cost = 50);

SP_FUNCTION(get_failed, out[0].value = list_of(&sp_missions_of(call->world)->failed, call->arena),
            .name = "Mission.GetFailed", .doc = "The IDs of those that were failed and never passed.",
            .results = {{"missions", SP_SLOT_VALUE}}, .cost = 50);

SP_FUNCTION(set_objective, sp_mission_set_objective(call->world, in[0].text), .name = "Mission.SetObjective",
            .doc = "Tells the player what to do, until it is changed or the stage ends.",
            .params = {{"text", SP_SLOT_TEXT, .optional = true}});

SP_FUNCTION(get_objective, out[0].text = sp_or_empty(sp_missions_of(call->world)->objective),
            .name = "Mission.GetObjective", .doc = "Empty if there is none.", .results = {{"text", SP_SLOT_TEXT}});

SP_FUNCTION(set_timer, sp_mission_set_timer(call->world, in[0].number, in[1].text), .name = "Mission.SetTimer",
            .doc = "Shows a countdown, at whose end the mission fails. 0 stops it, as does the end of the stage that "
                   "set it. It waits while the controls are locked.",
            .params = {{"seconds", SP_SLOT_NUMBER}, {"reason", SP_SLOT_TEXT, .optional = true}});

SP_FUNCTION(get_time_left, out[0].number = sp_mission_get_time_left(call->world), .name = "Mission.GetTimeLeft",
            .doc = "0 with no timer.", .results = {{"seconds", SP_SLOT_NUMBER}});

SP_FUNCTION(get_checkpoint, out[0].text = sp_mission_get_checkpoint(call->world), .name = "Mission.GetCheckpoint",
            .doc = "The name of the stage that began last; empty before the first.",
            .results = {{"stage", SP_SLOT_TEXT}});

SP_FUNCTION(keep, sp_mission_keep(call->world, in[0].entity), .name = "Mission.Keep",
            .doc = "Spares something that the mission has spawned when the mission ends.",
            .params = {{"entity", SP_SLOT_ENTITY}});

SP_FUNCTION(need, sp_mission_need(call->world, in[0].entity), .name = "Mission.Need", .cost = 500,
            .doc =
                "Has a retry put an entity back as it was, though it is the scene's, and mend it if it is a vehicle. "
                "GetIn, DriveTo, StopAt and Protect do this.",
            .params = {{"entity", SP_SLOT_ENTITY}});

SP_FUNCTION(make_room, sp_mission_make_room(call->world, in[0].entity), .name = "Mission.MakeRoom",
            .doc = "Sends away traffic that is where a vehicle stands, and pushes other vehicles along to a free "
                   "space. Mission.Spawn does this for a vehicle.",
            .params = {{"vehicle", SP_SLOT_ENTITY}}, .cost = 500);

static void dismiss_round(sp_world *world, sp_entity entity, double radius)
{
    sp_ambient_clear(world, sp_transform_world_position(world, entity), radius);
}

SP_FUNCTION(dismiss, dismiss_round(call->world, in[0].entity, in[1].number), .name = "Mission.Dismiss",
            .doc = "Deletes the Ambient people and cars round an entity, in view or not.",
            .params = {{"entity", SP_SLOT_ENTITY}, {"radius", SP_SLOT_NUMBER}}, .cost = 500);

SP_FUNCTION(get_player, out[0].entity = find_player(call), .name = "Mission.GetPlayer",
            .doc = "The character that the player controls.",
            .results = {{"player", SP_SLOT_ENTITY, .optional = true}});

SP_FUNCTION(say, sp_notice_post(call->world, SP_NOTICE_SUBTITLE, in[0].text, in[1].number > 0 ? in[1].number : 4),
            .name = "Mission.Say", .doc = "Shows a subtitle, for four seconds unless told otherwise. It does not wait.",
            .params = {{"text", SP_SLOT_TEXT}, {"seconds", SP_SLOT_NUMBER, .optional = true}});

const sp_function *const sp_mission_functions[] = {
    &start,         &pass,       &fail,          &retry,         &get_active, &is_completed,  &has_failed,
    &get_completed, &get_failed, &set_objective, &get_objective, &set_timer,  &get_time_left, &get_checkpoint,
    &keep,          &get_player, &say,           &make_room,     &dismiss,    &need,          NULL,
};
