// A car at 250 km/h along the middle street of a square city, with its terrain, roads, buildings, props and parked
// cars. A sample is the main thread's time in one tick for cells, sites and the bodies that they bring, waits included.
#include "app/bench/bench.h"

#include <sprawl/sprawl.h>

#include "app/bench/grid_city.h"
#include "app/game.h"
#include "built/works.h"
#include "core/file.h"
#include "core/path.h"
#include "core/system.h"
#include "physics/body.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "stream/stream.h"

#define SPEED (250.0 / 3.6) // m/s
#define ALLOWED_MS 2.0

/// Ticks come four times as fast as in play, so the workers have a quarter of the time that they would.
#define SECONDS_BETWEEN_TICKS (SP_TICK_SECONDS / 4)

static const char *const measured_zones[] = {
    "cells", "map", "works", "physics sync", "cells after a jump", "works after a jump", "levels of detail",
};

static double streaming_seconds(const sp_profiler *profiler)
{
    double seconds = 0;
    SP_EACH (const sp_zone, zone, &profiler->zones) {
        for (size_t i = 0; i < SP_COUNT(measured_zones); i++) {
            seconds += strcmp(zone->name, measured_zones[i]) == 0 ? zone->total_seconds : 0;
        }
    }
    return seconds;
}

/// It is held to its line and its speed; its height is up to its wheels and the road.
static void step(sp_bench *bench, sp_game *game, sp_entity car, double line)
{
    sp_pose *pose = &((sp_transform *)sp_modify(game->world, car, &sp_transform_component))->local;
    sp_rigid_body *body = sp_modify(game->world, car, &sp_rigid_body_component);
    body->velocity = (sp_vec3){SPEED, body->velocity.y, line - pose->position.z};
    body->angular_velocity.y = 0;
    double started = sp_time_now();
    double before = streaming_seconds(&game->profiler);
    sp_bench_begin(bench);
    sp_game_step(game);
    sp_bench_end(bench);
    bench->samples_ms.items[bench->samples_ms.count - 1] = 1000 * (streaming_seconds(&game->profiler) - before);
    sp_time_sleep(fmax(started + SECONDS_BETWEEN_TICKS - sp_time_now(), 0));
}

static void drive(sp_bench *bench, sp_game *game, int blocks)
{
    sp_entity car = sp_node_find_tag(game->world, "Driven");
    sp_vec3 start = sp_transform_world_position(game->world, car);
    long ticks = lround((blocks * SP_GRID_CITY_PITCH - 2 * start.x) / SPEED * SP_TICKS_PER_SECOND);
    double lowest = start.y;
    size_t most_entities = 0;
    for (long tick = 0; tick < ticks; tick++) {
        step(bench, game, car, start.z);
        lowest = fmin(lowest, sp_transform_world_position(game->world, car).y);
        size_t entities = sp_world_entity_count(game->world);
        most_entities = entities > most_entities ? entities : most_entities;
        if (tick == ticks / 4 || tick == ticks / 2) {
            sp_bench_note(bench, tick == ticks / 4 ? "memory_at_quarter_mb" : "memory_at_half_mb",
                          sp_process_memory_mb());
        }
    }
    sp_stream_stats stats = sp_stream_stats_of(game->world);
    sp_bench_note(bench, "memory_at_end_mb", sp_process_memory_mb());
    sp_bench_note(bench, "allowed_ms", ALLOWED_MS);
    sp_bench_note(bench, "driven_m", sp_transform_world_position(game->world, car).x - start.x);
    sp_bench_note(bench, "lowest_m", lowest);
    sp_bench_note(bench, "most_entities", (double)most_entities);
    sp_bench_note(bench, "cells", stats.cells);
    sp_bench_note(bench, "cell_loads", (double)stats.loads);
    sp_bench_note(bench, "kept_trees", stats.kept_trees);
    sp_bench_note(bench, "structures", (double)sp_works_stats_of(game->world).raised);
}

bool sp_bench_streaming(sp_bench *bench, sp_error *err)
{
    int blocks = (int)fmax(ceil(sqrt((double)bench->count / SP_GRID_CITY_OBJECTS_A_BLOCK)), 2);
    char *folder = sp_folder_create_temporary(err);
    char *path = folder ? sp_path_join(folder, "city.json") : NULL;
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = path;
    bool ok = path && sp_grid_city_write(path, blocks, err);
    sp_process_release_free_memory();
    double started = sp_time_now();
    sp_game *game = ok ? sp_game_create(&desc, err) : NULL;
    if (game) {
        sp_bench_note(bench, "load_ms", 1000 * (sp_time_now() - started));
        drive(bench, game, blocks);
    }
    ok = game && (!bench->screenshot || sp_game_screenshot(game, bench->screenshot, err));
    sp_game_destroy(game);
    if (folder) {
        sp_file_remove_tree(folder);
    }
    free(path);
    free(folder);
    return ok;
}
