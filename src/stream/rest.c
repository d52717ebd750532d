#include "stream/rest.h"

#include "built/presence.h"
#include "ecs/query.h"
#include "physics/body.h"
#include "stream/stream.h"
#include "stream/trees.h"

/// Bodies wake by squares of this size, so that those of a stack nearly always do so together.
#define WAKING_SQUARE 16.0

/// A body stays awake until it is this much further off, so that none goes back and forth.
#define LINGERING 1.25

enum {
    TICKS_TO_STIR = 30, ///< In which the ground under a body is built, so that no tick has to do that.
};

/// The tick at which it began to stir.
static const sp_component stirred_component = {.type = {.name = "Stirred", .size = sizeof(uint64_t)}};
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

void sp_rest_tree(sp_world *world, sp_entity root)
{
    for (sp_entity at = root; !sp_entity_is_null(at); at = sp_node_next(world, root, at)) {
        if (sp_body_can_fall(world, at)) {
            sp_rest_set(world, at, SP_REST_FAR, true);
        }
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
            if (makers[i] == &reasons_component && sp_has(world, q.entity, &sp_rigid_body_component)) {
                continue; // It has been seen.
            }
            sp_entity root = sp_tree_root_of(world, q.entity);
            bool may_rest = sp_tree_is_streamed(world, root) && sp_body_can_fall(world, q.entity);
            if (may_rest || reasons_of(world, q.entity) != 0) {
                sp_array_push(found, (sleeper){q.entity, may_rest ? sp_node_id(world, root) : 0});
            }
        }
    }
}

/// Ordered, so that a tree takes the greatest of its bodies'.
typedef enum alertness {
    RESTING,
    STIRRING,
    AWAKE,
} alertness;

static alertness alertness_of(const sp_world *world, sp_entity body, const sp_waking *waking)
{
    double reach = sp_stream_settings_of(world)->wake_distance;
    sp_square square = sp_square_at(sp_transform_world_position(world, body), WAKING_SQUARE);
    double distance = sp_square_distance(square, WAKING_SQUARE, waking->eye);
    if (!(reasons_of(world, body) & SP_REST_FAR)) {
        return distance < reach * LINGERING ? AWAKE : RESTING;
    }
    if (distance >= reach) {
        return RESTING;
    }
    const uint64_t *since = sp_get(world, body, &stirred_component);
    bool is_ready = since && waking->ticks - *since >= TICKS_TO_STIR;
    return is_ready || waking->hurries || distance < reach / 3 ? AWAKE : STIRRING;
}

static void set_alertness(sp_world *world, sp_entity body, alertness level, uint64_t ticks)
{
    sp_rest_set(world, body, SP_REST_FAR, level != AWAKE);
    bool was_stirring = sp_has(world, body, &stirred_component);
    if (level == STIRRING && !was_stirring) {
        sp_add(world, body, &stirred_component, &ticks);
        sp_add(world, body, &sp_stirring_component, NULL);
    } else if (level != STIRRING && was_stirring) {
        sp_remove(world, body, &stirred_component);
        sp_remove(world, body, &sp_stirring_component);
    }
}

void sp_rest_far_bodies(sp_world *world, const sp_waking *waking)
{
    sleepers all = {0};
    sp_map by_root = {0};
    list_sleepers(world, &all);
    SP_EACH (const sleeper, s, &all) {
        if (s->root == 0) {
            continue;
        }
        alertness level = sp_map_find(waking->held, s->root) ? AWAKE : alertness_of(world, s->entity, waking);
        const uint64_t *known = sp_map_find(&by_root, s->root);
        if (level > (known ? *known : RESTING)) {
            sp_map_put(&by_root, s->root, level);
        }
    }
    SP_EACH (const sleeper, s, &all) {
        const uint64_t *known = s->root != 0 ? sp_map_find(&by_root, s->root) : &(uint64_t){AWAKE};
        set_alertness(world, s->entity, known ? (alertness)*known : RESTING, waking->ticks);
    }
    sp_map_deinit(&by_root);
    sp_array_deinit(&all);
}
