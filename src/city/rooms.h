/// The generator's interiors. `door` stands on the ground at a building's entrance, with +Z pointing out to the street.
/// Each call gives it a Door and a marker, writes a scene under scenes/interiors/, and lists that in the builder's
/// world. A second of a kind gets a number. Neither draws on the builder's random numbers.
#pragma once

#include "city/builder.h"

void sp_city_add_safe_house(sp_builder *builder, sp_entity door, const char *project_root);
void sp_city_add_shop(sp_builder *builder, sp_entity door, const char *project_root);
