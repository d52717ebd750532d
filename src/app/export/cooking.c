#include "app/export/export.h"

#include "asset/cache.h"
#include "asset/kinds.h"
#include "asset/load.h"
#include "core/log.h"
#include "core/path.h"
#include "core/tasks.h"
#include "formats/renderware/archive.h"
#include "model/primitives.h"

typedef struct cooking {
    sp_task task;
    const char *root, *path;
} cooking;

/// `check` has passed, so no scene uses a model that fails.
static void cook(sp_task *task)
{
    const cooking *job = (const cooking *)task;
    sp_model model;
    sp_load_record record = {0};
    sp_error err;
    if (sp_load_model(job->root, job->path, NULL, &model, &record, &err)) {
        sp_model_deinit(&model);
    } else {
        sp_log_warn("EXPORT", "the game will not be able to load %s", err.message);
    }
    sp_load_record_deinit(&record);
}

static bool is_shape(const char *path)
{
    bool is_one = false;
    for (sp_primitive shape = 0; shape < SP_PRIMITIVE_COUNT; shape++) {
        is_one = is_one || sp_same_name(sp_or_empty(sp_builtin_name(path)), sp_primitive_name(shape));
    }
    return is_one;
}

/// A COL with several models is a folder of them.
static void add_model(const char *root, const char *path, sp_names *models)
{
    char *whole = sp_path_join(root, path);
    sp_names inner = {0};
    if (sp_path_is_archive(path) && sp_packed_list(whole, &inner, NULL)) {
        SP_EACH (char *, name, &inner) {
            sp_array_push(models, sp_path_join(path, *name));
        }
    }
    if (inner.count <= 1 && !is_shape(path)) {
        sp_array_push(models, sp_strdup(path));
    }
    sp_names_deinit(&inner);
    free(whole);
}

static sp_names list_models(const char *root)
{
    sp_names listed = {0};
    sp_names models = {0};
    sp_assets_list(root, SP_ASSET_MODEL, &listed);
    SP_EACH (char *, path, &listed) {
        add_model(root, *path, &models);
    }
    sp_names_deinit(&listed);
    return models;
}

bool sp_export_cook(const char *root, const char *cooked, sp_error *err)
{
    sp_names models = list_models(root);
    sp_log_info("EXPORT", "cooking %zu models, with those of the starter kit", models.count);
    cooking *jobs = sp_alloc(models.count, sizeof *jobs);
    sp_tasks *tasks = sp_tasks_create();
    sp_cache_copy_begin(cooked);
    for (size_t i = 0; i < models.count; i++) {
        jobs[i] = (cooking){{.run = cook}, root, models.items[i]};
        sp_tasks_post(tasks, &jobs[i].task);
    }
    sp_tasks_help(tasks);
    sp_tasks_destroy(tasks);
    free(jobs);
    sp_names_deinit(&models);
    return sp_cache_copy_end() || sp_fail(err, SP_ERR_IO, "%s: cannot write the cooked models", cooked);
}
