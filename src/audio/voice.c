#include "audio/voice.h"

#include <AL/alc.h>
#include <AL/alext.h>

/// OpenAL ramps a change of gain over the next block that it mixes, but stops a source with a click.
/// So one is turned down first, and stopped this much later.
#define SILENCE_BEFORE_STOP 0.1

/// Enough to hide the step at the start of a sound that is joined part of the way through.
#define SHORTEST_FADE 0.01

#define SPEED_OF_SOUND 343.0   // m/s
#define FASTEST_SOURCE 120.0   // m/s; anything faster has jumped, or the camera has cut.
#define DOPPLER_SMOOTHING 0.15 // s

static void apply(const sp_voice *voice)
{
    const sp_hearing *hearing = &voice->hearing;
    // A quarter of a sine wave keeps the power of a cross-fade level.
    alSourcef(voice->source, AL_GAIN, (float)(hearing->gain * sin(sp_radians(90 * voice->presence))));
    alSourcef(voice->source, AL_PITCH, (float)(hearing->pitch * SPEED_OF_SOUND / (SPEED_OF_SOUND + voice->receding)));
    sp_vec3 way = hearing->direction;
    alSource3f(voice->source, AL_POSITION, (float)way.x, (float)way.y, (float)way.z);
    if (voice->stream) {
        sp_stream_feed(voice->stream, hearing->loops);
    } else {
        alSourcei(voice->source, AL_LOOPING, hearing->loops);
    }
}

void sp_voice_start(sp_voice *voice, const sp_hearing *hearing, sp_sound_buffers *buffers, sp_acoustics *acoustics)
{
    sp_sound *sound = hearing->sound;
    double length = sp_sound_seconds(sound);
    if (!hearing->loops && hearing->seconds >= length) {
        return;
    }
    int64_t first_frame = (int64_t)(fmod(hearing->seconds, length) * sound->rate) % sound->frames;
    *voice = (sp_voice){*hearing, .presence = hearing->fade_seconds == 0 && first_frame == 0};
    sp_sound_hold(sound);
    alGenSources(1, &voice->source);
    alSourcei(voice->source, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcei(voice->source, AL_DIRECT_CHANNELS_SOFT, !hearing->is_placed && sound->channels == 2);
    if (hearing->is_placed) {
        sp_acoustics_send(acoustics, voice->source);
    }
    if (hearing->is_muffled) {
        sp_acoustics_muffle(acoustics, voice->source);
    }
    if (!sound->samples) {
        voice->stream = sp_stream_open(sound, hearing->is_placed, first_frame, voice->source);
        apply(voice);
        return;
    }
    alSourcei(voice->source, AL_BUFFER, (ALint)sp_sound_buffers_get(buffers, sound, hearing->is_placed));
    alSourcei(voice->source, AL_SAMPLE_OFFSET, (ALint)first_frame);
    apply(voice);
    alSourcePlay(voice->source);
}

static double fade_step(const sp_voice *voice, double seconds)
{
    return seconds / fmax(voice->hearing.fade_seconds, SHORTEST_FADE);
}

void sp_voice_follow(sp_voice *voice, const sp_hearing *hearing, double seconds)
{
    double moved = hearing->distance - voice->hearing.distance;
    if (fabs(moved) < FASTEST_SOURCE * seconds) {
        voice->receding = sp_lerp(voice->receding, moved / seconds, fmin(seconds / DOPPLER_SMOOTHING, 1));
    }
    voice->hearing = *hearing;
    voice->presence = fmin(voice->presence + fade_step(voice, seconds), 1);
    voice->silent_seconds = 0;
    apply(voice);
}

void sp_voice_fade_out(sp_voice *voice, double seconds)
{
    voice->silent_seconds += voice->presence == 0 ? seconds : 0;
    voice->presence = fmax(voice->presence - fade_step(voice, seconds), 0);
    if (voice->silent_seconds < SILENCE_BEFORE_STOP) {
        apply(voice);
    } else {
        sp_voice_free(voice);
    }
}

void sp_voice_free(sp_voice *voice)
{
    if (!sp_voice_is_free(voice)) {
        alDeleteSources(1, &voice->source);
        sp_stream_close(voice->stream);
        sp_sound_release(voice->hearing.sound);
        *voice = (sp_voice){0};
    }
}
