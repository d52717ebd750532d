/// Sound. These calls change only the world, and do the same with or without a sound device.
/// A `file` is a path in the project or "builtin:NAME". One that does not load is logged once, and is silent.
#pragma once

#include <sprawl/entity.h>

typedef enum sp_sound_category {
    SP_SOUND_SFX = 0,
    SP_SOUND_MUSIC = 1,
    SP_SOUND_VOICE = 2,
    SP_SOUND_AMBIANCE = 3,
    SP_SOUND_MASTER = 4, ///< No sound's own: its volume multiplies the others.
} sp_sound_category;

/// Plays an entity's AudioSource from its start, or stops it.
SP_API bool sp_audio_play(sp_world *world, sp_entity entity, sp_error *err);
SP_API bool sp_audio_stop(sp_world *world, sp_entity entity, sp_error *err);

typedef struct sp_sound_options {
    size_t size; ///< Set by SP_SOUND_OPTIONS_INIT.
    double volume, pitch;
    double delay; ///< In seconds.
    double min_distance, max_distance;
    sp_sound_category category;
} sp_sound_options;

#define SP_SOUND_OPTIONS_INIT                                                                                          \
    ((sp_sound_options){                                                                                               \
        .size = sizeof(sp_sound_options), .volume = 1, .pitch = 1, .min_distance = 2, .max_distance = 50})

/// Plays a sound once, from nowhere or from a place. `options` may be NULL.
SP_API bool sp_audio_play_sound(sp_world *world, const char *file, const sp_sound_options *options, sp_error *err);
SP_API bool sp_audio_play_sound_at(sp_world *world, const char *file, sp_vec3 position, const sp_sound_options *options,
                                   sp_error *err);

/// Cross-fades to a piece, which loops, and carries on into the next scene. The one that is playing plays on.
SP_API bool sp_audio_play_music(sp_world *world, const char *file, double fade_seconds, sp_error *err);
SP_API bool sp_audio_stop_music(sp_world *world, double fade_seconds, sp_error *err);

/// From 0 to 1.
SP_API bool sp_audio_set_volume(sp_world *world, sp_sound_category category, double volume, sp_error *err);
SP_API double sp_audio_get_volume(const sp_world *world, sp_sound_category category);
