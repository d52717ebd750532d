#include "anim/holder.h"

#include "anim/attachment.h"
#include "scene/mesh.h"
#include "scene/world_assets.h"

typedef struct supplier {
    void (*supply)(sp_world *world);
} supplier;

static const sp_resource supplier_resource = {.type = {.size = sizeof(supplier)}};

typedef struct candidate {
    sp_entity entity;
    size_t frame_count;
} candidate;

static void search_below(const sp_world *world, sp_entity parent, candidate *best)
{
    for (sp_entity child = sp_node_of(world, parent)->first_child; !sp_entity_is_null(child);
         child = sp_node_of(world, child)->next_sibling) {
        if (sp_has(world, child, &sp_bone_attachment_component)) {
            continue;
        }
        const sp_mesh *mesh = sp_get(world, child, &sp_mesh_component);
        const sp_model *model = mesh ? sp_world_model(world, mesh->file_path) : NULL;
        if (model && model->frames.count > best->frame_count) {
            *best = (candidate){child, model->frames.count};
        }
        search_below(world, child, best);
    }
}

sp_entity sp_model_holder(const sp_world *world, sp_entity entity)
{
    if (sp_has(world, entity, &sp_mesh_component)) {
        return entity;
    }
    candidate best = {SP_NO_ENTITY, 0};
    if (sp_node_of(world, entity)) {
        search_below(world, entity, &best);
    }
    return best.entity;
}

sp_entity sp_model_owner(const sp_world *world, sp_entity holder)
{
    for (const sp_node *node; (node = sp_node_of(world, holder)) != NULL && node->transient;) {
        holder = node->parent;
    }
    return holder;
}

void sp_model_set_supplier(sp_world *world, void (*supply)(sp_world *world))
{
    ((supplier *)sp_resource_modify(world, &supplier_resource))->supply = supply;
}

sp_entity sp_model_require_holder(sp_world *world, sp_entity entity, sp_error *err)
{
    const supplier *known = sp_resource_get(world, &supplier_resource);
    if (known && !sp_has(world, entity, &sp_mesh_component)) {
        known->supply(world);
    }
    sp_entity holder = sp_model_holder(world, entity);
    const sp_mesh *mesh = sp_get(world, holder, &sp_mesh_component);
    if (!mesh || !sp_world_model(world, mesh->file_path)) {
        bool exists = sp_world_is_alive(world, entity);
        sp_error_set(err, SP_ERR_NOT_FOUND, exists ? "the entity shows no model" : "the entity no longer exists");
        return SP_NO_ENTITY;
    }
    return holder;
}
