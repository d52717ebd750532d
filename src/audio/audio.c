#include "audio/audio.h"

#include "audio/device.h"
#include "audio/ears.h"
#include "audio/mixer.h"
#include "audio/shots.h"
#include "core/hash.h"
#include "core/log.h"
#include "core/tasks.h"
#include "ecs/worlds.h"
#include "scene/world_assets.h"

/// 66 dB down. Anything fainter gets no voice.
#define FAINTEST_GAIN 0.0005

typedef struct opening {
    sp_task task;
    sp_audio_device *device;
} opening;

struct sp_audio {
    sp_tasks *opener; ///< Until the opening is done. NULL otherwise.
    opening opening;
    sp_audio_device *device;

    sp_mixer mixer;
    sp_live_shots shots;
    uint64_t worlds_left;
    sp_user_volumes user;
    sp_emitters emitters;
    sp_hearings hearings;
};

static sp_audio *create(void)
{
    sp_audio_device_hush();
    sp_audio *audio = sp_new(sp_audio);
    audio->user = (sp_user_volumes){1, 1, 1, 1, 1};
    return audio;
}

static void open_device(sp_task *task)
{
    ((opening *)task)->device = sp_audio_device_open();
}

static void begin_opening(sp_audio *audio)
{
    audio->opener = sp_tasks_create();
    audio->opening = (opening){{.run = open_device}};
    sp_tasks_post(audio->opener, &audio->opening.task);
}

static void end_opening(sp_audio *audio)
{
    sp_tasks_destroy(audio->opener);
    audio->opener = NULL;
    audio->device = audio->opening.device;
}

static void close_device(sp_audio *audio)
{
    if (audio->device) {
        sp_audio_device_use(audio->device);
        sp_mixer_deinit(&audio->mixer);
        sp_audio_device_close(audio->device);
        audio->device = NULL;
    }
}

sp_audio *sp_audio_create(void)
{
    sp_audio *audio = create();
    begin_opening(audio);
    return audio;
}

sp_audio *sp_audio_create_loopback(int rate)
{
    sp_audio *audio = create();
    audio->device = sp_audio_device_open_loopback(rate);
    if (!audio->device) {
        free(audio);
        return NULL;
    }
    return audio;
}

void sp_audio_destroy(sp_audio *audio)
{
    if (!audio) {
        return;
    }
    if (audio->opener) {
        end_opening(audio);
    }
    close_device(audio);
    sp_live_shots_deinit(&audio->shots);
    sp_array_deinit(&audio->emitters);
    sp_array_deinit(&audio->hearings);
    free(audio);
}

/// One that is unplugged is replaced by whatever the system then has.
static void tend_device(sp_audio *audio)
{
    if (audio->device && !sp_audio_device_is_connected(audio->device)) {
        close_device(audio);
        begin_opening(audio);
    }
    if (audio->opener && sp_tasks_is_done(audio->opener, &audio->opening.task)) {
        end_opening(audio);
        if (!audio->device) {
            sp_log_info("AUDIO", "there is no sound device, so the game is silent");
        }
    }
}

static bool can_sound(const sp_audio *audio)
{
    return audio && (audio->device || audio->opener);
}

void sp_audio_listen(sp_audio *audio, const sp_world *world)
{
    if (can_sound(audio)) {
        sp_live_shots_collect(&audio->shots, world);
    }
}

void sp_audio_leave_world(sp_audio *audio, const sp_world *world)
{
    if (audio) {
        sp_audio_listen(audio, world);
        sp_live_shots_leave_world(&audio->shots);
        audio->worlds_left++;
    }
}

void sp_audio_enter_world(sp_audio *audio, const sp_world *world)
{
    if (audio) {
        audio->shots.next_event = sp_events_next_number(world);
    }
}

void sp_audio_set_user_volumes(sp_audio *audio, sp_user_volumes volumes)
{
    if (audio) {
        audio->user = volumes;
    }
}

static double scene_volume(const sp_world *world, sp_sound_category category)
{
    const double *volumes = sp_audio_settings_of(world)->volumes;
    return volumes[SP_SOUND_MASTER] * volumes[category];
}

static double volume_of(const sp_audio *audio, const sp_world *world, sp_sound_category category)
{
    const sp_user_volumes *user = &audio->user;
    const double own[SP_SOUND_CATEGORIES] = {user->sfx, user->music, user->voice, user->ambiance};
    double outer = sp_world_is_interior(world) ? scene_volume(sp_worlds_exterior(world), category) : 1;
    return sp_clamp(user->master * own[category], 0, 1) * scene_volume(world, category) * outer;
}

static void hear_emitters(sp_audio *audio, const sp_world *world, const sp_listener *listener)
{
    audio->hearings.count = 0;
    SP_EACH (const sp_emitter, emitter, &audio->emitters) {
        sp_hearing hearing = sp_hear(emitter, listener);
        hearing.gain *= volume_of(audio, world, emitter->category);
        // Music keeps its voice, so that a volume's slider never waits for its fade.
        if (hearing.gain > FAINTEST_GAIN || hearing.is_music) {
            hearing.key = sp_hash_combine(hearing.key, emitter->outlasts_world ? 0 : 1 + audio->worlds_left);
            hearing.sound = sp_assets_sound(sp_world_assets(world), emitter->file);
            sp_array_push(&audio->hearings, hearing);
        }
    }
}

void sp_audio_update(sp_audio *audio, const sp_world *world, double alpha, double seconds)
{
    if (!can_sound(audio)) {
        return;
    }
    tend_device(audio);
    sp_audio_listen(audio, world);
    audio->emitters.count = 0;
    sp_live_shots_advance(&audio->shots, seconds, sp_sound_is_paused(world), &audio->emitters);
    if (!audio->device) {
        return;
    }
    sp_listener listener = sp_listener_of(world, alpha);
    sp_sound_list_emitters(world, &listener, alpha, &audio->emitters);
    hear_emitters(audio, world, &listener);
    sp_audio_device_use(audio->device);
    audio->mixer.music_fade_seconds = sp_audio_settings_of(sp_worlds_exterior(world))->music_fade_seconds;
    sp_acoustics_set_reverb(&audio->mixer.acoustics, sp_reverb_of(world));
    sp_mixer_play(&audio->mixer, &audio->hearings, seconds);
}

void sp_audio_render(sp_audio *audio, float *samples, size_t frames)
{
    if (audio) {
        sp_audio_device_render(audio->device, samples, frames);
    }
}
