#include "stream/rest.h"

#include "ecs/query.h"
#include "physics/body.h"
#include "stream/stream.h"
#include "stream/trees.h"

/// Bodies wake by squares of this size, so that those of a stack nearly always do so together.
#define WAKING_SQUARE 16.0

/// A body stays awake until it is this much further off, so that none goes back and forth.
#define LINGERING 1.25

static const sp_component reasons_component = {.type = {.name = "RestReasons", .size = sizeof(unsigned)}};

static unsigned reasons_of(const sp_world *world, sp_entity entity)
{
    const unsigned *reasons = sp_get(world, entity, &reasons_component);
    return reasons ? *reasons : 0;
}

void sp_rest_set(sp_world *world, sp_entity entity, sp_rest_reason reason, bool applies)
{
    unsigned before = reasons_of(world, entity);
    unsigned reasons = applies ? before | reason : before & ~(unsigned)reason;
    if (reasons == before) {
        return;
    }
    if (reasons != 0) {
        sp_add(world, entity, &reasons_component, &reasons);
        sp_add(world, entity, &sp_dormant_component, NULL);
    } else {
        sp_remove(world, entity, &reasons_component);
        sp_remove(world, entity, &sp_dormant_component);
    }
}

typedef struct sleeper {
    sp_entity entity;
    sp_id root; ///< 0 if it has no cause to rest.
} sleeper;

typedef SP_ARRAY(sleeper) sleepers;

static void list_sleepers(const sp_world *world, sleepers *found)
{
    const sp_component *const makers[] = {&sp_rigid_body_component, &sp_walker_component, &reasons_component};
    for (size_t i = 0; i < SP_COUNT(makers); i++) {
        for (sp_query q = SP_QUERY(world, makers[i]); sp_query_next(&q);) {
            sp_entity root = sp_tree_root_of(world, q.entity);
            bool may_rest = sp_tree_is_streamed(world, root) && sp_body_can_fall(world, q.entity);
            if (may_rest != (makers[i] == &reasons_component)) {
                sp_array_push(found, (sleeper){q.entity, may_rest ? sp_node_id(world, root) : 0});
            }
        }
    }
}

static bool is_near(const sp_world *world, sp_entity body, sp_vec3 eye)
{
    double reach = sp_stream_settings_of(world)->wake_distance;
    sp_square square = sp_square_at(sp_transform_world_position(world, body), WAKING_SQUARE);
    bool is_resting = (reasons_of(world, body) & SP_REST_FAR) != 0;
    return sp_square_distance(square, WAKING_SQUARE, eye) < (is_resting ? reach : reach * LINGERING);
}

void sp_rest_far_bodies(sp_world *world, sp_vec3 eye, const sp_map *held)
{
    sleepers all = {0};
    sp_map awake = {0};
    list_sleepers(world, &all);
    SP_EACH (const sleeper, s, &all) {
        if (s->root != 0 && (is_near(world, s->entity, eye) || sp_map_find(held, s->root))) {
            sp_map_put(&awake, s->root, 1);
        }
    }
    SP_EACH (const sleeper, s, &all) {
        sp_rest_set(world, s->entity, SP_REST_FAR, s->root != 0 && !sp_map_find(&awake, s->root));
    }
    sp_map_deinit(&awake);
    sp_array_deinit(&all);
}
