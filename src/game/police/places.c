// Where units appear: out of the player's view, and near where the police believe the player is.
#include "game/police/hunt.h"

#include "game/common/footing.h"
#include "game/common/surroundings.h"
#include "physics/physics.h"
#include "road/graph.h"
#include "road/network.h"
#include "scene/transform.h"

/// How far from a drawn point a road may be, in metres.
#define SNAP_REACH 30.0

/// A roadblock may appear in view from this far, where it is a few pixels in the haze.
#define ROADBLOCK_FAR 170.0
#define ROADBLOCK_NEAR 70.0
#define ROADBLOCK_STEP 12.0

enum {
    TRIES = 8,
    MOST_JUNCTIONS_AHEAD = 8,
};

/// In metres.
typedef struct ring {
    double least, most;
    double radius; ///< Of what appears.
} ring;

static const ring on_foot = {30, 60, 0.5};
static const ring driving = {60, 130, 3};

static sp_vec3 draw_point(sp_hunt *hunt, const ring *r)
{
    // Ahead of someone who is getting away, since nothing that starts behind would catch up.
    sp_vec3 lead = sp_vec3_limit(sp_vec3_scale(hunt->quarry.velocity, hunt->quarry.is_seen ? 3 : 0), r->least);
    sp_vec3 centre = sp_vec3_add(hunt->wanted->last_seen, (sp_vec3){lead.x, 0, lead.z});
    return sp_footing_draw(&hunt->random, centre, r->least, r->most);
}

/// Beyond its ring, a unit would be left behind at once.
static bool suits(const sp_hunt *hunt, sp_vec3 ground, const ring *r, unsigned ignore_kinds)
{
    return sp_vec2_distance(sp_on_plan(ground), sp_on_plan(hunt->quarry.position)) < 1.5 * r->most &&
           sp_footing_is_hidden(hunt->world, ground, r->radius, 0.8 * r->least, ignore_kinds);
}

static bool try_on_foot(sp_hunt *hunt, sp_post *place)
{
    sp_vec3 point = draw_point(hunt, &on_foot);
    place->forward = sp_vec2_towards(sp_on_plan(point), sp_on_plan(hunt->wanted->last_seen));
    return sp_footing_for_person(hunt->world, point, &place->position) && suits(hunt, place->position, &on_foot, 0);
}

static const sp_road_edge *road_near(const sp_world *world, sp_vec3 point, double reach, sp_nearest *where)
{
    const sp_road_graph *graph = sp_roads_graph(world);
    return graph ? sp_road_graph_nearest(graph, point, reach, where) : NULL;
}

static bool try_driving(sp_hunt *hunt, sp_post *place)
{
    sp_vec3 point = draw_point(hunt, &driving);
    sp_nearest where;
    const sp_road_edge *edge = road_near(hunt->world, point, SNAP_REACH, &where);
    if (!edge) {
        place->forward = sp_vec2_towards(sp_on_plan(point), sp_on_plan(hunt->wanted->last_seen));
        return !road_near(hunt->world, hunt->wanted->last_seen, driving.most, &where) &&
               sp_footing_on_ground(hunt->world, point, &place->position) && suits(hunt, place->position, &driving, 0);
    }
    sp_vec2 direction = sp_line_direction(&edge->line, where.along);
    double sign = sp_vec2_dot(direction, sp_on_plan(sp_vec3_sub(hunt->wanted->last_seen, point))) < 0 ? -1 : 1;
    double side = sign * sp_roads_graph(hunt->world)->kerb_side;
    place->position = sp_line_beside(&edge->line, where.along, side * sp_road_lane_width(&edge->profile) / 2);
    place->forward = sp_vec2_scale(direction, sign);
    return suits(hunt, place->position, &driving, SP_BODY_STATIC);
}

/// A walk along the roads, from the end `end` of one.
typedef struct course {
    const sp_road_edge *edge;
    int end;
    double done, total; ///< Of this road, and in all.
} course;

