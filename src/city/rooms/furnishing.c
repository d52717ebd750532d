#include "city/rooms/furnishing.h"

#define WALL 0.4
#define SHELF_SPACING 0.44

sp_entity sp_room_piece(sp_builder *builder, const char *tag, sp_vec3 place, double yaw_deg, const sp_fixture *parts,
                        const sp_vec3 *bulk)
{
    sp_entity piece = sp_build_group(builder, SP_NO_ENTITY, tag, place, yaw_deg);
    for (; parts->tag; parts++) {
        sp_build_part(builder, piece, *parts);
    }
    if (bulk) {
        sp_build_collider(builder, piece, *bulk);
    }
    return piece;
}

void sp_room_glow(sp_builder *builder, sp_entity part, sp_rgb color, double strength)
{
    sp_build_field(builder, part, "Mesh", "Emissive", sp_build_color(builder, color));
    sp_build_field(builder, part, "Mesh", "EmissiveStrength", sp_value_number(strength));
}

void sp_room_light(sp_builder *builder, sp_entity entity, sp_vec3 offset, sp_rgb color, double intensity, double radius)
{
    sp_build_field(builder, entity, "PointLight", "Color", sp_build_color(builder, color));
    sp_build_field(builder, entity, "PointLight", "Intensity", sp_value_number(intensity));
    sp_build_field(builder, entity, "PointLight", "Radius", sp_value_number(radius));
    sp_build_field(builder, entity, "PointLight", "Offset", sp_build_vector(builder, offset));
}

static void build_wall(sp_builder *builder, const sp_room_shell *shell, double yaw_deg, double length, double away)
{
    const sp_fixture parts[] = {
        {"Plaster", {0, 0, -WALL / 2}, {length + 2 * WALL, SP_ROOM_HEIGHT, WALL}, shell->walls, .solid = true},
        {"Skirting", {0, 0, 0.015}, {length, 0.16, 0.03}, shell->trim},
        {"Cornice", {0, SP_ROOM_HEIGHT - 0.14, 0.04}, {length, 0.14, 0.08}, shell->trim},
        {0},
    };
    sp_room_piece(builder, "Wall", sp_build_turned((sp_vec3){0, 0, -away}, yaw_deg), yaw_deg, parts, NULL);
}

static void build_way_out(sp_builder *builder, const sp_room_shell *shell)
{
    const sp_fixture parts[] = {
        {"Frame", {0, 0, 0.03}, {1.45, 2.45, 0.06}, shell->trim},
        {"Leaf", {0, 0, 0.05}, {1.15, 2.3, 0.08}, SP_RGB_TEAL},
        {"Panel", {0, 0.2, 0.09}, {0.8, 0.75, 0.02}, 0x287c76},
        {"Panel", {0, 1.2, 0.09}, {0.8, 0.9, 0.02}, 0x287c76},
        {"Knob", {0.48, 1.02, 0.13}, {0.09, 0.09, 0.09}, SP_RGB_GOLD, .shape = SP_PRIMITIVE_SPHERE, .glossy = true},
        {"Mat", {0, 0, 0.65}, {1.4, 0.02, 0.85}, 0x8c6c4c},
        {0},
    };
    sp_entity door =
        sp_room_piece(builder, "Way out", (sp_vec3){0, 0, -shell->depth / 2}, 0, parts, &(sp_vec3){1.45, 2.45, 0.4});
    // Far enough in for the camera to fit behind the player.
    sp_build_field(builder, door, "Door", "Arrival", sp_build_vector(builder, (sp_vec3){0, 0, 3.6}));
    sp_build_field(builder, door, "Door", "Reach", sp_value_int(2));
}

void sp_room_build_shell(sp_builder *builder, const sp_room_shell *shell)
{
    sp_vec3 slab = {shell->width + 2 * WALL, WALL, shell->depth + 2 * WALL};
    build_way_out(builder, shell);
    sp_build_part(builder, SP_NO_ENTITY,
                  (sp_fixture){"Floor", {0, -WALL, 0}, slab, shell->floor, shell->flooring, .solid = true});
    sp_entity ceiling = sp_build_part(
        builder, SP_NO_ENTITY, (sp_fixture){"Ceiling", {0, SP_ROOM_HEIGHT, 0}, slab, SP_RGB_CREAM, .solid = true});
    sp_room_glow(builder, ceiling, 0x6c665e, 1); // It stands for the light that the floor would throw back.
    build_wall(builder, shell, 0, shell->width, shell->depth / 2);
    build_wall(builder, shell, 180, shell->width, shell->depth / 2);
    build_wall(builder, shell, 90, shell->depth, shell->width / 2);
    build_wall(builder, shell, -90, shell->depth, shell->width / 2);
}

