#include "editor/traffic/preview.h"

#include "road/waypoint.h"
#include "scene/transform.h"

static const double seconds_between_cars = 2.5;
static const double acceleration = 4;
static const double braking = 6;
static const double spacing = 7;
static const double half_length = 2.5;
static const double clearance = 4;  ///< From where two cars' ways cross to the middle of one that waits.
static const double foresight = 30; ///< How far before that place a car is seen to be coming.

void sp_traffic_preview_start(sp_traffic_preview *preview, sp_id waypoint)
{
    *preview = (sp_traffic_preview){waypoint, .random = sp_random_stream(waypoint, "preview")};
}

static const sp_waypoint *waypoint_of(const sp_world *world, sp_id id)
{
    return sp_get(world, sp_node_find(world, id), &sp_waypoint_component);
}

sp_gui_tone sp_traffic_preview_light(const sp_traffic_preview *preview, const sp_world *world, sp_entity waypoint)
{
    static const sp_gui_tone tones[] = {SP_TONE_GOOD, SP_TONE_WARNING, SP_TONE_ERROR};
    const sp_waypoint *own = sp_get(world, waypoint, &sp_waypoint_component);
    double cycle = own->light_cycle_seconds;
    return own->has_traffic_light ? tones[sp_light_color_at(world, cycle, own->light_phase + preview->seconds / cycle)]
                                  : SP_TONE_GOOD;
}

static bool go_on_from(sp_traffic_preview *preview, const sp_world *world, sp_preview_car *car, sp_id from)
{
    const sp_waypoint *waypoint = waypoint_of(world, from);
    size_t count = waypoint->next.count;
    size_t first = count > 0 ? sp_random_below(&preview->random, count) : 0;
    for (size_t i = 0; i < count; i++) {
        sp_id to = waypoint->next.items[(first + i) % count];
        if (to != from && waypoint_of(world, to)) {
            *car = (sp_preview_car){from, to, 0, car->speed, car->position, car->heading};
            return true;
        }
    }
    preview->has_dead_end = true;
    preview->dead_end = sp_transform_world_position(world, sp_node_find(world, from));
    return false;
}

/// Before the car would reach one that goes the same way.
static double room_ahead(const sp_traffic_preview *preview, const sp_preview_car *car)
{
    double room = INFINITY;
    for (const sp_preview_car *other = preview->cars; other < preview->cars + preview->count; other++) {
        sp_vec2 gap = sp_on_plan(sp_vec3_sub(other->position, car->position));
        double ahead = sp_vec2_dot(gap, car->heading);
        if (ahead > 0 && fabs(sp_vec2_cross(gap, car->heading)) < 2 &&
            sp_vec2_dot(other->heading, car->heading) > 0.7) {
            room = fmin(room, ahead - spacing);
        }
    }
    return room;
}

/// Before the car would be in the way of one that is crossing, or is coming and is nearer to the place.
static double room_to_cross(const sp_preview_car *car, const sp_preview_car *other)
{
    double sine = sp_vec2_cross(car->heading, other->heading);
    if (fabs(sine) < 0.5) {
        return INFINITY;
    }
    sp_vec2 gap = sp_on_plan(sp_vec3_sub(other->position, car->position));
    double own_way = sp_vec2_cross(gap, other->heading) / sine;
    double others_way = sp_vec2_cross(gap, car->heading) / sine;
    bool is_first = others_way < own_way || (others_way == own_way && other < car);
    bool is_there = fabs(others_way) < clearance - 0.5;
    bool is_coming = others_way > 0 && others_way < foresight && other->speed > 0 && is_first;
    bool is_committed = own_way < clearance - 0.5;
    return (is_there || is_coming) && !is_committed ? own_way - clearance : INFINITY;
}

/// Returns whether it is still on its way.
static bool drive(sp_traffic_preview *preview, const sp_world *world, sp_preview_car *car, double seconds)
{
    const sp_waypoint *from = waypoint_of(world, car->from);
    if (!from || !waypoint_of(world, car->to)) {
        return false;
    }
    sp_entity to = sp_node_find(world, car->to);
    sp_line path = {0};
    sp_waypoint_path(world, sp_node_find(world, car->from), to, &path);
    double left = path.count >= 2 ? sp_line_length(&path) - car->along : 0;
    double room = room_ahead(preview, car);
    for (int i = 0; i < preview->count; i++) {
        room = fmin(room, room_to_cross(car, &preview->cars[i]));
    }
    if (left > half_length / 2 && sp_traffic_preview_light(preview, world, to) != SP_TONE_GOOD) {
        room = fmin(room, left - half_length);
    }
    car->speed = fmin(fmin(car->speed + acceleration * seconds, from->speed_limit), sqrt(2 * braking * fmax(room, 0)));
    double step = fmin(car->speed * seconds, fmax(room, 0));
    car->along += step;
    if (path.count >= 2) {
        car->position = sp_line_point(&path, car->along);
        car->heading = sp_line_direction(&path, car->along);
    }
    sp_array_deinit(&path);
    return step < left || go_on_from(preview, world, car, car->to);
}

static bool start_is_clear(const sp_traffic_preview *preview, sp_vec3 start)
{
    for (int i = 0; i < preview->count; i++) {
        if (sp_vec3_distance(preview->cars[i].position, start) < spacing) {
            return false;
        }
    }
    return true;
}

void sp_traffic_preview_advance(sp_traffic_preview *preview, const sp_world *world, double seconds)
{
    if (!waypoint_of(world, preview->start)) {
        *preview = (sp_traffic_preview){0};
        return;
    }
    preview->seconds += seconds;
    sp_preview_car fresh = {.position = sp_transform_world_position(world, sp_node_find(world, preview->start))};
    if (preview->seconds >= preview->next_car_at && preview->count < SP_MOST_PREVIEW_CARS &&
        start_is_clear(preview, fresh.position) && go_on_from(preview, world, &fresh, preview->start)) {
        preview->cars[preview->count++] = fresh;
        preview->next_car_at = preview->seconds + seconds_between_cars;
    }
    for (int i = preview->count; i-- > 0;) {
        if (!drive(preview, world, &preview->cars[i], seconds)) {
            preview->cars[i] = preview->cars[--preview->count];
        }
    }
}
