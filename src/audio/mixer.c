#include "audio/mixer.h"

#include "core/memory.h"

/// A sound keeps its voice against one that is louder by less than this, so that two do not keep swapping.
#define HOLDERS_ADVANTAGE 1.3

typedef struct candidate {
    const sp_hearing *hearing;
    sp_voice *voice; ///< The one that it has, or NULL.
    double rank;
} candidate;

static sp_voice *voice_of(sp_mixer *mixer, const sp_hearing *hearing)
{
    for (sp_voice *voice = mixer->voices; voice < mixer->voices + SP_VOICES; voice++) {
        if (voice->hearing.key == hearing->key && voice->hearing.sound == hearing->sound &&
            voice->hearing.is_placed == hearing->is_placed) {
            return voice;
        }
    }
    return NULL;
}

static int compare_ranks(const void *first, const void *second)
{
    const candidate *a = first;
    const candidate *b = second;
    if (a->rank != b->rank) {
        return a->rank > b->rank ? -1 : 1;
    }
    return (a->hearing > b->hearing) - (a->hearing < b->hearing);
}

static candidate *rank(sp_mixer *mixer, const sp_hearings *hearings)
{
    candidate *candidates = sp_alloc(hearings->count + 1, sizeof *candidates);
    for (size_t i = 0; i < hearings->count; i++) {
        const sp_hearing *hearing = &hearings->items[i];
        sp_voice *voice = voice_of(mixer, hearing);
        double loudness = hearing->gain * (voice && voice->is_wanted ? HOLDERS_ADVANTAGE : 1);
        candidates[i] = (candidate){hearing, voice, hearing->is_music ? INFINITY : loudness};
    }
    qsort(candidates, hearings->count, sizeof *candidates, compare_ranks);
    return candidates;
}

/// With none free, it waits for a later frame.
static void start(sp_mixer *mixer, const sp_hearing *hearing)
{
    for (sp_voice *voice = mixer->voices; voice < mixer->voices + SP_VOICES; voice++) {
        if (sp_voice_is_free(voice)) {
            sp_voice_start(voice, hearing, &mixer->buffers, &mixer->acoustics);
            voice->is_wanted = true;
            return;
        }
    }
}

static void fade_out_unwanted(sp_mixer *mixer, double seconds)
{
    for (sp_voice *voice = mixer->voices; voice < mixer->voices + SP_VOICES; voice++) {
        if (voice->is_wanted || sp_voice_is_free(voice)) {
            continue;
        }
        if (voice->hearing.is_music) {
            voice->hearing.fade_seconds = mixer->music_fade_seconds;
        }
        sp_voice_fade_out(voice, seconds);
    }
}

void sp_mixer_play(sp_mixer *mixer, const sp_hearings *hearings, double seconds)
{
    candidate *candidates = rank(mixer, hearings);
    for (size_t i = 0; i < SP_VOICES; i++) {
        mixer->voices[i].is_wanted = false;
    }
    for (size_t i = 0; i < hearings->count && i < SP_MAX_HEARD; i++) {
        if (candidates[i].voice) {
            sp_voice_follow(candidates[i].voice, candidates[i].hearing, seconds);
            candidates[i].voice->is_wanted = true;
        } else {
            start(mixer, candidates[i].hearing);
        }
    }
    fade_out_unwanted(mixer, seconds);
    sp_sound_buffers_sweep(&mixer->buffers);
    free(candidates);
}

void sp_mixer_deinit(sp_mixer *mixer)
{
    for (size_t i = 0; i < SP_VOICES; i++) {
        sp_voice_free(&mixer->voices[i]);
    }
    sp_acoustics_deinit(&mixer->acoustics);
    sp_sound_buffers_deinit(&mixer->buffers);
}
