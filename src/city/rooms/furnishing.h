/// What the generator's rooms are made of. A room's floor is at y = 0, round the origin, and its door is in the wall
/// towards -Z. Furniture stands on its place, with its front towards +Z at yaw 0.
#pragma once

#include "city/builder.h"

#define SP_ROOM_HEIGHT 3.8

enum {
    SP_RGB_LAMP = 0xffd9a0,
    SP_RGB_CHARCOAL = 0x30343c,
    SP_RGB_WALNUT = 0x74503a,
    SP_RGB_OAK = 0xd8b080,
};

typedef struct sp_room_shell {
    double width, depth;
    sp_rgb floor, walls, trim;
    sp_painting flooring;
} sp_room_shell;

/// The floor, walls, ceiling and the way out.
void sp_room_build_shell(sp_builder *builder, const sp_room_shell *shell);

/// A group of parts, which end with a zeroed one. With a `bulk`, it is solid to that whole size.
sp_entity sp_room_piece(sp_builder *builder, const char *tag, sp_vec3 place, double yaw_deg, const sp_fixture *parts,
                        const sp_vec3 *bulk);

void sp_room_glow(sp_builder *builder, sp_entity part, sp_rgb color, double strength);

/// A part that glows in its own colour, and casts no shadow.
void sp_room_add_glowing(sp_builder *builder, sp_entity parent, sp_fixture part);
void sp_room_light(sp_builder *builder, sp_entity entity, sp_vec3 offset, sp_rgb color, double intensity,
                   double radius);

/// `place` is on the floor, at the wall.
void sp_room_window(sp_builder *builder, sp_vec3 place, double yaw_deg, double width, sp_rgb curtains);
void sp_room_picture(sp_builder *builder, sp_vec3 place, double yaw_deg, sp_rgb sky, sp_rgb land);

void sp_room_rug(sp_builder *builder, sp_vec3 place, sp_vec2 size, sp_rgb border, sp_rgb field);
void sp_room_plant(sp_builder *builder, sp_vec3 place);

/// A case 1.8 m wide, whose shelves `stock` fills: it is given the case, and the height of one shelf's top.
void sp_room_shelves(sp_builder *builder, sp_vec3 place, double yaw_deg, int count, sp_rgb color,
                     void (*stock)(sp_builder *builder, sp_entity shelves, double level));

void sp_room_furnish_safe_house(sp_builder *builder);
void sp_room_furnish_shop(sp_builder *builder);
