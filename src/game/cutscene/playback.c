#include "game/cutscene/playback.h"

#include <sprawl/ui.h>

#include "core/text.h"
#include "game/common/control.h"
#include "game/common/notices.h"
#include "game/cutscene/staging.h"
#include "scene/interiors.h"
#include "scene/node.h"
#include "scene/view_takeover.h"

#define BAR_SHARE 0.11   // Of the screen's height.
#define BAR_SECONDS 0.4  // To close or open.
#define DEAF_SECONDS 0.5 // The press that began it must not skip it too.

/// A sum of sixtieths falls a hair short of the whole seconds.
#define TIME_TOLERANCE 1e-9

static const sp_field screening_fields[] = {
    SP_FIELD(sp_screening, name, "Name", .flags = SP_FIELD_STATE, .doc = "The cutscene; empty if none is playing."),
    SP_FIELD_AS(SP_KIND_BITS, sp_screening, interior, "Interior", .flags = SP_FIELD_STATE, .doc = "Where it plays."),
    SP_FIELD(sp_screening, seconds, "Time", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 1e9),
             .doc = "How far it has got."),
    SP_FIELD(sp_screening, age, "Age", .flags = SP_FIELD_STATE, .unit = "s", .doc = "How long ago it began."),
    SP_FIELD(sp_screening, is_paused, "Paused", .flags = SP_FIELD_STATE, .doc = "It waits for Cutscene.Resume."),
    SP_FIELD(sp_screening, has_arrived, "HasArrived", .flags = SP_FIELD_STATE,
             .doc = "The events that lie exactly at Time have been sent."),
    SP_FIELD(sp_screening, bars, "Bars", .flags = SP_FIELD_STATE, SP_RANGE(0, 1),
             .doc = "How far the letterbox has closed."),
};

static const sp_screening no_screening = {0};

const sp_resource sp_screening_resource = {
    .type = SP_TYPE(sp_screening, "screening", screening_fields, .defaults = &no_screening,
                    .doc = "The cutscene that is playing. Only snapshots and dumps have it."),
    .is_shared = true,
};

/// A cutscene that is playing, with its world. `cutscene` is NULL if none is, or if it has been taken away.
typedef struct show {
    sp_screening *state;
    sp_world *world;
    const sp_cutscene *cutscene;
} show;

static show show_of(sp_world *world)
{
    sp_screening *state = sp_resource_modify(world, &sp_screening_resource);
    sp_world *own = sp_interior_find_id(world, state->interior);
    own = own ? own : sp_worlds_shown(world);
    return (show){state, own, sp_is_empty(state->name) ? NULL : sp_cutscene_find(own, state->name, NULL)};
}

typedef struct due_event {
    const sp_cutscene_track *track;
    const sp_cutscene_key *key;
} due_event;

static int compare_events(const void *left, const void *right)
{
    const due_event *a = left;
    const due_event *b = right;
    if (a->key->seconds != b->key->seconds) {
        return a->key->seconds < b->key->seconds ? -1 : 1;
    }
    return a->track != b->track ? (a->track < b->track ? -1 : 1) : (a->key > b->key) - (a->key < b->key);
}

/// Moves the time on, and sends the events of the keys that it passes, in their order.
static void advance_to(const show *s, double seconds, bool is_skipped)
{
    double after = s->state->has_arrived ? s->state->seconds : nextafter(s->state->seconds, -1);
    SP_ARRAY(due_event) due = {0};
    SP_EACH (const sp_cutscene_track, track, &s->cutscene->tracks) {
        for (size_t i = 0; track->type == SP_TRACK_EVENT && i < track->keys.count; i++) {
            if (track->keys.items[i].seconds > after && track->keys.items[i].seconds <= seconds) {
                sp_array_push(&due, (due_event){track, &track->keys.items[i]});
            }
        }
    }
    if (due.count > 1) {
        qsort(due.items, due.count, sizeof *due.items, compare_events);
    }
    SP_EACH (const due_event, event, &due) {
        sp_id target = sp_node_id(s->world, sp_cutscene_target(s->world, event->track));
        sp_event_emit(s->world, &sp_cutscene_key_event,
                      &(sp_cutscene_notice){s->cutscene->name, event->key->text, target, .is_skipped = is_skipped});
    }
    sp_array_deinit(&due);
    s->state->seconds = seconds;
    s->state->has_arrived = true;
}

