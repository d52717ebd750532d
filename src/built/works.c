#include "built/works.h"

#include "built/presence.h"
#include "core/hash.h"
#include "core/tasks.h"
#include "ecs/pool.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/world_assets.h"

#include <stdatomic.h>

enum {
    TICKS_TO_BUILD = 20,
    MOST_ORDERS_WHILE_BROWSING = 96,
};

#define SURVEY_STRIDE 8.0 ///< How far the eye moves before levels are chosen again.

/// A level is kept until the eye is this much further off than its reach, so that nothing flickers at the boundary.
#define LINGERING 1.15

typedef struct order {
    sp_task task;
    sp_blueprint *blueprint;
    sp_structure structure;
    atomic_bool is_cancelled;
    sp_entity site;
    int level;
    uint64_t due;
} order;

typedef struct site_state {
    double next_look; ///< Its level holds until the eye has travelled this far in all.
    bool is_surveyed, is_stale, is_touched, is_neared;
    int level, wanted;
    sp_site site;
    order *pending;
    sp_asset_id model;
    size_t bytes;
} site_state;

typedef struct request {
    sp_entity site;
    double distance;
} request;

typedef struct works {
    sp_assets *assets;
    sp_tasks *tasks;
    SP_ARRAY(order *) orders;   ///< In the order given.
    SP_ARRAY(request) requests; ///< With the nearest last.
    SP_ARRAY(bool) holds_model; ///< By handle.
    uint64_t ticks, raised;
    sp_vec3 eye, surveyed_eye;
    double travelled; ///< By the eye, from survey to survey.
    uint32_t surveyed_presence;
    bool needs_survey;
} works;

static void destroy_order(order *given)
{
    given->blueprint->destroy(given->blueprint);
    sp_structure_deinit(&given->structure);
    free(given);
}

static void deinit_works(void *resource)
{
    works *w = resource;
    if (w->tasks) {
        sp_tasks_destroy(w->tasks);
    }
    SP_EACH (order *, given, &w->orders) {
        destroy_order(*given);
    }
    for (sp_asset_id id = 0; id < w->holds_model.count; id++) {
        if (w->holds_model.items[id]) {
            sp_assets_drop_model(w->assets, id);
        }
    }
    sp_array_deinit(&w->orders);
    sp_array_deinit(&w->requests);
    sp_array_deinit(&w->holds_model);
}

static const sp_resource works_resource = {.type = {.size = sizeof(works)}, .deinit = deinit_works};

static works *works_of(sp_world *world)
{
    sp_assets *assets = sp_world_assets(world); // Asked for first, so that a world's own outlast the works.
    works *w = sp_resource_modify(world, &works_resource);
    if (!w->tasks) {
        w->assets = assets;
        w->tasks = sp_tasks_create_beside_play();
    }
    return w;
}

static void hold_model(works *w, site_state *state, sp_asset_id model)
{
    if (state->model != SP_NO_ASSET) {
        sp_assets_drop_model(w->assets, state->model);
        w->holds_model.items[state->model] = false;
    }
    state->model = model;
    if (model >= w->holds_model.count) {
        sp_array_resize(&w->holds_model, (size_t)model + 1);
    }
    w->holds_model.items[model] = model != SP_NO_ASSET;
}

static void cancel(site_state *state)
{
    if (state->pending) {
        atomic_store(&state->pending->is_cancelled, true);
        state->pending = NULL;
    }
}

static void close_site(sp_world *world, sp_entity entity, const sp_component *component)
{
    site_state *state = sp_modify(world, entity, component);
    cancel(state);
    hold_model(works_of(world), state, SP_NO_ASSET);
}

static const sp_component site_component = {
    .type = {.name = "Site", .size = sizeof(site_state)},
    .on_remove = close_site,
};

sp_entity sp_site_open(sp_world *world, sp_entity parent, const char *tag, const sp_site *site)
{
    sp_id id = sp_hash_combine(sp_hash_combine(sp_node_id(world, parent), sp_hash_text(tag)), site->key);
    sp_entity entity = sp_node_spawn_transient_as(world, parent, tag, id);
    sp_add(world, entity, &site_component, &(site_state){.site = *site, .level = SP_NOT_BUILT});
    works_of(world)->needs_survey = true;
    return entity;
}

void sp_site_change(sp_world *world, sp_entity entity, const sp_site *site, bool is_stale)
{
    site_state *state = sp_modify(world, entity, &site_component);
    if (!state) {
        return;
    }
    state->site = *site;
    state->is_surveyed = false;
    if (is_stale) {
        state->is_stale = true;
        cancel(state);
    }
    works_of(world)->needs_survey = true;
}

const sp_site *sp_site_of(const sp_world *world, sp_entity entity)
{
    const site_state *state = sp_get(world, entity, &site_component);
    return state ? &state->site : NULL;
}

int sp_site_level(const sp_world *world, sp_entity entity)
{
    const site_state *state = sp_get(world, entity, &site_component);
    return state ? state->level : SP_NOT_BUILT;
}

