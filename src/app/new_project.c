#include "app/new_project.h"

#include "app/features.h"
#include "app/reference/reference.h"
#include "city/city.h"
#include "core/disk.h"
#include "core/embedded.h"
#include "core/encoding.h"
#include "core/file.h"
#include "core/path.h"
#include "project/project.h"
#include "scene/scene_file.h"
#include "stream/stream.h"

#include <stdio.h>
#include <string.h>

typedef enum project_template {
    TEMPLATE_CITY,
    TEMPLATE_EMPTY,
    TEMPLATE_PLATFORMER,
} project_template;

const char *const sp_template_names[] = {"city", "empty", "platformer", NULL};

/// Hidden names such as .git may be there.
static bool check_is_free(const char *folder, sp_error *err)
{
    sp_file_kind kind = sp_file_kind_of(folder);
    if (kind == SP_FILE_MISSING) {
        return true;
    }
    if (kind != SP_FILE_FOLDER) {
        return sp_fail(err, SP_ERR_CONFLICT, "%s: there is already a file of this name", folder);
    }
    sp_names names = {0};
    bool ok = sp_folder_list(folder, &names, err);
    SP_EACH (char *, name, &names) {
        if (ok && (*name)[0] != '.') {
            ok = sp_fail(err, SP_ERR_CONFLICT, "%s: the folder is not empty (it has %s); choose a new one", folder,
                         *name);
        }
    }
    sp_names_deinit(&names);
    return ok;
}

static bool is_among(const sp_names *names, const char *name)
{
    SP_EACH (char *const, known, names) {
        if (strcmp(*known, name) == 0) {
            return true;
        }
    }
    return false;
}

static void remove_partial_project(const char *root, const sp_names *kept, bool keep_folder)
{
    sp_names names = {0};
    sp_folder_list(root, &names, NULL);
    SP_EACH (char *, name, &names) {
        char *path = sp_path_join(root, *name);
        if (!is_among(kept, *name)) {
            sp_file_remove_tree(path);
        }
        free(path);
    }
    sp_names_deinit(&names);
    if (!keep_folder) {
        sp_disk_remove(root);
    }
}

/// A file that is among those `kept`, such as a user's own .gitattributes, stays as it is.
static bool copy_template(const char *name, const sp_names *kept, const char *root, sp_error *err)
{
    char *prefix = sp_format("templates/%s/", name);
    size_t length = strlen(prefix);
    bool ok = true;
    for (const sp_embedded *file = sp_embedded_files; ok && file->path; file++) {
        if (strncmp(file->path, prefix, length) == 0 && !is_among(kept, file->path + length)) {
            ok = sp_file_write_under(root, file->path + length, file->bytes, file->size, err);
        }
    }
    free(prefix);
    return ok;
}

/// The city is built round what the template's scene holds.
static bool write_city(const char *root, const sp_city_desc *city, sp_error *err)
{
    sp_registry registry = {0};
    sp_features_register(&registry);
    char *path = sp_path_join(root, "scenes/main.json");
    sp_world *world = sp_scene_load_in(&registry, path, root, NULL, err);
    bool ok = world && sp_city_build(world, city, root, err);
    if (ok && city->report) {
        city->report("Writing the scene", 0.85);
    }
    ok = ok && sp_stream_save(world, path, err);
    free(path);
    sp_world_destroy(world);
    sp_registry_deinit(&registry);
    return ok;
}

/// For editors: LuaLS finds the definitions by itself, and a scene can name the schema in "$schema".
static bool write_types(const char *root, sp_error *err)
{
    sp_registry registry = {0};
    sp_features_register(&registry);
    sp_text definitions = {0};
    sp_text schema = {0};
    sp_reference_definitions(&registry, &definitions);
    sp_reference_schema(&registry, &schema);
    bool ok = sp_file_write_under(root, "types/sprawl.d.lua", definitions.chars, definitions.length, err) &&
              sp_file_write_under(root, "types/scene.schema.json", schema.chars, schema.length, err);
    sp_text_deinit(&schema);
    sp_text_deinit(&definitions);
    sp_registry_deinit(&registry);
    return ok;
}

static sp_project_settings settings_of(project_template template)
{
    static const char *platformer_actions[] = {"MoveX", "MoveY", "Jump", "Pause"};
    sp_project_settings settings = sp_project_settings_defaults;
    if (template == TEMPLATE_PLATFORMER) {
        settings.rebindable.raw = (sp_array){(void *)platformer_actions, SP_COUNT(platformer_actions), 0};
        settings.virtual_width = 320;
        settings.virtual_height = 180;
        settings.virtual_scaling = SP_SCALING_SHARP;
    }
    return settings;
}

/// Last of all, since it is what makes the folder a project.
static bool write_manifest(const char *root, project_template template, sp_error *err)
{
    sp_project_settings settings = settings_of(template);
    char *real = sp_file_real_path(root);
    const char *name = sp_path_name(real ? real : root);
    bool is_text = sp_utf8_valid_length(name, strlen(name)) == strlen(name);
    bool ok = sp_project_write_manifest(root, is_text ? name : "Game", &settings, err);
    free(real);
    return ok;
}

static bool make(const char *root, project_template template, bool has_game, const sp_city_desc *city, sp_error *err)
{
    bool existed = sp_file_kind_of(root) != SP_FILE_MISSING;
    // Checked once the folder exists, since only then does a path such as "new/.." show where it leads.
    if ((!existed && !sp_folder_create(root, err)) || !check_is_free(root, err)) {
        return false;
    }
    sp_names hidden = {0};
    sp_folder_list(root, &hidden, NULL);
    bool ok = copy_template("common", &hidden, root, err) &&
              copy_template(has_game ? sp_template_names[template] : "plain", &hidden, root, err) &&
              (template != TEMPLATE_CITY || write_city(root, city, err)) && write_types(root, err) &&
              write_manifest(root, template, err);
    if (!ok) {
        remove_partial_project(root, &hidden, existed);
    }
    sp_names_deinit(&hidden);
    return ok;
}

bool sp_project_make(const char *root, int template, const sp_city_desc *city, sp_error *err)
{
    return make(root, (project_template) template, true, city, err);
}

bool sp_project_make_plain_city(const char *root, const sp_city_desc *city, sp_error *err)
{
    return make(root, TEMPLATE_CITY, false, city, err);
}
