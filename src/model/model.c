#include "model/model.h"

#include "core/memory.h"
#include "core/text.h"

#include <stdio.h>

sp_model sp_model_of_geometry(sp_geometry geometry)
{
    sp_model model = {0};
    sp_array_push(&model.frames, (sp_frame){sp_strdup(""), SP_NO_FRAME, SP_TRS_IDENTITY});
    sp_array_push(&model.geometries, geometry);
    sp_array_push(&model.parts, (sp_part){.skin = SP_NO_SKIN});
    sp_model_measure(&model);
    return model;
}

void sp_model_place_frames(const sp_model *model, const sp_trs *local, sp_affine *placed)
{
    placed[0] = sp_affine_of_trs(&local[0]);
    for (size_t i = 1; i < model->frames.count; i++) {
        sp_affine own = sp_affine_of_trs(&local[i]);
        placed[i] = sp_affine_mul(&placed[model->frames.items[i].parent], &own);
    }
}

static sp_vec3 morphed_position(const sp_geometry *geometry, const sp_part *part, size_t vertex, const float *weights)
{
    sp_vec3 position = sp_vec3_of_floats(geometry->vertices.items[vertex].position);
    for (size_t target = 0; target < geometry->morph_names.count; target++) {
        const sp_morph_offset *offset = &geometry->morph_offsets.items[target * geometry->vertices.count + vertex];
        position =
            sp_vec3_add_scaled(position, sp_vec3_of_floats(offset->position), weights[part->first_weight + target]);
    }
    return position;
}

sp_vec3 sp_model_place_vertex(const sp_model *model, const sp_part *part, size_t vertex, const sp_affine *frames,
                              const float *weights)
{
    const sp_geometry *geometry = &model->geometries.items[part->geometry];
    sp_vec3 position = morphed_position(geometry, part, vertex, weights);
    if (part->skin == SP_NO_SKIN) {
        return sp_affine_apply(&frames[part->frame], position);
    }
    const sp_influences *influences = &geometry->influences.items[vertex];
    sp_vec3 sum = {0, 0, 0};
    for (int i = 0; i < SP_MAX_INFLUENCES && influences->weights[i] > 0; i++) {
        const sp_bone *bone = &model->skins.items[part->skin].bones.items[influences->bones[i]];
        sp_vec3 moved = sp_affine_apply(&frames[bone->frame], sp_affine_apply(&bone->inverse_bind, position));
        sum = sp_vec3_add_scaled(sum, moved, influences->weights[i] / (double)UINT16_MAX);
    }
    return sum;
}

bool sp_model_shows_part(const sp_model *model, const sp_part *part)
{
    double reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        reach += sp_vec3_length(sp_affine_column(&model->rest.items[part->frame], axis));
    }
    return reach > 0 || part->skin != SP_NO_SKIN;
}

sp_bounds sp_model_part_bounds(const sp_model *model, const sp_part *part)
{
    sp_bounds bounds = SP_BOUNDS_EMPTY;
    for (size_t i = 0; i < model->geometries.items[part->geometry].vertices.count; i++) {
        sp_vec3 point = sp_model_place_vertex(model, part, i, model->rest.items, model->weights.items);
        bounds = sp_bounds_join(bounds, (sp_bounds){point, point});
    }
    return bounds;
}

static void measure_bones(sp_skin *skin, const sp_geometry *geometry)
{
    for (size_t vertex = 0; vertex < geometry->vertices.count; vertex++) {
        const sp_influences *influences = &geometry->influences.items[vertex];
        sp_vec3 position = sp_vec3_of_floats(geometry->vertices.items[vertex].position);
        for (int i = 0; i < SP_MAX_INFLUENCES && influences->weights[i] > 0; i++) {
            sp_bone *bone = &skin->bones.items[influences->bones[i]];
            sp_vec3 point = sp_affine_apply(&bone->inverse_bind, position);
            bone->bounds = sp_bounds_join(bone->bounds, (sp_bounds){point, point});
        }
    }
}

static void measure_rest(sp_model *model)
{
    sp_trs *local = sp_alloc(model->frames.count, sizeof *local);
    for (size_t i = 0; i < model->frames.count; i++) {
        local[i] = model->frames.items[i].rest;
    }
    sp_array_resize(&model->rest, model->frames.count);
    sp_model_place_frames(model, local, model->rest.items);
    free(local);
}

