// The geometry of mesh colliders: a model's own collision model, or else all of its triangles, as they are at rest.
#include "physics/parts.h"

#include "core/text.h"
#include "physics/reports.h"
#include "physics/solid.h"
#include "scene/mesh.h"
#include "scene/world_assets.h"

/// A copy, since a body keeps its shape while the model is reloaded.
struct sp_solid {
    sp_bullet_mesh view; ///< First, so that a part's mesh leads back here.
    SP_ARRAY(float) positions;
    SP_ARRAY(uint32_t) indices;
    uint32_t revision;
    int holders;
};

typedef struct mesh_shelf {
    SP_ARRAY(sp_solid *) meshes; ///< Two for each asset id: the whole model, and what a filter leaves of it.
} mesh_shelf;

void sp_solid_release(sp_solid *solid)
{
    if (solid && --solid->holders == 0) {
        sp_bullet_tree_destroy(solid->view.tree);
        sp_array_deinit(&solid->positions);
        sp_array_deinit(&solid->indices);
        free(solid);
    }
}

void sp_parts_hold_meshes(const sp_parts *parts)
{
    SP_EACH (const sp_bullet_part, part, parts) {
        sp_solid *solid = (sp_solid *)part->mesh;
        if (!solid) {
            continue;
        }
        solid->holders++;
        if (!part->hull && !solid->view.tree) {
            solid->view.tree = sp_bullet_tree_create(&solid->view);
        }
    }
}

void sp_parts_release_meshes(const sp_parts *parts)
{
    SP_EACH (const sp_bullet_part, part, parts) {
        sp_solid_release((sp_solid *)part->mesh);
    }
}

static void release_holding(void *component)
{
    sp_solid_release(*(sp_solid **)component);
}

static const sp_component holding_component = {
    .type = {.name = "Solid", .size = sizeof(sp_solid *)},
    .deinit = release_holding,
};

void sp_solid_give(sp_world *world, sp_entity entity, sp_solid *solid)
{
    sp_add(world, entity, &holding_component, &solid);
    sp_add(world, entity, &sp_mesh_collider_component, NULL);
}

bool sp_solid_is_given(const sp_world *world, sp_entity entity)
{
    return sp_has(world, entity, &holding_component);
}

