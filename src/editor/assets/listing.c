#include "editor/assets/listing.h"

#include "asset/import_settings.h"
#include "asset/kinds.h"
#include "asset/load.h"
#include "core/path.h"
#include "core/stamp.h"
#include "edit/project_files.h"
#include "editor/search.h"
#include "formats/renderware/archive.h"
#include "formats/storming/storming.h"
#include "scene/lsim/folder.h"

#include <string.h>
#include <strings.h>

enum {
    LARGEST_PREFAB = 1 << 20, // A larger file counts as a scene, and so is not read to be listed or pictured.
};

static const sp_listed_kind listed_kinds[SP_ASSET_KIND_COUNT] = {
    [SP_ASSET_FILE] = SP_LISTED_OTHER, [SP_ASSET_MODEL] = SP_LISTED_MODEL, [SP_ASSET_IMAGE] = SP_LISTED_IMAGE,
    [SP_ASSET_FONT] = SP_LISTED_FONT,  [SP_ASSET_SOUND] = SP_LISTED_SOUND,
};

const char *sp_listed_kind_name(sp_listed_kind kind)
{
    static const char *const names[SP_LISTED_KIND_COUNT] = {"Folder", "Scene", "Prefab", "Model", "Image",
                                                            "Sound",  "Font",  "Script", "File"};
    return names[kind];
}

const char *sp_listed_name(const char *path)
{
    return sp_builtin_name(path) ? sp_builtin_name(path) : sp_path_name(path);
}

char *sp_listed_folder(const char *path)
{
    return sp_builtin_name(path) ? sp_strdup(SP_KIT_FOLDER) : strchr(path, '/') ? sp_path_parent(path) : sp_strdup("");
}

char *sp_listed_path(const char *folder, const char *name)
{
    return sp_is_empty(folder) ? sp_strdup(name) : sp_path_join(folder, name);
}

static sp_listed_kind kind_of_json(const sp_document *document, const char *path, const char *whole)
{
    if (sp_path_below(path, "scenes") || strcmp(path, sp_or_empty(document->project->manifest.main_scene)) == 0 ||
        sp_file_stamp_of(whole).size > LARGEST_PREFAB) {
        return SP_LISTED_SCENE;
    }
    sp_text text = {0};
    sp_file_read_text(whole, LARGEST_PREFAB, &text, NULL);
    static const char key[] = "\"entities\"";
    const char *found = strstr(sp_or_empty(text.chars), key);
    bool has_entities = found && found[strlen(key) + strspn(found + strlen(key), ": \t\r\n")] == '[';
    sp_text_deinit(&text);
    return has_entities ? SP_LISTED_PREFAB : SP_LISTED_OTHER;
}

static sp_listed_kind kind_of_file(const sp_document *document, const char *path, const char *whole)
{
    static const char *const code[] = {".lua", ".c", ".h", ".frag", ".vert", ".glsl"};
    for (size_t i = 0; i < SP_COUNT(code); i++) {
        if (sp_path_has_extension(path, code[i])) {
            return SP_LISTED_CODE;
        }
    }
    if (sp_path_has_extension(path, SP_STORMING_SCENE) || sp_path_is_lsim(path)) {
        return SP_LISTED_SCENE;
    }
    return sp_path_has_extension(path, ".json") ? kind_of_json(document, path, whole)
                                                : listed_kinds[sp_asset_kind_of(path)];
}

static void add_if_it_matches(sp_listing *listing, const char *path, sp_listed_kind kind, const char *query)
{
    char *words = sp_format("%s %s", path, sp_listed_kind_name(kind));
    if (sp_search_matches(query, words)) {
        sp_array_push(listing, (sp_listed){sp_strdup(path), kind});
    }
    free(words);
}

/// A COL with one model is that model.
static bool opens_as_folder(const char *whole)
{
    if (!sp_path_has_extension(whole, ".col")) {
        return sp_path_is_archive(whole);
    }
    sp_names names = {0};
    char *parent = sp_path_parent(whole);
    bool has_several = !sp_path_has_extension(parent, ".col") && sp_packed_list(whole, &names, NULL) && names.count > 1;
    sp_names_deinit(&names);
    free(parent);
    return has_several;
}

