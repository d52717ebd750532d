// Everything in a city that moves: the player, the cars, and things to knock over.
#include "city/town.h"

#include "city/props.h"
#include "city/rooms.h"
#include "scene/node.h"

#define PARKING_SPACE 6.5
#define SHARE_PARKED 0.07

/// From the player to the taxi.
#define WALK_TO_TAXI 12.0

/// A place by the kerb, for a car that faces the way that traffic goes there.
typedef struct kerbside {
    const sp_road_edge *edge;
    int from_end;
    double distance; ///< From that end.
} kerbside;

/// `beyond_kerb` is below 0 on the road.
static sp_vec3 point_at(const sp_town *town, kerbside place, double beyond_kerb)
{
    double offset = (sp_road_half_width(&place.edge->profile) + beyond_kerb) * town->roads->kerb_side;
    sp_vec3 point = sp_line_beside(&place.edge->line, sp_edge_along(place.edge, place.from_end, place.distance),
                                   place.from_end == 0 ? offset : -offset);
    return sp_vec3_add_scaled(point, SP_UP, beyond_kerb > 0 ? SP_KERB_HEIGHT : 0);
}

static double yaw_at(kerbside place)
{
    sp_vec2 direction = sp_line_direction(&place.edge->line, sp_edge_along(place.edge, place.from_end, place.distance));
    return round(sp_degrees(sp_yaw_of(sp_vec2_scale(direction, place.from_end == 0 ? 1 : -1))) * 10) / 10;
}

static kerbside moved(kerbside place, double onwards)
{
    place.distance += onwards;
    return place;
}

static kerbside opposite(kerbside place)
{
    return (kerbside){place.edge, 1 - place.from_end, sp_line_length(&place.edge->line) - place.distance};
}

static sp_entity add_car(sp_town *town, const char *tag, kerbside place, const char *model)
{
    sp_builder *builder = &town->builder;
    sp_entity car =
        sp_build_group(builder, SP_NO_ENTITY, tag, point_at(town, place, -SP_PARKING_WIDTH / 2), yaw_at(place));
    sp_build_field(builder, car, "Mesh", "FilePath", sp_value_text(model));
    sp_build_component(builder, car, "Vehicle");
    sp_build_component(builder, car, "VehicleInteraction");
    return car;
}

static void park_car(sp_town *town, kerbside place, const char *model, sp_rgb paint)
{
    sp_entity car = add_car(town, "Car", place, model);
    sp_build_field(&town->builder, car, "Vehicle", "Handling", sp_value_text(model)); // Each has one of the same name.
    sp_build_recolor(&town->builder, car, (const char *[]){"Paint", NULL}, "Color", paint);
    sp_build_component(&town->builder, car, "Streamed");
}

static bool is_gentle(kerbside place)
{
    double along = sp_edge_along(place.edge, place.from_end, place.distance);
    return fabs(sp_line_point(&place.edge->line, along + 2).y - sp_line_point(&place.edge->line, along - 2).y) < 0.2;
}

static void park_along(sp_town *town, kerbside first)
{
    static const sp_rgb paints[] = {SP_RGB_RED, 0x5c9cd4, SP_RGB_CREAM, SP_RGB_TEAL,
                                    0xe08a4c,   0x44506c, 0xc8ccd0,     0x30343c};
    static const char *const models[] = {"builtin:sports", "builtin:compact", "builtin:compact", "builtin:van",
                                         "builtin:sedan",  "builtin:sedan",   "builtin:sedan"};
    double last = sp_line_length(&first.edge->line) - first.edge->ends[1 - first.from_end].stop - PARKING_SPACE;
    for (kerbside place = first; place.distance < last; place = moved(place, PARKING_SPACE)) {
        if (sp_build_chance(&town->builder, SHARE_PARKED) && is_gentle(place)) {
            const char *model = SP_BUILD_PICK(&town->builder, models);
            park_car(town, place, model, SP_BUILD_PICK(&town->builder, paints));
        }
    }
}

static void park_cars(sp_town *town, const sp_road_edge *except)
{
    SP_EACH (const sp_road_edge, edge, &town->roads->edges) {
        for (int end = 0; edge != except && edge->profile.has_parking && end < (edge->profile.one_way ? 1 : 2); end++) {
            park_along(town, (kerbside){edge, end, edge->ends[end].stop + PARKING_SPACE});
        }
    }
}

