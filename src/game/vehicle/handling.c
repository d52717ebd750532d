#include "game/vehicle/handling.h"

#include "asset/locate.h"
#include "core/embedded.h"
#include "core/log.h"
#include "reflect/json.h"
#include "reflect/set.h"
#include "reflect/version.h"

#include <string.h>

#define BUILTIN_PREFIX "builtin:"

enum {
    HANDLING_VERSION = 1,
};

static const sp_field handling_fields[] = {
    SP_FIELD(sp_handling, version, "version", .doc = "The version of the format."),
    SP_FIELD(sp_handling, mass, "Mass", .doc = "Its RigidBody's.", .unit = "kg", SP_RANGE(1e-3, 1e9)),
    SP_FIELD(sp_handling, half_size, "Size", .doc = "Its BoxCollider's.", .unit = "m", SP_RANGE(1e-3, 1000)),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_handling, vehicle, "Vehicle", .type = &sp_vehicle_component.type,
                .doc = "Its Vehicle's settings."),
};

static const sp_type handling_type = SP_TYPE(sp_handling, "handling", handling_fields, .doc = "A kind of vehicle.");

typedef struct entry {
    char *path;
    sp_handling *handling;
} entry;

typedef struct library {
    char *root;
    SP_ARRAY(entry) entries;
} library;

static void deinit_library(void *resource)
{
    library *all = resource;
    SP_EACH (entry, loaded, &all->entries) {
        sp_object_deinit(&handling_type, loaded->handling);
        free(loaded->handling);
        free(loaded->path);
    }
    sp_array_deinit(&all->entries);
    free(all->root);
}

static const sp_resource library_resource = {.type = {.size = sizeof(library)}, .deinit = deinit_library};

static sp_handling default_handling(void)
{
    const sp_vehicle *vehicle = sp_vehicle_component.type.defaults;
    return (sp_handling){HANDLING_VERSION, sp_car_body.mass, sp_car_box.half_size, *vehicle};
}

static bool read_builtin(const char *path, sp_arena *arena, sp_value *file, sp_error *err)
{
    char *name = sp_format("assets/handling/%s.json", path + strlen(BUILTIN_PREFIX));
    const sp_embedded *found = sp_embedded_files;
    while (found->path && !sp_same_name(found->path, name)) {
        found++;
    }
    free(name);
    if (!found->path) {
        return sp_fail(err, SP_ERR_NOT_FOUND,
                       "%s: there is no such handling; use builtin:compact, sedan, sports, van, bus, pursuit or tank",
                       path);
    }
    return sp_json_parse(found->bytes, found->size, arena, file, err);
}

static bool read_file(const char *root, const char *path, sp_arena *arena, sp_value *file, sp_error *err)
{
    if (strncmp(path, BUILTIN_PREFIX, strlen(BUILTIN_PREFIX)) == 0) {
        return read_builtin(path, arena, file, err);
    }
    if (!root) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "%s: there is no project to find it in", path);
    }
    char *located = sp_asset_locate(root, path, err);
    bool ok = located && sp_json_load(located, arena, file, err);
    free(located);
    return ok;
}

static bool has_only_settings(const sp_value *vehicle, sp_error *err)
{
    for (uint32_t i = 0; vehicle && vehicle->kind == SP_VALUE_TABLE && i < vehicle->count; i++) {
        const sp_field *field = sp_type_field(&sp_vehicle_component.type, vehicle->items[i].key);
        if (field && (field->kind == SP_KIND_ASSET || (field->flags & SP_FIELD_STATE))) {
            sp_error_set(err, SP_ERR_CONFLICT, "%s belongs to one vehicle, and not in a handling file", field->name);
            return sp_error_at(err, &(sp_place){.key = "Vehicle"}, &vehicle->items[i]);
        }
    }
    return true;
}

/// A failure leaves `handling` as it was.
static bool load(const char *root, const char *path, sp_handling *handling, sp_error *err)
{
    sp_arena arena = {0};
    sp_value file;
    bool ok = read_file(root, path, &arena, &file, err);
    if (ok) {
        ok = sp_check_format_version(&file, HANDLING_VERSION, err) &&
             has_only_settings(sp_value_find(&file, "Vehicle"), err) &&
             sp_object_set(&handling_type, handling, &file, NULL, NULL, err);
        if (!ok) {
            sp_error_in_file(err, path);
        }
    }
    sp_arena_deinit(&arena);
    return ok;
}

void sp_handling_set_root(sp_world *world, const char *root)
{
    library *all = sp_resource_modify(world, &library_resource);
    free(all->root);
    all->root = root ? sp_strdup(root) : NULL;
}

const sp_handling *sp_handling_of(sp_world *world, const char *path)
{
    library *all = sp_resource_modify(world, &library_resource);
    path = sp_or_empty(path);
    SP_EACH (entry, loaded, &all->entries) {
        if (strcmp(loaded->path, path) == 0) {
            return loaded->handling;
        }
    }
    entry fresh = {sp_strdup(path), sp_new(sp_handling)};
    *fresh.handling = default_handling();
    sp_error err;
    if (!sp_is_empty(path) && !load(all->root, path, fresh.handling, &err)) {
        sp_log_warn("ASSET", "%s", err.message);
    }
    sp_array_push(&all->entries, fresh);
    return fresh.handling;
}

bool sp_handling_check(const char *root, const char *path, sp_error *err)
{
    sp_handling handling = default_handling();
    bool ok = load(root, path, &handling, err);
    sp_object_deinit(&handling_type, &handling);
    return ok;
}
