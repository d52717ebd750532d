#include "app/command.h"

#include "app/features.h"
#include "core/path.h"
#include "scene/scene_file.h"

static bool check_extension(const char *path, sp_error *err)
{
    return sp_path_has_extension(path, ".json") ||
           sp_fail(err, SP_ERR_UNSUPPORTED, "%s: cannot tell its format from its extension; a scene ends in .json",
                   path);
}

static sp_exit run(const sp_arguments *arguments)
{
    const char *from = arguments->operands[0];
    const char *to = arguments->operands[1];
    sp_error err;
    if (!check_extension(from, &err) || !check_extension(to, &err)) {
        return sp_command_fail(&err);
    }
    sp_registry registry = {0};
    sp_features_register(&registry);
    sp_world *world = sp_scene_load(&registry, from, NULL, &err);
    bool ok = world && sp_scene_save(world, SP_SCENE_AUTHORED, to, &err);
    sp_world_destroy(world);
    sp_registry_deinit(&registry);
    return ok ? SP_EXIT_DONE : sp_command_fail(&err);
}

const sp_command sp_convert_command = {
    .name = "convert",
    .summary = "Converts a file, by its extension.",
    .details = "Scene to scene (.json) rewrites it in canonical form, and keeps whatever the engine does not know.\n"
               "IN and OUT may be the same file.",
    .operands = {"IN", "OUT"},
    .run = run,
};
