#include "render/posing.h"

#include "render/extent.h"
#include "render/eye.h"
#include "render/uniforms.h"

#define NO_ROW UINT32_MAX

/// An instance that is being posed.
typedef struct subject {
    const sp_instance *instance;
    const sp_posture *posture; ///< NULL at rest.
    sp_affine place;           ///< From model space to the world, measured from the eye.
} subject;

void sp_posing_begin(sp_posing *posing, const sp_world *world, sp_stock *stock, sp_vec3 origin, double alpha)
{
    posing->world = world;
    posing->stock = stock;
    posing->origin = origin;
    posing->tick = sp_simulation_of(world)->tick;
    posing->alpha = alpha;
    posing->frame++;
    posing->parts.count = posing->table.count = posing->uploaded_rows = 0;
}

static subject subject_of(const sp_posing *posing, const sp_instance *instance)
{
    sp_basis axes = sp_basis_of(instance->pose.rotation);
    sp_vec3 scale = instance->pose.scale;
    sp_vec3 x = sp_vec3_scale(axes.x, scale.x);
    sp_vec3 y = sp_vec3_scale(axes.y, scale.y);
    sp_vec3 z = sp_vec3_scale(axes.z, scale.z);
    sp_vec3 at = sp_vec3_sub(instance->pose.position, posing->origin);
    return (subject){
        .instance = instance,
        .posture = instance->has_posture ? sp_get(posing->world, instance->entity, &sp_posture_component) : NULL,
        .place = {{
            {(float)x.x, (float)y.x, (float)z.x, (float)at.x},
            {(float)x.y, (float)y.y, (float)z.y, (float)at.y},
            {(float)x.z, (float)y.z, (float)z.z, (float)at.z},
        }},
    };
}

static sp_affine frame_of(const sp_posing *posing, const subject *s, int frame)
{
    return s->posture ? sp_posture_blend(s->posture, frame, posing->tick, posing->alpha)
                      : s->instance->model->rest.items[frame];
}

static sp_affine bone_in_model(const sp_posing *posing, const subject *s, const sp_bone *bone)
{
    sp_affine frame = frame_of(posing, s, bone->frame);
    return sp_affine_mul(&frame, &bone->inverse_bind);
}

/// Returns the row of the skin's first bone. Parts that share a skin share its rows.
static uint32_t add_bones(sp_posing *posing, const subject *s, int skin)
{
    uint32_t *first = &posing->skin_rows.items[skin];
    if (*first != NO_ROW) {
        return *first;
    }
    *first = (uint32_t)posing->table.count;
    SP_EACH (const sp_bone, bone, &s->instance->model->skins.items[skin].bones) {
        sp_affine placed = {0};
        if (!sp_bounds_is_empty(&bone->bounds)) {
            sp_affine in_model = bone_in_model(posing, s, bone);
            placed = sp_affine_mul(&s->place, &in_model);
        }
        for (int i = 0; i < 3; i++) {
            sp_array_push(&posing->table, placed.rows[i]);
        }
    }
    return *first;
}

static void add_morphs(sp_posing *posing, sp_posed_part *posed, const float *weights)
{
    posed->first_morph = (uint32_t)posing->table.count;
    for (size_t target = 0; target < posed->geometry->morph_names.count; target++) {
        if (weights[target] != 0) {
            sp_array_push(&posing->table, (sp_lanes){weights[target], (float)target, 0, 0});
            posed->morph_count++;
        }
    }
}

/// From a part's geometry to model space. For a skin, one bone speaks for all in matters of size and handedness.
static sp_affine part_in_model(const sp_posing *posing, const subject *s, const sp_part *part)
{
    const sp_model *model = s->instance->model;
    if (part->skin == SP_NO_SKIN) {
        return frame_of(posing, s, part->frame);
    }
    uint16_t bone = model->geometries.items[part->geometry].influences.items[0].bones[0];
    return bone_in_model(posing, s, &model->skins.items[part->skin].bones.items[bone]);
}

