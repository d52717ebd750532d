// Collecting and respawning. All pickups are gone through only a few times a second, to list those that are near.
#include "game/pickup/parts.h"

#include "core/text.h"
#include "ecs/changes.h"
#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/blip.h"
#include "game/common/combat.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/common/surroundings.h"
#include "game/player/player.h"
#include "game/sound/sound.h"
#include "physics/physics.h"

#define NEAR_RANGE 70.0   // m
#define STALE_RANGE 20.0  // m from where the list was made.
#define VEHICLE_REACH 8.0 // m; no part of one is further from its seats.

enum {
    TICKS_BETWEEN_SURVEYS = 15,
};

typedef struct survey {
    sp_entities near;
    sp_vec3 centre;
    sp_change_cursor changes;
} survey;

static void deinit_survey(void *resource)
{
    sp_array_deinit(&((survey *)resource)->near);
}

static const survey no_survey = {0};

static const sp_resource survey_resource = {.type = {.size = sizeof(survey), .defaults = &no_survey},
                                            .deinit = deinit_survey};

const sp_entities *sp_pickups_near(const sp_world *world)
{
    return &((const survey *)sp_resource_get(world, &survey_resource))->near;
}

static void match_blip(sp_world *world, sp_entity entity)
{
    const sp_pickup *pickup = sp_get(world, entity, &sp_pickup_component);
    sp_blip *blip = pickup ? sp_modify(world, entity, &sp_blip_component) : NULL;
    if (blip && (pickup->is_collected ? blip->is_visible : pickup->hid_blip)) {
        blip->is_visible = !pickup->is_collected;
        ((sp_pickup *)sp_modify(world, entity, &sp_pickup_component))->hid_blip = !blip->is_visible;
    }
}

static sp_collection describe(const sp_world *world, sp_entity entity, const sp_pickup *pickup)
{
    return (sp_collection){sp_node_id(world, entity), 0, pickup->type, pickup->value, pickup->weapon_name,
                           pickup->mission_id};
}

bool sp_pickup_collect(sp_world *world, sp_entity pickup, sp_entity collector)
{
    const sp_pickup *found = sp_get(world, pickup, &sp_pickup_component);
    if (!found || found->is_collected || !sp_node_of(world, collector) || sp_is_dead(world, collector)) {
        return false;
    }
    sp_collection what = describe(world, pickup, found);
    what.collector = sp_node_id(world, collector);
    if (!sp_pickup_apply(world, found, collector, &what)) {
        return false;
    }
    sp_event_emit(world, &sp_pickup_collected_event, &what);
    sp_one_shot chime = sp_one_shot_of(
        sp_is_empty(found->collect_sound) ? sp_pickup_nature_of(found->type)->sound : found->collect_sound, NULL);
    sp_event_emit(world, &sp_one_shot_event, &chime);
    sp_pickup *taken = sp_modify(world, pickup, &sp_pickup_component);
    taken->is_collected = true;
    taken->returns_at = taken->respawn_seconds > 0 ? sp_simulation_of(world)->seconds + taken->respawn_seconds : 0;
    match_blip(world, pickup);
    return true;
}

static void respawn_if_due(sp_world *world, sp_entity entity, const sp_pickup *pickup)
{
    if (pickup->is_collected && pickup->returns_at > 0 && sp_simulation_of(world)->seconds >= pickup->returns_at) {
        sp_pickup *back = sp_modify(world, entity, &sp_pickup_component);
        back->is_collected = false;
        back->returns_at = 0;
        match_blip(world, entity);
        sp_collection what = describe(world, entity, pickup);
        sp_event_emit(world, &sp_pickup_respawned_event, &what);
    }
}

/// Only on set ticks, so that a game that has been loaded goes on as it would have.
static void keep_house(sp_world *world)
{
    sp_entities gone = {0};
    for (sp_query q = SP_QUERY(world, &sp_pickup_component); sp_query_next(&q);) {
        const sp_pickup *pickup = q.items[0];
        respawn_if_due(world, q.entity, pickup);
        if (pickup->expires_at > 0 &&
            (pickup->is_collected || sp_simulation_of(world)->seconds >= pickup->expires_at)) {
            sp_array_push(&gone, q.entity);
        }
    }
    SP_EACH (const sp_entity, entity, &gone) {
        sp_world_delete_entity(world, *entity);
    }
    sp_array_deinit(&gone);
}

