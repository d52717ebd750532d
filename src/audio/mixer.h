/// Shares a few voices among any number of sounds. Private to this folder.
#pragma once

#include "audio/voice.h"

enum {
    SP_MAX_HEARD = 48,
    SP_VOICES = 2 * SP_MAX_HEARD, ///< The rest are for those that are fading out.
};

typedef SP_ARRAY(sp_hearing) sp_hearings;

/// A zeroed one is silent. Every call needs its device to be in use.
typedef struct sp_mixer {
    sp_voice voices[SP_VOICES];
    sp_sound_buffers buffers;
    sp_acoustics acoustics;
    double music_fade_seconds; ///< What music that is no longer wanted goes out over.
} sp_mixer;

/// Plays the loudest of these, and fades out whatever else it was playing.
void sp_mixer_play(sp_mixer *mixer, const sp_hearings *hearings, double seconds);

void sp_mixer_deinit(sp_mixer *mixer);
