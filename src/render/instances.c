#include "render/instances.h"

#include "render/color.h"
#include "scene/mesh.h"
#include "scene/placement.h"

#include <string.h>

enum {
    /// A mover that rests for this long joins the still things, and its shadow the cached ones.
    FRAMES_TO_SETTLE = 60,
};

/// A flattened shape keeps this much scale, so that its normals still point somewhere.
static const double least_scale = 1e-6;
static const double greatest_scale = 1e12;

static double usable_scale(double scale)
{
    return copysign(sp_lesser(sp_greater(fabs(scale), least_scale), greatest_scale), scale == 0 ? 1 : scale);
}

static bool has_area(sp_vec3 scale)
{
    return (scale.x != 0) + (scale.y != 0) + (scale.z != 0) >= 2;
}

static void set_tiling(sp_instance *record)
{
    sp_vec3 scale = record->pose.scale;
    double tile[2] = {record->tile_size.x, record->tile_size.y};
    double stretch[2] = {(fabs(scale.x) + fabs(scale.z)) / 2, fabs(scale.y)};
    float *tiling = record->attributes.tiling;
    for (int i = 0; i < 2; i++) {
        double per_metre = tile[i] > 0 ? 1 / sp_greater(tile[i], least_scale) : 0;
        if (record->geometry->wraps || per_metre == 0) {
            tiling[i] = 0;
            tiling[2 + i] = (float)fmax(1, round(record->geometry->vertices.items[0].span[i] * stretch[i] * per_metre));
        } else {
            tiling[i] = (float)per_metre;
            tiling[2 + i] = 0;
        }
    }
}

static void set_pose(sp_instance *record, sp_pose pose)
{
    pose.scale = (sp_vec3){usable_scale(pose.scale.x), usable_scale(pose.scale.y), usable_scale(pose.scale.z)};
    record->pose = pose;
    record->bounds = sp_bounds_posed(&record->geometry->bounds, &pose);
    record->mirrored = pose.scale.x * pose.scale.y * pose.scale.z < 0;
    sp_quat turn = pose.rotation;
    sp_store_vec4(record->attributes.rotation, (sp_vec3){turn.x, turn.y, turn.z}, turn.w);
    sp_store_vec3(record->attributes.scale, pose.scale);
    set_tiling(record);
}

static void set_look(sp_instance *record, const sp_mesh *mesh, sp_assets *assets)
{
    const char *paths[SP_MAP_KIND_COUNT] = {mesh->texture, mesh->specular_map, mesh->normal_map};
    bool broken = record->geometry_id == SP_PLACEHOLDER_ASSET;
    for (int kind = 0; kind < SP_MAP_KIND_COUNT; kind++) {
        record->maps[kind] = sp_assets_request_image(assets, paths[kind]);
        broken = broken || record->maps[kind] == SP_PLACEHOLDER_ASSET;
    }
    sp_color color = mesh->color;
    if (broken) {
        // Whichever part is missing, the checker shows as the colour, where it cannot be overlooked.
        memset(record->maps, 0, sizeof record->maps);
        record->maps[SP_COLOR_MAP] = SP_PLACEHOLDER_ASSET;
        color = (sp_color){1, 1, 1, 1};
    }
    record->geometry = sp_assets_model(assets, record->geometry_id)->geometries.items;
    record->casts_shadows = mesh->cast_shadows;
    record->tile_size = mesh->tile_size;
    sp_store_vec4(record->attributes.color, sp_color_to_linear(color), color.a);
    sp_store_vec3(record->attributes.emissive, sp_color_to_linear(mesh->emissive));
    sp_store_vec3(record->attributes.finish, (sp_vec3){mesh->roughness, mesh->specular, record->geometry->two_sided});
}

static void note_shadow_change(sp_instances *instances, const sp_instance *record)
{
    if (record->geometry && record->casts_shadows && !record->moving) {
        sp_array_push(&instances->shadow_changes, record->bounds);
    }
}

static sp_spatial *index_of(sp_instances *instances, const sp_instance *record)
{
    return record->moving ? &instances->moving : &instances->still;
}

static void take_out(sp_instances *instances, sp_instance *record)
{
    if (record->geometry) {
        note_shadow_change(instances, record);
        sp_spatial_remove(index_of(instances, record), record->entity.index);
        instances->count--;
    }
}

static void put_in(sp_instances *instances, sp_instance *record)
{
    if (!record->geometry) {
        return;
    }
    note_shadow_change(instances, record);
    sp_spatial_put(index_of(instances, record), record->entity.index, &record->bounds);
    instances->count++;
    if (record->moving && !record->listed) {
        sp_array_push(&instances->movers, record->entity.index);
        record->listed = true;
    }
}

