// Which entities have a stand-in, and keeping each in step with its owner.
#include "game/stand_in/rig.h"

#include "core/hash.h"
#include "ecs/changes.h"
#include "ecs/query.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/transform.h"

#include <string.h>

static const sp_field stand_in_fields[] = {
    SP_FIELD(sp_stand_in, color, "Color", .doc = "A figure's jacket, a car's paint, or a plain box."),
    SP_FIELD(sp_stand_in, accent_color, "AccentColor", .doc = "A figure's trousers, or a car's bumpers and sills."),
};

static const sp_stand_in stand_in_defaults = {.color = {0.88, 0.33, 0.2, 1}, .accent_color = {0.2, 0.24, 0.33, 1}};

const sp_component sp_stand_in_component = {
    .type = SP_TYPE(sp_stand_in, "StandIn", stand_in_fields, .defaults = &stand_in_defaults,
                    .doc = "The colours of the figure or car that is drawn for an entity with no Mesh."),
    .tracked = true,
};

static const sp_component rig_component = {.type = {.name = "StandInRig", .size = sizeof(sp_rig)}};

/// A change to any of these may change an entity's stand-in.
static const sp_component *const ingredients[] = {
    &sp_character_component,
    &sp_vehicle_component,
    &sp_box_collider_component,
    &sp_stand_in_component,
};

typedef struct workshop {
    sp_change_cursor ingredient_changes[SP_COUNT(ingredients)];
    sp_change_cursor mesh_changes, transform_changes;
    SP_ARRAY(bool) has_mesh; ///< An authored one, by entity index.
    size_t mesh_count;
} workshop;

static void deinit_workshop(void *resource)
{
    sp_array_deinit(&((workshop *)resource)->has_mesh);
}

static const sp_resource workshop_resource = {.type = {.size = sizeof(workshop)}, .deinit = deinit_workshop};

/// All that a stand-in is built from.
typedef struct recipe {
    sp_rig_kind kind;
    sp_stand_in colors;
    sp_vec3 root_scale;
    sp_chassis chassis; ///< For a plain box, only its collider.
} recipe;

static bool is_authored(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    return node && !node->transient;
}

static bool has_model(const sp_world *world, sp_entity entity)
{
    if (!is_authored(world, entity)) {
        return false;
    }
    bool found = sp_has(world, entity, &sp_mesh_component);
    for (sp_entity child = sp_node_of(world, entity)->first_child; !found && !sp_entity_is_null(child);
         child = sp_node_of(world, child)->next_sibling) {
        found = has_model(world, child);
    }
    return found;
}

/// Gives the root `size` in the world, whatever its owner's Scale.
static sp_vec3 undo_scale(const sp_world *world, sp_entity entity, double size)
{
    sp_pose scaling = SP_POSE_IDENTITY;
    scaling.scale = sp_transform_world_pose(world, entity).scale;
    return sp_pose_unapply(&scaling, (sp_vec3){size, size, size});
}

static sp_color plain_box_color(const sp_world *world, sp_entity entity, const sp_box_collider *box)
{
    if (sp_has(world, entity, &sp_rigid_body_component)) {
        return (sp_color){0.76, 0.58, 0.36, 1};
    }
    sp_vec3 half = sp_box_collider_scaled(box, sp_transform_world_pose(world, entity).scale).half_size;
    bool is_ground = fmin(half.x, half.z) > fmax(10, 4 * half.y);
    return is_ground ? (sp_color){0.47, 0.56, 0.42, 1} : (sp_color){0.76, 0.75, 0.72, 1};
}

static void choose_recipe(const sp_world *world, const workshop *shop, sp_entity entity, recipe *r)
{
    const sp_character *character = sp_get(world, entity, &sp_character_component);
    const sp_box_collider *box = sp_get(world, entity, &sp_box_collider_component);
    r->kind = SP_RIG_NONE;
    r->colors = stand_in_defaults;
    r->chassis.box = (sp_box_collider){0};
    r->chassis.wheel_count = 0;
    if ((!character && !box) || !is_authored(world, entity) || has_model(world, entity)) {
        return;
    }
    if (character) {
        r->kind = SP_RIG_FIGURE;
        r->root_scale = undo_scale(world, entity, character->height / SP_FIGURE_HEIGHT);
    } else if (sp_vehicle_chassis(world, entity, &r->chassis)) {
        r->kind = SP_RIG_CAR;
        r->root_scale = undo_scale(world, entity, 1);
        r->colors.color = (sp_color){0.96, 0.74, 0.16, 1};
    } else if (shop->mesh_count == 0 && !box->is_trigger) {
        r->kind = SP_RIG_BOX;
        r->root_scale = (sp_vec3){1, 1, 1};
        r->chassis.box = *box;
        r->colors.color = plain_box_color(world, entity, box);
    }
    const sp_stand_in *chosen = sp_get(world, entity, &sp_stand_in_component);
    r->colors = chosen ? *chosen : r->colors;
}

static uint64_t hash_vector(uint64_t hash, sp_vec3 v)
{
    uint64_t bits[3];
    memcpy(bits, &v, sizeof bits);
    return sp_hash_combine(sp_hash_combine(sp_hash_combine(hash, bits[0]), bits[1]), bits[2]);
}

