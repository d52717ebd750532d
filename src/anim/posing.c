#include "anim/posing.h"

#include "core/text.h"
#include "scene/world_assets.h"

void sp_pose_scratch_deinit(sp_pose_scratch *scratch)
{
    sp_array_deinit(&scratch->frames);
    sp_array_deinit(&scratch->weights);
}

/// The rotation comes out short, which sp_affine_of_trs allows for.
static inline void blend_frame(sp_trs *into, const sp_trs *other, float share)
{
    float signed_share = copysignf(share, sp_lanes_dot(into->rotation, other->rotation));
    into->rotation = into->rotation * (1 - share) + other->rotation * signed_share;
    into->translation += (other->translation - into->translation) * share;
    into->scale += (other->scale - into->scale) * share;
}

static void blend_frames(sp_trs *into, const sp_trs *other, size_t count, float share)
{
    for (size_t i = 0; i < count; i++) {
        blend_frame(&into[i], &other[i], share);
    }
}

static bool shows_in(const sp_track *track, sp_animation_layer layer)
{
    return track->layer == layer && track->weight > 0;
}

/// Writes the weighted mean of a layer's tracks to `mean`, and returns the sum of their weights.
static double mix_layer(const sp_animator *animator, sp_animation_layer layer, sp_trs *mean, sp_trs *spare)
{
    size_t count = animator->rig->model->frames.count;
    double total = 0;
    SP_EACH (const sp_track, track, &animator->tracks) {
        if (!shows_in(track, layer)) {
            continue;
        }
        sp_trs *sample = memcpy(total == 0 ? mean : spare, animator->rig->rest, count * sizeof *mean);
        sp_clip_sample(track->keys, track->cue.start + track->seconds, sample);
        total += track->weight;
        if (sample != mean) {
            blend_frames(mean, sample, count, (float)(track->weight / total));
        }
    }
    return total;
}

static sp_quat rotation_in_model(const sp_model *model, const sp_trs *frames, int frame)
{
    sp_quat rotation = SP_QUAT_IDENTITY;
    for (; frame > 0; frame = model->frames.items[frame].parent) {
        rotation = sp_quat_mul(sp_quat_of_lanes(frames[frame].rotation), rotation);
    }
    return sp_quat_normalize(rotation);
}

/// The waist turns against the hips below it, so that an aim stays steady while the legs run.
static void blend_upper_body(const sp_animator *animator, sp_trs *into, sp_trs *upper, float share)
{
    const sp_rig *rig = animator->rig;
    if (rig->waist > 0) {
        sp_quat hips = rotation_in_model(rig->model, into, rig->model->frames.items[rig->waist].parent);
        sp_quat waist = rotation_in_model(rig->model, upper, rig->waist);
        waist = sp_quat_mul(sp_quat_from_euler((sp_vec3){animator->upper_pitch, animator->upper_yaw, 0}), waist);
        upper[rig->waist].rotation = sp_lanes_of_quat(sp_quat_mul(sp_quat_inverse(hips), waist));
    }
    SP_EACH (const int, frame, &rig->upper_body) {
        blend_frame(&into[*frame], &upper[*frame], share);
    }
}

static void pose_frames(const sp_animator *animator, sp_posture *posture, sp_pose_scratch *scratch)
{
    const sp_rig *rig = animator->rig;
    size_t count = rig->model->frames.count;
    sp_array_reserve(&scratch->frames, 3 * count);
    sp_trs *result = scratch->frames.items;
    sp_trs *layer = result + count;
    sp_trs *spare = layer + count;
    if (mix_layer(animator, SP_LAYER_GAIT, result, spare) == 0) {
        memcpy(result, rig->rest, count * sizeof *result);
    }
    double body = mix_layer(animator, SP_LAYER_BODY, layer, spare);
    if (body > 0) {
        blend_frames(result, layer, count, (float)fmin(body, 1));
    }
    double upper = mix_layer(animator, SP_LAYER_UPPER, layer, spare);
    if (upper > 0) {
        blend_upper_body(animator, result, layer, (float)fmin(upper, 1));
    }
    sp_model_place_frames(rig->model, result, posture->frames);
}

static void set_rest_weights(const sp_model *model, const sp_mesh *mesh, float *weights)
{
    memcpy(weights, model->weights.items, model->weights.count * sizeof *weights);
    SP_EACH (const sp_morph_entry, morph, &mesh->morphs) {
        sp_model_set_morph(model, morph->key, morph->weight, weights);
    }
}

/// Adds how far a track takes each weight from where the layers below left it.
static void add_morphs(const sp_model *model, const sp_track *track, const float *below, float *sample, float *weights)
{
    SP_EACH (const sp_channel, channel, &track->keys->channels) {
        if (channel->kind != SP_CHANNEL_WEIGHTS) {
            continue;
        }
        uint32_t first = model->parts.items[channel->target].first_weight;
        sp_clip_sample_channel(track->keys, channel, track->cue.start + track->seconds, sample);
        for (uint32_t i = 0; i < channel->width; i++) {
            weights[first + i] += (sample[i] - below[first + i]) * (float)track->weight;
        }
    }
}

static void pose_morphs(const sp_animator *animator, const sp_mesh *mesh, float *weights, sp_pose_scratch *scratch)
{
    const sp_model *model = animator->rig->model;
    size_t count = model->weights.count;
    sp_array_reserve(&scratch->weights, 2 * count);
    set_rest_weights(model, mesh, weights);
    for (sp_animation_layer layer = SP_LAYER_GAIT; layer <= SP_LAYER_UPPER; layer++) {
        const float *below = memcpy(scratch->weights.items, weights, count * sizeof *weights);
        SP_EACH (const sp_track, track, &animator->tracks) {
            if (shows_in(track, layer) && track->cue.motion->morphs) {
                add_morphs(model, track, below, scratch->weights.items + count, weights);
            }
        }
    }
}

void sp_pose_tracks(const sp_animator *animator, const sp_mesh *mesh, sp_posture *posture, sp_pose_scratch *scratch)
{
    pose_frames(animator, posture, scratch);
    if (posture->model->weights.count > 0) {
        pose_morphs(animator, mesh, posture->weights, scratch);
    }
}

void sp_show_morphs(sp_world *world, sp_entity entity, const sp_mesh *mesh)
{
    const sp_model *model = sp_world_model(world, mesh->file_path);
    if (!model) {
        return;
    }
    sp_posture *posture = sp_posture_modify(world, entity, model);
    SP_EACH (const sp_morph_entry, morph, &mesh->morphs) {
        if (!sp_model_set_morph(model, morph->key, morph->weight, posture->weights)) {
            char *message = sp_format("%s has no morph target \"%s\"", mesh->file_path, morph->key);
            sp_animation_warn(world, entity, message);
            free(message);
        }
    }
}
