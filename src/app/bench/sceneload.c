// Reads a scene of boxes, in groups of a hundred, from JSON and from the cooked cache, and readies it for play.
#include "app/bench/bench.h"

#include "app/features.h"
#include "core/file.h"
#include "core/host.h"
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

static bool load(const sp_registry *registry, const char *path, sp_bench *timer, size_t *meshes, sp_error *err)
{
    sp_bench_begin(timer);
    sp_world *world = sp_scene_load_in(registry, path, ".", NULL, err);
    if (!world) {
        return false;
    }
    sp_features_start(world);
    sp_bench_end(timer);
    *meshes = sp_count(world, &sp_mesh_component);
    sp_world_destroy(world);
    return true;
}

/// Each round has a file of a new name, so its first load parses it and fills the cache, and its second finds that.
static bool time_loads(sp_bench *bench, const sp_registry *registry, const char *folder, sp_error *err)
{
    sp_bench cooked = {0};
    size_t meshes = 0;
    bool ok = true;
    for (int round = 0; ok && round < ROUNDS; round++) {
        char *path = sp_format("%s/scene%d.json", folder, round);
        ok = write_scene(registry, bench->count, path, err) && load(registry, path, bench, &meshes, err) &&
             load(registry, path, &cooked, &meshes, err);
        free(path);
    }
    double total_ms = 0;
    SP_EACH (const double, sample, &cooked.samples_ms) {
        total_ms += *sample;
    }
    sp_bench_note(bench, "cooked_ms", total_ms / ROUNDS);
    sp_bench_note(bench, "meshes", (double)meshes);
    sp_bench_deinit(&cooked);
    return ok;
}

bool sp_bench_sceneload(sp_bench *bench, sp_error *err)
{
    char *folder = sp_folder_create_temporary(err);
    if (!folder) {
        return false;
    }
    sp_host_set_variable("SPRAWL_CACHE", folder, true); // These entries would never be used again.
    sp_registry registry = {0};
    sp_features_register(&registry);
    bool ok = time_loads(bench, &registry, folder, err);
    sp_registry_deinit(&registry);
    sp_file_remove_tree(folder);
    free(folder);
    return ok;
}
