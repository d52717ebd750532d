// How many cars there should be round the player, where they may appear, and when they go.
#include "game/traffic/fleet.h"

#include "core/hash.h"
#include "ecs/query.h"
#include "game/common/density.h"
#include "game/common/surroundings.h"
#include "game/vehicle/handling.h"
#include "scene/transform.h"

/// At rush hour, on a lane whose limit is USUAL_LIMIT. Faster roads get more.
#define CARS_PER_METRE 0.013
#define USUAL_LIMIT 13.0 // m/s

/// No car appears this near the player, even out of view; the second holds in a tick with a cut.
#define LEAST_DISTANCE 45.0
#define LEAST_DISTANCE_ON_CUT 14.0

/// How far the focus moves before the catchment is found again, in metres.
#define DRIFT 25.0

/// From the middle of a piece of lane to the nose of a car at its end, in metres.
#define PIECE_REACH 11.0

/// How long a car may stand before it goes, if it is out of view. The second is for one that has no way on.
#define LONGEST_STAND 75.0
#define LONGEST_HOPELESS_STAND 6.0

enum {
    TRIES_PER_TICK = 2,
    TRIES_PER_CAR_ON_CUT = 6,
};

static double share_at_hour(double hour)
{
    static const double shares[24] = {0.2, 0.13, 0.09, 0.07, 0.09, 0.2, 0.5,  0.85, 1,    0.85, 0.65, 0.65,
                                      0.7, 0.7,  0.65, 0.7,  0.85, 1,   0.95, 0.7,  0.55, 0.45, 0.35, 0.27};
    int whole = (int)hour;
    return sp_lerp(shares[whole % 24], shares[(whole + 1) % 24], hour - whole);
}

static uint64_t hash_conditions(const sp_world *world)
{
    return sp_hash_number(sp_density_hash(world), sp_traffic_settings_of(world)->radius) | 1;
}

static double deserts_of(const sp_lane *lane, const sp_lane_piece *piece)
{
    static const double by_prospect[] = {1, 0.2, 0.3};
    double importance = sp_clamp(pow(lane->speed_limit / USUAL_LIMIT, 2), 0.2, 1.6) * (lane->speed_limit > 0);
    return (piece->stretch.to - piece->stretch.from) * CARS_PER_METRE * importance * by_prospect[lane->prospect];
}

static void find_catchment(sp_fleet *fleet)
{
    sp_catchment *c = &fleet->catchment;
    const sp_network *network = &fleet->flow.network;
    for (size_t i = 0; c->conditions != 0 && i < c->pieces.count; i++) {
        network->lanes.items[network->pieces.items[c->pieces.items[i]].lane].appeal = 1;
    }
    c->pieces.count = c->closed.count = c->totals.count = 0;
    c->centre = fleet->flow.focus;
    double radius = sp_traffic_settings_of(fleet->world)->radius;
    double total = 0;
    for (uint32_t i = 0; i < network->pieces.count; i++) {
        const sp_lane_piece *piece = &network->pieces.items[i];
        if (sp_fleet_distance(fleet, piece->middle) > radius) {
            continue;
        }
        sp_lane *lane = &network->lanes.items[piece->lane];
        sp_density density = sp_density_at(fleet->world, piece->middle, 0);
        if (sp_density_at(fleet->world, piece->middle, PIECE_REACH).is_closed) {
            sp_array_push(&c->closed, i);
            density.traffic = lane->appeal = 0;
        } else if (density.traffic != 1 && lane->appeal > 0) {
            lane->appeal = (float)fmax(density.traffic, 0.01);
        }
        total += lane->is_turn ? 0 : deserts_of(lane, piece) * density.traffic;
        sp_array_push(&c->pieces, i);
        sp_array_push(&c->totals, total);
    }
}

/// Those that are in an area when it closes may drive out of it.
static void find_trespassers(sp_fleet *fleet)
{
    SP_EACH (sp_car, car, &fleet->flow.cars) {
        car->is_trespassing = car->is_in_use && fleet->catchment.closed.count > 0 &&
                              sp_density_at(fleet->world, sp_car_point(&fleet->flow, car, 0), SP_CAR_RADIUS).is_closed;
    }
}

void sp_supply_survey(sp_fleet *fleet)
{
    sp_catchment *c = &fleet->catchment;
    if (fleet->flow.network.lanes.count == 0) {
        return;
    }
    uint64_t conditions = hash_conditions(fleet->world);
    if (conditions != c->conditions || sp_fleet_distance(fleet, c->centre) > DRIFT) {
        find_catchment(fleet);
        if (conditions != c->conditions) {
            find_trespassers(fleet);
        }
        c->conditions = conditions;
        sp_lookout_update(fleet);
    }
}

