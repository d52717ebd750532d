#include "formats/models/bend.h"

#include "core/memory.h"
#include "formats/models/assemble.h"

static const double bend_deg = 40;

static const sp_skin *skin_of(const sp_model *model, int geometry)
{
    SP_EACH (const sp_part, part, &model->parts) {
        if (part->geometry == geometry && part->skin != SP_NO_SKIN && model->skins.items[part->skin].bones.count > 0) {
            return &model->skins.items[part->skin];
        }
    }
    return NULL;
}

/// A bone runs to its first child. It turns about whichever of its X and Z lies more across that, lest it only twist.
static void bend_joints(const sp_model *model, const sp_skin *skin, sp_trs *local)
{
    sp_vec3 *runs = sp_alloc(model->frames.count, sizeof *runs);
    for (size_t i = model->frames.count; i-- > 1;) {
        runs[model->frames.items[i].parent] = sp_vec3_of_lanes(local[i].translation);
    }
    SP_EACH (const sp_bone, bone, &skin->bones) {
        sp_vec3 run = runs[bone->frame];
        sp_vec3 axis = fabs(run.x) > fmax(fabs(run.y), fabs(run.z)) ? (sp_vec3){0, 0, 1} : (sp_vec3){1, 0, 0};
        sp_quat rest = sp_quat_of_lanes(model->frames.items[bone->frame].rest.rotation);
        local[bone->frame].rotation =
            sp_lanes_of_quat(sp_quat_mul(rest, sp_quat_from_axis(axis, sp_radians(bend_deg))));
    }
    free(runs);
}

sp_affine *sp_bend_bones(const sp_model *model, int geometry)
{
    const sp_skin *skin = skin_of(model, geometry);
    if (!skin) {
        return NULL;
    }
    sp_trs *local = sp_alloc(model->frames.count, sizeof *local);
    sp_affine *placed = sp_alloc(model->frames.count, sizeof *placed);
    for (size_t i = 0; i < model->frames.count; i++) {
        local[i] = model->frames.items[i].rest;
    }
    bend_joints(model, skin, local);
    sp_model_place_frames(model, local, placed);
    sp_affine *bones = sp_alloc(skin->bones.count, sizeof *bones);
    for (size_t i = 0; i < skin->bones.count; i++) {
        bones[i] = sp_affine_mul(&placed[skin->bones.items[i].frame], &skin->bones.items[i].inverse_bind);
    }
    sp_affine to_geometry = sp_affine_inverse(&bones[0]);
    for (size_t i = 0; i < skin->bones.count; i++) {
        bones[i] = sp_affine_mul(&to_geometry, &bones[i]);
    }
    free(placed);
    free(local);
    return bones;
}

static sp_vec3 bent_point(sp_vec3 point, const sp_influences *influences, const sp_affine *bones)
{
    sp_vec3 sum = {0, 0, 0};
    for (int i = 0; i < SP_MAX_INFLUENCES && influences->weights[i] > 0; i++) {
        sp_vec3 moved = sp_affine_apply(&bones[influences->bones[i]], point);
        sum = sp_vec3_add_scaled(sum, moved, influences->weights[i] / (double)UINT16_MAX);
    }
    // A skin whose bones are scaled absurdly must not overflow the simplifier's floats.
    return sp_vec3_length(sum) < 1e15 ? sum : point;
}

float *sp_bend_vertices(const sp_geometry *geometry, const sp_affine *bones)
{
    float *points = sp_alloc(geometry->vertices.count, 3 * sizeof *points);
    for (size_t i = 0; i < geometry->vertices.count; i++) {
        sp_vec3 point = sp_vec3_of_floats(geometry->vertices.items[i].position);
        sp_store_vec3(&points[3 * i], bones ? bent_point(point, &geometry->influences.items[i], bones) : point);
    }
    return points;
}