static void finish(const show *s, sp_cutscene_ending ending)
{
    if (sp_is_empty(s->state->name)) {
        return;
    }
    if (s->cutscene) {
        sp_stage_move_bodies(s->world, s->cutscene, s->state->seconds, s->state->seconds, 0, true);
        sp_cutscene_release(s->world, s->cutscene);
    }
    if (ending != SP_CUTSCENE_PLAYED) {
        sp_stage_silence(s->world);
    }
    sp_view_give_back(s->world);
    sp_control_hold(s->world, SP_HELD_BY_CUTSCENE, false);
    sp_event_emit(s->world, &sp_cutscene_finished_event,
                  &(sp_cutscene_notice){.cutscene = s->state->name, .ending = ending});
    free(s->state->name);
    *s->state = (sp_screening){.bars = s->state->bars};
}

static void run_to_end(const show *s, sp_cutscene_ending ending)
{
    advance_to(s, sp_cutscene_length(s->cutscene), ending == SP_CUTSCENE_SKIPPED);
    sp_cutscene_pose(s->world, s->cutscene, s->state->seconds);
    finish(s, ending);
}

/// Shows the present moment, which the last tick left at `before`. False if the camera's target is missing.
static bool present(const show *s, double before)
{
    double now = s->state->seconds;
    bool jumps = !s->state->flows;
    sp_cutscene_pose(s->world, s->cutscene, now);
    sp_stage_move_bodies(s->world, s->cutscene, before, now, s->state->is_paused ? 0 : 1, jumps);
    sp_control_hold(s->world, SP_HELD_BY_CUTSCENE, s->cutscene->locks_control);
    const char *words = sp_cutscene_subtitle(s->cutscene, now);
    if (!sp_is_empty(words)) {
        sp_notice_post(s->world, SP_NOTICE_SUBTITLE, words, 0);
    }
    const sp_cutscene_track *camera = sp_cutscene_camera(s->cutscene, now);
    sp_view view;
    if (!sp_cutscene_view(s->world, s->cutscene, now, &view)) {
        return camera == NULL;
    }
    bool cuts = jumps || camera != sp_cutscene_camera(s->cutscene, before) || sp_stage_cuts(camera, before, now);
    sp_view_take_over(s->world, &view, cuts);
    return true;
}

/// Returns false once it has ended.
static bool pass_time(const show *s, double dt)
{
    double before = s->state->seconds;
    double length = sp_cutscene_length(s->cutscene);
    double now = before + dt;
    bool is_over = now >= length - TIME_TOLERANCE;
    sp_stage_start_sounds(s->world, s->cutscene, s->state->flows ? before : -1, fmin(now, length));
    if (is_over && (!s->cutscene->loops || length == 0)) {
        run_to_end(s, SP_CUTSCENE_PLAYED);
        return false;
    }
    if (is_over) {
        advance_to(s, length, false);
        now = fmod(fmax(now - length, 0), length);
        s->state->seconds = 0;
        s->state->has_arrived = s->state->flows = false;
        sp_stage_start_sounds(s->world, s->cutscene, -1, now);
    }
    advance_to(s, now, false);
    return true;
}

static bool may_skip(const show *s)
{
    return s->cutscene && s->cutscene->is_skippable && s->cutscene->locks_control && s->state->age > DEAF_SECONDS;
}

static void play_on(const show *s, const sp_tick *tick)
{
    double before = s->state->seconds;
    s->state->age += tick->dt;
    if (may_skip(s) && sp_tick_pressed(tick, SP_ACTION_MENU_ACCEPT)) {
        run_to_end(s, SP_CUTSCENE_SKIPPED);
    } else if (s->state->is_paused || pass_time(s, tick->dt)) {
        bool has_camera = present(s, before);
        s->state->flows = !s->state->is_paused;
        if (!has_camera) {
            finish(s, SP_CUTSCENE_STOPPED);
        }
    }
}

