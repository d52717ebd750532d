#include "edit/references.h"

#include "asset/load.h"
#include "core/path.h"
#include "edit/amend.h"
#include "edit/commands/commands.h"
#include "formats/models/formats.h"
#include "formats/models/source.h"
#include "formats/renderware/archive.h"
#include "formats/storming/storming.h"
#include "reflect/json.h"
#include "scene/kept.h"
#include "scene/prefab.h"

#include <string.h>

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

typedef struct move {
    sp_document *document;
    sp_names paths; ///< Old and new by turns. The files are at the new ones whenever references are rewritten.
    bool forwards;
} move;

static bool can_be_reference(const char *key, const char *text)
{
    const char *name = sp_or_empty(key);
    return strpbrk(text, "./") && !sp_same_name(name, "tag") && !sp_same_name(name, "name") &&
           !sp_same_name(name, "text");
}

static const char *moved_file(const move *m, sp_arena *arena, const char *text)
{
    char *stored = sp_path_in_project(text);
    const char *fresh = NULL;
    for (size_t i = 0; stored && !fresh && i < m->paths.count; i += 2) {
        char *const *pair = &m->paths.items[i];
        const char *rest = sp_path_below(stored, pair[!m->forwards]);
        char *whole = rest ? sp_format("%s/%s%s", m->document->project->root, pair[1], rest) : NULL;
        if (whole && (sp_file_kind_of(whole) != SP_FILE_MISSING || sp_packed_outer_length(whole) > 0)) {
            char *path = sp_format("%s%s", pair[m->forwards], rest);
            fresh = sp_arena_strdup(arena, path);
            free(path);
        }
        free(whole);
    }
    free(stored);
    return fresh;
}

/// A trigger names a Lua file without its folder and its ending.
static const char *moved_script(const move *m, sp_arena *arena, const char *folder, const char *name)
{
    const size_t ending = strlen(".lua");
    char *old = sp_format("%s/%s.lua", folder, name);
    const char *fresh = moved_file(m, arena, old);
    free(old);
    if (!fresh || !sp_path_below(fresh, folder) || !sp_path_has_extension(fresh, ".lua")) {
        return NULL;
    }
    fresh += strlen(folder) + 1;
    return sp_arena_strndup(arena, fresh, strlen(fresh) - ending);
}

/// For "moves.ifp#walk".
static const char *moved_clip(const move *m, sp_arena *arena, const char *text)
{
    const char *mark = strrchr(text, '#');
    const char *file = mark ? moved_file(m, arena, sp_arena_strndup(arena, text, (size_t)(mark - text))) : NULL;
    char *clip = file ? sp_format("%s%s", file, mark) : NULL;
    const char *fresh = clip ? sp_arena_strdup(arena, clip) : NULL;
    free(clip);
    return fresh;
}

static const char *moved_path(const void *context, sp_arena *arena, const char *key, const char *text)
{
    const char *name = sp_or_empty(key);
    const char *fresh = NULL;
    if (sp_same_name(name, "MissionID") || sp_same_name(name, "Requires")) {
        fresh = moved_script(context, arena, "missions", text);
    } else if (sp_same_name(name, "ScriptName")) {
        fresh = moved_script(context, arena, "scripts", text);
    }
    if (fresh || !can_be_reference(key, text)) {
        return fresh;
    }
    fresh = moved_file(context, arena, text);
    return fresh ? fresh : moved_clip(context, arena, text);
}

static const char *end_of_string(const char *quote)
{
    const char *at = quote + 1;
    while (*at != '\0' && *at != '"') {
        at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    }
    return *at == '"' ? at + 1 : at;
}

/// Works on the text, so that the rest of the file stays as its author wrote it. Returns whether anything changed.
static bool amend_json(const char *json, const sp_amendment *amendment, sp_text *fresh)
{
    sp_arena arena = {0};
    const char *key = NULL;
    const char *copied = json;
    for (const char *end = json, *quote; (quote = strchr(end, '"')) != NULL;) {
        end = end_of_string(quote);
        sp_value string;
        if (!sp_json_parse(quote, (size_t)(end - quote), &arena, &string, NULL)) {
            continue;
        }
        bool is_key = end[strspn(end, " \t\r\n")] == ':';
        const char *text = is_key ? NULL : amendment->replace(amendment->context, &arena, key, string.text);
        key = is_key ? string.text : key;
        if (text) {
            string = sp_value_text(text);
            sp_text_append_bytes(fresh, copied, (size_t)(quote - copied));
            sp_json_append_line(fresh, &string);
            copied = end;
        }
    }
    if (copied != json) {
        sp_text_append(fresh, copied);
    }
    sp_arena_deinit(&arena);
    return copied != json;
}

static bool is_json(const char *path)
{
    return sp_path_has_extension(path, ".json") || sp_path_has_extension(path, SP_STORMING_SCENE) ||
           sp_path_has_extension(path, SP_STORMING_PROJECT);
}

