// Bringing a map's models into a project.
#include "city/renderware/map.h"

#include "asset/import_settings.h"
#include "asset/load.h"
#include "core/bulk.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/tasks.h"
#include "formats/renderware/archive.h"
#include "reflect/json.h"
#include "reflect/table.h"

enum {
    COOKING_REPORTS = 10,
};

static void use(sp_rw_map *map, size_t item)
{
    if (item != SP_RW_NONE) {
        map->files.items[map->items.items[item].file].is_used = true;
    }
}

static bool copy_file(sp_rw_map *map, const sp_rw_file *file, sp_rw_home home, sp_error *err)
{
    char *target = sp_format("%s/%s/%s", home.root, home.folder, file->name);
    char *directory = sp_path_has_extension(file->name, ".img") ? sp_img_directory_path(file->source) : NULL;
    char *directory_target = sp_format("%s/%s/%s.dir", home.root, home.folder, sp_rw_stem(map, file->name));
    bool ok = sp_bulk_copy(file->source, target, err) && (!directory || sp_bulk_copy(directory, directory_target, err));
    free(directory_target);
    free(directory);
    free(target);
    return ok;
}

static sp_value settings_of(sp_rw_map *map, const sp_rw_model *model, const char *file, sp_rw_home home,
                            sp_arena *arena)
{
    sp_rw_items dictionaries = {0};
    sp_rw_list_dictionaries(map, model, &dictionaries);
    sp_value textures = SP_EMPTY_LIST;
    SP_EACH (const size_t, item, &dictionaries) {
        char *dictionary = sp_rw_item_path(map, *item, home.folder);
        char *way = sp_path_from(file, dictionary);
        sp_value_append(arena, &textures, NULL, sp_value_text(sp_arena_strdup(arena, way)));
        free(way);
        free(dictionary);
    }
    sp_array_deinit(&dictionaries);
    sp_value settings = SP_TABLE(arena, {"version", sp_value_int(1)}, {"Textures", textures});
    if (model->is_two_sided) {
        sp_value_append(arena, &settings, "TwoSided", sp_value_bool(true));
    }
    return settings;
}

static bool write_settings(sp_rw_map *map, const sp_rw_model *model, sp_rw_home home, sp_error *err)
{
    sp_arena arena = {0};
    sp_text text = {0};
    char *path = sp_rw_item_path(map, model->mesh, home.folder);
    char *whole = sp_path_join(home.root, path);
    char *file = sp_import_settings_path(whole);
    sp_value settings = settings_of(map, model, path, home, &arena);
    sp_json_append_file(&text, &settings);
    bool ok = sp_file_kind_of(file) != SP_FILE_MISSING || sp_bulk_write(file, text.chars, text.length, err);
    free(file);
    free(whole);
    free(path);
    sp_text_deinit(&text);
    sp_arena_deinit(&arena);
    return ok;
}

bool sp_rw_copy_assets(sp_rw_map *map, sp_rw_home home, sp_error *err)
{
    SP_EACH (const sp_rw_model, model, &map->models) {
        sp_rw_items dictionaries = {0};
        sp_rw_list_dictionaries(map, model, &dictionaries);
        SP_EACH (const size_t, item, &dictionaries) {
            use(map, *item);
        }
        sp_array_deinit(&dictionaries);
        use(map, model->mesh);
        use(map, model->solid);
    }
    bool ok = true;
    SP_EACH (const sp_rw_file, file, &map->files) {
        ok = ok && (!file->is_used || copy_file(map, file, home, err));
    }
    SP_EACH (const sp_rw_model, model, &map->models) {
        ok = ok && write_settings(map, model, home, err);
    }
    return ok;
}

typedef struct cooking {
    sp_task task;
    const sp_rw_map *map;
    sp_rw_home home;
    sp_rw_model *model;
    char *failure;
} cooking;

static bool measure(cooking *c, size_t item, sp_bounds *bounds)
{
    char *path = sp_rw_item_path(c->map, item, c->home.folder);
    sp_model model = {0};
    sp_load_record record = {0};
    sp_error err;
    bool loads = sp_load_model(c->home.root, path, NULL, &model, &record, &err);
    *bounds = loads ? model.bounds : SP_BOUNDS_EMPTY;
    c->failure = loads ? NULL : sp_strdup(err.message);
    sp_load_record_deinit(&record);
    sp_model_deinit(&model);
    free(path);
    return loads;
}

static void cook(sp_task *task)
{
    cooking *c = (cooking *)task;
    if (sp_rw_map_is_cancelled(c->map)) {
        return;
    }
    sp_rw_model *model = c->model;
    bool has_own_solid = model->solid != SP_RW_NONE && model->solid != model->mesh;
    model->is_broken = !measure(c, model->mesh, &model->solid_bounds) ||
                       (has_own_solid && !measure(c, model->solid, &model->solid_bounds));
    model->solid = sp_bounds_is_empty(&model->solid_bounds) ? SP_RW_NONE : model->solid;
}

void sp_rw_cook_models(sp_rw_map *map, sp_rw_home home)
{
    size_t count = map->models.count;
    cooking *all = sp_alloc(count, sizeof *all);
    sp_tasks *tasks = sp_tasks_create();
    for (size_t i = 0; i < count; i++) {
        all[i] = (cooking){{.run = cook}, map, home, &map->models.items[i]};
        sp_tasks_post(tasks, &all[i].task);
    }
    size_t stride = (size_t)sp_clamp(ceil((double)count / COOKING_REPORTS), 20, 200);
    for (size_t i = 0; i < count; i++) {
        if (i % stride == 0) {
            char *step = sp_format("Cooking models: %zu of %zu", i, count);
            sp_rw_map_step(map, step, 0.15 + 0.7 * (double)i / (double)count);
            free(step);
        }
        sp_tasks_finish(tasks, &all[i].task);
        if (all[i].failure) {
            sp_rw_map_flaw(map, SP_RW_BROKEN_MODEL, "%s", all[i].failure);
        }
        free(all[i].failure);
    }
    sp_tasks_destroy(tasks);
    free(all);
}
