/// The cities that `sprawl new` makes. Each is an ordinary scene of roads, buildings, a terrain and props.
#pragma once

#include "ecs/world.h"

enum {
    SP_SMALLEST_CITY = 800,
    SP_USUAL_CITY = 2000,
    SP_LARGEST_CITY = 8000,
};

/// How many of one kind of thing a map has, and how many of those are in the town.
typedef struct sp_map_counts {
    int found, built;
} sp_map_counts;

typedef struct sp_map_tally {
    sp_map_counts streets, one_ways, bridges; ///< Of drivable ways.
    sp_map_counts buildings, building_relations;
    sp_map_counts signals;
} sp_map_tally;

static inline void sp_map_count(sp_map_counts *counts, bool is_built)
{
    counts->found++;
    counts->built += is_built;
}

typedef struct sp_city_desc {
    uint64_t seed;
    int size;             ///< Metres across.
    const char *osm_file; ///< If not empty, the city is this map's, and the seed chooses only what that leaves open.

    /// Is told of each step as it starts, and how much is done, from 0 to 1; or NULL.
    void (*report)(const char *step, double done);
    sp_map_tally *tally; ///< Is filled in for a map; or NULL.
} sp_city_desc;

/// Fills a world that is empty but for any sites (city/sites.h), and writes the files that it needs into the project at
/// `root`. The same description gives the same bytes.
bool sp_city_build(sp_world *world, const sp_city_desc *desc, const char *root, sp_error *err);
