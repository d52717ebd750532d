#include "built/structure.h"

#include "core/hash.h"
#include "physics/body.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

void sp_structure_complete(sp_structure *structure)
{
    structure->model = sp_shaper_finish(&structure->drawn);
    structure->model.has_core = structure->has_core;
    structure->model.core = structure->core;
    for (size_t i = 0; i < SP_SURFACE_MATERIAL_COUNT; i++) {
        sp_model shape = sp_shaper_finish(&structure->solid[i]);
        structure->solids[i] = sp_solid_create(&shape);
        sp_model_deinit(&shape);
    }
}

void sp_structure_deinit(sp_structure *structure)
{
    sp_model_deinit(&structure->model);
    for (size_t i = 0; i < SP_SURFACE_MATERIAL_COUNT; i++) {
        sp_solid_release(structure->solids[i]);
    }
    sp_array_deinit(&structure->props);
    *structure = (sp_structure){0};
}

static sp_entity spawn_child(sp_world *world, sp_entity site, const char *tag, size_t number)
{
    return sp_node_spawn_transient_as(world, site, tag, sp_hash_combine(sp_node_id(world, site), number));
}

static void raise_prop(sp_world *world, sp_entity entity, const sp_prop *prop)
{
    sp_transform *transform = sp_modify(world, entity, &sp_transform_component);
    transform->local =
        (sp_pose){prop->foot, sp_quat_from_axis(SP_UP, prop->yaw), {prop->scale, prop->scale, prop->scale}};
    sp_mesh mesh = sp_mesh_defaults;
    mesh.file_path = (char *)prop->model;
    sp_add(world, entity, &sp_mesh_component, &mesh);
    if (prop->post.x > 0) {
        sp_vec3 half_size = {prop->post.x / 2, prop->post.y / 2, prop->post.x / 2};
        sp_add(world, entity, &sp_box_collider_component, &(sp_box_collider){half_size, {0, half_size.y, 0}});
    }
    if (prop->furnish) {
        prop->furnish(world, entity, prop);
    }
}

static sp_asset_id raise_model(sp_structure *structure, sp_world *world, sp_entity site)
{
    if (structure->model.parts.count == 0) {
        sp_remove(world, site, &sp_mesh_component);
        return SP_NO_ASSET;
    }
    sp_mesh mesh = sp_mesh_defaults;
    mesh.file_path = NULL;
    mesh.adopted = sp_assets_adopt_model(sp_world_assets(world), structure->model);
    mesh.only_at_night = true;
    mesh.cast_shadows = structure->casts_shadows;
    structure->model = (sp_model){0};
    sp_add(world, site, &sp_mesh_component, &mesh);
    return mesh.adopted;
}

uint32_t sp_structure_raise(sp_structure *structure, sp_world *world, sp_entity site)
{
    for (sp_entity child; !sp_entity_is_null(child = sp_node_of(world, site)->first_child);) {
        sp_world_delete_entity(world, child);
    }
    for (size_t i = 0; i < SP_SURFACE_MATERIAL_COUNT; i++) {
        if (structure->solids[i]) {
            sp_entity body = spawn_child(world, site, sp_node_tag(world, site), i);
            sp_solid_give(world, body, structure->solids[i]);
            sp_add(world, body, &sp_surface_component, &(sp_surface){1, (sp_surface_material)i});
            sp_add(world, body, &sp_hidden_component, NULL); // So that it gets no stand-in.
            structure->solids[i] = NULL;
        }
    }
    for (size_t i = 0; i < structure->props.count; i++) {
        const sp_prop *prop = &structure->props.items[i];
        raise_prop(world, spawn_child(world, site, prop->tag, SP_SURFACE_MATERIAL_COUNT + i), prop);
    }
    return raise_model(structure, world, site);
}

void sp_prop_color_leaves(sp_world *world, sp_entity entity, const sp_prop *prop)
{
    sp_material_entry leaves = {sp_strdup("Leaves"), sp_material_unchanged};
    leaves.change.color = (sp_color){prop->numbers[0], prop->numbers[1], prop->numbers[2], 1};
    sp_mesh *mesh = sp_modify(world, entity, &sp_mesh_component);
    sp_array_push(&mesh->materials, leaves);
}
