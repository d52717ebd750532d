#include "scene/lsim/folder.h"

#include "core/encoding.h"
#include "core/file.h"
#include "core/memory.h"

#include <string.h>

/// In any letter case.
static bool holds(const char *folder, const char *name, sp_file_kind kind)
{
    char *path = sp_folder_child(folder, name);
    bool is_there = sp_file_kind_of(path) == kind;
    free(path);
    return is_there;
}

static bool holds_in(const char *folder, const char *inner, const char *file)
{
    char *path = sp_folder_child(folder, inner);
    bool is_there = holds(path, file, SP_FILE_REGULAR);
    free(path);
    return is_there;
}

char *sp_lsim_main_scene(const char *folder)
{
    sp_names names = {0};
    sp_folder_list(folder, &names, NULL);
    const char *last = NULL;
    SP_EACH (char *, name, &names) {
        if (**name != '.' && sp_path_is_lsim(*name) && holds(folder, *name, SP_FILE_REGULAR)) {
            last = *name;
        }
    }
    bool is_project = last && (holds(folder, "config", SP_FILE_FOLDER) || holds(folder, "shaders", SP_FILE_FOLDER) ||
                               holds(folder, SP_LSIM_RESOURCES, SP_FILE_FOLDER));
    char *scene = is_project ? sp_strdup(last) : NULL;
    sp_names_deinit(&names);
    return scene;
}

bool sp_folder_is_lsim_project(const char *folder)
{
    char *scene = sp_lsim_main_scene(folder);
    bool is_project = scene != NULL;
    free(scene);
    return is_project;
}

static bool is_root(const char *folder)
{
    return holds(folder, "project.json", SP_FILE_REGULAR) || holds_in(folder, "config", "config.json");
}

char *sp_lsim_project_of(const char *path)
{
    char *own = sp_path_parent(path);
    if (is_root(own) || holds(own, SP_LSIM_RESOURCES, SP_FILE_FOLDER)) {
        return own;
    }
    char *above = sp_file_real_path(own);
    for (char *slash; above && (slash = strrchr(above, '/')) != NULL && slash != above;) {
        *slash = '\0';
        if (is_root(above)) {
            free(own);
            return above;
        }
    }
    free(above);
    return own;
}

/// L-SIM stores bare names, so a folder in one is that of whoever saved it.
static const char *last_part(const char *name)
{
    for (const char *at = name; *at; at++) {
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    }
    return name;
}

const char *sp_lsim_texture_path(const char *root, const char *name, sp_arena *arena)
{
    name = last_part(name);
    if (name[strspn(name, ".")] == '\0') {
        return "";
    }
    char *folder = sp_folder_child(root, SP_LSIM_RESOURCES);
    char *file = sp_folder_child(folder, name);
    char *inside = sp_path_join(sp_path_name(folder), sp_path_name(file));
    char *mended = sp_utf8_mended(inside);
    const char *path = sp_arena_strdup(arena, mended);
    free(mended);
    free(inside);
    free(file);
    free(folder);
    return path;
}

bool sp_lsim_has_own_shaders(const char *root)
{
    return holds_in(root, "shaders", "default.frag") || holds_in(root, "shaders", "default.vert");
}