static void pose_part(sp_posing *posing, const subject *s, const sp_part *part, sp_stocked_geometry *stocked)
{
    const sp_instance *instance = s->instance;
    const sp_model *model = instance->model;
    sp_posed_part posed = {
        .instance = instance,
        .source = part,
        .geometry = &model->geometries.items[part->geometry],
        .stocked = stocked,
        .glow = s->posture ? s->posture->glow : NULL,
        .bounds = instance->bounds,
        .skinned = part->skin != SP_NO_SKIN,
    };
    if (posed.geometry->indices.count == 0) {
        return;
    }
    sp_affine in_model = part_in_model(posing, s, part);
    posed.place = sp_affine_mul(&s->place, &in_model);
    posed.scale = sp_largest_stretch(&posed.place);
    posed.mirrored = instance->mirrored != (sp_affine_determinant(&in_model) < 0);
    if (posed.skinned) {
        posed.first_bone = add_bones(posing, s, part->skin);
    } else if (!(posed.scale > 0)) {
        return;
    }
    if (posed.geometry->morph_names.count > 0) {
        add_morphs(posing, &posed, (s->posture ? s->posture->weights : model->weights.items) + part->first_weight);
    }
    if (model->parts.count > 1 && !posed.skinned && posed.morph_count == 0) {
        sp_bounds from_eye = sp_affine_bounds(&posed.place, &posed.geometry->bounds);
        posed.bounds =
            (sp_bounds){sp_vec3_add(from_eye.min, posing->origin), sp_vec3_add(from_eye.max, posing->origin)};
    }
    sp_array_push(&posing->parts, posed);
}

sp_posed_run sp_posing_pose(sp_posing *posing, const sp_instance *instance)
{
    if (instance->entity.index >= posing->runs.count) {
        sp_array_resize(&posing->runs, (size_t)instance->entity.index + 1);
    }
    sp_posed_run *run = &posing->runs.items[instance->entity.index];
    if (run->frame == posing->frame) {
        return *run;
    }
    posing->skin_rows.count = 0;
    for (size_t i = 0; i < instance->model->skins.count; i++) {
        sp_array_push(&posing->skin_rows, NO_ROW);
    }
    uint32_t first = (uint32_t)posing->parts.count;
    subject s = subject_of(posing, instance);
    sp_stocked_geometry *stocked = sp_stock_model(posing->stock, instance->model_id)->geometries.items;
    SP_EACH (const sp_part, part, &instance->model->parts) {
        pose_part(posing, &s, part, &stocked[part->geometry]);
    }
    *run = (sp_posed_run){first, (uint32_t)posing->parts.count - first, posing->frame};
    return *run;
}

double sp_posing_distance_to_skin(const sp_posing *posing, const sp_instance *instance)
{
    subject s = subject_of(posing, instance);
    double nearest = INFINITY;
    SP_EACH (const sp_skin, skin, &instance->model->skins) {
        SP_EACH (const sp_bone, bone, &skin->bones) {
            if (!sp_bounds_is_empty(&bone->bounds)) {
                sp_affine frame = frame_of(posing, &s, bone->frame);
                sp_affine placed = sp_affine_mul(&s.place, &frame);
                sp_bounds from_eye = sp_affine_bounds(&placed, &bone->bounds);
                nearest = sp_lesser(nearest, sp_bounds_distance(&from_eye, (sp_vec3){0, 0, 0}));
            }
        }
    }
    return nearest;
}

void sp_posing_bind(sp_posing *posing)
{
    if (posing->table.count > posing->uploaded_rows) {
        sp_gpu_buffer_extend(&posing->table_buffer, posing->table.items, posing->uploaded_rows * sizeof(sp_lanes),
                             posing->table.count * sizeof(sp_lanes));
        sp_gpu_buffer_bind_table(&posing->table_buffer, SP_GPU_TABLE_VEC4, SP_POSING_TABLE_UNIT);
        posing->uploaded_rows = posing->table.count;
    }
}

void sp_posing_deinit(sp_posing *posing)
{
    sp_array_deinit(&posing->parts);
    sp_array_deinit(&posing->runs);
    sp_array_deinit(&posing->skin_rows);
    sp_array_deinit(&posing->table);
    sp_gpu_buffer_deinit(&posing->table_buffer);
}
