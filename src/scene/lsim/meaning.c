#include "scene/lsim/meaning.h"

#include "core/map.h"
#include "model/affine.h"
#include "scene/node.h"
#include "scene/transform.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static const double precision = 5e-7;
static const double most_scale = 1e6;
static const double most_intensity = 1e6;

/// The F0 of a surface with a Specular of 1 and no metal; shaders/lsim11.vert has the same.
static const double most_plain_f0 = 0.12;

double sp_lsim_number(float number, double least, double most)
{
    double value = 0;
    for (int digits = FLT_DIG; !isnan(number) && digits <= FLT_DECIMAL_DIG && (float)value != number; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, (double)number);
        value = sp_clamp(strtod(text, NULL), -FLT_MAX, FLT_MAX);
    }
    return sp_clamp(value, least, most);
}

static sp_vec3 vector_of(const float v[3], double limit)
{
    return (sp_vec3){sp_lsim_number(v[0], -limit, limit), sp_lsim_number(v[1], -limit, limit),
                     sp_lsim_number(v[2], -limit, limit)};
}

static void store(float out[3], sp_vec3 v)
{
    v = sp_vec3_limit(v, FLT_MAX);
    memcpy(out, (float[]){(float)v.x, (float)v.y, (float)v.z}, 3 * sizeof(float));
}

static sp_pose stored_pose(const sp_lsim_mesh *mesh)
{
    sp_vec3 turn = sp_vec3_scale(vector_of(mesh->rotation_deg, SP_WORLD_LIMIT), sp_radians(1));
    sp_quat rotation = sp_quat_mul(sp_quat_from_axis((sp_vec3){1, 0, 0}, turn.x), sp_quat_from_axis(SP_UP, turn.y));
    rotation = sp_quat_mul(rotation, sp_quat_from_axis((sp_vec3){0, 0, 1}, turn.z));
    return (sp_pose){vector_of(mesh->position, SP_WORLD_LIMIT), rotation, vector_of(mesh->scale, most_scale)};
}

sp_pose sp_lsim_pose_of(const sp_lsim_mesh *mesh, const sp_lsim_mesh *first)
{
    sp_pose own = stored_pose(mesh);
    sp_pose base = first ? stored_pose(first) : own;
    if (sp_pose_equal(&own, &base)) {
        return own;
    }
    sp_pose pose = sp_pose_combine(&base, &own);
    return (sp_pose){sp_vec3_limit(pose.position, SP_WORLD_LIMIT), pose.rotation,
                     sp_vec3_limit(pose.scale, most_scale)};
}

sp_pose sp_lsim_pose_under(const sp_pose *parent, const sp_pose *world)
{
    sp_pose stretch = {.rotation = SP_QUAT_IDENTITY, .scale = parent->scale};
    return (sp_pose){
        sp_vec3_limit(sp_pose_unapply(parent, world->position), SP_WORLD_LIMIT),
        sp_quat_mul(sp_quat_inverse(parent->rotation), world->rotation),
        sp_vec3_limit(sp_pose_unapply(&stretch, world->scale), most_scale),
    };
}

bool sp_lsim_can_hang(const sp_pose *parent, const sp_pose *world)
{
    sp_pose local = sp_lsim_pose_under(parent, world);
    sp_pose result = sp_pose_combine(parent, &local);
    return sp_lsim_poses_match(world, &result);
}

/// The same to within a float's precision.
static bool is_near(sp_vec3 a, sp_vec3 b)
{
    return sp_vec3_distance(a, b) <= precision * (1 + sp_vec3_length(a));
}

static bool turn_alike(sp_quat a, sp_quat b)
{
    sp_quat between = sp_quat_mul(sp_quat_inverse(a), b);
    return sp_vec3_length((sp_vec3){between.x, between.y, between.z}) <= precision;
}

bool sp_lsim_poses_match(const sp_pose *a, const sp_pose *b)
{
    return is_near(a->position, b->position) && turn_alike(a->rotation, b->rotation) && is_near(a->scale, b->scale);
}

/// As Rx · Ry · Rz.
static sp_vec3 degrees_of(sp_quat rotation)
{
    sp_vec3 x = sp_quat_rotate(rotation, (sp_vec3){1, 0, 0});
    sp_vec3 y = sp_quat_rotate(rotation, SP_UP);
    sp_vec3 z = sp_quat_rotate(rotation, (sp_vec3){0, 0, 1});
    double level = hypot(z.y, z.z);
    sp_vec3 turn = {atan2(-z.y, z.z), atan2(z.x, level), atan2(-y.x, x.x)};
    if (level < 1e-8) { // The first and the last turn are then about one axis.
        turn = (sp_vec3){atan2(y.z, y.y), turn.y, 0};
    }
    return sp_vec3_scale(turn, sp_degrees(1));
}

void sp_lsim_set_pose(sp_lsim_mesh *mesh, const sp_pose *pose)
{
    sp_pose old = stored_pose(mesh);
    if (!is_near(old.position, pose->position)) {
        store(mesh->position, pose->position);
    }
    if (!turn_alike(old.rotation, pose->rotation)) {
        store(mesh->rotation_deg, degrees_of(pose->rotation));
    }
    if (!is_near(old.scale, pose->scale)) {
        store(mesh->scale, pose->scale);
    }
    sp_pose fresh = stored_pose(mesh);
    sp_affine matrix = sp_affine_of_pose(&fresh);
    for (size_t column = 0; column < 4; column++) {
        store(&mesh->matrix[4 * column], sp_affine_column(&matrix, (int)column));
        mesh->matrix[4 * column + 3] = column == 3 ? 1 : 0;
    }
}

