// The animation system: every animator advances in every tick, and those that are due are then posed side by side.
#include "anim/advance.h"

#include "anim/posing.h"
#include "ecs/pool.h"
#include "ecs/query.h"
#include "scene/camera.h"
#include "scene/node.h"
#include "scene/placement.h"

enum {
    POSES_PER_JOB = 64,
    LONGEST_INTERVAL = 8, ///< In ticks.
};

/// FullRateDistance is for a model this many metres across; a larger one is noticed from further away.
static const double person_size = 2;

typedef struct sitting {
    sp_entity entity;
    const sp_animator *animator;
    const sp_mesh *mesh;
    sp_posture *posture;
} sitting;

typedef struct studio {
    SP_ARRAY(sitting) due;
    SP_ARRAY(sp_pose_scratch) scratches; ///< One for each job.
    int moved_tick;
    bool jumps;
} studio;

static void deinit_studio(void *resource)
{
    studio *s = resource;
    SP_EACH (sp_pose_scratch, scratch, &s->scratches) {
        sp_pose_scratch_deinit(scratch);
    }
    sp_array_deinit(&s->scratches);
    sp_array_deinit(&s->due);
}

static const sp_resource studio_resource = {.type = {.size = sizeof(studio)}, .deinit = deinit_studio};

/// Doubles with the distance.
static unsigned interval_of(const sp_placement *placement, const sp_model *model, sp_vec3 eye, double full_rate)
{
    if (full_rate == 0 || !placement || !placement->placed) {
        return 1;
    }
    sp_vec3 half = sp_vec3_mul(sp_bounds_half_size(&model->bounds), placement->pose.scale);
    double reach = full_rate * sp_greater(2 * sp_vec3_length(half) / person_size, 1);
    double distance = placement->hidden ? INFINITY : sp_vec3_distance(placement->pose.position, eye);
    unsigned interval = 1;
    while (interval < LONGEST_INTERVAL && distance > reach * interval) {
        interval *= 2;
    }
    return interval;
}

static void pose_some(void *context, size_t first, size_t end)
{
    studio *s = context;
    for (const sitting *sitter = s->due.items + first; sitter < s->due.items + end; sitter++) {
        sp_posture *posture = sitter->posture;
        bool jumps = s->jumps || posture->moved_tick < 0;
        sp_posture_begin_move(posture, s->moved_tick);
        sp_pose_tracks(sitter->animator, sitter->mesh, posture, &s->scratches.items[first / POSES_PER_JOB]);
        if (jumps) {
            sp_posture_jump(posture);
        }
    }
}

/// Pointers are taken only once every posture exists, since adding one may move the others.
static void pose_due(sp_world *world, studio *s, const sp_tick *tick)
{
    sp_pool *animators = sp_world_pool(world, &sp_animator_component);
    sp_pool *meshes = sp_world_pool(world, &sp_mesh_component);
    sp_pool *postures = sp_world_pool(world, &sp_posture_component);
    SP_EACH (sitting, sitter, &s->due) {
        sitter->animator = sp_pool_get(animators, sitter->entity);
        sitter->mesh = sp_pool_get(meshes, sitter->entity);
        sitter->posture = sp_pool_get(postures, sitter->entity);
    }
    size_t job_count = (s->due.count + POSES_PER_JOB - 1) / POSES_PER_JOB;
    if (job_count > s->scratches.count) {
        sp_array_resize(&s->scratches, job_count);
    }
    s->moved_tick = sp_simulation_of(world)->tick + (tick != NULL);
    s->jumps = !tick;
    sp_jobs_for(tick ? tick->jobs : NULL, s->due.count, POSES_PER_JOB, pose_some, s);
    s->due.count = 0;
}

static void make_due(sp_world *world, studio *s, sp_entity entity, sp_animator *animator)
{
    sp_posture_modify(world, entity, animator->rig->model);
    sp_array_push(&s->due, (sitting){entity});
    animator->is_stale = false;
}

void sp_animation_update(sp_world *world, const sp_tick *tick)
{
    sp_models_update(world, tick);
    sp_advance_begin(world);
    studio *s = sp_resource_modify(world, &studio_resource);
    const sp_animation_settings *settings = sp_resource_get(world, &sp_animation_settings_resource);
    sp_vec3 eye = sp_view_blend(world, 1).position;
    unsigned now = (unsigned)sp_simulation_of(world)->tick;
    const sp_pool *placements = sp_world_pool(world, &sp_placement_component);
    for (sp_query q = SP_QUERY(world, &sp_animator_component); sp_query_next(&q);) {
        const sp_animator *known = q.items[0];
        bool is_distant = tick && known->is_distant;
        bool waits = known->is_held || (is_distant && !sp_is_distant_turn((int)now, known->turn));
        sp_animator *animator = waits ? NULL : sp_animator_of(world, q.entity);
        if (!animator) {
            continue;
        }
        bool is_new = !animator->has_run;
        sp_advance(world, q.entity, animator, tick ? tick->dt * (is_distant ? SP_DISTANT_TICKS : 1) : 0);
        const sp_placement *placement = sp_pool_get(placements, q.entity);
        unsigned interval = interval_of(placement, animator->rig->model, eye, settings->full_rate_distance);
        // Each takes its turn in a different tick, which spreads the work.
        bool has_turn =
            is_new || !tick || is_distant || interval == 1 || (now + sp_node_id(world, q.entity)) % interval == 0;
        if (animator->is_stale && has_turn) {
            make_due(world, s, q.entity, animator);
        }
    }
    pose_due(world, s, tick);
}

void sp_animation_hold(sp_world *world, sp_entity entity, bool is_held)
{
    sp_animator *animator = sp_modify(world, entity, &sp_animator_component);
    if (animator) {
        animator->is_held = is_held;
        animator->is_stale = true;
    }
}

void sp_animation_pose_now(sp_world *world, sp_entity entity)
{
    sp_models_update(world, NULL);
    sp_animator *animator = sp_has(world, entity, &sp_animator_component) ? sp_animator_of(world, entity) : NULL;
    if (animator && animator->is_stale && !animator->is_held) {
        studio *s = sp_resource_modify(world, &studio_resource);
        sp_advance(world, entity, animator, 0);
        make_due(world, s, entity, animator);
        pose_due(world, s, NULL);
    }
}
