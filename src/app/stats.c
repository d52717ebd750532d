#include "app/stats.h"

#include "app/replay/state_hash.h"
#include "core/rounding.h"
#include "core/system.h"
#include "game/overlay/census.h"
#include "reflect/json.h"

enum {
    STATS_VERSION = 1,
};

/// The zones inside `parent`, which is a zone's index plus one, as a table by name.
static sp_value zones_to_value(const sp_profiler *profiler, size_t parent, sp_arena *arena)
{
    sp_value table = SP_EMPTY_TABLE;
    for (size_t i = parent; i < profiler->zones.count; i++) {
        const sp_zone *zone = &profiler->zones.items[i];
        if (zone->parent != parent) {
            continue;
        }
        sp_value row = SP_EMPTY_TABLE;
        sp_value_append(arena, &row, "calls", sp_value_int((int64_t)zone->calls));
        sp_value_append(arena, &row, "mean_ms",
                        sp_value_number(sp_round_to(1000 * zone->total_seconds / (double)zone->calls, 1e4)));
        sp_value_append(arena, &row, "max_ms", sp_value_number(sp_round_to(1000 * zone->longest_seconds, 1e4)));
        sp_value parts = zones_to_value(profiler, i + 1, arena);
        if (parts.count > 0) {
            sp_value_append(arena, &row, "parts", parts);
        }
        sp_value_append(arena, &table, zone->name, row);
    }
    return table;
}

static sp_value last_frame_to_value(const sp_screen *screen, sp_arena *arena)
{
    sp_render_stats stats = sp_renderer_stats(screen->renderer);
    sp_value table = SP_EMPTY_TABLE;
    sp_value_append(arena, &table, "width", sp_value_int(screen->width));
    sp_value_append(arena, &table, "height", sp_value_int(screen->height));
    sp_value_append(arena, &table, "instances", sp_value_int(stats.instances));
    sp_value_append(arena, &table, "in_frustum", sp_value_int(stats.in_frustum));
    sp_value_append(arena, &table, "drawn", sp_value_int(stats.drawn));
    sp_value_append(arena, &table, "draw_calls", sp_value_int(stats.draw_calls));
    sp_value_append(arena, &table, "triangles", sp_value_int(stats.triangles));
    sp_value_append(arena, &table, "quads", sp_value_int(stats.quads));
    sp_value_append(arena, &table, "lights", sp_value_int(stats.lights));
    sp_value_append(arena, &table, "shaders_compiled", sp_value_int(stats.shaders_compiled));
    return table;
}

static sp_value tiers_to_value(const sp_world *world, sp_arena *arena)
{
    sp_census census = sp_census_of(world);
    sp_value table = SP_EMPTY_TABLE;
    for (const sp_census_row *row = census.rows; row < census.rows + SP_CENSUS_ROWS; row++) {
        if (!sp_value_find(&table, row->group)) {
            sp_value_append(arena, &table, row->group, SP_EMPTY_TABLE);
        }
        sp_value_append(arena, sp_value_find(&table, row->group), row->key, sp_value_int(row->count));
    }
    return table;
}

bool sp_stats_save(const sp_loop *loop, double seconds, const char *path, sp_error *err)
{
    const sp_screen *screen = loop->game->screen;
    sp_arena arena = {0};
    sp_value root = SP_EMPTY_TABLE;
    sp_value_append(&arena, &root, "version", sp_value_int(STATS_VERSION));
    sp_value_append(&arena, &root, "ticks", sp_value_int(loop->ticks));
    sp_value_append(&arena, &root, "frames", sp_value_int(loop->frames));
    sp_value_append(&arena, &root, "entities", sp_value_int((int64_t)sp_world_entity_count(loop->game->world)));
    sp_value_append(&arena, &root, "hash", sp_value_hex(&arena, sp_state_hash(loop->game->world)));
    sp_value_append(&arena, &root, "threads", sp_value_int(sp_jobs_thread_count(loop->game->jobs)));
    sp_value_append(&arena, &root, "wall_seconds", sp_value_number(sp_round_to(seconds, 1e4)));
    sp_value_append(&arena, &root, "peak_rss_mb", sp_value_number(sp_round_to(sp_process_peak_memory_mb(), 1e4)));
    sp_value_append(&arena, &root, "tiers", tiers_to_value(loop->game->exterior, &arena));
    if (screen) {
        sp_value_append(&arena, &root, "last_frame", last_frame_to_value(screen, &arena));
    }
    sp_value_append(&arena, &root, "profile", zones_to_value(&loop->game->profiler, 0, &arena));
    bool ok = sp_json_save(path, &root, err);
    sp_arena_deinit(&arena);
    return ok;
}
