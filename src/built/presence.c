#include "built/presence.h"

#include "built/tally.h"
#include "ecs/changes.h"
#include "ecs/query.h"
#include "physics/body.h"
#include "scene/camera.h"
#include "scene/placement.h"
#include "scene/transform.h"

/// Longer than a site takes to be ordered and built.
#define SECONDS_AHEAD 0.7
#define FURTHEST_AHEAD 100.0

const sp_component sp_stirring_component = {.type = {.name = "Stirring"}, .tracked = true};

static const sp_component *const followed[] = {
    &sp_placement_component, &sp_rigid_body_component, &sp_walker_component,
    &sp_dormant_component,   &sp_stirring_component,
};

typedef struct presence {
    sp_tally now, soon;
    sp_change_cursor cursors[SP_COUNT(followed)];
    bool has_own_eye;
    sp_vec3 own_eye;
} presence;

static void deinit_presence(void *resource)
{
    sp_tally_deinit(&((presence *)resource)->now);
    sp_tally_deinit(&((presence *)resource)->soon);
}

static const sp_resource presence_resource = {.type = {.size = sizeof(presence)}, .deinit = deinit_presence};

static void leave(sp_world *world, sp_entity entity, const sp_component *component);

/// Each is the span that the entity counts in: of `now`, and of `soon`.
static const sp_component standing_component = {.type = {.name = "Standing", .size = sizeof(sp_span)},
                                                .on_remove = leave};
static const sp_component heading_component = {.type = {.name = "Heading", .size = sizeof(sp_span)},
                                               .on_remove = leave};

static sp_tally *tally_of(sp_world *world, const sp_component *component)
{
    presence *p = sp_resource_modify(world, &presence_resource);
    return component == &standing_component ? &p->now : &p->soon;
}

static void leave(sp_world *world, sp_entity entity, const sp_component *component)
{
    sp_tally_count(tally_of(world, component), *(const sp_span *)sp_get(world, entity, component), false);
}

static void occupy(sp_world *world, sp_entity entity, const sp_component *component, sp_vec3 from, sp_vec3 to)
{
    sp_bounds way = sp_bounds_join((sp_bounds){from, from}, (sp_bounds){to, to});
    sp_span now = sp_span_of(&way, SP_BODY_REACH);
    const sp_span *before = sp_get(world, entity, component);
    if (!before || !sp_span_equal(*before, now)) {
        sp_tally_count(tally_of(world, component), now, true);
        sp_remove(world, entity, component);
        sp_add(world, entity, component, &now);
    }
}

static void follow(sp_world *world, sp_entity entity)
{
    const sp_placement *placement =
        sp_body_can_fall(world, entity) ? sp_get(world, entity, &sp_placement_component) : NULL;
    bool is_awake = placement && !sp_has(world, entity, &sp_dormant_component);
    if (is_awake) {
        occupy(world, entity, &standing_component, placement->pose.position, placement->pose.position);
    } else {
        sp_remove(world, entity, &standing_component);
    }
    if (is_awake || (placement && sp_has(world, entity, &sp_stirring_component))) {
        const sp_rigid_body *body = sp_get(world, entity, &sp_rigid_body_component);
        sp_vec3 ahead =
            sp_vec3_limit(sp_vec3_scale(body ? body->velocity : (sp_vec3){0, 0, 0}, SECONDS_AHEAD), FURTHEST_AHEAD);
        occupy(world, entity, &heading_component, placement->pose.position,
               sp_vec3_add(placement->pose.position, ahead));
    } else {
        sp_remove(world, entity, &heading_component);
    }
}

uint32_t sp_presence_update(sp_world *world)
{
    presence *p = sp_resource_modify(world, &presence_resource);
    for (size_t i = 0; i < SP_COUNT(followed); i++) {
        for (sp_entity entity; sp_changes_next(world, followed[i], &p->cursors[i], &entity);) {
            follow(world, entity);
        }
    }
    return p->now.revision + p->soon.revision;
}

sp_bounds sp_presence_bounds(const sp_world *world)
{
    const presence *p = sp_resource_get(world, &presence_resource);
    return p ? sp_tally_bounds(&p->soon) : SP_BOUNDS_EMPTY;
}

bool sp_presence_touches(const sp_world *world, const sp_bounds *bounds)
{
    const presence *p = sp_resource_get(world, &presence_resource);
    return p && sp_tally_meets(&p->now, sp_span_of(bounds, 0));
}

bool sp_presence_nears(const sp_world *world, const sp_bounds *bounds)
{
    const presence *p = sp_resource_get(world, &presence_resource);
    return p && sp_tally_meets(&p->soon, sp_span_of(bounds, 0));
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
