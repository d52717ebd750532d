#include "built/presence.h"

#include "core/map.h"
#include "ecs/changes.h"
#include "ecs/query.h"
#include "physics/body.h"
#include "scene/camera.h"
#include "scene/placement.h"
#include "scene/transform.h"

#include <string.h>

#define SQUARE_SIZE 32.0

/// Further than a bus reaches from its middle, and than anything drives in a tick.
#define BODY_REACH 12.0

/// Squares of the plan, from the first to the last.
typedef struct span {
    int first_x, first_z, last_x, last_z;
} span;

static const sp_component *const followed[] = {
    &sp_placement_component,
    &sp_rigid_body_component,
    &sp_walker_component,
    &sp_dormant_component,
};

typedef struct presence {
    sp_map bodies_by_square;
    span whole; ///< Round every square that has any.
    uint32_t revision, measured_revision;
    sp_change_cursor cursors[SP_COUNT(followed)];
    bool has_own_eye;
    sp_vec3 own_eye;
} presence;

static void deinit_presence(void *resource)
{
    sp_map_deinit(&((presence *)resource)->bodies_by_square);
}

static const sp_resource presence_resource = {.type = {.size = sizeof(presence)}, .deinit = deinit_presence};

static int square_of(double coordinate)
{
    return (int)floor(sp_clamp(coordinate, -SP_WORLD_LIMIT, SP_WORLD_LIMIT) / SQUARE_SIZE);
}

static span span_of(sp_vec3 min, sp_vec3 max, double margin)
{
    return (span){square_of(min.x - margin), square_of(min.z - margin), square_of(max.x + margin),
                  square_of(max.z + margin)};
}

static uint64_t key_of(int x, int z)
{
    const int offset = 1 << 30;
    return (uint64_t)(x + offset) << 32 | (uint32_t)(z + offset);
}

static void count(presence *p, span squares, bool arrives)
{
    for (int z = squares.first_z; z <= squares.last_z; z++) {
        for (int x = squares.first_x; x <= squares.last_x; x++) {
            uint64_t *bodies = sp_map_find(&p->bodies_by_square, key_of(x, z));
            if (!bodies) {
                sp_map_put(&p->bodies_by_square, key_of(x, z), 1);
                p->revision++;
            } else if (arrives) {
                ++*bodies;
            } else if (--*bodies == 0) {
                sp_map_remove(&p->bodies_by_square, key_of(x, z));
                p->revision++;
            }
        }
    }
}

static void leave(sp_world *world, sp_entity entity, const sp_component *component)
{
    count(sp_resource_modify(world, &presence_resource), *(const span *)sp_get(world, entity, component), false);
}

static const sp_component standing_component = {.type = {.name = "Standing", .size = sizeof(span)}, .on_remove = leave};

static bool can_fall(const sp_world *world, sp_entity entity)
{
    return sp_body_can_fall(world, entity) && !sp_has(world, entity, &sp_dormant_component);
}

static void follow(sp_world *world, presence *p, sp_entity entity)
{
    const sp_placement *placement = can_fall(world, entity) ? sp_get(world, entity, &sp_placement_component) : NULL;
    if (!placement) {
        sp_remove(world, entity, &standing_component);
        return;
    }
    span now = span_of(placement->pose.position, placement->pose.position, BODY_REACH);
    const span *before = sp_get(world, entity, &standing_component);
    if (before && memcmp(before, &now, sizeof now) == 0) {
        return;
    }
    count(p, now, true);
    sp_remove(world, entity, &standing_component);
    sp_add(world, entity, &standing_component, &now);
}

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

static int greater(int a, int b)
{
    return a > b ? a : b;
}

uint32_t sp_presence_update(sp_world *world)
{
    presence *p = sp_resource_modify(world, &presence_resource);
    for (size_t i = 0; i < SP_COUNT(followed); i++) {
        for (sp_entity entity; sp_changes_next(world, followed[i], &p->cursors[i], &entity);) {
            follow(world, p, entity);
        }
    }
    if (p->measured_revision != p->revision) {
        p->measured_revision = p->revision;
        p->whole = (span){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
        for (sp_query q = SP_QUERY(world, &standing_component); sp_query_next(&q);) {
            const span *own = q.items[0];
            p->whole = (span){lesser(p->whole.first_x, own->first_x), lesser(p->whole.first_z, own->first_z),
                              greater(p->whole.last_x, own->last_x), greater(p->whole.last_z, own->last_z)};
        }
    }
    return p->revision;
}

static span overlap(span a, span b)
{
    return (span){greater(a.first_x, b.first_x), greater(a.first_z, b.first_z), lesser(a.last_x, b.last_x),
                  lesser(a.last_z, b.last_z)};
}

static bool any_body_within(const sp_world *world, span squares)
{
    for (sp_query q = SP_QUERY(world, &standing_component); sp_query_next(&q);) {
        span shared = overlap(squares, *(const span *)q.items[0]);
        if (shared.first_x <= shared.last_x && shared.first_z <= shared.last_z) {
            return true;
        }
    }
    return false;
}

bool sp_presence_touches(const sp_world *world, const sp_bounds *bounds)
{
    const presence *p = sp_resource_get(world, &presence_resource);
    if (!p || p->bodies_by_square.count == 0) {
        return false;
    }
    span squares = overlap(span_of(bounds->min, bounds->max, 0), p->whole);
    double area = fmax(squares.last_x - squares.first_x + 1, 0) * fmax(squares.last_z - squares.first_z + 1, 0);
    if (area > (double)sp_count(world, &standing_component)) {
        return any_body_within(world, squares);
    }
    for (int z = squares.first_z; area > 0 && z <= squares.last_z; z++) {
        for (int x = squares.first_x; x <= squares.last_x; x++) {
            if (sp_map_find(&p->bodies_by_square, key_of(x, z))) {
                return true;
            }
        }
    }
    return false;
}

sp_query sp_presence_bodies(const sp_world *world)
{
    return SP_QUERY(world, &standing_component);
}

sp_vec3 sp_presence_eye(const sp_world *world)
{
    const presence *p = sp_resource_get(world, &presence_resource);
    if (p && p->has_own_eye) {
        return p->own_eye;
    }
    if (sp_view_exists(world)) {
        return sp_view_blend(world, 1).position;
    }
    const sp_component *const likely[] = {&sp_camera_component, &sp_walker_component, &sp_rigid_body_component};
    for (size_t i = 0; i < SP_COUNT(likely); i++) {
        sp_query q = SP_QUERY(world, likely[i]);
        if (sp_query_next(&q)) {
            return sp_transform_world_position(world, q.entity);
        }
    }
    return (sp_vec3){0, 0, 0};
}

void sp_presence_set_eye(sp_world *world, sp_vec3 eye)
{
    presence *p = sp_resource_modify(world, &presence_resource);
    p->has_own_eye = true;
    p->own_eye = eye;
}
