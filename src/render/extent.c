#include "render/extent.h"

/// Every animated entity is measured whether it is seen or not, so this works in lanes of floats.
typedef struct extent {
    float min[3], max[3];
    const sp_posture *posture;
    bool moving;
} extent;

static sp_lanes magnitudes(sp_lanes v)
{
    typedef int32_t bits __attribute__((vector_size(16)));
    return (sp_lanes)((bits)v & INT32_MAX);
}

static void add_placed_box(extent *e, const sp_affine *place, sp_lanes centre, sp_lanes half_size)
{
    for (int axis = 0; axis < 3; axis++) {
        float middle = sp_lanes_dot(place->rows[axis], centre);
        float reach = sp_lanes_dot(magnitudes(place->rows[axis]), half_size);
        e->min[axis] = middle - reach < e->min[axis] ? middle - reach : e->min[axis];
        e->max[axis] = middle + reach > e->max[axis] ? middle + reach : e->max[axis];
    }
}

static void add_box(extent *e, int frame, const sp_bounds *box, float margin)
{
    if (sp_bounds_is_empty(box)) {
        return;
    }
    sp_lanes centre = sp_lanes_of_vec3(sp_bounds_centre(box)) + (sp_lanes){0, 0, 0, 1};
    sp_lanes half_size = sp_lanes_of_vec3(sp_bounds_half_size(box)) + (sp_lanes){margin, margin, margin, 0};
    add_placed_box(e, &e->posture->frames[frame], centre, half_size);
    if (e->moving) {
        add_placed_box(e, &e->posture->previous[frame], centre, half_size);
    }
}

static float morph_margin(const sp_posture *posture, const sp_part *part, const sp_stocked_model *stocked)
{
    const float *reach = stocked->geometries.items[part->geometry].morph_reach;
    float margin = 0;
    for (size_t i = 0; i < posture->model->geometries.items[part->geometry].morph_names.count; i++) {
        margin += fabsf(posture->weights[part->first_weight + i]) * reach[i];
    }
    return margin;
}

sp_bounds sp_extent_of_posture(const sp_posture *posture, const sp_stocked_model *stocked, bool moving)
{
    const sp_model *model = posture->model;
    extent e = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, posture, moving};
    float skin_margin = 0;
    SP_EACH (const sp_part, part, &model->parts) {
        float margin = morph_margin(posture, part, stocked);
        if (part->skin == SP_NO_SKIN) {
            add_box(&e, part->frame, &model->geometries.items[part->geometry].bounds, margin);
        } else {
            skin_margin = fmaxf(skin_margin, margin);
        }
    }
    SP_EACH (const sp_skin, skin, &model->skins) {
        SP_EACH (const sp_bone, bone, &skin->bones) {
            float margin = skin_margin > 0 ? skin_margin * sp_largest_stretch(&bone->inverse_bind) : 0;
            add_box(&e, bone->frame, &bone->bounds, margin);
        }
    }
    return (sp_bounds){sp_vec3_of_floats(e.min), sp_vec3_of_floats(e.max)};
}
