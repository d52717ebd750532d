#include "city/streets.h"

#include "city/layout.h"
#include "city/props.h"

#define KERB_WIDTH 0.3
#define PAINT_HEIGHT 0.008
#define CROSSING_WIDTH 3.0

/// A whole number of dashes, with no gap after the last.
#define CENTRE_LINE_LENGTH 34.0

static void add_surface(sp_builder *builder, sp_entity street, const char *tag, sp_vec3 centre, sp_vec2 size,
                        sp_painting texture)
{
    sp_build_part(builder, street,
                  (sp_part){tag, centre, {size.x, 0, size.y}, .texture = texture, .shape = SP_PRIMITIVE_PLANE});
}

/// The street runs along its own Z.
static void add_markings(sp_builder *builder, sp_entity street, bool is_inner)
{
    for (int i = 0; i < SP_TOWN_BLOCKS; i++) {
        double middle = sp_town_block_centre(i);
        add_surface(builder, street, "Centre line", (sp_vec3){0, PAINT_HEIGHT, middle},
                    (sp_vec2){0.18, CENTRE_LINE_LENGTH}, SP_PAINTING_DASHES);
        for (int end = -1; is_inner && end <= 1; end += 2) {
            double z = middle + end * (SP_TOWN_TO_KERB - SP_TOWN_PAVEMENT_WIDTH / 2);
            add_surface(builder, street, "Crossing", (sp_vec3){0, PAINT_HEIGHT, z}, (sp_vec2){10.8, CROSSING_WIDTH},
                        SP_PAINTING_ZEBRA);
            sp_build_part(builder, street,
                          (sp_part){"Parking line",
                                    {end * SP_TOWN_LANE_WIDTH, PAINT_HEIGHT, middle},
                                    {0.1, 0, CENTRE_LINE_LENGTH},
                                    0xb4b4b0,
                                    .shape = SP_PRIMITIVE_PLANE});
        }
    }
}

void sp_town_streets(sp_builder *builder)
{
    static const char *const avenues[] = {"First Avenue", "Second Avenue", "Third Avenue", "Fourth Avenue",
                                          "Fifth Avenue"};
    static const char *const crossways[] = {"Mill Street", "Garden Street", "High Street", "Market Street",
                                            "Hill Street"};
    sp_entity streets = sp_build_group(builder, SP_NO_ENTITY, "Streets", (sp_vec3){0, 0, 0}, 0);
    sp_entity ground = sp_build_group(builder, streets, "Ground", (sp_vec3){0, -2, 0}, 0);
    sp_build_collider(builder, ground, (sp_vec3){2 * SP_TOWN_TO_EDGE + 2, 2, 2 * SP_TOWN_TO_EDGE + 2});
    // The asphalt reaches a little under the kerbs, so that no crack shows.
    sp_vec2 size = {SP_TOWN_ROAD_WIDTH + 0.2, 2 * SP_TOWN_TO_EDGE + 0.2};
    for (int i = 0; i <= SP_TOWN_BLOCKS; i++) {
        double line = sp_town_street_line(i);
        bool is_inner = i > 0 && i < SP_TOWN_BLOCKS;
        sp_entity avenue = sp_build_group(builder, streets, avenues[i], (sp_vec3){line, 0, 0}, 0);
        add_surface(builder, avenue, "Asphalt", (sp_vec3){0, 0, 0}, size, SP_PAINTING_ASPHALT);
        add_markings(builder, avenue, is_inner);
        // Lower, so that the avenue alone shows at a junction.
        sp_entity street = sp_build_group(builder, streets, crossways[i], (sp_vec3){0, 0, line}, 90);
        add_surface(builder, street, "Asphalt", (sp_vec3){0, -0.004, 0}, size, SP_PAINTING_ASPHALT);
        add_markings(builder, street, is_inner);
    }
}

