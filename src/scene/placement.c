#include "scene/placement.h"

#include "ecs/changes.h"
#include "ecs/pool.h"
#include "scene/node.h"
#include "scene/transform.h"

enum {
    ENTITIES_PER_JOB = 1024,
};

static const sp_placement placement_defaults = {
    .pose = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
    .previous = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
    .moved_tick = -1,
};

const sp_component sp_placement_component = {
    .type = {.name = "Placement", .size = sizeof(sp_placement), .defaults = &placement_defaults},
    .tracked = true,
};

const sp_component sp_hidden_component = {
    .type = {.name = "Hidden", .doc = "The entity and its descendants are not drawn. They still collide."},
    .tracked = true,
};

const sp_component sp_culled_component = {.type = {.name = "Culled"}, .tracked = true};

typedef struct updater {
    sp_change_cursor transform_changes, hidden_changes, culled_changes;
    sp_entities changed;
    SP_ARRAY(sp_entities) moved; ///< One list for each job.
    SP_ARRAY(bool) dirty;        ///< By entity index: whether it is in `changed`.
    const sp_pool *nodes, *transforms, *placements, *hidden, *culled;
    int tick;
} updater;

static void deinit_updater(void *resource)
{
    updater *u = resource;
    SP_EACH (sp_entities, list, &u->moved) {
        sp_array_deinit(list);
    }
    sp_array_deinit(&u->moved);
    sp_array_deinit(&u->changed);
    sp_array_deinit(&u->dirty);
}

static const sp_resource updater_resource = {.type = {.size = sizeof(updater)}, .deinit = deinit_updater};

static void mark_changed(updater *u, const sp_world *world, const sp_component *component, sp_change_cursor *cursor)
{
    for (sp_entity entity; sp_changes_next(world, component, cursor, &entity);) {
        if (entity.index >= u->dirty.count) {
            sp_array_resize(&u->dirty, (size_t)entity.index + 1);
        }
        if (!u->dirty.items[entity.index]) {
            u->dirty.items[entity.index] = true;
            sp_array_push(&u->changed, entity);
        }
    }
}

static bool has_changed_ancestor(const updater *u, const sp_node *node)
{
    for (; node && !sp_entity_is_null(node->parent); node = sp_pool_get(u->nodes, node->parent)) {
        if (node->parent.index < u->dirty.count && u->dirty.items[node->parent.index]) {
            return true;
        }
    }
    return false;
}

/// Returns whether anything that a follower can see has changed.
static inline bool place(sp_placement *placement, const sp_pose *pose, bool hidden, bool jumped, int tick)
{
    // Most that are placed have changed position, and the first test spares them a call.
    bool moved = pose->position.x != placement->pose.position.x || !sp_pose_equal(pose, &placement->pose);
    bool changed = moved || jumped || !placement->placed || hidden != placement->hidden;
    if (jumped || !placement->placed) {
        placement->previous = *pose;
    } else if (moved && placement->moved_tick != tick) {
        placement->previous = placement->pose;
    }
    if (moved && placement->placed) {
        placement->moved_tick = tick;
    }
    placement->pose = *pose;
    placement->hidden = hidden;
    placement->placed = true;
    placement->jumped = false;
    return changed;
}

static inline bool hides_itself(const updater *u, sp_entity entity)
{
    return (u->hidden->count > 0 && sp_pool_find(u->hidden, entity)) ||
           (u->culled->count > 0 && sp_pool_find(u->culled, entity));
}

