#include "project/boilerplate.h"

#include "core/embedded.h"
#include "core/memory.h"

#include <string.h>

#define PLACEHOLDER "NAME"

static const struct kind {
    const char *name, *template, *folder;
} kinds[] = {
    {"component", "templates/boilerplate/component.lua", "assets/lua_pipeline/components"},
    {"system", "templates/boilerplate/system.lua", "assets/lua_pipeline/systems"},
    {"module", "templates/boilerplate/module.lua", "scripts"},
    {"mission", "templates/boilerplate/mission.lua", "missions"},
    {"test", "templates/boilerplate/test.lua", "tests"},
    {"script", "templates/boilerplate/script.c", "scripts"},
    {"source", "templates/boilerplate/source.c", "scripts"},
    {"shader", "templates/boilerplate/shader.frag", "shaders"},
};

static void fill_in(const char *template, const char *name, sp_text *text)
{
    for (const char *next; (next = strstr(template, PLACEHOLDER)) != NULL; template = next + strlen(PLACEHOLDER)) {
        sp_text_printf(text, "%.*s%s", (int)(next - template), template, name);
    }
    sp_text_append(text, template);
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

char *sp_boilerplate(const char *kind_name, const char *name, sp_text *text, sp_error *err)
{
    const struct kind *kind = NULL;
    for (size_t i = 0; i < SP_COUNT(kinds); i++) {
        kind = sp_same_name(kind_name, kinds[i].name) ? &kinds[i] : kind;
    }
    if (!kind || !sp_is_identifier(name)) {
        sp_error_set(err, SP_ERR_RANGE, "%s",
                     kind ? "the name must be letters, digits and underscores, and not start with a digit"
                          : "the kind must be component, system, module, mission, test, script, source or shader");
        return NULL;
    }
    char *relative = name_file(kind, name);
    write_text(kind, name, relative, text);
    return relative;
}
