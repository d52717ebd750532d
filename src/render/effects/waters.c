#include "render/effects/waters.h"

#include "render/color.h"

enum {
    MOST_CELLS = 96, ///< Along a side, before the quality's share.
    FIRST_WAVE_ROW = 4,
};

/// Each has a heading in radians, and shares of the surface's wave length and height. The lengths have no common
/// measure, so the pattern keeps changing.
static const struct {
    double heading, length, height;
} waves[] = {
    {0.3, 1, 0.36}, {1.75, 0.71, 0.26}, {-1.1, 0.47, 0.17}, {2.9, 0.31, 0.11}, {0.95, 0.19, 0.06}, {-2.2, 0.13, 0.04},
};

static const double gravity = 9.81;

typedef struct sp_seen_water {
    sp_effect_uniforms uniforms;
    double distance;
    size_t order, cells;
    bool holds_eye;
} seen_water;

/// Returns the height of the waves where the eye is. Phases are measured from there, which keeps them small.
static double describe_waves(const sp_effect_stage *stage, const sp_water_surface *surface, float (*rows)[4])
{
    double height = 0;
    for (size_t i = 0; i < SP_COUNT(waves); i++) {
        double number = 2 * SP_PI / (surface->wave_length * waves[i].length);
        sp_vec2 way = {number * cos(waves[i].heading), number * sin(waves[i].heading)};
        double phase = way.x * stage->eye->position.x + way.y * stage->eye->position.z -
                       sqrt(gravity * number) * surface->wave_speed * stage->now;
        double amplitude = surface->wave_height * waves[i].height / 2;
        sp_store_vec4(rows[i], (sp_vec3){way.x, way.y, sp_wrap_angle(phase)}, amplitude);
        height += amplitude * sin(phase);
    }
    return height;
}

static void gather(sp_waters *waters, const sp_effect_stage *stage, const sp_water_surface *surface,
                   const sp_pose *pose)
{
    sp_vec3 half = sp_vec3_mul(surface->half_size, pose->scale);
    half = (sp_vec3){fabs(half.x), fabs(half.y), fabs(half.z)};
    sp_vec3 turned = sp_quat_rotate(pose->rotation, (sp_vec3){1, 0, 0});
    double yaw = atan2(turned.z, turned.x);
    sp_vec3 across = {cos(yaw), 0, sin(yaw)};
    sp_vec3 along = {-across.z, 0, across.x};
    sp_vec3 reach = {sp_box_reach(half, across), half.y + surface->wave_height, sp_box_reach(half, along)};
    sp_bounds bounds = sp_bounds_around(pose->position, reach);
    if (half.x == 0 || half.z == 0 || !sp_eye_sees(stage->eye, &bounds)) {
        return;
    }
    seen_water seen = {.distance = sp_bounds_distance(&bounds, stage->eye->position), .order = waters->seen.count};
    float(*rows)[4] = seen.uniforms.own;
    sp_vec3 top = sp_vec3_sub(sp_vec3_add_scaled(pose->position, SP_UP, half.y), stage->eye->position);
    double swell = describe_waves(stage, surface, rows + FIRST_WAVE_ROW);
    double x = sp_vec3_dot(top, across) / half.x;
    double z = sp_vec3_dot(top, along) / half.z;
    bool is_within = (surface->is_round ? hypot(x, z) : fmax(fabs(x), fabs(z))) <= 1;
    seen.holds_eye = is_within && top.y + swell > 0 && top.y < 2 * half.y;

    double side = 2 * fmax(half.x, half.z);
    seen.cells = (size_t)sp_clamp(8 * side / surface->wave_length, 12, MOST_CELLS * stage->share);
    sp_store_vec4(rows[0], top, (double)seen.cells);
    sp_store_vec4(rows[1], (sp_vec3){across.x * half.x, across.z * half.x, along.x * half.z}, along.z * half.z);
    sp_store_vec4(rows[2], sp_color_to_linear(surface->color), 1 / surface->clarity);
    sp_store_vec3(rows[3], (sp_vec3){surface->is_round, side / (double)seen.cells, seen.holds_eye});
    sp_array_push(&waters->seen, seen);
}

static int compare_far_to_near(const void *left, const void *right)
{
    const seen_water *a = left;
    const seen_water *b = right;
    if (a->distance != b->distance) {
        return a->distance > b->distance ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

bool sp_waters_gather(sp_waters *waters, const sp_effect_stage *stage)
{
    waters->seen.count = 0;
    SP_EACH (const sp_pool_of_water, water, &sp_effects_of(stage->world)->waters) {
        sp_pose pose;
        if (sp_effect_pose(stage, water->entity, &pose)) {
            gather(waters, stage, &water->surface, &pose);
        }
    }
    if (waters->seen.count > 1) {
        qsort(waters->seen.items, waters->seen.count, sizeof(seen_water), compare_far_to_near);
    }
    return waters->seen.count > 0;
}

void sp_waters_draw_surfaces(const sp_waters *waters, sp_effect_stage *stage)
{
    SP_EACH (seen_water, seen, &waters->seen) {
        sp_effect_set_uniforms(stage, &seen->uniforms);
        sp_effect_draw(stage, SP_SHADER_WATER, 0, 6 * seen->cells * seen->cells);
    }
}

static seen_water *around_eye(const sp_waters *waters)
{
    SP_EACH (seen_water, seen, &waters->seen) {
        if (seen->holds_eye) {
            return seen;
        }
    }
    return NULL;
}

bool sp_waters_hold_eye(const sp_waters *waters)
{
    return around_eye(waters) != NULL;
}

void sp_waters_draw_murk(const sp_waters *waters, sp_effect_stage *stage)
{
    seen_water *seen = around_eye(waters);
    if (seen) {
        sp_effect_set_uniforms(stage, &seen->uniforms);
        sp_gpu_layer_bind(sp_gpu_target_read_depths(stage->target), SP_EFFECT_DEPTH_UNIT);
        sp_effect_draw(stage, SP_SHADER_MURK, 0, 3);
    }
}

void sp_waters_deinit(sp_waters *waters)
{
    sp_array_deinit(&waters->seen);
}
