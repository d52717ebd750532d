// Reads a scene of boxes, in groups of a hundred, from JSON, and readies it for play.
#include "app/bench/bench.h"

#include "app/features.h"
#include "core/file.h"
#include "core/path.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/scene_file.h"
#include "scene/transform.h"

#include <stdio.h>

enum {
    ROUNDS = 5,
    GROUP_SIZE = 100,
    ROW_LENGTH = 142,
    KINDS = 16,
};

static void add_box(sp_world *world, sp_entity group, size_t i)
{
    char tag[32];
    snprintf(tag, sizeof tag, "B%zu", i);
    sp_entity box = sp_node_spawn(world, tag);
    sp_node_link(world, box, group);
    sp_add(world, box, &sp_mesh_component, NULL);
    sp_transform *transform = sp_modify(world, box, &sp_transform_component);
    size_t row = i / ROW_LENGTH;
    transform->local.position = (sp_vec3){(double)(i % ROW_LENGTH) * 14, 0, (double)row * 14};
    transform->local.scale = (sp_vec3){8, 8 + 3 * (double)(i % KINDS), 8};
}

static bool write_scene(const sp_registry *registry, size_t count, const char *path, sp_error *err)
{
    sp_world *world = sp_world_create(registry);
    sp_entity group = SP_NO_ENTITY;
    for (size_t i = 0; i < count; i++) {
        group = i % GROUP_SIZE == 0 ? sp_node_spawn(world, "Group") : group;
        add_box(world, group, i);
    }
    bool ok = sp_scene_save(world, SP_SCENE_AUTHORED, path, err);
    sp_world_destroy(world);
    return ok;
}

static bool time_loads(sp_bench *bench, const sp_registry *registry, const char *path, sp_error *err)
{
    size_t meshes = 0;
    for (int round = 0; round < ROUNDS; round++) {
        sp_bench_begin(bench);
        sp_world *world = sp_scene_load(registry, path, NULL, err);
        if (!world) {
            return false;
        }
        sp_features_start(world);
        sp_bench_end(bench);
        meshes = sp_count(world, &sp_mesh_component);
        sp_world_destroy(world);
    }
    sp_bench_note(bench, "meshes", (double)meshes);
    return true;
}

bool sp_bench_sceneload(sp_bench *bench, sp_error *err)
{
    char *folder = sp_folder_create_temporary(err);
    if (!folder) {
        return false;
    }
    char *path = sp_path_join(folder, "scene.json");
    sp_registry registry = {0};
    sp_features_register(&registry);
    bool ok = write_scene(&registry, bench->count, path, err) && time_loads(bench, &registry, path, err);
    sp_registry_deinit(&registry);
    sp_file_remove_tree(folder);
    free(path);
    free(folder);
    return ok;
}
