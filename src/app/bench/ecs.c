// Entities with two small components, against the same data in two plain arrays. Each round starts from nothing on
// both sides; a figure is its best pass, since noise only ever adds time.
#include "app/bench/bench.h"

#include "core/random.h"
#include "core/system.h"
#include "ecs/pool.h"
#include "ecs/query.h"

enum {
    ROUNDS = 7,
    ITERATE_PASSES = 20,
    GET_PASSES = 4,
    GET_BATCH = 512,
};

typedef struct triple {
    float x, y, z;
} triple;

typedef SP_ARRAY(triple) triples;

static const sp_component position_component = {.type = {.name = "Position", .size = sizeof(triple)}};
static const sp_component velocity_component = {.type = {.name = "Velocity", .size = sizeof(triple)}};
static const sp_component force_component = {.type = {.name = "Force", .size = sizeof(triple)}};

typedef enum phase {
    ARRAYS_CREATE,
    ARRAYS_ITERATE,
    ARRAYS_GET,
    CREATE,
    ITERATE,
    QUERY,
    GET,
    GET_SINGLY,
    ADD_REMOVE,
    DESTROY,
    PHASE_COUNT,
} phase;

static const char *const phase_names[PHASE_COUNT] = {
    "arrays_create_ns", "arrays_iterate_ns", "arrays_get_ns", "create_ns",  "iterate_ns", "query_ns",
    "get_ns",           "get_singly_ns",     "add_remove_ns", "destroy_ns",
};

typedef struct contest {
    size_t count;
    uint32_t *shuffled;  ///< The order of the random gets.
    sp_entity *entities; ///< As made.
    sp_entity *shuffled_entities;
    double best_ns[PHASE_COUNT];
    double started;
    double arrays_sum, ecs_sum, singly_sum;
    size_t left_alive;
} contest;

static void finish(contest *c, phase finished)
{
    double now = sp_time_now();
    double ns = (now - c->started) * 1e9 / (double)c->count;
    c->best_ns[finished] = c->best_ns[finished] > 0 ? fmin(c->best_ns[finished], ns) : ns;
    c->started = now;
}

static triple position_of(size_t i)
{
    return (triple){(float)(i % 1000), 0, 0};
}

/// Out of line, so that both sides run the very same instructions.
__attribute__((noinline)) static void integrate(triple *restrict positions, const triple *restrict velocities,
                                                size_t count)
{
    for (size_t i = 0; i < count; i++) {
        positions[i].x += velocities[i].x * 0.25F;
        positions[i].y += velocities[i].y * 0.25F;
        positions[i].z += velocities[i].z * 0.25F;
    }
}

static void run_arrays(contest *c)
{
    triples positions = {0};
    triples velocities = {0};
    c->started = sp_time_now();
    for (size_t i = 0; i < c->count; i++) {
        sp_array_push(&positions, position_of(i));
        sp_array_push(&velocities, (triple){1, 2, 3});
    }
    finish(c, ARRAYS_CREATE);
    for (int pass = 0; pass < ITERATE_PASSES; pass++) {
        integrate(positions.items, velocities.items, positions.count);
        finish(c, ARRAYS_ITERATE);
    }
    for (int pass = 0; pass < GET_PASSES; pass++) {
        double sum = 0;
        for (size_t i = 0; i < positions.count; i++) {
            sum += positions.items[c->shuffled[i]].x;
        }
        c->arrays_sum += sum;
        finish(c, ARRAYS_GET);
    }
    sp_array_deinit(&positions);
    sp_array_deinit(&velocities);
}

static double sum_singly(const contest *c, const sp_pool *positions)
{
    double sum = 0;
    for (size_t i = 0; i < c->count; i++) {
        const triple *position = sp_pool_get(positions, c->shuffled_entities[i]);
        sum += position ? position->x : 0;
    }
    return sum;
}

static double sum_in_batches(const contest *c, const sp_pool *positions)
{
    double sum = 0;
    void *found[GET_BATCH];
    for (size_t first = 0; first < c->count; first += GET_BATCH) {
        size_t count = c->count - first < GET_BATCH ? c->count - first : GET_BATCH;
        sp_pool_get_many(positions, c->shuffled_entities + first, count, found);
        for (size_t i = 0; i < count; i++) {
            sum += found[i] ? ((const triple *)found[i])->x : 0;
        }
    }
    return sum;
}

