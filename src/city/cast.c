// Everything in a city that moves: the player, the cars, and things to knock over.
#include "city/town.h"

#include "city/amenities.h"
#include "city/kerbside.h"
#include "city/props.h"
#include "city/rooms.h"
#include "city/sites.h"
#include "scene/node.h"

#define PARKING_SPACE 6.5
#define SHARE_PARKED 0.07
#define CLEAR_OF_SITES 25.0

/// From the player to the taxi.
#define WALK_TO_TAXI 12.0

static sp_entity add_car(sp_town *town, const char *tag, sp_kerbside place, const char *model)
{
    sp_builder *builder = &town->builder;
    sp_entity car = sp_build_group(builder, SP_NO_ENTITY, tag, sp_kerbside_point(town, place, -SP_PARKING_WIDTH / 2),
                                   sp_kerbside_yaw_deg(place));
    sp_build_field(builder, car, "Mesh", "FilePath", sp_value_text(model));
    sp_build_component(builder, car, "Vehicle");
    sp_build_component(builder, car, "VehicleInteraction");
    return car;
}

static void park_car(sp_town *town, sp_kerbside place, const char *model, sp_rgb paint)
{
    sp_entity car = add_car(town, "Car", place, model);
    sp_build_field(&town->builder, car, "Vehicle", "Handling", sp_value_text(model)); // Each has one of the same name.
    sp_build_recolor(&town->builder, car, (const char *[]){"Paint", NULL}, "Color", paint);
    sp_build_component(&town->builder, car, "Streamed");
}

static bool is_gentle(sp_kerbside place)
{
    double along = sp_edge_along(place.edge, place.from_end, place.distance);
    return fabs(sp_line_point(&place.edge->line, along + 2).y - sp_line_point(&place.edge->line, along - 2).y) < 0.2;
}

static void park_along(sp_town *town, sp_kerbside first, const sp_sites *sites)
{
    static const sp_rgb paints[] = {SP_RGB_RED, 0x5c9cd4, SP_RGB_CREAM, SP_RGB_TEAL,
                                    0xe08a4c,   0x44506c, 0xc8ccd0,     0x30343c};
    static const char *const models[] = {"builtin:sports", "builtin:compact", "builtin:compact", "builtin:van",
                                         "builtin:sedan",  "builtin:sedan",   "builtin:sedan"};
    double last = sp_line_length(&first.edge->line) - first.edge->ends[1 - first.from_end].stop - PARKING_SPACE;
    for (sp_kerbside place = first; place.distance < last; place = sp_kerbside_moved(place, PARKING_SPACE)) {
        if (sp_build_chance(&town->builder, SHARE_PARKED) && is_gentle(place) &&
            !sp_sites_are_near(sites, sp_kerbside_point(town, place, 0), CLEAR_OF_SITES)) {
            const char *model = SP_BUILD_PICK(&town->builder, models);
            park_car(town, place, model, SP_BUILD_PICK(&town->builder, paints));
        }
    }
}

static void park_cars(sp_town *town, const sp_road_edge *start, const sp_road_edge *spray_shop, const sp_sites *sites)
{
    SP_EACH (const sp_road_edge, edge, &town->roads->edges) {
        bool is_free = edge != start && edge != spray_shop && edge->profile.has_parking;
        for (int end = 0; is_free && end < (edge->profile.one_way ? 1 : 2); end++) {
            park_along(town, (sp_kerbside){edge, end, edge->ends[end].stop + PARKING_SPACE}, sites);
        }
    }
}

static void add_player(sp_town *town, sp_kerbside place)
{
    sp_builder *builder = &town->builder;
    sp_entity player = sp_build_group(builder, SP_NO_ENTITY, "Player",
                                      sp_kerbside_point(town, place, 0.5 * place.edge->profile.sidewalk_width + 0.1),
                                      sp_kerbside_yaw_deg(place));
    sp_build_field(builder, player, "Mesh", "FilePath", sp_value_text("builtin:person"));
    sp_build_component(builder, player, "GtaCharacter");
    SP_BUILD_FIELDS(builder, player, "ThirdPersonController", {"IdleAnim", sp_value_text("idle")},
                    {"WalkAnim", sp_value_text("walk")}, {"RunAnim", sp_value_text("run")},
                    {"JumpAnim", sp_value_text("jump")});
    sp_build_field(builder, player, "Wallet", "Money", sp_value_int(250));
}

/// Two side by side, and one on top.
static void stack_crates(sp_town *town, sp_kerbside place)
{
    static const sp_vec2 stack[] = {{-0.46, 0}, {0.46, 0}, {0, SP_CRATE_SIZE}};
    for (size_t i = 0; i < SP_COUNT(stack); i++) {
        sp_vec3 foot =
            sp_vec3_add_scaled(sp_kerbside_point(town, sp_kerbside_moved(place, stack[i].x), -1), SP_UP, stack[i].y);
        sp_entity crate =
            sp_prop_crate(&town->builder, SP_NO_ENTITY, foot, sp_kerbside_yaw_deg(place) + 8.0 * (double)i);
        sp_build_component(&town->builder, crate, "Streamed");
    }
}

static void add_interiors(sp_town *town, sp_vec3 near)
{
    sp_entity shop = sp_town_place_door(town, "Shop door", near, 1U << SP_STYLE_SHOP);
    if (!sp_entity_is_null(shop)) {
        sp_city_add_shop(&town->builder, shop, town->root);
        sp_town_add_blip(town, shop, "SHOP", "Shop");
    }
    sp_entity home =
        sp_town_place_door(town, "Safe house door", near, 1U << SP_STYLE_HOUSE | 1U << SP_STYLE_APARTMENTS);
    if (!sp_entity_is_null(home)) {
        sp_city_add_safe_house(&town->builder, home, town->root);
        sp_town_add_blip(town, home, "SAVE_POINT", "Safe house");
    }
}

void sp_town_add_cast(sp_town *town)
{
    sp_kerbside start = sp_kerbside_near(town, town->start, WALK_TO_TAXI);
    sp_world *world = town->builder.world;
    sp_road *street = sp_modify(world, sp_node_find(world, start.edge->road), &sp_road_component);
    street->profile.tree_spacing = 0; // They would fill the first view.
    add_player(town, start);
    add_car(town, "Taxi", sp_kerbside_moved(start, WALK_TO_TAXI), "builtin:taxi");
    if (start.edge->profile.has_parking) {
        sp_kerbside across = sp_kerbside_opposite(sp_kerbside_moved(start, WALK_TO_TAXI + 3));
        park_car(town, across, "builtin:sports", SP_RGB_RED);
        stack_crates(town, sp_kerbside_moved(across, -9));
        for (int i = 1; i <= 3; i++) {
            sp_entity cone =
                sp_prop_cone(&town->builder, SP_NO_ENTITY,
                             sp_kerbside_point(town, sp_kerbside_moved(across, -9 - 1.6 * i), -2.2 + 0.5 * i));
            sp_build_component(&town->builder, cone, "Streamed");
        }
    }
    add_interiors(town, sp_kerbside_point(town, start, 0));
    sp_town_add_gangs(town, start);
    sp_town_add_services(town, start);
    sp_town_add_pickups(town, start);
    sp_sites sites = {0};
    sp_town_settle_sites(town, sp_kerbside_moved(start, WALK_TO_TAXI), &sites);
    park_cars(town, start.edge, sp_town_add_spray_shop(town, start).edge, &sites);
    sp_array_deinit(&sites);
}