static uint64_t hash_recipe(const recipe *r)
{
    sp_color main = r->colors.color;
    sp_color accent = r->colors.accent_color;
    uint64_t hash = hash_vector(SP_HASH_START, (sp_vec3){r->kind, main.a, accent.a});
    hash = hash_vector(hash_vector(hash, (sp_vec3){main.r, main.g, main.b}), (sp_vec3){accent.r, accent.g, accent.b});
    hash = hash_vector(hash_vector(hash_vector(hash, r->root_scale), r->chassis.box.half_size), r->chassis.box.offset);
    for (size_t i = 0; i < r->chassis.wheel_count; i++) {
        const sp_wheel *wheel = &r->chassis.wheels[i];
        hash = hash_vector(hash, wheel->connection_point);
        hash = hash_vector(hash, (sp_vec3){wheel->radius, wheel->rest_length, wheel->stiffness});
    }
    return hash;
}

static sp_rig build(sp_world *world, sp_entity entity, const recipe *r)
{
    sp_rig rig = {.kind = r->kind, .recipe = hash_recipe(r)};
    rig.root = sp_rig_joint(world, entity, "Stand-in", (sp_vec3){0, 0, 0});
    ((sp_transform *)sp_modify(world, rig.root, &sp_transform_component))->local.scale = r->root_scale;
    if (r->kind == SP_RIG_FIGURE) {
        rig.figure = sp_figure_build(world, rig.root, &r->colors, sp_node_id(world, entity));
    } else if (r->kind == SP_RIG_CAR) {
        rig.car = sp_car_build(world, rig.root, &r->colors, &r->chassis);
    } else {
        sp_rig_box(world, rig.root, "Box", r->chassis.box.offset, sp_vec3_scale(r->chassis.box.half_size, 2), 0,
                   (sp_paint){r->colors.color, SP_FINISH_MATTE});
    }
    return rig;
}

static void refresh(sp_world *world, const workshop *shop, sp_entity entity)
{
    recipe r;
    choose_recipe(world, shop, entity, &r);
    sp_rig *rig = sp_modify(world, entity, &rig_component);
    if (rig && (r.kind == SP_RIG_NONE || rig->recipe != hash_recipe(&r))) {
        sp_world_delete_entity(world, rig->root);
        sp_remove(world, entity, &rig_component);
        rig = NULL;
    }
    if (!rig && r.kind != SP_RIG_NONE) {
        sp_rig built = build(world, entity, &r);
        rig = sp_add(world, entity, &rig_component, &built);
    }
    if (r.kind == SP_RIG_CAR) {
        sp_car_pose(world, &rig->car, entity, &r.chassis);
    }
}

static void refresh_all(sp_world *world, const workshop *shop, const sp_component *component)
{
    for (sp_query q = SP_QUERY(world, component); sp_query_next(&q);) {
        refresh(world, shop, q.entity);
    }
}

/// An entity that has a Mesh takes the stand-ins from itself and its ancestors.
static void refresh_upwards(sp_world *world, const workshop *shop, sp_entity entity)
{
    for (; sp_node_of(world, entity); entity = sp_node_of(world, entity)->parent) {
        if (sp_has(world, entity, &rig_component)) {
            refresh(world, shop, entity);
        }
    }
}

static void follow_meshes(sp_world *world, workshop *shop)
{
    bool had_none = shop->mesh_count == 0;
    bool lost_one = false;
    for (sp_entity entity; sp_changes_next(world, &sp_mesh_component, &shop->mesh_changes, &entity);) {
        if (entity.index >= shop->has_mesh.count) {
            sp_array_resize(&shop->has_mesh, (size_t)entity.index + 1);
        }
        bool had = shop->has_mesh.items[entity.index];
        bool has = sp_has(world, entity, &sp_mesh_component) && is_authored(world, entity);
        shop->has_mesh.items[entity.index] = has;
        shop->mesh_count = shop->mesh_count + has - had;
        lost_one = lost_one || (had && !has);
        if (has) {
            refresh_upwards(world, shop, entity);
        }
    }
    if (lost_one) { // What it hung from can no longer be told.
        refresh_all(world, shop, &sp_character_component);
        refresh_all(world, shop, &sp_vehicle_component);
    }
    if (had_none != (shop->mesh_count == 0)) {
        refresh_all(world, shop, &sp_box_collider_component);
    }
}

/// A new Scale resizes a stand-in, and a new parent may give it a model.
static void follow_transforms(sp_world *world, workshop *shop)
{
    bool any = sp_count(world, &rig_component) > 0;
    for (sp_entity entity; any && sp_changes_next(world, &sp_transform_component, &shop->transform_changes, &entity);) {
        if (entity.index < shop->has_mesh.count && shop->has_mesh.items[entity.index]) {
            refresh_upwards(world, shop, entity);
        } else if (sp_has(world, entity, &rig_component)) {
            refresh(world, shop, entity);
        }
    }
    sp_changes_skip(world, &sp_transform_component, &shop->transform_changes);
}

void sp_stand_in_update(sp_world *world, const sp_tick *tick)
{
    workshop *shop = sp_resource_modify(world, &workshop_resource);
    follow_meshes(world, shop);
    follow_transforms(world, shop);
    for (size_t i = 0; i < SP_COUNT(ingredients); i++) {
        for (sp_entity entity; sp_changes_next(world, ingredients[i], &shop->ingredient_changes[i], &entity);) {
            refresh(world, shop, entity);
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_character_component, &rig_component); sp_query_next(&q);) {
        sp_rig *rig = q.items[1];
        if (rig->kind == SP_RIG_FIGURE) {
            sp_figure_pose(world, &rig->figure, q.items[0], tick ? tick->dt : 0);
        }
    }
    sp_changes_skip(world, &sp_transform_component, &shop->transform_changes); // Past the parts just posed.
}
