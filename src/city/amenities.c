#include "city/amenities.h"

#include "city/rooms/furnishing.h"
#include "core/text.h"

/// In metres.
#define SERVICE_DISTANCE 170.0
#define SPRAY_DISTANCE 150.0
#define PICKUP_HEIGHT 0.8
#define STREET_PER_PICKUP 900.0

#define PICKUP_RESPAWN_SECONDS 120

enum {
    SPRAY_RGB = 0xe8489c,
    POLICE_RGB = 0x3878f0,
};

void sp_town_add_blip(sp_town *town, sp_entity entity, const char *type, const char *label)
{
    SP_BUILD_FIELDS(&town->builder, entity, "Blip", {"Type", sp_value_text(type)}, {"Label", sp_value_text(label)});
}

static sp_vec3 point_from(const sp_town *town, sp_kerbside start, double bearing_deg, double distance)
{
    return sp_vec3_add(sp_kerbside_point(town, start, 0),
                       sp_build_turned((sp_vec3){0, 0, distance}, sp_kerbside_yaw_deg(start) + bearing_deg));
}

/// A post beside the door. Returns the group on top of it, for its emblem; or the null entity if there is no door.
static sp_entity add_service(sp_town *town, const char *name, const char *type, sp_vec3 near, sp_rgb color)
{
    sp_builder *builder = &town->builder;
    sp_entity door = sp_town_place_door(town, name, near, 1U << SP_STYLE_OFFICE | 1U << SP_STYLE_APARTMENTS);
    if (sp_entity_is_null(door)) {
        return door;
    }
    sp_entity step = sp_build_group(builder, door, "Respawn point", (sp_vec3){0, 0.05, 1.6}, 0);
    sp_build_field(builder, step, "RespawnPoint", "Type", sp_value_text(type));
    sp_entity sign = sp_build_group(builder, door, "Sign", (sp_vec3){1.5, 0, 0.6}, 0);
    sp_build_part(builder, sign, (sp_fixture){"Post", {0, 0, 0}, {0.08, 1.8, 0.08}, SP_RGB_CHARCOAL});
    sp_room_light(builder, sign, (sp_vec3){0, 2, 0.6}, color, 0.5, 5);
    return sp_build_group(builder, sign, "Emblem", (sp_vec3){0, 1.8, 0}, 0);
}

void sp_town_add_services(sp_town *town, sp_kerbside start)
{
    sp_builder *builder = &town->builder;
    sp_entity cross =
        add_service(town, "Hospital", "HOSPITAL", point_from(town, start, 120, SERVICE_DISTANCE), SP_RGB_WHITE);
    if (!sp_entity_is_null(cross)) {
        sp_room_add_glowing(builder, cross, (sp_fixture){"Plate", {0, 0, 0}, {0.7, 0.7, 0.1}, 0x20a860});
        sp_room_add_glowing(builder, cross, (sp_fixture){"Upright", {0, 0.1, 0}, {0.16, 0.5, 0.14}, SP_RGB_WHITE});
        sp_room_add_glowing(builder, cross, (sp_fixture){"Bar", {0, 0.27, 0}, {0.5, 0.16, 0.14}, SP_RGB_WHITE});
    }
    sp_entity lamp =
        add_service(town, "Police station", "POLICE", point_from(town, start, -120, SERVICE_DISTANCE), POLICE_RGB);
    if (!sp_entity_is_null(lamp)) {
        sp_room_add_glowing(builder, lamp, (sp_fixture){"Lantern", {0, 0, 0}, {0.4, 0.5, 0.4}, POLICE_RGB});
        sp_build_part(
            builder, lamp,
            (sp_fixture){"Cap", {0, 0.5, 0}, {0.54, 0.2, 0.54}, SP_RGB_CHARCOAL, .shape = SP_PRIMITIVE_PYRAMID});
    }
}

