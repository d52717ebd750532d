/// One tree: a kit model from near, and a few triangles of the same outline and colour from afar.
#pragma once

#include "terrain/tile.h"

typedef enum sp_species {
    SP_SPECIES_BROAD,
    SP_SPECIES_TALL,
    SP_SPECIES_CONIFER,
    SP_SPECIES_PALM,
} sp_species;

typedef struct sp_wild_tree {
    sp_species species;
    sp_vec3 foot;
    double scale, yaw;
    double shade;  ///< From 0 to 1: which of its kind's colours it has.
    double spread; ///< How much wider it is made, to stand for others too.
} sp_wild_tree;

/// Of its crown.
double sp_wild_tree_radius(const sp_wild_tree *tree);

void sp_wild_tree_add(const sp_wild_tree *tree, sp_tree_detail detail, sp_structure *structure);
