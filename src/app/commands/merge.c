#include "app/command.h"

#include "app/features.h"
#include "core/stamp.h"
#include "reflect/json.h"
#include "scene/merging.h"
#include "scene/scene_file.h"

#include <stdio.h>

/// Changes that each hold may not hold together, as when one side deletes what the other has given a child.
static bool check_it_loads(const sp_value *scene, sp_error *err)
{
    sp_registry registry = {0};
    sp_features_register(&registry);
    sp_problems unwanted = {0};
    sp_world *world = sp_scene_from_value(&registry, scene, "the merged scene", &unwanted, err);
    bool ok = world != NULL;
    sp_world_destroy(world);
    sp_problems_deinit(&unwanted);
    sp_registry_deinit(&registry);
    return ok;
}

static bool merge_files(const char *const *paths, sp_arena *arena, sp_problems *conflicts, sp_error *err)
{
    sp_value base = SP_EMPTY_TABLE;
    sp_value ours;
    sp_value theirs;
    // Git gives an empty file for the base of one that both sides have added.
    sp_file_stamp stamp = sp_file_stamp_of(paths[0]);
    bool is_new = stamp.version != 0 && stamp.size == 0;
    if ((!is_new && !sp_json_load(paths[0], arena, &base, err)) || !sp_json_load(paths[1], arena, &ours, err) ||
        !sp_json_load(paths[2], arena, &theirs, err)) {
        return false;
    }
    sp_value merged = sp_scene_merge(arena, &base, &ours, &theirs, conflicts);
    return (!sp_value_find(&merged, "entities") || check_it_loads(&merged, err)) &&
           sp_json_save(paths[1], &merged, err);
}

static sp_exit run(const sp_arguments *arguments)
{
    sp_arena arena = {0};
    sp_problems conflicts = {0};
    sp_error err;
    bool ok = merge_files(arguments->operands, &arena, &conflicts, &err);
    SP_EACH (const sp_problem, conflict, &conflicts.listed) {
        fprintf(stderr, "conflict in %s\n", conflict->message);
    }
    sp_exit status = conflicts.error_count > 0 ? SP_EXIT_FAILED : SP_EXIT_DONE;
    sp_problems_deinit(&conflicts);
    sp_arena_deinit(&arena);
    return ok ? status : sp_command_fail(&err);
}

const sp_command sp_merge_command = {
    .name = "merge",
    .summary = "Merges two branches' changes to a scene, for git.",
    .details = "It goes by entity and by field, and replaces OURS. Conflicts are listed, and end it with status 1.\n"
               "To have git use it: git config merge.sprawl.driver \"sprawl merge %O %A %B\"",
    .operands = {"BASE", "OURS", "THEIRS"},
    .run = run,
};
