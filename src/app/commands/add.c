#include "app/command.h"

#include "app/features.h"
#include "core/file.h"
#include "core/path.h"
#include "project/boilerplate.h"
#include "project/project.h"

#include <stdio.h>

typedef struct add_options {
    char *into;
} add_options;

static const sp_field option_fields[] = {
    SP_FIELD(add_options, into, "into", .unit = "PROJECT", .doc = "The project; the default is the current folder."),
};

static const add_options option_defaults = {.into = (char *)"."};
static const sp_type options_type = SP_TYPE(add_options, "add", option_fields, .defaults = &option_defaults);

static bool check_component_name(const char *name, sp_error *err)
{
    sp_registry registry = {0};
    sp_features_register(&registry);
    bool ok = sp_registry_add(&registry, &(sp_component){.type.name = name}, err);
    sp_registry_deinit(&registry);
    return ok;
}

static bool write_stub(const char *root, const char *relative, const sp_text *text, sp_error *err)
{
    char *wanted = sp_path_join(root, relative);
    char *folder = sp_path_parent(wanted);
    char *path = sp_folder_child(folder, sp_path_name(relative));
    bool ok = sp_file_kind_of(path) == SP_FILE_MISSING
                  ? sp_file_write_under(root, relative, text->chars, text->length, err)
                  : sp_fail(err, SP_ERR_CONFLICT, "%s: it exists already", path);
    if (ok) {
        printf("%s\n", path);
    }
    free(path);
    free(folder);
    free(wanted);
    return ok;
}

static sp_exit run(const sp_arguments *arguments)
{
    const char *kind = arguments->operands[0];
    const char *name = arguments->operands[1];
    sp_error err;
    sp_text text = {0};
    char *relative = sp_boilerplate(kind, name, &text, &err);
    if (!relative) {
        fprintf(stderr, "sprawl add: %s\n", err.message);
        return SP_EXIT_USAGE;
    }
    sp_project *project = sp_project_open(((const add_options *)arguments->options)->into, NULL, &err);
    bool ok = project && (!sp_same_name(kind, "component") || check_component_name(name, &err)) &&
              write_stub(project->root, relative, &text, &err);
    sp_project_close(project);
    sp_text_deinit(&text);
    free(relative);
    return ok ? SP_EXIT_DONE : sp_command_fail(&err);
}

const sp_command sp_add_command = {
    .name = "add",
    .summary = "Starts a new file of Lua or C, or a shader, in a project, and prints its path.",
    .details = "KIND is component, system, module, mission, test, script, source or shader.\n"
               "A script is a project's first C file, and a source is any later one.\n"
               "A shader is a new pipeline, or a copy of the engine's own of that NAME, such as default or sky.",
    .operands = {"KIND", "NAME"},
    .options = &options_type,
    .run = run,
};