static bool amend_file(const char *root, const char *path, const sp_amendment *amendment, sp_text *fresh)
{
    char *whole = sp_path_join(root, path);
    sp_text old = {0};
    bool changed = is_json(path) && sp_file_is_inside(whole, root) &&
                   sp_file_read_text(whole, SP_JSON_MAX_SIZE, &old, NULL) &&
                   amend_json(sp_or_empty(old.chars), amendment, fresh);
    sp_text_deinit(&old);
    free(whole);
    return changed;
}

/// Each file's new text is written beside it, under a hidden name; `drafts` gets those and the files, by turns.
static bool write_drafts(const char *root, const sp_amendment *amendment, sp_names *drafts, sp_error *err)
{
    sp_names files = {0};
    sp_project_list_files(root, "", "", &files);
    bool ok = true;
    for (size_t i = 0; ok && i < files.count; i++) {
        sp_text fresh = {0};
        char *whole = sp_path_join(root, files.items[i]);
        char *real = amend_file(root, files.items[i], amendment, &fresh) ? sp_file_real_path(whole) : NULL;
        if (real) {
            char *draft = sp_format("%.*s.sprawl-draft-%zu.tmp", (int)(sp_path_name(real) - real), real, i);
            sp_array_push(drafts, draft);
            sp_array_push(drafts, real);
            sp_file_remove_tree(draft);
            ok = sp_file_write(draft, fresh.chars, fresh.length, err) || sp_error_in_file(err, files.items[i]);
        }
        free(whole);
        sp_text_deinit(&fresh);
    }
    sp_names_deinit(&files);
    return ok;
}

static bool amend_files(const char *root, const sp_amendment *amendment, sp_error *err)
{
    sp_names drafts = {0};
    bool ok = write_drafts(root, amendment, &drafts, err);
    for (size_t i = 0; i < drafts.count; i += 2) {
        ok = ok && sp_file_rename_over(drafts.items[i], drafts.items[i + 1], err);
        sp_file_remove_tree(drafts.items[i]);
    }
    sp_names_deinit(&drafts);
    return ok;
}

static void amend_prefab(const void *amendment, sp_arena *arena, sp_value *value)
{
    sp_value_amend(value, arena, amendment);
}

/// `*path` starts with `prefix`, unless it is no part of the project.
static void follow_path(const move *m, sp_arena *arena, const char *prefix, char **path)
{
    const char *rest = *path && strncmp(*path, prefix, strlen(prefix)) == 0 ? *path + strlen(prefix) : NULL;
    const char *fresh = rest ? moved_path(m, arena, NULL, rest) : NULL;
    if (fresh) {
        free(*path);
        *path = sp_format("%s%s", prefix, fresh);
    }
}

/// What the document holds that no step records.
static void follow_in_memory(const move *m, const sp_amendment *amendment)
{
    sp_document *document = m->document;
    sp_arena arena = {0};
    char *real_root = sp_file_real_path(document->project->root);
    const char *roots[] = {document->project->root, real_root};
    for (size_t i = 0; i < SP_COUNT(roots) && roots[i]; i++) {
        char *prefix = sp_path_join(roots[i], "");
        follow_path(m, &arena, prefix, &document->path);
        follow_path(m, &arena, prefix, &document->project_path);
        follow_path(m, &arena, prefix, &document->project->scene_path);
        free(prefix);
    }
    follow_path(m, &arena, "", &document->project->manifest.main_scene);
    document->cells_are_stale = true;
    sp_prefabs_amend(document->world, amend_prefab, amendment);
    sp_kept *kept = sp_resource_modify(document->world, &sp_kept_resource);
    if (sp_value_amend(kept->values, &arena, amendment)) {
        sp_value *old = kept->values;
        kept->values = sp_value_clone(old);
        free(old);
    }
    free(real_root);
    sp_arena_deinit(&arena);
}

/// The files are read afresh each time, so that what has been saved in them since stays.
static bool apply(void *context, bool forwards, sp_error *err)
{
    move *m = context;
    m->forwards = forwards;
    sp_amendment amendment = {moved_path, m};
    if (!amend_files(m->document->project->root, &amendment, err)) {
        return false;
    }
    follow_in_memory(m, &amendment);
    return true;
}

static void destroy(void *context)
{
    move *m = context;
    sp_names_deinit(&m->paths);
    free(m);
}

bool sp_edit_follow_move(sp_edit *edit, const char *from, const char *to, const sp_names *others)
{
    if (edit->document->interior) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "go back from the interior to the scene before moving files");
    }
    move *m = sp_new(move);
    m->document = edit->document;
    sp_array_push(&m->paths, sp_strdup(from));
    sp_array_push(&m->paths, sp_strdup(to));
    SP_EACH (char *const, path, others) {
        sp_array_push(&m->paths, sp_strdup(*path));
    }
    if (!apply(m, true, edit->err)) {
        destroy(m);
        return false;
    }
    sp_edit_add_effect(edit, (sp_effect){apply, destroy, m});
    sp_edit_amend_scene(edit, &(sp_amendment){moved_path, m});
    return true;
}

