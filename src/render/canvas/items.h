/// The 2D components of a world, in the order in which they are drawn.
#pragma once

#include "canvas/drawing.h"
#include "scene/placement.h"

/// On one layer, the later kinds are on top.
typedef enum sp_item_kind {
    SP_ITEM_TILE_MAP,
    SP_ITEM_SPRITE,
    SP_ITEM_SHAPE,
    SP_ITEM_TEXT,
} sp_item_kind;

/// It borrows from the world, until that next changes.
typedef struct sp_item {
    double layer;
    sp_item_kind kind;
    float opacity;
    uint64_t order;
    sp_entity entity;
    const void *component;
    const sp_placement *placement;
} sp_item;

typedef SP_ARRAY(sp_item) sp_items;

/// Replaces what the lists hold: by layer, then kind, then the scene's order.
void sp_items_gather(const sp_world *world, sp_items *in_world, sp_items *on_screen);

/// Sorts a list that way.
void sp_items_sort(sp_items *items);
