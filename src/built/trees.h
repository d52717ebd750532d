/// Trees in a structure: the kit's models near by, and a few faces from afar.
#pragma once

#include "built/structure.h"

typedef enum sp_tree_kind {
    SP_TREE_ROUND,
    SP_TREE_TALL,
    SP_TREE_CONIFER,
    SP_TREE_PALM,
    SP_TREE_KIND_COUNT,
} sp_tree_kind;

typedef struct sp_tree {
    sp_tree_kind kind;
    sp_vec3 foot;
    double yaw, scale;
    sp_rgb leaves;
} sp_tree;

/// Such as "builtin:palm".
const char *sp_tree_model(sp_tree_kind kind);

/// Its turn, size and colour come from `chance`, which should be well mixed.
sp_tree sp_tree_by_chance(sp_tree_kind kind, sp_vec3 foot, uint64_t chance);

void sp_tree_plant(sp_structure *structure, const sp_tree *tree, bool is_near);
