#include "app/command.h"

#include "app/features.h"
#include "core/embedded.h"
#include "core/file.h"
#include "core/path.h"
#include "project/project.h"

#include <stdio.h>
#include <string.h>

#define PLACEHOLDER "NAME"

typedef struct add_options {
    char *into;
} add_options;

static const sp_field option_fields[] = {
    SP_FIELD(add_options, into, "into", .unit = "PROJECT", .doc = "The project; the default is the current folder."),
};

static const add_options option_defaults = {.into = (char *)"."};
static const sp_type options_type = SP_TYPE(add_options, "add", option_fields, .defaults = &option_defaults);

static const struct kind {
    const char *name, *template, *folder;
} kinds[] = {
    {"component", "templates/boilerplate/component.lua", "assets/lua_pipeline/components"},
    {"system", "templates/boilerplate/system.lua", "assets/lua_pipeline/systems"},
    {"test", "templates/boilerplate/test.lua", "tests"},
    {"shader", "templates/boilerplate/shader.frag", "shaders"},
};

static void fill_in(const char *template, const char *name, sp_text *text)
{
    for (const char *next; (next = strstr(template, PLACEHOLDER)) != NULL; template = next + strlen(PLACEHOLDER)) {
        sp_text_printf(text, "%.*s%s", (int)(next - template), template, name);
    }
    sp_text_append(text, template);
}

static bool check_component_name(const char *name, sp_error *err)
{
    sp_registry registry = {0};
    sp_features_register(&registry);
    bool ok = sp_registry_add(&registry, &(sp_component){.type.name = name}, err);
    sp_registry_deinit(&registry);
    return ok;
}

/// A shader that has the name of one of the engine's starts as a copy of that.
static void write_text(const struct kind *kind, const char *name, const char *relative, sp_text *text)
{
    const sp_embedded *original = sp_embedded_find(relative);
    if (original) {
        sp_text_append(text, original->bytes);
    } else {
        fill_in(sp_embedded_find(kind->template)->bytes, name, text);
    }
}

static char *name_file(const struct kind *kind, const char *name)
{
    char *fragment = sp_format("%s/%s.frag", kind->folder, name);
    char *vertex = sp_format("%s/%s.vert", kind->folder, name);
    char *include = sp_format("%s/%s.glsl", kind->folder, name);
    const char *extension = strrchr(kind->template, '.');
    if (!sp_embedded_find(fragment)) {
        extension = sp_embedded_find(vertex) ? ".vert" : extension;
        extension = sp_embedded_find(include) ? ".glsl" : extension;
    }
    free(fragment);
    free(vertex);
    free(include);
    return sp_format("%s/%s%s", kind->folder, name, extension);
}

static bool write_stub(const struct kind *kind, const char *name, const char *root, sp_error *err)
{
    char *relative = name_file(kind, name);
    char *folder = sp_path_join(root, kind->folder);
    char *path = sp_folder_child(folder, sp_path_name(relative));
    free(folder);
    sp_text text = {0};
    write_text(kind, name, relative, &text);
    bool ok = sp_file_kind_of(path) == SP_FILE_MISSING
                  ? sp_file_write_under(root, relative, text.chars, text.length, err)
                  : sp_fail(err, SP_ERR_CONFLICT, "%s: it exists already", path);
    if (ok) {
        printf("%s\n", path);
    }
    sp_text_deinit(&text);
    free(path);
    free(relative);
    return ok;
}

static sp_exit run(const sp_arguments *arguments)
{
    const char *name = arguments->operands[1];
    const struct kind *kind = NULL;
    for (size_t i = 0; i < SP_COUNT(kinds); i++) {
        kind = sp_same_name(arguments->operands[0], kinds[i].name) ? &kinds[i] : kind;
    }
    if (!kind || !sp_is_identifier(name)) {
        fprintf(stderr, "sprawl add: %s\n",
                kind ? "NAME must be letters, digits and underscores, and not start with a digit"
                     : "KIND must be component, system, test or shader");
        return SP_EXIT_USAGE;
    }
    sp_error err;
    sp_project *project = sp_project_open(((const add_options *)arguments->options)->into, NULL, &err);
    bool ok = project && (kind != &kinds[0] || check_component_name(name, &err)) &&
              write_stub(kind, name, project->root, &err);
    sp_project_close(project);
    return ok ? SP_EXIT_DONE : sp_command_fail(&err);
}

const sp_command sp_add_command = {
    .name = "add",
    .summary = "Starts a new Lua file or shader in a project, and prints its path.",
    .details = "KIND is component, system, test or shader.\n"
               "A shader is a new pipeline, or a copy of the engine's own of that NAME, such as default or sky.",
    .operands = {"KIND", "NAME"},
    .options = &options_type,
    .run = run,
};
