/// The generator's interiors. `door` stands on the ground at a building's entrance, with +Z pointing out to the street.
/// Each call gives it a Door and a marker, writes a scene under scenes/interiors/, and lists that in the builder's
/// world. A second of a kind gets a number. Neither draws on the builder's random numbers.
#pragma once

#include "city/builder.h"
#include "core/vec2.h"

void sp_city_add_safe_house(sp_builder *builder, sp_entity door, const char *project_root);
void sp_city_add_shop(sp_builder *builder, sp_entity door, const char *project_root);

typedef enum sp_room_layout {
    SP_ROOM_BARE, ///< Walls, a light and the way out.
    SP_ROOM_HOME,
    SP_ROOM_SHOP,
} sp_room_layout;

/// Fills an empty world with a room whose ids follow from the seed. Only a bare one heeds the size.
bool sp_room_build(sp_world *world, sp_room_layout layout, sp_vec2 size, uint64_t seed, sp_error *err);
