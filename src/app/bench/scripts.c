// Entities with a Lua component that moves each at a velocity of its own. A sample is one whole tick of the game.
#include "app/bench/bench.h"

#include <sprawl/sprawl.h>

#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"

#include <string.h>

enum {
    WARM_UP_TICKS = 30,
    TICKS = 600,
};

static const char mover[] = "RegisterComponent({\n"
                            "    name = 'Mover',\n"
                            "    onAdd = function(_, state)\n"
                            "        state.velocity = Math.Vec3(1, 2, 3)\n"
                            "    end,\n"
                            "    onUpdate = function(entity, dt, state)\n"
                            "        local v = state.velocity\n"
                            "        Entity.Translate(entity, v.x * dt, v.y * dt, v.z * dt)\n"
                            "    end,\n"
                            "})\n";

static const char empty_scene[] = "{\"entities\": []}";

static bool time_ticks(sp_bench *bench, sp_game *game, sp_error *err)
{
    sp_world *world = sp_game_world(game);
    sp_entity *movers = sp_alloc(bench->count, sizeof *movers);
    bool ok = true;
    for (size_t i = 0; ok && i < bench->count; i++) {
        movers[i] = sp_entity_create(world, NULL, err);
        ok = sp_entity_add(world, movers[i], "Mover", NULL, err);
    }
    for (int tick = 0; tick < WARM_UP_TICKS; tick++) {
        sp_game_step(game);
    }
    for (int tick = 0; ok && tick < TICKS; tick++) {
        sp_bench_begin(bench);
        sp_game_step(game);
        sp_bench_end(bench);
    }
    double moved = 0;
    for (size_t i = 0; ok && i < bench->count; i++) {
        moved += sp_entity_get_position(world, movers[i]).x;
    }
    sp_bench_note(bench, "mean_x_m", moved / (double)bench->count);
    free(movers);
    return ok;
}

bool sp_bench_scripts(sp_bench *bench, sp_error *err)
{
    char *root = sp_folder_create_temporary(err);
    if (!root) {
        return false;
    }
    char *scene = sp_path_join(root, "scene.json");
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = scene;
    bool ok = sp_file_write(scene, empty_scene, strlen(empty_scene), err) &&
              sp_file_write_under(root, "assets/lua_pipeline/components/Mover.lua", mover, strlen(mover), err);
    sp_game *game = ok ? sp_game_create(&desc, err) : NULL;
    ok = game && time_ticks(bench, game, err);
    sp_game_destroy(game);
    sp_file_remove_tree(root);
    free(scene);
    free(root);
    return ok;
}
