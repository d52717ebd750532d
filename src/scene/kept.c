#include "scene/kept.h"

#include "ecs/fields.h"
#include "scene/node.h"

static const sp_field kept_fields[] = {
    SP_FIELD(sp_kept, values, "Values", .doc = "Unknown keys, as they were read."),
};

static const sp_kept nothing_kept = {0};

const sp_component sp_kept_components = {.type = SP_TYPE(sp_kept, "Kept", kept_fields, .defaults = &nothing_kept)};
const sp_component sp_kept_fields = {.type = SP_TYPE(sp_kept, "Kept", kept_fields, .defaults = &nothing_kept)};
const sp_resource sp_kept_resource = {.type = SP_TYPE(sp_kept, "Kept", kept_fields, .defaults = &nothing_kept)};

/// Sets what is kept under one key; NULL removes it.
static void replace_key(sp_world *world, sp_entity entity, const sp_component *store, const char *key,
                        const sp_value *value)
{
    const sp_kept *kept = sp_get(world, entity, store);
    sp_arena arena = {0};
    sp_value table = SP_EMPTY_TABLE;
    for (uint32_t i = 0; kept && i < kept->values->count; i++) {
        if (!sp_same_name(kept->values->items[i].key, key)) {
            sp_value_append(&arena, &table, kept->values->items[i].key, kept->values->items[i]);
        }
    }
    if (value) {
        sp_value_append(&arena, &table, key, *value);
    }
    sp_value *copy = sp_value_clone(&table);
    if (table.count > 0) {
        sp_add(world, entity, store, &(sp_kept){copy});
    } else {
        sp_remove(world, entity, store);
    }
    free(copy);
    sp_arena_deinit(&arena);
}

/// Returns the values that the component has no field for.
static sp_value set_what_fits(sp_world *world, sp_entity entity, const sp_component *component, const sp_value *fields,
                              sp_problems *problems, sp_arena *arena)
{
    sp_add(world, entity, component, NULL);
    for (uint32_t i = 0; i < fields->count; i++) {
        const sp_field *field = sp_type_field(&component->type, fields->items[i].key);
        sp_error err;
        if (field && !sp_component_set_field(world, entity, component, field, &fields->items[i], &err)) {
            sp_problems_warn(problems, "\"%s\": %s, so it is back at its default", sp_node_tag(world, entity),
                             err.message);
        }
    }
    sp_value leftovers = SP_EMPTY_TABLE;
    for (uint32_t i = 0; i < fields->count; i++) {
        if (!sp_type_field(&component->type, fields->items[i].key)) {
            sp_value_append(arena, &leftovers, fields->items[i].key, fields->items[i]);
        }
    }
    return leftovers;
}

void sp_kept_migrate(sp_world *world, sp_entity entity, const sp_component *from, const sp_component *to,
                     sp_problems *problems)
{
    const char *name = from->type.name;
    const sp_kept *kept = sp_get(world, entity, &sp_kept_fields);
    sp_arena arena = {0};
    sp_value fields = sp_component_get_authored(world, entity, from, &arena);
    sp_value_merge(&arena, &fields, kept ? sp_value_find(kept->values, name) : NULL);
    sp_value leftovers = to ? set_what_fits(world, entity, to, &fields, problems, &arena) : SP_EMPTY_TABLE;
    if (!to) {
        replace_key(world, entity, &sp_kept_components, name, &fields);
    }
    replace_key(world, entity, &sp_kept_fields, name, leftovers.count > 0 ? &leftovers : NULL);
    sp_arena_deinit(&arena);
}

typedef struct claimer {
    sp_world *world;
    sp_unknown_keys unknown;
    sp_error *first_fault;
    bool failed;
} claimer;

static void claim_component(claimer *c, sp_entity entity, const sp_component *component, const sp_value *fields,
                            const sp_place *place)
{
    sp_error fault;
    if (!sp_component_set(c->world, entity, component, fields, place, &c->unknown, &fault)) {
        sp_error_in_file(&fault, c->unknown.file);
        sp_problems_error(c->unknown.warnings, "%s", fault.message);
        if (!c->failed && c->first_fault) {
            *c->first_fault = fault;
        }
        c->failed = true;
        return;
    }
    sp_arena arena = {0};
    sp_value leftovers = sp_object_leftovers(&component->type, fields, &arena);
    replace_key(c->world, entity, &sp_kept_components, fields->key, NULL);
    if (leftovers.kind != SP_VALUE_NIL) {
        replace_key(c->world, entity, &sp_kept_fields, component->type.name, &leftovers);
    }
    sp_arena_deinit(&arena);
}

static void claim_entity(claimer *c, sp_entity entity, const sp_kept *kept, const sp_place *place)
{
    const sp_registry *registry = sp_world_registry(c->world);
    sp_value *values = sp_value_clone(kept->values);
    for (uint32_t i = 0; i < values->count; i++) {
        const sp_value *fields = &values->items[i];
        const sp_component *component = sp_registry_find(registry, fields->key);
        sp_place here = {.parent = place, .key = component ? component->type.name : fields->key};
        if (!component) {
            sp_unknown_keys_add(&c->unknown, &here, fields, sp_registry_similar_name(registry, fields->key));
        } else if (!sp_has(c->world, entity, component)) {
            claim_component(c, entity, component, fields, &here);
        }
    }
    free(values);
}

bool sp_kept_claim(sp_world *world, const char *name, sp_problems *problems, sp_error *err)
{
    if (sp_count(world, &sp_kept_components) == 0) {
        return true;
    }
    claimer c = {.world = world, .unknown = {.warnings = problems, .file = name}, .first_fault = err};
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    for (size_t i = 0; i < entities.count; i++) {
        sp_entity entity = entities.items[i];
        const sp_kept *kept = sp_get(world, entity, &sp_kept_components);
        if (kept) {
            claim_entity(
                &c, entity, kept,
                &(sp_place){.parent = &(sp_place){.key = "entities"}, .index = i, .label = sp_node_tag(world, entity)});
        }
    }
    sp_array_deinit(&entities);
    return !c.failed;
}
