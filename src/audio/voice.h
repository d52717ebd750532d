/// One OpenAL source, and the sound that it is playing. Private to this folder.
#pragma once

#include "audio/acoustics.h"
#include "audio/buffers.h"
#include "core/math.h"

/// How a sound reaches the listener in one frame.
typedef struct sp_hearing {
    uint64_t key;
    sp_sound *sound;
    double gain, pitch;
    bool loops, is_music;
    double seconds, fade_seconds; ///< As an sp_emitter's.
    bool is_placed, is_muffled;
    sp_vec3 direction; ///< In the listener's axes.
    double distance;   ///< For the Doppler effect; below 0 for one that has none.
} sp_hearing;

/// A zeroed one is free.
typedef struct sp_voice {
    sp_hearing hearing; ///< The latest. It holds the sound.
    ALuint source;
    sp_stream *stream;
    double presence;       ///< 0..1, as it fades in and out.
    double silent_seconds; ///< Since it faded out.
    double receding;       ///< In m/s, smoothed.
    bool is_wanted;        ///< The mixer's own.
} sp_voice;

static inline bool sp_voice_is_free(const sp_voice *voice)
{
    return voice->hearing.sound == NULL;
}

/// Leaves the voice free if the sound is over already.
void sp_voice_start(sp_voice *voice, const sp_hearing *hearing, sp_sound_buffers *buffers, sp_acoustics *acoustics);

/// One of these two in each later frame. The second frees the voice once it is silent.
void sp_voice_follow(sp_voice *voice, const sp_hearing *hearing, double seconds);
void sp_voice_fade_out(sp_voice *voice, double seconds);

/// Stops it dead.
void sp_voice_free(sp_voice *voice);
