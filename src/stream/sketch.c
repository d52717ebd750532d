#include "stream/sketch.h"

#include "asset/load.h"
#include "building/building.h"
#include "built/plant.h"
#include "core/hash.h"
#include "core/map.h"
#include "core/text.h"
#include "ecs/query.h"
#include "physics/body.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/prefab.h"
#include "scene/transform.h"
#include "stream/peek.h"

/// A mesh is left out unless it is this large in two directions: about four pixels at the load distance.
#define LEAST_SIZE 3.0

typedef struct sketch {
    sp_blueprint blueprint;
    sp_cell_peek cell;
    sp_vec3 origin;
} sketch;

/// A world with only these reads prefabs and hierarchies as the real one does, and shares nothing with it.
static const sp_component *const visible_components[] = {
    &sp_prefab_component,       &sp_transform_component, &sp_hidden_component, &sp_mesh_component,
    &sp_box_collider_component, &sp_building_component,  &sp_plot_component,
};

static sp_rgb rgb_of(sp_color color)
{
    const double channels[] = {color.r, color.g, color.b};
    sp_rgb rgb = 0;
    for (size_t i = 0; i < SP_COUNT(channels); i++) {
        rgb = rgb << 8 | (sp_rgb)lround(sp_clamp(channels[i], 0, 1) * 255);
    }
    return rgb;
}

static bool sketch_tree(sp_structure *structure, const sp_mesh *mesh, const sp_pose *pose)
{
    sp_species kind = 0;
    while (kind < SP_SPECIES_COUNT && !sp_same_name(sp_species_model(kind), sp_or_empty(mesh->file_path))) {
        kind++;
    }
    if (kind == SP_SPECIES_COUNT) {
        return false;
    }
    sp_plant tree = sp_plant_by_chance(kind, pose->position, 0);
    tree.yaw = sp_quat_to_euler(pose->rotation).y;
    tree.scale = pose->scale.y;
    SP_EACH (const sp_material_entry, entry, &mesh->materials) {
        if (sp_same_name(entry->key, "Leaves") && entry->change.color.a > 0) {
            tree.leaves = rgb_of(entry->change.color);
        }
    }
    sp_shaper_use(&structure->drawn, (sp_finish){0});
    sp_plant_add(&tree, SP_TREES_ROUND, structure);
    return true;
}

/// The bounds of the model files that one cell has named so far.
typedef struct measures {
    const char *project;
    SP_ARRAY(sp_bounds) bounds;
    sp_map places; ///< By the hash of the path.
} measures;

static sp_bounds measure_model(measures *known, const char *path)
{
    uint64_t key = sp_hash_text(path) | 1;
    const uint64_t *place = sp_map_find(&known->places, key);
    if (place) {
        return known->bounds.items[*place];
    }
    sp_model model = {0};
    sp_load_record record = {0};
    sp_error unwanted;
    bool loads = sp_load_model(known->project, path, NULL, &model, &record, &unwanted);
    sp_bounds bounds = loads ? model.bounds : SP_BOUNDS_EMPTY;
    sp_load_record_deinit(&record);
    sp_model_deinit(&model);
    sp_map_put(&known->places, key, known->bounds.count);
    sp_array_push(&known->bounds, bounds);
    return bounds;
}

/// A BoxCollider spares reading the model's file. The kit's models are too small or too thin to need that.
static sp_bounds bounds_of(const sp_world *world, sp_entity entity, const sp_mesh *mesh, measures *known)
{
    static const struct {
        const char *path;
        sp_bounds bounds;
    } primitives[] = {
        {"builtin:cube", {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}},
        {"builtin:plane", {{-0.5, 0, -0.5}, {0.5, 0, 0.5}}},
        {"builtin:sphere", {{-0.4, -0.4, -0.4}, {0.4, 0.4, 0.4}}},
        {"builtin:pyramid", {{-0.35, 0, -0.35}, {0.35, 0.5, 0.35}}},
    };
    for (size_t i = 0; i < SP_COUNT(primitives); i++) {
        if (sp_same_name(primitives[i].path, sp_or_empty(mesh->file_path))) {
            return primitives[i].bounds;
        }
    }
    const sp_box_collider *box = sp_get(world, entity, &sp_box_collider_component);
    if (box && !box->is_trigger) {
        return sp_bounds_around(box->offset, box->half_size);
    }
    bool is_file = !sp_is_empty(mesh->file_path) && !sp_builtin_name(mesh->file_path);
    return is_file ? measure_model(known, mesh->file_path) : SP_BOUNDS_EMPTY;
}

