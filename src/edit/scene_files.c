#include "edit/scene_files.h"

#include "core/path.h"
#include "formats/storming/storming.h"
#include "reflect/json.h"
#include "scene/lsim/folder.h"
#include "scene/lsim/open.h"

sp_value sp_empty_scene(sp_arena *arena)
{
    sp_value scene = SP_EMPTY_TABLE;
    sp_value_append(arena, &scene, "entities", SP_EMPTY_LIST);
    return scene;
}

bool sp_path_is_scene(const char *path)
{
    return sp_path_has_extension(path, ".json") || sp_path_has_extension(path, SP_STORMING_SCENE) ||
           sp_path_is_lsim(path);
}

bool sp_scene_file_read(const char *path, sp_arena *arena, sp_value *scene, sp_error *err)
{
    if (sp_path_is_lsim(path)) {
        return sp_lsim_open(path, arena, scene, err);
    }
    if (!sp_json_load(path, arena, scene, err)) {
        return false;
    }
    return !sp_path_has_extension(path, SP_STORMING_SCENE) || sp_storming_scene_read(scene, arena, scene, err) ||
           sp_error_in_file(err, path);
}
