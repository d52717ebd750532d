// Reading and writing the project's Lua and C, and keeping the scene in step with its components.
#include "edit/commands/commands.h"

#include "core/path.h"
#include "edit/project_files.h"
#include "edit/wide_renames.h"
#include "script/scripts.h"

#include <string.h>

enum {
    MOST_BYTES = 16 << 20,
};

typedef struct coding {
    char *path, *text;
    sp_value *fields;
} coding;

#define PATH_FIELD SP_FIELD(coding, path, "path", .doc = "A .lua, .c or .h file inside the project.")

static const sp_field read_fields[] = {PATH_FIELD};
static const sp_field write_fields[] = {PATH_FIELD, SP_FIELD(coding, text, "text", .doc = "All that it is to hold.")};
static const sp_field duplicate_fields[] = {
    PATH_FIELD,
    SP_FIELD(coding, text, "name", .doc = "The copy's: letters, digits and underscores."),
};

static const sp_field rename_fields[] = {
    SP_FIELD(coding, path, "component", .doc = "Its old name."),
    SP_FIELD(coding, text, "name", .doc = "Its new one, which may be the same."),
    SP_FIELD(coding, fields, "fields", .doc = "An object of new names, by the old."),
};

static const char *code_path(sp_edit *edit, const char *given)
{
    const char *path = sp_edit_project_path(edit, sp_or_empty(given));
    if (path && !sp_path_has_extension(path, ".lua") && !sp_path_has_extension(path, ".c") &&
        !sp_path_has_extension(path, ".h")) {
        sp_error_set(edit->err, SP_ERR_RANGE, "%s: it must be a .lua, .c or .h file", path);
        return NULL;
    }
    return path;
}

/// In the edit's arena.
static const char *text_of(sp_edit *edit, const char *path)
{
    sp_text text = {0};
    bool ok = path && sp_file_read_text(sp_edit_whole_path(edit, path), MOST_BYTES, &text, edit->err);
    const char *copy = ok ? sp_arena_strdup(edit->arena, sp_or_empty(text.chars)) : NULL;
    sp_text_deinit(&text);
    return copy;
}

static bool read_code(sp_edit *edit, const void *arguments)
{
    const char *text = text_of(edit, code_path(edit, ((const coding *)arguments)->path));
    sp_value_append(edit->arena, &edit->result, "text", sp_value_text(text));
    return text != NULL;
}

/// The file is rewritten in its place, and so keeps its permissions and its links.
typedef struct rewriting {
    char *path;
    sp_text other; ///< What it does not hold now.
} rewriting;

/// Undo and redo both swap the two, so what another program has written meanwhile is not lost.
static bool swap_contents(void *context, bool forwards, sp_error *err)
{
    (void)forwards;
    rewriting *r = context;
    sp_text present = {0};
    if (!sp_file_read(r->path, MOST_BYTES, &present, err) ||
        !sp_file_write(r->path, sp_or_empty(r->other.chars), r->other.length, err)) {
        sp_text_deinit(&present);
        return false;
    }
    sp_text_deinit(&r->other);
    r->other = present;
    return true;
}

static void destroy_rewriting(void *context)
{
    rewriting *r = context;
    sp_text_deinit(&r->other);
    free(r->path);
    free(r);
}

static bool write_code(sp_edit *edit, const void *arguments)
{
    const coding *given = arguments;
    const char *path = code_path(edit, given->path);
    const char *text = sp_or_empty(given->text);
    if (!path || strlen(text) > MOST_BYTES) {
        return path && sp_fail(edit->err, SP_ERR_RANGE, "%s: code may take at most 16 MiB", path);
    }
    if (sp_edit_file_kind(edit, path) == SP_FILE_MISSING) {
        return sp_edit_create_file(edit, path, text, strlen(text));
    }
    rewriting *r = sp_new(rewriting);
    r->path = sp_strdup(sp_edit_whole_path(edit, path));
    sp_text_append(&r->other, text);
    if (!swap_contents(r, true, edit->err)) {
        destroy_rewriting(r);
        return false;
    }
    sp_edit_add_effect(edit, (sp_effect){swap_contents, destroy_rewriting, r});
    return true;
}

