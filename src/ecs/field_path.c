// Paths such as "Vehicle.Wheels[0].WheelRadius". Below the field, a path is followed through values, not memory,
// and a write puts the whole field back, so that it meets every check on the way.
#include "ecs/fields.h"

#include <string.h>

typedef struct target {
    const sp_component *component;
    const sp_field *field; ///< NULL when the path names the whole component.
    const char *rest;
} target;

static const char *take_name(const char **path, sp_arena *arena)
{
    size_t length = strcspn(*path, ".[");
    const char *name = sp_arena_strndup(arena, *path, length);
    *path += length;
    return name;
}

static bool find_target(const sp_world *world, sp_entity entity, const char *path, sp_arena *arena, target *found,
                        sp_error *err)
{
    found->component = sp_registry_require(sp_world_registry(world), take_name(&path, arena), err);
    if (!found->component) {
        return false;
    }
    const sp_type *type = &found->component->type;
    if (!sp_has(world, entity, found->component)) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the entity has no %s", type->name);
    }
    if (*path != '\0') {
        path++;
        const char *name = take_name(&path, arena);
        found->field = sp_type_require_field(type, name, err);
        if (!found->field) {
            return false;
        }
        sp_field_resolve(&found->component, &found->field);
    }
    found->rest = path;
    return true;
}

static sp_value *take_step(const sp_value *value, const char **path, sp_arena *arena)
{
    if (*(*path)++ == '.') {
        return sp_value_find(value, take_name(path, arena));
    }
    size_t digits = strspn(*path, "0123456789");
    unsigned long index = strtoul(*path, NULL, 10);
    if (digits == 0 || (*path)[digits] != ']' || value->kind != SP_VALUE_LIST || index >= value->count) {
        return NULL;
    }
    *path += digits + 1;
    return &value->items[index];
}

static sp_value *follow(sp_value *value, const char *whole_path, const char *rest, sp_arena *arena, sp_error *err)
{
    while (value && *rest) {
        value = take_step(value, &rest, arena);
    }
    if (!value) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "there is nothing at %.200s", whole_path);
    }
    return value;
}

static sp_value get_target(const sp_world *world, sp_entity entity, const target *found, sp_arena *arena)
{
    return found->field ? sp_component_get_field(world, entity, found->component, found->field, arena)
                        : sp_component_get(world, entity, found->component, arena);
}

bool sp_world_get_path(const sp_world *world, sp_entity entity, const char *path, sp_arena *arena, sp_value *value,
                       sp_error *err)
{
    target found = {0};
    if (!find_target(world, entity, path, arena, &found, err)) {
        return false;
    }
    sp_value whole = get_target(world, entity, &found, arena);
    const sp_value *part = follow(&whole, path, found.rest, arena, err);
    if (part) {
        *value = *part;
    }
    return part != NULL;
}

static bool set_inside_field(sp_world *world, sp_entity entity, const char *path, const target *found,
                             const sp_value *value, sp_arena *arena, sp_error *err)
{
    // A copy, because the value of an ANY field is the component's own memory.
    sp_value borrowed = get_target(world, entity, found, arena);
    sp_value *whole = sp_value_clone(&borrowed);
    sp_value *part = follow(whole, path, found->rest, arena, err);
    if (part) {
        const char *key = part->key;
        *part = *value;
        part->key = key;
    }
    bool ok = part && sp_component_set_field(world, entity, found->component, found->field, whole, err);
    free(whole);
    return ok;
}

bool sp_world_set_path(sp_world *world, sp_entity entity, const char *path, const sp_value *value, sp_error *err)
{
    sp_arena arena = {0};
    target found = {0};
    bool ok = find_target(world, entity, path, &arena, &found, err);
    if (ok && found.field) {
        ok = set_inside_field(world, entity, path, &found, value, &arena, err);
    } else if (ok) {
        sp_place place = {.key = found.component->type.name};
        ok = sp_component_set(world, entity, found.component, value, &place, NULL, err);
    }
    sp_arena_deinit(&arena);
    return ok;
}
