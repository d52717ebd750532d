/// Ground, from noise or a height map, with its colours, trees and sea (docs/terrain.md).
#pragma once

#include "core/vec2.h"
#include "ecs/function.h"
#include "ecs/schedule.h"
#include "project/config.h"

enum {
    SP_MAX_TERRAIN_BANDS = 32,
    SP_MAX_TERRAIN_STROKES = 100000,
    SP_MAX_STROKE_RADIUS = 10000,
    SP_MAX_TREE_DENSITY = 400,
};

typedef struct sp_terrain_band {
    double limit;
    sp_color color;
} sp_terrain_band;

typedef enum sp_terrain_tool {
    SP_TERRAIN_RAISE,
    SP_TERRAIN_LOWER,
    SP_TERRAIN_SMOOTH,
    SP_TERRAIN_FLATTEN,
    SP_TERRAIN_PAINT,
    SP_TERRAIN_SCATTER,
} sp_terrain_tool;

/// One touch of a round brush, in the terrain's own space.
typedef struct sp_terrain_stroke {
    sp_terrain_tool tool;
    sp_vec2 at;
    double radius, amount;
    sp_color color;
} sp_terrain_stroke;

/// By sp_terrain_tool, and ending in NULL.
extern const char *const sp_terrain_tool_names[];
extern const sp_terrain_stroke sp_terrain_stroke_defaults;

/// Tracked: write it through sp_modify.
typedef struct sp_terrain {
    int size;
    double grid_scale, height_scale;
    double scale;
    int octaves;
    double persistence, lacunarity;
    int seed;
    SP_ARRAY(sp_terrain_band) bands;
    char *height_map, *color_map, *tree_map;
    double tree_density;
    bool has_water;
    double water_level;
    SP_ARRAY(sp_terrain_stroke) strokes;
} sp_terrain;

extern const sp_component sp_terrain_component;

/// Ends in NULL.
extern const sp_function *const sp_terrain_functions[];

/// Adds a stroke whose place, radius and amount are the world's.
bool sp_terrain_brush(sp_world *world, sp_entity entity, sp_terrain_stroke stroke, sp_error *err);

/// Gives the fields that a terrain leaves unsaid the values of the project's config.
void sp_terrain_use_config(sp_world *world, const sp_config *config);

/// A surveyor, after those that grade: opens and changes the terrains' sites. With no `tick`, it also notices height
/// maps that have changed on disk.
void sp_terrain_update(sp_world *world, const sp_tick *tick);

/// The graded ground as of the last update; the highest, where terrains overlap. False if there is none there.
bool sp_terrain_height_at(const sp_world *world, sp_vec2 on_plan, double *y);

/// The terrain that that ground belongs to, or the null entity.
sp_entity sp_terrain_at(const sp_world *world, sp_vec2 on_plan, double *y);
