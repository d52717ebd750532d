/// Cars as records on lanes: how they follow, turn, give way and go round. Nothing here knows of entities.
///
/// A car enters a contested stretch only with a pass, which covers all of the way to the next place where it can
/// stand in nobody's way, and which is given only if there is room there. Inside, a car waits only for those whose
/// passes are older than its own, so junctions cannot lock.
#pragma once

#include "core/random.h"
#include "game/traffic/flow/lanes.h"
#include "model/bounds.h"

enum {
    SP_MAX_LEGS = 16,
};

#define SP_HARDEST_BRAKING 8.0 // m/s²
#define SP_CRAWL 0.3           // m/s; any slower is standing.

/// What a car takes up in a queue, in metres.
#define SP_QUEUE_SPACE 7.2

/// A way beside a lane's middle, by the car's odometer: from `start` to `offset` between `from` and `out`, and from
/// that to 0 between `back` and `to`. An offset above 0 is to the right.
typedef struct sp_swerve {
    double from, out, back, to;
    double start, offset;
} sp_swerve;

typedef enum sp_manoeuvre {
    SP_KEEPING_LANE,
    SP_CHANGING_LANE,
    SP_PULLING_OVER,
    SP_PULLING_OUT,
    SP_GOING_ROUND,
    SP_BACKING,
} sp_manoeuvre;

/// What a car is slowing down or standing for.
typedef enum sp_holdup {
    SP_HELD_BY_NOTHING,
    SP_HELD_BY_CAR,
    SP_HELD_BY_LIGHT,
    SP_HELD_BY_JUNCTION,
    SP_HELD_BY_FULL_EXIT,
    SP_HELD_BY_PERSON,
    SP_HELD_BY_OBSTACLE,
    SP_HELD_BY_SIREN,
    SP_HELD_BY_CLOSURE,
    SP_HELD_BY_ARRIVAL,
    SP_HELD_BY_DEAD_END,
} sp_holdup;

typedef struct sp_goal {
    uint32_t lane;
    double along;
    sp_numbers route; ///< The lanes after the car's last leg, backwards.
} sp_goal;

typedef struct sp_car {
    double along;    ///< Of its middle, on its first leg.
    double odometer; ///< What it read at the start of that leg.
    double speed;
    double pass_from, pass_until; ///< By the odometer.
    float half_length, half_width;
    float haste;            ///< Multiplies the speed limit.
    float stood_seconds;    ///< Since it last moved.
    uint32_t ahead, behind; ///< Cars on the same lane.

    float acceleration;    ///< What it has decided on.
    float room;            ///< How far it can go before it touches something or breaks a rule.
    float refused_seconds; ///< For how long it has been asking for a pass.
    float musing_seconds;  ///< Until it next thinks of another lane or another way.
    float siren_seconds;   ///< For how much longer it keeps out of a siren's way.
    float review_seconds;  ///< For whoever owns the flow: until it next looks at where the car is.
    sp_holdup holdup;
    sp_manoeuvre manoeuvre;
    uint8_t leg_count, claimed_legs;
    bool is_in_use, is_listed_as_swerving;
    bool has_body;       ///< Whoever owns the flow keeps more about it, and steps it more often.
    bool awaits_turn;    ///< Someone with an earlier pass may still cross its way.
    bool stands_aside;   ///< It has a pass, but cannot use it for now.
    bool is_trespassing; ///< It is inside a closed area, and so may drive out.
    sp_goal *goal;       ///< Or NULL, and it roams.
    uint32_t legs[SP_MAX_LEGS];

    uint32_t last_lane;             ///< Before its first leg.
    uint32_t left_lane;             ///< The one that it is changing from.
    double pass_before;             ///< Where its last pass but one ended.
    uint64_t ticket, ticket_before; ///< Of those two passes. Where passes cross, the lower ticket goes first.
    int futile_looks;               ///< For a way round an obstacle, in a row; it has about one a second.
    int rethinks;                   ///< How often it has looked for a shorter way through what lies ahead.
    double backing_to;              ///< By the odometer.
    sp_swerve swerve;
    sp_random random;
} sp_car;

typedef enum sp_hazard_kind {
    SP_HAZARD_PERSON,
    SP_HAZARD_MOVING,
    SP_HAZARD_STILL, ///< It is not going to move, so cars go round it.
    SP_HAZARD_CLOSURE,
} sp_hazard_kind;

/// Anything on the road that is not one of the flow's cars.
typedef struct sp_obstruction {
    sp_oblong oblong;
    sp_vec2 velocity;
    sp_hazard_kind kind;
    bool is_in_the_way; ///< The flow finds this out.
} sp_obstruction;

/// Where a lane's cars would touch something.
typedef struct sp_hazard {
    sp_stretch stretch;
    float middle; ///< Of the thing itself. A car that is past this drives on.
    float speed;
    sp_hazard_kind kind;
    uint32_t lane, next;
    uint32_t owner; ///< The car that it is, if it is one that is out of its lane.
} sp_hazard;

