/// Keys that move a model's frames and morph its parts over time.
#pragma once

#include "core/array.h"
#include "model/affine.h"

typedef enum sp_channel_kind {
    SP_CHANNEL_TRANSLATION, ///< This and the next two are in sp_trs's order. A value is four floats, as there.
    SP_CHANNEL_ROTATION,
    SP_CHANNEL_SCALE,
    SP_CHANNEL_WEIGHTS, ///< A value is one float for each of the part's morph targets.
} sp_channel_kind;

typedef enum sp_interpolation {
    SP_INTERPOLATE_LINEAR,
    SP_INTERPOLATE_STEP,
    SP_INTERPOLATE_CUBIC, ///< A key has three values, as in glTF: the tangent in, the value, and the tangent out.
} sp_interpolation;

typedef struct sp_channel {
    sp_channel_kind kind;
    sp_interpolation interpolation;
    uint32_t target;      ///< A frame; for weights, a part.
    uint32_t width;       ///< The floats in one value.
    uint32_t key_count;   ///< At least 1.
    uint32_t first_time;  ///< In the clip's times, where channels may share a run. They never fall.
    uint32_t first_value; ///< In the clip's values.
} sp_channel;

/// The floats in all of its keys.
static inline size_t sp_channel_value_count(const sp_channel *channel)
{
    return (size_t)channel->key_count * channel->width * (channel->interpolation == SP_INTERPOLATE_CUBIC ? 3 : 1);
}

/// A named moment, such as a footstep.
typedef struct sp_clip_event {
    char *name;
    double seconds;
} sp_clip_event;

/// A zeroed clip is empty. Its time runs from 0 to `seconds`.
typedef struct sp_clip {
    char *name;
    double seconds;
    double frame_rate; ///< What its author counts frames in; above 0.
    SP_ARRAY(sp_channel) channels;
    SP_ARRAY(float) times, values;
    SP_ARRAY(sp_clip_event) events;
} sp_clip;

/// Appends a channel with copies of its keys, and makes the clip last at least until the last of them.
/// `first_time` and `first_value` are filled in here. Keys that all hold one value are stored as one.
void sp_clip_add_channel(sp_clip *clip, sp_channel channel, const float *times, const float *values);

/// Overwrites what the clip moves, and leaves the rest. `frames` has one local transform for each of the model's
/// frames. Before its first key and after its last, a channel holds. Rotations may come out a little short.
void sp_clip_sample(const sp_clip *clip, double seconds, sp_trs *frames);

/// Writes one channel's `width` floats.
void sp_clip_sample_channel(const sp_clip *clip, const sp_channel *channel, double seconds, float *value);

void sp_clip_deinit(sp_clip *clip);
