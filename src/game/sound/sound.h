/// What sounds, as far as the simulation needs to know. Nothing here sees a sound device.
#pragma once

#include <sprawl/audio.h>

#include "ecs/function.h"
#include "ecs/schedule.h"
#include "game/common/step_sound.h"

enum {
    SP_SOUND_CATEGORIES = SP_SOUND_MASTER,
};

#define SP_LOWEST_PITCH 0.1
#define SP_HIGHEST_PITCH 10.0
#define SP_USUAL_MIN_DISTANCE 2.0
#define SP_USUAL_MAX_DISTANCE 50.0

/// How long after the simulation starts or ends a sound the device may get to hear of it: a slow frame.
#define SP_SOUND_GRACE_SECONDS 0.3

/// In the order of sp_sound_category, ending in NULL. MASTER is not among them.
extern const char *const sp_sound_category_names[];

typedef struct sp_audio_source {
    char *file;
    double volume, pitch;
    bool loops, is_3d, plays_on_start;
    double min_distance, max_distance;
    sp_sound_category category;

    bool is_playing, has_started;
    double seconds;

    /// A take is one unbroken run through the sound. These are only for whoever plays it.
    uint32_t take;
    double take_start, take_age;
    double tail_seconds; ///< For which it may still be heard, having reached its end.

    /// What the last tick left, by which a write from outside is told.
    double reported_seconds;
    uint64_t reported_file;
    bool reported_playing;
} sp_audio_source;

extern const sp_component sp_audio_source_component;

typedef enum sp_engine_sound {
    SP_ENGINE_AUTO,
    SP_ENGINE_SMALL,
    SP_ENGINE_CAR,
    SP_ENGINE_SPORTS,
    SP_ENGINE_DIESEL,
    SP_ENGINE_NONE,
} sp_engine_sound;

/// A vehicle that has none sounds as the defaults say.
typedef struct sp_vehicle_sound {
    sp_engine_sound engine;
    double volume;
    bool has_siren;
    bool horn, player_horn;
} sp_vehicle_sound;

extern const sp_component sp_vehicle_sound_component;

typedef enum sp_ambience {
    SP_AMBIENCE_AUTO,
    SP_AMBIENCE_CITY,
    SP_AMBIENCE_NONE,
} sp_ambience;

typedef enum sp_reverb {
    SP_REVERB_AUTO,
    SP_REVERB_NONE,
    SP_REVERB_ROOM,
    SP_REVERB_HALL,
    SP_REVERB_CAVE,
} sp_reverb;

typedef struct sp_audio_settings {
    double volumes[SP_SOUND_MASTER + 1];
    char *music;
    double music_fade_seconds;
    sp_ambience ambience;
    bool automatic;
    sp_reverb reverb;
    double outside_volume;

    double music_seconds;
    uint64_t reported_music;
    double time_scale; ///< Of the last tick; 0 while time stands still.
} sp_audio_settings;

/// The "audio" section of a scene.
extern const sp_resource sp_audio_settings_resource;

static inline const sp_audio_settings *sp_audio_settings_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_audio_settings_resource);
}

/// For a change of scene. The first copies the settings before it. The second puts their music and volumes back
/// afterwards, but for those that the new `scene` states, and frees the copy.
sp_audio_settings sp_sound_take_along(const sp_world *world);
void sp_sound_carry_over(sp_audio_settings *old, sp_world *world, const sp_value *scene);

/// A sound that plays once, and belongs to no entity.
typedef struct sp_one_shot {
    char *file;
    double volume, pitch, delay;
    sp_sound_category category;
    double min_distance, max_distance;
    bool is_3d;
    sp_vec3 position;
} sp_one_shot;

extern const sp_type sp_one_shot_event;

/// One with that file, which it borrows, and otherwise the defaults. It is heard from `position`, unless that is NULL.
sp_one_shot sp_one_shot_of(const char *file, const sp_vec3 *position);

typedef struct sp_audio_finish {
    sp_id entity;
} sp_audio_finish;

extern const sp_type sp_audio_finished_event;

/// A system, after animation and placement. The rest are its parts.
void sp_sound_update(sp_world *world, const sp_tick *tick);
void sp_audio_sources_update(sp_world *world, const sp_tick *tick);
void sp_steps_update(sp_world *world, const sp_tick *tick);
void sp_horns_update(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_sound_functions[];
