// Ordering tiles, taking them in, and dropping them.
#include "nav/tiles.h"

#include "core/hash.h"
#include "core/log.h"
#include "core/memory.h"

#include <stdlib.h>

enum {
    TICKS_TO_BUILD = 6,
    TICKS_KEPT = 10 * SP_TICKS_PER_SECOND,
    TICKS_BETWEEN_SWEEPS = 30,
    WORK_PER_TICK = 24, ///< About what one worker does in a tick.
    OPEN_TILE_WORK = 1,
    TILE_WORK = 12,
};

#define FURTHEST_REACH 400.0
#define PREVIEW_REACH 40.0

typedef struct sp_nav_order {
    sp_task task;
    sp_nav_survey survey;
    sp_nav_ground ground;
    sp_nav_tile *tile;
    uint32_t due;
} order;

static void destroy_order(order *given)
{
    sp_nav_survey_deinit(&given->survey);
    sp_nav_ground_deinit(&given->ground);
    free(given);
}

static void deinit_tiles(void *resource)
{
    sp_nav_tiles *tiles = resource;
    if (tiles->mesh) {
        sp_tasks_destroy(tiles->tasks);
        sp_recast_mesh_destroy(tiles->mesh);
    }
    SP_EACH (order *, given, &tiles->orders) {
        destroy_order(*given);
    }
    SP_EACH (sp_nav_tile *, tile, &tiles->all) {
        sp_nav_ground_deinit(&(*tile)->ground);
        free(*tile);
    }
    free(tiles->by_slot);
    sp_array_deinit(&tiles->all);
    sp_map_deinit(&tiles->by_place);
    sp_array_deinit(&tiles->queue);
    sp_array_deinit(&tiles->orders);
    sp_array_deinit(&tiles->waters);
    sp_array_deinit(&tiles->changes);
}

static const sp_nav_tiles no_tiles = {0};
const sp_resource sp_nav_tiles_resource = {.type = {.size = sizeof(sp_nav_tiles), .defaults = &no_tiles},
                                           .deinit = deinit_tiles};

static uint64_t key_of(int x, int z)
{
    const int offset = 1 << 30;
    return (uint64_t)(x + offset) << 32 | (uint32_t)(z + offset);
}

static int number_of(double coordinate)
{
    return (int)floor(sp_lesser(sp_greater(coordinate, -SP_NAV_LIMIT), SP_NAV_LIMIT) / SP_NAV_TILE_SIZE);
}

sp_nav_tile *sp_nav_tile_at(const sp_nav_tiles *tiles, int x, int z)
{
    const uint64_t *position = sp_map_find(&tiles->by_place, key_of(x, z));
    return position ? tiles->all.items[*position] : NULL;
}

sp_nav_tile *sp_nav_tile_under(const sp_nav_tiles *tiles, sp_vec3 point)
{
    return sp_nav_tile_at(tiles, number_of(point.x), number_of(point.z));
}

static void outdate(sp_nav_tiles *tiles, sp_nav_tile *tile)
{
    if (tile && !tile->is_outdated) {
        tile->is_outdated = true;
        sp_array_push(&tiles->queue, tile);
    }
}

/// NULL if there is no room for another.
static sp_nav_tile *open_tile(sp_nav_tiles *tiles, int x, int z)
{
    if (tiles->all.count == SP_MAX_NAV_TILES) {
        return NULL;
    }
    if (!tiles->mesh) {
        tiles->mesh = sp_recast_mesh_create(SP_NAV_TILE_SIZE);
        tiles->by_slot = sp_alloc(SP_MAX_NAV_TILES, sizeof(sp_nav_tile *));
        tiles->tasks = sp_tasks_create_beside_play();
    }
    sp_nav_tile *tile = sp_new(sp_nav_tile);
    tile->x = x;
    tile->z = z;
    sp_map_put(&tiles->by_place, key_of(x, z), tiles->all.count);
    sp_array_push(&tiles->all, tile);
    outdate(tiles, tile);
    return tile;
}

/// Returns whether there is nothing to wait for.
static bool want(sp_nav_tiles *tiles, int x, int z)
{
    sp_nav_tile *tile = sp_nav_tile_at(tiles, x, z);
    tile = tile ? tile : open_tile(tiles, x, z);
    if (tile) {
        atomic_store_explicit(&tile->wanted_at, tiles->ticks, memory_order_relaxed);
    }
    return !tile || tile->is_built;
}

static bool is_within(int x, int z, sp_vec3 from, sp_vec3 to, double reach)
{
    sp_vec2 centre = {(x + 0.5) * SP_NAV_TILE_SIZE, (z + 0.5) * SP_NAV_TILE_SIZE};
    return sp_vec2_distance_to_segment(sp_on_plan(from), sp_on_plan(to), centre) <= reach + SP_NAV_TILE_SIZE * 0.71;
}

