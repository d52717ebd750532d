/// One tree: a kit model from near, and a few triangles of the same outline and colour from afar.
#pragma once

#include "built/structure.h"

typedef enum sp_tree_detail {
    SP_TREES_AS_PROPS,
    SP_TREES_ROUND,
    SP_TREES_PLAIN,
    SP_TREES_THINNED, ///< Fewer, and larger to make up for it.
    SP_TREES_SPARSE,
    SP_TREES_NONE,
} sp_tree_detail;

typedef enum sp_species {
    SP_SPECIES_BROAD,
    SP_SPECIES_TALL,
    SP_SPECIES_CONIFER,
    SP_SPECIES_PALM,
    SP_SPECIES_COUNT,
} sp_species;

typedef struct sp_plant {
    sp_species species;
    sp_vec3 foot;
    double scale, yaw;
    double shade;  ///< From 0 to 1: which of its kind's colours it has.
    double spread; ///< How much wider it is made, to stand for others too.
    sp_rgb leaves; ///< If not 0, it takes the place of its shade's colour.
} sp_plant;

/// Such as "builtin:palm".
const char *sp_species_model(sp_species species);

/// Its turn, size and colour come from `chance`, which should be well mixed.
sp_plant sp_plant_by_chance(sp_species species, sp_vec3 foot, uint64_t chance);

/// Of its crown.
double sp_plant_radius(const sp_plant *tree);

void sp_plant_add(const sp_plant *tree, sp_tree_detail detail, sp_structure *structure);