void sp_cutscene_update(sp_world *world, const sp_tick *tick)
{
    sp_cutscene_call_back(world, tick);
    if (world == sp_worlds_shown(world)) {
        show s = show_of(world);
        if (s.cutscene && s.world == world) {
            play_on(&s, tick);
        } else {
            finish(&s, SP_CUTSCENE_STOPPED);
        }
        s = show_of(world);
        s.state->bars = sp_approach(s.state->bars, s.cutscene && s.cutscene->has_letterbox, tick->dt / BAR_SECONDS);
        if (s.state->bars > 0) {
            sp_stage_draw_bars(world, sp_cutscene_bar_height(world), may_skip(&s));
        }
    }
    sp_stage_tend_sounds(world);
}

double sp_cutscene_bar_height(const sp_world *world)
{
    return sp_ease_between(sp_screening_of(world)->bars, 0, 1) * BAR_SHARE * sp_ui_get_size(world).y;
}

static bool check_cameras(const sp_world *world, const sp_cutscene *cutscene, sp_error *err)
{
    const sp_cutscene_track *camera = sp_cutscene_camera(cutscene, 0);
    return !camera || sp_cutscene_view(world, cutscene, 0, &(sp_view){0}) ||
           sp_fail(err, SP_ERR_NOT_FOUND,
                   "the camera of \"%.100s\" has the Target \"%.100s\", and nothing has that tag", cutscene->name,
                   camera->target);
}

bool sp_cutscene_play(sp_world *world, const char *name, sp_error *err)
{
    world = sp_worlds_shown(world);
    const sp_cutscene *cutscene = sp_cutscene_find(world, name, err);
    if (!cutscene || !check_cameras(world, cutscene, err)) {
        return false;
    }
    sp_cutscene_stop(world);
    sp_screening *state = sp_resource_modify(world, &sp_screening_resource);
    free(state->name);
    *state = (sp_screening){sp_strdup(cutscene->name), sp_interior_of(world)->id, .bars = state->bars};
    sp_event_emit(world, &sp_cutscene_started_event, &(sp_cutscene_notice){.cutscene = state->name});
    present(&(show){state, world, cutscene}, 0);
    return true;
}

void sp_cutscene_pause(sp_world *world)
{
    show s = show_of(world);
    if (s.cutscene) {
        s.state->is_paused = true;
        s.state->flows = false;
        sp_stage_silence(s.world);
    }
}

void sp_cutscene_resume(sp_world *world)
{
    show_of(world).state->is_paused = false;
}

void sp_cutscene_seek(sp_world *world, double seconds)
{
    show s = show_of(world);
    if (s.cutscene && !isnan(seconds)) {
        double length = sp_cutscene_length(s.cutscene);
        bool wraps = s.cutscene->loops && length > 0 && seconds >= length && isfinite(seconds);
        s.state->seconds = wraps ? fmod(seconds, length) : sp_clamp(seconds, 0, length);
        s.state->has_arrived = s.state->flows = false;
        sp_stage_silence(s.world);
        present(&s, s.state->seconds);
    }
}

void sp_cutscene_stop(sp_world *world)
{
    show s = show_of(world);
    finish(&s, SP_CUTSCENE_STOPPED);
}

void sp_cutscene_skip(sp_world *world)
{
    show s = show_of(world);
    if (s.cutscene) {
        run_to_end(&s, SP_CUTSCENE_SKIPPED);
    }
}

bool sp_cutscene_is_playing(const sp_world *world)
{
    return !sp_is_empty(sp_screening_of(world)->name);
}

bool sp_cutscene_is_paused(const sp_world *world)
{
    return sp_screening_of(world)->is_paused;
}

const char *sp_cutscene_get_current(const sp_world *world)
{
    return sp_cutscene_is_playing(world) ? sp_screening_of(world)->name : NULL;
}

double sp_cutscene_get_time(const sp_world *world)
{
    return sp_screening_of(world)->seconds;
}
