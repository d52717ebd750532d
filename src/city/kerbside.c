#include "city/kerbside.h"

sp_vec3 sp_kerbside_point(const sp_town *town, sp_kerbside place, double beyond_kerb)
{
    double offset = (sp_road_half_width(&place.edge->profile) + beyond_kerb) * town->roads->kerb_side;
    sp_vec3 point = sp_line_beside(&place.edge->line, sp_edge_along(place.edge, place.from_end, place.distance),
                                   place.from_end == 0 ? offset : -offset);
    return sp_vec3_add_scaled(point, SP_UP, beyond_kerb > 0 ? SP_KERB_HEIGHT : 0);
}

double sp_kerbside_yaw_deg(sp_kerbside place)
{
    sp_vec2 direction = sp_line_direction(&place.edge->line, sp_edge_along(place.edge, place.from_end, place.distance));
    return round(sp_degrees(sp_yaw_of(sp_vec2_scale(direction, place.from_end == 0 ? 1 : -1))) * 10) / 10;
}

sp_kerbside sp_kerbside_moved(sp_kerbside place, double onwards)
{
    place.distance += onwards;
    return place;
}

sp_kerbside sp_kerbside_opposite(sp_kerbside place)
{
    return (sp_kerbside){place.edge, 1 - place.from_end, sp_line_length(&place.edge->line) - place.distance};
}

sp_kerbside sp_kerbside_near(const sp_town *town, sp_vec2 point, double onwards)
{
    sp_kerbside best = {town->roads->edges.items, 0, 0};
    double least = INFINITY;
    SP_EACH (const sp_road_edge, edge, &town->roads->edges) {
        const sp_road_profile *profile = &edge->profile;
        double room = sp_line_length(&edge->line) - edge->ends[0].stop - edge->ends[1].stop;
        double penalty = 1e4 * (room < 3 * onwards) + 300 * !profile->has_parking +
                         2000 * (profile->is_bridge + (profile->sidewalks != SP_SIDES_BOTH) + !profile->has_waypoints);
        for (int end = 0; end < (profile->one_way ? 1 : 2); end++) {
            sp_kerbside place = {edge, end, fmin(edge->ends[end].stop + 10, sp_line_length(&edge->line) / 2)};
            double distance =
                sp_vec2_distance(sp_on_plan(sp_kerbside_point(town, sp_kerbside_moved(place, onwards), 0)), point);
            if (distance + penalty < least) {
                least = distance + penalty;
                best = place;
            }
        }
    }
    return best;
}

/// Such a door cannot be walled in by a neighbour.
static bool faces_sidewalk(const sp_town *town, const sp_doorstep *step)
{
    sp_vec3 before = sp_vec3_add_scaled(step->position, sp_at_height(step->outwards, 0), 2);
    sp_nearest nearest = {0};
    const sp_road_edge *edge = sp_road_graph_nearest(town->roads, before, 30, &nearest);
    return edge && nearest.distance < sp_road_reach(&edge->profile) + (step->style == SP_STYLE_HOUSE ? 6 : 2) &&
           nearest.distance > sp_road_half_width(&edge->profile);
}

bool sp_town_take_door(sp_town *town, sp_vec3 near, unsigned styles, sp_doorstep *taken)
{
    sp_doorstep *best = NULL;
    double least = INFINITY;
    SP_EACH (sp_doorstep, step, &town->doorsteps) {
        double distance = sp_vec3_distance(step->position, near) + (styles >> step->style & 1 ? 0 : 400);
        if (distance < least && faces_sidewalk(town, step)) {
            least = distance;
            best = step;
        }
    }
    if (best) {
        *taken = *best;
        *best = town->doorsteps.items[--town->doorsteps.count];
    }
    return best != NULL;
}

sp_entity sp_town_place_door(sp_town *town, const char *tag, sp_vec3 near, unsigned styles)
{
    sp_doorstep step;
    if (!sp_town_take_door(town, near, styles, &step)) {
        return SP_NO_ENTITY;
    }
    return sp_build_group(&town->builder, SP_NO_ENTITY, tag, step.position, sp_degrees(sp_yaw_of(step.outwards)));
}
