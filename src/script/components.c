#include "script/components.h"

#include "ecs/fields.h"
#include "ecs/pool.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "scene/kept.h"
#include "scene/node.h"
#include "script/meter.h"
#include "script/tasks.h"

/// NULL for a component that is not Lua's.
static sp_lua_component *definition_of(const sp_component *component)
{
    return component->on_remove == sp_instance_remove ? (sp_lua_component *)component : NULL;
}

static sp_lua_component *latest(sp_lua_component *definition)
{
    while (definition->successor) {
        definition = definition->successor;
    }
    return definition;
}

const sp_component *sp_component_after_reloads(const sp_component *component)
{
    sp_lua_component *definition = definition_of(component);
    return definition ? &latest(definition)->component : component;
}

sp_script *sp_instance_script(const sp_scripts *scripts, const sp_owner *owner, sp_world **world)
{
    const sp_lua_component *definition = latest(owner->component);
    *world = scripts->desc.world;
    sp_entity entity = sp_node_find_anywhere(world, owner->entity);
    const sp_lua_instance *instance = sp_get(*world, entity, &definition->component);
    return instance && instance->started && instance->serial == owner->serial ? definition->script : NULL;
}

/// Pushes a callback and its arguments on to the main stack.
static void push_call(lua_State *lua, int callback, const sp_lua_instance *instance)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, callback);
    lua_pushinteger(lua, (lua_Integer)instance->id);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance->state);
}

static void mark_started(sp_scripts *scripts, sp_lua_component *definition, sp_lua_instance *instance, sp_id id)
{
    sp_owner outer = scripts->owner;
    scripts->owner = (sp_owner){0};
    lua_newtable(scripts->lua);
    instance->state = luaL_ref(scripts->lua, LUA_REGISTRYINDEX);
    scripts->owner = outer;
    instance->started = true;
    instance->serial = ++scripts->instances_made;
    instance->id = id;
    definition->started_count++;
}

static void mark_stopped(sp_scripts *scripts, sp_lua_component *definition, sp_lua_instance *instance)
{
    if (instance && instance->started) {
        instance->started = false;
        luaL_unref(scripts->lua, LUA_REGISTRYINDEX, instance->state);
        definition->started_count--;
    }
}

void sp_instance_start(sp_scripts *scripts, sp_world *world, sp_entity entity, const sp_component *component)
{
    sp_lua_component *definition = definition_of(component);
    sp_lua_instance *instance = definition ? sp_modify(world, entity, component) : NULL;
    // Not on an entity that may be on its way out, or two components could hand it back and forth for ever.
    if (!instance || instance->started || !scripts->started || definition->script->stopped ||
        sp_node_id(world, entity) == scripts->leaving || sp_world_is_deleting(world, entity)) {
        return;
    }
    mark_started(scripts, definition, instance, sp_node_id(world, entity));
    if (sp_callback_resolve(scripts, definition->script, definition->on_add)) {
        push_call(scripts->lua, definition->on_add, instance);
        sp_owner owner = {definition->script, definition, instance->id, world, instance->serial};
        if (sp_task_start(scripts, 2, owner, NULL) == SP_RUN_FAILED) { // So that the mended script tries again.
            mark_stopped(scripts, definition, sp_modify(world, entity, component));
        }
    }
}

void sp_instance_remove(sp_world *world, sp_entity entity, const sp_component *component)
{
    sp_scripts *scripts = sp_scripts_of_world(world);
    if (!scripts) { // A world in which a prefab is only tried out runs no scripts.
        return;
    }
    sp_lua_component *definition = definition_of(component);
    sp_lua_instance *instance = sp_modify(world, entity, component);
    scripts->recent_id = 0;
    scripts->recent_entity = SP_NO_ENTITY;
    bool calls = instance->started && !definition->retired &&
                 sp_callback_resolve(scripts, definition->script, definition->on_remove);
    if (calls) {
        push_call(scripts->lua, definition->on_remove, instance);
    }
    mark_stopped(scripts, definition, instance);
    if (calls) {
        sp_id outer = scripts->leaving;
        scripts->leaving = instance->id;
        sp_task_start(scripts, 2, (sp_owner){.script = definition->script, .world = world}, NULL);
        scripts->leaving = outer;
        mark_stopped(scripts, definition, sp_modify(world, entity, component)); // If a nested callback restarted it.
    }
}

/// Callbacks may add and remove instances, so they are called from a copy of the list.
static void list_instances(sp_world *world, const sp_lua_component *definition, sp_entities *entities)
{
    const sp_pool *pool = sp_world_pool(world, &definition->component);
    sp_array_resize(entities, pool->count);
    for (uint32_t row = 0; row < pool->count; row++) {
        entities->items[row] = (sp_entity){pool->owners[row], sp_pool_owner_entry(pool, pool->owners[row])->generation};
    }
}

void sp_components_stop(sp_scripts *scripts, sp_world *world)
{
    SP_EACH (sp_lua_component *, definition, &scripts->components) {
        for (sp_query q = SP_QUERY(world, &(*definition)->component); sp_query_next(&q);) {
            mark_stopped(scripts, *definition, q.items[0]);
        }
    }
}

static size_t count_everywhere(const sp_scripts *scripts, const sp_lua_component *definition)
{
    size_t count = 0;
    SP_EACH_WORLD (each, scripts->world) {
        count += sp_count(each, &definition->component);
    }
    return count;
}