void sp_model_measure(sp_model *model)
{
    measure_rest(model);
    SP_EACH (sp_geometry, geometry, &model->geometries) {
        sp_geometry_measure(geometry);
    }
    SP_EACH (sp_skin, skin, &model->skins) {
        SP_EACH (sp_bone, bone, &skin->bones) {
            bone->bounds = SP_BOUNDS_EMPTY;
        }
    }
    model->bounds = SP_BOUNDS_EMPTY;
    SP_EACH (const sp_part, part, &model->parts) {
        if (sp_model_shows_part(model, part)) {
            model->bounds = sp_bounds_join(model->bounds, sp_model_part_bounds(model, part));
        }
        if (part->skin != SP_NO_SKIN) {
            measure_bones(&model->skins.items[part->skin], &model->geometries.items[part->geometry]);
        }
    }
    if (sp_bounds_is_empty(&model->bounds)) {
        model->bounds = (sp_bounds){0};
    }
}

int sp_model_find_frame(const sp_model *model, const char *name)
{
    int found = SP_NO_FRAME;
    for (int i = (int)model->frames.count; !sp_is_empty(name) && i-- > 0;) {
        if (sp_same_name(model->frames.items[i].name, name)) {
            bool beats_found = found == SP_NO_FRAME || strcmp(model->frames.items[found].name, name) != 0;
            found = beats_found || strcmp(model->frames.items[i].name, name) == 0 ? i : found;
        }
    }
    return found;
}

const sp_model_camera *sp_model_find_camera(const sp_model *model, const char *name)
{
    const sp_model_camera *numbered = NULL;
    for (size_t i = 0; i < model->cameras.count; i++) {
        const sp_model_camera *camera = &model->cameras.items[i];
        if (sp_same_name(model->frames.items[camera->frame].name, name)) {
            return camera;
        }
        char by_number[32];
        snprintf(by_number, sizeof by_number, "Camera %zu", i + 1);
        numbered = sp_same_name(by_number, name) ? camera : numbered;
    }
    return numbered;
}

int sp_model_clump_count(const sp_model *model)
{
    int count = 0;
    SP_EACH (const sp_frame, frame, &model->frames) {
        count = frame->clump < count ? count : frame->clump + 1;
    }
    return count;
}

bool sp_model_set_morph(const sp_model *model, const char *name, double weight, float *weights)
{
    bool found = false;
    SP_EACH (const sp_part, part, &model->parts) {
        const sp_geometry *geometry = &model->geometries.items[part->geometry];
        for (size_t i = 0; i < geometry->morph_names.count; i++) {
            if (sp_same_name(geometry->morph_names.items[i], name)) {
                weights[part->first_weight + i] = (float)weight;
                found = true;
            }
        }
    }
    return found;
}

bool sp_model_frame_is_under(const sp_model *model, int frame, int ancestor)
{
    while (frame > ancestor) {
        frame = model->frames.items[frame].parent;
    }
    return frame == ancestor && frame != SP_NO_FRAME;
}

static void deinit_surfaces(sp_model *model)
{
    SP_EACH (sp_material, material, &model->materials) {
        free(material->name);
        free(material->pipeline);
    }
    SP_EACH (sp_texture, texture, &model->textures) {
        free(texture->path);
        sp_array_deinit(&texture->bytes);
    }
    SP_EACH (sp_uv_motion, motion, &model->uv_motions) {
        sp_array_deinit(&motion->keys);
    }
    sp_array_deinit(&model->uv_motions);
    sp_array_deinit(&model->materials);
    sp_array_deinit(&model->textures);
}

void sp_model_deinit(sp_model *model)
{
    SP_EACH (sp_frame, frame, &model->frames) {
        free(frame->name);
    }
    SP_EACH (sp_geometry, geometry, &model->geometries) {
        sp_geometry_deinit(geometry);
    }
    SP_EACH (sp_skin, skin, &model->skins) {
        sp_array_deinit(&skin->bones);
    }
    SP_EACH (sp_clip, clip, &model->clips) {
        sp_clip_deinit(clip);
    }
    deinit_surfaces(model);
    sp_array_deinit(&model->frames);
    sp_array_deinit(&model->parts);
    sp_array_deinit(&model->geometries);
    sp_array_deinit(&model->skins);
    sp_array_deinit(&model->clips);
    sp_array_deinit(&model->weights);
    sp_array_deinit(&model->lights);
    sp_array_deinit(&model->cameras);
    sp_geometry_deinit(&model->collision);
    sp_array_deinit(&model->rest);
    free(model->flaws);
    *model = (sp_model){0};
}