static bool is_lower(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

/// "Door" is also found in "OnDoorAdd" and "Door_Update", but not in "Doorway".
static void append_renamed(sp_text *copy, const char *text, const char *old, const char *name)
{
    size_t length = strlen(old);
    for (const char *at = text; *at;) {
        bool matches =
            length > 0 && strncmp(at, old, length) == 0 && !is_lower(at[length]) && (at == text || at[-1] != '.');
        sp_text_append_bytes(copy, matches ? name : at, matches ? strlen(name) : 1);
        at += matches ? length : 1;
    }
}

static bool duplicate_code(sp_edit *edit, const void *arguments)
{
    const coding *given = arguments;
    const char *path = code_path(edit, given->path);
    const char *text = text_of(edit, path);
    if (!text || !sp_is_identifier(sp_or_empty(given->text))) {
        return text && sp_fail(edit->err, SP_ERR_RANGE,
                               "the name must be letters, digits and underscores, and not start with a digit");
    }
    const char *file = sp_path_name(path);
    const char *extension = strrchr(file, '.');
    bool defines = sp_path_below(path, "assets/lua_pipeline") != NULL;
    const char *old = sp_arena_strndup(edit->arena, file, defines ? (size_t)(extension - file) : 0);
    char *fresh = sp_format("%.*s%s%s", (int)(file - path), path, given->text, extension);
    sp_text copy = {0};
    append_renamed(&copy, text, old, given->text);
    bool ok = sp_edit_create_file(edit, fresh, sp_or_empty(copy.chars), copy.length);
    sp_value_append(edit->arena, &edit->result, "path", sp_value_text(sp_arena_strdup(edit->arena, fresh)));
    sp_text_deinit(&copy);
    free(fresh);
    return ok;
}

static bool check_is_no_builtin(sp_edit *edit, const char *name)
{
    const sp_component *component = sp_registry_find(sp_world_registry(edit->world), name);
    return !component || sp_scripts_file_of(component) ||
           sp_fail(edit->err, SP_ERR_CONFLICT, "%s is one of the engine's own components", component->type.name);
}

static bool rename_component(sp_edit *edit, const void *arguments)
{
    const coding *given = arguments;
    const sp_value *fields = given->fields;
    bool are_names = sp_is_identifier(sp_or_empty(given->path)) && sp_is_identifier(sp_or_empty(given->text)) &&
                     (!fields || fields->kind == SP_VALUE_TABLE);
    for (uint32_t i = 0; are_names && fields && i < fields->count; i++) {
        are_names = fields->items[i].kind == SP_VALUE_TEXT && sp_is_identifier(fields->items[i].text);
    }
    if (!are_names) {
        return sp_fail(edit->err, SP_ERR_RANGE, "each name must be letters, digits and underscores");
    }
    return check_is_no_builtin(edit, given->path) && check_is_no_builtin(edit, given->text) &&
           sp_edit_follow_component(edit, given->path, given->text, fields);
}

static const sp_edit_command rename_command = {
    SP_TYPE(coding, "component.rename", rename_fields,
            .doc = "Moves values to the new names that a script gives its component or its fields, in every scene "
                   "and prefab."),
    rename_component, "Rename Component"};

static const sp_edit_command read_command = {
    SP_TYPE(coding, "script.read", read_fields, .doc = "Gives the `text` of a file of code."), read_code,
    "Read Script"};

static const sp_edit_command write_command = {
    SP_TYPE(coding, "script.write", write_fields, .doc = "Replaces a file of code, or makes it."), write_code,
    "Save Script"};

static const sp_edit_command duplicate_command = {
    SP_TYPE(
        coding, "script.duplicate", duplicate_fields,
        .doc = "Copies a file of code, and gives its `path`. In a component or a system, the name changes throughout."),
    duplicate_code, "Duplicate Script"};

const sp_edit_command *const sp_code_commands[] = {&read_command, &write_command, &duplicate_command, &rename_command,
                                                   NULL};
