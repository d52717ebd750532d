// The cutscenes' events, their C callbacks, and what scripts can call.
#include "game/cutscene/playback.h"

#include "core/text.h"

static const char *const ending_names[] = {"PLAYED", "SKIPPED", "STOPPED", NULL};

static const sp_field started_fields[] = {
    SP_FIELD(sp_cutscene_notice, cutscene, "Name", .doc = "The cutscene's."),
};

static const sp_field finished_fields[] = {
    SP_FIELD(sp_cutscene_notice, cutscene, "Name", .doc = "The cutscene's."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_cutscene_notice, ending, "Ending", .names = ending_names, .doc = "How it ended."),
};

static const sp_field key_fields[] = {
    SP_FIELD(sp_cutscene_notice, cutscene, "Cutscene", .doc = "The cutscene's name."),
    SP_FIELD(sp_cutscene_notice, name, "Name", .doc = "The key's Text."),
    SP_FIELD(sp_cutscene_notice, target, "Target", .doc = "The track's target, if it has one."),
    SP_FIELD(sp_cutscene_notice, is_skipped, "Skipped", .doc = "It was passed by skipping."),
};

const sp_type sp_cutscene_started_event =
    SP_TYPE(sp_cutscene_notice, "CutsceneStarted", started_fields, .doc = "A cutscene has begun.");
const sp_type sp_cutscene_key_event =
    SP_TYPE(sp_cutscene_notice, "CutsceneEvent", key_fields, .doc = "A cutscene has passed a key of an EVENT track.");
const sp_type sp_cutscene_finished_event = SP_TYPE(sp_cutscene_notice, "CutsceneFinished", finished_fields,
                                                   .doc = "A cutscene has given back the camera and the controls.");

typedef struct callbacks {
    sp_cutscene_finished_fn *on_finished;
    sp_cutscene_event_fn *on_event;
    void *finished_user, *event_user;
} callbacks;

static const sp_resource callbacks_resource = {.type = {.size = sizeof(callbacks)}, .is_shared = true};

void sp_cutscene_on_finished(sp_world *world, sp_cutscene_finished_fn *callback, void *user)
{
    callbacks *c = sp_resource_modify(world, &callbacks_resource);
    c->on_finished = callback;
    c->finished_user = user;
}

void sp_cutscene_on_event(sp_world *world, sp_cutscene_event_fn *callback, void *user)
{
    callbacks *c = sp_resource_modify(world, &callbacks_resource);
    c->on_event = callback;
    c->event_user = user;
}

void sp_cutscene_call_back(sp_world *world, const sp_tick *tick)
{
    const callbacks *c = sp_resource_modify(world, &callbacks_resource);
    sp_event_reader keys = sp_events_read(world, &sp_cutscene_key_event, tick->events);
    for (const sp_cutscene_notice *key; c->on_event && (key = sp_event_next(&keys)) != NULL;) {
        c->on_event(world, sp_or_empty(key->cutscene), sp_or_empty(key->name), c->event_user);
    }
    sp_event_reader ends = sp_events_read(world, &sp_cutscene_finished_event, tick->events);
    for (const sp_cutscene_notice *end; c->on_finished && (end = sp_event_next(&ends)) != NULL;) {
        c->on_finished(world, sp_or_empty(end->cutscene), end->ending, c->finished_user);
    }
}

SP_FUNCTION(play, sp_cutscene_play(call->world, in[0].text, call->err), .name = "Cutscene.Play",
            .doc = "Starts one of the scene's cutscenes, and stops any other.", .params = {{"name", SP_SLOT_TEXT}},
            .cost = 200);

SP_FUNCTION(hold, sp_cutscene_pause(call->world), .name = "Cutscene.Pause",
            .doc = "Holds it where it is. It keeps the camera and the controls.");

SP_FUNCTION(resume, sp_cutscene_resume(call->world), .name = "Cutscene.Resume", .doc = "Lets it go on.");

SP_FUNCTION(seek, sp_cutscene_seek(call->world, in[0].number), .name = "Cutscene.Seek",
            .doc = "Poses everything as it is at that time. The events in between are not sent.",
            .params = {{"seconds", SP_SLOT_NUMBER}}, .cost = 200);

SP_FUNCTION(stop, sp_cutscene_stop(call->world), .name = "Cutscene.Stop",
            .doc = "Ends it, and leaves the actors where they are.", .cost = 100);

SP_FUNCTION(skip, sp_cutscene_skip(call->world), .name = "Cutscene.Skip",
            .doc = "Ends it with the actors in their last poses, and sends the remaining events.", .cost = 200);

SP_FUNCTION(is_playing, out[0].boolean = sp_cutscene_is_playing(call->world), .name = "Cutscene.IsPlaying",
            .doc = "True while it is paused too.", .results = {{"playing", SP_SLOT_BOOL}});

SP_FUNCTION(is_paused, out[0].boolean = sp_cutscene_is_paused(call->world), .name = "Cutscene.IsPaused",
            .doc = "Whether it waits for Cutscene.Resume.", .results = {{"paused", SP_SLOT_BOOL}});

SP_FUNCTION(get_current, out[0].text = sp_cutscene_get_current(call->world), .name = "Cutscene.GetCurrent",
            .doc = "The name of the one that is playing.", .results = {{"name", SP_SLOT_TEXT, .optional = true}});

SP_FUNCTION(get_time, out[0].number = sp_cutscene_get_time(call->world), .name = "Cutscene.GetTime",
            .doc = "How far it has got; 0 if none is playing.", .results = {{"seconds", SP_SLOT_NUMBER}});

const sp_function *const sp_cutscene_functions[] = {
    &play, &hold, &resume, &seek, &stop, &skip, &is_playing, &is_paused, &get_current, &get_time, NULL,
};
