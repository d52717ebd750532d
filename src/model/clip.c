#include "model/clip.h"

#include <stdlib.h>

/// Keys of a rotation that are closer than this (the cosine of half their angle) blend as well in a straight line.
static const float nearly_parallel = 0.98F;

static bool is_constant(const sp_channel *channel, const float *values)
{
    if (channel->interpolation == SP_INTERPOLATE_CUBIC) {
        return false;
    }
    for (size_t i = channel->width; i < (size_t)channel->key_count * channel->width; i++) {
        if (values[i] != values[i - channel->width]) {
            return false;
        }
    }
    return true;
}

static uint32_t append_floats(sp_array *array, const float *floats, size_t count)
{
    size_t first = array->count;
    sp_array_raw_resize(array, sizeof(float), first + count);
    memcpy((float *)array->items + first, floats, count * sizeof(float));
    return (uint32_t)first;
}

/// Most channels of a clip have the same times. Sharing them lets a sample find its key once for all.
static uint32_t share_times(sp_clip *clip, const float *times, uint32_t count)
{
    size_t oldest = clip->channels.count > 8 ? clip->channels.count - 8 : 0;
    for (size_t i = clip->channels.count; i-- > oldest;) {
        const sp_channel *other = &clip->channels.items[i];
        if (other->key_count == count &&
            memcmp(clip->times.items + other->first_time, times, count * sizeof(float)) == 0) {
            return other->first_time;
        }
    }
    return append_floats(&clip->times.raw, times, count);
}

void sp_clip_add_channel(sp_clip *clip, sp_channel channel, const float *times, const float *values)
{
    clip->seconds = fmax(clip->seconds, times[channel.key_count - 1]);
    if (is_constant(&channel, values)) {
        channel.key_count = 1;
    }
    channel.first_time = share_times(clip, times, channel.key_count);
    channel.first_value = append_floats(&clip->values.raw, values, sp_channel_value_count(&channel));
    sp_array_push(&clip->channels, channel);
}

/// A moment between two keys. At either end of a channel the two are the same.
typedef struct moment {
    uint32_t key, next;
    float fraction, gap;
} moment;

static uint32_t search_key(const float *times, uint32_t count, float time)
{
    uint32_t low = 0;
    for (uint32_t high = count - 1; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static moment find_moment(const float *times, uint32_t count, float time)
{
    uint32_t last = count - 1;
    if (time >= times[last]) {
        return (moment){last, last, 0, 0};
    }
    if (!(time > times[0])) {
        return (moment){0, 0, 0, 0};
    }
    // Keys are usually evenly spaced, which makes this guess right.
    uint32_t key = (uint32_t)((time - times[0]) / (times[last] - times[0]) * (float)last);
    if (key >= last || times[key] > time || times[key + 1] <= time) {
        key = search_key(times, count, time);
    }
    float gap = times[key + 1] - times[key];
    return (moment){key, key + 1, (time - times[key]) / gap, gap};
}

static void sample_cubic(const float *values, size_t width, moment at, float *value)
{
    const float *from = values + 3 * width * at.key;
    const float *to = values + 3 * width * at.next;
    float t = at.fraction;
    float rest = 1 - t;
    float arrived = t * t * (3 - 2 * t);
    for (size_t i = 0; i < width; i++) {
        float bend = at.gap * t * rest * (rest * from[2 * width + i] - t * to[i]);
        value[i] = from[width + i] + arrived * (to[width + i] - from[width + i]) + bend;
    }
}

static inline sp_lanes load_lanes(const float *values, uint32_t key)
{
    sp_lanes lanes;
    memcpy(&lanes, values + 4 * (size_t)key, sizeof lanes);
    return lanes;
}

static sp_lanes sample_cubic_lanes(const sp_channel *channel, const float *values, moment at)
{
    float value[4];
    sample_cubic(values, 4, at, value);
    sp_lanes lanes = load_lanes(value, 0);
    bool is_rotation = channel->kind == SP_CHANNEL_ROTATION;
    return is_rotation ? sp_lanes_of_quat(sp_quat_normalize(sp_quat_of_lanes(lanes))) : lanes;
}

static inline sp_lanes sample_lanes(const sp_channel *channel, const float *values, moment at)
{
    if (channel->interpolation != SP_INTERPOLATE_LINEAR) {
        bool steps = channel->interpolation == SP_INTERPOLATE_STEP;
        return steps ? load_lanes(values, at.key) : sample_cubic_lanes(channel, values, at);
    }
    sp_lanes from = load_lanes(values, at.key);
    sp_lanes to = load_lanes(values, at.next);
    if (channel->kind == SP_CHANNEL_ROTATION && sp_lanes_dot(from, to) < nearly_parallel) {
        return sp_lanes_of_quat(sp_quat_slerp(sp_quat_of_lanes(from), sp_quat_of_lanes(to), at.fraction));
    }
    return from + (to - from) * at.fraction;
}

static inline sp_lanes *lanes_moved_by(const sp_channel *channel, sp_trs *frames)
{
    sp_trs *frame = &frames[channel->target];
    if (channel->kind == SP_CHANNEL_ROTATION) {
        return &frame->rotation;
    }
    return channel->kind == SP_CHANNEL_TRANSLATION ? &frame->translation : &frame->scale;
}

void sp_clip_sample(const sp_clip *clip, double seconds, sp_trs *frames)
{
    static const moment only_key = {0};
    uint32_t known_times = UINT32_MAX;
    moment known = only_key;
    SP_EACH (const sp_channel, channel, &clip->channels) {
        if (channel->kind == SP_CHANNEL_WEIGHTS) {
            continue;
        }
        if (channel->key_count > 1 && channel->first_time != known_times) {
            known_times = channel->first_time;
            known = find_moment(clip->times.items + known_times, channel->key_count, (float)seconds);
        }
        *lanes_moved_by(channel, frames) =
            sample_lanes(channel, clip->values.items + channel->first_value, channel->key_count > 1 ? known : only_key);
    }
}

void sp_clip_sample_channel(const sp_clip *clip, const sp_channel *channel, double seconds, float *value)
{
    const float *values = clip->values.items + channel->first_value;
    moment at = find_moment(clip->times.items + channel->first_time, channel->key_count, (float)seconds);
    size_t width = channel->width;
    if (channel->kind != SP_CHANNEL_WEIGHTS) {
        sp_lanes lanes = sample_lanes(channel, values, at);
        memcpy(value, &lanes, sizeof lanes);
    } else if (channel->interpolation == SP_INTERPOLATE_CUBIC) {
        sample_cubic(values, width, at, value);
    } else {
        float fraction = channel->interpolation == SP_INTERPOLATE_STEP ? 0 : at.fraction;
        for (size_t i = 0; i < width; i++) {
            float from = values[at.key * width + i];
            value[i] = from + (values[at.next * width + i] - from) * fraction;
        }
    }
}

void sp_clip_deinit(sp_clip *clip)
{
    SP_EACH (sp_clip_event, event, &clip->events) {
        free(event->name);
    }
    free(clip->name);
    sp_array_deinit(&clip->channels);
    sp_array_deinit(&clip->times);
    sp_array_deinit(&clip->values);
    sp_array_deinit(&clip->events);
    *clip = (sp_clip){0};
}
