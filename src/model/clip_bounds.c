#include "model/clip_bounds.h"

#include "core/memory.h"

enum {
    CLIP_SAMPLES = 12,
    VERTEX_SAMPLES = 2000, ///< For each part.
};

static sp_bounds join_vertices(sp_bounds bounds, const sp_model *model, const sp_affine *frames, const float *weights)
{
    SP_EACH (const sp_part, part, &model->parts) {
        size_t count = model->geometries.items[part->geometry].vertices.count;
        for (size_t i = 0; i < count; i += 1 + count / VERTEX_SAMPLES) {
            sp_vec3 point = sp_model_place_vertex(model, part, i, frames, weights);
            bounds = sp_bounds_join(bounds, (sp_bounds){point, point});
        }
    }
    return bounds;
}

static void sample_weights(const sp_model *model, const sp_clip *clip, double seconds, float *weights)
{
    for (size_t i = 0; i < model->weights.count; i++) {
        weights[i] = model->weights.items[i];
    }
    SP_EACH (const sp_channel, channel, &clip->channels) {
        if (channel->kind == SP_CHANNEL_WEIGHTS) {
            sp_clip_sample_channel(clip, channel, seconds, weights + model->parts.items[channel->target].first_weight);
        }
    }
}

sp_bounds sp_clip_bounds(const sp_model *model, const sp_clip *clip)
{
    sp_trs *local = sp_alloc(model->frames.count, sizeof *local);
    sp_affine *frames = sp_alloc(model->frames.count, sizeof *frames);
    float *weights = sp_alloc(model->weights.count, sizeof *weights);
    for (size_t i = 0; i < model->frames.count; i++) {
        local[i] = model->frames.items[i].rest;
    }
    sp_bounds bounds = SP_BOUNDS_EMPTY;
    for (int i = 0; i <= CLIP_SAMPLES; i++) {
        double seconds = clip->seconds * i / CLIP_SAMPLES;
        sp_clip_sample(clip, seconds, local);
        sample_weights(model, clip, seconds, weights);
        sp_model_place_frames(model, local, frames);
        bounds = join_vertices(bounds, model, frames, weights);
    }
    free(weights);
    free(frames);
    free(local);
    return sp_bounds_is_empty(&bounds) ? model->bounds : bounds;
}
