// The built-in HUD is a small scene that the program carries. Its entities are transient, and so are in no file.
#include "game/hud/reading.h"

#include "core/embedded.h"
#include "ecs/fields.h"
#include "reflect/json.h"
#include "scene/node.h"

#include <assert.h>

static void add_components(sp_world *world, sp_entity entity, const sp_value *description)
{
    for (uint32_t i = 0; i < description->count; i++) {
        const sp_value *fields = &description->items[i];
        const sp_component *component = sp_registry_find(sp_world_registry(world), fields->key);
        if (component) {
            sp_component_set(world, entity, component, fields, NULL, NULL, NULL);
        }
    }
}

sp_entity sp_hud_create_built_in(sp_world *world)
{
    const sp_embedded *file = sp_embedded_find(SP_BUILT_IN_HUD);
    sp_arena arena = {0};
    sp_value scene = SP_NIL;
    sp_json_parse(file->bytes, file->size, &arena, &scene, NULL);
    const sp_value *entities = sp_value_find(&scene, "entities");
    assert(entities && entities->count > 0);

    // Those that are parents are numbered from 1, and come before their children.
    sp_entity *by_id = sp_arena_alloc(&arena, (entities->count + 1) * sizeof *by_id);
    for (uint32_t i = 0; i < entities->count; i++) {
        const sp_value *description = &entities->items[i];
        const sp_value *id = sp_value_find(description, "id");
        const sp_value *parent = sp_value_find(description, "parent");
        sp_entity entity = sp_node_spawn_transient(world, parent ? by_id[parent->integer] : SP_NO_ENTITY,
                                                   sp_value_find(description, "tag")->text);
        add_components(world, entity, description);
        by_id[id ? id->integer : 0] = entity;
    }
    sp_entity root = by_id[1];
    sp_arena_deinit(&arena);
    return root;
}
