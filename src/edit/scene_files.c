#include "edit/scene_files.h"

#include "core/file.h"
#include "core/path.h"
#include "reflect/json.h"

#include <stdlib.h>

sp_value sp_empty_scene(sp_arena *arena)
{
    sp_value scene = SP_EMPTY_TABLE;
    sp_value_append(arena, &scene, "entities", SP_EMPTY_LIST);
    return scene;
}

bool sp_scene_file_read(const char *path, sp_arena *arena, sp_value *scene, sp_error *err)
{
    return sp_json_load(path, arena, scene, err);
}

bool sp_scene_file_write(const char *path, const sp_value *scene, sp_error *err)
{
    char *folder = sp_path_parent(path);
    bool ok = sp_folder_create(folder, err) && sp_json_save(path, scene, err);
    free(folder);
    return ok;
}