typedef struct sp_flow {
    sp_network network;
    SP_ARRAY(sp_car) cars; ///< A pool: a car keeps its number until it is removed.
    sp_numbers spare_cars;
    SP_ARRAY(sp_obstruction) obstacles;
    SP_ARRAY(sp_hazard) hazards;
    sp_numbers swerving; ///< Cars that may be out of their lanes.
    double seconds;      ///< The game's time.
    sp_vec3 focus;       ///< Roaming cars that are further than `leash` from here tend back towards it.
    double leash;

    /// Whether nothing fixed stands in a car's way there; or NULL.
    bool (*is_clear)(const void *context, const sp_oblong *oblong);
    const void *context;

    sp_numbers found; ///< Scratch.
    struct sp_route_search *search;
    uint64_t updates, passes, tickets, lane_changes, detours; ///< So far.
} sp_flow;

void sp_flow_deinit(sp_flow *flow);

static inline size_t sp_flow_car_count(const sp_flow *flow)
{
    return flow->cars.count - flow->spare_cars.count;
}

static inline uint32_t sp_car_number(const sp_flow *flow, const sp_car *car)
{
    return (uint32_t)(car - flow->cars.items);
}

static inline sp_lane *sp_flow_lane(const sp_flow *flow, uint32_t number)
{
    return &flow->network.lanes.items[number];
}

static inline double sp_car_mileage(const sp_car *car)
{
    return car->odometer + car->along;
}

/// Starts to fetch what the car's next thought will read.
static inline void sp_car_prefetch(const sp_flow *flow, const sp_car *car)
{
    __builtin_prefetch(sp_flow_lane(flow, car->legs[0]));
    __builtin_prefetch(&sp_flow_lane(flow, car->legs[0])->turn);
    __builtin_prefetch(sp_flow_lane(flow, car->legs[1]));
    __builtin_prefetch(&sp_flow_lane(flow, car->legs[1])->turn);
    if (car->ahead != SP_NO_NUMBER) {
        __builtin_prefetch(&flow->cars.items[car->ahead]);
    }
}

/// Whether a new car there would be well clear of all others, and could stop for whatever comes next.
/// If so, gives a speed for it.
bool sp_flow_has_room(sp_flow *flow, uint32_t lane, double along, double *speed);

/// Whether a car on the lane, or one that could not stop in time, is in the way of another that is to join it there.
/// One that is moving is taken to have been in the flow all along, and is let in more readily.
bool sp_flow_is_busy_at(sp_flow *flow, uint32_t lane, double along, double speed);

/// Pointers to other cars go stale.
sp_car *sp_flow_add_car(sp_flow *flow, uint32_t lane, double along, double speed, uint64_t seed);
void sp_flow_remove_car(sp_flow *flow, sp_car *car);

/// Decides on the car's acceleration and room, `dt` after it last did.
void sp_car_think(sp_flow *flow, sp_car *car, double dt);

/// Does for both thinking and coasting, at a fraction of their cost, if the car stands at a red light, or
/// close behind another that stands. Returns whether it does.
bool sp_car_stays_in_queue(sp_flow *flow, sp_car *car, double dt);

/// Moves a car that has no body of its own as it has decided.
void sp_car_coast(sp_flow *flow, sp_car *car, double dt);

/// Takes in how far a car has gone. It cannot go back beyond the start of its lane.
void sp_car_advance(sp_flow *flow, sp_car *car, double distance);

/// The point on its way that far ahead of its middle, or behind it.
sp_vec3 sp_car_point(const sp_flow *flow, const sp_car *car, double ahead);

/// What it will cover there.
sp_oblong sp_car_oblong(const sp_flow *flow, const sp_car *car, double ahead);

/// For a car that has joined its lane `offset` to the right of the middle.
void sp_car_ease_in(sp_flow *flow, sp_car *car, double offset);

/// Whether the lane is among its legs.
bool sp_car_will_take(const sp_car *car, uint32_t lane);

/// Chooses its legs for that many metres ahead, or as far as it can.
void sp_car_plan_for(sp_flow *flow, sp_car *car, double distance);

/// Sends it to the kerb that is nearest to a point. False, with no goal, if no route leads there.
bool sp_car_head_for(sp_flow *flow, sp_car *car, sp_vec3 point);
void sp_car_drop_goal(sp_car *car);

/// For a car with a goal. Infinite if that is not on its legs yet.
double sp_car_distance_to_goal(const sp_flow *flow, const sp_car *car);

/// Whether the car has found that its lane is blocked with no way round, and that it may turn back now, into the lane
/// of the oncoming traffic. If so, gives that lane's direction.
bool sp_car_finds_way_back(sp_flow *flow, const sp_car *car, sp_vec2 *way);

/// Whether a point is within `reach` of the middle of some lane.
bool sp_flow_is_near_a_lane(sp_flow *flow, sp_vec3 point, double reach);

/// Replaces all obstacles and hazards with those that the flow's own cars make. The others are added afterwards.
void sp_flow_clear_hazards(sp_flow *flow);

/// Where a car on the lane would touch the oblong. False if nowhere.
bool sp_lane_meets(const sp_lane *lane, const sp_oblong *oblong, sp_hazard *hazard);

/// Returns whether it is in the way on any lane.
bool sp_flow_add_obstacle(sp_flow *flow, const sp_obstruction *obstacle);
void sp_flow_add_closure(sp_flow *flow, const sp_lane_piece *piece);

/// Whether someone who walks may start across now.
bool sp_flow_lets_cross(sp_flow *flow, sp_vec3 from, sp_vec3 to);
