// The table has two rows for each lamp: its place in sun space with 1 / radius squared, and its light. Lamp 0 is dark.
// The lists start with one entry for each cluster, which is where its own list begins. A list's entries are rows of
// the table, and its last has the top bit set. Clusters that no lamp reaches share a list of the dark one.
#include "render/lamps.h"

#include "core/memory.h"
#include "render/color.h"
#include "scene/light.h"
#include "scene/placement.h"

enum {
    COLUMNS = 32,
    ROWS = 18,
    SLICES = 8, ///< Each ends twice as far from the eye as the one before, but for the last, which has no end.
    CLUSTER_COUNT = COLUMNS * ROWS * SLICES,
    FLOATS_PER_LAMP = 8,
};

static const uint32_t last_in_list = UINT32_C(1) << 31;
static const double first_slice_end = 8;
static const double least_radius = 1e-3;

typedef struct sp_lamp {
    sp_vec3 position, light;
    double radius;
    double distance;
    uint32_t id;
    sp_screen_box on_screen;
} lamp;

static sp_bounds bounds_of(sp_vec3 position, double radius)
{
    return sp_bounds_around(position, (sp_vec3){radius, radius, radius});
}

static void refresh(sp_lamps *lamps, const sp_world *world, sp_entity entity)
{
    const sp_point_light *light = sp_get(world, entity, &sp_point_light_component);
    const sp_placement *placement = light ? sp_get(world, entity, &sp_placement_component) : NULL;
    if (!placement || !placement->placed || placement->hidden || light->intensity <= 0 ||
        light->radius < least_radius || !(sp_vec3_length(placement->pose.position) < 1e15)) {
        sp_spatial_remove(&lamps->index, entity.index);
        return;
    }
    if (entity.index >= lamps->entities.count) {
        sp_array_resize(&lamps->entities, (size_t)entity.index + 1);
    }
    lamps->entities.items[entity.index] = entity;
    sp_bounds whole_move = sp_bounds_join(bounds_of(placement->previous.position, light->radius),
                                          bounds_of(placement->pose.position, light->radius));
    sp_spatial_put(&lamps->index, entity.index, &whole_move);
}

void sp_lamps_update(sp_lamps *lamps, const sp_world *world)
{
    for (sp_entity entity; sp_changes_next(world, &sp_point_light_component, &lamps->light_changes, &entity);) {
        refresh(lamps, world, entity);
    }
    for (sp_entity entity; sp_changes_next(world, &sp_placement_component, &lamps->placement_changes, &entity);) {
        refresh(lamps, world, entity);
    }
    sp_spatial_refit(&lamps->index);
}

static int compare_lamps(const void *left, const void *right)
{
    const lamp *a = left;
    const lamp *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return (a->id > b->id) - (a->id < b->id);
}

void sp_lamps_choose(sp_lamps *lamps, const sp_world *world, double alpha, const sp_eye *eye,
                     const sp_occlusion *occlusion, int limit)
{
    int tick = sp_simulation_of(world)->tick;
    lamps->shining.count = 0;
    lamps->found.count = 0;
    sp_spatial_find(&lamps->index, sp_eye_sees, eye, &lamps->found);
    SP_EACH (const uint32_t, id, &lamps->found) {
        sp_entity entity = lamps->entities.items[*id];
        const sp_point_light *light = sp_get(world, entity, &sp_point_light_component);
        sp_vec3 position = sp_placement_blend(sp_get(world, entity, &sp_placement_component), tick, alpha).position;
        sp_bounds bounds = bounds_of(position, light->radius);
        lamp seen = {
            .position = position,
            .light = sp_vec3_scale(sp_color_to_linear(light->color), light->intensity),
            .radius = light->radius,
            .distance = sp_vec3_distance(position, eye->position),
            .id = *id,
            .on_screen = sp_eye_project(eye, &bounds),
        };
        if (sp_eye_sees(eye, &bounds) && !sp_occlusion_hides(occlusion, &seen.on_screen)) {
            sp_array_push(&lamps->shining, seen);
        }
    }
    if (lamps->shining.count > 1) {
        qsort(lamps->shining.items, lamps->shining.count, sizeof(lamp), compare_lamps);
    }
    if (limit >= 0 && lamps->shining.count > (size_t)limit) {
        lamps->shining.count = (size_t)limit;
    }
}

static bool reaches(const void *context, const sp_bounds *bounds)
{
    const lamp *shining = context;
    return sp_bounds_distance(bounds, shining->position) < shining->radius;
}

void sp_lamps_mark(sp_lamps *lamps, sp_instances *instances)
{
    SP_EACH (const lamp, shining, &lamps->shining) {
        lamps->found.count = 0;
        sp_spatial_find(&instances->still, reaches, shining, &lamps->found);
        sp_spatial_find(&instances->moving, reaches, shining, &lamps->found);
        SP_EACH (const uint32_t, id, &lamps->found) {
            instances->records.items[*id].lamplit_frame = instances->frame;
        }
    }
}

