// From waypoints to lanes. A road's own waypoints are lanes and turns already. A placed one is a single point, so its
// links are cut short, and joined by curves.
#include "game/traffic/flow/lanes.h"

#include "core/log.h"
#include "ecs/query.h"
#include "road/waypoint.h"
#include "scene/node.h"

#define ROUNDING 6.0 // m; how far from a placed waypoint its curves begin.

enum {
    CURVE_STEPS = 8,
    MOST_LANES = 2000000,
};

/// One of the links that meet at a placed waypoint.
typedef struct arm {
    uint32_t lane;
    uint32_t neighbour; ///< The waypoint at its other end.
} arm;

typedef struct post {
    sp_entity entity;
    const sp_waypoint *waypoint;
    SP_ARRAY(arm) arrivals, departures;
} post;

/// The first forks are the posts'.
typedef struct draft {
    const sp_world *world;
    sp_network *network;
    SP_ARRAY(post) posts;
    sp_map numbers; ///< Of posts, by id.
} draft;

static uint32_t add_fork(sp_network *network)
{
    sp_array_push(&network->forks, (sp_fork){0});
    return (uint32_t)network->forks.count - 1;
}

/// Takes over the lane's line.
static uint32_t add_lane(sp_network *network, sp_lane lane)
{
    if (lane.line.count < 2) {
        sp_line_add(&lane.line, sp_vec3_add(lane.line.items[0].point, (sp_vec3){0, 0, 0.02}));
    }
    sp_array_push(&network->lanes, lane);
    return (uint32_t)network->lanes.count - 1;
}

static bool leads_to(const sp_waypoint *waypoint, sp_id id)
{
    SP_EACH (const sp_id, next, &waypoint->next) {
        if (*next == id) {
            return true;
        }
    }
    return false;
}

static bool gives_way_at(const sp_waypoint *waypoint)
{
    return waypoint->is_intersection && !waypoint->has_traffic_light;
}

/// Two placed waypoints that name each other make a two-way street, so each link keeps to its own side.
static void make_room_for_curves(draft *d, uint32_t from, uint32_t to, sp_lane *lane)
{
    post *start = &d->posts.items[from];
    post *end = &d->posts.items[to];
    if (lane->line.count >= 2) {
        double length = sp_line_length(&lane->line);
        double cut = fmin(ROUNDING, length / 3);
        bool is_two_way = leads_to(end->waypoint, sp_node_id(d->world, start->entity));
        sp_line shorter = {0};
        sp_line_copy(&lane->line, cut, end->waypoint->road ? length : length - cut,
                     is_two_way ? d->network->kerb_side * SP_LANE_WIDTH / 2 : 0, &shorter);
        sp_array_deinit(&lane->line);
        lane->line = shorter;
    }
    uint32_t number = (uint32_t)d->network->lanes.count;
    lane->from = add_fork(d->network);
    lane->gives_way = false;
    sp_array_push(&start->departures, (arm){number, to});
    if (!end->waypoint->road) {
        lane->to = add_fork(d->network);
        sp_array_push(&end->arrivals, (arm){number, from});
    }
}

static void add_link(draft *d, uint32_t from, uint32_t to)
{
    const sp_waypoint *start = d->posts.items[from].waypoint;
    const sp_waypoint *end = d->posts.items[to].waypoint;
    sp_lane lane = {
        .from = from,
        .to = to,
        .speed_limit = (float)start->speed_limit,
        .gives_way = gives_way_at(start),
        .is_placed = !start->road,
        .light_cycle = end->has_traffic_light ? (float)end->light_cycle_seconds : 0,
        .light_phase = (float)end->light_phase,
    };
    sp_waypoint_path(d->world, d->posts.items[from].entity, d->posts.items[to].entity, &lane.line);
    if (sp_line_length(&lane.line) > SP_LONGEST_LANE || d->network->lanes.count >= MOST_LANES) {
        if (d->network->lanes.count < MOST_LANES) {
            sp_log_warn("TRAFFIC", "a lane is left out: waypoints may be %g km apart at most", SP_LONGEST_LANE / 1000);
        }
        sp_array_deinit(&lane.line);
        return;
    }
    if (!start->road) {
        make_room_for_curves(d, from, to, &lane);
    }
    add_lane(d->network, lane);
}

static void add_curve(sp_network *network, const post *p, uint32_t arrival, uint32_t departure)
{
    const sp_lane *in = &network->lanes.items[arrival];
    const sp_lane *out = &network->lanes.items[departure];
    sp_vec3 start = in->line.items[in->line.count - 1].point;
    sp_vec3 end = out->line.items[0].point;
    sp_vec2 first = sp_line_direction(&in->line, sp_line_length(&in->line));
    sp_vec2 last = sp_line_direction(&out->line, 0);
    double angle = acos(sp_clamp(sp_vec2_dot(first, last), -1, 1));
    double reach = sp_vec3_distance(start, end) / (3 * pow(cos(angle / 4), 2)); // That of a circle's arc.
    const sp_vec3 controls[] = {start, sp_vec3_add_scaled(start, sp_at_height(first, 0), reach),
                                sp_vec3_add_scaled(end, sp_at_height(last, 0), -reach), end};
    sp_lane curve = {.from = in->to,
                     .to = out->from,
                     .speed_limit = out->speed_limit,
                     .gives_way = gives_way_at(p->waypoint),
                     .is_placed = true};
    for (int i = 0; i <= CURVE_STEPS; i++) {
        sp_line_add(&curve.line, sp_curve_point(controls, (double)i / CURVE_STEPS));
    }
    add_lane(network, curve);
}

/// Traffic turns back only where there is no other way on.
static void join_arms(sp_network *network, const post *p)
{
    SP_EACH (const arm, in, &p->arrivals) {
        SP_EACH (const arm, out, &p->departures) {
            if ((in->neighbour != out->neighbour || p->departures.count == 1) && network->lanes.count < MOST_LANES) {
                add_curve(network, p, in->lane, out->lane);
            }
        }
    }
}

static void add_links_of(draft *d, uint32_t from)
{
    const sp_waypoint *waypoint = d->posts.items[from].waypoint;
    for (size_t i = 0; i < waypoint->next.count; i++) {
        sp_id id = waypoint->next.items[i];
        const uint64_t *to = id ? sp_map_find(&d->numbers, id) : NULL;
        sp_waypoint earlier = *waypoint;
        earlier.next.count = i;
        if (to && *to != from && !leads_to(&earlier, id)) {
            add_link(d, from, (uint32_t)*to);
        }
    }
}

void sp_network_init(sp_network *network, const sp_world *world)
{
    const sp_road_settings *settings = sp_resource_get(world, &sp_road_settings_resource);
    *network = (sp_network){.kerb_side = settings->traffic_keeps == SP_KEEP_RIGHT ? 1 : -1};
    draft d = {world, network};
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component, &sp_node_component); sp_query_next(&q);) {
        sp_map_put(&d.numbers, ((const sp_node *)q.items[1])->id, add_fork(network));
        sp_array_push(&d.posts, (post){q.entity, q.items[0]});
    }
    for (uint32_t from = 0; from < d.posts.count; from++) {
        add_links_of(&d, from);
    }
    SP_EACH (post, p, &d.posts) {
        join_arms(network, p);
        sp_array_deinit(&p->arrivals);
        sp_array_deinit(&p->departures);
    }
    sp_array_deinit(&d.posts);
    sp_map_deinit(&d.numbers);
    sp_network_complete(network);
}
