#include "audio/shots.h"

#include "audio/ears.h"
#include "core/text.h"
#include "scene/world_assets.h"

enum {
    MAX_LIVE_SHOTS = 256,
};

/// The device runs a little behind, and must not be cut short.
#define TAIL_SECONDS 0.1

/// Menus click while the game is paused, but thunder waits.
static bool belongs_to_world(const sp_one_shot *shot)
{
    return shot->is_3d || shot->category == SP_SOUND_AMBIANCE;
}

static sp_emitter emitter_of(const sp_live_shot *live)
{
    const sp_one_shot *shot = &live->shot;
    return (sp_emitter){.key = live->key,
                        .file = shot->file,
                        .category = shot->category,
                        .volume = shot->volume,
                        .pitch = shot->pitch,
                        .seconds = live->seconds,
                        .outlasts_world = true,
                        .is_3d = shot->is_3d,
                        .position = shot->position,
                        .min_distance = shot->min_distance,
                        .max_distance = shot->max_distance};
}

static double loudness_of(const sp_live_shot *live, const sp_listener *listener)
{
    sp_emitter emitter = emitter_of(live);
    return sp_hear(&emitter, listener).gain;
}

static void drop(sp_live_shots *shots, size_t index)
{
    free(shots->live.items[index].shot.file);
    sp_array_erase(&shots->live, index, 1);
}

static void drop_faintest(sp_live_shots *shots, const sp_listener *listener)
{
    size_t faintest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < shots->live.count; i++) {
        double loudness = loudness_of(&shots->live.items[i], listener);
        if (loudness <= least) {
            least = loudness;
            faintest = i;
        }
    }
    drop(shots, faintest);
}

static void add(sp_live_shots *shots, const sp_world *world, const sp_listener *listener, const sp_one_shot *shot)
{
    sp_live_shot live = {*shot, ++shots->count};
    live.length = sp_sound_seconds(sp_assets_sound(sp_world_assets(world), shot->file));
    // The listener may yet come near one that is long or late.
    bool is_brief = live.length / shot->pitch + shot->delay < 1;
    if (is_brief && loudness_of(&live, listener) == 0) {
        return;
    }
    live.shot.file = sp_strdup(sp_or_empty(shot->file));
    sp_array_push(&shots->live, live);
    if (shots->live.count > MAX_LIVE_SHOTS) {
        drop_faintest(shots, listener);
    }
}

void sp_live_shots_collect(sp_live_shots *shots, const sp_world *world)
{
    sp_event_span events = {shots->next_event, sp_events_next_number(world)};
    shots->next_event = events.end;
    sp_one_shots fresh = {0};
    sp_sound_list_one_shots(world, events, &fresh);
    if (fresh.count > 0) {
        sp_listener listener = sp_listener_of(world, 1);
        SP_EACH (const sp_one_shot, shot, &fresh) {
            add(shots, world, &listener, shot);
        }
    }
    sp_array_deinit(&fresh);
}

/// However long the frame was, one that is new starts from its beginning.
static void advance(sp_live_shot *live, double seconds)
{
    if (live->has_begun) {
        live->seconds += seconds * live->shot.pitch;
    } else {
        live->shot.delay -= seconds;
        live->has_begun = live->shot.delay <= 0;
    }
}

void sp_live_shots_advance(sp_live_shots *shots, double seconds, bool is_paused, sp_emitters *emitters)
{
    for (size_t i = shots->live.count; i-- > 0;) {
        sp_live_shot *live = &shots->live.items[i];
        if (is_paused && belongs_to_world(&live->shot)) {
            continue;
        }
        advance(live, seconds);
        if (live->seconds > live->length + TAIL_SECONDS * live->shot.pitch) {
            drop(shots, i);
        } else if (live->has_begun) {
            sp_array_push(emitters, emitter_of(live));
        }
    }
}

void sp_live_shots_leave_world(sp_live_shots *shots)
{
    for (size_t i = shots->live.count; i-- > 0;) {
        if (belongs_to_world(&shots->live.items[i].shot)) {
            drop(shots, i);
        }
    }
}

void sp_live_shots_deinit(sp_live_shots *shots)
{
    SP_EACH (sp_live_shot, live, &shots->live) {
        free(live->shot.file);
    }
    sp_array_deinit(&shots->live);
}
