// The public calls on an entity's components, by name.
#include <sprawl/entity.h>

#include "ecs/fields.h"
#include "ecs/query.h"
#include "reflect/json.h"
#include "reflect/scalar.h"
#include "scene/node.h"

#include <string.h>

bool sp_entity_add(sp_world *world, sp_entity entity, const char *component, const char *fields, sp_error *err)
{
    const sp_component *found = sp_registry_require(sp_world_registry(world), component, err);
    sp_arena arena = {0};
    sp_value table = SP_EMPTY_TABLE;
    bool ok = found && (!fields || sp_json_parse(fields, strlen(fields), &arena, &table, err)) &&
              sp_component_set(world, entity, found, &table, &(sp_place){.key = found->type.name}, NULL, err);
    sp_arena_deinit(&arena);
    return ok;
}

bool sp_entity_remove(sp_world *world, sp_entity entity, const char *component, sp_error *err)
{
    const sp_component *found = sp_registry_require(sp_world_registry(world), component, err);
    return found && sp_component_remove(world, entity, found, err);
}

bool sp_entity_has(const sp_world *world, sp_entity entity, const char *component)
{
    const sp_component *found = sp_registry_find(sp_world_registry(world), component);
    return found && sp_has(world, entity, found);
}

bool sp_entity_query(const sp_world *world, const char *const *components, sp_entity *found, size_t capacity,
                     size_t *count, sp_error *err)
{
    const sp_component *wanted[SP_QUERY_MAX + 1] = {0};
    for (size_t i = 0; components[i]; i++) {
        if (i == SP_QUERY_MAX) {
            return sp_fail(err, SP_ERR_LIMIT, "a query can name %d components at most", SP_QUERY_MAX);
        }
        wanted[i] = sp_registry_require(sp_world_registry(world), components[i], err);
        if (!wanted[i]) {
            return false;
        }
    }
    sp_entities entities = {0};
    sp_node_list_with(world, wanted, &entities);
    for (size_t i = 0; i < entities.count && i < capacity; i++) {
        found[i] = entities.items[i];
    }
    *count = entities.count;
    sp_array_deinit(&entities);
    return true;
}

/// Reads a path into a C value of the given kind, with the setter's own message if it is of another.
static bool get_as(const sp_world *world, sp_entity entity, const char *path, sp_kind kind, void *out, sp_error *err)
{
    sp_arena arena = {0};
    sp_value value = SP_NIL;
    bool ok = sp_world_get_path(world, entity, path, &arena, &value, err) &&
              sp_scalar_parse(&(sp_field){.kind = kind}, &value, out, &(sp_place){.key = path}, err);
    sp_arena_deinit(&arena);
    return ok;
}

static bool set_to(sp_world *world, sp_entity entity, const char *path, sp_value value, sp_error *err)
{
    return sp_world_set_path(world, entity, path, &value, err);
}

bool sp_entity_get_number(const sp_world *world, sp_entity entity, const char *path, double *number, sp_error *err)
{
    return get_as(world, entity, path, SP_KIND_NUMBER, number, err);
}

bool sp_entity_set_number(sp_world *world, sp_entity entity, const char *path, double number, sp_error *err)
{
    return set_to(world, entity, path, sp_value_number(number), err);
}

bool sp_entity_get_bool(const sp_world *world, sp_entity entity, const char *path, bool *flag, sp_error *err)
{
    return get_as(world, entity, path, SP_KIND_BOOL, flag, err);
}

bool sp_entity_set_bool(sp_world *world, sp_entity entity, const char *path, bool flag, sp_error *err)
{
    return set_to(world, entity, path, sp_value_bool(flag), err);
}

bool sp_entity_get_vec3(const sp_world *world, sp_entity entity, const char *path, sp_vec3 *vector, sp_error *err)
{
    return get_as(world, entity, path, SP_KIND_VEC3, vector, err);
}

bool sp_entity_set_vec3(sp_world *world, sp_entity entity, const char *path, sp_vec3 vector, sp_error *err)
{
    sp_value items[] = {sp_value_number(vector.x), sp_value_number(vector.y), sp_value_number(vector.z)};
    return set_to(world, entity, path, (sp_value){.kind = SP_VALUE_LIST, .items = items, .count = 3}, err);
}

char *sp_entity_get_text(const sp_world *world, sp_entity entity, const char *path, sp_error *err)
{
    char *text = NULL;
    if (!get_as(world, entity, path, SP_KIND_TEXT, &text, err)) {
        return NULL;
    }
    return text ? text : sp_strdup("");
}

bool sp_entity_set_text(sp_world *world, sp_entity entity, const char *path, const char *text, sp_error *err)
{
    return set_to(world, entity, path, sp_value_text(text), err);
}

char *sp_entity_get_json(const sp_world *world, sp_entity entity, const char *path, sp_error *err)
{
    sp_arena arena = {0};
    sp_value value = SP_NIL;
    sp_text json = {0};
    if (sp_world_get_path(world, entity, path, &arena, &value, err)) {
        sp_json_append_line(&json, &value);
    }
    sp_arena_deinit(&arena);
    return json.chars;
}

bool sp_entity_set_json(sp_world *world, sp_entity entity, const char *path, const char *json, sp_error *err)
{
    sp_arena arena = {0};
    sp_value value = SP_NIL;
    bool ok = sp_json_parse(json, strlen(json), &arena, &value, err) && set_to(world, entity, path, value, err);
    sp_arena_deinit(&arena);
    return ok;
}
