#include "app/lsim_files.h"

#include "app/features.h"
#include "core/file.h"
#include "edit/lsim/save.h"
#include "project/project.h"
#include "reflect/json.h"
#include "reflect/table.h"
#include "scene/lsim/meaning.h"
#include "scene/lsim/open.h"
#include "scene/scene_file.h"
#include "scene/world_assets.h"
#include "stream/stream.h"
#include "terrain/terrain.h"

#include <float.h>
#include <stdio.h>

static sp_value number(float value)
{
    return sp_value_number(sp_lsim_number(value, -FLT_MAX, FLT_MAX));
}

static sp_value numbers(const float *values, size_t count, sp_arena *arena)
{
    sp_value list = SP_EMPTY_LIST;
    for (size_t i = 0; i < count; i++) {
        sp_value_append(arena, &list, NULL, number(values[i]));
    }
    return list;
}

static sp_value text(const char *bytes, sp_arena *arena)
{
    return sp_value_text(sp_lsim_tag_of(bytes, arena));
}

static sp_value describe_mesh(const sp_lsim_mesh *mesh, size_t object, sp_arena *arena)
{
    return SP_TABLE(arena, {"name", text(mesh->name, arena)}, {"object", sp_value_int((int64_t)object)},
                    {"mesh_id", sp_value_int(mesh->id)}, {"parent_id", sp_value_int(mesh->parent)},
                    {"vertices", sp_value_int((int64_t)mesh->vertex_count)},
                    {"triangles", sp_value_int((int64_t)mesh->index_count / 3)},
                    {"color", numbers(mesh->color, 4, arena)}, {"roughness", number(mesh->roughness)},
                    {"f0", number(mesh->f0)}, {"use_texture", sp_value_bool(mesh->uses_texture)},
                    {"texture", text(mesh->texture, arena)}, {"specular_map", text(mesh->specular_map, arena)},
                    {"use_normal_map", sp_value_bool(mesh->uses_normal_map)},
                    {"normal_map", text(mesh->normal_map, arena)}, {"position", numbers(mesh->position, 3, arena)},
                    {"rotation", numbers(mesh->rotation_deg, 3, arena)}, {"scale", numbers(mesh->scale, 3, arena)});
}

static sp_value describe_light(const sp_lsim_light *light, sp_arena *arena)
{
    static const char *const types[] = {"point", "directional", "spot"};
    return SP_TABLE(arena, {"type", sp_value_text(types[light->type])},
                    {"position", numbers(light->position, 3, arena)}, {"color", numbers(light->color, 4, arena)},
                    {"direction", numbers(light->direction, 3, arena)}, {"spot_angle", number(light->spot_angle)},
                    {"attenuation_scale", number(light->attenuation_scale)}, {"intensity", number(light->intensity)});
}

static sp_value describe(const sp_lsim *file, sp_arena *arena)
{
    sp_value meshes = SP_EMPTY_LIST;
    sp_value lights = SP_EMPTY_LIST;
    bool has_objects = sp_lsim_has_objects(file->version);
    for (size_t object = 0; object < file->object_count; object++) {
        for (size_t i = 0; i < file->objects[object].mesh_count; i++) {
            sp_value_append(arena, &meshes, NULL,
                            describe_mesh(&file->objects[object].meshes[i], has_objects ? object : i, arena));
        }
    }
    for (size_t i = 0; i < file->light_count; i++) {
        sp_value_append(arena, &lights, NULL, describe_light(&file->lights[i], arena));
    }
    return SP_TABLE(arena, {"version", text(file->version, arena)},
                    {"objects", sp_value_int(has_objects ? (int64_t)file->object_count : meshes.count)},
                    {"meshes", meshes}, {"lights", lights});
}

sp_exit sp_lsim_print_info(const char *path)
{
    sp_arena arena = {0};
    sp_lsim file;
    sp_error err;
    bool ok = sp_lsim_load(path, &arena, &file, &err);
    if (ok) {
        sp_value table = describe(&file, &arena);
        sp_text printed = {0};
        sp_json_append_file(&printed, &table);
        fputs(printed.chars, stdout);
        sp_text_deinit(&printed);
    }
    sp_arena_deinit(&arena);
    return ok ? SP_EXIT_DONE : sp_command_fail(&err);
}

static bool rewrite(const char *from, const char *to, sp_error *err)
{
    sp_arena arena = {0};
    sp_text bytes = {0};
    sp_lsim file;
    bool ok = sp_lsim_load(from, &arena, &file, err);
    if (ok) {
        sp_lsim_write(&file, &bytes);
        ok = sp_file_write(to, bytes.chars, bytes.length, err);
    }
    sp_text_deinit(&bytes);
    sp_arena_deinit(&arena);
    return ok;
}

static bool export_scene(const sp_project *project, const char *to, sp_problems *losses, sp_error *err)
{
    sp_registry registry = {0};
    sp_features_register(&registry);
    sp_assets *assets = sp_assets_create(project->root, &project->config.defaults.primitives);
    sp_world *world = sp_scene_load_in(&registry, project->scene_path, project->root, NULL, err);
    if (world) {
        sp_world_use_assets(world, assets);
        sp_terrain_use_config(world, &project->config);
        sp_stream_attach(world, project->root, project->scene_path, true);
    }
    bool ok = world && sp_stream_load_all(world, err) && sp_lsim_save(world, &project->config, to, losses, err);
    sp_world_destroy(world);
    sp_assets_destroy(assets);
    sp_registry_deinit(&registry);
    return ok;
}

sp_exit sp_convert_to_lsim(const char *from, const char *to)
{
    sp_error err;
    if (sp_path_is_lsim(from)) {
        return rewrite(from, to, &err) ? SP_EXIT_DONE : sp_command_fail(&err);
    }
    sp_problems losses = {0};
    sp_project *project = sp_project_open(from, NULL, &err);
    bool ok = project && export_scene(project, to, &losses, &err);
    sp_problems_log(&losses, "FILE");
    sp_problems_deinit(&losses);
    sp_project_close(project);
    return ok ? SP_EXIT_DONE : sp_command_fail(&err);
}
