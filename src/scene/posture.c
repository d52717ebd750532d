#include "scene/posture.h"

static void deinit_posture(void *posture)
{
    free(((sp_posture *)posture)->memory);
}

const sp_component sp_posture_component = {
    .type = {.name = "Posture", .size = sizeof(sp_posture)},
    .tracked = true,
    .deinit = deinit_posture,
};

static sp_posture at_rest(const sp_model *model)
{
    size_t frames = model->frames.count;
    size_t floats = model->weights.count + model->materials.count;
    sp_affine *memory = sp_alloc(1, 2 * frames * sizeof(sp_affine) + floats * sizeof(float));
    float *weights = (float *)(memory + 2 * frames);
    sp_posture posture = {model, memory, memory + frames, weights, weights + model->weights.count, -1, memory};
    for (size_t i = 0; i < frames; i++) {
        posture.frames[i] = posture.previous[i] = model->rest.items[i];
    }
    for (size_t i = 0; i < model->weights.count; i++) {
        posture.weights[i] = model->weights.items[i];
    }
    for (size_t i = 0; i < model->materials.count; i++) {
        posture.glow[i] = 1;
    }
    return posture;
}

sp_posture *sp_posture_modify(sp_world *world, sp_entity entity, const sp_model *model)
{
    sp_posture *posture = sp_modify(world, entity, &sp_posture_component);
    if (posture && posture->model == model) {
        return posture;
    }
    sp_posture fresh = at_rest(model);
    return sp_add(world, entity, &sp_posture_component, &fresh);
}

void sp_posture_begin_move(sp_posture *posture, int moved_tick)
{
    if (posture->moved_tick != moved_tick) {
        sp_affine *spare = posture->previous;
        posture->previous = posture->frames;
        posture->frames = spare;
        posture->moved_tick = moved_tick;
    }
}

void sp_posture_jump(sp_posture *posture)
{
    memcpy(posture->previous, posture->frames, posture->model->frames.count * sizeof(sp_affine));
}

const sp_affine *sp_posture_frames(const sp_world *world, sp_entity entity, const sp_model *model)
{
    const sp_posture *posture = sp_get(world, entity, &sp_posture_component);
    return posture && posture->model == model ? posture->frames : model->rest.items;
}

sp_affine sp_posture_blend(const sp_posture *posture, int frame, int finished_ticks, double alpha)
{
    if (posture->moved_tick != finished_ticks || alpha >= 1) {
        return posture->frames[frame];
    }
    return sp_affine_blend(&posture->previous[frame], &posture->frames[frame], (float)alpha);
}