void sp_room_window(sp_builder *builder, sp_vec3 place, double yaw_deg, double width, sp_rgb curtains)
{
    const sp_fixture parts[] = {
        {"Frame", {0, 1.12, 0.025}, {width + 0.2, 1.86, 0.05}, SP_RGB_WHITE},
        {"Sill", {0, 1.08, 0.09}, {width + 0.34, 0.06, 0.18}, SP_RGB_WHITE},
        {"Mullion", {0, 1.2, 0.07}, {0.06, 1.7, 0.03}, SP_RGB_WHITE},
        {"Transom", {0, 2.3, 0.07}, {width, 0.06, 0.028}, SP_RGB_WHITE},
        {curtains ? "Rail" : NULL, {0, 3.1, 0.16}, {width + 1, 0.04, 0.04}, SP_RGB_WALNUT},
        {0},
    };
    sp_entity window = sp_room_piece(builder, "Window", place, yaw_deg, parts, NULL);
    sp_fixture pane = {"Pane", {0, 1.2, 0.05}, {width, 1.7, 0.02}, 0x304050};
    sp_room_glow(builder, sp_build_part(builder, window, pane), 0xb4d8f4, 1);
    for (int fold = 0; curtains && fold < 6; fold++) {
        double x = (fold < 3 ? -1 : 1) * (width / 2 + 0.02 + 0.15 * (fold % 3));
        sp_rgb shade = sp_rgb_shade(curtains, fold % 3 == 1 ? 0.85 : 1);
        sp_build_part(builder, window,
                      (sp_fixture){"Curtain", {x, 0.95, fold % 3 == 1 ? 0.17 : 0.21}, {0.15, 2.15, 0.06}, shade});
    }
}

void sp_room_picture(sp_builder *builder, sp_vec3 place, double yaw_deg, sp_rgb sky, sp_rgb land)
{
    const sp_fixture parts[] = {
        {"Frame", {0, 1.7, 0.02}, {1.3, 0.95, 0.04}, SP_RGB_WALNUT},
        {"Sky", {0, 1.77, 0.04}, {1.16, 0.81, 0.01}, sky},
        {"Sun", {0.3, 2.24, 0.046}, {0.22, 0.22, 0.01}, SP_RGB_CREAM, .shape = SP_PRIMITIVE_SPHERE},
        {"Hill", {-0.2, 1.77, 0.048}, {0.76, 0.6, 0.02}, land, .shape = SP_PRIMITIVE_PYRAMID},
        {"Hill", {0.25, 1.77, 0.056}, {0.66, 0.36, 0.02}, sp_rgb_shade(land, 0.75), .shape = SP_PRIMITIVE_PYRAMID},
        {0},
    };
    sp_room_piece(builder, "Picture", place, yaw_deg, parts, NULL);
}

void sp_room_rug(sp_builder *builder, sp_vec3 place, sp_vec2 size, sp_rgb border, sp_rgb field)
{
    const sp_fixture parts[] = {
        {"Border", {0, 0, 0}, {size.x, 0.012, size.y}, border},
        {"Band", {0, 0, 0}, {size.x - 0.3, 0.016, size.y - 0.3}, SP_RGB_CREAM},
        {"Field", {0, 0, 0}, {size.x - 0.44, 0.02, size.y - 0.44}, field},
        {"Diamond", {0, 0, 0}, {0.7, 0.024, 0.7}, border, .turn_deg = {0, 45, 0}},
        {"Diamond", {0, 0, 0}, {0.36, 0.028, 0.36}, SP_RGB_CREAM, .turn_deg = {0, 45, 0}},
        {0},
    };
    sp_room_piece(builder, "Rug", place, 0, parts, NULL);
}

void sp_room_plant(sp_builder *builder, sp_vec3 place)
{
    static const sp_fixture parts[] = {
        {"Pot", {0, 0, 0}, {0.42, 0.4, 0.42}, SP_RGB_TERRACOTTA},
        {"Rim", {0, 0.38, 0}, {0.5, 0.08, 0.5}, SP_RGB_TERRACOTTA},
        {"Soil", {0, 0.4, 0}, {0.4, 0.065, 0.4}, 0x4a3828},
        {0},
    };
    sp_entity pot = sp_room_piece(builder, "Plant", place, 0, parts, &(sp_vec3){0.5, 0.9, 0.5});
    sp_entity palm =
        sp_build_model(builder, pot, "Palm", "palm", (sp_vec3){0, 0.4, 0}, sp_build_count(builder, 0, 359));
    sp_build_field(builder, palm, "Transform", "Scale", sp_build_vector(builder, (sp_vec3){0.26, 0.24, 0.26}));
}

void sp_room_shelves(sp_builder *builder, sp_vec3 place, double yaw_deg, int count, sp_rgb color,
                     void (*stock)(sp_builder *builder, sp_entity shelves, double level))
{
    double height = 0.2 + count * SHELF_SPACING;
    const sp_fixture parts[] = {
        {"Back", {0, 0, -0.2}, {1.8, height, 0.04}, sp_rgb_shade(color, 0.7)},
        {"Side", {-0.88, 0, 0.02}, {0.04, height, 0.42}, color},
        {"Side", {0.88, 0, 0.02}, {0.04, height, 0.42}, color},
        {"Plinth", {0, 0, 0}, {1.72, 0.14, 0.36}, sp_rgb_shade(color, 0.6)},
        {0},
    };
    sp_entity shelves = sp_room_piece(builder, "Shelves", place, yaw_deg, parts, &(sp_vec3){1.8, height, 0.46});
    for (int i = 0; i <= count; i++) {
        double level = 0.18 + i * SHELF_SPACING;
        sp_build_part(builder, shelves, (sp_fixture){"Shelf", {0, level - 0.04, 0.02}, {1.72, 0.04, 0.4}, color});
        if (i < count) {
            stock(builder, shelves, level);
        }
    }
}

void sp_room_add_glowing(sp_builder *builder, sp_entity parent, sp_fixture part)
{
    part.no_shadow = true;
    sp_room_glow(builder, sp_build_part(builder, parent, part), part.color, 0.8);
}