bool sp_nav_want_along(sp_world *world, sp_vec3 from, sp_vec3 to, double reach)
{
    sp_nav_tiles *tiles = sp_resource_modify(world, &sp_nav_tiles_resource);
    bool are_there = want(tiles, number_of(from.x), number_of(from.z)); // Someone stands on it, so it comes first.
    sp_bounds bounds = sp_bounds_join((sp_bounds){from, from}, (sp_bounds){to, to});
    int first_x = number_of(bounds.min.x - reach);
    int last_x = number_of(bounds.max.x + reach);
    int last_z = number_of(bounds.max.z + reach);
    for (int z = number_of(bounds.min.z - reach); z <= last_z; z++) {
        for (int x = first_x; x <= last_x; x++) {
            are_there &= !is_within(x, z, from, to, reach) || want(tiles, x, z);
        }
    }
    return are_there;
}

void sp_nav_want(sp_world *world, sp_vec3 point, double reach)
{
    if (sp_nav_covers(point) && reach >= 0) {
        sp_nav_want_along(world, point, point, sp_lesser(reach, FURTHEST_REACH));
    }
}

static sp_nav_tile **slot_of(const sp_nav_tiles *tiles, const sp_nav_tile *tile)
{
    return &tiles->by_slot[(tile->base >> SP_RECAST_POLYGON_BITS) & (SP_MAX_NAV_TILES - 1)];
}

static void take_down(sp_nav_tiles *tiles, sp_nav_tile *tile)
{
    if (tile->base) {
        *slot_of(tiles, tile) = NULL;
        sp_recast_mesh_remove(tiles->mesh, (uint32_t)tile->base);
        tile->base = 0;
    }
    sp_nav_ground_deinit(&tile->ground);
    tiles->version++;
}

static void put_up(sp_nav_tiles *tiles, order *given)
{
    sp_nav_tile *tile = given->tile;
    take_down(tiles, tile);
    tile->ground = given->ground;
    given->ground = (sp_nav_ground){0};
    tile->is_built = true;
    tile->is_ordered = false;
    tiles->built++;
    if (tile->ground.recast) {
        tile->base = tiles->built << 32 | sp_recast_mesh_add(tiles->mesh, tile->ground.recast);
        *slot_of(tiles, tile) = tile;
    }
    if (tile->ground.is_too_intricate && !tiles->has_warned) {
        tiles->has_warned = true;
        sp_log_warn("nav", "the colliders near x = %.0f, z = %.0f are too intricate to find paths among",
                    (tile->x + 0.5) * SP_NAV_TILE_SIZE, (tile->z + 0.5) * SP_NAV_TILE_SIZE);
    }
}

static void collect_due(sp_nav_tiles *tiles)
{
    size_t count = 0;
    for (; count < tiles->orders.count && tiles->orders.items[count]->due == tiles->ticks; count++) {
        order *given = tiles->orders.items[count];
        sp_tasks_finish(tiles->tasks, &given->task);
        put_up(tiles, given);
        destroy_order(given);
    }
    if (count > 0) {
        sp_array_erase(&tiles->orders, 0, count);
    }
}

static void outdate_within(sp_nav_tiles *tiles, const sp_bounds *changed)
{
    int first_x = number_of(changed->min.x - SP_NAV_TILE_MARGIN);
    int last_x = number_of(changed->max.x + SP_NAV_TILE_MARGIN);
    int first_z = number_of(changed->min.z - SP_NAV_TILE_MARGIN);
    int last_z = number_of(changed->max.z + SP_NAV_TILE_MARGIN);
    if ((last_x - first_x + 1.0) * (last_z - first_z + 1.0) > (double)tiles->all.count) {
        SP_EACH (sp_nav_tile *, tile, &tiles->all) {
            if ((*tile)->x >= first_x && (*tile)->x <= last_x && (*tile)->z >= first_z && (*tile)->z <= last_z) {
                outdate(tiles, *tile);
            }
        }
        return;
    }
    for (int z = first_z; z <= last_z; z++) {
        for (int x = first_x; x <= last_x; x++) {
            outdate(tiles, sp_nav_tile_at(tiles, x, z));
        }
    }
}

static void follow_changes(sp_world *world, sp_nav_tiles *tiles)
{
    tiles->changes.count = 0;
    sp_physics_take_static_changes(world, &tiles->changes);
    if (tiles->all.count > 0) {
        sp_deep_waters_follow(world, &tiles->waters, &tiles->changes);
    }
    SP_EACH (const sp_bounds, changed, &tiles->changes) {
        outdate_within(tiles, changed);
    }
}

static void carry_out(sp_task *task)
{
    order *given = (order *)task;
    given->ground = sp_nav_ground_build(&given->survey);
}

/// Returns how much work it is. A change near a tile often leaves it as it was, and then there is no order.
static int give_order(const sp_world *world, sp_nav_tiles *tiles, sp_nav_tile *tile, const sp_statics *sketched)
{
    sp_nav_survey survey = sp_nav_survey_tile(world, sketched, &tiles->waters, tile->x, tile->z);
    uint64_t hash = sp_nav_survey_hash(&survey);
    tile->is_outdated = false;
    if (tile->is_built && hash == tile->survey_hash) {
        sp_nav_survey_deinit(&survey);
        return OPEN_TILE_WORK;
    }
    order *given = sp_new(order);
    *given = (order){.task.run = carry_out, .survey = survey, .tile = tile};
    given->due = tiles->ticks + (sketched ? 0 : TICKS_TO_BUILD);
    tile->survey_hash = hash;
    tile->is_ordered = true;
    sp_array_push(&tiles->orders, given);
    sp_tasks_post(tiles->tasks, &given->task);
    return sp_nav_survey_is_open(&survey) ? OPEN_TILE_WORK : TILE_WORK;
}

