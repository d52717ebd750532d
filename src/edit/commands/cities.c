// Bringing a generated or imported city into the scene.
#include "edit/commands/commands.h"

#include "core/path.h"
#include "edit/city_draft.h"
#include "edit/project_files.h"
#include "edit/stages.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "reflect/table.h"
#include "scene/interiors.h"
#include "scene/scene_reader.h"
#include "stream/stream.h"

#include <string.h>

typedef struct founding {
    int seed, size;
    char *map, *folder;
    bool replaces;
} founding;

static const founding defaults = {.seed = 1, .size = SP_USUAL_CITY};

#define REPLACE_FIELD                                                                                                  \
    SP_FIELD(founding, replaces, "replace", .doc = "The scene's entities and interiors are deleted first.")

static const sp_field generate_fields[] = {
    SP_FIELD(founding, seed, "seed", .doc = "The same one gives the same city.", SP_RANGE(0, INT32_MAX)),
    SP_FIELD(founding, size, "size", .doc = "Across.", .unit = "m", SP_RANGE(SP_SMALLEST_CITY, SP_LARGEST_CITY)),
    SP_FIELD(founding, map, "map", .doc = "An OpenStreetMap file to follow, from the project's folder or absolute."),
    REPLACE_FIELD,
};

static const sp_field add_fields[] = {
    SP_FIELD(founding, folder, "folder", .doc = "One that holds city.json, and the files that that names."),
    REPLACE_FIELD,
};

static const char *joined(sp_edit *edit, const char *folder, const char *name)
{
    char *path = sp_path_join(folder, name);
    const char *copy = sp_arena_strdup(edit->arena, path);
    free(path);
    return copy;
}

/// Returns its path in the project, which has a number if another file has its own; NULL on failure.
static const char *take_file(sp_edit *edit, const char *folder, const char *name)
{
    const char *own = sp_edit_project_path(edit, name);
    if (!own) {
        return NULL;
    }
    const char *source = joined(edit, folder, own);
    const char *dot = strrchr(own, '.') ? strrchr(own, '.') : own + strlen(own);
    const char *path = own;
    for (int number = 2; sp_edit_file_kind(edit, path) != SP_FILE_MISSING; number++) {
        if (sp_files_are_equal(source, sp_edit_whole_path(edit, path))) {
            return path;
        }
        char *numbered = sp_format("%.*s_%d%s", (int)(dot - own), own, number, dot);
        path = sp_arena_strdup(edit->arena, numbered);
        free(numbered);
    }
    return sp_edit_copy_file(edit, source, path) ? path : NULL;
}

static bool take_files(sp_edit *edit, const char *folder, const sp_value *rows)
{
    static const char *const maps[] = {"HeightMap", "ColorMap", "TreeMap"};
    for (uint32_t i = 0; i < rows->count; i++) {
        const sp_value *terrain = sp_value_find(&rows->items[i], "Terrain");
        for (size_t m = 0; terrain && m < SP_COUNT(maps); m++) {
            sp_value *path = sp_value_find(terrain, maps[m]);
            if (path && path->kind == SP_VALUE_TEXT && !(path->text = take_file(edit, folder, path->text))) {
                return false;
            }
        }
    }
    return sp_file_kind_of(joined(edit, folder, "CREDITS.md")) == SP_FILE_MISSING ||
           take_file(edit, folder, "CREDITS.md");
}

/// Where the scene has an interior of the same name, the city's door leads to that.
static bool take_interiors(sp_edit *edit, const founding *given, const sp_value *items)
{
    sp_value list = given->replaces ? SP_EMPTY_LIST : sp_value_copy(edit->arena, sp_stages_list(edit->document));
    for (uint32_t i = 0; items && items->kind == SP_VALUE_LIST && i < items->count; i++) {
        const char *name = sp_stages_name_of(&items->items[i]);
        if (!given->replaces && sp_stages_item_named(edit->document, name)) {
            continue;
        }
        sp_value scene;
        char *file = NULL;
        if (!sp_interior_read(&items->items[i], given->folder, edit->arena, &scene, &file, edit->err)) {
            return false;
        }
        free(file);
        sp_value_append(edit->arena, &list, NULL,
                        sp_interior_item(sp_edit_new_id(edit) | 1, name, &scene, edit->arena));
    }
    sp_edit_touch_sections(edit);
    sp_stages_set_list(edit->document, &list);
    return true;
}

static bool take_sections(sp_edit *edit, const sp_value *scene)
{
    static const char *const names[] = {"standins", "weather", "roads"};
    for (size_t i = 0; i < SP_COUNT(names); i++) {
        const sp_value *fields = sp_value_find(scene, names[i]);
        sp_value setting =
            SP_TABLE(edit->arena, {"path", sp_value_text(names[i])}, {"value", fields ? *fields : SP_NIL});
        if (fields && !sp_edit_run(edit, "section.set", &setting, NULL)) {
            return false;
        }
    }
    return true;
}

static bool clear_scene(sp_edit *edit)
{
    return sp_stream_load_all(edit->world, edit->err) && sp_edit_run(edit, "selection.all", NULL, NULL) &&
           (edit->document->selection.count == 0 || sp_edit_run(edit, "entity.delete", NULL, NULL));
}

static bool check_is_outside(sp_edit *edit)
{
    return !edit->document->interior || sp_fail(edit->err, SP_ERR_CONFLICT, "a city cannot be put in an interior");
}

static bool add(sp_edit *edit, const void *arguments)
{
    founding given = *(const founding *)arguments;
    given.folder = (char *)sp_edit_whole_path(edit, sp_or_empty(given.folder));
    sp_value scene;
    if (!check_is_outside(edit) ||
        !sp_json_load(joined(edit, given.folder, SP_CITY_DRAFT_SCENE), edit->arena, &scene, edit->err)) {
        return false;
    }
    const sp_value *rows = sp_scene_find_entities(&scene, edit->err);
    if (!rows || !take_files(edit, given.folder, rows) || (given.replaces && !clear_scene(edit))) {
        return false;
    }
    sp_value pasting = SP_TABLE(edit->arena, {"scene", scene});
    if (!sp_edit_run(edit, "entity.paste", &pasting, NULL)) {
        return false;
    }
    sp_selection_replace(edit->document, NULL, 0);
    sp_value_append(edit->arena, &edit->result, "count", sp_value_int(rows->count));
    return take_interiors(edit, &given, sp_value_find(&scene, SP_INTERIORS_KEY)) && take_sections(edit, &scene);
}

static bool generate(sp_edit *edit, const void *arguments)
{
    founding given = *(const founding *)arguments;
    if (!check_is_outside(edit)) {
        return false;
    }
    sp_city_desc desc = {(uint64_t)given.seed, given.size,
                         sp_is_empty(given.map) ? NULL : sp_edit_whole_path(edit, given.map)};
    given.folder = sp_city_draft_make(sp_world_registry(edit->world), &desc, edit->err);
    bool ok = given.folder && add(edit, &given);
    if (given.folder) {
        sp_file_remove_tree(given.folder);
    }
    free(given.folder);
    return ok;
}

static const sp_edit_command generate_command = {
    SP_TYPE(founding, "city.generate", generate_fields, .defaults = &defaults,
            .doc = "Builds a city from a seed or a map, and gives the `count` of its entities."),
    generate, "Add City"};

static const sp_edit_command add_command = {
    SP_TYPE(founding, "city.add", add_fields, .defaults = &defaults,
            .doc = "The same for one that the editor has built in the background."),
    add, "Add City"};

const sp_edit_command *const sp_city_commands[] = {&generate_command, &add_command, NULL};
