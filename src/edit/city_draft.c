#include "edit/city_draft.h"

#include "core/file.h"
#include "core/path.h"
#include "scene/scene_file.h"
#include "script/scripts.h"

sp_registry sp_city_draft_registry(const sp_world *world)
{
    const sp_registry *whole = sp_world_registry(world);
    sp_registry own = {0};
    SP_EACH (const sp_component *const, component, &whole->components) {
        if (!sp_scripts_file_of(*component)) {
            sp_array_push(&own.components, *component);
        }
    }
    SP_EACH (const sp_resource *const, section, &whole->sections) {
        sp_array_push(&own.sections, *section);
    }
    return own;
}

char *sp_city_draft_make(const sp_registry *registry, const sp_city_desc *desc, sp_error *err)
{
    char *folder = sp_folder_create_temporary(err);
    if (!folder) {
        return NULL;
    }
    sp_world *world = sp_world_create(registry);
    char *path = sp_path_join(folder, SP_CITY_DRAFT_SCENE);
    bool ok = sp_city_build(world, desc, folder, err);
    if (ok && desc->report) {
        desc->report("Writing the scene", 0.85);
    }
    if (!ok || !sp_scene_save(world, SP_SCENE_AUTHORED, path, err)) {
        sp_file_remove_tree(folder);
        free(folder);
        folder = NULL;
    }
    free(path);
    sp_world_destroy(world);
    return folder;
}
