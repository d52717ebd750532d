// Traffic lights. Their colours follow from the time, so a driver knows when one will turn red.
#include "game/traffic/flow/parts.h"

#include "road/waypoint.h"

#define PULLING_AWAY 1.1        // m/s²; what even a slow car manages.
#define COMFORTABLE_BRAKING 2.5 // m/s²
#define SPARE_SECONDS 0.7

/// A shorter cycle leaves no time to get over the line, so its cars creep up to it and go on green.
#define SHORTEST_USUAL_CYCLE 7.0

static double share_of_cycle(const sp_flow *flow, const sp_lane *lane)
{
    double cycles = flow->seconds / lane->light_cycle + lane->light_phase;
    return cycles - (double)(int64_t)cycles;
}

double sp_lane_red_left(const sp_flow *flow, const sp_lane *lane)
{
    double share = share_of_cycle(flow, lane);
    return share < SP_AMBER_UNTIL ? 0 : (1 - share) * lane->light_cycle;
}

double sp_lane_light_left(const sp_flow *flow, const sp_lane *lane, bool *is_green)
{
    double share = share_of_cycle(flow, lane);
    *is_green = share < SP_GREEN_UNTIL;
    return sp_greater(SP_AMBER_UNTIL - share, 0) * lane->light_cycle;
}

bool sp_car_must_stop(const sp_flow *flow, const sp_car *car, const sp_lane *lane, double distance, double pace)
{
    if (lane->light_cycle == 0 || distance < 0) {
        return false;
    }
    bool is_green = false;
    double left = sp_lane_light_left(flow, lane, &is_green);
    double speed = sp_greater(car->speed, 0);
    bool can_stop = speed * speed < 2 * COMFORTABLE_BRAKING * distance;
    if (left == 0 || (!is_green && can_stop)) {
        return true;
    }
    if (is_green && lane->light_cycle < SHORTEST_USUAL_CYCLE && distance < SP_SETBACK) {
        return false;
    }
    double arriving = sp_lesser(sqrt(speed * speed + 2 * PULLING_AWAY * distance), sp_greater(pace, 0.5));
    return 2 * distance > (left - (can_stop ? SPARE_SECONDS : 0.15)) * (speed + arriving);
}