/// The kerb that is nearest to the town's start, on a street that is long enough and, if any is, made for parking.
static kerbside find_start(const sp_town *town)
{
    kerbside best = {town->roads->edges.items, 0, 0};
    double least = INFINITY;
    SP_EACH (const sp_road_edge, edge, &town->roads->edges) {
        const sp_road_profile *profile = &edge->profile;
        double room = sp_line_length(&edge->line) - edge->ends[0].stop - edge->ends[1].stop;
        double penalty = 1e4 * (room < 3 * WALK_TO_TAXI) + 300 * !profile->has_parking +
                         2000 * (profile->is_bridge + (profile->sidewalks != SP_SIDES_BOTH) + !profile->has_waypoints);
        for (int end = 0; end < (profile->one_way ? 1 : 2); end++) {
            kerbside place = {edge, end, fmin(edge->ends[end].stop + 10, sp_line_length(&edge->line) / 2)};
            double distance = sp_vec2_distance(sp_on_plan(point_at(town, moved(place, WALK_TO_TAXI), 0)), town->start);
            if (distance + penalty < least) {
                least = distance + penalty;
                best = place;
            }
        }
    }
    return best;
}

static void add_player(sp_town *town, kerbside place)
{
    sp_builder *builder = &town->builder;
    sp_entity player =
        sp_build_group(builder, SP_NO_ENTITY, "Player",
                       point_at(town, place, 0.5 * place.edge->profile.sidewalk_width + 0.1), yaw_at(place));
    sp_build_field(builder, player, "Mesh", "FilePath", sp_value_text("builtin:person"));
    sp_build_component(builder, player, "GtaCharacter");
    SP_BUILD_FIELDS(builder, player, "ThirdPersonController", {"IdleAnim", sp_value_text("idle")},
                    {"WalkAnim", sp_value_text("walk")}, {"RunAnim", sp_value_text("run")},
                    {"JumpAnim", sp_value_text("jump")});
}

/// Two side by side, and one on top.
static void stack_crates(sp_town *town, kerbside place)
{
    static const sp_vec2 stack[] = {{-0.46, 0}, {0.46, 0}, {0, SP_CRATE_SIZE}};
    for (size_t i = 0; i < SP_COUNT(stack); i++) {
        sp_vec3 foot = sp_vec3_add_scaled(point_at(town, moved(place, stack[i].x), -1), SP_UP, stack[i].y);
        sp_entity crate = sp_prop_crate(&town->builder, SP_NO_ENTITY, foot, yaw_at(place) + 8.0 * (double)i);
        sp_build_component(&town->builder, crate, "Streamed");
    }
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

/// The nearest front door to a point, on a building of one of the styles whose bits are set. It is then taken.
static sp_entity place_door(sp_town *town, const char *tag, sp_vec3 near, unsigned styles)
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
    if (!best) {
        return SP_NO_ENTITY;
    }
    sp_entity door =
        sp_build_group(&town->builder, SP_NO_ENTITY, tag, best->position, sp_degrees(sp_yaw_of(best->outwards)));
    *best = town->doorsteps.items[--town->doorsteps.count];
    return door;
}

static void add_interiors(sp_town *town, sp_vec3 near)
{
    sp_entity shop = place_door(town, "Shop door", near, 1U << SP_STYLE_SHOP);
    if (!sp_entity_is_null(shop)) {
        sp_city_add_shop(&town->builder, shop, town->root);
    }
    sp_entity home = place_door(town, "Safe house door", near, 1U << SP_STYLE_HOUSE | 1U << SP_STYLE_APARTMENTS);
    if (!sp_entity_is_null(home)) {
        sp_city_add_safe_house(&town->builder, home, town->root);
    }
}

void sp_town_add_cast(sp_town *town)
{
    kerbside start = find_start(town);
    sp_world *world = town->builder.world;
    sp_road *street = sp_modify(world, sp_node_find(world, start.edge->road), &sp_road_component);
    street->profile.tree_spacing = 0; // They would fill the first view.
    add_player(town, start);
    add_car(town, "Taxi", moved(start, WALK_TO_TAXI), "builtin:taxi");
    if (start.edge->profile.has_parking) {
        kerbside across = opposite(moved(start, WALK_TO_TAXI + 3));
        park_car(town, across, "builtin:sports", SP_RGB_RED);
        stack_crates(town, moved(across, -9));
        for (int i = 1; i <= 3; i++) {
            sp_entity cone =
                sp_prop_cone(&town->builder, SP_NO_ENTITY, point_at(town, moved(across, -9 - 1.6 * i), -2.2 + 0.5 * i));
            sp_build_component(&town->builder, cone, "Streamed");
        }
    }
    add_interiors(town, point_at(town, start, 0));
    park_cars(town, start.edge);
}
