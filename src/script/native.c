#include "script/native.h"

#include "core/hash.h"
#include "core/log.h"
#include "core/map.h"
#include "core/text.h"
#include "ecs/query.h"
#include "scene/node.h"

static const sp_field script_fields[] = {
    SP_FIELD(sp_script_call, script_name, "ScriptName", .doc = "The name that the function was registered under."),
};

const sp_component sp_script_component = {
    .type = SP_TYPE(sp_script_call, "Script", script_fields, .doc = "Calls a C function for the entity every tick."),
};

typedef struct native {
    char *name;
    sp_script_fn *function;
    void *user;
} native;

typedef struct native_table {
    sp_game *game;
    SP_ARRAY(native) natives;
    sp_world *running; ///< The world whose scripts are being called, if any.
    sp_map reported;   ///< The hashes of the unknown names that have been logged.
} native_table;

static void deinit_table(void *resource)
{
    native_table *table = resource;
    SP_EACH (native, entry, &table->natives) {
        free(entry->name);
    }
    sp_array_deinit(&table->natives);
    sp_map_deinit(&table->reported);
}

static const sp_resource table_resource = {
    .type = {.size = sizeof(native_table)}, .deinit = deinit_table, .is_shared = true};

static const native *find(const native_table *table, const char *name)
{
    SP_EACH (const native, entry, &table->natives) {
        if (strcmp(entry->name, name) == 0) {
            return entry;
        }
    }
    return NULL;
}

bool sp_native_register(sp_world *world, sp_game *game, const char *name, sp_script_fn *function, void *user,
                        sp_error *err)
{
    native_table *table = sp_resource_modify(world, &table_resource);
    if (sp_is_empty(name) || !function) {
        return sp_fail(err, SP_ERR_RANGE, "a script needs a name and a function");
    }
    if (find(table, name)) {
        return sp_fail(err, SP_ERR_CONFLICT, "there is already a script called \"%s\"", name);
    }
    table->game = game;
    sp_array_push(&table->natives, (native){sp_strdup(name), function, user});
    return true;
}

static void report_unknown(native_table *table, const char *name, const char *tag)
{
    uint64_t key = sp_hash_text(name) | 1;
    if (!sp_map_find(&table->reported, key)) {
        sp_map_put(&table->reported, key, 1);
        sp_log_error("SCRIPT", "\"%s\" has the Script \"%s\", but no C function is registered under that name", tag,
                     name);
    }
}

bool sp_native_all_found(const sp_world *world)
{
    const native_table *table = sp_resource_get(world, &table_resource);
    return !table || table->reported.count == 0;
}

void sp_native_update(sp_world *world, const sp_tick *tick)
{
    // A script may add and remove scripts, so they are called from a copy of the list.
    sp_entities entities = {0};
    for (sp_query q = SP_QUERY(world, &sp_script_component); sp_query_next(&q);) {
        sp_array_push(&entities, q.entity);
    }
    native_table *table = sp_resource_modify(world, &table_resource);
    table->running = world;
    SP_EACH (sp_entity, entity, &entities) {
        const sp_script_call *call = sp_get(world, *entity, &sp_script_component);
        if (!call || sp_is_empty(call->script_name)) {
            continue;
        }
        const native *entry = find(table, call->script_name);
        if (entry) {
            entry->function(table->game, *entity, tick->dt, entry->user);
        } else {
            report_unknown(table, call->script_name, sp_node_tag(world, *entity));
        }
    }
    table->running = NULL;
    sp_array_deinit(&entities);
}

bool sp_native_call(sp_world *world, const char *name, sp_entity entity)
{
    native_table *table = sp_resource_modify(world, &table_resource);
    const native *entry = find(table, name);
    if (entry) {
        table->running = world;
        entry->function(table->game, entity, 0, entry->user);
        table->running = NULL;
    }
    return entry != NULL;
}

sp_world *sp_native_world(sp_world *world)
{
    const native_table *table = sp_resource_get(world, &table_resource);
    return table && table->running ? table->running : world;
}