static bool go_straight_on(const sp_road_graph *graph, course *c)
{
    double far_end = sp_edge_along(c->edge, 1 - c->end, 0);
    sp_vec2 heading = sp_vec2_scale(sp_line_direction(&c->edge->line, far_end), c->end == 0 ? 1 : -1);
    const sp_road_arm *best = NULL;
    SP_EACH (const sp_road_arm, arm, &graph->nodes.items[c->edge->ends[1 - c->end].node].arms) {
        bool is_straighter = !best || sp_vec2_dot(arm->direction, heading) > sp_vec2_dot(best->direction, heading);
        best = sp_arm_edge(graph, arm) != c->edge && is_straighter ? arm : best;
    }
    if (best) {
        *c = (course){sp_arm_edge(graph, best), best->end, 0, c->total};
    }
    return best != NULL;
}

static bool try_blocking(const sp_hunt *hunt, const course *c, sp_post *place)
{
    double along = sp_edge_along(c->edge, c->end, c->done);
    bool is_in_junction =
        along < c->edge->ends[0].stop + 4 || along > sp_line_length(&c->edge->line) - c->edge->ends[1].stop - 4;
    place->position = sp_line_point(&c->edge->line, along);
    place->forward = sp_vec2_scale(sp_line_direction(&c->edge->line, along), c->end == 0 ? -1 : 1);
    place->half_width = sp_road_half_width(&c->edge->profile);
    return c->total > ROADBLOCK_NEAR && !is_in_junction &&
           (c->total > ROADBLOCK_FAR || !sp_is_in_view(hunt->world, sp_vec3_add(place->position, SP_UP), 3)) &&
           sp_footing_is_free(hunt->world, place->position, place->half_width, SP_BODY_STATIC | SP_BODY_WALKER);
}

/// On the road that the player will take if they keep straight on.
static bool find_roadblock(const sp_hunt *hunt, sp_post *place)
{
    sp_nearest where;
    course c = {road_near(hunt->world, hunt->quarry.position, SNAP_REACH, &where)};
    if (!c.edge) {
        return false;
    }
    sp_vec3 heading = hunt->quarry.speed > 1 ? hunt->quarry.velocity : sp_surroundings_of(hunt->world)->forward;
    c.end = sp_vec2_dot(sp_line_direction(&c.edge->line, where.along), sp_on_plan(heading)) < 0;
    c.done = sp_edge_along(c.edge, c.end, where.along);
    for (int junctions = 0; junctions < MOST_JUNCTIONS_AHEAD; junctions++) {
        while (c.done < sp_line_length(&c.edge->line) && c.total < ROADBLOCK_FAR + 60) {
            if (try_blocking(hunt, &c, place)) {
                return true;
            }
            c.done += ROADBLOCK_STEP;
            c.total += ROADBLOCK_STEP;
        }
        if (!go_straight_on(sp_roads_graph(hunt->world), &c)) {
            break;
        }
    }
    return false;
}

static bool try_flying(sp_hunt *hunt, const ring *r, double height, sp_post *place)
{
    sp_vec3 point = draw_point(hunt, r);
    place->position =
        sp_at_height(sp_on_plan(point), fmax(point.y + height, sp_flight_floor(hunt->world, point, point.y) + 20));
    place->forward = sp_vec2_towards(sp_on_plan(point), sp_on_plan(hunt->wanted->last_seen));
    return suits(hunt, place->position, r, 0);
}

static bool try_place(sp_hunt *hunt, sp_police_role role, sp_post *place)
{
    switch (role) {
    case SP_POLICE_OFFICER:
    case SP_POLICE_AGENT:
    case SP_POLICE_SOLDIER:
        return try_on_foot(hunt, place);
    case SP_POLICE_HELICOPTER:
        return try_flying(hunt, &(ring){160, 200, 7}, 70, place);
    case SP_POLICE_JET:
        return try_flying(hunt, &(ring){600, 700, 7}, 170, place);
    default:
        return try_driving(hunt, place);
    }
}

bool sp_post_find(sp_hunt *hunt, sp_police_role role, sp_post *place)
{
    if (role == SP_POLICE_ROADBLOCK) {
        return find_roadblock(hunt, place);
    }
    for (int i = 0; i < TRIES; i++) {
        if (try_place(hunt, role, place)) {
            return true;
        }
    }
    return false;
}