static void sketch_box(sp_shaper *shaper, const sp_bounds *bounds, const sp_mesh *mesh, const sp_pose *pose)
{
    if (sp_bounds_is_empty(bounds) || mesh->color.a < 0.5) {
        return;
    }
    sp_vec3 size = sp_vec3_mul(sp_vec3_sub(bounds->max, bounds->min), pose->scale);
    size = (sp_vec3){fabs(size.x), fabs(size.y), fabs(size.z)};
    if ((size.x >= LEAST_SIZE) + (size.y >= LEAST_SIZE) + (size.z >= LEAST_SIZE) < 2) {
        return;
    }
    size.y = sp_greater(size.y, 0.01);
    sp_pose middle = {sp_pose_apply(pose, sp_bounds_centre(bounds)), pose->rotation, {1, 1, 1}};
    shaper->pose = &middle;
    sp_shaper_use(shaper, (sp_finish){.color = rgb_of(mesh->color) | 1}); // 0 would be no tint.
    sp_shaper_box(shaper, (sp_vec3){0, -size.y / 2, 0}, size, (sp_vec2){0, 1});
    shaper->pose = NULL;
}

static void sketch_entity(sp_structure *structure, const sp_world *world, sp_entity entity, const sp_pose *pose,
                          measures *known)
{
    const sp_building *building = sp_get(world, entity, &sp_building_component);
    const sp_plot *plot = sp_get(world, entity, &sp_plot_component);
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    if (building) {
        sp_building_sketch(building, pose, &structure->drawn);
    }
    if (plot) {
        sp_plot_sketch(plot, pose, &structure->drawn);
    }
    if (mesh && !sketch_tree(structure, mesh, pose)) {
        sp_bounds bounds = bounds_of(world, entity, mesh, known);
        sketch_box(&structure->drawn, &bounds, mesh, pose);
    }
}

static void build(const sp_blueprint *blueprint, sp_structure *structure)
{
    sp_registry registry = {0};
    for (size_t i = 0; i < SP_COUNT(visible_components); i++) {
        sp_registry_add(&registry, visible_components[i], NULL);
    }
    sp_world *world = sp_world_create(&registry);
    const sketch *s = (const sketch *)blueprint;
    measures known = {s->cell.project};
    sp_cell_peek_fill(&s->cell, world);
    for (sp_query q = SP_QUERY(world, &sp_placement_component); sp_query_next(&q);) {
        const sp_placement *placement = q.items[0];
        if (!placement->hidden) {
            sp_pose pose = placement->pose;
            pose.position = sp_vec3_sub(pose.position, s->origin);
            sketch_entity(structure, world, q.entity, &pose, &known);
        }
    }
    structure->casts_shadows = true;
    sp_array_deinit(&known.bounds);
    sp_map_deinit(&known.places);
    sp_world_destroy(world);
    sp_registry_deinit(&registry);
}

static void destroy(sp_blueprint *blueprint)
{
    sketch *s = (sketch *)blueprint;
    sp_cell_peek_deinit(&s->cell);
    free(s);
}

sp_blueprint *sp_sketch_draft(const char *project, const char *path, const sp_cell_account *account, sp_vec3 origin)
{
    sketch *s = sp_new(sketch);
    *s = (sketch){{build, destroy}, .origin = origin};
    sp_cell_peek_init(&s->cell, project, path, account);
    return &s->blueprint;
}