size_t sp_site_bytes(const sp_world *world, sp_entity entity)
{
    const site_state *state = sp_get(world, entity, &site_component);
    return state ? state->bytes : 0;
}

bool sp_works_are_awaited(const sp_world *world, sp_entity root)
{
    for (sp_entity e = root; !sp_entity_is_null(e); e = sp_node_next(world, root, e)) {
        const site_state *state = sp_get(world, e, &site_component);
        if (state && state->level == SP_NOT_BUILT && (!state->is_surveyed || state->wanted != SP_NOT_BUILT)) {
            return true;
        }
    }
    return false;
}

static void carry_out(sp_task *task)
{
    order *given = (order *)task;
    if (!atomic_load(&given->is_cancelled)) {
        given->blueprint->build(given->blueprint, &given->structure);
        sp_structure_complete(&given->structure);
    }
}

static void give_order(sp_world *world, works *w, sp_entity site, uint64_t due)
{
    site_state *state = sp_modify(world, site, &site_component);
    cancel(state);
    order *given = sp_new(order);
    *given = (order){.task.run = carry_out, .site = site, .level = state->wanted, .due = due};
    given->blueprint = state->site.draft(world, site, state->wanted);
    state->pending = given;
    sp_array_push(&w->orders, given);
    sp_tasks_post(w->tasks, &given->task);
}

static void put_up(sp_world *world, works *w, sp_entity site, sp_structure *structure, int level)
{
    size_t bytes = 0;
    SP_EACH (const sp_geometry, geometry, &structure->model.geometries) {
        bytes += geometry->vertices.count * sizeof(sp_vertex) + geometry->indices.count * sizeof(uint32_t);
    }
    sp_asset_id model = sp_structure_raise(structure, world, site);
    site_state *state = sp_modify(world, site, &site_component);
    hold_model(w, state, model);
    state->level = level;
    state->bytes = bytes;
    state->is_stale = false;
    state->pending = NULL;
    if (state->site.on_raise) {
        state->site.on_raise(world, site, level);
    }
}

static void collect_due(sp_world *world, works *w, bool all)
{
    size_t kept = 0;
    for (size_t i = 0; i < w->orders.count; i++) {
        order *given = w->orders.items[i];
        if (!all && given->due > w->ticks) {
            w->orders.items[kept++] = given;
            continue;
        }
        sp_tasks_finish(w->tasks, &given->task);
        if (!atomic_load(&given->is_cancelled)) {
            put_up(world, w, given->site, &given->structure, given->level);
            w->raised++;
        }
        destroy_order(given);
    }
    w->orders.count = kept;
}

static int level_at(const site_state *state, double distance)
{
    int held = state->pending ? state->pending->level : state->level;
    for (int level = 0; level < SP_MAX_SITE_LEVELS && state->site.reaches[level] > 0; level++) {
        if (distance < state->site.reaches[level] * (held != SP_NOT_BUILT && level >= held ? LINGERING : 1)) {
            return level;
        }
    }
    return SP_NOT_BUILT;
}

static int compare_far_to_near(const void *left, const void *right)
{
    const request *a = left;
    const request *b = right;
    if (a->distance != b->distance) {
        return a->distance > b->distance ? -1 : 1;
    }
    return (a->site.index > b->site.index) - (a->site.index < b->site.index);
}

/// How far the eye can move before level_at might answer differently.
static double slack_at(const site_state *state, double distance)
{
    double slack = INFINITY;
    for (int level = 0; level < SP_MAX_SITE_LEVELS && state->site.reaches[level] > 0; level++) {
        double reach = state->site.reaches[level];
        slack = sp_lesser(slack, sp_lesser(fabs(distance - reach), fabs(distance - reach * LINGERING)));
    }
    return slack;
}

/// Chooses the site's level, and lists it if it needs work: with a distance below 0, if that cannot wait.
static void look_at(works *w, sp_entity site, site_state *state)
{
    double distance = sp_bounds_distance(&state->site.bounds, w->eye);
    state->wanted = state->is_neared ? 0 : level_at(state, distance);
    state->is_surveyed = true;
    if (state->pending && state->pending->level != state->wanted) {
        cancel(state);
    }
    bool is_outdated = state->wanted != state->level || (state->is_stale && state->wanted != SP_NOT_BUILT);
    bool is_urgent = state->is_touched || (state->is_stale && state->level == 0 && !state->site.is_only_seen);
    if (is_outdated && (is_urgent || !state->pending)) {
        double rank = state->is_neared ? 0 : distance;
        sp_array_push(&w->requests, (request){site, is_urgent ? -1 : rank});
    }
    state->next_look = is_outdated || state->is_neared ? 0 : w->travelled + slack_at(state, distance);
}

