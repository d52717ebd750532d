// Poses a crowd in which everyone blends two gaits, and one in four also aims from the waist up. None is left out for
// being far away.
#include "app/bench/bench.h"

#include "anim/gaits.h"
#include "app/features.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "scene/posture.h"

enum {
    WARM_UP_TICKS = 30,
    TICKS = 600,
};

static void add_walker(sp_world *world, size_t index)
{
    sp_entity entity = sp_node_spawn(world, "Walker");
    sp_mesh mesh = sp_mesh_defaults;
    mesh.file_path = (char *)"builtin:person";
    sp_add(world, entity, &sp_mesh_component, &mesh);
    sp_models_update(world, NULL);
    sp_move idle = sp_move_find(world, entity, NULL, "idle");
    sp_move gaits[SP_MAX_GAITS] = {sp_move_find(world, entity, NULL, "walk"), sp_move_find(world, entity, NULL, "run")};
    sp_animator *animator = sp_animator_of(world, entity);
    animator->phase = fmod(0.618 * (double)index, 1);
    sp_gaits_travel(animator, &idle, gaits, 2.2 + 0.04 * (double)(index % 10), 0, 0.2);
    if (index % 4 == 0) {
        sp_animation_desc aim = SP_ANIMATION_DESC_INIT;
        aim.layer = SP_LAYER_UPPER;
        aim.looping = SP_LOOP_ALWAYS;
        sp_animation_play(world, entity, "aim", &aim, NULL);
    }
    free(idle.name);
    free(gaits[0].name);
    free(gaits[1].name);
}

static void note_work(sp_bench *bench, const sp_world *world)
{
    size_t posed = 0;
    size_t frames = 0;
    size_t tracks = 0;
    for (sp_query q = SP_QUERY(world, &sp_animator_component, &sp_posture_component); sp_query_next(&q);) {
        const sp_posture *posture = q.items[1];
        posed += posture->moved_tick == sp_simulation_of(world)->tick;
        frames += posture->model->frames.count;
        tracks += ((const sp_animator *)q.items[0])->tracks.count;
    }
    sp_bench_note(bench, "posed", (double)posed);
    sp_bench_note(bench, "frames", (double)frames);
    sp_bench_note(bench, "tracks", (double)tracks);
    sp_bench_note(bench, "tick_ms", 1000 * SP_TICK_SECONDS);
}

bool sp_bench_animation(sp_bench *bench, sp_error *err)
{
    (void)err;
    static const sp_system systems[] = {{"animation", sp_animation_update}};
    sp_registry registry = {0};
    sp_features_register(&registry);
    sp_world *world = sp_world_create(&registry);
    ((sp_animation_settings *)sp_resource_modify(world, &sp_animation_settings_resource))->full_rate_distance = 0;
    for (size_t i = 0; i < bench->count; i++) {
        add_walker(world, i);
    }
    sp_tick tick = {.dt = SP_TICK_SECONDS, .jobs = sp_jobs_create(0)};
    for (int i = -WARM_UP_TICKS; i < TICKS; i++) {
        sp_bench_begin(bench);
        sp_schedule_run(world, systems, SP_COUNT(systems), tick);
        if (i >= 0) {
            sp_bench_end(bench);
        }
    }
    note_work(bench, world);
    sp_jobs_destroy(tick.jobs);
    sp_world_destroy(world);
    sp_registry_deinit(&registry);
    return true;
}
