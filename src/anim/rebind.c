// A clip from another file that has the same skeleton, perhaps in another size or build.
#include "anim/retarget.h"

#include "core/memory.h"
#include "core/text.h"
#include "model/words.h"

/// The share of bones that must agree for two rigs to count as one. Exporters add and drop a few helpers.
static const double least_agreement = 0.8;

/// For each of the source's frames, the target's of the same name, or SP_NO_FRAME. The caller frees it.
static int *match_frames(const sp_model *source, const sp_model *target)
{
    int *matches = sp_alloc(source->frames.count, sizeof *matches);
    for (size_t i = 0; i < source->frames.count; i++) {
        const char *name = sp_name_without_scope(source->frames.items[i].name);
        matches[i] = SP_NO_FRAME;
        for (size_t j = 1; i > 0 && *name && j < target->frames.count && matches[i] == SP_NO_FRAME; j++) {
            matches[i] = sp_same_name(name, sp_name_without_scope(target->frames.items[j].name)) ? (int)j : SP_NO_FRAME;
        }
    }
    return matches;
}

static sp_vec3 rest_offset(const sp_model *model, int frame)
{
    return sp_vec3_of_lanes(model->frames.items[frame].rest.translation);
}

static bool parents_face_alike(const sp_model *source, int from, const sp_model *target, int to)
{
    sp_quat a = sp_affine_to_pose(&source->rest.items[source->frames.items[from].parent]).rotation;
    sp_quat b = sp_affine_to_pose(&target->rest.items[target->frames.items[to].parent]).rotation;
    return fabs(sp_quat_mul(sp_quat_inverse(a), b).w) > 0.999;
}

/// Where a bone lies in its parent's axes does not depend on the pose, so it tells whether those axes are the same.
static bool lies_alike(const sp_model *source, int from, const sp_model *target, int to)
{
    sp_vec3 a = rest_offset(source, from);
    sp_vec3 b = rest_offset(target, to);
    return sp_vec3_distance(a, b) < 1e-6 || sp_vec3_dot(sp_vec3_normalize(a), sp_vec3_normalize(b)) > 0.95;
}

bool sp_is_same_rig(const sp_model *source, const sp_clip *clip, const sp_model *target)
{
    int *matches = match_frames(source, target);
    int moved = 0;
    int agreeing = 0;
    bool is_turned = false;
    SP_EACH (const sp_channel, channel, &clip->channels) {
        int from =
            channel->kind == SP_CHANNEL_WEIGHTS ? source->parts.items[channel->target].frame : (int)channel->target;
        int to = matches[from];
        moved++;
        if (to != SP_NO_FRAME && matches[source->frames.items[from].parent] == target->frames.items[to].parent) {
            agreeing += lies_alike(source, from, target, to);
        } else if (to != SP_NO_FRAME) {
            is_turned = is_turned || !parents_face_alike(source, from, target, to);
            agreeing++;
        }
    }
    free(matches);
    return moved > 0 && !is_turned && agreeing >= least_agreement * moved;
}

/// How much larger the target is, in its bones' own units. For people it is the legs that must reach the ground.
static double size_ratio(const sp_model *source, const sp_model *target, const int *matches)
{
    sp_humanoid person = sp_humanoid_of(source);
    double from = 0;
    double to = 0;
    for (int i = 1; i < (int)source->frames.count; i++) {
        bool counts = !person.is_whole || i == person.frames[SP_LEFT_SHIN] || i == person.frames[SP_LEFT_FOOT];
        if (counts && matches[i] != SP_NO_FRAME && matches[source->frames.items[i].parent] != SP_NO_FRAME) {
            from += sp_vec3_length(rest_offset(source, i));
            to += sp_vec3_length(rest_offset(target, matches[i]));
        }
    }
    return from > 0 ? to / from : 1;
}

static bool stays_at(const sp_clip *clip, const sp_channel *channel, sp_lanes rest)
{
    float tolerance = 1e-6F * sp_lanes_dot(rest, rest) + 1e-14F;
    for (uint32_t key = 0; key < channel->key_count; key++) {
        sp_lanes value;
        sp_clip_sample_channel(clip, channel, clip->times.items[channel->first_time + key], (float *)&value);
        if (sp_lanes_dot(value - rest, value - rest) > tolerance) {
            return false;
        }
    }
    return true;
}

static void copy_channel(sp_clip *copy, const sp_clip *clip, sp_channel channel, int target, sp_lanes factor)
{
    size_t count = sp_channel_value_count(&channel);
    float *values = sp_alloc(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = clip->values.items[channel.first_value + i] * factor[i % 4];
    }
    channel.target = (uint32_t)target;
    sp_clip_add_channel(copy, channel, clip->times.items + channel.first_time, values);
    free(values);
}

static sp_lanes scale_ratio(sp_lanes from, sp_lanes to)
{
    sp_lanes ratio = {1, 1, 1, 0};
    for (int i = 0; i < 3; i++) {
        ratio[i] = from[i] != 0 ? to[i] / from[i] : 1;
    }
    return ratio;
}

static const sp_lanes unchanged = {1, 1, 1, 1};

/// A bone that only sits where its own rig has it takes its place and size from the target's.
static void rebind_frame(sp_clip *copy, const sp_clip *clip, const sp_channel *channel, const sp_trs *from,
                         const sp_model *target, int frame, double size)
{
    if (channel->kind == SP_CHANNEL_ROTATION) {
        copy_channel(copy, clip, *channel, frame, unchanged);
    } else if (channel->kind == SP_CHANNEL_SCALE && !stays_at(clip, channel, from->scale)) {
        copy_channel(copy, clip, *channel, frame, scale_ratio(from->scale, target->frames.items[frame].rest.scale));
    } else if (channel->kind == SP_CHANNEL_TRANSLATION && !stays_at(clip, channel, from->translation)) {
        copy_channel(copy, clip, *channel, frame, unchanged * (float)size);
    }
}

static void rebind_weights(sp_clip *copy, const sp_clip *clip, const sp_channel *channel, const sp_model *target,
                           int frame)
{
    for (size_t i = 0; i < target->parts.count; i++) {
        const sp_part *part = &target->parts.items[i];
        if (part->frame == frame && target->geometries.items[part->geometry].morph_names.count == channel->width) {
            copy_channel(copy, clip, *channel, (int)i, unchanged);
        }
    }
}

sp_clip sp_clip_rebind(const sp_model *source, const sp_clip *clip, const sp_model *target)
{
    sp_clip copy = {.seconds = clip->seconds, .frame_rate = clip->frame_rate};
    int *matches = match_frames(source, target);
    double size = size_ratio(source, target, matches);
    SP_EACH (const sp_channel, channel, &clip->channels) {
        if (channel->kind == SP_CHANNEL_WEIGHTS) {
            rebind_weights(&copy, clip, channel, target, matches[source->parts.items[channel->target].frame]);
        } else if (matches[channel->target] != SP_NO_FRAME) {
            const sp_trs *from = &source->frames.items[channel->target].rest;
            rebind_frame(&copy, clip, channel, from, target, matches[channel->target], size);
        }
    }
    free(matches);
    return copy;
}
