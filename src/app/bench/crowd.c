// NPCs, one for each 16 square metres, who wander over flat ground and step round each other. A sample is one whole
// tick of the game, which also animates them all. The peer's have no models, so the same is timed without them too.
#include "app/bench/bench.h"

#include <sprawl/sprawl.h>

#include "core/memory.h"
#include "game/npc/npc.h"
#include "scene/transform.h"

#define SPACING 4.0 // m
#define SUNK 0.5    // m; two whose middles are this near overlap by 10 cm.

enum {
    WARM_UP_TICKS = 60,
    TICKS = 600,
};

static sp_vec3 start_of(size_t index, size_t count)
{
    long side = lround(ceil(sqrt((double)count)));
    long column = (long)index % side - side / 2;
    long row = (long)index / side - side / 2;
    return (sp_vec3){(double)column * SPACING, 0, (double)row * SPACING};
}

static bool add_people(sp_world *world, sp_entity *people, size_t count, bool has_models, sp_error *err)
{
    double half_width = sqrt((double)count) * SPACING / 2 + 50;
    sp_entity ground = sp_entity_create(world, "Ground", err);
    bool ok = sp_entity_add(world, ground, "BoxCollider", NULL, err) &&
              sp_entity_set_vec3(world, ground, "BoxCollider.Size", (sp_vec3){half_width, 1, half_width}, err) &&
              sp_entity_set_position(world, ground, (sp_vec3){0, -1, 0}, err);
    for (size_t i = 0; ok && i < count; i++) {
        people[i] = sp_entity_create(world, "Person", err);
        ok = sp_entity_add(world, people[i], "NPC", NULL, err) &&
             (has_models || sp_entity_add(world, people[i], "Mesh", NULL, err)) &&
             sp_entity_set_position(world, people[i], start_of(i, count), err);
    }
    return ok;
}

static int compare_x(const void *left, const void *right)
{
    double a = ((const sp_vec3 *)left)->x;
    double b = ((const sp_vec3 *)right)->x;
    return (a > b) - (a < b);
}

static double count_overlaps(sp_vec3 *positions, size_t count)
{
    qsort(positions, count, sizeof *positions, compare_x);
    double overlaps = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count && positions[j].x - positions[i].x < SUNK; j++) {
            overlaps += sp_vec3_distance(positions[i], positions[j]) < SUNK;
        }
    }
    return overlaps;
}

static void note_counts(sp_bench *bench, const sp_world *world, const sp_entity *people)
{
    sp_vec3 *positions = sp_alloc(bench->count, sizeof *positions);
    double moved = 0;
    double standing = 0;
    for (size_t i = 0; i < bench->count; i++) {
        positions[i] = sp_transform_world_position(world, people[i]);
        moved += sp_vec3_distance(positions[i], start_of(i, bench->count));
        standing += fabs(positions[i].y) < 0.05;
    }
    sp_bench_note(bench, "mean_moved_m", moved / (double)bench->count);
    sp_bench_note(bench, "standing", standing);
    sp_bench_note(bench, "overlapping", count_overlaps(positions, bench->count));
    sp_bench_note(bench, "with_capsule", sp_npc_count(world).solid);
    free(positions);
}

static bool run(sp_bench *bench, bool has_models, sp_error *err)
{
    sp_game_desc desc = SP_GAME_DESC_INIT;
    sp_game *game = sp_game_create(&desc, err);
    sp_entity *people = sp_alloc(bench->count, sizeof *people);
    bool ok = game && add_people(sp_game_world(game), people, bench->count, has_models, err);
    for (int tick = 0; ok && tick < WARM_UP_TICKS; tick++) {
        sp_game_step(game);
    }
    for (int tick = 0; ok && tick < TICKS; tick++) {
        sp_bench_begin(bench);
        sp_game_step(game);
        sp_bench_end(bench);
    }
    if (ok) {
        note_counts(bench, sp_game_world(game), people);
    }
    free(people);
    sp_game_destroy(game);
    return ok;
}

bool sp_bench_crowd(sp_bench *bench, sp_error *err)
{
    sp_bench bare = {.count = bench->count};
    bool ok = run(bench, true, err) && run(&bare, false, err);
    double total_ms = 0;
    SP_EACH (const double, sample, &bare.samples_ms) {
        total_ms += *sample;
    }
    if (ok) {
        sp_bench_note(bench, "no_models_ms", total_ms / TICKS);
    }
    sp_bench_deinit(&bare);
    return ok;
}
