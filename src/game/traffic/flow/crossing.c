// Whether it is safe, and lawful, to step off the kerb.
#include "game/traffic/flow/parts.h"

#define WALKING_SPEED 1.3 // m/s
#define LOOK_BACK 70.0    // m

/// A light this near before a crossing rules it, in metres.
#define SIGNAL_REACH 6.0

/// People let a car go that has waited this long for them.
#define POLITE_SECONDS 8.0

enum {
    DEEPEST_LOOK = 5, ///< In lanes.
};

/// Whether a car that is `distance` short of the crossing is too near to step out before.
static bool is_threat(const sp_car *car, double distance)
{
    if (car->speed < SP_CRAWL && car->acceleration <= 0) {
        bool is_owed_a_turn =
            car->holdup == SP_HELD_BY_PERSON && fmod(car->stood_seconds, 3 * POLITE_SECONDS) > POLITE_SECONDS;
        return is_owed_a_turn && distance < SP_QUEUE_SPACE;
    }
    return distance < 3 + car->speed * (1 + car->speed / 5) && !(car->room < distance + 1 && car->speed < 6);
}

/// `stretch` is where the crossing is, measured from the start of this lane.
static bool has_threat(const sp_flow *flow, uint32_t number, uint32_t crossed, sp_stretch stretch, int depth)
{
    const sp_lane *lane = sp_flow_lane(flow, number);
    for (uint32_t at = lane->last_car; at != SP_NO_NUMBER; at = flow->cars.items[at].ahead) {
        const sp_car *car = &flow->cars.items[at];
        if (car->along < stretch.to && sp_car_will_take(car, crossed) && is_threat(car, stretch.from - car->along)) {
            return true;
        }
    }
    const sp_fork *fork = &flow->network.forks.items[lane->from];
    for (uint32_t i = 0; i < fork->entry_count && stretch.from < LOOK_BACK && depth < DEEPEST_LOOK; i++) {
        uint32_t entry = flow->network.entries.items[fork->first_entry + i];
        float length = (float)sp_flow_lane(flow, entry)->length;
        if (has_threat(flow, entry, crossed, (sp_stretch){stretch.from + length, stretch.to + length}, depth + 1)) {
            return true;
        }
    }
    return false;
}

/// People cross while the traffic that would come straight through has red, and set off early enough to be across.
static bool is_against_light(const sp_flow *flow, const sp_lane *lane, double along, double seconds)
{
    const sp_fork *fork = &flow->network.forks.items[lane->from];
    if (!lane->is_turn || fork->entry_count == 0 || (along > SIGNAL_REACH && fabsf(lane->turn) > SP_LEAST_TURN)) {
        return false;
    }
    const sp_lane *approach = sp_flow_lane(flow, flow->network.entries.items[fork->first_entry]);
    return approach->light_cycle > 0 &&
           sp_lane_red_left(flow, approach) < sp_lesser(seconds, 0.3 * approach->light_cycle);
}

bool sp_flow_lets_cross(sp_flow *flow, sp_vec3 from, sp_vec3 to)
{
    double length = sp_lesser(sp_vec3_distance(from, to), LOOK_BACK);
    if (length < 0.1) {
        return true;
    }
    sp_oblong way = {sp_vec3_lerp(from, to, 0.5), sp_vec2_towards(sp_on_plan(from), sp_on_plan(to)), length / 2, 0.5};
    sp_network_find(&flow->network, way.centre, length / 2, &flow->found);
    SP_EACH (const uint32_t, number, &flow->found) {
        const sp_lane *lane = sp_flow_lane(flow, *number);
        sp_hazard met;
        if (sp_lane_meets(lane, &way, &met) && (is_against_light(flow, lane, met.middle, length / WALKING_SPEED) ||
                                                has_threat(flow, *number, *number, met.stretch, 0))) {
            return false;
        }
    }
    return true;
}
