// Keeping as many units of each role on the street as the tier asks for.
#include "game/police/hunt.h"

#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/ambient.h"
#include "game/common/combat.h"
#include "game/common/seat.h"
#include "game/common/surroundings.h"
#include "scene/node.h"

/// Nobody is sent on foot after someone who drives faster than this, in m/s.
#define FASTEST_ON_FOOT 9.0

/// A roadblock this far behind the player has been passed, in metres.
#define PASSED_DISTANCE 50.0

#define UNIT_RADIUS 7.0 // m; holds a helicopter.
#define NEAREST_TO_VANISH 25.0

enum {
    TICKS_BETWEEN_COUNTS = 10,

    /// Beyond this many that are out of the chase, they go when unseen; beyond twice this, in any case.
    MOST_IDLE = 8,
};

typedef struct roll {
    int present[SP_POLICE_GUARD];
    sp_entities idle; ///< The longest there first.
} roll;

static void list_dispatched(const sp_world *world, sp_entities *units)
{
    for (sp_query q = SP_QUERY(world, &sp_pursuit_component, &sp_police_component); sp_query_next(&q);) {
        if (((const sp_pursuit *)q.items[0])->is_dispatched) {
            sp_array_push(units, q.entity);
        }
    }
    sp_node_sort(world, units);
}

static double replace_seconds_of(const sp_world *world, sp_police_role role)
{
    bool is_heavy = role == SP_POLICE_HELICOPTER || role == SP_POLICE_TANK || role == SP_POLICE_JET;
    return sp_police_settings_of(world)->replace_seconds * (is_heavy ? 3 : 1);
}

static bool has_been_passed(const sp_hunt *hunt, const sp_unit *unit)
{
    sp_vec3 gap = sp_vec3_sub(unit->pose.position, hunt->quarry.position);
    return unit->role == SP_POLICE_ROADBLOCK && unit->distance > PASSED_DISTANCE &&
           hunt->quarry.speed > FASTEST_ON_FOOT && sp_vec3_dot(gap, hunt->quarry.velocity) < 0;
}

/// The crew and the guards of a vehicle come and go with it, and do not count by themselves.
static void count_unit(const sp_hunt *hunt, const sp_unit *unit, roll *r)
{
    sp_pursuit *pursuit = unit->pursuit;
    const sp_pursuit *leader = sp_get(hunt->world, sp_node_find(hunt->world, pursuit->vehicle), &sp_pursuit_component);
    if (leader) {
        pursuit->is_recalled = leader->is_recalled;
    } else if (unit->role == SP_POLICE_GUARD || has_been_passed(hunt, unit)) {
        pursuit->is_recalled = true;
    } else if (pursuit->spent_seconds <= replace_seconds_of(hunt->world, unit->role)) {
        bool is_needed = r->present[unit->role] < sp_wanted_tier_of(hunt->world)->units[unit->role];
        pursuit->is_recalled = !is_needed || (pursuit->is_recalled && unit->role == SP_POLICE_ROADBLOCK);
        r->present[unit->role] += !pursuit->is_recalled;
    }
    if (pursuit->is_recalled || pursuit->spent_seconds > 0) {
        sp_array_push(&r->idle, unit->entity);
    }
}

static void thin_out(const sp_hunt *hunt, const sp_entities *idle)
{
    size_t left = idle->count;
    for (size_t i = 0; i < idle->count && left > MOST_IDLE; i++) {
        if (sp_ambient_may_go(hunt->world, idle->items[i])) {
            sp_unit unit = sp_unit_of(hunt, idle->items[i]);
            bool is_unseen =
                unit.distance > NEAREST_TO_VANISH && !sp_is_in_view(hunt->world, unit.pose.position, UNIT_RADIUS);
            if (is_unseen || left > (size_t)2 * MOST_IDLE) {
                sp_ambient_dismiss(hunt->world, unit.entity);
                left--;
            }
        }
    }
}

