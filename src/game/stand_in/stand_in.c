// Which entities have a stand-in, and keeping each in step with its owner.
#include "game/stand_in/plain.h"

#include "core/hash.h"
#include "ecs/query.h"
#include "game/stand_in/models.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/transform.h"

#include <string.h>

static const sp_field stand_in_fields[] = {
    SP_FIELD(sp_stand_in, color, "Color", .doc = "A figure's jacket, a car's paint, or a plain collider."),
    SP_FIELD(sp_stand_in, accent_color, "AccentColor", .doc = "A figure's trousers, or a car's bumpers and sills."),
};

static const sp_stand_in stand_in_defaults = {.color = {0.88, 0.33, 0.2, 1}, .accent_color = {0.2, 0.24, 0.33, 1}};

const sp_component sp_stand_in_component = {
    .type = SP_TYPE(sp_stand_in, "StandIn", stand_in_fields, .defaults = &stand_in_defaults,
                    .doc = "Keeps and colours the figure, car or shape drawn for an entity with no Mesh of its own."),
    .tracked = true,
};

static const sp_field settings_fields[] = {
    SP_FIELD(sp_stand_in_settings, colliders, "Colliders",
             .doc = "Draws each solid collider that has no Mesh on itself, its descendants or its parent."),
};

static const sp_stand_in_settings settings_defaults = {.colliders = true};

const sp_resource sp_stand_in_settings_resource = {
    .type = SP_TYPE(sp_stand_in_settings, "standins", settings_fields, .defaults = &settings_defaults,
                    .doc = "What is drawn for things that have no Mesh."),
};

static const sp_component rig_component = {.type = {.name = "StandInRig", .size = sizeof(sp_rig)}};

/// A change to any of these may change an entity's stand-in.
static const sp_component *const ingredients[] = {
    &sp_character_component,       &sp_vehicle_component,          &sp_box_collider_component,
    &sp_sphere_collider_component, &sp_capsule_collider_component, &sp_mesh_collider_component,
    &sp_stand_in_component,        &sp_hidden_component,
};

typedef struct workshop {
    sp_change_cursor ingredient_changes[SP_COUNT(ingredients)];
    sp_model_watch watch;
    bool draws_colliders; ///< The setting, as it was last seen.
} workshop;

static void deinit_workshop(void *resource)
{
    sp_model_watch_deinit(&((workshop *)resource)->watch);
}

static const sp_resource workshop_resource = {.type = {.size = sizeof(workshop)}, .deinit = deinit_workshop};

/// All that a stand-in is built from.
typedef struct recipe {
    sp_rig_kind kind;
    sp_stand_in colors;
    sp_vec3 root_scale;
    sp_chassis chassis;
    sp_plain plain;
} recipe;

/// Gives the root `size` in the world, whatever its owner's Scale.
static sp_vec3 undo_scale(const sp_world *world, sp_entity entity, double size)
{
    sp_pose scaling = SP_POSE_IDENTITY;
    scaling.scale = sp_transform_world_pose(world, entity).scale;
    return sp_pose_unapply(&scaling, (sp_vec3){size, size, size});
}

static bool wants_plain_shape(const sp_world *world, const workshop *shop, sp_entity entity)
{
    return shop->draws_colliders && !sp_has(world, entity, &sp_hidden_component) &&
           !sp_has(world, sp_node_of(world, entity)->parent, &sp_mesh_component);
}

static void choose_recipe(const sp_world *world, const workshop *shop, sp_entity entity, recipe *r)
{
    r->kind = SP_RIG_NONE;
    if (sp_has(world, entity, &sp_mesh_component)) {
        return;
    }
    const sp_character *character = sp_get(world, entity, &sp_character_component);
    const sp_stand_in *chosen = sp_get(world, entity, &sp_stand_in_component);
    r->colors = stand_in_defaults;
    if (character) {
        r->kind = SP_RIG_FIGURE;
        r->root_scale = undo_scale(world, entity, character->height / SP_FIGURE_HEIGHT);
    } else if (sp_vehicle_chassis(world, entity, &r->chassis)) {
        r->kind = SP_RIG_CAR;
        r->root_scale = undo_scale(world, entity, 1);
        r->colors.color = (sp_color){0.96, 0.74, 0.16, 1};
    } else if ((chosen || wants_plain_shape(world, shop, entity)) && sp_plain_of(world, entity, &r->plain)) {
        r->kind = SP_RIG_PLAIN;
        r->colors.color = sp_plain_color(world, entity, &r->plain);
    }
    if (chosen) {
        r->colors = *chosen;
    } else if (r->kind != SP_RIG_NONE && sp_has_model_below(world, entity)) {
        r->kind = SP_RIG_NONE;
    }
}