void sp_town_pavement(sp_builder *builder, sp_entity block)
{
    const double depth = 0.5;
    double width = 2 * SP_TOWN_TO_KERB;
    sp_entity pavement = sp_build_group(builder, block, "Pavement", (sp_vec3){0, -depth, 0}, 0);
    sp_build_collider(builder, pavement, (sp_vec3){width, depth, width});
    sp_build_part(builder, pavement,
                  (sp_part){"Paving",
                            {0, depth - 0.004, 0},
                            {width - KERB_WIDTH, 0, width - KERB_WIDTH},
                            SP_RGB_PAVING,
                            SP_PAINTING_PAVING,
                            .shape = SP_PRIMITIVE_PLANE});
    for (int yaw = 0; yaw < 360; yaw += 90) {
        sp_vec3 foot = sp_build_turned((sp_vec3){KERB_WIDTH / 2, 0, SP_TOWN_TO_KERB - KERB_WIDTH / 2}, yaw);
        sp_build_part(builder, pavement,
                      (sp_part){"Kerb",
                                foot,
                                {width - KERB_WIDTH, depth, KERB_WIDTH},
                                0xdcdad4,
                                .turn_deg = {0, yaw, 0},
                                .no_shadow = true});
    }
}

static sp_vec3 at_kerb(double along, double yaw_deg)
{
    return sp_build_turned((sp_vec3){along, 0, SP_TOWN_TO_KERB - 0.8}, yaw_deg);
}

static void add_amenity(sp_builder *builder, sp_entity block, double along, double yaw_deg)
{
    sp_vec3 foot = at_kerb(along, yaw_deg);
    int choice = sp_build_count(builder, 0, 2);
    if (choice == 0) {
        sp_prop_bench(builder, block, foot, fmod(yaw_deg + 180, 360));
        sp_prop_bin(builder, block, at_kerb(along + 1.6, yaw_deg));
    } else if (choice == 1) {
        sp_prop_planter(builder, block, foot, yaw_deg);
    }
}

void sp_town_signals(sp_builder *builder)
{
    // Each stands on the driver's right, just short of the crossing, and looks back at the traffic.
    const sp_vec3 corner = {SP_TOWN_ROAD_WIDTH / 2 + 0.5, 0, SP_TOWN_ROAD_WIDTH / 2 + SP_TOWN_PAVEMENT_WIDTH + 0.3};
    sp_entity signals = sp_build_group(builder, SP_NO_ENTITY, "Signals", (sp_vec3){0, SP_TOWN_KERB_HEIGHT, 0}, 0);
    for (int row = 1; row < SP_TOWN_BLOCKS; row++) {
        for (int column = 1; column < SP_TOWN_BLOCKS; column++) {
            sp_vec3 junction = {sp_town_street_line(column), 0, sp_town_street_line(row)};
            bool is_on_main_road = 2 * row == SP_TOWN_BLOCKS || 2 * column == SP_TOWN_BLOCKS;
            for (int yaw = 0; is_on_main_road && yaw < 360; yaw += 90) {
                sp_vec3 foot = sp_vec3_add(junction, sp_build_turned(corner, yaw));
                sp_prop_traffic_light(builder, signals, foot, yaw, yaw % 180 == 0);
            }
        }
    }
}

void sp_town_furniture(sp_builder *builder, sp_entity block, bool is_busy)
{
    for (int yaw = 0; yaw < 360; yaw += 90) {
        sp_prop_lamp(builder, block, at_kerb(-5, yaw));
        if (yaw == 0) {
            sp_prop_hydrant(builder, block, at_kerb(10, yaw), yaw);
        }
        if (!is_busy) {
            continue;
        }
        for (int end = -1; end <= 1; end += 2) {
            sp_vec3 foot = at_kerb(13.5 * end, yaw);
            if (sp_build_chance(builder, 0.45)) {
                sp_prop_tree(builder, block, foot, sp_build_between(builder, 6.4, 7.2));
            }
        }
        add_amenity(builder, block, 5, yaw);
    }
}
