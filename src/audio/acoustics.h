/// Reverb and muffling, through OpenAL's EFX. Without that extension, sounds play dry. Private to this folder.
#pragma once

#include "game/sound/sound.h"

#include <AL/al.h>

/// A zeroed one is dry, and has made nothing yet. Every call needs its device to be in use.
typedef struct sp_acoustics {
    bool was_tried;
    ALuint slot, effect, wall; ///< 0 without EFX.
    sp_reverb reverb;
} sp_acoustics;

void sp_acoustics_set_reverb(sp_acoustics *acoustics, sp_reverb reverb);

/// Has a new source ring in whatever room there comes to be, or sound as if through a wall.
void sp_acoustics_send(sp_acoustics *acoustics, ALuint source);
void sp_acoustics_muffle(sp_acoustics *acoustics, ALuint source);

/// The sources must have been deleted.
void sp_acoustics_deinit(sp_acoustics *acoustics);