static bool is_of_use(const sp_hunt *hunt, sp_police_role role)
{
    if (role == SP_POLICE_OFFICER || role == SP_POLICE_AGENT || role == SP_POLICE_SOLDIER) {
        return hunt->quarry.speed < FASTEST_ON_FOOT;
    }
    return role != SP_POLICE_ROADBLOCK || hunt->quarry.is_seen;
}

/// The roles take turns, so that one for which there is no place does not hold up the rest.
static bool send_one(sp_hunt *hunt, const roll *r)
{
    uint64_t first = sp_random_below(&hunt->random, SP_POLICE_GUARD);
    for (uint64_t i = 0; i < SP_POLICE_GUARD; i++) {
        sp_police_role role = (first + i) % SP_POLICE_GUARD;
        sp_post place;
        if (r->present[role] < sp_wanted_tier_of(hunt->world)->units[role] && is_of_use(hunt, role) &&
            sp_post_find(hunt, role, &place)) {
            sp_unit_create(hunt->world, role, &place);
            return true;
        }
    }
    return false;
}

/// Those who have followed the player in are first on the roll, so that the tier's numbers hold for both worlds.
static void count_those_inside(const sp_hunt *hunt, roll *r)
{
    const sp_world *shown = sp_worlds_shown(hunt->world);
    for (sp_query q = SP_QUERY(shown, &sp_pursuit_component, &sp_police_component);
         shown != hunt->world && sp_query_next(&q);) {
        const sp_pursuit *pursuit = q.items[0];
        sp_police_role role = ((const sp_police *)q.items[1])->role;
        if (pursuit->is_dispatched && role != SP_POLICE_GUARD) {
            r->present[role] += pursuit->spent_seconds <= replace_seconds_of(hunt->world, role);
        }
    }
}

/// In an interior that the player has left, nobody sees them go.
static void clear_interior(const sp_hunt *hunt)
{
    sp_entities units = {0};
    list_dispatched(hunt->world, &units);
    SP_EACH (const sp_entity, entity, &units) {
        if (sp_ambient_may_go(hunt->world, *entity) && !sp_unit_of(hunt, *entity).pursuit->is_on_duty) {
            sp_ambient_dismiss(hunt->world, *entity);
        }
    }
    sp_array_deinit(&units);
}

static void call_roll(sp_hunt *hunt, const sp_entities *units)
{
    roll r = {0};
    count_those_inside(hunt, &r);
    SP_EACH (const sp_entity, entity, units) {
        sp_unit unit = sp_unit_of(hunt, *entity);
        count_unit(hunt, &unit, &r);
    }
    thin_out(hunt, &r.idle);
    sp_police_settings *settings = sp_resource_modify(hunt->world, &sp_police_settings_resource);
    if ((hunt->quarry.is_fair_game || hunt->quarry.is_behind_door) && settings->call_seconds == 0 &&
        send_one(hunt, &r)) {
        settings->call_seconds = settings->dispatch_seconds;
    }
    sp_array_deinit(&r.idle);
}

void sp_dispatch_update(sp_hunt *hunt, const sp_tick *tick)
{
    if (sp_world_is_interior(hunt->world)) {
        if (hunt->world != sp_worlds_shown(hunt->world)) {
            clear_interior(hunt);
        }
        return;
    }
    sp_police_settings *settings = sp_resource_modify(hunt->world, &sp_police_settings_resource);
    settings->call_seconds = fmax(settings->call_seconds - hunt->dt, 0);
    sp_event_reader respawns = sp_events_read(hunt->world, &sp_respawned_event, tick->events);
    bool starts_afresh = sp_event_next(&respawns) != NULL;
    if (!starts_afresh && hunt->tick % TICKS_BETWEEN_COUNTS != 0) {
        return;
    }
    sp_entities units = {0};
    list_dispatched(hunt->world, &units);
    if (starts_afresh) {
        SP_EACH (const sp_entity, entity, &units) {
            if (sp_ambient_may_go(hunt->world, *entity)) {
                sp_ambient_dismiss(hunt->world, *entity);
            }
        }
    } else {
        call_roll(hunt, &units);
    }
    sp_array_deinit(&units);
}
