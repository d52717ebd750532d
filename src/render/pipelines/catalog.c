#include "render/pipelines/catalog.h"

#include "core/hash.h"
#include "core/log.h"
#include "core/memory.h"

#include <string.h>

enum {
    MAX_PIPELINES = 1024,
};

static const char *const built_in_names[] = {"standard", "unlit", "lsim", "lsim11", "renderware", "default"};

static size_t row_of(const sp_catalog *catalog, const char *name)
{
    size_t row = 0;
    while (row < catalog->pipelines.count && !sp_same_name(catalog->pipelines.items[row].name, name)) {
        row++;
    }
    return row;
}

/// NULL if there is no room for another.
static sp_pipeline *find_or_add(sp_catalog *catalog, const char *name)
{
    SP_EACH (sp_pipeline, pipeline, &catalog->pipelines) {
        if (sp_same_name(pipeline->name, name)) {
            return pipeline;
        }
    }
    if (catalog->pipelines.count == MAX_PIPELINES) {
        return NULL;
    }
    sp_array_push(&catalog->pipelines, (sp_pipeline){.name = sp_format("%s", name)});
    return &catalog->pipelines.items[catalog->pipelines.count - 1];
}

void sp_catalog_init(sp_catalog *catalog)
{
    *catalog = (sp_catalog){0};
    for (size_t i = 0; i < SP_COUNT(built_in_names); i++) {
        sp_array_push(&catalog->pipelines, (sp_pipeline){.name = sp_format("%s", built_in_names[i])});
    }
}

void sp_catalog_deinit(sp_catalog *catalog)
{
    SP_EACH (sp_pipeline, pipeline, &catalog->pipelines) {
        free(pipeline->name);
    }
    sp_array_deinit(&catalog->pipelines);
    sp_shader_files_deinit(&catalog->files);
    sp_map_deinit(&catalog->warned);
}

/// Whether files of this stem replace those of one of the engine's passes.
static bool names_a_pass(const sp_catalog *catalog, const char *stem)
{
    char *vertex = sp_format("%s.vert", stem);
    char *fragment = sp_format("%s.frag", stem);
    bool is_ours = sp_shader_files_find(NULL, vertex) || sp_shader_files_find(NULL, fragment);
    free(vertex);
    free(fragment);
    return is_ours && row_of(catalog, stem) == catalog->pipelines.count;
}

bool sp_catalog_read(sp_catalog *catalog, const char *root, sp_problems *problems)
{
    if (!sp_shader_files_read(&catalog->files, root, problems)) {
        return false;
    }
    SP_EACH (const sp_shader_file, file, &catalog->files.own) {
        const char *extension = strrchr(file->name, '.');
        char *stem = sp_format("%.*s", (int)(extension - file->name), file->name);
        if (!sp_same_name(extension, ".glsl") && !names_a_pass(catalog, stem) && !find_or_add(catalog, stem)) {
            sp_problems_error(problems, "shaders/%s: there are more than %d pipelines", file->name, MAX_PIPELINES);
        }
        free(stem);
    }
    catalog->revision++;
    return true;
}

bool sp_catalog_register(sp_catalog *catalog, const sp_pipeline_desc *desc, sp_error *err)
{
    if (desc->size != sizeof *desc) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "start a pipeline's description from SP_PIPELINE_DESC_INIT");
    }
    if (!sp_is_identifier(sp_or_empty(desc->name))) {
        return sp_fail(err, SP_ERR_RANGE, "a pipeline's name must be letters, digits and underscores");
    }
    if (names_a_pass(catalog, desc->name) || row_of(catalog, desc->name) <= SP_PIPELINE_DEFAULT) {
        return sp_fail(err, SP_ERR_CONFLICT, "\"%s\" is the name of one of the engine's own shaders", desc->name);
    }
    sp_pipeline *pipeline = find_or_add(catalog, desc->name);
    if (!pipeline) {
        return sp_fail(err, SP_ERR_LIMIT, "there are %d pipelines already", MAX_PIPELINES);
    }
    pipeline->steps = *desc;
    pipeline->is_from_code = true;
    pipeline->revision = ++catalog->revision;
    sp_shader_files_put(&catalog->files, desc->name, ".vert", desc->vertex_source);
    sp_shader_files_put(&catalog->files, desc->name, ".geom", desc->geometry_source);
    sp_shader_files_put(&catalog->files, desc->name, ".frag", desc->fragment_source);
    return true;
}

static bool has_own_files(const sp_catalog *catalog, const char *stem)
{
    const sp_shader_files *files = &catalog->files;
    return sp_shader_files_has_own(files, stem, ".vert") || sp_shader_files_has_own(files, stem, ".geom") ||
           sp_shader_files_has_own(files, stem, ".frag");
}

bool sp_catalog_has(const sp_catalog *catalog, sp_pipeline_id id)
{
    const sp_pipeline *pipeline = &catalog->pipelines.items[id];
    return id < SP_PIPELINE_DEFAULT || pipeline->is_from_code || has_own_files(catalog, pipeline->name);
}

bool sp_catalog_find(const sp_catalog *catalog, const char *name, sp_pipeline_id *id, sp_error *err)
{
    size_t row = sp_is_empty(name) ? SP_PIPELINE_DEFAULT : row_of(catalog, name);
    bool found = row < catalog->pipelines.count && sp_catalog_has(catalog, (sp_pipeline_id)row);
    *id = found ? (sp_pipeline_id)row : SP_PIPELINE_STANDARD;
    if (found || sp_is_empty(name)) {
        return true;
    }
    sp_text names = {0};
    for (sp_pipeline_id other = 0; other < catalog->pipelines.count; other++) {
        if (sp_catalog_has(catalog, other)) {
            sp_text_printf(&names, "%s%s", other > 0 ? ", " : "", catalog->pipelines.items[other].name);
        }
    }
    sp_error_set(err, SP_ERR_NOT_FOUND, "there is no pipeline \"%s\"; there are %s", name, names.chars);
    sp_text_deinit(&names);
    return false;
}

sp_pipeline_id sp_catalog_choose(sp_catalog *catalog, const char *name)
{
    if (sp_is_empty(name) && catalog->files.own.count == 0) {
        return SP_PIPELINE_STANDARD;
    }
    sp_pipeline_id id = SP_PIPELINE_STANDARD;
    sp_error err;
    if (!sp_catalog_find(catalog, name, &id, &err) && !sp_map_find(&catalog->warned, sp_hash_text(name) | 1)) {
        sp_map_put(&catalog->warned, sp_hash_text(name) | 1, 1);
        sp_log_warn("SHADER", "%s", err.message);
    }
    return id;
}

const char *sp_catalog_stem(const sp_catalog *catalog, sp_pipeline_id id)
{
    return id > SP_PIPELINE_UNLIT ? catalog->pipelines.items[id].name : NULL;
}