static void deinit_shelf(void *resource)
{
    mesh_shelf *shelf = resource;
    SP_EACH (sp_solid *, mesh, &shelf->meshes) {
        sp_solid_release(*mesh);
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

static void add_point(sp_solid *mesh, sp_vec3 point)
{
    sp_array_push(&mesh->positions, (float)point.x);
    sp_array_push(&mesh->positions, (float)point.y);
    sp_array_push(&mesh->positions, (float)point.z);
}

static void add_part(sp_solid *mesh, const sp_model *model, const sp_part *part)
{
    const sp_geometry *geometry = &model->geometries.items[part->geometry];
    uint32_t first_vertex = (uint32_t)(mesh->positions.count / 3);
    for (size_t i = 0; i < geometry->vertices.count; i++) {
        add_point(mesh, sp_model_place_vertex(model, part, i, model->rest.items, model->weights.items));
    }
    SP_EACH (const sp_section, section, &geometry->sections) {
        const sp_detail_level *finest = &section->levels[0];
        for (uint32_t i = 0; section->topology == SP_TRIANGLES && i < finest->index_count; i++) {
            sp_array_push(&mesh->indices, first_vertex + geometry->indices.items[finest->first_index + i]);
        }
    }
}

static void add_collision(sp_solid *mesh, const sp_model *model)
{
    SP_EACH (const uint32_t, index, &model->collision.indices) {
        const sp_vertex *vertex = &model->collision.vertices.items[*index];
        sp_array_push(&mesh->indices, (uint32_t)(mesh->positions.count / 3));
        add_point(mesh, sp_affine_apply(&model->rest.items[0], sp_vec3_of_floats(vertex->position)));
    }
}

static void add_parts(sp_solid *mesh, const sp_model *model, sp_frame_filter *omits)
{
    if (model->collision.indices.count > 0) {
        add_collision(mesh, model);
        return;
    }
    SP_EACH (const sp_part, part, &model->parts) {
        if (sp_model_shows_part(model, part) && !(omits && omits(model, part->frame))) {
            add_part(mesh, model, part);
        }
    }
}

static void add_box(sp_solid *mesh, const sp_bounds *bounds)
{
    sp_model box = sp_model_of_geometry(sp_primitive_build(SP_PRIMITIVE_CUBE, &(sp_primitive_settings){0}));
    sp_pose pose = {sp_bounds_centre(bounds), SP_QUAT_IDENTITY, sp_vec3_sub(bounds->max, bounds->min)};
    box.rest.items[0] = sp_affine_of_pose(&pose);
    add_parts(mesh, &box, NULL);
    sp_model_deinit(&box);
}

static void complete(sp_solid *mesh)
{
    mesh->holders = 1;
    mesh->view = (sp_bullet_mesh){
        .positions = mesh->positions.items,
        .stride = 3 * sizeof(float),
        .vertex_count = mesh->positions.count / 3,
        .indices = mesh->indices.items,
        .triangle_count = mesh->indices.count / 3,
    };
    weigh(&mesh->view);
}

sp_solid *sp_solid_create(const sp_model *model)
{
    sp_solid *solid = sp_new(sp_solid);
    add_parts(solid, model, NULL);
    complete(solid);
    if (solid->view.triangle_count == 0) {
        sp_solid_release(solid);
        return NULL;
    }
    solid->view.tree = sp_bullet_tree_create(&solid->view);
    return solid;
}

static sp_solid *new_mesh(const sp_model *model, sp_frame_filter *omits, uint32_t revision)
{
    sp_solid *mesh = sp_new(sp_solid);
    mesh->revision = revision;
    if (model->collider == SP_MODEL_COLLIDER_BOX) {
        add_box(mesh, &model->bounds);
    } else {
        add_parts(mesh, model, omits);
    }
    if (omits && mesh->indices.count == 0) {
        add_parts(mesh, model, NULL);
    }
    complete(mesh);
    return mesh;
}

const sp_bullet_mesh *sp_collision_mesh_of(sp_world *world, sp_entity entity)
{
    sp_solid *const *given = sp_get(world, entity, &holding_component);
    if (given) {
        return &(*given)->view;
    }
    const sp_mesh_collider *collider = sp_get(world, entity, &sp_mesh_collider_component);
    const sp_mesh *drawn = sp_get(world, entity, &sp_mesh_component);
    const char *path = sp_is_empty(collider->file_path) && drawn ? drawn->file_path : collider->file_path;
    sp_asset_id adopted = sp_is_empty(path) && drawn ? drawn->adopted : SP_NO_ASSET;
    if (sp_is_empty(path) && !adopted) {
        sp_report_fault(world, entity, &sp_mesh_collider_component, "it has no FilePath, and the entity has no Mesh");
        return NULL;
    }
    mesh_shelf *shelf = sp_resource_modify(world, &shelf_resource);
    sp_assets *assets = sp_world_assets(world);
    sp_asset_id id = adopted ? adopted : sp_assets_request_model(assets, path);
    size_t slot = 2 * (size_t)id + (collider->omits != NULL);
    if (slot >= shelf->meshes.count) {
        sp_array_resize(&shelf->meshes, slot + 1);
    }
    sp_solid **mesh = &shelf->meshes.items[slot];
    // A dropped model's handle goes to another.
    uint32_t revision = sp_assets_model_revision(assets, id) + sp_assets_model_last_drop(assets, id);
    if (!*mesh || (*mesh)->revision != revision) {
        sp_solid_release(*mesh);
        *mesh = new_mesh(sp_assets_model(assets, id), collider->omits, revision);
    }
    if ((*mesh)->view.triangle_count == 0) {
        sp_report_fault(world, entity, &sp_mesh_collider_component, "its model has no triangles");
        return NULL;
    }
    return &(*mesh)->view;
}
