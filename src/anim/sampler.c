#include "anim/sampler.h"

#include "core/memory.h"

sp_sampler sp_sampler_of(const sp_model *model)
{
    size_t count = model->frames.count;
    sp_sampler sampler = {model, sp_alloc(count, sizeof(sp_trs)), sp_alloc(count, sizeof(sp_affine))};
    for (size_t i = 0; i < count; i++) {
        sampler.local[i] = model->frames.items[i].rest;
        sampler.placed[i] = model->rest.items[i];
    }
    return sampler;
}

void sp_sampler_deinit(sp_sampler *sampler)
{
    free(sampler->local);
    free(sampler->placed);
}

void sp_sampler_play(sp_sampler *sampler, const sp_clip *clip, double seconds)
{
    sp_clip_sample(clip, seconds, sampler->local);
    sp_model_place_frames(sampler->model, sampler->local, sampler->placed);
}