static void get_at_random(contest *c, const sp_pool *positions)
{
    for (size_t i = 0; i < c->count; i++) {
        c->shuffled_entities[i] = c->entities[c->shuffled[i]];
    }
    c->started = sp_time_now();
    for (int pass = 0; pass < GET_PASSES; pass++) {
        c->ecs_sum += sum_in_batches(c, positions);
        finish(c, GET);
        c->singly_sum += sum_singly(c, positions);
        finish(c, GET_SINGLY);
    }
}

static void run_ecs(contest *c)
{
    sp_registry registry = {0};
    sp_world *world = sp_world_create(&registry);
    sp_pool *positions = sp_world_pool(world, &position_component);
    sp_pool *velocities = sp_world_pool(world, &velocity_component);
    sp_pool *forces = sp_world_pool(world, &force_component);
    const sp_group *movers = SP_GROUP(world, &position_component, &velocity_component);
    c->started = sp_time_now();
    for (size_t i = 0; i < c->count; i++) {
        triple position = position_of(i);
        c->entities[i] = sp_world_new_entity(world);
        sp_add_to_pool(world, c->entities[i], positions, &position);
        sp_add_to_pool(world, c->entities[i], velocities, &(triple){1, 2, 3});
    }
    finish(c, CREATE);
    for (int pass = 0; pass < ITERATE_PASSES; pass++) {
        integrate(sp_group_column(movers, &position_component), sp_group_column(movers, &velocity_component),
                  sp_group_size(movers));
        finish(c, ITERATE);
    }
    for (sp_query q = SP_QUERY(world, &position_component, &velocity_component); sp_query_next(&q);) {
        ((triple *)q.items[0])->y += ((const triple *)q.items[1])->y;
    }
    finish(c, QUERY);
    get_at_random(c, positions);
    for (size_t i = 0; i < c->count; i++) {
        sp_add_to_pool(world, c->entities[i], forces, &(triple){0, -1, 0});
    }
    for (size_t i = 0; i < c->count; i++) {
        sp_remove_from_pool(world, c->entities[i], forces);
    }
    finish(c, ADD_REMOVE);
    for (size_t i = 0; i < c->count; i++) {
        sp_world_delete_entity(world, c->entities[i]);
    }
    finish(c, DESTROY);
    c->left_alive = sp_world_entity_count(world) + sp_group_size(movers);
    sp_world_destroy(world);
}

static uint32_t *create_shuffle(size_t count)
{
    uint32_t *order = sp_alloc(count, sizeof *order);
    sp_random random = sp_random_stream(1, "shuffle");
    for (size_t i = 0; i < count; i++) {
        size_t other = sp_random_below(&random, i + 1);
        order[i] = order[other];
        order[other] = (uint32_t)i;
    }
    return order;
}

bool sp_bench_ecs(sp_bench *bench, sp_error *err)
{
    contest c = {
        .count = bench->count,
        .shuffled = create_shuffle(bench->count),
        .entities = sp_alloc(bench->count, sizeof(sp_entity)),
        .shuffled_entities = sp_alloc(bench->count, sizeof(sp_entity)),
    };
    for (int round = 0; round < ROUNDS; round++) {
        sp_process_release_free_memory();
        run_arrays(&c);
        sp_process_release_free_memory();
        sp_bench_begin(bench);
        run_ecs(&c);
        sp_bench_end(bench);
    }
    for (size_t i = 0; i < PHASE_COUNT; i++) {
        sp_bench_note(bench, phase_names[i], c.best_ns[i]);
    }
    sp_bench_note(bench, "checksum", c.ecs_sum);
    free(c.shuffled);
    free(c.entities);
    free(c.shuffled_entities);
    return (c.ecs_sum == c.arrays_sum && c.singly_sum == c.arrays_sum && c.left_alive == 0) ||
           sp_fail(err, SP_ERR_CONFLICT, "the entities and the arrays disagree");
}