void sp_list_referring_scenes(sp_edit *edit, const char *path, sp_names *files)
{
    sp_document *document = edit->document;
    char *pair[] = {(char *)path, (char *)path};
    move standstill = {document, {.items = pair, .count = SP_COUNT(pair)}, true};
    sp_amendment amendment = {moved_path, &standstill};
    sp_value scene = sp_document_to_value(document, edit->arena);
    scene = sp_value_copy(edit->arena, &scene);
    if (sp_value_amend(&scene, edit->arena, &amendment)) {
        sp_array_push(files, sp_strdup("the open scene"));
    }
    sp_names all = {0};
    sp_project_list_files(document->project->root, "", "", &all);
    SP_EACH (char *const, file, &all) {
        sp_text unwanted = {0};
        if (!sp_path_below(*file, path) && amend_file(document->project->root, *file, &amendment, &unwanted) &&
            !(document->path && sp_file_is_same(sp_edit_whole_path(edit, *file), document->path))) {
            sp_array_push(files, sp_strdup(*file));
        }
        sp_text_deinit(&unwanted);
    }
    sp_names_deinit(&all);
}

static bool file_holds(sp_edit *edit, const char *file, const char *words)
{
    sp_text bytes = {0};
    sp_file_read(sp_edit_whole_path(edit, file), SP_MAX_MODEL_FILE_SIZE, &bytes, NULL);
    bool holds = false;
    for (size_t at = 0; !holds && at < bytes.length; at += strlen(bytes.chars + at) + 1) {
        holds = strstr(bytes.chars + at, words) != NULL;
    }
    sp_text_deinit(&bytes);
    return holds;
}

void sp_list_referring_scripts(sp_edit *edit, const char *path, sp_names *files)
{
    char *words = sp_format("%s%s", path, sp_edit_file_kind(edit, path) == SP_FILE_FOLDER ? "/" : "");
    sp_names all = {0};
    sp_project_list_files(edit->document->project->root, "", ".lua", &all);
    SP_EACH (char *const, file, &all) {
        if (file_holds(edit, *file, words)) {
            sp_array_push(files, sp_strdup(*file));
        }
    }
    sp_names_deinit(&all);
    free(words);
}

void sp_list_scripts_quoting(sp_edit *edit, const char *name, sp_names *files)
{
    char *quoted[] = {sp_format("\"%s\"", name), sp_format("'%s'", name)};
    sp_names all = {0};
    if (edit->document->project_path) {
        sp_project_list_files(edit->document->project->root, "", ".lua", &all);
    }
    SP_EACH (char *const, file, &all) {
        if (file_holds(edit, *file, quoted[0]) || file_holds(edit, *file, quoted[1])) {
            sp_array_push(files, sp_strdup(*file));
        }
    }
    sp_names_deinit(&all);
    free(quoted[0]);
    free(quoted[1]);
}

/// Cuts a path that leads into an archive down to the archive's own.
static char *cut_to_disk(const char *root, char *path)
{
    char *whole = sp_path_join(root, path);
    size_t outer = sp_packed_outer_length(whole);
    if (outer > 0) {
        path[strlen(path) - strlen(whole + outer)] = '\0';
    }
    free(whole);
    return path;
}

void sp_list_model_needs(const char *root, const char *model, sp_names *files)
{
    sp_model loaded = {0};
    sp_load_record record = {0};
    sp_error unwanted;
    sp_load_model(root, model, NULL, &loaded, &record, &unwanted);
    SP_EACH (const sp_input_file, file, &record.files) {
        if (file->role == SP_ROLE_SIDE_FILE && file->version != 0) {
            sp_array_push(files, sp_strdup(file->path));
        }
    }
    SP_EACH (const sp_texture, texture, &loaded.textures) {
        if (texture->bytes.count == 0) {
            sp_array_push(files, cut_to_disk(root, sp_texture_path(model, texture)));
        }
    }
    sp_load_record_deinit(&record);
    sp_model_deinit(&loaded);
}

void sp_list_referring_models(sp_edit *edit, const char *path, sp_names *files)
{
    // Loading every model would be slow. One that needs the file spells at least the start of its name, which no
    // format escapes; but an OBJ leaves that to its materials, and a DFF names no dictionary.
    const char *name = sp_path_name(path);
    const char *start = sp_arena_strndup(edit->arena, name, strspn(name, PLAIN_CHARACTERS));
    const char *root = edit->document->project->root;
    sp_names all = {0};
    if (!sp_path_is_model(path) && !is_json(path)) {
        sp_project_list_files(root, "", "", &all);
    }
    SP_EACH (char *const, model, &all) {
        sp_names needs = {0};
        bool is_silent = sp_path_has_extension(*model, ".obj") ||
                         (sp_path_has_extension(*model, ".dff") && sp_path_is_archive(path));
        if (sp_path_is_model(*model) && !sp_path_below(*model, path) &&
            (is_silent || file_holds(edit, *model, start))) {
            sp_list_model_needs(root, *model, &needs);
        }
        bool refers = false;
        SP_EACH (char *const, need, &needs) {
            refers = refers || sp_path_below(*need, path);
        }
        if (refers) {
            sp_array_push(files, sp_strdup(*model));
        }
        sp_names_deinit(&needs);
    }
    sp_names_deinit(&all);
}