static uint64_t hash_vector(uint64_t hash, sp_vec3 v)
{
    uint64_t bits[3];
    memcpy(bits, &v, sizeof bits);
    return sp_hash_combine(sp_hash_combine(sp_hash_combine(hash, bits[0]), bits[1]), bits[2]);
}

static uint64_t hash_plain(uint64_t hash, const sp_plain *plain)
{
    for (size_t i = 0; i < plain->count; i++) {
        const sp_plain_piece *piece = &plain->pieces[i];
        hash = hash_vector(hash_vector(sp_hash_combine(hash, sp_hash_text(piece->shape)), piece->centre), piece->size);
    }
    return hash;
}

static uint64_t hash_recipe(const recipe *r)
{
    sp_color main = r->colors.color;
    sp_color accent = r->colors.accent_color;
    uint64_t hash = hash_vector(SP_HASH_START, (sp_vec3){r->kind, main.a, accent.a});
    hash = hash_vector(hash_vector(hash, (sp_vec3){main.r, main.g, main.b}), (sp_vec3){accent.r, accent.g, accent.b});
    if (r->kind == SP_RIG_PLAIN) {
        return hash_plain(hash, &r->plain);
    }
    hash = hash_vector(hash, r->root_scale);
    if (r->kind == SP_RIG_FIGURE) {
        return hash;
    }
    hash = hash_vector(hash_vector(hash, r->chassis.box.half_size), r->chassis.box.offset);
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
    if (r->kind == SP_RIG_PLAIN) {
        rig.root = sp_plain_build(world, entity, &r->plain, r->colors.color);
        return rig;
    }
    rig.root = sp_rig_joint(world, entity, "Stand-in", (sp_vec3){0, 0, 0});
    ((sp_transform *)sp_modify(world, rig.root, &sp_transform_component))->local.scale = r->root_scale;
    if (r->kind == SP_RIG_FIGURE) {
        rig.figure = sp_figure_build(world, rig.root, &r->colors, sp_node_id(world, entity));
    } else {
        rig.car = sp_car_build(world, rig.root, &r->colors, &r->chassis);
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

static void follow_changes(const sp_world *world, workshop *shop)
{
    const sp_stand_in_settings *settings = sp_resource_get(world, &sp_stand_in_settings_resource);
    if (settings->colliders != shop->draws_colliders) {
        shop->draws_colliders = settings->colliders;
        memset(shop->ingredient_changes, 0, sizeof shop->ingredient_changes); // So that they yield everything.
    }
    sp_model_watch_follow(&shop->watch, world, &rig_component);
    for (size_t i = 0; i < SP_COUNT(ingredients); i++) {
        for (sp_entity entity; sp_changes_next(world, ingredients[i], &shop->ingredient_changes[i], &entity);) {
            sp_model_watch_mark(&shop->watch, world, entity);
        }
    }
}

void sp_stand_in_update(sp_world *world, const sp_tick *tick)
{
    workshop *shop = sp_resource_modify(world, &workshop_resource);
    follow_changes(world, shop);
    SP_EACH (const sp_entity, entity, &shop->watch.due) {
        refresh(world, shop, *entity);
    }
    for (sp_query q = SP_QUERY(world, &sp_character_component, &rig_component); sp_query_next(&q);) {
        sp_rig *rig = q.items[1];
        if (rig->kind == SP_RIG_FIGURE) {
            sp_figure_pose(world, &rig->figure, q.items[0], tick ? tick->dt : 0);
        }
    }
    sp_model_watch_finish(&shop->watch, world);
}
