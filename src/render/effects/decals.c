#include "render/effects/decals.h"

#include "ecs/query.h"
#include "render/color.h"

/// In metres; a box with a shorter side holds nothing.
static const double least_side = 1e-4;

/// In pixels.
static const double least_width = 1.5;

typedef struct sp_seen_decal {
    sp_effect_uniforms uniforms;
    sp_asset_id image;
} seen_decal;

static void gather(sp_decals *decals, const sp_effect_stage *stage, const sp_decal *decal, const sp_pose *pose,
                   double presence)
{
    const sp_eye *eye = stage->eye;
    sp_vec3 own_half = {decal->size.x / 2, decal->depth, decal->size.y / 2};
    sp_vec3 half = sp_vec3_mul(own_half, pose->scale);
    sp_bounds own = sp_bounds_around((sp_vec3){0, 0, 0}, own_half);
    sp_bounds bounds = sp_bounds_posed(&own, pose);
    double pixel = sp_bounds_distance(&bounds, eye->position) * eye->pixel_size;
    if (presence <= 0 || fmin(fmin(fabs(half.x), fabs(half.y)), fabs(half.z)) < least_side ||
        2 * sp_vec3_length(half) < least_width * pixel || !sp_eye_sees(eye, &bounds)) {
        return;
    }
    seen_decal seen = {.image = sp_effect_image(stage, decal->texture)};
    float(*rows)[4] = seen.uniforms.own;
    sp_vec3 centre = sp_vec3_sub(pose->position, eye->position);
    const sp_vec3 axes[] = {{1 / half.x, 0, 0}, {0, 1 / half.y, 0}, {0, 0, 1 / half.z}};
    for (int i = 0; i < 3; i++) {
        sp_vec3 axis = sp_quat_rotate(pose->rotation, axes[i]);
        sp_store_vec4(rows[i], axis, -sp_vec3_dot(axis, centre));
    }
    sp_screen_box box = sp_eye_project(eye, &bounds);
    sp_vec2 span = sp_effect_image_span(seen.image, decal->shape);
    sp_store_vec4(rows[3], (sp_vec3){fmax(box.min.x, -1), fmax(box.min.y, -1), fmin(box.max.x, 1)}, fmin(box.max.y, 1));
    sp_store_vec4(rows[4], sp_color_to_linear(decal->color), decal->color.a * presence);
    sp_store_vec3(rows[5], (sp_vec3){span.x, span.y, decal->glow});
    sp_array_push(&decals->seen, seen);
}

bool sp_decals_gather(sp_decals *decals, const sp_effect_stage *stage)
{
    decals->seen.count = 0;
    for (sp_query q = SP_QUERY(stage->world, &sp_decal_component); sp_query_next(&q);) {
        sp_pose pose;
        if (sp_effect_pose(stage, q.entity, &pose)) {
            gather(decals, stage, q.items[0], &pose, 1);
        }
    }
    SP_EACH (const sp_mark, mark, &sp_effects_of(stage->world)->marks) {
        gather(decals, stage, &mark->decal, &mark->pose,
               fmin(3 * (mark->end - stage->now) / (mark->end - mark->start), 1));
    }
    return decals->seen.count > 0;
}

void sp_decals_draw(const sp_decals *decals, sp_effect_stage *stage)
{
    SP_EACH (seen_decal, seen, &decals->seen) {
        if (sp_effect_bind_image(stage, seen->image)) {
            sp_effect_set_uniforms(stage, &seen->uniforms);
            sp_effect_draw(stage, SP_SHADER_DECAL, 0, 6);
        }
    }
}

void sp_decals_deinit(sp_decals *decals)
{
    sp_array_deinit(&decals->seen);
}
