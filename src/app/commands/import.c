#include "app/command.h"

#include "app/map_files.h"
#include "asset/copy_in.h"
#include "core/text.h"
#include "edit/lsim/copy_in.h"
#include "project/project.h"
#include "reflect/get.h"
#include "scene/lsim/folder.h"

#include <stdio.h>

typedef struct import_options {
    char *into, *folder;
    bool replace;
    double scale, length, height;
    char *facing, *up, *origin, *collider;
    double frame_rate;
    bool srgb_colors, no_lods, two_sided;
} import_options;

static const sp_field option_fields[] = {
    SP_FIELD(import_options, into, "into", .unit = "PROJECT", .doc = "The project; the default is the current folder."),
    SP_FIELD(import_options, folder, "folder", .unit = "FOLDER",
             .doc = "Where in it; the default is assets/models or assets/textures."),
    SP_FIELD(import_options, replace, "replace", .doc = "Overwrite files that have other contents."),
    SP_FIELD(import_options, scale, "scale", .unit = "FACTOR", .doc = "Multiply the model's size."),
    SP_FIELD(import_options, length, "length", .unit = "METRES", .doc = "Fit it to this from front to back."),
    SP_FIELD(import_options, height, "height", .unit = "METRES", .doc = "Fit it to this from top to bottom."),
    SP_FIELD(import_options, facing, "facing", .unit = "AXIS", .doc = "Where it faces: X, -X, Y, -Y, Z or -Z."),
    SP_FIELD(import_options, up, "up", .unit = "AXIS", .doc = "Where its top points."),
    SP_FIELD(import_options, origin, "origin", .unit = "PLACE", .doc = "Where its origin goes: FILE, BASE or CENTER."),
    SP_FIELD(import_options, collider, "collider", .unit = "KIND", .doc = "NONE, BOX or MESH."),
    SP_FIELD(import_options, frame_rate, "frame-rate", .unit = "RATE", .doc = "What its clips' frames count in."),
    SP_FIELD(import_options, srgb_colors, "srgb-colors", .doc = "Take its colours as sRGB, if it looks washed out."),
    SP_FIELD(import_options, no_lods, "no-lods", .doc = "Never draw coarser versions."),
    SP_FIELD(import_options, two_sided, "two-sided", .doc = "Draw the backs of its faces too."),
};

static const import_options option_defaults = {.into = (char *)"."};
static const sp_type options_type = SP_TYPE(import_options, "import", option_fields, .defaults = &option_defaults);

static sp_value settings_given(const sp_arguments *arguments, sp_arena *arena)
{
    static const struct {
        const char *option, *setting;
    } pairs[] = {
        {"scale", "Scale"},
        {"length", "Length"},
        {"height", "Height"},
        {"facing", "Facing"},
        {"up", "Up"},
        {"origin", "Origin"},
        {"collider", "Collider"},
        {"frame-rate", "FrameRate"},
        {"srgb-colors", "SrgbColors"},
        {"two-sided", "TwoSided"},
    };
    sp_value table = SP_EMPTY_TABLE;
    for (size_t i = 0; i < SP_COUNT(pairs); i++) {
        if (sp_option_given(arguments, &options_type, pairs[i].option)) {
            const sp_field *field = sp_type_field(&options_type, pairs[i].option);
            sp_value_append(arena, &table, pairs[i].setting, sp_field_get(field, arguments->options, arena));
        }
    }
    if (sp_option_given(arguments, &options_type, "no-lods")) {
        sp_value_append(arena, &table, "Lods", sp_value_bool(false));
    }
    return table;
}

static char *copy_in(const sp_copy_request *request, sp_problems *warnings, sp_error *err)
{
    if (sp_holds_rw_map(request->file)) {
        return sp_map_copy_in(request, warnings, err);
    }
    return (sp_path_is_lsim(request->file) ? sp_lsim_copy_in : sp_copy_asset_in)(request, warnings, err);
}

static sp_exit run(const sp_arguments *arguments)
{
    const import_options *options = arguments->options;
    sp_error err;
    sp_project *project = sp_project_open(options->into, NULL, &err);
    if (!project) {
        return sp_command_fail(&err);
    }
    sp_arena arena = {0};
    sp_problems warnings = {0};
    sp_value settings = settings_given(arguments, &arena);
    const char *folder = sp_is_empty(options->folder) ? NULL : options->folder;
    sp_copy_request request = {arguments->operands[0], project->root, folder, options->replace, &settings};
    char *path = copy_in(&request, &warnings, &err);
    sp_problems_log(&warnings, "ASSET");
    if (path) {
        printf("%s\n", path);
    }
    sp_exit status = path ? SP_EXIT_DONE : sp_command_fail(&err);
    free(path);
    sp_problems_deinit(&warnings);
    sp_arena_deinit(&arena);
    sp_project_close(project);
    return status;
}

const sp_command sp_import_command = {
    .name = "import",
    .summary = "Copies an asset, with the files that it needs, into a project.",
    .details = "FILE is a model, an image, a sound, a TXD or an IMG. It prints the path to put in a scene.\n"
               "An .lsim scene goes into scenes/, and its textures into resources/.\n"
               "A RenderWare map (an .ipl, an .ide, a game's .dat, or a folder) becomes a scene in scenes/.\n"
               "The options from --scale on go in the model's import settings, NAME.EXT.import.json.",
    .operands = {"FILE"},
    .options = &options_type,
    .run = run,
};
