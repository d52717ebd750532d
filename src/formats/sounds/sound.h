/// A sound file, ready to play. A short one is decoded; a long one stays as its file, and is read as it plays.
#pragma once

#include "core/error.h"

#define SP_SOUND_FORMATS "WAV, OGG or FLAC"

enum {
    SP_MAX_SOUND_FILE_SIZE = 256 << 20,
    SP_LONGEST_DECODED_SOUND = 20, ///< In seconds.
};

/// Shared by count, so that one can play on after its asset has been reloaded. It never changes.
typedef struct sp_sound {
    int rate;
    int channels; ///< 1 or 2; a file with more is mixed down to 1.
    int64_t frames;
    int16_t *samples; ///< Interleaved; NULL for a long one.

    char *file; ///< A long one's.
    size_t file_size;
    int holders;
} sp_sound;

bool sp_path_is_sound(const char *path);

/// Keeps no pointer to the bytes. NULL if they are no sound, an empty one, or only the start of one.
sp_sound *sp_sound_open(const void *bytes, size_t size, sp_error *err);

/// The same for a file, whose path starts any error.
sp_sound *sp_sound_load(const char *path, sp_error *err);

/// A moment's silence.
sp_sound *sp_sound_silence(void);

/// Both are for one thread at a time. The second takes NULL too.
sp_sound *sp_sound_hold(sp_sound *sound);
void sp_sound_release(sp_sound *sound);

static inline double sp_sound_seconds(const sp_sound *sound)
{
    return (double)sound->frames / sound->rate;
}

/// Mixes frames of `channels` samples down to one each. `mono` may be `samples`.
void sp_samples_to_mono(const int16_t *samples, int channels, size_t frames, int16_t *mono);