static void place_tree(const updater *u, sp_entity entity, bool jumped, sp_entities *moved)
{
    const sp_transform *transform = sp_pool_get(u->transforms, entity);
    sp_placement *placement = sp_pool_get(u->placements, entity);
    if (!transform || !placement) {
        return;
    }
    const sp_node *node = sp_pool_get(u->nodes, entity);
    const sp_placement *parent = node ? sp_pool_get(u->placements, node->parent) : NULL;
    sp_pose pose = parent ? sp_pose_combine(&parent->pose, &transform->local) : transform->local;
    bool hidden = (parent && parent->hidden) || hides_itself(u, entity);
    jumped = jumped || placement->jumped;
    if (place(placement, &pose, hidden, jumped, u->tick)) {
        sp_array_push(moved, entity);
    }
    for (sp_entity child = node ? node->first_child : SP_NO_ENTITY; !sp_entity_is_null(child);
         child = ((const sp_node *)sp_pool_get(u->nodes, child))->next_sibling) {
        place_tree(u, child, jumped, moved);
    }
}

/// What place_tree comes to for an entity with neither parent nor children, as most that move are.
static void place_alone(const updater *u, sp_entity entity, sp_entities *moved)
{
    const sp_transform *transform = sp_pool_get(u->transforms, entity);
    sp_placement *placement = sp_pool_get(u->placements, entity);
    bool hidden = hides_itself(u, entity);
    if (transform && placement && place(placement, &transform->local, hidden, placement->jumped, u->tick)) {
        sp_array_push(moved, entity);
    }
}

/// Starts only from those with no changed ancestor, whose trees do not overlap.
static void place_changed(void *context, size_t first, size_t end)
{
    const updater *u = context;
    sp_entities moved = u->moved.items[first / ENTITIES_PER_JOB]; // Local, since neighbouring lists share a cache line.
    for (size_t i = first; i < end; i++) {
        sp_entity entity = u->changed.items[i];
        const sp_node *node = sp_pool_get(u->nodes, entity);
        if (node && sp_entity_is_null(node->parent) && sp_entity_is_null(node->first_child)) {
            place_alone(u, entity, &moved);
        } else if (!has_changed_ancestor(u, node)) {
            place_tree(u, entity, false, &moved);
        }
    }
    u->moved.items[first / ENTITIES_PER_JOB] = moved;
}

void sp_placement_update(sp_world *world, const sp_tick *tick)
{
    updater *u = sp_resource_modify(world, &updater_resource);
    sp_pool *placements = sp_world_pool(world, &sp_placement_component);
    u->placements = placements;
    u->nodes = sp_world_pool(world, &sp_node_component);
    u->transforms = sp_world_pool(world, &sp_transform_component);
    u->hidden = sp_world_pool(world, &sp_hidden_component);
    u->culled = sp_world_pool(world, &sp_culled_component);
    u->tick = sp_simulation_of(world)->tick + 1;

    mark_changed(u, world, &sp_transform_component, &u->transform_changes);
    mark_changed(u, world, &sp_hidden_component, &u->hidden_changes);
    mark_changed(u, world, &sp_culled_component, &u->culled_changes);

    size_t job_count = u->changed.count / ENTITIES_PER_JOB + 1;
    if (job_count > u->moved.count) {
        sp_array_resize(&u->moved, job_count);
    }
    sp_jobs_for(tick ? tick->jobs : NULL, u->changed.count, ENTITIES_PER_JOB, place_changed, u);
    SP_EACH (sp_entities, list, &u->moved) {
        SP_EACH (sp_entity, entity, list) {
            sp_changes_record(world, placements, *entity);
        }
        list->count = 0;
    }
    SP_EACH (sp_entity, entity, &u->changed) {
        u->dirty.items[entity->index] = false;
    }
    u->changed.count = 0;
}

void sp_placement_jump(sp_world *world, sp_entity entity)
{
    sp_placement *placement = sp_pool_get(sp_world_pool(world, &sp_placement_component), entity);
    if (placement) {
        placement->jumped = true;
        sp_modify(world, entity, &sp_transform_component);
    }
}

sp_pose sp_placement_blend(const sp_placement *placement, int finished_ticks, double alpha)
{
    if (placement->moved_tick != finished_ticks) {
        return placement->pose;
    }
    return sp_pose_lerp(&placement->previous, &placement->pose, alpha);
}
