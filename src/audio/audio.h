/// Playing what a world sounds like. This reads the world and never writes it.
#pragma once

#include "ecs/world.h"

typedef struct sp_audio sp_audio;

/// Each is from 0 to 1.
typedef struct sp_user_volumes {
    double master, sfx, music, voice, ambiance;
} sp_user_volumes;

/// The player's own volumes, which multiply the game's. All start at 1. `audio` may be NULL, as in a headless game.
void sp_audio_set_user_volumes(sp_audio *audio, sp_user_volumes volumes);
