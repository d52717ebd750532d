// Setting things down on what lies below them. The lowest falls first, so that the others can land on it.
#include "edit/commands/commands.h"

#include "ecs/query.h"
#include "edit/picking.h"
#include "edit/space.h"
#include "physics/flat/box_grid.h"
#include "physics/flat/obstacles.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/transform.h"

#include <stdlib.h>

/// The search starts this far above a thing, so that one with no height finds the floor that it already lies on.
static const double clearance = 1e-3;
static const double grid_units_per_metre = 16;

typedef struct dropping {
    sp_ids entities;
} dropping;

typedef struct faller {
    sp_entity entity;
    sp_space space;
    sp_bounds bounds; ///< In 2D too, y is turned to point up.
    size_t order;
} faller;

/// The meshes that can be landed on, by where they stand.
typedef struct ground {
    sp_entities meshes;
    sp_box_grid footprints;
    sp_box_numbers numbers;
    sp_entities near;
} ground;

typedef struct fall {
    sp_world *world;
    SP_ARRAY(faller) fallers;
    sp_map orders; ///< By id.
    ground ground;
} fall;

static const sp_field drop_fields[] = {SP_TARGETS_FIELD(dropping, entities)};

/// The one that the entity falls with, or NULL. Only until they are sorted.
static faller *faller_holding(const fall *f, sp_entity entity)
{
    for (const sp_node *node; (node = sp_node_of(f->world, entity)) != NULL; entity = node->parent) {
        const uint64_t *order = node->id ? sp_map_find(&f->orders, node->id) : NULL;
        if (order) {
            return &f->fallers.items[*order];
        }
    }
    return NULL;
}

static sp_bounds upright(sp_rect box)
{
    return (sp_bounds){{box.x, -(box.y + box.height), 0}, {box.x + box.width, -box.y, 0}};
}

static void measure_drawings(const fall *f)
{
    sp_flat_things things = {0};
    sp_flat_things_list(f->world, &SP_MAPPING_IDENTITY, &things);
    SP_EACH (const sp_flat_thing, thing, &things) {
        faller *owner = faller_holding(f, thing->entity);
        if (owner && owner->space == SP_SPACE_PIXELS && sp_space_of(f->world, thing->entity) == SP_SPACE_PIXELS) {
            owner->bounds = sp_bounds_join(owner->bounds, upright(sp_mapping_bound(&thing->to_canvas, thing->box)));
        }
    }
    sp_array_deinit(&things);
}

/// A 2D thing rests on its collider, if it has one; and something that draws nothing, on its origin.
static void finish_measuring(const sp_world *world, faller *thing)
{
    const sp_collider_2d *collider = sp_get(world, thing->entity, &sp_collider_2d_component);
    if (thing->space == SP_SPACE_3D) {
        thing->bounds = sp_tree_bounds(world, thing->entity);
    } else if (collider) {
        thing->bounds = upright(sp_collider_2d_box(world, thing->entity, collider));
    }
    if (sp_bounds_is_empty(&thing->bounds)) {
        sp_vec3 origin = sp_transform_world_position(world, thing->entity);
        origin.y = thing->space == SP_SPACE_3D ? origin.y : -origin.y;
        thing->bounds = (sp_bounds){origin, origin};
    }
}

static void list_fallers(fall *f, const sp_ids *targets)
{
    SP_EACH (const sp_id, id, targets) {
        sp_entity entity = sp_node_find(f->world, *id);
        faller thing = {entity, sp_space_of(f->world, entity), SP_BOUNDS_EMPTY, f->fallers.count};
        if (thing.space == SP_SPACE_3D || thing.space == SP_SPACE_PIXELS) {
            sp_map_put(&f->orders, *id, thing.order);
            sp_array_push(&f->fallers, thing);
        }
    }
    measure_drawings(f);
    SP_EACH (faller, thing, &f->fallers) {
        finish_measuring(f->world, thing);
    }
}

