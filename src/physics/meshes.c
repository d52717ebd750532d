// The geometry of mesh colliders. The simulation loads its own, since it runs with no screen.
#include "physics/parts.h"

#include "core/text.h"
#include "physics/reports.h"
#include "scene/mesh.h"
#include "scene/world_assets.h"

typedef struct mesh_shelf {
    SP_ARRAY(sp_bullet_mesh *) meshes; ///< By asset id.
} mesh_shelf;

static void deinit_shelf(void *resource)
{
    mesh_shelf *shelf = resource;
    SP_EACH (sp_bullet_mesh *, mesh, &shelf->meshes) {
        free(*mesh);
    }
    sp_array_deinit(&shelf->meshes);
}

static const sp_resource shelf_resource = {.type = {.size = sizeof(mesh_shelf)}, .deinit = deinit_shelf};

sp_vec3 sp_collision_mesh_corner(const sp_bullet_mesh *mesh, size_t index)
{
    const float *position = mesh->positions + mesh->indices[index] * (mesh->stride / sizeof(float));
    return (sp_vec3){position[0], position[1], position[2]};
}

/// Sums the cones from the mean corner to each triangle. Each counts as positive, so an open mesh, or one wound
/// the wrong way, still gets a centre inside its hull.
static void weigh(sp_bullet_mesh *mesh)
{
    sp_vec3 middle = {0, 0, 0};
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        middle = sp_vec3_lerp(middle, sp_collision_mesh_corner(mesh, i), 1 / (double)(i + 1));
    }
    sp_vec3 moment = {0, 0, 0};
    for (size_t i = 0; i < 3 * mesh->triangle_count; i += 3) {
        sp_vec3 a = sp_vec3_sub(sp_collision_mesh_corner(mesh, i), middle);
        sp_vec3 b = sp_vec3_sub(sp_collision_mesh_corner(mesh, i + 1), middle);
        sp_vec3 c = sp_vec3_sub(sp_collision_mesh_corner(mesh, i + 2), middle);
        double volume = fabs(sp_vec3_dot(a, sp_vec3_cross(b, c))) / 6;
        mesh->volume += volume;
        moment = sp_vec3_add_scaled(moment, sp_vec3_add(a, sp_vec3_add(b, c)), volume / 4);
    }
    mesh->centre = mesh->volume > 0 ? sp_vec3_add_scaled(middle, moment, 1 / mesh->volume) : middle;
}

static sp_bullet_mesh *new_mesh(const sp_geometry *geometry)
{
    const sp_detail_level *finest = &geometry->sections.items[0].levels[0];
    if (finest->index_count < 3) {
        return NULL;
    }
    sp_bullet_mesh *mesh = sp_new(sp_bullet_mesh);
    *mesh = (sp_bullet_mesh){
        .positions = geometry->vertices.items[0].position,
        .stride = sizeof(sp_vertex),
        .vertex_count = geometry->vertices.count,
        .indices = geometry->indices.items + finest->first_index,
        .triangle_count = finest->index_count / 3,
    };
    weigh(mesh);
    return mesh;
}

const sp_bullet_mesh *sp_collision_mesh_of(sp_world *world, sp_entity entity)
{
    const sp_mesh_collider *collider = sp_get(world, entity, &sp_mesh_collider_component);
    const sp_mesh *drawn = sp_get(world, entity, &sp_mesh_component);
    const char *path = sp_is_empty(collider->file_path) && drawn ? drawn->file_path : collider->file_path;
    if (sp_is_empty(path)) {
        sp_report_fault(world, entity, &sp_mesh_collider_component, "it has no FilePath, and the entity has no Mesh");
        return NULL;
    }
    mesh_shelf *shelf = sp_resource_modify(world, &shelf_resource);
    sp_assets *assets = sp_world_assets(world);
    sp_asset_id id = sp_assets_request_model(assets, path);
    if (id >= shelf->meshes.count) {
        sp_array_resize(&shelf->meshes, (size_t)id + 1);
    }
    if (!shelf->meshes.items[id]) {
        shelf->meshes.items[id] = new_mesh(sp_assets_model(assets, id)->geometries.items);
    }
    return shelf->meshes.items[id];
}
