#include "city/cast.h"

#include "city/layout.h"
#include "city/props.h"

/// A stretch of kerb: the middle of a street between two junctions, and the way that a car parked there faces.
typedef struct kerbside {
    double x, z, yaw_deg;
} kerbside;

static void add_player(sp_builder *builder)
{
    sp_vec3 feet = {SP_TOWN_PLAYER_X, SP_TOWN_KERB_HEIGHT, SP_TOWN_PLAYER_Z};
    sp_entity player = sp_build_group(builder, SP_NO_ENTITY, "Player", feet, 0);
    sp_build_field(builder, player, "Mesh", "FilePath", sp_value_text("builtin:person"));
    sp_build_component(builder, player, "GtaCharacter");
    sp_build_field(builder, player, "ThirdPersonController", "IdleAnim", sp_value_text("idle"));
    sp_build_field(builder, player, "ThirdPersonController", "WalkAnim", sp_value_text("walk"));
    sp_build_field(builder, player, "ThirdPersonController", "RunAnim", sp_value_text("run"));
    sp_build_field(builder, player, "ThirdPersonController", "JumpAnim", sp_value_text("jump"));
}

static sp_entity add_car(sp_builder *builder, sp_entity parent, const char *tag, sp_vec3 ground, double yaw_deg,
                         const char *model)
{
    sp_entity car = sp_build_group(builder, parent, tag, ground, yaw_deg);
    sp_build_field(builder, car, "Mesh", "FilePath", sp_value_text(model));
    sp_build_component(builder, car, "Vehicle");
    sp_build_component(builder, car, "VehicleInteraction");
    return car;
}

static void paint_car(sp_builder *builder, sp_entity car, sp_rgb color)
{
    sp_value paint = SP_EMPTY_TABLE;
    sp_value materials = SP_EMPTY_TABLE;
    sp_value_append(&builder->arena, &paint, "Color", sp_build_color(builder, color));
    sp_value_append(&builder->arena, &materials, "Paint", paint);
    sp_build_field(builder, car, "Mesh", "Materials", materials);
}

/// None shares a kerb with the taxi, all the way round the park.
static void park_cars(sp_builder *builder)
{
    static const kerbside places[] = {
        {0, -28, 180}, {0, 28, 180}, {28, 0, 90}, {56, -28, 0}, {-28, 56, -90}, {28, -56, 90},
    };
    static const sp_rgb paints[] = {SP_RGB_RED, 0x5c9cd4, SP_RGB_CREAM, SP_RGB_TEAL, 0xe08a4c, 0x44506c};
    static const char *const kinds[] = {"builtin:sports", "builtin:compact", "builtin:van", "builtin:sedan"};
    sp_entity cars = sp_build_group(builder, SP_NO_ENTITY, "Parked cars", (sp_vec3){0, 0, 0}, 0);
    // The first stands opposite the taxi, and is red or blue so as not to be mistaken for it.
    size_t first_paint = (size_t)sp_build_count(builder, 0, 1);
    for (size_t i = 0; i < SP_COUNT(places); i++) {
        sp_vec3 offset = {-SP_TOWN_TO_PARKING, 0, sp_build_count(builder, -10, 2)};
        sp_vec3 ground =
            sp_vec3_add((sp_vec3){places[i].x, 0, places[i].z}, sp_build_turned(offset, places[i].yaw_deg));
        const char *kind = kinds[i % SP_COUNT(kinds)]; // Each model has a Handling of the same name.
        sp_entity car = add_car(builder, cars, "Car", ground, places[i].yaw_deg, kind);
        sp_build_field(builder, car, "Vehicle", "Handling", sp_value_text(kind));
        paint_car(builder, car, paints[(first_paint + i) % SP_COUNT(paints)]);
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
    add_car(builder, SP_NO_ENTITY, "Taxi", (sp_vec3){SP_TOWN_TAXI_X, 0, SP_TOWN_TAXI_Z}, 0, "builtin:taxi");
    park_cars(builder);
    scatter_clutter(builder);
}
