// Which entities have a stand-in, and keeping each in step with its owner.
#include "game/stand_in/plain.h"

#include "anim/holder.h"
#include "core/hash.h"
#include "game/character/character.h"
#include "game/stand_in/cast.h"
#include "game/stand_in/models.h"
#include "game/vehicle/vehicle.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/transform.h"

#include <string.h>

static const sp_field stand_in_fields[] = {
    SP_FIELD(sp_stand_in, color, "Color", .doc = "A person's top, a car's paint, or a plain collider."),
    SP_FIELD(sp_stand_in, accent_color, "AccentColor", .doc = "A person's trousers."),
};

static const sp_stand_in stand_in_defaults = {.color = {0.88, 0.33, 0.2, 1}, .accent_color = {0.2, 0.24, 0.33, 1}};

const sp_component sp_stand_in_component = {
    .type = SP_TYPE(sp_stand_in, "StandIn", stand_in_fields, .defaults = &stand_in_defaults,
                    .doc = "Keeps and colours the person, car or shape drawn for an entity with no Mesh of its own."),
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

/// On an entity for as long as it has a stand-in.
typedef struct built {
    sp_entity root;
    const char *model; ///< NULL for a plain shape.
    uint64_t recipe;   ///< A hash of all that it was built from.
} built;

static const sp_component built_component = {.type = {.name = "StandInBuilt", .size = sizeof(built)}};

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

/// All that a stand-in is built from: a casting if that has a path, and otherwise plain shapes.
typedef struct recipe {
    const sp_stand_in *chosen; ///< Or NULL.
    sp_casting casting;
    sp_plain plain;
    sp_color plain_color;
} recipe;

static bool wants_plain_shape(const sp_world *world, const workshop *shop, sp_entity entity)
{
    return shop->draws_colliders && !sp_has(world, entity, &sp_hidden_component) &&
           !sp_has(world, sp_node_of(world, entity)->parent, &sp_mesh_component);
}

/// False if it is to have none.
static bool choose_recipe(const sp_world *world, const workshop *shop, sp_entity entity, recipe *r)
{
    r->chosen = sp_get(world, entity, &sp_stand_in_component);
    r->casting.path = NULL;
    if (sp_has(world, entity, &sp_mesh_component)) {
        return false;
    }
    bool is_cast = sp_has(world, entity, &sp_character_component) || sp_has(world, entity, &sp_vehicle_component);
    bool is_plain =
        !is_cast && (r->chosen || wants_plain_shape(world, shop, entity)) && sp_plain_of(world, entity, &r->plain);
    if (!(is_cast || is_plain) || (!r->chosen && sp_has_model_below(world, entity))) {
        return false;
    }
    if (is_plain) {
        r->plain_color = r->chosen ? r->chosen->color : sp_plain_color(world, entity, &r->plain);
    }
    return is_plain || sp_casting_of(world, entity, &r->casting);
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

static uint64_t hash_color(uint64_t hash, sp_color color)
{
    return hash_vector(hash_vector(hash, (sp_vec3){color.r, color.g, color.b}), (sp_vec3){color.a, 0, 0});
}

static uint64_t hash_recipe(const recipe *r)
{
    if (!r->casting.path) {
        return hash_plain(hash_color(SP_HASH_START, r->plain_color), &r->plain);
    }
    uint64_t hash = hash_vector(hash_vector(SP_HASH_START, r->casting.position), r->casting.scale);
    return r->chosen ? hash_color(hash_color(hash, r->chosen->color), r->chosen->accent_color) : hash;
}

static void build(sp_world *world, sp_entity entity, const recipe *r)
{
    sp_entity root = r->casting.path ? sp_casting_build(world, entity, &r->casting, r->chosen)
                                     : sp_plain_build(world, entity, &r->plain, r->plain_color);
    sp_add(world, entity, &built_component, &(built){root, r->casting.path, hash_recipe(r)});
}

static void refresh(sp_world *world, const workshop *shop, sp_entity entity)
{
    recipe r;
    bool is_wanted = choose_recipe(world, shop, entity, &r);
    built *old = sp_modify(world, entity, &built_component);
    bool same_model = old && is_wanted && old->model == r.casting.path && sp_world_is_alive(world, old->root);
    if (same_model && old->recipe == hash_recipe(&r)) {
        return;
    }
    if (same_model && old->model) {
        old->recipe = hash_recipe(&r);
        sp_casting_update(world, old->root, &r.casting, r.chosen);
        return;
    }
    if (old) {
        sp_world_delete_entity(world, old->root);
        sp_remove(world, entity, &built_component);
    }
    if (is_wanted) {
        build(world, entity, &r);
    }
}

static void follow_changes(sp_world *world, workshop *shop)
{
    const sp_stand_in_settings *settings = sp_resource_get(world, &sp_stand_in_settings_resource);
    if (settings->colliders != shop->draws_colliders) {
        shop->draws_colliders = settings->colliders;
        memset(shop->ingredient_changes, 0, sizeof shop->ingredient_changes); // So that they yield everything.
    }
    sp_model_watch_follow(&shop->watch, world, &built_component);
    for (size_t i = 0; i < SP_COUNT(ingredients); i++) {
        for (sp_entity entity; sp_changes_next(world, ingredients[i], &shop->ingredient_changes[i], &entity);) {
            sp_model_watch_mark(&shop->watch, world, entity);
        }
    }
}

static void update(sp_world *world)
{
    workshop *shop = sp_resource_modify(world, &workshop_resource);
    follow_changes(world, shop);
    SP_EACH (const sp_entity, entity, &shop->watch.due) {
        refresh(world, shop, *entity);
    }
    sp_model_watch_finish(&shop->watch, world);
}

void sp_stand_in_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    sp_model_set_supplier(world, update);
    update(world);
}
