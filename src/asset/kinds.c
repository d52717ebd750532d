#include "asset/kinds.h"

#include "asset/load.h"
#include "core/embedded.h"
#include "core/memory.h"
#include "core/path.h"
#include "formats/renderware/archive.h"
#include "model/primitives.h"

#include <string.h>

sp_asset_kind sp_asset_kind_of(const char *path)
{
    if (sp_path_has_extension(path, ".ttf") || sp_path_has_extension(path, ".otf")) {
        return SP_ASSET_FONT;
    }
    if (sp_path_is_image(path)) {
        return SP_ASSET_IMAGE;
    }
    if (sp_path_is_sound(path)) {
        return SP_ASSET_SOUND;
    }
    return sp_path_is_model(path) ? SP_ASSET_MODEL : SP_ASSET_FILE;
}

void sp_assets_list_builtins(sp_asset_kind kind, sp_names *paths)
{
    for (sp_primitive shape = 0; kind == SP_ASSET_MODEL && shape < SP_PRIMITIVE_COUNT; shape++) {
        sp_array_push(paths, sp_format(SP_BUILTIN_PREFIX "%s", sp_primitive_name(shape)));
    }
    for (const sp_embedded *file = sp_embedded_files; kind != SP_ASSET_FILE && file->path; file++) {
        bool is_offered = strncmp(file->path, "kit/", 4) == 0 || sp_path_has_extension(file->path, ".otf");
        if (is_offered && strncmp(file->path, "templates/", 10) != 0 && sp_asset_kind_of(file->path) == kind) {
            const char *name = sp_path_name(file->path);
            sp_array_push(paths, sp_format(SP_BUILTIN_PREFIX "%.*s", (int)strcspn(name, "."), name));
        }
    }
}

bool sp_asset_fits(sp_asset_kind kind, const char *path)
{
    if (!sp_builtin_name(path)) {
        return sp_asset_kind_of(path) == kind;
    }
    sp_names builtins = {0};
    sp_assets_list_builtins(kind, &builtins);
    bool fits = false;
    SP_EACH (char *, name, &builtins) {
        fits = fits || sp_same_name(*name, path);
    }
    sp_names_deinit(&builtins);
    return fits;
}

static void list_packed(const char *root, const char *archive, sp_asset_kind kind, sp_names *paths)
{
    char *whole = sp_path_join(root, archive);
    sp_names names = {0};
    if (sp_path_has_extension(archive, kind == SP_ASSET_IMAGE ? ".txd" : ".img")) {
        sp_packed_list(whole, &names, NULL);
    }
    SP_EACH (char *const, name, &names) {
        if (sp_asset_kind_of(*name) == kind) {
            sp_array_push(paths, sp_path_join(archive, *name));
        }
    }
    sp_names_deinit(&names);
    free(whole);
}

void sp_assets_list(const char *root, sp_asset_kind kind, sp_names *paths)
{
    sp_names all = {0};
    sp_folder_find(root, ".", "", &all);
    SP_EACH (char *, found, &all) {
        char *path = sp_path_in_project(*found);
        if (path && sp_asset_kind_of(path) == kind) {
            sp_array_push(paths, path);
        } else if (path) {
            list_packed(root, path, kind, paths);
            free(path);
        }
    }
    sp_names_deinit(&all);
    sp_assets_list_builtins(kind, paths);
}
