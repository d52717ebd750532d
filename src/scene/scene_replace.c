#include "scene/scene_replace.h"

#include "scene/camera.h"
#include "scene/effects.h"
#include "scene/scene_reader.h"

void sp_scene_clear(sp_world *world)
{
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    SP_EACH (const sp_entity, entity, &entities) {
        sp_world_delete_entity(world, *entity);
    }
    sp_array_deinit(&entities);
}

static bool is_among(const sp_resource *section, const sp_resource *const *list)
{
    while (*list && *list != section) {
        list++;
    }
    return *list != NULL;
}

bool sp_scene_replace(sp_world *world, const sp_value *root, const char *name, const sp_resource *const *lasting,
                      sp_problems *problems, sp_error *err)
{
    const sp_registry *registry = sp_world_registry(world);
    SP_EACH (const sp_resource *const, section, &registry->sections) {
        if (!is_among(*section, lasting)) {
            sp_resource_reset(world, *section);
        }
    }
    sp_resource_reset(world, &sp_effects_resource);
    sp_view_forget(world);

    sp_arena arena = {0};
    sp_value taken = SP_EMPTY_TABLE;
    for (uint32_t i = 0; root->kind == SP_VALUE_TABLE && i < root->count; i++) {
        const sp_value *item = &root->items[i];
        if (!is_among(sp_registry_find_section(registry, item->key), lasting)) {
            sp_value_append(&arena, &taken, item->key, *item);
        }
    }
    bool ok = sp_scene_read_into(world, &taken, name, problems, err);
    sp_arena_deinit(&arena);
    return ok;
}