void sp_components_start(sp_scripts *scripts)
{
    sp_entities entities = {0};
    for (size_t i = 0; i < scripts->components.count; i++) {
        const sp_lua_component *definition = scripts->components.items[i];
        if (definition->script->stopped || definition->started_count == count_everywhere(scripts, definition)) {
            continue;
        }
        SP_EACH_WORLD (world, scripts->world) {
            list_instances(world, definition, &entities);
            SP_EACH (sp_entity, entity, &entities) {
                sp_instance_start(scripts, world, *entity, &definition->component);
            }
        }
    }
    sp_array_deinit(&entities);
}

typedef struct batch {
    const sp_lua_component *definition;
    sp_entities entities;
    double dt;
} batch;

/// One protected call serves all of a component's instances; an error stops their script in any case.
static int update_batch(lua_State *lua)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    const batch *b = lua_touserdata(lua, 1);
    const sp_pool *pool = sp_world_pool(scripts->world, &b->definition->component);
    const sp_script *script = b->definition->script;
    const sp_entity *end = b->entities.items + b->entities.count;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, b->definition->on_update);
    for (const sp_entity *entity = b->entities.items; entity < end && !script->stopped && scripts->fuel >= 0;
         entity++) {
        const sp_lua_instance *instance = sp_pool_get(pool, *entity);
        if (!instance || !instance->enabled || !instance->started) {
            continue;
        }
        scripts->fuel = scripts->full_fuel;
        scripts->recent_id = instance->id;
        scripts->recent_entity = *entity;
        lua_pushvalue(lua, 2);
        lua_pushinteger(lua, (lua_Integer)instance->id);
        lua_pushnumber(lua, b->dt);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, instance->state);
        lua_call(lua, 3, 0);
    }
    return 0;
}

static void update_world(sp_scripts *scripts, sp_world *world, double dt)
{
    batch b = {.dt = dt};
    for (size_t i = 0; i < scripts->components.count; i++) {
        b.definition = scripts->components.items[i];
        if (sp_count(world, &b.definition->component) == 0 ||
            !sp_callback_resolve(scripts, b.definition->script, b.definition->on_update)) {
            continue;
        }
        list_instances(world, b.definition, &b.entities);
        lua_pushcfunction(scripts->lua, update_batch);
        lua_pushlightuserdata(scripts->lua, &b);
        if (sp_run_call(scripts, 1, (sp_owner){.script = b.definition->script, .world = world})) {
            lua_pop(scripts->lua, 1);
        }
    }
    sp_array_deinit(&b.entities);
}

void sp_components_update(sp_scripts *scripts, double dt)
{
    SP_EACH_WORLD (world, scripts->world) {
        update_world(scripts, world, dt);
    }
}

void sp_components_add(sp_scripts *scripts, sp_lua_component *definition)
{
    sp_registry_add(scripts->desc.registry, &definition->component, NULL);
    sp_array_push(&scripts->components, definition);
}

/// The instance goes on as the same one: it keeps its private table, listeners and coroutines, and gets no callback.
static void move_instance(sp_world *world, sp_entity entity, sp_lua_component *old, sp_problems *problems)
{
    sp_lua_component *fresh = old->successor;
    sp_kept_migrate(world, entity, &old->component, fresh ? &fresh->component : NULL, problems);
    if (fresh) {
        sp_lua_instance *before = sp_modify(world, entity, &old->component);
        *(sp_lua_instance *)sp_modify(world, entity, &fresh->component) = *before;
        fresh->started_count += before->started;
        before->started = false;
        sp_component_pass_life(world, entity, &old->component, &fresh->component);
    }
    sp_remove(world, entity, &old->component);
}

static void retire(sp_scripts *scripts, sp_lua_component *old)
{
    old->retired = true;
    sp_problems problems = {0};
    sp_entities entities = {0};
    SP_EACH_WORLD (world, scripts->world) {
        list_instances(world, old, &entities);
        SP_EACH (sp_entity, entity, &entities) {
            move_instance(world, *entity, old, &problems);
        }
    }
    sp_array_deinit(&entities);
    sp_problems_log(&problems, "LUA");
    sp_problems_deinit(&problems);
}

static sp_lua_component *find_namesake(const sp_script *script, const sp_lua_component *definition)
{
    for (size_t i = 0; script && i < script->components.count; i++) {
        if (sp_same_name(script->components.items[i]->component.type.name, definition->component.type.name)) {
            return script->components.items[i];
        }
    }
    return NULL;
}

void sp_components_replace(sp_scripts *scripts, const sp_script *old, const sp_script *fresh)
{
    // A successor takes the same place in both lists, so that a reload changes no order.
    for (size_t i = scripts->components.count; i-- > 0;) {
        sp_lua_component *definition = scripts->components.items[i];
        if (definition->script != old) {
            continue;
        }
        sp_lua_component *successor = definition->successor = find_namesake(fresh, definition);
        sp_registry_replace(scripts->desc.registry, &definition->component, successor ? &successor->component : NULL);
        scripts->components.items[i] = successor;
        sp_array_erase(&scripts->components, i, successor ? 0 : 1);
        retire(scripts, definition);
    }
    for (size_t i = 0; fresh && i < fresh->components.count; i++) {
        if (!find_namesake(old, fresh->components.items[i])) {
            sp_components_add(scripts, fresh->components.items[i]);
        }
    }
}

void sp_components_deinit(sp_scripts *scripts)
{
    SP_EACH (sp_lua_component *, definition, &scripts->definitions) {
        const sp_type *type = &(*definition)->component.type;
        if (type->defaults) {
            sp_object_deinit(type, (void *)type->defaults);
        }
        sp_arena_deinit(&(*definition)->arena);
        free(*definition);
    }
    sp_array_deinit(&scripts->definitions);
    sp_array_deinit(&scripts->components);
}
