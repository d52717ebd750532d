/// Grey images whose pixels are heights.
#pragma once

#include "core/error.h"

#include <stdint.h>

enum {
    SP_MAX_HEIGHT_MAP_SIDE = 4097,
};

/// Rows from the top. A zeroed one is empty.
typedef struct sp_height_map {
    int width, height;
    uint16_t *values; ///< Released with free().
} sp_height_map;

/// Reads an 8- or 16-bit PNG, in which white is 65535. Colours count as their brightness. An error starts with the
/// path.
bool sp_height_map_load(const char *path, sp_height_map *map, sp_error *err);

/// Writes a 16-bit PNG, atomically.
bool sp_height_map_save(const char *path, const sp_height_map *map, sp_error *err);

void sp_height_map_deinit(sp_height_map *map);
