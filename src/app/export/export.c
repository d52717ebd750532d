#include "app/export/export.h"

#include "app/export/record.h"
#include "core/bulk.h"
#include "core/bundle.h"
#include "core/embedded.h"
#include "core/encoding.h"
#include "core/log.h"
#include "core/path.h"
#include "core/process.h"

#include <string.h>

#define DRAFT_PREFIX ".sprawl-draft-"
#define EMBEDDED_LICENCES "licences/"

/// The project's name, or else its folder's. The caller frees it.
static char *name_game(const sp_project *project)
{
    if (!sp_is_empty(project->manifest.name)) {
        return sp_strdup(project->manifest.name);
    }
    char *root = sp_file_real_path(project->root);
    char *name = sp_utf8_mended(root && root[1] ? sp_path_name(root) : "Game");
    free(root);
    return name;
}

/// The game's name, with an underscore for whatever would make it something else than a file that shows.
static char *name_program(const char *game)
{
    char *name = sp_format("%s%s%s", game,
                           sp_same_name(game, SP_EXPORT_DATA) || sp_same_name(game, SP_EXPORT_LICENCES) ? "_" : "",
                           sp_program_extension);
    for (char *c = name; *c; c++) {
        if (*c == '/' || *c == '\\' || (unsigned char)*c < ' ' || (c == name && *c == '.') ||
            (c == name + 1 && *c == ':')) {
            *c = '_';
        }
    }
    return name;
}

/// It lies beside the program in a build folder, and under libexec/ once installed. The caller frees the path.
static char *find_player(sp_error *err)
{
    static const char *const places[] = {".", "../libexec/sprawl"};
    char *own = sp_process_own_path();
    char *folder = sp_path_parent(own);
    char *player = NULL;
    for (size_t i = 0; !player && i < SP_COUNT(places); i++) {
        char *path = sp_format("%s/%s/sprawl-player%s", folder, places[i], sp_program_extension);
        player = sp_file_real_path(path);
        free(path);
    }
    if (!player) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "there is no sprawl-player in %s, nor in ../libexec/sprawl from there",
                     folder);
    }
    free(folder);
    free(own);
    return player;
}

/// Hidden names, such as .git, may be there.
static bool check_is_empty(const char *folder, sp_error *err)
{
    sp_names names = {0};
    bool ok = sp_folder_list(folder, &names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        ok = names.items[i][0] == '.' ||
             sp_fail(err, SP_ERR_CONFLICT, "%s: the folder has %s, and is not an earlier export; choose a new one",
                     folder, names.items[i]);
    }
    sp_names_deinit(&names);
    return ok;
}

bool sp_export_check_target(const sp_project *project, const char *folder, sp_error *err)
{
    if (!project->is_whole) {
        return sp_fail(err, SP_ERR_RANGE, "%s: this is one scene; only a whole project can be exported",
                       project->scene_path);
    }
    sp_file_kind kind = sp_file_kind_of(folder);
    if (kind != SP_FILE_FOLDER) {
        return kind == SP_FILE_MISSING ||
               sp_fail(err, SP_ERR_CONFLICT, "%s: there is already a file of this name", folder);
    }
    if (sp_file_is_inside(project->root, folder)) {
        return sp_fail(err, SP_ERR_CONFLICT, "%s: the project is in this folder; choose a new one", folder);
    }
    if (!sp_is_export(folder)) {
        return check_is_empty(folder, err);
    }
    sp_export_record record;
    bool ok = sp_export_record_load(folder, &record, err);
    sp_export_record_deinit(&record);
    return ok;
}

