#include "game/zone/zone.h"

#include "city/district.h"
#include "core/text.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/density.h"
#include "game/player/player.h"
#include "scene/node.h"
#include "scene/transform.h"

/// Streets are often borders. Someone stays in a zone until they are this far out of it, in metres.
#define BORDER_MARGIN 4.0

enum {
    TICKS_BETWEEN_LOOKS = 6,
};

void sp_zone_outline(const sp_world *world, sp_entity zone, sp_ring *outline)
{
    const sp_named_zone *named = sp_get(world, zone, &sp_named_zone_component);
    const sp_district *district = sp_get(world, zone, &sp_district_component);
    outline->count = 0;
    if (district && district->outline.count >= 3) {
        sp_pose pose = sp_transform_world_pose(world, zone);
        SP_EACH (const sp_vec2, corner, &district->outline) {
            sp_array_push(outline, sp_on_plan(sp_pose_apply(&pose, sp_at_height(*corner, 0))));
        }
    } else if (named) {
        sp_array_push(outline, named->min);
        sp_array_push(outline, (sp_vec2){named->max.x, named->min.y});
        sp_array_push(outline, named->max);
        sp_array_push(outline, (sp_vec2){named->min.x, named->max.y});
    }
}

static bool holds(sp_ring *outline, sp_vec2 point)
{
    return sp_region_contains(&(sp_region){.raw = {outline, 1, 0}}, point);
}

sp_entity sp_zone_at(const sp_world *world, sp_vec3 point)
{
    sp_entity found = SP_NO_ENTITY;
    double least = INFINITY;
    sp_ring outline = {0};
    for (sp_query q = SP_QUERY(world, &sp_named_zone_component); sp_query_next(&q);) {
        sp_zone_outline(world, q.entity, &outline);
        double area = fabs(sp_ring_area(outline.items, outline.count));
        double rank = ((const sp_named_zone *)q.items[0])->type == SP_ZONE_INTERIOR ? -1 / area : area;
        bool is_earlier = rank == least && sp_node_of(world, q.entity)->order < sp_node_of(world, found)->order;
        if (area > 0 && (rank < least || is_earlier) && holds(&outline, sp_on_plan(point))) {
            least = rank;
            found = q.entity;
        }
    }
    sp_array_deinit(&outline);
    return found;
}

sp_entity sp_zone_current(const sp_world *world)
{
    return sp_node_find(world, sp_whereabouts_of(world)->zone);
}

const char *sp_zone_get_name(const sp_world *world, sp_entity zone)
{
    const sp_named_zone *named = sp_get(world, zone, &sp_named_zone_component);
    if (!named) {
        return "";
    }
    return sp_is_empty(named->name) ? sp_node_tag(world, zone) : named->name;
}

bool sp_zone_forces_weather(const sp_world *world, sp_weather_state *state)
{
    sp_zone_weather weather = sp_whereabouts_of(world)->weather;
    if (weather != SP_ZONE_USUAL_WEATHER) {
        *state = (sp_weather_state)(weather - 1);
    }
    return weather != SP_ZONE_USUAL_WEATHER;
}

static void tell_traffic(sp_world *world)
{
    sp_density_patches_clear(world);
    for (sp_query q = SP_QUERY(world, &sp_named_zone_component); sp_query_next(&q);) {
        double traffic = ((const sp_named_zone *)q.items[0])->traffic;
        if (traffic != 1) {
            sp_zone_outline(world, q.entity, sp_density_patch_add(world, traffic));
        }
    }
}

static bool is_just_outside(const sp_world *world, sp_entity zone, sp_vec2 point)
{
    sp_ring outline = {0};
    sp_zone_outline(world, zone, &outline);
    bool is_near = false;
    for (size_t i = 0; i < outline.count; i++) {
        sp_vec2 next = outline.items[(i + 1) % outline.count];
        is_near = is_near || sp_vec2_distance_to_segment(outline.items[i], next, point) < BORDER_MARGIN;
    }
    is_near = is_near && !holds(&outline, point);
    sp_array_deinit(&outline);
    return is_near;
}

static void follow_player(sp_world *world, sp_entity player)
{
    sp_vec3 position = sp_transform_world_position(world, player);
    sp_entity zone = sp_zone_current(world);
    if (!sp_has(world, zone, &sp_named_zone_component) || !is_just_outside(world, zone, sp_on_plan(position))) {
        zone = sp_zone_at(world, position);
    }
    sp_whereabouts *whereabouts = sp_resource_modify(world, &sp_whereabouts_resource);
    const sp_named_zone *named = sp_get(world, zone, &sp_named_zone_component);
    if (!sp_world_is_interior(world)) {
        whereabouts->weather = named ? named->weather : SP_ZONE_USUAL_WEATHER;
    }
    sp_zone_change change = {sp_node_id(world, zone), whereabouts->zone, (char *)sp_zone_get_name(world, zone)};
    if (change.zone != change.previous) {
        whereabouts->zone = change.zone;
        whereabouts->seconds = 0;
        sp_event_emit(world, &sp_zone_entered_event, &change);
    }
}

void sp_zones_update(sp_world *world, const sp_tick *tick)
{
    tell_traffic(world);
    sp_entity player = sp_player_find(world);
    if (sp_entity_is_null(player) || sp_worlds_shown(world) != world) {
        return;
    }
    if (sp_whereabouts_of(world)->zone != 0) {
        ((sp_whereabouts *)sp_resource_modify(world, &sp_whereabouts_resource))->seconds += tick->dt;
    }
    if (sp_simulation_of(world)->tick % TICKS_BETWEEN_LOOKS == 0) {
        follow_player(world, player);
    }
}

static void get_current(sp_call *call)
{
    call->out[0].entity = sp_zone_current(call->world);
    call->out[1].text = sp_zone_get_name(call->world, call->out[0].entity);
}

SP_FUNCTION(zone_at, out[0].entity = sp_zone_at(call->world, in[0].vec3), .name = "Zone.At", .cost = 300,
            .doc = "The smallest NamedZone that holds a point.", .params = {{"position", SP_SLOT_VEC3}},
            .results = {{"zone", SP_SLOT_ENTITY, .optional = true}});

SP_FUNCTION(current, get_current(call), .name = "Zone.Current", .doc = "The one that the player is in.",
            .results = {{"zone", SP_SLOT_ENTITY, .optional = true}, {"name", SP_SLOT_TEXT}});

const sp_function *const sp_zone_functions[] = {&zone_at, &current, NULL};
