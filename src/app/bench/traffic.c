// Cars on a grid of streets with two lanes each way and lights at every junction; 10,000 of them on 30 by 30.
// All are records. A sample is one whole tick of the game.
#include "app/bench/bench.h"

#include <sprawl/sprawl.h>

#include "game/traffic/traffic.h"
#include "road/road.h"
#include "scene/camera.h"
#include "scene/node.h"
#include "scene/transform.h"

#define BLOCK 200.0 // m; this and the limit are SUMO's usual ones.
#define SPEED_LIMIT 13.89
#define CARS_A_JUNCTION (10000.0 / 900)

enum {
    WARM_UP_TICKS = 180 * SP_TICKS_PER_SECOND, ///< By then nearly every junction has been surveyed, and has its queues.
    TICKS = 60 * SP_TICKS_PER_SECOND,
};

static sp_entity add_at(sp_world *world, const char *tag, sp_vec3 position, const sp_component *component)
{
    sp_entity entity = sp_node_spawn(world, tag);
    sp_transform_set_world_position(world, entity, position);
    sp_add(world, entity, component, NULL);
    return entity;
}

static void add_street(sp_world *world, sp_vec3 from, sp_vec3 way)
{
    sp_road *road = sp_modify(world, add_at(world, "Street", from, &sp_road_component), &sp_road_component);
    road->type = SP_ROAD_SPLINE;
    sp_array_push(&road->points, (sp_vec3){0, 0, 0});
    sp_array_push(&road->points, way);
    road->profile.lanes = 4;
    road->profile.speed_limit = SPEED_LIMIT;
    road->profile.sidewalks = SP_SIDES_NONE;
}

static void add_grid(sp_world *world, int side)
{
    double length = (side - 1) * BLOCK;
    for (int i = 0; i < side; i++) {
        add_street(world, (sp_vec3){i * BLOCK, 0, 0}, (sp_vec3){0, 0, length});
        add_street(world, (sp_vec3){0, 0, i * BLOCK}, (sp_vec3){length, 0, 0});
        for (int j = 0; j < side; j++) {
            add_at(world, "Lights", (sp_vec3){i * BLOCK, 0, j * BLOCK}, &sp_junction_component);
        }
    }
    add_at(world, "Eye", (sp_vec3){-5000, 10, 0}, &sp_camera_component); // Too far off for any road to be built.
}

static void note_counts(sp_bench *bench, const sp_world *world, const sp_flow *before)
{
    const sp_flow *flow = sp_traffic_flow(world);
    sp_traffic_stats stats = sp_traffic_stats_of(world);
    double total_ms = 0;
    double speeds = 0;
    SP_EACH (const double, sample, &bench->samples_ms) {
        total_ms += *sample;
    }
    SP_EACH (const sp_car, car, &flow->cars) {
        speeds += car->is_in_use ? car->speed : 0;
    }
    double updates = (double)(flow->updates - before->updates);
    sp_bench_note(bench, "cars", stats.records);
    sp_bench_note(bench, "lanes", stats.lanes);
    sp_bench_note(bench, "updates_a_second", round(updates / total_ms * 1000));
    sp_bench_note(bench, "update_us", total_ms * 1000 / fmax(updates, 1));
    sp_bench_note(bench, "mean_speed", speeds / fmax(stats.records, 1));
    sp_bench_note(bench, "passes", (double)(flow->passes - before->passes));
    sp_bench_note(bench, "lane_changes", (double)(flow->lane_changes - before->lane_changes));
    sp_bench_note(bench, "cleared", (double)stats.cleared);
}

bool sp_bench_traffic(sp_bench *bench, sp_error *err)
{
    sp_game_desc desc = SP_GAME_DESC_INIT;
    sp_game *game = sp_game_create(&desc, err);
    if (!game) {
        return false;
    }
    sp_world *world = sp_game_world(game);
    add_grid(world, (int)fmax(round(sqrt((double)bench->count / CARS_A_JUNCTION)), 2));
    sp_traffic_settings *settings = sp_resource_modify(world, &sp_traffic_settings_resource);
    settings->density = 10;
    settings->radius = 1e5;
    settings->show_distance = 0;
    settings->most_cars = (int)bench->count;
    for (int tick = 0; tick < WARM_UP_TICKS; tick++) {
        sp_game_step(game);
    }
    const sp_flow before = *sp_traffic_flow(world);
    for (int tick = 0; tick < TICKS; tick++) {
        sp_bench_begin(bench);
        sp_game_step(game);
        sp_bench_end(bench);
    }
    note_counts(bench, world, &before);
    sp_game_destroy(game);
    return true;
}
