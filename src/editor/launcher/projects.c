#include "editor/launcher/projects.h"

#include "core/encoding.h"
#include "core/file.h"
#include "core/hash.h"
#include "core/path.h"
#include "editor/launcher/launcher.h"
#include "formats/images/image_file.h"
#include "scene/lsim/folder.h"

#include <inttypes.h>

enum {
    MOST_RECENT = 24,
    THUMBNAIL_WIDTH = 400,
    THUMBNAIL_HEIGHT = 225,
};

uint64_t sp_project_key(const char *root)
{
    char *real = sp_file_real_path(root);
    uint64_t key = sp_hash_text(real ? real : root);
    free(real);
    return key;
}

static char *thumbnail_path(const char *root)
{
    char *name = sp_format("thumbnails/%016" PRIx64 ".png", sp_project_key(root));
    char *path = sp_user_path(SP_USER_DATA, name);
    free(name);
    return path;
}

void sp_launcher_take_thumbnail(sp_editor *editor)
{
    sp_document *document = editor->document;
    char *path = editor->desc.shows_one_frame ? NULL : thumbnail_path(document->project->root);
    sp_game_easel easel;
    sp_image picture =
        path && document->host.easel(document->game, &easel, NULL) ? sp_renderer_read(easel.renderer) : (sp_image){0};
    if (picture.pixels) {
        sp_image small = sp_image_cover(&picture, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
        char *folder = sp_path_parent(path);
        if (sp_folder_create(folder, NULL)) {
            sp_image_save_png(path, &small, NULL);
        }
        free(folder);
        sp_image_deinit(&small);
    }
    sp_image_deinit(&picture);
    free(path);
}

static bool is_project(const char *folder)
{
    sp_names names = {0};
    bool is_project = false;
    sp_folder_list(folder, &names, NULL);
    SP_EACH (char *, name, &names) {
        is_project = is_project || sp_same_name(*name, "project.json") || sp_path_has_extension(*name, ".storm");
    }
    sp_names_deinit(&names);
    return is_project || sp_folder_is_lsim_project(folder);
}

void sp_launcher_note_project(sp_editor *editor)
{
    char *root = sp_file_real_path(editor->document->project->root);
    // The settings are JSON, which has no way to hold a name that is not UTF-8.
    if (!root || !is_project(root) || sp_utf8_valid_length(root, strlen(root)) < strlen(root)) {
        free(root);
        return;
    }
    sp_names recent = {0};
    sp_array_push(&recent, root);
    SP_EACH (char *, folder, &editor->settings.recent_projects) {
        if (recent.count < MOST_RECENT && strcmp(sp_or_empty(*folder), root) != 0) {
            sp_array_push(&recent, *folder);
        } else {
            free(*folder);
        }
    }
    sp_array_deinit(&editor->settings.recent_projects);
    editor->settings.recent_projects.raw = recent.raw;
}

char *sp_working_folder(const sp_editor *editor)
{
    const char *chosen = editor->settings.working_folder;
    return sp_is_empty(chosen) ? sp_path_join(sp_home_folder() ? sp_home_folder() : ".", "Sprawl") : sp_strdup(chosen);
}

static sp_gpu_texture load_thumbnail(const char *folder)
{
    char *path = thumbnail_path(folder);
    sp_gpu_texture texture = {0};
    sp_image image = {0};
    if (path && sp_image_load(path, &image, NULL)) {
        sp_gpu_texture_init(&texture, &image, false);
    }
    sp_image_deinit(&image);
    free(path);
    return texture;
}

static void add_project(sp_known_projects *projects, const char *path, bool is_recent)
{
    char *folder = sp_file_real_path(path);
    bool is_new = folder && is_project(folder);
    SP_EACH (const sp_known_project, known, projects) {
        is_new = is_new && strcmp(known->folder, folder) != 0;
    }
    if (!is_new) {
        free(folder);
        return;
    }
    sp_project *project = sp_project_open(folder, NULL, NULL);
    const char *name = project && !sp_is_empty(project->manifest.name) ? project->manifest.name : sp_path_name(folder);
    sp_array_push(projects, (sp_known_project){folder, sp_strdup(name), is_recent, load_thumbnail(folder)});
    sp_project_close(project);
}

void sp_projects_find(const sp_editor *editor, sp_known_projects *projects)
{
    SP_EACH (char *const, folder, &editor->settings.recent_projects) {
        add_project(projects, sp_or_empty(*folder), true);
    }
    char *working = sp_working_folder(editor);
    sp_names names = {0};
    sp_folder_list(working, &names, NULL);
    SP_EACH (char *, name, &names) {
        char *path = sp_path_join(working, *name);
        add_project(projects, path, false);
        free(path);
    }
    sp_names_deinit(&names);
    free(working);
}

void sp_projects_deinit(sp_known_projects *projects)
{
    SP_EACH (sp_known_project, project, projects) {
        sp_gpu_texture_deinit(&project->thumbnail);
        free(project->folder);
        free(project->name);
    }
    sp_array_deinit(projects);
}
