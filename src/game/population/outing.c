#include "game/population/outing.h"

#define LONGEST_WAY_BACK 60.0 // m, to the sidewalk, for someone who has run off.

static size_t shift_of(int resident)
{
    return (size_t)resident % SP_OUTING_SHIFTS;
}

sp_outing *sp_outings_find(const sp_outings *outings, int resident)
{
    const uint64_t *place = resident > 0 ? sp_map_find(&outings->places, (uint64_t)resident) : NULL;
    return place ? &outings->shifts[shift_of(resident)].items[*place] : NULL;
}

sp_outing *sp_outings_add(sp_outings *outings, int resident)
{
    sp_outing_shift *shift = &outings->shifts[shift_of(resident)];
    sp_map_put(&outings->places, (uint64_t)resident, shift->count);
    sp_array_push(shift, (sp_outing){resident});
    return &shift->items[shift->count - 1];
}

void sp_outings_remove(sp_outings *outings, int resident)
{
    sp_outing *outing = sp_outings_find(outings, resident);
    if (!outing) {
        return;
    }
    sp_outing_shift *shift = &outings->shifts[shift_of(resident)];
    sp_array_deinit(&outing->route);
    *outing = shift->items[--shift->count];
    sp_map_put(&outings->places, (uint64_t)outing->resident, (uint64_t)(outing - shift->items));
    sp_map_remove(&outings->places, (uint64_t)resident);
}

void sp_outings_deinit(sp_outings *outings)
{
    for (size_t i = 0; i < SP_OUTING_SHIFTS; i++) {
        SP_EACH (sp_outing, outing, &outings->shifts[i]) {
            sp_array_deinit(&outing->route);
        }
        sp_array_deinit(&outings->shifts[i]);
    }
    sp_map_deinit(&outings->places);
    *outings = (sp_outings){0};
}

bool sp_outing_find_route(sp_outing *outing, sp_census *census, const sp_walkways *walkways, sp_walk_search *search)
{
    sp_walk_spot from;
    sp_walk_spot to;
    bool has_start = outing->is_at_door ? sp_census_spot(census, walkways, outing->from, &from)
                                        : sp_walkways_nearest(walkways, outing->position, LONGEST_WAY_BACK, &from);
    bool found = has_start && sp_census_spot(census, walkways, outing->to, &to) &&
                 sp_walkways_route(walkways, search, from, to, &outing->route);
    if (outing->route.count > 0 && outing->route.capacity > outing->route.count) { // There may be very many.
        outing->route.capacity = outing->route.count;
        outing->route.items = sp_realloc(outing->route.items, outing->route.count, sizeof *outing->route.items);
    }
    outing->route_version = found ? walkways->version + 1 : 0;
    outing->leg = -1;
    outing->clear = 0;
    outing->has_arrived = false;
    return found;
}

double sp_outing_route_length(const sp_outing *outing)
{
    double length = 0;
    SP_EACH (const sp_walk_leg, leg, &outing->route) {
        length += fabs(leg->to - leg->from);
    }
    return length;
}

sp_nearest sp_outing_nearest_ahead(const sp_outing *outing, const sp_walkways *walkways, sp_vec2 point)
{
    sp_nearest best = {0, sp_vec2_distance(sp_on_plan(outing->position), point)};
    double metres = 0;
    for (int i = outing->leg < 0 ? 0 : outing->leg; i < (int)outing->route.count; i++) {
        const sp_walk_leg *leg = &outing->route.items[i];
        const sp_line *line = &walkways->ways.items[leg->way].line;
        double from = i == outing->leg ? outing->along : leg->from;
        double along = sp_clamp(sp_line_nearest(line, point).along, fmin(from, leg->to), fmax(from, leg->to));
        double distance = sp_vec2_distance(sp_on_plan(sp_line_point(line, along)), point);
        if (distance < best.distance) {
            best = (sp_nearest){metres + fabs(along - from), distance};
        }
        metres += fabs(leg->to - from);
    }
    return best;
}

void sp_outing_aim(sp_outing *outing, sp_vec3 goal)
{
    outing->heading = sp_vec3_normalize(sp_vec3_sub(goal, outing->position));
    outing->clear = sp_vec3_distance(outing->position, goal);
    outing->along_sign = 0;
}

/// Returns the metres that are left once it is there; below 0 if it is not.
static double walk_straight(sp_outing *outing, sp_vec3 goal, double metres)
{
    double distance = sp_vec3_distance(outing->position, goal);
    if (metres < distance) {
        sp_outing_aim(outing, goal);
        outing->clear -= metres;
    }
    outing->position = metres < distance ? sp_vec3_add_scaled(outing->position, outing->heading, metres) : goal;
    return metres - distance;
}

static void begin_next_leg(sp_outing *outing)
{
    outing->leg++;
    outing->along = outing->leg < (int)outing->route.count ? outing->route.items[outing->leg].from : 0;
}

/// Notes the straight stretch of the leg that lies ahead.
static void look_ahead(sp_outing *outing, const sp_walk_leg *leg, const sp_line *line)
{
    outing->along_sign = leg->to > outing->along ? 1 : -1;
    outing->clear = fabs(leg->to - outing->along);
    SP_EACH (const sp_station, station, line) {
        double ahead = (station->along - outing->along) * outing->along_sign;
        outing->clear = ahead > 0 ? fmin(ahead, outing->clear) : outing->clear;
    }
    sp_vec3 end = sp_line_point(line, outing->along + outing->along_sign * outing->clear);
    outing->heading = sp_vec3_scale(sp_vec3_sub(end, outing->position), 1 / fmax(outing->clear, 1e-6));
}

void sp_outing_walk(sp_outing *outing, const sp_census *census, const sp_walkways *walkways, double metres)
{
    const sp_walk_route *route = &outing->route;
    outing->is_at_door = false;
    if (metres < outing->clear) {
        outing->clear -= metres;
        outing->along += outing->along_sign * metres;
        outing->position = sp_vec3_add_scaled(outing->position, outing->heading, metres);
        return;
    }
    outing->clear = 0;
    if (outing->leg < 0) {
        if (route->count > 0) {
            const sp_line *first = &walkways->ways.items[route->items[0].way].line;
            metres = walk_straight(outing, sp_line_point(first, route->items[0].from), metres);
        }
        if (metres < 0) {
            return;
        }
        begin_next_leg(outing);
    }
    for (; outing->leg < (int)route->count; begin_next_leg(outing)) {
        const sp_walk_leg *leg = &route->items[outing->leg];
        double left = fabs(leg->to - outing->along);
        outing->along = sp_approach(outing->along, leg->to, metres);
        const sp_line *line = &walkways->ways.items[leg->way].line;
        outing->position = sp_line_point(line, outing->along);
        metres -= left;
        if (metres < 0) {
            look_ahead(outing, leg, line);
            return;
        }
    }
    outing->has_arrived = walk_straight(outing, sp_address_doorstep(&census->addresses.items[outing->to]), metres) >= 0;
}
