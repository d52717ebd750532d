// Picking in three dimensions.
#include "edit/picking.h"

#include "canvas/sprite_renderer.h"
#include "core/text.h"
#include "ecs/query.h"
#include "road/network.h"
#include "scene/lsim/record.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/posture.h"
#include "scene/world_assets.h"

#define EDGE_TOLERANCE 1e-9

static const sp_bounds square_bounds = {{-0.5, -0.5, 0}, {0.5, 0.5, 0}};

typedef struct search {
    const sp_world *world;
    sp_pick_ray ray;
    double nearest;
    sp_entity found;
} search;

/// An entity's model, where it stands.
typedef struct placed_model {
    sp_entity entity;
    const sp_mesh *mesh;
    const sp_model *model;
    const sp_pose *pose;
    const sp_affine *frames;
    const float *weights;
} placed_model;

sp_id sp_scene_id_of(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    while (node && node->transient) {
        node = sp_node_of(world, node->parent);
    }
    return node ? node->id : 0;
}

sp_pick_ray sp_pick_ray_through(const sp_view *view, double aspect, sp_vec2 point)
{
    double reach = tan(sp_radians(view->lens.fov_deg) / 2);
    sp_vec3 ahead = sp_vec3_normalize((sp_vec3){point.x * reach * aspect, point.y * reach, -1});
    return (sp_pick_ray){view->position, sp_quat_rotate(view->rotation, ahead)};
}

/// Narrows `span` to where the ray lies between two planes.
static void clip_span(double origin, double direction, double low, double high, double span[2])
{
    const double margin = 1e-4; // Bounds are measured in floats.
    if (direction == 0) {
        span[1] = origin < low - margin || origin > high + margin ? -1 : span[1];
        return;
    }
    double a = (low - margin - origin) / direction;
    double b = (high + margin - origin) / direction;
    span[0] = sp_greater(span[0], sp_lesser(a, b));
    span[1] = sp_lesser(span[1], sp_greater(a, b));
}

static bool may_hit(const search *s, const sp_bounds *local, const sp_pose *pose)
{
    sp_bounds box = sp_bounds_posed(local, pose);
    double span[2] = {0, s->nearest};
    clip_span(s->ray.origin.x, s->ray.direction.x, box.min.x, box.max.x, span);
    clip_span(s->ray.origin.y, s->ray.direction.y, box.min.y, box.max.y, span);
    clip_span(s->ray.origin.z, s->ray.direction.z, box.min.z, box.max.z, span);
    return span[0] <= span[1];
}

/// From either side, by the method of Moller and Trumbore.
static void try_triangle(search *s, sp_entity entity, const sp_vec3 corners[3])
{
    sp_vec3 first_edge = sp_vec3_sub(corners[1], corners[0]);
    sp_vec3 second_edge = sp_vec3_sub(corners[2], corners[0]);
    sp_vec3 across = sp_vec3_cross(s->ray.direction, second_edge);
    double determinant = sp_vec3_dot(first_edge, across);
    if (determinant == 0) {
        return;
    }
    sp_vec3 offset = sp_vec3_sub(s->ray.origin, corners[0]);
    sp_vec3 along = sp_vec3_cross(offset, first_edge);
    double u = sp_vec3_dot(offset, across) / determinant;
    double v = sp_vec3_dot(s->ray.direction, along) / determinant;
    double distance = sp_vec3_dot(second_edge, along) / determinant;
    bool is_inside = u >= -EDGE_TOLERANCE && v >= -EDGE_TOLERANCE && u + v <= 1 + EDGE_TOLERANCE;
    if (is_inside && distance > 0 && distance < s->nearest) {
        s->nearest = distance;
        s->found = entity;
    }
}

static bool shows_section(const placed_model *placed, const sp_section *section)
{
    SP_EACH (const sp_material_entry, entry, &placed->mesh->materials) {
        if (entry->change.hidden && section->material != SP_NO_MATERIAL &&
            sp_same_name(sp_or_empty(entry->key), placed->model->materials.items[section->material].name)) {
            return false;
        }
    }
    return section->topology == SP_TRIANGLES && section->level_count > 0;
}

static void try_part(search *s, const placed_model *placed, const sp_part *part)
{
    const sp_geometry *geometry = &placed->model->geometries.items[part->geometry];
    sp_bounds bounds = sp_affine_bounds(&placed->frames[part->frame], &geometry->bounds);
    bool is_rigid = part->skin == SP_NO_SKIN && geometry->morph_names.count == 0;
    if (is_rigid && !may_hit(s, &bounds, placed->pose)) {
        return;
    }
    SP_EACH (const sp_section, section, &geometry->sections) {
        uint32_t index_count = shows_section(placed, section) ? section->levels[0].index_count : 0;
        for (uint32_t first = 0; first + 3 <= index_count; first += 3) {
            sp_vec3 corners[3];
            for (uint32_t i = 0; i < 3; i++) {
                uint32_t vertex = geometry->indices.items[section->levels[0].first_index + first + i];
                corners[i] = sp_model_place_vertex(placed->model, part, vertex, placed->frames, placed->weights);
                corners[i] = sp_pose_apply(placed->pose, corners[i]);
            }
            try_triangle(s, placed->entity, corners);
        }
    }
}