static int slice_at(double distance)
{
    return ilogb(sp_clamp(2 * distance / first_slice_end, 1, 1 << (SLICES - 1)));
}

/// Replaces `clusters` with those that the lamp may reach.
static void find_clusters(const lamp *shining, sp_ids *clusters)
{
    const sp_screen_box *box = &shining->on_screen;
    int last_slice = slice_at(shining->distance + shining->radius);
    int last_row = sp_screen_cell(box->max.y, ROWS);
    int first_column = sp_screen_cell(box->min.x, COLUMNS);
    int last_column = sp_screen_cell(box->max.x, COLUMNS);
    clusters->count = 0;
    for (int slice = slice_at(shining->distance - shining->radius); slice <= last_slice; slice++) {
        for (int row = sp_screen_cell(box->min.y, ROWS); row <= last_row; row++) {
            for (int column = first_column; column <= last_column; column++) {
                sp_array_push(clusters, (uint32_t)((slice * ROWS + row) * COLUMNS + column));
            }
        }
    }
}

/// Counts each cluster's lamps, points it at the end of its list, then fills the lists backwards.
static void build_lists(sp_lamps *lamps)
{
    sp_ids *lists = &lamps->lists;
    lists->count = 0;
    sp_array_resize(lists, CLUSTER_COUNT);
    SP_EACH (const lamp, shining, &lamps->shining) {
        find_clusters(shining, &lamps->found);
        SP_EACH (const uint32_t, cluster, &lamps->found) {
            lists->items[*cluster]++;
        }
    }
    sp_array_push(lists, last_in_list);
    for (size_t cluster = 0; cluster < CLUSTER_COUNT; cluster++) {
        uint32_t length = lists->items[cluster];
        sp_array_resize(lists, lists->count + length);
        lists->items[lists->count - 1] = last_in_list;
        lists->items[cluster] = length > 0 ? (uint32_t)lists->count : CLUSTER_COUNT;
    }
    for (uint32_t i = 0; i < lamps->shining.count; i++) {
        find_clusters(&lamps->shining.items[i], &lamps->found);
        SP_EACH (const uint32_t, cluster, &lamps->found) {
            lists->items[--lists->items[*cluster]] |= 2 * (i + 1);
        }
    }
}

static void build_table(sp_lamps *lamps, const sp_eye *eye, const sp_basis *sun)
{
    lamps->table.count = 0;
    sp_array_resize(&lamps->table, (lamps->shining.count + 1) * FLOATS_PER_LAMP);
    float *rows = lamps->table.items;
    SP_EACH (const lamp, shining, &lamps->shining) {
        rows += FLOATS_PER_LAMP;
        sp_store_vec4(rows, sp_basis_measure(sun, sp_vec3_sub(shining->position, eye->position)),
                      1 / (shining->radius * shining->radius));
        sp_store_vec3(rows + 4, shining->light);
    }
}

void sp_lamps_bind(sp_lamps *lamps, const sp_eye *eye, const sp_basis *sun, sp_frame_uniforms *uniforms)
{
    if (lamps->shining.count == 0) {
        return;
    }
    build_lists(lamps);
    build_table(lamps, eye, sun);
    sp_gpu_buffer_fill(&lamps->list_buffer, lamps->lists.items, lamps->lists.count * sizeof(uint32_t));
    sp_gpu_buffer_fill(&lamps->table_buffer, lamps->table.items, lamps->table.count * sizeof(float));
    sp_gpu_buffer_bind_table(&lamps->list_buffer, SP_GPU_TABLE_UINT, SP_LAMP_LISTS_UNIT);
    sp_gpu_buffer_bind_table(&lamps->table_buffer, SP_GPU_TABLE_VEC4, SP_LAMP_TABLE_UNIT);
    sp_vec3 scale = {(double)COLUMNS / eye->width, (double)ROWS / eye->height, 2 / first_slice_end};
    sp_store_vec4(uniforms->cluster_scale, scale, 1 << (SLICES - 1));
    uniforms->cluster_stride[0] = COLUMNS;
    uniforms->cluster_stride[1] = COLUMNS * ROWS;
}

void sp_lamps_deinit(sp_lamps *lamps)
{
    sp_array_deinit(&lamps->shining);
    sp_array_deinit(&lamps->entities);
    sp_array_deinit(&lamps->found);
    sp_array_deinit(&lamps->lists);
    sp_array_deinit(&lamps->table);
    sp_spatial_deinit(&lamps->index);
    sp_gpu_buffer_deinit(&lamps->list_buffer);
    sp_gpu_buffer_deinit(&lamps->table_buffer);
}
