// Points and stars, being seen, and getting away.
#include "game/wanted/wanted.h"

#include "core/vec2.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/combat.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/door/passage.h"
#include "game/player/player.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/interiors.h"
#include "scene/transform.h"

#define EYE_HEIGHT 1.6    // m
#define LONGEST_COUNT 1e6 // s

enum {
    TICKS_BETWEEN_LOOKS = 10,
};

static sp_wanted *wanted_of(sp_world *world)
{
    return sp_resource_modify(world, &sp_wanted_resource);
}

const sp_wanted_tier *sp_wanted_tier_of(const sp_world *world)
{
    static const sp_wanted_tier calm = {0};
    const sp_wanted *wanted = sp_wanted_of(world);
    size_t count = (size_t)wanted->stars < wanted->tiers.count ? (size_t)wanted->stars : wanted->tiers.count;
    return count > 0 ? &wanted->tiers.items[count - 1] : &calm;
}

/// The least points that earn some stars. A seventh would take twice the sixth's.
static double threshold_of(const sp_wanted *wanted, int stars)
{
    const double *thresholds = wanted->thresholds.items;
    return stars <= 0 ? 0 : stars > SP_MOST_STARS ? 2 * thresholds[SP_MOST_STARS - 1] : thresholds[stars - 1];
}

static void set_points(sp_world *world, double points)
{
    sp_wanted *wanted = wanted_of(world);
    wanted->points = sp_clamp(points, 0, nextafter(threshold_of(wanted, wanted->most_stars + 1), 0));
    sp_wanted_change change = {.previous = wanted->stars};
    while (change.stars < SP_MOST_STARS && wanted->points >= threshold_of(wanted, change.stars + 1)) {
        change.stars++;
    }
    wanted->stars = change.stars;
    if (change.stars != change.previous) {
        sp_event_emit(sp_worlds_shown(world), &sp_wanted_changed_event, &change);
    }
}

/// Someone who is indoors is looked for at the door.
static void note_sighting(sp_world *world)
{
    sp_world *shown = sp_worlds_shown(world);
    sp_wanted *wanted = wanted_of(world);
    sp_vec3 position = sp_transform_world_position(shown, sp_player_find(shown));
    wanted->hideout = sp_interior_of(shown)->id;
    wanted->last_seen = wanted->hideout ? sp_passage_of(shown)->way_out.position : position;
    wanted->last_seen_inside = wanted->hideout ? position : (sp_vec3){0, 0, 0};
    wanted->unseen_seconds = wanted->evaded_seconds = 0;
}

static void raise_alarm(sp_world *world)
{
    note_sighting(world);
    wanted_of(world)->tracked_seconds = sp_wanted_tier_of(world)->tracking_seconds;
}

void sp_wanted_add_points(sp_world *world, double points)
{
    if (!isnan(points)) {
        set_points(world, sp_wanted_of(world)->points + points);
    }
    if (points > 0) {
        raise_alarm(world);
    }
}

double sp_wanted_get_points(const sp_world *world)
{
    return sp_wanted_of(world)->points;
}

int sp_wanted_get_stars(const sp_world *world)
{
    return sp_wanted_of(world)->stars;
}

void sp_wanted_set_stars(sp_world *world, int stars)
{
    int before = sp_wanted_get_stars(world);
    set_points(world, threshold_of(sp_wanted_of(world), stars > SP_MOST_STARS ? SP_MOST_STARS : stars));
    if (stars > before) {
        raise_alarm(world);
    }
}

void sp_wanted_pay_n_spray(sp_world *world)
{
    set_points(world, 0);
    wanted_of(world)->peaceful_seconds = LONGEST_COUNT;
}

void sp_wanted_bribe(sp_world *world)
{
    sp_wanted_set_stars(world, sp_wanted_get_stars(world) - 1);
}

bool sp_has_sight_of(const sp_world *world, sp_entity looker, sp_vec3 feet)
{
    const sp_filter walls = {.ignore_kinds = SP_BODY_MOVABLE};
    sp_vec3 eye = sp_vec3_add_scaled(sp_transform_world_position(world, looker), SP_UP, EYE_HEIGHT);
    sp_hit hit;
    return !sp_physics_ray(world, eye, sp_vec3_add_scaled(feet, SP_UP, EYE_HEIGHT), walls, &hit);
}

/// A vehicle sees with the eyes of its crew, who are police themselves.
static bool is_seen(const sp_world *world, sp_vec3 position)
{
    for (sp_query q = SP_QUERY(world, &sp_police_component); sp_query_next(&q);) {
        double range = ((const sp_police *)q.items[0])->sight_range;
        if (!sp_is_dead(world, q.entity) && !sp_has(world, q.entity, &sp_vehicle_component) &&
            sp_vec3_distance(sp_transform_world_position(world, q.entity), position) < range &&
            sp_has_sight_of(world, q.entity, position)) {
            return true;
        }
    }
    return false;
}