static int count_wanted(const sp_fleet *fleet)
{
    const sp_traffic_settings *settings = sp_traffic_settings_of(fleet->world);
    const sp_surroundings *around = sp_surroundings_of(fleet->world);
    const sp_catchment *c = &fleet->catchment;
    if (!around->exists || c->conditions == 0 || c->totals.count == 0) {
        return 0;
    }
    double share = settings->density * (settings->follows_hour ? share_at_hour(around->hour) : 1);
    return (int)fmin(ceil(c->totals.items[c->totals.count - 1] * share), settings->most_cars);
}

static bool is_unseen(const sp_fleet *fleet, sp_vec3 position)
{
    return sp_fleet_distance(fleet, position) > sp_traffic_settings_of(fleet->world)->show_distance ||
           !sp_is_in_view(fleet->world, position, SP_CAR_RADIUS);
}

sp_car *sp_supply_try(sp_fleet *fleet, uint32_t lane, double along)
{
    sp_world *world = fleet->world;
    const sp_traffic_settings *settings = sp_traffic_settings_of(world);
    sp_vec3 position = sp_lane_point(sp_flow_lane(&fleet->flow, lane), along);
    double distance = sp_fleet_distance(fleet, position);
    double least = sp_surroundings_of(world)->has_cut ? LEAST_DISTANCE_ON_CUT : LEAST_DISTANCE;
    double speed = 0;
    if (distance < fmin(least, settings->radius / 2) || distance > settings->radius ||
        sp_flow_lane(&fleet->flow, lane)->appeal == 0 || !sp_flow_has_room(&fleet->flow, lane, along, &speed) ||
        !is_unseen(fleet, position)) {
        return NULL;
    }
    sp_car *car = sp_fleet_add(fleet, lane, along, speed);
    sp_vec3 size = sp_handling_of(world, sp_kind_of(world, sp_member_of(fleet, car)->looks)->handling)->half_size;
    car->half_length = (float)size.z;
    car->half_width = (float)size.x;
    car->haste = (float)sp_random_range(&fleet->random, 0.8, 1);
    fleet->totals.spawned++;
    if (distance < settings->show_distance) {
        sp_tier_embody(fleet, car);
    }
    return car;
}

static void try_somewhere(sp_fleet *fleet)
{
    const sp_catchment *c = &fleet->catchment;
    double drawn = sp_random_unit(&fleet->random) * c->totals.items[c->totals.count - 1];
    size_t low = 0;
    for (size_t high = c->totals.count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        low = c->totals.items[middle] > drawn ? low : middle + 1;
        high = c->totals.items[middle] > drawn ? middle : high;
    }
    const sp_lane_piece *piece = &fleet->flow.network.pieces.items[c->pieces.items[low]];
    sp_supply_try(fleet, piece->lane, sp_random_range(&fleet->random, piece->stretch.from, piece->stretch.to));
}

void sp_supply_update(sp_fleet *fleet)
{
    int wanted = fleet->totals.wanted = count_wanted(fleet);
    int tries = sp_surroundings_of(fleet->world)->has_cut ? TRIES_PER_CAR_ON_CUT * wanted : TRIES_PER_TICK;
    for (int i = 0; i < tries && sp_flow_car_count(&fleet->flow) < (size_t)wanted; i++) {
        try_somewhere(fleet);
    }
}

static bool is_surplus(const sp_fleet *fleet, const sp_car *car)
{
    int wanted = count_wanted(fleet);
    return sp_member_of(fleet, car)->rider == 0 && (double)sp_flow_car_count(&fleet->flow) > 1.1 * wanted;
}

bool sp_supply_is_done_with(sp_fleet *fleet, sp_car *car, sp_vec3 position)
{
    car->is_trespassing = car->is_trespassing && sp_density_at(fleet->world, position, 3 * PIECE_REACH).is_closed;
    bool is_hopeless = car->holdup == SP_HELD_BY_DEAD_END || car->holdup == SP_HELD_BY_CLOSURE;
    bool is_stuck = car->stood_seconds > (is_hopeless ? LONGEST_HOPELESS_STAND : LONGEST_STAND);
    bool is_beyond = sp_fleet_distance(fleet, position) > sp_traffic_settings_of(fleet->world)->radius;
    if (!(is_stuck || is_beyond || car->is_trespassing || is_surplus(fleet, car)) || !is_unseen(fleet, position)) {
        return false;
    }
    fleet->totals.cleared += is_stuck && !is_hopeless;
    return true;
}
