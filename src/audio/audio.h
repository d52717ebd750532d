/// Playing what a world sounds like. This reads the world and never writes it.
/// Every call takes NULL for `audio`, as in a headless game, and then does nothing.
#pragma once

#include "ecs/world.h"

typedef struct sp_audio sp_audio;

/// Returns at once, and opens the system's device in the background. If there is none, that is logged once.
sp_audio *sp_audio_create(void);

/// Has no device, and mixes only when sp_audio_render asks. NULL if OpenAL cannot do that.
sp_audio *sp_audio_create_loopback(int rate);

void sp_audio_destroy(sp_audio *audio);

/// Takes note of the one-shots since the last call. Call it before each tick, since a tick drops older events.
void sp_audio_listen(sp_audio *audio, const sp_world *world);

/// Once a frame: plays the world as it is `alpha` (0..1) of the way through its last tick.
/// `seconds` is the real time since the frame before.
void sp_audio_update(sp_audio *audio, const sp_world *world, double alpha, double seconds);

/// Call it when the player leaves a world, or that has been cleared for another scene. Its sounds end, but for music
/// and flat one-shots.
void sp_audio_leave_world(sp_audio *audio, const sp_world *world);

/// Then call it with the world that is heard from now on. What has sounded there already is not played.
void sp_audio_enter_world(sp_audio *audio, const sp_world *world);

/// Each is from 0 to 1.
typedef struct sp_user_volumes {
    double master, sfx, music, voice, ambiance;
} sp_user_volumes;

/// The player's own volumes, which multiply the game's. All start at 1.
void sp_audio_set_user_volumes(sp_audio *audio, sp_user_volumes volumes);

/// Mixes a loopback's next frames, each a left and a right sample.
void sp_audio_render(sp_audio *audio, float *samples, size_t frames);