static bool holds_packed_settings(const char *folder)
{
    size_t length = strlen(folder);
    bool has_ending = sp_path_has_extension(folder, SP_PACKED_SETTINGS_ENDING);
    char *archive = sp_format("%.*s", (int)(length - (has_ending ? strlen(SP_PACKED_SETTINGS_ENDING) : 0)), folder);
    bool holds = has_ending && sp_path_is_archive(archive);
    free(archive);
    return holds;
}

static void add_file(const sp_document *document, const char *path, const char *query, sp_listing *listing)
{
    char *whole = sp_path_join(document->project->root, path);
    sp_file_kind kind = sp_packed_outer_length(whole) > 0 ? SP_FILE_REGULAR : sp_file_kind_of(whole);
    if (kind == SP_FILE_FOLDER ? !holds_packed_settings(path) : kind == SP_FILE_REGULAR && opens_as_folder(whole)) {
        add_if_it_matches(listing, path, SP_LISTED_FOLDER, query);
    } else if (kind == SP_FILE_REGULAR && !strstr(path, SP_IMPORT_SETTINGS_ENDING)) {
        add_if_it_matches(listing, path, kind_of_file(document, path, whole), query);
    }
    free(whole);
}

static int compare(const void *first, const void *second)
{
    const sp_listed *a = first;
    const sp_listed *b = second;
    int by_name = strcasecmp(sp_listed_name(a->path), sp_listed_name(b->path));
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : by_name ? by_name : strcmp(a->path, b->path);
}

static void sort_from(sp_listing *listing, size_t first)
{
    if (listing->count > first) {
        qsort(listing->items + first, listing->count - first, sizeof *listing->items, compare);
    }
}

static void add_kit(const char *query, sp_listing *listing)
{
    size_t first = listing->count;
    for (sp_asset_kind kind = 0; kind < SP_ASSET_KIND_COUNT; kind++) {
        sp_names paths = {0};
        sp_assets_list_builtins(kind, &paths);
        SP_EACH (char *const, path, &paths) {
            add_if_it_matches(listing, *path, listed_kinds[kind], query);
        }
        sp_names_deinit(&paths);
    }
    sort_from(listing, first);
}

bool sp_listing_of_folder(const sp_document *document, const char *folder, sp_listing *listing, sp_error *err)
{
    if (strcmp(folder, SP_KIT_FOLDER) == 0) {
        add_kit(NULL, listing);
        return true;
    }
    char *whole = sp_path_join(document->project->root, folder);
    sp_names names = {0};
    bool ok = !document->project_path || sp_packed_list(whole, &names, err);
    SP_EACH (char *const, name, &names) {
        char *path = sp_listed_path(folder, *name);
        if ((*name)[0] != '.') {
            add_file(document, path, NULL, listing);
        }
        free(path);
    }
    sort_from(listing, 0);
    sp_names_deinit(&names);
    free(whole);
    return ok;
}

/// By their names alone, since an IMG may have thousands.
static void add_entries(const sp_document *document, const char *img, const char *query, sp_listing *listing)
{
    char *whole = sp_path_join(document->project->root, img);
    sp_names names = {0};
    sp_packed_list(whole, &names, NULL);
    SP_EACH (char *const, name, &names) {
        char *path = sp_path_join(img, *name);
        add_if_it_matches(listing, path,
                          sp_path_is_archive(path) ? SP_LISTED_FOLDER : listed_kinds[sp_asset_kind_of(path)], query);
        free(path);
    }
    sp_names_deinit(&names);
    free(whole);
}

void sp_listing_of_search(const sp_document *document, const char *query, sp_listing *listing)
{
    sp_names paths = {0};
    if (document->project_path) {
        sp_project_list_files(document->project->root, "", "", &paths);
    }
    SP_EACH (char *const, path, &paths) {
        add_file(document, *path, query, listing);
        if (sp_path_has_extension(*path, ".img")) {
            add_entries(document, *path, query, listing);
        }
    }
    sp_names_deinit(&paths);
    sort_from(listing, 0);
    add_kit(query, listing);
}

void sp_listing_deinit(sp_listing *listing)
{
    SP_EACH (sp_listed, item, listing) {
        free(item->path);
    }
    sp_array_deinit(listing);
}