static void search(sp_world *world, sp_entity player, double dt)
{
    sp_wanted *wanted = wanted_of(world);
    sp_vec3 position = sp_transform_world_position(world, player);
    bool is_tracked = wanted->tracked_seconds > 0 && !sp_world_is_interior(world);
    bool looks = wanted->stars > 0 && sp_simulation_of(world)->tick % TICKS_BETWEEN_LOOKS == 0;
    bool is_seen_going = wanted->hideout != sp_interior_of(world)->id && sp_wanted_is_seen(wanted);
    if (is_seen_going || (looks && (is_tracked || is_seen(world, position)))) {
        note_sighting(world);
    }
    double distance = sp_vec2_distance(sp_on_plan(position), sp_on_plan(wanted->last_seen));
    bool is_outside = sp_world_is_interior(world) || distance >= sp_wanted_tier_of(world)->search_radius;
    wanted->evaded_seconds = is_outside && !sp_wanted_is_seen(wanted) ? wanted->evaded_seconds + dt : 0;
    double band = threshold_of(wanted, wanted->stars + 1) - threshold_of(wanted, wanted->stars);
    // Points that have earned no star yet are forgotten more slowly, or petty crimes would never add up.
    double seconds = wanted->seconds_per_star * (wanted->stars > 0 ? 1 : 10);
    bool decays = wanted->evaded_seconds > wanted->decay_delay;
    set_points(world, wanted->points - (decays ? band * dt / seconds : 0));
}

static void count_time(sp_wanted *wanted, double dt)
{
    wanted->unseen_seconds = fmin(wanted->unseen_seconds + dt, LONGEST_COUNT);
    wanted->peaceful_seconds = fmin(wanted->peaceful_seconds + dt, LONGEST_COUNT);
    wanted->tracked_seconds = fmax(wanted->tracked_seconds - dt, 0);
    wanted->gunfire_seconds = fmax(wanted->gunfire_seconds - dt, 0);
    wanted->ramming_seconds = fmax(wanted->ramming_seconds - dt, 0);
}

void sp_wanted_update(sp_world *world, const sp_tick *tick)
{
    sp_entity player = sp_player_find(world);
    if (sp_entity_is_null(player) || sp_worlds_shown(world) != world) {
        return;
    }
    if (sp_wanted_of(world)->enabled && !sp_is_dead(world, player)) {
        sp_crimes_update(world, player, tick);
    }
    sp_event_reader downfalls = sp_events_read(world, &sp_player_down_event, tick->events);
    sp_event_reader respawns = sp_events_read(world, &sp_respawned_event, tick->events);
    if (sp_event_next(&downfalls) || sp_event_next(&respawns)) {
        sp_wanted_pay_n_spray(world);
    }
    sp_spray_shops_update(world, player);
    if (sp_wanted_of(world)->points > 0 || sp_wanted_of(world)->stars > 0) {
        count_time(wanted_of(world), tick->dt);
        search(world, player, tick->dt);
    } else {
        wanted_of(world)->gunfire_seconds = wanted_of(world)->ramming_seconds = 0;
    }
}

SP_FUNCTION(add_points, sp_wanted_add_points(call->world, in[0].number), .name = "Wanted.AddPoints",
            .doc = "As for a crime that was seen where the player is. Below 0, it takes some away.",
            .params = {{"points", SP_SLOT_NUMBER}});

SP_FUNCTION(get_points, out[0].number = sp_wanted_get_points(call->world), .name = "Wanted.GetPoints",
            .doc = "The player's points.", .results = {{"points", SP_SLOT_NUMBER}});

SP_FUNCTION(get_stars, out[0].integer = sp_wanted_get_stars(call->world), .name = "Wanted.GetStars",
            .doc = "From 0 to 6.", .results = {{"stars", SP_SLOT_INT}});

SP_FUNCTION(set_stars, sp_wanted_set_stars(call->world, in[0].integer), .name = "Wanted.SetStars",
            .doc = "Gives the least points that earn that many, up to MostStars.", .params = {{"stars", SP_SLOT_INT}});

SP_FUNCTION(get_seen, out[0].boolean = sp_wanted_is_seen(sp_wanted_of(call->world)), .name = "Wanted.IsSeen",
            .doc = "Whether the player is wanted, and the police have them in sight.",
            .results = {{"seen", SP_SLOT_BOOL}});

SP_FUNCTION(pay_n_spray, sp_wanted_pay_n_spray(call->world), .name = "Wanted.PayNSpray",
            .doc = "Clears the wanted level at once.");

SP_FUNCTION(bribe, sp_wanted_bribe(call->world), .name = "Wanted.Bribe", .doc = "Takes one star away.");

const sp_function *const sp_wanted_functions[] = {&add_points, &get_points,  &get_stars, &set_stars,
                                                  &get_seen,   &pay_n_spray, &bribe,     NULL};