/// A tile that changes while it is being built waits its turn again, so something that never rests costs little.
static void give_orders(const sp_world *world, sp_nav_tiles *tiles)
{
    size_t kept = 0;
    int work = 0;
    for (size_t i = 0; i < tiles->queue.count; i++) {
        sp_nav_tile *tile = tiles->queue.items[i];
        if (work < WORK_PER_TICK && !tile->is_ordered) {
            work += give_order(world, tiles, tile, NULL);
        } else {
            tiles->queue.items[kept++] = tile;
        }
    }
    tiles->queue.count = kept;
}

static bool is_unwanted(const sp_nav_tiles *tiles, const sp_nav_tile *tile)
{
    bool is_crowded = tiles->all.count > SP_MAX_NAV_TILES * 7 / 8;
    uint32_t idle = tiles->ticks - atomic_load_explicit(&tile->wanted_at, memory_order_relaxed);
    return !tile->is_ordered && idle > (is_crowded ? SP_TICKS_PER_SECOND : TICKS_KEPT);
}

static void drop_unwanted(sp_nav_tiles *tiles)
{
    size_t kept = 0;
    for (size_t i = 0; i < tiles->queue.count; i++) {
        if (!is_unwanted(tiles, tiles->queue.items[i])) {
            tiles->queue.items[kept++] = tiles->queue.items[i];
        }
    }
    tiles->queue.count = kept;
    kept = 0;
    for (size_t i = 0; i < tiles->all.count; i++) {
        sp_nav_tile *tile = tiles->all.items[i];
        if (is_unwanted(tiles, tile)) {
            sp_map_remove(&tiles->by_place, key_of(tile->x, tile->z));
            take_down(tiles, tile);
            free(tile);
        } else if (kept++ < i) {
            tiles->all.items[kept - 1] = tile;
            sp_map_put(&tiles->by_place, key_of(tile->x, tile->z), kept - 1);
        }
    }
    tiles->all.count = kept;
}

void sp_nav_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    sp_nav_tiles *tiles = sp_resource_modify(world, &sp_nav_tiles_resource);
    if (!tiles->mesh) {
        return;
    }
    tiles->ticks++;
    follow_changes(world, tiles);
    collect_due(tiles);
    if (tiles->ticks % TICKS_BETWEEN_SWEEPS == 0) {
        drop_unwanted(tiles);
    }
    give_orders(world, tiles);
}

void sp_nav_preview(sp_world *world, sp_vec3 point, uint64_t revision)
{
    sp_nav_tiles *tiles = sp_resource_modify(world, &sp_nav_tiles_resource);
    uint64_t key = sp_hash_combine(revision, key_of(number_of(point.x), number_of(point.z)));
    if (key == tiles->previewed || !sp_nav_covers(point)) {
        return;
    }
    tiles->previewed = key;
    tiles->ticks += TICKS_KEPT + 1; // So that only what is wanted now stays.
    sp_nav_want(world, point, PREVIEW_REACH);
    drop_unwanted(tiles);
    tiles->queue.count = tiles->changes.count = 0;
    sp_deep_waters_follow(world, &tiles->waters, &tiles->changes);
    sp_bounds within = SP_BOUNDS_EMPTY;
    SP_EACH (sp_nav_tile *, tile, &tiles->all) {
        within = sp_bounds_join(within, sp_nav_tile_bounds((*tile)->x, (*tile)->z));
    }
    sp_statics sketched = {0};
    sp_physics_sketch_statics(world, &within, &sketched);
    SP_EACH (sp_nav_tile *, tile, &tiles->all) {
        give_order(world, tiles, *tile, &sketched);
    }
    sp_statics_deinit(&sketched);
    sp_tasks_help(tiles->tasks);
    collect_due(tiles);
}

uint32_t sp_nav_version(const sp_world *world)
{
    return ((const sp_nav_tiles *)sp_resource_get(world, &sp_nav_tiles_resource))->version;
}

sp_nav_stats sp_nav_stats_of(const sp_world *world)
{
    const sp_nav_tiles *tiles = sp_resource_get(world, &sp_nav_tiles_resource);
    sp_nav_stats stats = {.built = tiles->built};
    SP_EACH (sp_nav_tile *const, tile, &tiles->all) {
        stats.tiles += (*tile)->is_built;
        stats.waiting += (*tile)->is_outdated || (*tile)->is_ordered;
        stats.polygons += (int)(*tile)->ground.polygon_count;
        stats.bytes += sizeof(sp_nav_tile) + sp_nav_ground_bytes(&(*tile)->ground);
    }
    return stats;
}
