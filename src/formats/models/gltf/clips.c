#include "formats/models/gltf/reader.h"

/// False for a channel that moves nothing that we have.
static bool aim_channel(const sp_gltf_reader *r, const sp_gltf_channel *from, sp_channel *channel)
{
    int kind = sp_gltf_word(from->path, (const char *const[]){SP_GLTF_CHANNEL_PATHS, NULL});
    if (kind < 0 || !sp_gltf_has(from->node, r->file->nodes.count)) {
        return false;
    }
    *channel = (sp_channel){.kind = (sp_channel_kind)kind, .target = (uint32_t)r->frames[from->node], .width = 4};
    if (kind != SP_CHANNEL_WEIGHTS) {
        return true;
    }
    int part = r->parts[from->node];
    if (part < 0) {
        return false;
    }
    channel->target = (uint32_t)part;
    channel->width = (uint32_t)r->model->geometries.items[r->model->parts.items[part].geometry].morph_names.count;
    return channel->width > 0;
}

static bool read_keys(sp_gltf_reader *r, const sp_gltf_keys *keys, sp_channel channel, sp_clip *clip)
{
    int interpolation = sp_gltf_word(keys->interpolation, (const char *const[]){SP_GLTF_INTERPOLATIONS, NULL});
    channel.interpolation = interpolation < 0 ? SP_INTERPOLATE_LINEAR : (sp_interpolation)interpolation;
    sp_gltf_table input;
    sp_gltf_table output;
    sp_arena_reset(&r->scratch);
    if (!sp_gltf_read_table(r, keys->input, 1, &input) || !sp_gltf_read_table(r, keys->output, 1, &output)) {
        return false;
    }
    size_t value_count = input.count * (channel.interpolation == SP_INTERPOLATE_CUBIC ? 3 : 1);
    size_t stored_width =
        channel.kind == SP_CHANNEL_TRANSLATION || channel.kind == SP_CHANNEL_SCALE ? 3 : channel.width;
    if (output.count * output.width < value_count * stored_width) {
        return sp_fail(r->err, SP_ERR_RANGE, "a channel has more times than values");
    }
    float *times = sp_arena_alloc(&r->scratch, input.count * sizeof *times);
    float *values = sp_arena_alloc(&r->scratch, value_count * channel.width * sizeof *values);
    sp_gltf_copy_numbers(times, input.count, (sp_gltf_numbers){input.numbers, input.count});
    for (size_t i = 0; i < value_count; i++) {
        sp_gltf_numbers value = {&output.numbers[i * stored_width], stored_width};
        sp_gltf_copy_numbers(&values[i * channel.width], stored_width, value);
    }
    channel.key_count = (uint32_t)input.count;
    if (channel.key_count > 0) {
        sp_clip_add_keys(clip, channel, times, values);
    }
    return true;
}

static bool read_channels(sp_gltf_reader *r, const sp_gltf_animation *animation, sp_clip *clip)
{
    for (size_t i = 0; i < animation->channels.count; i++) {
        const sp_gltf_channel *from = &animation->channels.items[i];
        sp_channel channel;
        if (aim_channel(r, from, &channel) &&
            !(sp_gltf_check_index(r, from->sampler, animation->samplers.count, "sampler") &&
              read_keys(r, &animation->samplers.items[from->sampler], channel, clip))) {
            return false;
        }
    }
    return true;
}

/// In order of time, and those of one moment as the file lists them.
static void read_events(const sp_gltf_json *events, sp_clip *clip)
{
    for (size_t i = 0; sp_gltf_item(events, i); i++) {
        const char *name = sp_gltf_text(sp_gltf_member(sp_gltf_item(events, i), "name"));
        double time = sp_gltf_number(sp_gltf_member(sp_gltf_item(events, i), "time"), 0);
        if (!name) {
            continue;
        }
        sp_clip_event event = {sp_model_name(name), sp_clamp(time, 0, clip->seconds)};
        size_t place = clip->events.count;
        sp_array_push(&clip->events, event);
        for (; place > 0 && clip->events.items[place - 1].seconds > event.seconds; place--) {
            clip->events.items[place] = clip->events.items[place - 1];
        }
        clip->events.items[place] = event;
    }
}

bool sp_gltf_read_clips(sp_gltf_reader *r)
{
    for (size_t i = 0; i < r->file->animations.count; i++) {
        const sp_gltf_animation *animation = &r->file->animations.items[i];
        sp_clip clip = {.frame_rate = sp_gltf_number(sp_gltf_member(animation->extras, "frameRate"), 0)};
        bool ok = read_channels(r, animation, &clip);
        read_events(sp_gltf_member(animation->extras, "events"), &clip);
        sp_model_add_clip(r->model, clip, animation->name);
        if (!ok) {
            return sp_error_prefix(r->err, "animation %zu: ", i);
        }
    }
    return true;
}
