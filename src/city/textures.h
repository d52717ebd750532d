/// The images that the town is dressed in. They are the same for every seed.
#pragma once

#include "city/easel.h"

typedef enum sp_town_texture {
    SP_TEXTURE_NONE,
    SP_TEXTURE_PLASTER,
    SP_TEXTURE_BRICK,
    SP_TEXTURE_OFFICE,
    SP_TEXTURE_SHOPFRONT,
    SP_TEXTURE_DOOR,
    SP_TEXTURE_ROOF,
    SP_TEXTURE_PAVING,
    SP_TEXTURE_MASONRY,
    SP_TEXTURE_FOLIAGE,
    SP_TEXTURE_GRASS,
    SP_TEXTURE_PLANKS,
    SP_TEXTURE_CRATE,
    // The rest have their own colours, and want no tint.
    SP_TEXTURE_ASPHALT,
    SP_TEXTURE_DASHES,
    SP_TEXTURE_ZEBRA,
    SP_TEXTURE_FLOWERS,
    SP_TEXTURE_CONE,
    SP_TEXTURE_CLOCK,
    SP_TEXTURE_RED_AWNING,
    SP_TEXTURE_TEAL_AWNING,
    SP_TEXTURE_BLUE_AWNING,
    SP_TEXTURE_GOLD_AWNING,
    SP_TEXTURE_CAFE_SIGN,
    SP_TEXTURE_BOOKS_SIGN,
    SP_TEXTURE_BAKERY_SIGN,
    SP_TEXTURE_DELI_SIGN,
    SP_TEXTURE_MARKET_SIGN,
    SP_TEXTURE_PIZZA_SIGN,
    SP_TEXTURE_FLORIST_SIGN,
    SP_TEXTURE_TOYS_SIGN,
    SP_TEXTURE_COUNT,
} sp_town_texture;

enum {
    SP_TOWN_SIGN_COUNT = SP_TEXTURE_COUNT - SP_TEXTURE_CAFE_SIGN, ///< The signs come last.
};

typedef struct sp_town_texture_info {
    const char *name;
    int columns, rows;
    sp_vec2 size; ///< What the picture covers, in metres.
    void (*paint)(sp_easel *easel);
    bool repeats;     ///< Otherwise it is stretched over each face.
    bool has_relief;  ///< It has specular and normal maps too.
    bool has_lights;  ///< It has a map of the windows that are lit at night.
    sp_rgb stripe;    ///< If not 0, half of it has this colour.
    const char *word; ///< Written on it, if not NULL.
} sp_town_texture_info;

const sp_town_texture_info *sp_town_texture_info_of(sp_town_texture texture);

/// The path of one of its maps inside the project. The caller frees it.
char *sp_town_texture_path(sp_town_texture texture, sp_easel_map map);

/// Writes them all into the project at `root`.
bool sp_town_write_textures(const char *root, sp_error *err);
