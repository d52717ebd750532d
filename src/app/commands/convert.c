#include "app/command.h"

#include "app/features.h"
#include "app/lsim_files.h"
#include "app/map_files.h"
#include "asset/convert_renderware.h"
#include "asset/export.h"
#include "asset/load.h"
#include "edit/scene_files.h"
#include "formats/models/formats.h"
#include "formats/renderware/archive.h"
#include "formats/storming/storming.h"
#include "project/storming_project.h"
#include "scene/scene_file.h"
#include "stream/stream.h"

static bool check_extension(const char *path, sp_error *err)
{
    return sp_path_is_scene(path) ||
           sp_fail(err, SP_ERR_UNSUPPORTED,
                   "%s: cannot tell its format from its extension; a scene ends in .json, .lsim or "
                   ".storm_scene, and a model is " SP_MODEL_FORMATS,
                   path);
}

static sp_exit convert_scene(const char *from, const char *to)
{
    sp_error err;
    if (!check_extension(from, &err)) {
        return sp_command_fail(&err);
    }
    if (!sp_path_is_scene(to)) {
        sp_error_set(&err, SP_ERR_UNSUPPORTED,
                     "%s: a scene cannot be written with that extension; a scene ends in .json, .lsim or .storm_scene",
                     to);
        return sp_command_fail(&err);
    }
    if (sp_path_is_lsim(to)) {
        return sp_convert_to_lsim(from, to);
    }
    sp_registry registry = {0};
    sp_features_register(&registry);
    sp_world *world = sp_scene_load(&registry, from, NULL, &err);
    bool ok = world && sp_stream_rewrite(world, from, to, &err);
    sp_world_destroy(world);
    sp_registry_deinit(&registry);
    return ok ? SP_EXIT_DONE : sp_command_fail(&err);
}

static sp_exit convert_asset(const char *from, const char *to)
{
    sp_problems warnings = {0};
    sp_error err;
    bool ok = sp_is_packed_conversion(from, to) ? sp_convert_packed(from, to, &warnings, &err)
                                                : sp_convert_model(from, to, &warnings, &err);
    sp_problems_log(&warnings, "ASSET");
    sp_problems_deinit(&warnings);
    return ok ? SP_EXIT_DONE : sp_command_fail(&err);
}

static sp_exit run(const sp_arguments *arguments)
{
    const char *from = arguments->operands[0];
    const char *to = arguments->operands[1];
    if (sp_path_has_extension(from, SP_STORMING_PROJECT) || sp_path_has_extension(to, SP_STORMING_PROJECT)) {
        sp_error err;
        return sp_storming_project_convert(from, to, &err) ? SP_EXIT_DONE : sp_command_fail(&err);
    }
    if (!sp_path_is_archive(to) && sp_holds_rw_map(from)) {
        return sp_map_convert(from, to);
    }
    bool is_asset = sp_path_is_model(from) || sp_builtin_name(from) || sp_is_packed_conversion(from, to);
    return is_asset ? convert_asset(from, to) : convert_scene(from, to);
}

const sp_command sp_convert_command = {
    .name = "convert",
    .summary = "Converts a file, by its extension.",
    .details =
        "Scene to scene (.json) rewrites it in canonical form, and keeps whatever the engine does not know.\n"
        "IN and OUT may be the same file. Either may be Storming's .storm_scene.\n"
        "Its project file, .storm, converts to and from a project.json.\n"
        "Either may also be L-SIM's .lsim; what that cannot hold is warned of.\n"
        "A RenderWare map, such as an .ipl, becomes a .json scene, with its files in assets/maps/.\n"
        "A model (" SP_MODEL_FORMATS ", or builtin:NAME) can be written as .glb, .gltf, .obj or .dff.\n"
        "An image, or a folder of them, goes into a .txd. A TXD is written as .png, and any archive as a folder.",
    .operands = {"IN", "OUT"},
    .run = run,
};