static void try_mesh(search *s, sp_entity entity, const sp_mesh *mesh, const sp_pose *pose)
{
    const sp_model *model = sp_mesh_model(s->world, mesh);
    if (!model) {
        return;
    }
    placed_model placed = {entity, mesh, model, pose, model->rest.items, model->weights.items};
    sp_bounds bounds = model->bounds;
    const sp_posture *posture = sp_get(s->world, entity, &sp_posture_component);
    if (posture && posture->model == model) {
        placed.frames = posture->frames;
        placed.weights = posture->weights;
        double reach = sp_vec3_distance(bounds.min, bounds.max); // A clip moves it out of its bounds at rest.
        bounds = sp_bounds_around(sp_bounds_centre(&bounds), (sp_vec3){2 * reach, 2 * reach, 2 * reach});
    }
    if (may_hit(s, &bounds, pose)) {
        SP_EACH (const sp_part, part, &model->parts) {
            try_part(s, &placed, part);
        }
    }
}

static void try_square(search *s, sp_entity entity, const sp_pose *pose)
{
    static const sp_vec3 round_it[] = {{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}, {-0.5, -0.5, 0}};
    sp_vec3 corners[SP_COUNT(round_it)];
    for (size_t i = 0; i < SP_COUNT(round_it); i++) {
        corners[i] = sp_pose_apply(pose, round_it[i]);
    }
    try_triangle(s, entity, corners);
    try_triangle(s, entity, corners + 2);
}

static sp_id outcome(const search *s, double *distance)
{
    sp_id id = sp_scene_id_of(s->world, s->found);
    if (!id && !sp_entity_is_null(s->found)) {
        // Paving is built in tiles that many roads share, and so hangs from none of them.
        sp_vec3 point = sp_vec3_add_scaled(s->ray.origin, s->ray.direction, s->nearest);
        id = sp_scene_id_of(s->world, sp_road_at(s->world, point));
    }
    if (id && distance) {
        *distance = s->nearest;
    }
    return id;
}

sp_id sp_pick(const sp_world *world, const sp_pick_ray *ray, double *distance)
{
    search s = {world, *ray, INFINITY};
    for (sp_query q = SP_QUERY(world, &sp_mesh_component, &sp_placement_component); sp_query_next(&q);) {
        const sp_placement *placement = q.items[1];
        if (!placement->hidden) {
            try_mesh(&s, q.entity, q.items[0], &placement->pose);
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_sprite_renderer_component, &sp_placement_component); sp_query_next(&q);) {
        const sp_placement *placement = q.items[1];
        if (!placement->hidden) {
            try_square(&s, q.entity, &placement->pose);
        }
    }
    return outcome(&s, distance);
}

sp_id sp_pick_among(const sp_world *world, const sp_pick_ray *ray, const sp_entities *entities, double *distance)
{
    search s = {world, *ray, INFINITY};
    SP_EACH (const sp_entity, entity, entities) {
        const sp_placement *placement = sp_get(world, *entity, &sp_placement_component);
        const sp_mesh *mesh = sp_get(world, *entity, &sp_mesh_component);
        if (mesh && placement && !placement->hidden) {
            try_mesh(&s, *entity, mesh, &placement->pose);
        }
    }
    return outcome(&s, distance);
}

sp_bounds sp_mesh_bounds(const sp_world *world, sp_entity entity)
{
    const sp_placement *placement = sp_get(world, entity, &sp_placement_component);
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    if (!mesh || !placement || placement->hidden) {
        return SP_BOUNDS_EMPTY;
    }
    bool carries_shape = sp_has(world, entity, &sp_lsim_record_component);
    const sp_model *model = carries_shape ? sp_mesh_model(world, mesh) : sp_world_model(world, mesh->file_path);
    return model ? sp_bounds_posed(&model->bounds, &placement->pose) : SP_BOUNDS_EMPTY;
}

sp_bounds sp_tree_bounds(const sp_world *world, sp_entity root)
{
    return sp_tree_bounds_in(world, root, &SP_POSE_IDENTITY);
}

sp_bounds sp_tree_bounds_in(const sp_world *world, sp_entity root, const sp_pose *frame)
{
    sp_bounds bounds = SP_BOUNDS_EMPTY;
    for (sp_entity at = root; sp_node_of(world, at); at = sp_node_next(world, root, at)) {
        const sp_placement *placement = sp_get(world, at, &sp_placement_component);
        if (!placement || placement->hidden) {
            continue;
        }
        sp_pose pose = {sp_pose_unapply(frame, placement->pose.position),
                        sp_quat_mul(sp_quat_inverse(frame->rotation), placement->pose.rotation), placement->pose.scale};
        const sp_mesh *mesh = sp_get(world, at, &sp_mesh_component);
        const sp_model *model = mesh ? sp_mesh_model(world, mesh) : NULL;
        if (model) {
            bounds = sp_bounds_join(bounds, sp_bounds_posed(&model->bounds, &pose));
        }
        if (sp_has(world, at, &sp_sprite_renderer_component)) {
            bounds = sp_bounds_join(bounds, sp_bounds_posed(&square_bounds, &pose));
        }
    }
    return bounds;
}
