#include "game/stand_in/models.h"

#include "anim/attachment.h"
#include "scene/mesh.h"
#include "scene/transform.h"

/// An entity as it was last seen. Once it has gone or moved, nothing else can tell what it hung from.
typedef struct sp_watched {
    sp_entity parent;
    sp_vec3 scale;
    bool has_mesh, is_due;
} watched;

void sp_model_watch_deinit(sp_model_watch *watch)
{
    sp_array_deinit(&watch->records);
    sp_array_deinit(&watch->due);
}

static const sp_node *authored_node(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    return node && !node->transient ? node : NULL;
}

static watched *record_of(sp_model_watch *watch, sp_entity entity)
{
    if (entity.index >= watch->records.count) {
        sp_array_resize(&watch->records, (size_t)entity.index + 1);
    }
    return &watch->records.items[entity.index];
}

void sp_model_watch_mark(sp_model_watch *watch, const sp_world *world, sp_entity entity)
{
    if (authored_node(world, entity) && !record_of(watch, entity)->is_due) {
        record_of(watch, entity)->is_due = true;
        sp_array_push(&watch->due, entity);
    }
}

static void mark_upwards(sp_model_watch *watch, const sp_world *world, sp_entity entity)
{
    for (const sp_node *node; !sp_entity_is_null(entity) && (node = sp_node_of(world, entity)); entity = node->parent) {
        if (!record_of(watch, entity)->is_due) {
            sp_model_watch_mark(watch, world, entity);
        }
    }
}

static void follow_mesh(sp_model_watch *watch, const sp_world *world, sp_entity entity)
{
    const sp_node *node = authored_node(world, entity);
    bool has_mesh = node && sp_has(world, entity, &sp_mesh_component);
    bool had_mesh = record_of(watch, entity)->has_mesh;
    record_of(watch, entity)->has_mesh = has_mesh;
    if (node && has_mesh != had_mesh) {
        mark_upwards(watch, world, entity);
        for (sp_entity child = node->first_child; !sp_entity_is_null(child);
             child = sp_node_of(world, child)->next_sibling) {
            sp_model_watch_mark(watch, world, child);
        }
    }
}

static void mark_sized_below(sp_model_watch *watch, const sp_world *world, const sp_pool *sized, const sp_node *node)
{
    for (sp_entity child = node->first_child; !sp_entity_is_null(child);
         child = sp_node_of(world, child)->next_sibling) {
        if (sp_pool_find(sized, child)) {
            sp_model_watch_mark(watch, world, child);
        }
        mark_sized_below(watch, world, sized, sp_node_of(world, child));
    }
}

/// `transform` is NULL where its scale cannot matter.
static void follow_transform(sp_model_watch *watch, const sp_world *world, const sp_pool *sized, sp_entity entity,
                             const sp_node *node, const sp_transform *transform)
{
    sp_entity parent = node && !node->transient ? node->parent : SP_NO_ENTITY;
    watched *record = record_of(watch, entity);
    sp_entity old_parent = record->parent;
    sp_vec3 scale = transform ? transform->local.scale : (sp_vec3){0, 0, 0};
    bool is_rescaled = !sp_vec3_equal(scale, record->scale);
    bool is_rehung = !sp_entity_equal(parent, old_parent);
    record->scale = scale;
    record->parent = parent;
    if (is_rehung) {
        mark_upwards(watch, world, old_parent);
        mark_upwards(watch, world, entity);
    } else if ((is_rescaled || !sp_entity_is_null(parent)) && sp_pool_find(sized, entity)) { // Most have only moved.
        sp_model_watch_mark(watch, world, entity);
    }
    if (node && (is_rehung || is_rescaled)) {
        mark_sized_below(watch, world, sized, node);
    }
}

void sp_model_watch_follow(sp_model_watch *watch, sp_world *world, const sp_component *sized)
{
    for (sp_entity entity; sp_changes_next(world, &sp_mesh_component, &watch->mesh_changes, &entity);) {
        follow_mesh(watch, world, entity);
    }
    for (sp_entity entity;
         sp_changes_next(world, &sp_bone_attachment_component, &watch->attachment_changes, &entity);) {
        mark_upwards(watch, world, entity);
    }
    const sp_pool *nodes = sp_world_pool(world, &sp_node_component);
    const sp_pool *transforms = sp_world_pool(world, &sp_transform_component);
    const sp_pool *sized_pool = sp_world_pool(world, sized);
    for (sp_entity entity; sp_changes_next(world, &sp_transform_component, &watch->transform_changes, &entity);) {
        const sp_node *node = sp_pool_get(nodes, entity);
        bool scale_matters = (node && !sp_entity_is_null(node->first_child)) || sp_pool_find(sized_pool, entity);
        follow_transform(watch, world, sized_pool, entity, node,
                         scale_matters ? sp_pool_get(transforms, entity) : NULL);
    }
}

void sp_model_watch_finish(sp_model_watch *watch, const sp_world *world)
{
    SP_EACH (const sp_entity, entity, &watch->due) {
        record_of(watch, *entity)->is_due = false;
    }
    watch->due.count = 0;
    sp_changes_skip(world, &sp_mesh_component, &watch->mesh_changes);
    sp_changes_skip(world, &sp_transform_component, &watch->transform_changes);
}

bool sp_has_model_below(const sp_world *world, sp_entity entity)
{
    for (sp_entity child = sp_node_of(world, entity)->first_child; !sp_entity_is_null(child);
         child = sp_node_of(world, child)->next_sibling) {
        if (authored_node(world, child) && !sp_has(world, child, &sp_bone_attachment_component) &&
            (sp_has(world, child, &sp_mesh_component) || sp_has_model_below(world, child))) {
            return true;
        }
    }
    return false;
}