/// A marked bay in the parking lane, under a roof that reaches out from the sidewalk, with a spray can on top.
static void build_bay(sp_builder *builder, sp_entity shop, double kerb_x)
{
    for (int end = -1; end <= 1; end += 2) {
        sp_room_add_glowing(builder, shop, (sp_fixture){"Line", {0, 0.01, 3.2 * end}, {2.3, 0.02, 0.2}, SPRAY_RGB});
        sp_room_add_glowing(builder, shop, (sp_fixture){"Line", {1.1 * end, 0.01, 0}, {0.14, 0.02, 6.4}, SPRAY_RGB});
        sp_build_part(
            builder, shop,
            (sp_fixture){"Post", {1.3 * kerb_x, 0, 2.9 * end}, {0.2, 3.6, 0.2}, SP_RGB_CHARCOAL, .solid = true});
    }
    sp_build_part(builder, shop, (sp_fixture){"Roof", {0.2 * kerb_x, 3.6, 0}, {3, 0.14, 6.6}, SP_RGB_WHITE});
    sp_room_add_glowing(builder, shop, (sp_fixture){"Fascia", {0.2 * kerb_x, 3.74, 0}, {3.2, 0.3, 6.8}, SPRAY_RGB});
    sp_room_add_glowing(builder, shop, (sp_fixture){"Can", {0, 4.04, 0}, {0.7, 1.3, 0.7}, SPRAY_RGB});
    sp_build_part(builder, shop, (sp_fixture){"Band", {0, 4.5, 0}, {0.74, 0.4, 0.74}, SP_RGB_WHITE});
    sp_build_part(builder, shop,
                  (sp_fixture){"Shoulder", {0, 5.34, 0}, {0.7, 0.3, 0.7}, SP_RGB_WHITE, .shape = SP_PRIMITIVE_PYRAMID});
    sp_build_part(builder, shop, (sp_fixture){"Nozzle", {0, 5.55, 0}, {0.2, 0.24, 0.2}, SP_RGB_CHARCOAL});
    sp_room_light(builder, shop, (sp_vec3){0, 3.2, 0}, 0xffd0e8, 1, 9);
}

sp_kerbside sp_town_add_spray_shop(sp_town *town, sp_kerbside start)
{
    const double onwards = 8;
    sp_kerbside bay = sp_kerbside_near(town, sp_on_plan(point_from(town, start, 20, SPRAY_DISTANCE)), onwards);
    bay = bay.edge == start.edge ? sp_kerbside_opposite(start) : sp_kerbside_moved(bay, onwards);
    sp_entity shop = sp_build_group(&town->builder, SP_NO_ENTITY, "Spray shop",
                                    sp_kerbside_point(town, bay, -SP_PARKING_WIDTH / 2), sp_kerbside_yaw_deg(bay));
    sp_build_component(&town->builder, shop, "SprayShop");
    build_bay(&town->builder, shop, -town->roads->kerb_side * SP_PARKING_WIDTH / 2);
    return bay;
}

typedef struct pickup_kind {
    const char *tag, *type, *weapon;
    bool waits; ///< Until it is needed.
} pickup_kind;

static void add_pickup(sp_town *town, const pickup_kind *kind, sp_kerbside place)
{
    sp_builder *builder = &town->builder;
    // One that is for cars lies where they can reach it.
    bool is_on_road = sp_same_name(kind->type, "NITRO");
    sp_vec3 foot =
        sp_kerbside_point(town, place, is_on_road ? -SP_PARKING_WIDTH : 0.75 * place.edge->profile.sidewalk_width);
    sp_entity pickup =
        sp_build_group(builder, SP_NO_ENTITY, kind->tag, sp_vec3_add_scaled(foot, SP_UP, PICKUP_HEIGHT), 0);
    SP_BUILD_FIELDS(builder, pickup, "Pickup", {"Type", sp_value_text(kind->type)},
                    {"RespawnTime", sp_value_int(PICKUP_RESPAWN_SECONDS)});
    if (kind->waits) {
        sp_build_field(builder, pickup, "Pickup", "OnlyIfNeeded", sp_value_bool(true));
    }
    if (kind->weapon) {
        sp_build_field(builder, pickup, "Pickup", "WeaponName", sp_value_text(kind->weapon));
    }
    sp_build_component(builder, pickup, "Streamed");
}

void sp_town_add_pickups(sp_town *town, sp_kerbside start)
{
    static const pickup_kind kinds[] = {
        {"Health", "HEALTH", .waits = true},
        {"Pistol", "WEAPON", "Pistol"},
        {"Armor", "ARMOR", .waits = true},
        {"Money", "MONEY"},
        {"SMG", "WEAPON", "SMG"},
        {"Bribe", "WANTED_DEC", .waits = true},
        {"Nitro", "NITRO"},
        {"Ammo", "AMMO", .waits = true},
        {"Full health", "HEALTH_FULL", .waits = true},
        {"Shotgun", "WEAPON", "Shotgun"},
        {"Adrenaline", "ADRENALINE"},
        {"Body armor", "BODY_ARMOR", .waits = true},
        {"Rifle", "WEAPON", "Rifle"},
        {"Parachute", "PARACHUTE"},
        {"Rocket launcher", "WEAPON", "RocketLauncher"},
    };
    size_t count = 0;
    double length = 0;
    SP_EACH (const sp_road_edge, edge, &town->roads->edges) {
        length += sp_line_length(&edge->line);
        bool has_room = sp_line_length(&edge->line) > edge->ends[0].stop + edge->ends[1].stop + 10;
        if (length > STREET_PER_PICKUP && has_room && edge->profile.sidewalks == SP_SIDES_BOTH && edge != start.edge) {
            add_pickup(town, &kinds[count++ % SP_COUNT(kinds)], (sp_kerbside){edge, 0, edge->ends[0].stop + 3});
            length = 0;
        }
    }
}
