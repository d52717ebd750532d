// The collider that a model's import settings ask for, on entities that have none of their own.
#include "physics/model_colliders.h"

#include "ecs/changes.h"
#include "ecs/fields.h"
#include "physics/body.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/world_assets.h"

static const sp_component *const own_shapes[] = {
    &sp_box_collider_component,
    &sp_sphere_collider_component,
    &sp_capsule_collider_component,
    &sp_walker_component,
};

typedef struct follower {
    sp_change_cursor meshes;
    uint32_t revision;
} follower;

static const sp_resource follower_resource = {.type = {.size = sizeof(follower)}};

static bool wants_collider(const sp_world *world, sp_entity entity)
{
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    const sp_model *model = mesh ? sp_world_model(world, mesh->file_path) : NULL;
    bool wants = model && model->collider != SP_MODEL_COLLIDER_NONE && !sp_node_of(world, entity)->transient;
    for (size_t i = 0; wants && i < SP_COUNT(own_shapes); i++) {
        wants = !sp_has(world, entity, own_shapes[i]);
    }
    return wants;
}

/// A vehicle, which leaves its wheels out, looks after the collider that it has brought.
static bool is_ours(const sp_world *world, sp_entity entity)
{
    const sp_mesh_collider *collider = sp_get(world, entity, &sp_mesh_collider_component);
    return collider && !collider->omits && sp_component_is_implied(world, entity, &sp_mesh_collider_component);
}

bool sp_model_colliders_follow(sp_world *world)
{
    follower *f = sp_resource_modify(world, &follower_resource);
    const sp_component *collider = &sp_mesh_collider_component;
    for (sp_entity entity; sp_changes_next(world, &sp_mesh_component, &f->meshes, &entity);) {
        bool wants = wants_collider(world, entity);
        if (wants && !sp_has(world, entity, collider)) {
            sp_component_imply(world, entity, collider, NULL);
        } else if (!wants && is_ours(world, entity)) {
            sp_remove(world, entity, collider);
        }
    }
    return sp_world_assets_changed(world, &f->revision);
}
