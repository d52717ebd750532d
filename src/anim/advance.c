#include "anim/advance.h"

#include "anim/holder.h"
#include "core/text.h"

/// The last tick's events, for C programs.
typedef struct event_list {
    SP_ARRAY(sp_animation_event) events;
    sp_arena names;
} event_list;

static void deinit_list(void *resource)
{
    event_list *list = resource;
    sp_array_deinit(&list->events);
    sp_arena_deinit(&list->names);
}

static const event_list no_events = {0};

static const sp_resource list_resource = {
    .type = {.size = sizeof(event_list), .defaults = &no_events},
    .deinit = deinit_list,
};

void sp_advance_begin(sp_world *world)
{
    event_list *list = sp_resource_modify(world, &list_resource);
    list->events.count = 0;
    sp_arena_reset(&list->names);
}

const sp_animation_event *sp_animation_get_event(const sp_world *world, size_t index)
{
    const event_list *list = sp_resource_get(world, &list_resource);
    return index < list->events.count ? &list->events.items[index] : NULL;
}

/// With no `name`, the track has finished.
static void announce(sp_world *world, sp_entity entity, const sp_track *track, const char *name)
{
    event_list *list = sp_resource_modify(world, &list_resource);
    sp_clip_moment moment = {
        .entity = sp_node_id(world, sp_model_owner(world, entity)),
        .clip = sp_arena_strdup(&list->names, sp_track_name(track)),
        .name = name ? sp_arena_strdup(&list->names, name) : NULL,
    };
    sp_array_push(&list->events, (sp_animation_event){moment.entity, moment.clip, moment.name});
    sp_event_emit(world, name ? &sp_animation_marker_event : &sp_animation_finished_event, &moment);
}

/// Whether the track reaches a moment of its clip as it moves on by `step` seconds.
static bool passes(const sp_track *track, double clip_seconds, double step)
{
    // Keys are floats, so an event on the last frame may lie a hair beyond the end.
    double moment = clip_seconds - track->cue.start;
    double length = track->cue.seconds;
    if (moment < -1e-5 || moment > length + 1e-5) {
        return false;
    }
    double ahead = (sp_clamp(moment, 0, length) - track->seconds) * (step < 0 ? -1 : 1);
    if (track->loop) {
        return length > 0 && ahead - length * floor(ahead / length) < fabs(step);
    }
    return ahead >= 0 && ahead <= fabs(step) && (ahead > 0 || track->seconds == (step < 0 ? length : 0));
}

static void announce_events(sp_world *world, sp_entity entity, const sp_track *track, double step)
{
    const sp_clip *clip = track->cue.motion->source;
    SP_EACH (const sp_clip_event, event, &clip->events) {
        if (passes(track, event->seconds, step)) {
            announce(world, entity, track, event->name);
        }
    }
    if (track->cue.created < 0) {
        return;
    }
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    SP_EACH (const sp_created_event, event, &mesh->created_clips.items[track->cue.created].events) {
        if (passes(track, event->frame / clip->frame_rate, step)) {
            announce(world, entity, track, sp_or_empty(event->name));
        }
    }
}

static void finish(sp_world *world, sp_entity entity, sp_track *track)
{
    announce(world, entity, track, NULL);
    if (track->layer == SP_LAYER_BODY) {
        ((sp_mesh *)sp_modify(world, entity, &sp_mesh_component))->playback.is_playing = false;
    }
    if (!track->freeze) {
        track->goal = 0;
    }
}

/// Only a layer's leader speaks, so that a blend of two walks has one set of footsteps.
static void play(sp_world *world, sp_entity entity, sp_track *track, double step, bool speaks)
{
    if (speaks) {
        announce_events(world, entity, track, step);
    }
    double length = track->cue.seconds;
    double seconds = track->seconds + step;
    if (track->loop) {
        bool is_inside = seconds >= 0 && seconds < length;
        track->seconds = is_inside ? seconds : length > 0 ? fmax(seconds - length * floor(seconds / length), 0) : 0;
        return;
    }
    track->seconds = sp_clamp(seconds, 0, length);
    track->finished = step < 0 ? seconds <= 0 : seconds >= length;
    if (track->finished && speaks && track->layer != SP_LAYER_GAIT) {
        finish(world, entity, track);
    }
}

static double fade_step(const sp_animator *animator, const sp_track *track, double dt)
{
    return animator->has_run && track->fade_seconds > 0 ? dt / track->fade_seconds : 1;
}

/// What is fading out gives way to what is fading in, so that the layer below never shows through between the two.
/// Returns whether any weight has changed.
static bool fade_layer(sp_animator *animator, sp_animation_layer layer, double dt)
{
    double gained = 0;
    double leaving = 0;
    double release = 0;
    bool has_successor = false;
    SP_EACH (sp_track, track, &animator->tracks) {
        if (track->layer == layer && track->goal > 0) {
            double before = track->weight;
            track->weight = sp_approach(before, track->goal, fade_step(animator, track, dt));
            gained += fabs(track->weight - before);
            has_successor = has_successor || track->weight < track->goal;
        } else if (track->layer == layer) {
            leaving += track->weight;
            release = fmax(release, fade_step(animator, track, dt));
        }
    }
    double loss = has_successor ? gained : fmax(release, gained);
    double kept = leaving - loss > 1e-6 ? 1 - loss / leaving : 0;
    SP_EACH (sp_track, track, &animator->tracks) {
        track->weight *= track->layer == layer && track->goal == 0 ? kept : 1;
    }
    return gained > 0 || leaving > 0;
}

static bool is_fading(const sp_animator *animator)
{
    SP_EACH (const sp_track, track, &animator->tracks) {
        if (track->weight != track->goal || track->goal == 0) {
            return true;
        }
    }
    return false;
}

void sp_advance(sp_world *world, sp_entity entity, sp_animator *animator, double dt)
{
    if (is_fading(animator)) {
        for (sp_animation_layer layer = SP_LAYER_GAIT; layer <= SP_LAYER_UPPER; layer++) {
            animator->is_stale |= fade_layer(animator, layer, dt);
        }
        sp_animator_drop_faded(animator);
    }
    const sp_track *body = sp_animator_leader(animator, SP_LAYER_BODY);
    SP_EACH (sp_track, track, &animator->tracks) {
        if (!track->finished && track->speed * dt != 0) {
            bool is_covered = track->layer == SP_LAYER_GAIT && body && body->weight > 0.5;
            bool leads = track == sp_animator_leader(animator, track->layer);
            play(world, entity, track, track->speed * dt, leads && !is_covered);
            animator->is_stale = true;
        }
    }
    animator->has_run = animator->has_run || dt > 0;
}
