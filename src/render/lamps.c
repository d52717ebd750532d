// The table has three rows for each lamp, in sun space: its place, with 1 / radius squared; its light; and a plane
// whose value along the way from the lamp is how far into its cone that way lies. Lamp 0 is dark.
#include "render/lamps.h"

#include "core/memory.h"
#include "render/color.h"
#include "scene/light.h"
#include "scene/placement.h"

static const double least_radius = 1e-3;

/// Beyond this much fog (in units that each leave 37%), a lamp's light is lost.
static const double hiding_fog = 6;

static sp_bounds bounds_of(sp_vec3 position, double radius)
{
    return sp_bounds_around(position, (sp_vec3){radius, radius, radius});
}

/// A spot light starts with a point light.
static const sp_point_light *light_of(const sp_world *world, sp_entity entity, uint32_t id)
{
    return sp_get(world, entity, id % 2 ? &sp_spot_light_component : &sp_point_light_component);
}

static void refresh(sp_lamps *lamps, const sp_world *world, sp_entity entity, uint32_t id)
{
    const sp_point_light *light = light_of(world, entity, id);
    const sp_placement *placement = light ? sp_get(world, entity, &sp_placement_component) : NULL;
    sp_vec3 position = placement ? sp_pose_apply(&placement->pose, light->offset) : (sp_vec3){0, 0, 0};
    if (!placement || !placement->placed || placement->hidden || light->intensity <= 0 ||
        light->radius < least_radius || !(sp_vec3_length(position) < 1e15)) {
        sp_spatial_remove(&lamps->index, id);
        return;
    }
    if (entity.index >= lamps->entities.count) {
        sp_array_resize(&lamps->entities, (size_t)entity.index + 1);
    }
    lamps->entities.items[entity.index] = entity;
    sp_vec3 before = sp_pose_apply(&placement->previous, light->offset);
    sp_bounds whole_move = sp_bounds_join(bounds_of(sp_vec3_length(before) < 1e15 ? before : position, light->radius),
                                          bounds_of(position, light->radius));
    sp_spatial_put(&lamps->index, id, &whole_move);
}

void sp_lamps_update(sp_lamps *lamps, const sp_world *world)
{
    for (sp_entity entity; sp_changes_next(world, &sp_point_light_component, &lamps->point_changes, &entity);) {
        refresh(lamps, world, entity, 2 * entity.index);
    }
    for (sp_entity entity; sp_changes_next(world, &sp_spot_light_component, &lamps->spot_changes, &entity);) {
        refresh(lamps, world, entity, 2 * entity.index + 1);
    }
    for (sp_entity entity; sp_changes_next(world, &sp_placement_component, &lamps->placement_changes, &entity);) {
        refresh(lamps, world, entity, 2 * entity.index);
        refresh(lamps, world, entity, 2 * entity.index + 1);
    }
    sp_spatial_refit(&lamps->index);
}

static void aim(sp_lamp *shining, const sp_spot_light *spot, sp_quat rotation)
{
    double angle = sp_radians(spot->angle_deg);
    shining->direction = sp_quat_rotate(rotation, (sp_vec3){0, 0, -1});
    shining->cos_outer = cos(angle);
    shining->cos_inner = cos(angle * (1 - spot->softness));
    // The least ball round a cone passes through its tip if it is narrow, and is centred in its rim if it is wide.
    double along = shining->radius * (angle < SP_PI / 4 ? 0.5 / cos(angle) : cos(angle));
    shining->reach.centre = sp_vec3_add_scaled(shining->position, shining->direction, along);
    shining->reach.radius = angle < SP_PI / 4 ? along : shining->radius * sin(angle);
}

/// False if it is switched off.
static bool describe(const sp_world *world, sp_entity entity, uint32_t id, double alpha, sp_lamp *shining)
{
    const sp_point_light *light = light_of(world, entity, id);
    double level = light->only_at_night ? sp_sky_of(world)->night_lights : 1;
    if (level == 0) {
        return false;
    }
    const sp_placement *placement = sp_get(world, entity, &sp_placement_component);
    sp_pose pose = sp_placement_blend(placement, sp_simulation_of(world)->tick, alpha);
    *shining = (sp_lamp){
        .position = sp_pose_apply(&pose, light->offset),
        .light = sp_vec3_scale(sp_color_to_linear(light->color), light->intensity * level),
        .shown = sp_vec3_scale(sp_color_channels(light->color), light->intensity * level),
        .radius = light->radius,
        .id = id,
    };
    shining->reach = (sp_reach){shining->position, light->radius};
    if (id % 2) {
        aim(shining, (const sp_spot_light *)light, pose.rotation);
    }
    return true;
}

/// Only fog that is even, or that both the eye and the lamp lie low in, is counted on.
static bool is_lost_in_fog(const sp_sky *sky, const sp_eye *eye, const sp_lamp *shining)
{
    double highest = fmax(eye->position.y, shining->position.y + shining->radius) - sky->fog_base;
    double thinning = sky->fog_height > 0 ? exp(-fmax(highest, 0) / sky->fog_height) : 1;
    return (shining->distance - shining->radius) * sky->fog_density * thinning > hiding_fog;
}

static int compare_lamps(const void *left, const void *right)
{
    const sp_lamp *a = left;
    const sp_lamp *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return (a->id > b->id) - (a->id < b->id);
}