static bool casts_same_shadow(const sp_instance *a, const sp_instance *b)
{
    return a->geometry == b->geometry && a->casts_shadows == b->casts_shadows && sp_pose_equal(&a->pose, &b->pose);
}

typedef struct update {
    sp_instances *instances;
    const sp_world *world;
    sp_assets *assets;
    int tick;
    double alpha;
} update;

/// Fills in `fresh` from the world, and leaves its geometry NULL if there is nothing to draw.
static void read_entity(const update *u, sp_instance *fresh, bool same_look)
{
    const sp_mesh *mesh = sp_get(u->world, fresh->entity, &sp_mesh_component);
    const sp_placement *placement = sp_get(u->world, fresh->entity, &sp_placement_component);
    if (!mesh || !placement || !placement->placed || placement->hidden || mesh->color.a <= 0 ||
        !has_area(placement->pose.scale)) {
        fresh->geometry = NULL;
        return;
    }
    if (!same_look) {
        fresh->geometry_id = sp_assets_request_model(u->assets, mesh->file_path);
        if (fresh->geometry_id == SP_NO_ASSET) {
            fresh->geometry = NULL;
            return;
        }
        set_look(fresh, mesh, u->assets);
    }
    fresh->blending = placement->moved_tick == u->tick;
    set_pose(fresh, sp_placement_blend(placement, u->tick, u->alpha));
    // A chain of huge scales can overflow.
    if (!(sp_vec3_length(fresh->bounds.min) + sp_vec3_length(fresh->bounds.max) < 1e15)) {
        fresh->geometry = NULL;
    }
}

static void refresh(const update *u, sp_entity entity, bool mesh_changed)
{
    sp_instances *instances = u->instances;
    if (entity.index >= instances->records.count) {
        if (!sp_has(u->world, entity, &sp_mesh_component)) {
            return;
        }
        sp_array_resize(&instances->records, (size_t)entity.index + 1);
    }
    sp_instance *record = &instances->records.items[entity.index];
    if (record->changed_frame == instances->frame) {
        return;
    }
    bool known = record->geometry && sp_entity_equal(record->entity, entity);
    sp_instance fresh = *record;
    fresh.entity = entity;
    fresh.changed_frame = instances->frame;
    read_entity(u, &fresh, known && !mesh_changed);
    bool moved = known && (record->moving || !sp_pose_equal(&record->pose, &fresh.pose));
    fresh.moving = fresh.geometry && (fresh.blending || moved);
    instances->updated += record->geometry || fresh.geometry;
    if (fresh.moving == record->moving && casts_same_shadow(record, &fresh)) {
        *record = fresh;
        return;
    }
    take_out(instances, record);
    *record = fresh;
    put_in(instances, record);
}

static void update_movers(const update *u)
{
    sp_instances *instances = u->instances;
    size_t kept = 0;
    for (size_t i = 0; i < instances->movers.count; i++) {
        uint32_t id = instances->movers.items[i];
        sp_instance *record = &instances->records.items[id];
        if (record->moving && record->blending) {
            refresh(u, record->entity, false);
        } else if (record->moving && instances->frame - record->changed_frame >= FRAMES_TO_SETTLE) {
            take_out(instances, record);
            record->moving = false;
            put_in(instances, record);
        }
        record->listed = record->moving;
        if (record->listed) {
            instances->movers.items[kept++] = id;
        }
    }
    instances->movers.count = kept;
}

void sp_instances_update(sp_instances *instances, const sp_world *world, sp_assets *assets, double alpha)
{
    update u = {instances, world, assets, sp_simulation_of(world)->tick, alpha};
    instances->frame++;
    instances->updated = 0;
    instances->shadow_changes.count = 0;
    // Meshes come first, since a record is refreshed only once a frame.
    for (sp_entity entity; sp_changes_next(world, &sp_mesh_component, &instances->mesh_changes, &entity);) {
        refresh(&u, entity, true);
    }
    for (sp_entity entity; sp_changes_next(world, &sp_placement_component, &instances->placement_changes, &entity);) {
        refresh(&u, entity, false);
    }
    update_movers(&u);
    sp_spatial_refit(&instances->still);
    sp_spatial_refit(&instances->moving);
}

void sp_instances_deinit(sp_instances *instances)
{
    sp_array_deinit(&instances->records);
    sp_array_deinit(&instances->shadow_changes);
    sp_array_deinit(&instances->movers);
    sp_spatial_deinit(&instances->still);
    sp_spatial_deinit(&instances->moving);
}
