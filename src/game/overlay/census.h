/// How many cars, people and tiles there are in each tier, for Engine Stats and `play --stats`.
#pragma once

#include "ecs/world.h"

enum {
    SP_CENSUS_ROWS = 17,
};

typedef struct sp_census_row {
    const char *group, *key; ///< For files. The rows of a group follow each other.
    const char *title;
    int count;
} sp_census_row;

typedef struct sp_census {
    sp_census_row rows[SP_CENSUS_ROWS];
} sp_census;

sp_census sp_census_of(const sp_world *world);
