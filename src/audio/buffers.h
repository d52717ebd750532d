/// Samples in OpenAL's hands: whole, for short sounds, or queued a stretch at a time. Private to this folder.
/// OpenAL places only what has one channel, so each takes `mono`.
#pragma once

#include "core/array.h"
#include "formats/sounds/sound.h"

#include <AL/al.h>

typedef struct sp_sound_buffer {
    sp_sound *sound;
    bool mono;
    ALuint name;
} sp_sound_buffer;

/// A zeroed one is empty.
typedef SP_ARRAY(sp_sound_buffer) sp_sound_buffers;

/// Makes it on first use. The sound must have its samples.
ALuint sp_sound_buffers_get(sp_sound_buffers *buffers, sp_sound *sound, bool mono);

/// Frees those whose sounds no one else holds, as after a reload.
void sp_sound_buffers_sweep(sp_sound_buffers *buffers);
void sp_sound_buffers_deinit(sp_sound_buffers *buffers);

typedef struct sp_stream sp_stream;

/// Borrows a long sound, and starts to play it on `source`. NULL if it cannot be read from there.
sp_stream *sp_stream_open(const sp_sound *sound, bool mono, int64_t first_frame, ALuint source);

/// Once a frame. It keeps many seconds queued, so that the device plays on through a load.
void sp_stream_feed(sp_stream *stream, bool loops);

/// The source must have been stopped, and have let go of its queue.
void sp_stream_close(sp_stream *stream);
