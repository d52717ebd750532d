#include "app/replay/state_hash.h"

#include "core/hash.h"
#include "core/text.h"
#include "ecs/query.h"
#include "reflect/get.h"
#include "scene/interiors.h"

static uint64_t hash_value(uint64_t hash, const sp_value *value)
{
    hash = sp_hash_combine(hash, value->key ? sp_hash_text(value->key) : value->kind);
    if (sp_value_is_number(value)) {
        double number = sp_value_as_number(value);
        return sp_hash_bytes(hash, &number, sizeof number);
    }
    if (value->kind == SP_VALUE_TEXT) {
        return sp_hash_combine(hash, sp_hash_text(value->text));
    }
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        hash = hash_value(hash, &value->items[i]);
    }
    return sp_hash_combine(hash, value->kind == SP_VALUE_BOOL && value->boolean);
}

/// Numbers are hashed where they lie; only what has parts elsewhere goes through values.
static uint64_t hash_field(uint64_t hash, const sp_field *field, const void *object, sp_arena *arena)
{
    if (field->kind >= SP_KIND_TEXT) {
        sp_value value = sp_field_get(field, object, arena);
        return hash_value(hash, &value);
    }
    const char *bytes = sp_field_address(field, object);
    for (size_t at = 0; at < field->size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, field->size - at < sizeof word ? field->size - at : sizeof word);
        hash = sp_hash_combine(hash, word);
    }
    return hash;
}

static uint32_t weight_of(sp_id id)
{
    return (uint32_t)sp_hash_mix(id) | 1;
}

static void add_to(sp_field_hash *sum, sp_id id, uint64_t hash)
{
    uint32_t plain = (uint32_t)sum->hash + (uint32_t)hash;
    uint32_t weighted = (uint32_t)(sum->hash >> 32) + (uint32_t)hash * weight_of(id);
    sum->hash = (uint64_t)weighted << 32 | plain;
}

/// Starts one sum for having the component at all, and one for each field. Returns the position of the first.
static size_t add_sums(sp_field_hashes *hashes, const sp_type *type)
{
    size_t first = hashes->count;
    sp_array_push(hashes, (sp_field_hash){.owner = type->name, .field = ""});
    for (size_t i = 0; i < type->field_count; i++) {
        sp_array_push(hashes, (sp_field_hash){.owner = type->name, .field = type->fields[i].name});
    }
    return first;
}

static void hash_object(sp_field_hash *sums, const sp_type *type, const void *object, sp_id id, sp_arena *arena)
{
    add_to(&sums[0], id, sp_hash_combine(id, 0));
    for (size_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].kind != SP_KIND_ALIAS) {
            add_to(&sums[i + 1], id, hash_field(id, &type->fields[i], object, arena));
        }
    }
    sp_arena_reset(arena);
}

static void hash_component(const sp_world *world, const sp_component *component, sp_field_hashes *hashes,
                           sp_arena *arena)
{
    size_t first = hashes->count;
    SP_EACH_WORLD (each, world) {
        if (hashes->count == first && sp_count(each, component) > 0) {
            add_sums(hashes, &component->type);
        }
        for (sp_query q = SP_QUERY(each, component, &sp_node_component); sp_query_next(&q);) {
            const sp_node *node = q.items[1];
            if (!node->transient) {
                hash_object(&hashes->items[first], &component->type, q.items[0], node->id, arena);
            }
        }
    }
}

static void hash_section(const sp_world *world, const sp_resource *section, sp_field_hashes *hashes, sp_arena *arena)
{
    size_t first = add_sums(hashes, &section->type);
    SP_EACH_WORLD (each, world) {
        if (!section->is_shared || !sp_world_is_interior(each)) {
            hash_object(&hashes->items[first], &section->type, sp_resource_get(each, section), sp_interior_of(each)->id,
                        arena);
        }
    }
}

static void hash_nodes(const sp_world *world, sp_field_hashes *hashes)
{
    sp_field_hash tags = {.owner = "entities", .field = "tag"};
    sp_field_hash parents = {.owner = "entities", .field = "parent"};
    sp_field_hash interiors = {.owner = "entities", .field = "interior"};
    SP_EACH_WORLD (each, world) {
        sp_id interior = sp_interior_of(each)->id;
        for (sp_query q = SP_QUERY(each, &sp_node_component); sp_query_next(&q);) {
            const sp_node *node = q.items[0];
            if (!node->transient) {
                add_to(&tags, node->id, sp_hash_combine(node->id, sp_hash_text(sp_or_empty(node->tag))));
                add_to(&parents, node->id, sp_hash_combine(node->id, sp_node_id(each, node->parent)));
                add_to(&interiors, node->id, interior ? sp_hash_combine(node->id, interior) : 0);
            }
        }
    }
    sp_array_push(hashes, interiors);
    sp_array_push(hashes, tags);
    sp_array_push(hashes, parents);
}

void sp_state_hash_fields(const sp_world *world, sp_field_hashes *hashes)
{
    const sp_registry *registry = sp_world_registry(world);
    sp_arena arena = {0};
    hashes->count = 0;
    SP_EACH (const sp_component *const, component, &registry->components) {
        hash_component(world, *component, hashes, &arena);
    }
    hash_nodes(world, hashes);
    SP_EACH (const sp_resource *const, section, &registry->sections) {
        hash_section(world, *section, hashes, &arena);
    }
    sp_arena_deinit(&arena);
}

uint64_t sp_state_hash(const sp_world *world)
{
    sp_field_hashes hashes = {0};
    sp_state_hash_fields(world, &hashes);
    uint64_t whole = SP_HASH_START;
    SP_EACH (sp_field_hash, field, &hashes) {
        whole = sp_hash_combine(whole, field->hash);
    }
    sp_array_deinit(&hashes);
    return whole;
}

const sp_node *sp_state_hash_culprit(const sp_world *world, uint64_t hash, uint64_t other)
{
    uint32_t plain = (uint32_t)hash - (uint32_t)other;
    uint32_t weighted = (uint32_t)(hash >> 32) - (uint32_t)(other >> 32);
    const sp_node *culprit = NULL;
    int matches = 0;
    SP_EACH_WORLD (each, world) {
        for (sp_query q = SP_QUERY(each, &sp_node_component); sp_query_next(&q);) {
            if (plain * weight_of(((const sp_node *)q.items[0])->id) == weighted) {
                culprit = q.items[0];
                matches++;
            }
        }
    }
    return matches == 1 ? culprit : NULL;
}