static void survey(sp_world *world, works *w, bool bodies_moved)
{
    w->requests.count = 0;
    w->travelled += sp_vec3_distance(w->eye, w->surveyed_eye);
    sp_bounds peopled = sp_presence_bounds(world);
    const sp_pool *pool = sp_world_pool(world, &site_component);
    for (uint32_t row = 0; row < pool->count; row++) {
        site_state *state = sp_pool_row(pool, row);
        if (bodies_moved || !state->is_surveyed) {
            const sp_bounds *bounds = &state->site.bounds;
            state->is_neared = sp_bounds_meet_on_plan(bounds, &peopled) && !state->site.is_only_seen &&
                               sp_presence_nears(world, bounds);
            state->is_touched = state->is_neared && sp_presence_touches(world, bounds);
        }
        if (!state->is_surveyed || state->is_neared || w->travelled >= state->next_look) {
            look_at(w, (sp_entity){pool->owners[row], sp_pool_owner_entry(pool, pool->owners[row])->generation}, state);
        }
    }
    if (w->requests.count > 1) {
        qsort(w->requests.items, w->requests.count, sizeof(request), compare_far_to_near);
    }
    w->surveyed_eye = w->eye;
    w->needs_survey = false;
}

/// Returns the cost.
static int grant(sp_world *world, works *w, sp_entity site, bool at_once)
{
    site_state *state = sp_modify(world, site, &site_component);
    if (!state) {
        return 0;
    }
    int cost = state->site.cost >> (state->wanted == SP_NOT_BUILT ? 1 : state->wanted);
    if (state->wanted == SP_NOT_BUILT) {
        put_up(world, w, site, &(sp_structure){0}, SP_NOT_BUILT);
    } else if (at_once && state->pending) {
        state->pending->due = w->ticks;
    } else {
        give_order(world, w, site, w->ticks + (at_once ? 0 : TICKS_TO_BUILD));
    }
    return cost > 1 ? cost : 1;
}

static void keep_surveyed(sp_world *world, works *w, const sp_tick *tick)
{
    sp_placement_update(world, tick);
    uint32_t presence = sp_presence_update(world);
    bool bodies_moved = presence != w->surveyed_presence;
    w->surveyed_presence = presence;
    w->eye = sp_presence_eye(world);
    if (w->needs_survey || bodies_moved || sp_vec3_distance(w->eye, w->surveyed_eye) > SURVEY_STRIDE) {
        survey(world, w, bodies_moved);
    }
}

static void update(sp_world *world, const sp_tick *tick, bool hurries)
{
    works *w = works_of(world);
    keep_surveyed(world, w, tick);
    for (int spent = 0; w->requests.count > 0; w->requests.count--) {
        request nearest = w->requests.items[w->requests.count - 1];
        bool at_once = hurries || nearest.distance < 0;
        if (!at_once && spent >= SP_WORK_PER_TICK) {
            break;
        }
        spent += grant(world, w, nearest.site, at_once);
    }
    if (hurries) {
        sp_tasks_help(w->tasks);
    }
    collect_due(world, w, hurries);
    sp_placement_update(world, tick);
}

void sp_works_browse(sp_world *world)
{
    if (!sp_works_exist(world)) {
        return;
    }
    works *w = works_of(world);
    keep_surveyed(world, w, NULL);
    for (; w->requests.count > 0 && w->orders.count < MOST_ORDERS_WHILE_BROWSING; w->requests.count--) {
        grant(world, w, w->requests.items[w->requests.count - 1].site, false);
    }
    SP_EACH (order *, given, &w->orders) {
        (*given)->due = sp_tasks_is_done(w->tasks, &(*given)->task) ? w->ticks : UINT64_MAX;
    }
    collect_due(world, w, false);
    sp_placement_update(world, NULL);
}

bool sp_works_exist(const sp_world *world)
{
    return sp_resource_get(world, &works_resource) != NULL;
}

bool sp_works_are_busy(const sp_world *world)
{
    const works *w = sp_resource_get(world, &works_resource);
    return w && (w->needs_survey || w->requests.count + w->orders.count > 0);
}

static bool has_jumped(const sp_world *world)
{
    const works *w = sp_resource_get(world, &works_resource);
    return w && sp_vec3_distance(sp_presence_eye(world), w->eye) > SP_LEAST_JUMP;
}

void sp_works_update(sp_world *world, const sp_tick *tick)
{
    if (sp_works_exist(world)) {
        works_of(world)->ticks += tick != NULL;
        update(world, tick, !tick || has_jumped(world));
    }
}

void sp_works_follow_jump(sp_world *world, const sp_tick *tick)
{
    if (has_jumped(world)) {
        update(world, tick, true);
    }
}

sp_works_stats sp_works_stats_of(const sp_world *world)
{
    const works *w = sp_resource_get(world, &works_resource);
    sp_works_stats stats = {.raised = w ? w->raised : 0};
    for (sp_query q = SP_QUERY(world, &site_component); sp_query_next(&q);) {
        const site_state *state = q.items[0];
        stats.sites++;
        stats.standing += state->level != SP_NOT_BUILT;
        stats.under_way += state->pending != NULL;
        stats.bytes += state->bytes;
    }
    return stats;
}
