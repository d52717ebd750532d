#include "edit/lsim/copy_in.h"

#include "core/file.h"
#include "edit/project_files.h"
#include "formats/models/source.h"
#include "scene/lsim/folder.h"
#include "scene/lsim/open.h"

#include <string.h>

typedef struct copier {
    const sp_copy_request *request;
    char *home; ///< The project that the scene comes from.
    sp_names seen;
    sp_names sources, targets; ///< Whole paths, and those inside the project.
    sp_arena arena;
} copier;

static void add_texture(copier *c, const char *name, sp_problems *warnings)
{
    const char *inside = sp_lsim_texture_path(c->home, name, &c->arena);
    bool is_new = *inside != '\0';
    SP_EACH (char *, seen, &c->seen) {
        is_new = is_new && strcmp(*seen, inside) != 0;
    }
    if (!is_new) {
        return;
    }
    sp_array_push(&c->seen, sp_strdup(inside));
    char *source = sp_path_join(c->home, inside);
    if (sp_file_kind_of(source) != SP_FILE_REGULAR) {
        sp_problems_warn(warnings, "%s: it needs %s, which is missing", c->request->file, inside);
        free(source);
        return;
    }
    sp_array_push(&c->sources, source);
    sp_array_push(&c->targets, sp_strdup(sp_lsim_texture_path(c->request->root, sp_path_name(inside), &c->arena)));
}

/// The scene's own comes last, so that a running game finds the rest in place.
static bool list_files(copier *c, sp_problems *warnings, sp_error *err)
{
    const sp_copy_request *request = c->request;
    sp_lsim file;
    if (!sp_lsim_load(request->file, &c->arena, &file, err)) {
        return false;
    }
    for (const sp_lsim_object *object = file.objects; object < file.objects + file.object_count; object++) {
        for (size_t i = 0; i < object->mesh_count; i++) {
            add_texture(c, object->meshes[i].texture, warnings);
            add_texture(c, object->meshes[i].specular_map, warnings);
            add_texture(c, object->meshes[i].normal_map, warnings);
        }
    }
    char *folder = sp_path_in_project(request->folder ? request->folder : "scenes");
    if (!folder) {
        return sp_fail(err, SP_ERR_RANGE, "%s: the folder must be inside the project", request->folder);
    }
    sp_array_push(&c->sources, sp_strdup(request->file));
    sp_array_push(&c->targets, sp_path_join(folder, sp_path_name(request->file)));
    free(folder);
    return true;
}

static bool is_in_the_way(const copier *c, size_t index)
{
    char *whole = sp_path_join(c->request->root, c->targets.items[index]);
    bool is_other = sp_file_kind_of(whole) != SP_FILE_MISSING && !sp_files_are_equal(whole, c->sources.items[index]);
    free(whole);
    return is_other;
}

static bool copy_files(const copier *c, sp_error *err)
{
    for (size_t i = 0; !c->request->replaces && i < c->targets.count; i++) {
        if (is_in_the_way(c, i)) {
            return sp_fail(err, SP_ERR_CONFLICT, "%s: the project has another file of that name; --replace it",
                           c->targets.items[i]);
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < c->targets.count; i++) {
        sp_text bytes = {0};
        ok = sp_file_read(c->sources.items[i], SP_MAX_MODEL_FILE_SIZE, &bytes, err) &&
             sp_file_write_under(c->request->root, c->targets.items[i], bytes.chars, bytes.length, err);
        sp_text_deinit(&bytes);
    }
    return ok;
}

char *sp_lsim_copy_in(const sp_copy_request *request, sp_problems *warnings, sp_error *err)
{
    if (request->settings->count > 0) {
        sp_error_set(err, SP_ERR_UNSUPPORTED, "%s: only models have import settings", request->file);
        return NULL;
    }
    copier c = {request, sp_lsim_project_of(request->file)};
    bool ok = list_files(&c, warnings, err) && copy_files(&c, err);
    char *path = ok ? sp_strdup(c.targets.items[c.targets.count - 1]) : NULL;
    sp_names_deinit(&c.seen);
    sp_names_deinit(&c.sources);
    sp_names_deinit(&c.targets);
    sp_arena_deinit(&c.arena);
    free(c.home);
    return path;
}
