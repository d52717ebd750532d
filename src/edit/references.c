#include "edit/references.h"

#include "core/path.h"
#include "edit/amend_files.h"
#include "edit/commands/commands.h"
#include "edit/stages.h"
#include "formats/renderware/archive.h"

#include <string.h>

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
        for (size_t stage = 0; stage < document->stages.count; stage++) {
            follow_path(m, &arena, prefix, sp_stages_file(document, stage));
        }
        free(prefix);
    }
    follow_path(m, &arena, "", &document->project->manifest.main_scene);
    sp_document_amend_sources(document, amendment);
    sp_document_amend_other_stages(document, amendment);
    free(real_root);
    sp_arena_deinit(&arena);
}

/// The files are read afresh each time, so that what has been saved in them since stays.
static bool apply(void *context, bool forwards, sp_error *err)
{
    move *m = context;
    m->forwards = forwards;
    sp_amendment amendment = {moved_path, m};
    if (!sp_project_amend_files(m->document->project->root, &amendment, err)) {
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
        if (!sp_path_below(*file, path) && sp_project_would_amend(document->project->root, *file, &amendment) &&
            !(document->path && sp_file_is_same(sp_edit_whole_path(edit, *file), document->path))) {
            sp_array_push(files, sp_strdup(*file));
        }
    }
    sp_names_deinit(&all);
}
