/// A grid of tiles from one image, typed as rows of characters.
#pragma once

#include "canvas/plane.h"
#include "ecs/function.h"

typedef enum sp_tile_collision {
    SP_TILE_NONE,
    SP_TILE_SOLID,
    SP_TILE_ONE_WAY,
    SP_TILE_TRIGGER,
} sp_tile_collision;

typedef struct sp_tile_kind {
    int index; ///< In the tileset; -1 is not drawn.
    int frames;
    double per_second;
    sp_tile_collision collision;
    bool has_edges;
} sp_tile_kind;

typedef struct sp_tile_entry {
    char *key;
    sp_tile_kind tile;
} sp_tile_entry;

typedef struct sp_tile_map {
    char *tileset;
    sp_vec2 tile_size;
    SP_ARRAY(sp_tile_entry) legend;
    SP_ARRAY(char *) rows;
    sp_color tint;
    bool smooth;
} sp_tile_map;

extern const sp_component sp_tile_map_component;

/// One row, for looking up many of its cells.
typedef struct sp_tile_row {
    const sp_tile_map *map;
    const char *keys;
    size_t key_length;
    int count;
    bool is_in_map;
} sp_tile_row;

/// One outside the map has no cells.
sp_tile_row sp_tile_map_row(const sp_tile_map *map, int row);

/// NULL outside the row, and for a key that the legend lacks.
const sp_tile_entry *sp_tile_row_cell(const sp_tile_row *row, int column);

/// For a tile with edges: the sum of 1, 2, 4 and 8 for those of its top, right, bottom and left that are bare.
/// `rows` are the one above it, its own and the one below.
int sp_tile_bare_sides(const sp_tile_row rows[3], int column);

extern const sp_function *const sp_tile_map_functions[];
