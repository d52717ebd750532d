// Marking the lanes that something is in the way on.
#include "game/traffic/flow/parts.h"

/// A van's, with little to spare, so that parked cars and people at the kerb stop nobody.
#define HALF_LENGTH 2.6
#define HALF_WIDTH 1.05

#define STEP 0.5 // m

bool sp_lane_meets(const sp_lane *lane, const sp_oblong *oblong, sp_hazard *hazard)
{
    sp_nearest nearest = sp_line_nearest(&lane->line, sp_on_plan(oblong->centre));
    double reach = sp_oblong_radius(oblong) + HALF_LENGTH + STEP;
    sp_stretch touched = {INFINITY, -INFINITY};
    int steps = nearest.distance < reach ? (int)(reach / STEP) + 1 : -1;
    for (int i = -steps; i <= steps && steps > 0; i++) {
        double along = sp_clamp(nearest.along + i * STEP, 0, lane->length);
        sp_oblong car = sp_lane_oblong(lane, along, HALF_LENGTH, HALF_WIDTH);
        if (sp_oblongs_overlap(&car, oblong)) {
            touched = (sp_stretch){fminf(touched.from, (float)(along - STEP)), (float)(along + STEP)};
        }
    }
    if (touched.from > touched.to) {
        return false;
    }
    sp_oblong beside = sp_lane_oblong(lane, nearest.along, 0, 0);
    hazard->stretch = touched;
    hazard->middle =
        (float)(nearest.along + sp_vec2_dot(beside.forward, sp_on_plan(sp_vec3_sub(oblong->centre, beside.centre))));
    return true;
}

static void add_hazard(sp_flow *flow, sp_hazard hazard)
{
    sp_lane *lane = sp_flow_lane(flow, hazard.lane);
    hazard.next = lane->first_hazard;
    lane->first_hazard = (uint32_t)flow->hazards.count;
    lane->is_blocked |= hazard.kind == SP_HAZARD_STILL;
    sp_array_push(&flow->hazards, hazard);
}

/// `owner` may be NULL. Those on its own legs follow it as they would any car.
static bool mark_lanes(sp_flow *flow, const sp_obstruction *obstacle, const sp_car *owner)
{
    size_t before = flow->hazards.count;
    const sp_oblong *oblong = &obstacle->oblong;
    sp_network_find(&flow->network, oblong->centre, sp_oblong_radius(oblong) + HALF_LENGTH, &flow->found);
    SP_EACH (const uint32_t, number, &flow->found) {
        const sp_lane *lane = sp_flow_lane(flow, *number);
        sp_hazard hazard = {.kind = obstacle->kind, .lane = *number};
        hazard.owner = owner ? sp_car_number(flow, owner) : SP_NO_NUMBER;
        if (!(owner && sp_car_will_take(owner, *number)) && sp_lane_meets(lane, oblong, &hazard)) {
            hazard.speed = (float)sp_vec2_dot(obstacle->velocity, sp_line_direction(&lane->line, hazard.middle));
            add_hazard(flow, hazard);
        }
    }
    return flow->hazards.count > before;
}

bool sp_flow_add_obstacle(sp_flow *flow, const sp_obstruction *obstacle)
{
    sp_array_push(&flow->obstacles, *obstacle);
    bool is_in_the_way = mark_lanes(flow, obstacle, NULL);
    flow->obstacles.items[flow->obstacles.count - 1].is_in_the_way = is_in_the_way;
    return is_in_the_way;
}

void sp_flow_add_closure(sp_flow *flow, const sp_lane_piece *piece)
{
    add_hazard(
        flow, (sp_hazard){piece->stretch, piece->stretch.to, 0, SP_HAZARD_CLOSURE, piece->lane, .owner = SP_NO_NUMBER});
}

static void mark_lane_left(sp_flow *flow, const sp_car *car)
{
    double along = car->along * sp_flow_lane(flow, car->left_lane)->length / sp_flow_lane(flow, car->legs[0])->length;
    float reach = car->half_length + (float)HALF_LENGTH;
    add_hazard(flow, (sp_hazard){{(float)along - reach, (float)along + reach},
                                 (float)along,
                                 (float)car->speed,
                                 SP_HAZARD_MOVING,
                                 car->left_lane,
                                 .owner = sp_car_number(flow, car)});
}

void sp_car_post_hazards(sp_flow *flow, const sp_car *car)
{
    double now = sp_car_mileage(car);
    if (car->manoeuvre == SP_CHANGING_LANE) {
        if (fabs(sp_swerve_offset(&car->swerve, now - SP_TRAIL)) > 0.8) {
            mark_lane_left(flow, car);
        }
        return;
    }
    // A car that goes round keeps all of its way for itself.
    int steps = car->manoeuvre == SP_GOING_ROUND ? (int)((car->swerve.to - now) / SP_TRAIL) : 0;
    for (int i = 0; i <= steps; i++) {
        if (fabs(sp_swerve_offset(&car->swerve, now + i * SP_TRAIL)) > (steps > 0 ? 0.2 : 0.8)) {
            mark_lanes(flow, &(sp_obstruction){sp_car_oblong(flow, car, i * SP_TRAIL), .kind = SP_HAZARD_MOVING}, car);
        }
    }
}

void sp_flow_clear_hazards(sp_flow *flow)
{
    SP_EACH (const sp_hazard, hazard, &flow->hazards) {
        sp_flow_lane(flow, hazard->lane)->first_hazard = SP_NO_NUMBER;
        sp_flow_lane(flow, hazard->lane)->is_blocked = false;
    }
    flow->hazards.count = flow->obstacles.count = 0;
    size_t kept = 0;
    SP_EACH (const uint32_t, number, &flow->swerving) {
        sp_car *car = &flow->cars.items[*number];
        car->is_listed_as_swerving = car->manoeuvre != SP_KEEPING_LANE;
        if (car->is_listed_as_swerving) {
            flow->swerving.items[kept++] = *number;
            sp_car_post_hazards(flow, car);
        }
    }
    flow->swerving.count = kept;
}

bool sp_car_find_hazard(const sp_flow *flow, const sp_car *car, sp_hazard_kind kind, double reach, sp_stretch *stretch)
{
    *stretch = (sp_stretch){(float)reach, -INFINITY};
    double start = -car->along;
    for (int leg = 0; leg < car->leg_count; leg++) {
        const sp_lane *lane = sp_flow_lane(flow, car->legs[leg]);
        for (uint32_t at = lane->first_hazard; at != SP_NO_NUMBER; at = flow->hazards.items[at].next) {
            const sp_hazard *hazard = &flow->hazards.items[at];
            sp_stretch here = {(float)start + hazard->stretch.from, (float)start + hazard->stretch.to};
            if (hazard->kind == kind && start + hazard->middle >= 1 && here.from < fmaxf((float)reach, stretch->to)) {
                *stretch = (sp_stretch){fminf(stretch->from, here.from), fmaxf(stretch->to, here.to)};
            }
        }
        start += lane->length;
    }
    return stretch->to > -INFINITY;
}
