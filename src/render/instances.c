#include "render/instances.h"

#include "render/extent.h"
#include "scene/placement.h"

enum {
    /// A mover that rests for this long joins the still things, and its shadow the cached ones.
    FRAMES_TO_SETTLE = 60,
};

/// What is known to have changed about an entity, besides its placement.
typedef enum change {
    ONLY_PLACEMENT,
    NEW_POSTURE,
    NEW_MESH,
} change;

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

static void set_pose(sp_instance *record, sp_pose pose)
{
    pose.scale = (sp_vec3){usable_scale(pose.scale.x), usable_scale(pose.scale.y), usable_scale(pose.scale.z)};
    record->pose = pose;
    record->bounds = sp_bounds_posed(&record->extent, &pose);
    record->mirrored = pose.scale.x * pose.scale.y * pose.scale.z < 0;
}

static void note_shadow_change(sp_instances *instances, const sp_instance *record)
{
    if (record->model && record->casts_shadows && !record->moving) {
        sp_array_push(&instances->shadow_changes, record->bounds);
    }
}

static sp_spatial *index_of(sp_instances *instances, const sp_instance *record)
{
    return record->moving ? &instances->moving : &instances->still;
}

static void take_out(sp_instances *instances, sp_instance *record)
{
    if (record->model) {
        note_shadow_change(instances, record);
        sp_spatial_remove(index_of(instances, record), record->entity.index);
        instances->count--;
    }
}

