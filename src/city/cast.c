#include "city/cast.h"

#include "city/layout.h"
#include "city/props.h"

/// Where the middle of a Vehicle with the default body and wheels comes to rest.
#define CAR_HEIGHT 0.86

/// A stretch of kerb: the middle of a street between two junctions, and the way that a car parked there faces.
typedef struct kerbside {
    double x, z, yaw_deg;
} kerbside;

static void add_player(sp_builder *builder)
{
    sp_vec3 feet = {SP_TOWN_PLAYER_X, SP_TOWN_KERB_HEIGHT, SP_TOWN_PLAYER_Z};
    sp_entity player = sp_build_group(builder, SP_NO_ENTITY, "Player", feet, 0);
    sp_build_component(builder, player, "GtaCharacter");
    sp_build_component(builder, player, "ThirdPersonController");
}

static void add_car(sp_builder *builder, sp_entity parent, const char *tag, sp_vec3 ground, double yaw_deg,
                    sp_rgb color)
{
    sp_entity car = sp_build_group(builder, parent, tag, sp_vec3_add_scaled(ground, SP_UP, CAR_HEIGHT), yaw_deg);
    sp_build_component(builder, car, "Vehicle");
    sp_build_component(builder, car, "VehicleInteraction");
    sp_build_field(builder, car, "StandIn", "Color", sp_build_color(builder, color));
}

/// None shares a kerb with the taxi, all the way round the park.
static void park_cars(sp_builder *builder)
{
    static const kerbside places[] = {
        {0, -28, 180}, {0, 28, 180}, {28, 0, 90}, {56, -28, 0}, {-28, 56, -90}, {28, -56, 90},
    };
    static const sp_rgb paints[] = {SP_TOWN_RED, 0x5c9cd4, SP_TOWN_CREAM, SP_TOWN_TEAL, 0xe08a4c, 0x44506c};
    sp_entity cars = sp_build_group(builder, SP_NO_ENTITY, "Parked cars", (sp_vec3){0, 0, 0}, 0);
    // The first stands opposite the taxi, and is red or blue so as not to be mistaken for it.
    size_t first_paint = (size_t)sp_build_count(builder, 0, 1);
    for (size_t i = 0; i < SP_COUNT(places); i++) {
        sp_vec3 offset = {-SP_TOWN_TO_PARKING, 0, sp_build_count(builder, -10, 2)};
        sp_vec3 ground =
            sp_vec3_add((sp_vec3){places[i].x, 0, places[i].z}, sp_build_turned(offset, places[i].yaw_deg));
        add_car(builder, cars, "Car", ground, places[i].yaw_deg, paints[(first_paint + i) % SP_COUNT(paints)]);
    }
}

/// Two side by side along Z, and one on top.
static void stack_crates(sp_builder *builder, sp_entity parent, sp_vec3 foot)
{
    sp_prop_crate(builder, parent, sp_vec3_add(foot, (sp_vec3){0, 0, -0.46}), 0);
    sp_prop_crate(builder, parent, sp_vec3_add(foot, (sp_vec3){0, 0, 0.46}), 8);
    sp_prop_crate(builder, parent, sp_vec3_add(foot, (sp_vec3){0, SP_CRATE_SIZE, 0}), -12);
}

static void scatter_clutter(sp_builder *builder)
{
    sp_entity clutter = sp_build_group(builder, SP_NO_ENTITY, "Clutter", (sp_vec3){0, 0, 0}, 0);
    stack_crates(builder, clutter, (sp_vec3){-12, SP_TOWN_KERB_HEIGHT, 32});
    stack_crates(builder, clutter, (sp_vec3){-5, 0, 26});
    for (int i = 0; i < 4; i++) {
        sp_prop_cone(builder, clutter, (sp_vec3){-5.5 + 0.5 * i, 0, 17 + 2 * i});
    }
}

void sp_town_cast(sp_builder *builder)
{
    add_player(builder);
    add_car(builder, SP_NO_ENTITY, "Taxi", (sp_vec3){SP_TOWN_TAXI_X, 0, SP_TOWN_TAXI_Z}, 0, 0xfac42a);
    park_cars(builder);
    scatter_clutter(builder);
}