static bool write_licences(const sp_names *libraries, const char *draft, sp_error *err)
{
    char *folder = sp_path_join(draft, SP_EXPORT_LICENCES);
    sp_text index = {0};
    sp_text_append(&index, "This game is made with Sprawl. Its program holds these, each under its own licence:\n\n");
    bool ok = true;
    for (const sp_embedded *file = sp_embedded_files; ok && file->path; file++) {
        if (strncmp(file->path, EMBEDDED_LICENCES, strlen(EMBEDDED_LICENCES)) == 0) {
            sp_text_printf(&index, "%s\n", sp_path_name(file->path));
            ok = sp_file_write_under(folder, sp_path_name(file->path), file->bytes, file->size, err);
        }
    }
    sp_text_append(&index,
                   "\nThe libraries in " SP_EXPORT_DATA "/lib may be replaced with other builds of them. Each is "
                   "listed with\nits licence, and the distribution's source package that it was built from:\n\n");
    ok = ok && sp_bundle_licences(libraries, folder, &index, err) &&
         sp_file_write_under(folder, "README.txt", index.chars, index.length, err);
    sp_text_deinit(&index);
    free(folder);
    return ok;
}

static bool add_player(const char *player, const char *draft, const char *program, sp_error *err)
{
    sp_log_info("EXPORT", "adding the player and its libraries");
    char *copy = sp_path_join(draft, program);
    sp_names libraries = {0};
    bool ok = sp_bulk_copy_program(player, copy, err) &&
              sp_bundle_libraries(player, draft, SP_EXPORT_DATA, &libraries, err) &&
              write_licences(&libraries, draft, err);
    sp_names_deinit(&libraries);
    free(copy);
    return ok;
}

/// Models are cooked from the copy, since that is what the game will read.
static bool add_project(const char *root, const char *target, const char *draft, sp_error *err)
{
    char *copy = sp_path_join(draft, SP_EXPORT_PROJECT);
    char *cooked = sp_path_join(draft, SP_EXPORT_COOKED);
    bool ok = sp_export_project(root, target, copy, err) && sp_export_cook(copy, cooked, err);
    free(cooked);
    free(copy);
    return ok;
}

/// An export that was killed leaves its draft.
static void remove_drafts(const char *folder)
{
    sp_names names = {0};
    sp_folder_list(folder, &names, NULL);
    SP_EACH (char *, name, &names) {
        char *path = sp_path_join(folder, *name);
        if (strncmp(*name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0) {
            sp_file_remove_tree(path);
        }
        free(path);
    }
    sp_names_deinit(&names);
}

static bool draft_and_deliver(const sp_project *project, const char *folder, const char *name, const char *program,
                              sp_error *err)
{
    char *lock_path = sp_path_join(folder, ".sprawl-lock");
    char *draft = sp_format("%s/" DRAFT_PREFIX "%ld", folder, sp_process_id());
    char *player = find_player(err);
    sp_file_lock *lock = player ? sp_file_lock_take(lock_path) : NULL;
    bool ok =
        player && (lock || sp_fail(err, SP_ERR_IO, "%s: cannot write there, or another export is doing so", folder));
    if (ok) {
        remove_drafts(folder);
        ok = add_project(project->root, folder, draft, err) && add_player(player, draft, program, err) &&
             sp_export_deliver(draft, folder, name, err);
        sp_file_remove_tree(draft);
    }
    sp_file_lock_release(lock);
    free(player);
    free(draft);
    free(lock_path);
    return ok;
}

char *sp_export(const sp_project *project, const char *folder, sp_error *err)
{
    bool existed = sp_file_kind_of(folder) != SP_FILE_MISSING;
    // Checked once the folder exists, since only then does a path such as "new/.." show where it leads.
    if ((!existed && !sp_folder_create(folder, err)) || !sp_export_check_target(project, folder, err)) {
        return NULL;
    }
    char *name = name_game(project);
    char *program = name_program(name);
    char *path = draft_and_deliver(project, folder, name, program, err) ? sp_path_join(folder, program) : NULL;
    if (!path && !existed) {
        sp_folder_remove_if_empty(folder);
    }
    free(program);
    free(name);
    return path;
}
