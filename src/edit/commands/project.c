// project.json. It is no part of the scene, so a change is written at once, as an effect that can be undone.
#include "edit/commands/commands.h"

#include "core/path.h"
#include "formats/storming/storming.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "reflect/set.h"

#include <string.h>

typedef struct setting {
    char *path;
    sp_value *value;
} setting;

static const sp_field setting_fields[] = {
    SP_FIELD(setting, path, "path", .doc = "A key of project.json, such as \"name\" or \"settings.vsync\"."),
    SP_FIELD(setting, value, "value", .doc = "With none, it goes back to its default."),
};

typedef struct key_change {
    sp_document *document;
    char *group, *key;   ///< The group may be NULL.
    sp_value *values[2]; ///< Before and after; NULL where the file has no such key.
} key_change;

static bool read_manifest(const char *path, sp_arena *arena, sp_value *root, sp_error *err)
{
    if (!path) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "this scene is in no project; 'sprawl new' makes one");
    }
    return sp_json_load(path, arena, root, err) &&
           (root->kind == SP_VALUE_TABLE || sp_fail(err, SP_ERR_TYPE, "%s: it must be an object", path));
}

static sp_value with_key(sp_arena *arena, const sp_value *table, const char *key, const sp_value *value)
{
    sp_value fresh =
        sp_value_without(arena, table && table->kind == SP_VALUE_TABLE ? table : &SP_NIL, value ? "" : key);
    if (value) {
        sp_value_put(arena, &fresh, key, *value);
    }
    return fresh;
}

/// The file is read afresh each time, so that what someone else has changed in it stays.
static bool apply(void *context, bool forwards, sp_error *err)
{
    key_change *change = context;
    sp_project *project = change->document->project;
    char *path = sp_project_find_manifest(project->root);
    sp_arena arena = {0};
    sp_value root;
    bool ok = read_manifest(path, &arena, &root, err);
    if (ok) {
        const sp_value *group = change->group ? sp_value_find(&root, change->group) : &root;
        sp_value inner = with_key(&arena, group, change->key, change->values[forwards]);
        root = change->group ? with_key(&arena, &root, change->group, &inner) : inner;
        ok = sp_project_replace_manifest(project, &root, path, err);
    }
    sp_arena_deinit(&arena);
    free(path);
    return ok;
}

static void destroy(void *context)
{
    key_change *change = context;
    free(change->group);
    free(change->key);
    free(change->values[0]);
    free(change->values[1]);
    free(change);
}

static bool check_key(const char *group, const char *key, sp_error *err)
{
    const sp_field *field = sp_type_require_field(&sp_manifest_type, group ? group : key, err);
    if (!field || !group) {
        return field != NULL;
    }
    return field->kind == SP_KIND_STRUCT
               ? sp_type_require_field(field->type, key, err) != NULL
               : field->kind == SP_KIND_MAP || sp_fail(err, SP_ERR_TYPE, "%s has no parts", field->name);
}

static bool set(sp_edit *edit, const void *arguments)
{
    const setting *given = arguments;
    const char *name = sp_or_empty(given->path);
    const char *dot = strchr(name, '.');
    const char *group = dot ? sp_arena_strndup(edit->arena, name, (size_t)(dot - name)) : NULL;
    const char *key = dot ? dot + 1 : name;
    char *path = sp_project_find_manifest(edit->document->project->root);
    sp_value root;
    bool ok = check_key(group, key, edit->err) && read_manifest(path, edit->arena, &root, edit->err);
    if (ok && sp_path_has_extension(path, SP_STORMING_PROJECT) && sp_same_name(name, "mainScene")) {
        key = "main_scene";
    }
    free(path);
    if (!ok) {
        return false;
    }
    key_change *change = sp_new(key_change);
    *change = (key_change){edit->document,
                           group ? sp_strdup(group) : NULL,
                           sp_strdup(key),
                           {sp_value_clone(sp_value_find(group ? sp_value_find(&root, group) : &root, key)),
                            sp_value_clone(given->value)}};
    if (!apply(change, true, edit->err)) {
        destroy(change);
        return false;
    }
    sp_edit_add_effect(edit, (sp_effect){apply, destroy, change});
    return true;
}

static const sp_edit_command set_command = {
    SP_TYPE(setting, "project.set", setting_fields, .doc = "Changes project.json, at once."), set,
    "Change Project Setting"};

const sp_edit_command *const sp_project_commands[] = {&set_command, NULL};
