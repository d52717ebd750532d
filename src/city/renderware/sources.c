// Which files make up a map: those that a game's list names, or else those in a folder.
#include "city/renderware/map.h"

#include "core/encoding.h"
#include "core/memory.h"
#include "core/path.h"

#include <string.h>

#define SPACES " \t"

enum {
    MOST_DEPTH = 4, ///< Of folders searched, and of those between a game's own and an IPL.
    MAX_LIST_SIZE = 16 << 20,
};

bool sp_path_is_rw_map(const char *path)
{
    return (sp_path_has_extension(path, ".ipl") || sp_path_has_extension(path, ".ide") ||
            sp_path_has_extension(path, ".dat")) &&
           sp_file_kind_of(path) != SP_FILE_FOLDER;
}

/// A file below `root`, by a path with either slash and in any letter case. The caller frees it; NULL if there is none.
static char *find_below(const char *root, const char *name)
{
    char *inside = sp_path_in_project(name);
    char *path = inside ? sp_strdup(root) : NULL;
    char *rest = NULL;
    for (char *part = inside ? strtok_r(inside, "/", &rest) : NULL; part; part = strtok_r(NULL, "/", &rest)) {
        char *child = sp_folder_child(path, part);
        free(path);
        path = child;
    }
    free(inside);
    if (path && sp_file_kind_of(path) != SP_FILE_REGULAR) {
        free(path);
        return NULL;
    }
    return path;
}

static char *find_game_list(const char *root)
{
    static const char *const lists[] = {"data/gta.dat", "data/gta_vc.dat", "data/gta3.dat"};
    char *list = NULL;
    for (size_t i = 0; !list && i < SP_COUNT(lists); i++) {
        list = find_below(root, lists[i]);
    }
    return list;
}

bool sp_folder_is_rw_game(const char *path)
{
    char *list = sp_file_kind_of(path) == SP_FILE_FOLDER ? find_game_list(path) : NULL;
    bool is_game = list != NULL;
    free(list);
    return is_game;
}

static void add_once(sp_names *names, const char *path)
{
    SP_EACH (char *const, known, names) {
        if (strcmp(*known, path) == 0) {
            return;
        }
    }
    sp_array_push(names, sp_strdup(path));
}

static void add_file(sp_rw_sources *sources, const char *path)
{
    if (sp_path_has_extension(path, ".ide")) {
        add_once(&sources->ides, path);
    } else if (sp_path_has_extension(path, ".ipl") || sp_path_has_extension(path, ".zon")) {
        add_once(&sources->ipls, path);
        sp_array_push(&sources->assets, sp_strdup(path));
    } else if (sp_path_has_extension(path, ".img")) {
        add_once(&sources->assets, path);
    } else if (sp_path_has_extension(path, ".dff") || sp_path_has_extension(path, ".txd") ||
               sp_path_has_extension(path, ".col")) {
        sp_array_push(&sources->assets, sp_strdup(path));
    }
}

/// A folder's own files come before those of the folders in it.
static void add_folder(sp_rw_sources *sources, const char *folder, const char *avoided, int depth)
{
    if (depth > MOST_DEPTH || (avoided && sp_file_is_same(folder, avoided))) {
        return;
    }
    sp_names names = {0};
    sp_names folders = {0};
    sp_folder_list(folder, &names, NULL);
    SP_EACH (char *const, name, &names) {
        char *path = sp_path_join(folder, *name);
        sp_file_kind kind = (*name)[0] == '.' ? SP_FILE_MISSING : sp_file_kind_of(path);
        if (kind == SP_FILE_REGULAR) {
            add_file(sources, path);
        } else if (kind == SP_FILE_FOLDER) {
            sp_array_push(&folders, sp_strdup(path));
        }
        free(path);
    }
    SP_EACH (char *const, inner, &folders) {
        add_folder(sources, *inner, avoided, depth + 1);
    }
    sp_names_deinit(&folders);
    sp_names_deinit(&names);
}

/// The file that a line of a game's list names; NULL if it names none that a map needs.
static char *named_by(char *line)
{
    static const char *const keywords[] = {"IDE", "IPL", "IMG", "CDIMAGE", "COLFILE", "MAPZONE", "TEXDICTION"};
    line[strcspn(line, "#")] = '\0';
    char *rest = NULL;
    const char *keyword = strtok_r(line, SPACES, &rest);
    size_t i = 0;
    while (keyword && i < SP_COUNT(keywords) && !sp_same_name(keyword, keywords[i])) {
        i++;
    }
    if (!keyword || i == SP_COUNT(keywords)) {
        return NULL;
    }
    if (sp_same_name(keyword, "COLFILE")) {
        strtok_r(NULL, SPACES, &rest); // Its level.
    }
    char *name = rest + strspn(rest, SPACES);
    for (size_t length = strlen(name); length > 0 && strchr(SPACES, name[length - 1]);) {
        name[--length] = '\0';
    }
    return name[0] ? name : NULL;
}

/// A list's paths start from the game's folder, which is the one above the list's or else that itself.
static bool add_listed(sp_rw_map *map, const char *folder, const char *name)
{
    char *above = sp_path_parent(folder);
    char *path = find_below(above, name);
    path = path ? path : find_below(folder, name);
    bool exists = path != NULL;
    if (exists) {
        add_file(&map->sources, path);
    }
    free(path);
    free(above);
    return exists;
}

