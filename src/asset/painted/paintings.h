/// The built-in images, such as builtin:brick, which roads and buildings are dressed in. Each is painted when asked
/// for.
#pragma once

#include "asset/painted/easel.h"

typedef enum sp_painting {
    SP_PAINTING_NONE,
    SP_PAINTING_PLASTER,
    SP_PAINTING_BRICK,
    SP_PAINTING_OFFICE,
    SP_PAINTING_GLASS,
    SP_PAINTING_BALCONIES,
    SP_PAINTING_BOARDS,
    SP_PAINTING_SHED,
    SP_PAINTING_SHUTTER,
    SP_PAINTING_SHOPFRONT,
    SP_PAINTING_DOOR,
    SP_PAINTING_ROOF,
    SP_PAINTING_PAVING,
    SP_PAINTING_SLABS,
    SP_PAINTING_RIBS,
    SP_PAINTING_MASONRY,
    SP_PAINTING_FOLIAGE,
    SP_PAINTING_GRASS,
    SP_PAINTING_GROUND,
    SP_PAINTING_PLANKS,
    SP_PAINTING_CRATE,
    // The rest have their own colours, and want no tint.
    SP_PAINTING_ASPHALT,
    SP_PAINTING_LAMPLIGHT,
    SP_PAINTING_FLOWERS,
    SP_PAINTING_CONE,
    SP_PAINTING_CLOCK,
    SP_PAINTING_RED_AWNING,
    SP_PAINTING_TEAL_AWNING,
    SP_PAINTING_BLUE_AWNING,
    SP_PAINTING_GOLD_AWNING,
    SP_PAINTING_CAFE_SIGN,
    SP_PAINTING_BOOKS_SIGN,
    SP_PAINTING_BAKERY_SIGN,
    SP_PAINTING_DELI_SIGN,
    SP_PAINTING_MARKET_SIGN,
    SP_PAINTING_PIZZA_SIGN,
    SP_PAINTING_FLORIST_SIGN,
    SP_PAINTING_TOYS_SIGN,
    SP_PAINTING_COUNT,
} sp_painting;

enum {
    SP_SIGN_COUNT = SP_PAINTING_COUNT - SP_PAINTING_CAFE_SIGN, ///< The signs come last.
};

typedef struct sp_painting_info {
    const char *name;
    int columns, rows;
    sp_vec2 size; ///< What the painting covers, in metres.
    void (*paint)(sp_easel *easel);
    bool repeats;     ///< Otherwise it is stretched over each face.
    bool has_relief;  ///< It has specular and normal maps too.
    bool has_lights;  ///< It has a map of the windows that are lit at night.
    sp_rgb stripe;    ///< If not 0, half of it has this colour.
    const char *word; ///< Written on it, if not NULL.
} sp_painting_info;

const sp_painting_info *sp_painting_info_of(sp_painting painting);

/// The path of one of its maps, such as "builtin:brick_normal". The caller frees it.
char *sp_painting_path(sp_painting painting, sp_easel_map map);

bool sp_painting_has_map(sp_painting painting, sp_easel_map map);

/// Finds the painting and the map that follow "builtin:", in any letter case. SP_PAINTING_NONE if there is none.
sp_painting sp_painting_find(const char *name, sp_easel_map *map);

sp_image sp_painting_paint(sp_painting painting, sp_easel_map map);