static int compare_fallers(const void *first, const void *second)
{
    const faller *a = first;
    const faller *b = second;
    if (a->bounds.min.y != b->bounds.min.y) {
        return a->bounds.min.y < b->bounds.min.y ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static sp_rect footprint_of(const sp_bounds *bounds)
{
    sp_vec3 corner = sp_vec3_scale(bounds->min, grid_units_per_metre);
    sp_vec3 size = sp_vec3_scale(sp_vec3_sub(bounds->max, bounds->min), grid_units_per_metre);
    return (sp_rect){corner.x, corner.z, size.x, size.z};
}

static void add_to_ground(ground *g, const sp_world *world, sp_entity entity)
{
    sp_bounds bounds = sp_mesh_bounds(world, entity);
    if (!sp_bounds_is_empty(&bounds)) {
        sp_box_grid_put(&g->footprints, (uint32_t)g->meshes.count, footprint_of(&bounds));
        sp_array_push(&g->meshes, entity);
    }
}

/// From its top, so that something that is sunk in the ground comes up.
static double height_of_ground(fall *f, const faller *thing)
{
    ground *g = &f->ground;
    sp_vec3 centre = sp_bounds_centre(&thing->bounds);
    g->numbers.count = g->near.count = 0;
    sp_box_grid_find(&g->footprints, footprint_of(&(sp_bounds){centre, centre}), &g->numbers);
    for (size_t i = 0; g->meshes.items && i < g->numbers.count; i++) {
        sp_array_push(&g->near, g->meshes.items[g->numbers.items[i]]);
    }
    sp_pick_ray ray = {{centre.x, thing->bounds.max.y + clearance, centre.z}, {0, -1, 0}};
    double distance = 0;
    return sp_pick_among(f->world, &ray, &g->near, &distance) ? ray.origin.y - distance : 0;
}

static double height_of_flat_ground(fall *f, const faller *thing)
{
    sp_rect column = {sp_bounds_centre(&thing->bounds).x, -thing->bounds.max.y - clearance, 0, 2 * SP_PLANE_LIMIT};
    sp_obstacles below = {0};
    sp_obstacles_find(f->world, column, thing->entity, &below);
    double top = INFINITY;
    SP_EACH (const sp_obstacle, obstacle, &below) {
        if (obstacle->what.collision != SP_COLLISION_2D_TRIGGER && obstacle->box.y >= column.y) {
            top = fmin(top, obstacle->box.y);
        }
    }
    sp_array_deinit(&below);
    return isfinite(top) ? -top : thing->bounds.min.y;
}

static bool land(sp_edit *edit, fall *f, const faller *thing)
{
    bool is_flat = thing->space != SP_SPACE_3D;
    double rise = (is_flat ? height_of_flat_ground : height_of_ground)(f, thing) - thing->bounds.min.y;
    sp_pose pose = sp_transform_world_pose(f->world, thing->entity);
    pose.position.y = round(1e5 * (pose.position.y + (is_flat ? -rise : rise))) / 1e5; // Models are measured in floats.
    if (!sp_edit_place(edit, thing->entity, &pose)) {
        return false;
    }
    sp_placement_update(f->world, NULL);
    for (sp_entity at = thing->entity; !sp_entity_is_null(at); at = sp_node_next(f->world, thing->entity, at)) {
        add_to_ground(&f->ground, f->world, at);
    }
    return true;
}

static void deinit_fall(fall *f)
{
    sp_array_deinit(&f->fallers);
    sp_map_deinit(&f->orders);
    sp_array_deinit(&f->ground.meshes);
    sp_box_grid_deinit(&f->ground.footprints);
    sp_array_deinit(&f->ground.numbers);
    sp_array_deinit(&f->ground.near);
}

static bool drop(sp_edit *edit, const void *arguments)
{
    sp_ids targets;
    if (!sp_edit_targets(edit, &((const dropping *)arguments)->entities, true, &targets)) {
        return false;
    }
    edit->document->is_settled = false; // Earlier commands of the same batch may have moved things.
    sp_document_settle(edit->document);
    edit->document->is_settled = false;
    fall f = {edit->world};
    list_fallers(&f, &targets);
    for (sp_query q = SP_QUERY(f.world, &sp_mesh_component); sp_query_next(&q);) {
        if (!faller_holding(&f, q.entity)) {
            add_to_ground(&f.ground, f.world, q.entity);
        }
    }
    bool ok = f.fallers.count > 0 || sp_fail(edit->err, SP_ERR_UNSUPPORTED, "what is on the screen has no ground");
    if (ok) {
        qsort(f.fallers.items, f.fallers.count, sizeof(faller), compare_fallers);
    }
    for (size_t i = 0; ok && i < f.fallers.count; i++) {
        ok = land(edit, &f, &f.fallers.items[i]);
    }
    deinit_fall(&f);
    return ok;
}

static const sp_edit_command drop_command = {
    SP_TYPE(dropping, "entity.drop", drop_fields,
            .doc = "Rests entities on the mesh below their middles, or else on y = 0; in 2D, on a tile or a collider."),
    drop, "Drop to Ground"};

const sp_edit_command *const sp_dropping_commands[] = {&drop_command, NULL};
