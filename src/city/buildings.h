/// One building on one lot.
#pragma once

#include "city/builder.h"

/// Where a building stands and how big it is. Its front faces +Z at yaw 0.
typedef struct sp_lot {
    sp_vec3 centre;
    double yaw_deg;
    int bays_wide, bays_deep, storeys;
    bool on_corner; ///< A second street runs along its -X side.
    int number;     ///< Neighbours have consecutive numbers, which give them different colours and trades.
} sp_lot;

/// A shop with flats above it.
void sp_building_shop(sp_builder *builder, sp_entity block, const sp_lot *lot);

/// A home with a pitched roof.
void sp_building_house(sp_builder *builder, sp_entity block, const sp_lot *lot);

/// Offices that step back near the top.
void sp_building_tower(sp_builder *builder, sp_entity block, const sp_lot *lot);