static bool is_near_player(const sp_world *world, sp_vec3 position, double reach)
{
    for (sp_query q = SP_QUERY(world, &sp_player_component); sp_query_next(&q);) {
        if (sp_vec3_distance(position, sp_transform_world_position(world, q.entity)) < reach) {
            return true;
        }
    }
    return false;
}

static void list_near(sp_world *world, survey *s)
{
    s->near.count = 0;
    s->centre = sp_surroundings_of(world)->focus;
    for (sp_query q = SP_QUERY(world, &sp_pickup_component); sp_query_next(&q);) {
        sp_vec3 position = sp_transform_world_position(world, q.entity);
        double reach = NEAR_RANGE + ((const sp_pickup *)q.items[0])->collect_radius;
        if (sp_vec3_distance(position, s->centre) < reach || is_near_player(world, position, reach)) {
            sp_array_push(&s->near, q.entity);
        }
    }
    sp_node_sort(world, &s->near);
}

static double distance_from(const sp_world *world, sp_entity collector, sp_vec3 point, double radius)
{
    sp_vec3 feet = sp_transform_world_position(world, collector);
    const sp_character *character = sp_get(world, collector, &sp_character_component);
    double height = character ? sp_clamp(point.y - feet.y, 0, character->height) : 0;
    double distance = sp_vec3_distance(point, sp_vec3_add_scaled(feet, SP_UP, height));
    sp_entity vehicle = character ? sp_seat_vehicle_of(world, collector) : collector;
    bool may_touch = !sp_entity_is_null(vehicle) && distance < radius + VEHICLE_REACH;
    return may_touch ? fmin(distance, sp_physics_distance(world, vehicle, point)) : distance;
}

static void gather(sp_world *world, const survey *s, sp_entity collector)
{
    if (sp_entity_is_null(collector) || sp_has(world, collector, &sp_down_component)) {
        return;
    }
    sp_nitro_pour(world, collector);
    SP_EACH (const sp_entity, entity, &s->near) {
        const sp_pickup *pickup = sp_get(world, *entity, &sp_pickup_component);
        if (pickup && !pickup->is_collected &&
            distance_from(world, collector, sp_transform_world_position(world, *entity), pickup->collect_radius) <=
                pickup->collect_radius) {
            sp_pickup_collect(world, *entity, collector);
        }
    }
}

void sp_pickups_update(sp_world *world, const sp_tick *tick)
{
    sp_adrenaline_update(world, tick);
    sp_drops_update(world, tick);
    survey *s = sp_resource_modify(world, &survey_resource);
    bool is_stale = sp_simulation_of(world)->tick % TICKS_BETWEEN_SURVEYS == 0;
    if (is_stale) {
        keep_house(world);
    }
    for (sp_entity entity; sp_changes_next(world, &sp_pickup_component, &s->changes, &entity);) {
        match_blip(world, entity);
        is_stale = true;
    }
    if (is_stale || sp_vec3_distance(s->centre, sp_surroundings_of(world)->focus) > STALE_RANGE) {
        list_near(world, s);
    }
    for (sp_query q = SP_QUERY(world, &sp_player_component); sp_query_next(&q);) {
        gather(world, s, q.entity);
    }
    if (s->near.count > 0 && sp_count(world, &sp_player_component) == 0) {
        gather(world, s, sp_player_remote_vehicle(world));
    }
}

SP_FUNCTION(collect, out[0].boolean = sp_pickup_collect(call->world, in[0].entity, in[1].entity),
            .name = "Pickup.Collect", .doc = "Gives a pickup to anyone, from any distance.", .cost = 100,
            .params = {{"pickup", SP_SLOT_ENTITY}, {"collector", SP_SLOT_ENTITY}},
            .results = {{"collected", SP_SLOT_BOOL}});
SP_FUNCTION(set_adrenaline, sp_pickup_set_adrenaline(call->world, in[0].number), .name = "Pickup.SetAdrenaline",
            .doc = "Slows time for that many real seconds; 0 ends it.", .params = {{"seconds", SP_SLOT_NUMBER}});
SP_FUNCTION(get_adrenaline, out[0].number = sp_pickup_get_adrenaline(call->world), .name = "Pickup.GetAdrenaline",
            .doc = "For how many real seconds more time is slowed.", .results = {{"seconds", SP_SLOT_NUMBER}});

const sp_function *const sp_pickup_functions[] = {&collect, &set_adrenaline, &get_adrenaline, NULL};
