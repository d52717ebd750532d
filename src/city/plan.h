/// The steps that make a city from a seed. Private to this folder.
#pragma once

#include "city/island.h"
#include "city/town.h"

/// One cell of the land's lattice.
typedef struct sp_quarter {
    int column, row;
    sp_district_kind kind;
    sp_region region; ///< To the middle of the avenues round it.
    sp_vec2 centre;
} sp_quarter;

/// The way of an avenue.
typedef struct sp_avenue {
    sp_line line;
    sp_patch patch;
} sp_avenue;

typedef struct sp_plan {
    sp_town *town;
    sp_island land;
    SP_ARRAY(sp_quarter) quarters; ///< Row by row.
    SP_ARRAY(sp_avenue) avenues;
    sp_ring junctions; ///< On avenues.
    int street_count;
    sp_vec2 downtown;
    sp_region kept_open; ///< Squares and small parks.
} sp_plan;

/// NULL outside the city.
const sp_quarter *sp_plan_quarter_at(const sp_plan *plan, sp_vec2 point);

void sp_plan_avenues(sp_plan *plan);
void sp_plan_side_streets(sp_plan *plan, const sp_quarter *quarter);
void sp_plan_signals(sp_plan *plan);

/// Paves the blocks, and makes squares and parks of some.
void sp_plan_blocks(sp_plan *plan);

void sp_plan_buildings(sp_plan *plan);
void sp_plan_shore(sp_plan *plan);

/// Containers, stacked in a row across a lot.
void sp_plan_stack_containers(sp_plan *plan, const sp_lot *lot, double y);

void sp_plan_city(sp_town *town);