static void cut_rings_and_deep_links(int *parents, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int above = parents[i];
        for (int depth = 2; above != SP_LSIM_TOP_LEVEL && above != (int)i && depth < SP_MAX_HIERARCHY_DEPTH; depth++) {
            above = parents[above];
        }
        parents[i] = above == SP_LSIM_TOP_LEVEL ? parents[i] : SP_LSIM_TOP_LEVEL;
    }
}

int *sp_lsim_find_parents(const sp_lsim_mesh *meshes, size_t count, sp_arena *arena)
{
    sp_map places = {0};
    for (size_t i = count; i-- > 0;) {
        sp_map_put(&places, meshes[i].id + 1U, i);
    }
    int *parents = sp_arena_alloc(arena, count * sizeof *parents);
    for (size_t i = 0; i < count; i++) {
        const uint64_t *place = sp_map_find(&places, meshes[i].parent + 1U);
        parents[i] = place && meshes[i].parent != SP_LSIM_NO_PARENT ? (int)*place : SP_LSIM_TOP_LEVEL;
    }
    sp_map_deinit(&places);
    cut_rings_and_deep_links(parents, count);
    return parents;
}

static sp_color color_of(const float c[4], double most)
{
    return (sp_color){sp_lsim_number(c[0], 0, most), sp_lsim_number(c[1], 0, most), sp_lsim_number(c[2], 0, most),
                      sp_lsim_number(c[3], 0, 1)};
}

static bool is_same_color(sp_color a, sp_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static void store_color(float out[4], sp_color color, double factor)
{
    store(out, sp_vec3_scale((sp_vec3){color.r, color.g, color.b}, factor));
    out[3] = (float)color.a;
}

sp_lsim_finish sp_lsim_finish_of(const sp_lsim_mesh *mesh)
{
    double f0 = sp_lsim_number(mesh->f0, 0, 1);
    return (sp_lsim_finish){color_of(mesh->color, 1), sp_lsim_number(mesh->roughness, 0, 1),
                            fmin(f0 / most_plain_f0, 1), sp_clamp((f0 - most_plain_f0) / (1 - most_plain_f0), 0, 1)};
}

void sp_lsim_set_finish(sp_lsim_mesh *mesh, const sp_lsim_finish *finish)
{
    sp_lsim_finish old = sp_lsim_finish_of(mesh);
    if (!is_same_color(old.color, finish->color)) {
        store_color(mesh->color, finish->color, 1);
    }
    if (old.roughness != finish->roughness) {
        mesh->roughness = (float)finish->roughness;
    }
    if (old.specular != finish->specular || old.metallic != finish->metallic) {
        mesh->f0 = (float)sp_lerp(most_plain_f0 * finish->specular, 1, finish->metallic);
    }
}

sp_lsim_lamp sp_lsim_lamp_of(const sp_lsim_light *light)
{
    sp_color color = color_of(light->color, most_intensity);
    double peak = fmax(fmax(color.r, color.g), fmax(color.b, 1));
    sp_vec3 direction = sp_vec3_normalize(vector_of(light->direction, SP_WORLD_LIMIT));
    double most_attenuation_scale = SP_LSIM_ENDLESS_RADIUS / SP_LSIM_UNIT_RADIUS - 1;
    sp_lsim_lamp lamp = {
        .position = vector_of(light->position, SP_WORLD_LIMIT),
        .direction = sp_vec3_length(direction) > 0 ? direction : (sp_vec3){0, -1, 0},
        .is_spot = light->type != SP_LSIM_POINT,
        .spot.light.color = {color.r / peak, color.g / peak, color.b / peak, color.a},
        .spot.light.intensity = fmin(sp_lsim_number(light->intensity, 0, most_intensity) * peak, most_intensity),
        .spot.light.radius = SP_LSIM_UNIT_RADIUS * sp_lsim_number(light->attenuation_scale, 0, most_attenuation_scale),
        .spot.angle_deg = sp_clamp(sp_degrees(sp_lsim_number(light->spot_angle, 0, SP_PI)), 0.1, 90),
        .spot.softness = 0.1,
    };
    if (light->type == SP_LSIM_DIRECTIONAL) {
        lamp.spot.light.radius = SP_LSIM_ENDLESS_RADIUS;
        lamp.spot.angle_deg = 90;
    }
    return lamp;
}

static sp_lsim_light_type type_of(const sp_lsim_lamp *lamp)
{
    if (!lamp->is_spot) {
        return SP_LSIM_POINT;
    }
    return lamp->spot.light.radius >= SP_LSIM_ENDLESS_RADIUS ? SP_LSIM_DIRECTIONAL : SP_LSIM_SPOT;
}

void sp_lsim_set_lamp(sp_lsim_light *light, const sp_lsim_lamp *lamp, bool has_intensity)
{
    light->type = type_of(lamp);
    sp_lsim_lamp old = sp_lsim_lamp_of(light);
    const sp_point_light *shine = &lamp->spot.light;
    if (!is_near(old.position, lamp->position)) {
        store(light->position, lamp->position);
    }
    if (lamp->is_spot && !is_near(old.direction, lamp->direction)) {
        store(light->direction, lamp->direction);
    }
    if (!is_same_color(old.spot.light.color, shine->color) || old.spot.light.intensity != shine->intensity ||
        (!has_intensity && light->intensity != 1)) {
        store_color(light->color, shine->color, has_intensity ? 1 : shine->intensity);
        light->intensity = (float)shine->intensity;
    }
    if (old.spot.light.radius != shine->radius) {
        light->attenuation_scale = (float)(shine->radius / SP_LSIM_UNIT_RADIUS);
    }
    if (light->type == SP_LSIM_SPOT && old.spot.angle_deg != lamp->spot.angle_deg) {
        light->spot_angle = (float)sp_radians(lamp->spot.angle_deg);
    }
}
