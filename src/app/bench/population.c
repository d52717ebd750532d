// The morning rush in a square city, with the clock running, in a whole game. Everyone who is on their way anywhere in
// it may have a record. A sample is one tick of the population's systems; `tick_ms` is the whole game's mean.
#include "app/bench/bench.h"

#include <sprawl/sprawl.h>

#include "app/bench/grid_city.h"
#include "app/game.h"
#include "core/file.h"
#include "core/path.h"
#include "core/system.h"
#include "game/population/population.h"

#define RESIDENTS_A_BLOCK 245.0
#define SHARE_WALKING 0.05
#define RECORDS_FOR_EACH_WALKER 1.85 // The others ride, or have just gone in.
#define FIRST_HOUR 7.5
#define ALLOWED_MB 300

enum {
    MOST_WARMING_TICKS = 40 * SP_TICKS_PER_SECOND,
    TICKS = 40 * SP_TICKS_PER_SECOND,
    TICKS_BETWEEN_COUNTS = 30,
};

static double population_seconds(const sp_profiler *profiler)
{
    double seconds = 0;
    SP_EACH (const sp_zone, zone, &profiler->zones) {
        bool counts = strcmp(zone->name, "population") == 0 || strcmp(zone->name, "doorways") == 0;
        seconds += counts ? zone->total_seconds : 0;
    }
    return seconds;
}

static void set_scene(sp_world *world, int residents, int blocks)
{
    sp_population *settings = sp_resource_modify(world, &sp_population_resource);
    settings->residents = residents;
    settings->far_radius = 2 * blocks * SP_GRID_CITY_PITCH;
    settings->most_walking = (int)(residents * SHARE_WALKING * RECORDS_FOR_EACH_WALKER);
    sp_weather_set_hour(world, FIRST_HOUR, NULL);
}

static void warm_up(sp_game *game, double walkers)
{
    for (int tick = 0; tick < MOST_WARMING_TICKS; tick++) {
        sp_game_step(game);
        if (tick % TICKS_BETWEEN_COUNTS == 0 && sp_population_stats_of(game->world).walking > 1.05 * walkers) {
            return;
        }
    }
}

static void report(sp_bench *bench, const sp_population_stats *stats)
{
    sp_bench_note(bench, "planned", stats->planned);
    sp_bench_note(bench, "walking", stats->walking);
    sp_bench_note(bench, "riding", stats->riding);
    sp_bench_note(bench, "alive", stats->alive);
    sp_bench_note(bench, "allowed_mean_ms", 1000 * SP_TICK_SECONDS / 4);
    sp_bench_note(bench, "allowed_p99_ms", 1000 * SP_TICK_SECONDS / 2);
    sp_bench_note(bench, "allowed_mb", ALLOWED_MB);
}

static void measure(sp_bench *bench, sp_game *game)
{
    sp_population_stats stats = sp_population_stats_of(game->world);
    uint64_t first_step = stats.steps;
    int fewest = stats.walking;
    double whole_ms = 0;
    for (int tick = 1; tick <= TICKS; tick++) {
        double before = population_seconds(&game->profiler);
        sp_bench_begin(bench);
        sp_game_step(game);
        sp_bench_end(bench);
        double *sample = &bench->samples_ms.items[bench->samples_ms.count - 1];
        whole_ms += *sample;
        *sample = 1000 * (population_seconds(&game->profiler) - before);
        if (tick % TICKS_BETWEEN_COUNTS == 0) {
            stats = sp_population_stats_of(game->world);
            fewest = stats.walking < fewest ? stats.walking : fewest;
        }
    }
    sp_bench_note(bench, "count", stats.residents);
    sp_bench_note(bench, "tick_ms", whole_ms / TICKS);
    sp_bench_note(bench, "fewest_walking", fewest);
    sp_bench_note(bench, "steps_a_second", round((double)(stats.steps - first_step) / (TICKS * SP_TICK_SECONDS)));
    report(bench, &stats);
}

bool sp_bench_population(sp_bench *bench, sp_error *err)
{
    int blocks = (int)fmax(ceil(sqrt((double)bench->count / RESIDENTS_A_BLOCK)), 2);
    char *folder = sp_folder_create_temporary(err);
    char *path = folder ? sp_path_join(folder, "city.json") : NULL;
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = path;
    bool ok = path && sp_grid_city_write_for_walking(path, blocks, err);
    sp_process_release_free_memory();
    sp_game *game = ok ? sp_game_create(&desc, err) : NULL;
    if (game) {
        sp_bench_note(bench, "memory_at_start_mb", sp_process_memory_mb());
        set_scene(game->world, (int)bench->count, blocks);
        warm_up(game, (double)bench->count * SHARE_WALKING);
        measure(bench, game);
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