static void put_in(sp_instances *instances, sp_instance *record)
{
    if (!record->model) {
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
    return a->model == b->model && a->casts_shadows == b->casts_shadows && a->look.outline == b->look.outline &&
           sp_pose_equal(&a->pose, &b->pose);
}

typedef struct update {
    sp_instances *instances;
    const sp_world *world;
    sp_stock *stock;
    int tick;
    double alpha;
} update;

static bool is_solid_box(const sp_model *model)
{
    if (model->has_core) {
        return true;
    }
    return model->frames.count == 1 && model->parts.count == 1 && model->materials.count == 0 &&
           model->geometries.items[0].fills_bounds;
}

static void read_mesh(const update *u, sp_instance *fresh, const sp_mesh *mesh)
{
    sp_assets *assets = u->stock->assets;
    fresh->model_id = mesh->adopted ? mesh->adopted : sp_assets_request_model(assets, mesh->file_path);
    fresh->model = fresh->model_id == SP_NO_ASSET ? NULL : sp_assets_model(assets, fresh->model_id);
    if (fresh->model) {
        sp_look_set(&fresh->look, mesh, assets, u->stock->catalog, fresh->model_id, &u->instances->warned);
        fresh->look.outline +=
            sp_assets_model_last_drop(assets, fresh->model_id); // The handle may be another's by now.
        fresh->casts_shadows = mesh->cast_shadows;
    }
}

/// Returns whether the posture is on its way between two ticks.
static bool read_posture(const update *u, sp_instance *fresh, change what)
{
    if (what == ONLY_PLACEMENT && !fresh->has_posture) {
        return false;
    }
    const sp_posture *posture = sp_get(u->world, fresh->entity, &sp_posture_component);
    // A model keeps its address through a reload, and until the next tick its postures still have the old one's shape.
    fresh->has_posture = posture && posture->model == fresh->model &&
                         sp_assets_model_revision(u->stock->assets, fresh->model_id) <= u->instances->ticked_revision;
    fresh->is_solid = !fresh->has_posture && !fresh->look.plain.translucent &&
                      fresh->look.plain.pipeline < SP_PIPELINE_DEFAULT &&
                      fresh->look.plain.alpha_mode == SP_ALPHA_OPAQUE && is_solid_box(fresh->model);
    if (!fresh->has_posture) {
        fresh->extent = fresh->model->bounds;
        return false;
    }
    bool moving = posture->moved_tick == u->tick;
    if (what != ONLY_PLACEMENT) {
        fresh->extent = sp_extent_of_posture(posture, sp_stock_model(u->stock, fresh->model_id), moving);
    }
    return moving;
}

/// Fills in `fresh` from the world, and leaves its model NULL if there is nothing to draw.
static void read_entity(const update *u, sp_instance *fresh, change what)
{
    const sp_mesh *mesh = sp_get(u->world, fresh->entity, &sp_mesh_component);
    const sp_placement *placement = sp_get(u->world, fresh->entity, &sp_placement_component);
    if (!mesh || !placement || !placement->placed || placement->hidden || mesh->color.a <= 0 ||
        !has_area(placement->pose.scale)) {
        fresh->model = NULL;
        return;
    }
    if (what == NEW_MESH) {
        read_mesh(u, fresh, mesh);
    }
    if (!fresh->model || fresh->model->parts.count == 0) {
        fresh->model = NULL;
        return;
    }
    fresh->blending = read_posture(u, fresh, what) || placement->moved_tick == u->tick;
    set_pose(fresh, sp_placement_blend(placement, u->tick, u->alpha));
    // A chain of huge scales can overflow.
    if (!(sp_vec3_length(fresh->bounds.min) + sp_vec3_length(fresh->bounds.max) < 1e15)) {
        fresh->model = NULL;
    }
}

static void refresh(const update *u, sp_entity entity, change what)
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
    bool known = record->model && sp_entity_equal(record->entity, entity);
    sp_instance fresh = *record;
    fresh.entity = entity;
    fresh.changed_frame = instances->frame;
    read_entity(u, &fresh, known ? what : NEW_MESH);
    bool bent = record->posture_frame == instances->frame;
    bool moved = known && (record->moving || bent || !sp_pose_equal(&record->pose, &fresh.pose));
    fresh.moving = fresh.model && (fresh.blending || moved);
    instances->updated += record->model || fresh.model;
    if (fresh.moving == record->moving && casts_same_shadow(record, &fresh) &&
        sp_vec3_equal(record->bounds.min, fresh.bounds.min) && sp_vec3_equal(record->bounds.max, fresh.bounds.max)) {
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
            refresh(u, record->entity, ONLY_PLACEMENT);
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

/// Sets every model loading, so that they load side by side while the first is waited for.
static void request_models(const update *u)
{
    sp_change_cursor everything = {0};
    for (sp_entity entity; sp_changes_next(u->world, &sp_mesh_component, &everything, &entity);) {
        const sp_mesh *mesh = sp_get(u->world, entity, &sp_mesh_component);
        sp_assets_request_model(u->stock->assets, mesh ? mesh->file_path : NULL);
    }
}

static void note_posture_changes(const update *u)
{
    sp_instances *instances = u->instances;
    sp_change_cursor cursor = instances->posture_changes;
    for (sp_entity entity; sp_changes_next(u->world, &sp_posture_component, &cursor, &entity);) {
        if (entity.index < instances->records.count) {
            sp_instance *record = &instances->records.items[entity.index];
            if (record->has_posture || sp_has(u->world, entity, &sp_posture_component)) {
                record->posture_frame = instances->frame;
            }
        }
    }
}

/// After a reload every Mesh is read afresh, and again once a tick has renewed the postures.
static void follow_reloads(const update *u)
{
    sp_instances *instances = u->instances;
    uint32_t revision = sp_assets_revision(u->stock->assets);
    uint32_t ticked = u->tick != instances->tick ? instances->revision : instances->ticked_revision;
    if (revision != instances->revision || ticked != instances->ticked_revision) {
        instances->mesh_changes = (sp_change_cursor){0};
    }
    instances->tick = u->tick;
    instances->revision = revision;
    instances->ticked_revision = ticked;
}

void sp_instances_update(sp_instances *instances, const sp_world *world, sp_stock *stock, double alpha)
{
    update u = {instances, world, stock, sp_simulation_of(world)->tick, alpha};
    if (instances->frame == 0) {
        request_models(&u);
    }
    follow_reloads(&u);
    instances->frame++;
    instances->updated = 0;
    instances->shadow_changes.count = 0;
    note_posture_changes(&u);
    // The greater changes come first, since a record is refreshed only once a frame.
    for (sp_entity entity; sp_changes_next(world, &sp_mesh_component, &instances->mesh_changes, &entity);) {
        refresh(&u, entity, NEW_MESH);
    }
    for (sp_entity entity; sp_changes_next(world, &sp_posture_component, &instances->posture_changes, &entity);) {
        refresh(&u, entity, NEW_POSTURE);
    }
    for (sp_entity entity; sp_changes_next(world, &sp_placement_component, &instances->placement_changes, &entity);) {
        refresh(&u, entity, ONLY_PLACEMENT);
    }
    update_movers(&u);
    sp_spatial_refit(&instances->still);
    sp_spatial_refit(&instances->moving);
}

void sp_instances_deinit(sp_instances *instances)
{
    SP_EACH (sp_instance, record, &instances->records) {
        sp_look_deinit(&record->look);
    }
    sp_map_deinit(&instances->warned);
    sp_array_deinit(&instances->records);
    sp_array_deinit(&instances->shadow_changes);
    sp_array_deinit(&instances->movers);
    sp_spatial_deinit(&instances->still);
    sp_spatial_deinit(&instances->moving);
}
