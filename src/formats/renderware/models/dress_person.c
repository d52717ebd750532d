// A person's file may be bound lying down, since every animation turns the root bone, and has its origin at the hips.
// Animations face +Y. This stands it on its feet, facing as the engine's characters do.
#include "formats/models/assemble.h"
#include "formats/renderware/models/import.h"
#include "model/words.h"

/// Such as "Bip01 L Thigh"; `side` is "" for a bone in the middle.
static int find_bone(const sp_model *model, const sp_skin *skin, const char *side, const char *name)
{
    SP_EACH (const sp_bone, bone, &skin->bones) {
        sp_words words = sp_words_of(model->frames.items[bone->frame].name);
        sp_words_take(&words, "bip");
        if ((sp_is_empty(side) || sp_words_take(&words, side)) && sp_words_spell(&words, name)) {
            return bone->frame;
        }
    }
    return SP_NO_FRAME;
}

static sp_vec3 nearest_axis(sp_vec3 v)
{
    if (fabs(v.x) >= fmax(fabs(v.y), fabs(v.z))) {
        return (sp_vec3){copysign(1, v.x), 0, 0};
    }
    return fabs(v.y) >= fabs(v.z) ? (sp_vec3){0, copysign(1, v.y), 0} : (sp_vec3){0, 0, copysign(1, v.z)};
}

/// Turns the bone about itself, so that in model space `up` comes to lie along Y, and `right` along X.
static void turn_upright(sp_model *model, int root, sp_vec3 up, sp_vec3 right)
{
    sp_affine turn = {{sp_lanes_of_vec3(right), sp_lanes_of_vec3(up), sp_lanes_of_vec3(sp_vec3_cross(right, up))}};
    sp_affine turned = sp_affine_mul(&turn, &model->rest.items[root]);
    sp_affine to_parent = sp_affine_inverse(&model->rest.items[model->frames.items[root].parent]);
    sp_affine local = sp_affine_mul(&to_parent, &turned);
    model->frames.items[root].rest.rotation = sp_trs_of_affine(&local).rotation;
}

void sp_rw_dress_person(sp_model *model)
{
    if (model->skins.count == 0) {
        return;
    }
    const sp_skin *skin = model->skins.items;
    int head = find_bone(model, skin, "", "head");
    int left = find_bone(model, skin, "l", "thigh");
    int right = find_bone(model, skin, "r", "thigh");
    if (head == SP_NO_FRAME || left == SP_NO_FRAME || right == SP_NO_FRAME) {
        return;
    }
    sp_vec3 left_hip = sp_affine_origin(&model->rest.items[left]);
    sp_vec3 up = nearest_axis(sp_vec3_sub(sp_affine_origin(&model->rest.items[head]), left_hip));
    sp_vec3 across = nearest_axis(sp_vec3_sub(sp_affine_origin(&model->rest.items[right]), left_hip));
    if (sp_vec3_dot(up, across) != 0) {
        return;
    }
    turn_upright(model, skin->bones.items[0].frame, up, across);
    sp_trs *first = &model->frames.items[0].rest;
    first->rotation = sp_lanes_of_quat(sp_quat_mul(sp_quat_from_axis(SP_UP, SP_PI), sp_quat_of_lanes(first->rotation)));
    sp_model_measure(model);
    first->translation[1] -= (float)model->bounds.min.y;
}
