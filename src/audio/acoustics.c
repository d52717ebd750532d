#define AL_ALEXT_PROTOTYPES
#include "audio/acoustics.h"

#include <AL/alc.h>
#include <AL/efx.h>

/// What a wall leaves of high frequencies.
#define WALL_TREBLE 0.03F

typedef struct room {
    float gain, treble, decay_seconds, first_echo_seconds, tail_seconds;
} room;

static const room rooms[] = {
    [SP_REVERB_ROOM] = {0.22F, 0.6F, 0.55F, 0.006F, 0.01F},
    [SP_REVERB_HALL] = {0.26F, 0.6F, 1.9F, 0.02F, 0.03F},
    [SP_REVERB_CAVE] = {0.32F, 0.9F, 3.4F, 0.03F, 0.04F},
};

static bool prepare(sp_acoustics *acoustics)
{
    if (!acoustics->was_tried && alcIsExtensionPresent(alcGetContextsDevice(alcGetCurrentContext()), "ALC_EXT_EFX")) {
        alGenAuxiliaryEffectSlots(1, &acoustics->slot);
        alGenEffects(1, &acoustics->effect);
        alEffecti(acoustics->effect, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
        alGenFilters(1, &acoustics->wall);
        alFilteri(acoustics->wall, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
        alFilterf(acoustics->wall, AL_LOWPASS_GAINHF, WALL_TREBLE);
    }
    acoustics->was_tried = true;
    return acoustics->slot != 0;
}

void sp_acoustics_set_reverb(sp_acoustics *acoustics, sp_reverb reverb)
{
    bool rings = reverb > SP_REVERB_NONE;
    if (reverb == acoustics->reverb || !prepare(acoustics)) {
        return;
    }
    acoustics->reverb = reverb;
    if (rings) {
        alEffectf(acoustics->effect, AL_REVERB_GAIN, rooms[reverb].gain);
        alEffectf(acoustics->effect, AL_REVERB_GAINHF, rooms[reverb].treble);
        alEffectf(acoustics->effect, AL_REVERB_DECAY_TIME, rooms[reverb].decay_seconds);
        alEffectf(acoustics->effect, AL_REVERB_REFLECTIONS_DELAY, rooms[reverb].first_echo_seconds);
        alEffectf(acoustics->effect, AL_REVERB_LATE_REVERB_DELAY, rooms[reverb].tail_seconds);
    }
    alAuxiliaryEffectSloti(acoustics->slot, AL_EFFECTSLOT_EFFECT, rings ? (ALint)acoustics->effect : AL_EFFECT_NULL);
}

void sp_acoustics_send(sp_acoustics *acoustics, ALuint source)
{
    if (prepare(acoustics)) {
        alSource3i(source, AL_AUXILIARY_SEND_FILTER, (ALint)acoustics->slot, 0, AL_FILTER_NULL);
    }
}

void sp_acoustics_muffle(sp_acoustics *acoustics, ALuint source)
{
    if (prepare(acoustics)) {
        alSourcei(source, AL_DIRECT_FILTER, (ALint)acoustics->wall);
    }
}

void sp_acoustics_deinit(sp_acoustics *acoustics)
{
    if (acoustics->slot != 0) {
        alDeleteAuxiliaryEffectSlots(1, &acoustics->slot);
        alDeleteEffects(1, &acoustics->effect);
        alDeleteFilters(1, &acoustics->wall);
    }
    *acoustics = (sp_acoustics){0};
}