void sp_lamps_choose(sp_lamps *lamps, const sp_world *world, double alpha, const sp_eye *eye,
                     const sp_occlusion *occlusion, int limit)
{
    lamps->shining.count = 0;
    lamps->found.count = 0;
    sp_spatial_find(&lamps->index, sp_eye_sees, eye, &lamps->found);
    SP_EACH (const uint32_t, id, &lamps->found) {
        sp_lamp seen;
        if (!describe(world, lamps->entities.items[*id / 2], *id, alpha, &seen)) {
            continue;
        }
        sp_bounds bounds = bounds_of(seen.reach.centre, seen.reach.radius);
        seen.distance = sp_vec3_distance(seen.position, eye->position);
        seen.reach.on_screen = sp_eye_project(eye, &bounds);
        if (sp_eye_sees(eye, &bounds) && !sp_occlusion_hides(occlusion, &seen.reach.on_screen) &&
            !is_lost_in_fog(sp_sky_of(world), eye, &seen)) {
            sp_array_push(&lamps->shining, seen);
        }
    }
    if (lamps->shining.count > 1) {
        qsort(lamps->shining.items, lamps->shining.count, sizeof(sp_lamp), compare_lamps);
    }
    if (limit >= 0 && lamps->shining.count > (size_t)limit) {
        lamps->shining.count = (size_t)limit;
    }
}

static bool is_anywhere(const void *context, const sp_bounds *bounds)
{
    (void)context;
    (void)bounds;
    return true;
}

void sp_lamps_list(sp_lamps *lamps, const sp_world *world, double alpha, const sp_eye *eye, sp_lamp_list *list)
{
    list->count = lamps->found.count = 0;
    sp_spatial_find(&lamps->index, is_anywhere, NULL, &lamps->found);
    SP_EACH (const uint32_t, id, &lamps->found) {
        sp_lamp lamp;
        if (describe(world, lamps->entities.items[*id / 2], *id, alpha, &lamp)) {
            lamp.distance = sp_vec3_distance(lamp.position, eye->position);
            sp_array_push(list, lamp);
        }
    }
    if (list->count > 1) {
        qsort(list->items, list->count, sizeof(sp_lamp), compare_lamps);
    }
}

static bool reaches(const void *context, const sp_bounds *bounds)
{
    const sp_lamp *shining = context;
    return sp_bounds_distance(bounds, shining->reach.centre) < shining->reach.radius;
}

void sp_lamps_mark(sp_lamps *lamps, sp_instances *instances)
{
    SP_EACH (const sp_lamp, shining, &lamps->shining) {
        lamps->found.count = 0;
        sp_spatial_find(&instances->still, reaches, shining, &lamps->found);
        sp_spatial_find(&instances->moving, reaches, shining, &lamps->found);
        SP_EACH (const uint32_t, id, &lamps->found) {
            instances->records.items[*id].lamplit_frame = instances->frame;
        }
    }
}

static void store_cone(float row[4], const sp_lamp *shining, const sp_basis *sun)
{
    double steepness = 1 / fmax(shining->cos_inner - shining->cos_outer, 1e-6);
    bool is_spot = shining->id % 2;
    sp_store_vec4(row, sp_vec3_scale(sp_basis_measure(sun, shining->direction), -steepness),
                  is_spot ? -shining->cos_outer * steepness : 1);
}

static void build_table(sp_lamps *lamps, const sp_eye *eye, const sp_daylight *daylight)
{
    const size_t floats_per_lamp = 4 * (size_t)SP_ROWS_PER_LAMP;
    lamps->table.count = 0;
    sp_array_resize(&lamps->table, (lamps->shining.count + 1) * floats_per_lamp);
    float *rows = lamps->table.items;
    SP_EACH (const sp_lamp, shining, &lamps->shining) {
        rows += floats_per_lamp;
        sp_store_vec4(rows, sp_basis_measure(&daylight->sun, sp_vec3_sub(shining->position, eye->position)),
                      1 / (shining->radius * shining->radius));
        sp_store_vec3(rows + 4, sp_vec3_scale(shining->light, daylight->exposure));
        store_cone(rows + 8, shining, &daylight->sun);
    }
}

void sp_lamps_bind(sp_lamps *lamps, const sp_eye *eye, const sp_daylight *daylight, sp_frame_uniforms *uniforms)
{
    sp_clusters_begin(&lamps->clusters, eye);
    for (uint32_t i = 0; i < lamps->shining.count; i++) {
        sp_clusters_add(&lamps->clusters, eye, i, &lamps->shining.items[i].reach);
    }
    sp_clusters_finish(&lamps->clusters, eye, uniforms);
    build_table(lamps, eye, daylight);
    const sp_ids *lists = &lamps->clusters.lists;
    sp_gpu_buffer_fill(&lamps->list_buffer, lists->items, lists->count * sizeof(uint32_t));
    sp_gpu_buffer_fill(&lamps->table_buffer, lamps->table.items, lamps->table.count * sizeof(float));
    sp_gpu_buffer_bind_table(&lamps->list_buffer, SP_GPU_TABLE_UINT, SP_LAMP_LISTS_UNIT);
    sp_gpu_buffer_bind_table(&lamps->table_buffer, SP_GPU_TABLE_VEC4, SP_LAMP_TABLE_UNIT);
}

void sp_lamps_deinit(sp_lamps *lamps)
{
    sp_array_deinit(&lamps->shining);
    sp_array_deinit(&lamps->entities);
    sp_array_deinit(&lamps->found);
    sp_clusters_deinit(&lamps->clusters);
    sp_array_deinit(&lamps->table);
    sp_spatial_deinit(&lamps->index);
    sp_gpu_buffer_deinit(&lamps->list_buffer);
    sp_gpu_buffer_deinit(&lamps->table_buffer);
}