static bool add_list(sp_rw_map *map, const char *folder, const char *list, sp_error *err)
{
    sp_text text = {0};
    bool ok = sp_file_read(list, MAX_LIST_SIZE, &text, err);
    if (ok && text.length > 0) {
        sp_text_to_utf8(&text, NULL); // One in a Windows code page stays as it is.
        char *rest = NULL;
        for (char *line = strtok_r(text.chars, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
            const char *name = named_by(line);
            if (name && !add_listed(map, folder, name)) {
                sp_rw_map_flaw(map, SP_RW_UNREAD_FILE, "%s, which %s names", name, sp_path_name(list));
            }
        }
    }
    sp_text_deinit(&text);
    return ok;
}

/// With what a game loads without being told to.
static bool add_game(sp_rw_map *map, const char *list, sp_error *err)
{
    static const char *const implied[] = {"models/gta3.img", "models/gta_int.img", "models/generic.txd",
                                          "models/generic/vehicle.txd"};
    char *folder = sp_path_parent(list);
    char *defaults = find_below(folder, "default.dat");
    bool ok = add_list(map, folder, list, err) &&
              (!defaults || strcmp(defaults, list) == 0 || add_list(map, folder, defaults, err));
    for (size_t i = 0; i < SP_COUNT(implied); i++) {
        add_listed(map, folder, implied[i]);
    }
    free(defaults);
    free(folder);
    return ok;
}

/// An IPL or an IDE may use what lies beside it, and all of the game that it is in.
static bool add_surroundings(sp_rw_map *map, const char *path, const char *avoided, sp_error *err)
{
    char *folder = sp_path_parent(path);
    add_folder(&map->sources, folder, avoided, 0);
    size_t near_ipls = map->sources.ipls.count;
    char *list = NULL;
    for (int depth = 0; !list && depth <= MOST_DEPTH; depth++) {
        list = find_game_list(folder);
        char *above = sp_path_parent(folder);
        free(folder);
        folder = above;
    }
    bool ok = !list || add_game(map, list, err);
    while (map->sources.ipls.count > near_ipls) {
        free(map->sources.ipls.items[--map->sources.ipls.count]);
    }
    free(list);
    free(folder);
    return ok;
}

/// Moves the first file of that name to the front, and returns whether there is one.
static bool prefer(sp_rw_map *map, sp_names *paths, const char *stem)
{
    for (size_t i = 0; i < paths->count; i++) {
        char *path = paths->items[i];
        if (strcmp(sp_rw_stem(map, path), stem) == 0) {
            memmove((void *)(paths->items + 1), (const void *)paths->items, i * sizeof path);
            paths->items[0] = path;
            return true;
        }
    }
    return false;
}

/// Of the IPLs around a file, keeps the one that is meant: its namesake, or the text IPL that a part belongs to.
static void narrow(sp_rw_map *map, const char *path)
{
    sp_rw_sources *sources = &map->sources;
    const char *stem = sp_rw_stem(map, path);
    const char *suffix = strstr(stem, "_stream");
    const char *owner = suffix ? sp_arena_strndup(&map->arena, stem, (size_t)(suffix - stem)) : stem;
    prefer(map, &sources->ides, owner);
    bool has_one = prefer(map, &sources->ipls, owner) || prefer(map, &sources->ipls, stem);
    while (has_one && sources->ipls.count > 1) {
        free(sources->ipls.items[--sources->ipls.count]);
    }
    sources->takes_every_ipl = !has_one;
}

bool sp_rw_find_sources(sp_rw_map *map, const char *source, const char *avoided, sp_error *err)
{
    bool is_folder = sp_file_kind_of(source) == SP_FILE_FOLDER;
    char *path = is_folder ? sp_file_real_path(source) : sp_file_path_of_name(source);
    if (!path || sp_file_kind_of(path) == SP_FILE_MISSING) {
        free(path);
        return sp_fail(err, SP_ERR_NOT_FOUND, "%s: there is no such file", source);
    }
    char *list = is_folder ? find_game_list(path) : NULL;
    bool ok = true;
    if (list || (!is_folder && sp_path_has_extension(path, ".dat"))) {
        ok = add_game(map, list ? list : path, err);
    } else if (is_folder) {
        add_folder(&map->sources, path, avoided, 0);
        map->sources.takes_every_ipl = true;
    } else {
        add_file(&map->sources, path);
        ok = add_surroundings(map, path, avoided, err);
        narrow(map, path);
    }
    free(list);
    free(path);
    return ok;
}

bool sp_holds_rw_map(const char *path)
{
    if (sp_file_kind_of(path) != SP_FILE_FOLDER && !sp_path_has_extension(path, ".dat")) {
        return sp_path_is_rw_map(path);
    }
    sp_rw_map map = {0};
    bool holds = sp_rw_find_sources(&map, path, NULL, NULL) && map.sources.ipls.count + map.sources.ides.count > 0;
    sp_rw_map_deinit(&map);
    return holds;
}
