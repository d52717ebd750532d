#include "scene/water.h"

static const sp_field water_fields[] = {
    SP_FIELD(sp_water_surface, half_size, "Size", .unit = "m", SP_RANGE(0, 1e6),
             .doc = "Half of its width, depth and length, before Scale. A BuoyancyVolume's own Size wins."),
    SP_FIELD(sp_water_surface, is_round, "Round", .doc = "It fills only the ellipse inside that box."),
    SP_FIELD(sp_water_surface, color, "Color", .doc = "The colour of deep water."),
    SP_FIELD(sp_water_surface, clarity, "Clarity", .doc = "How much water hides 63% of what is behind it.", .unit = "m",
             SP_RANGE(0.01, 1000)),
    SP_FIELD(sp_water_surface, wave_height, "WaveHeight", .doc = "From the lowest trough to the highest crest.",
             .unit = "m", SP_RANGE(0, 100)),
    SP_FIELD(sp_water_surface, wave_length, "WaveLength", .doc = "Between the crests of the longest waves.",
             .unit = "m", SP_RANGE(0.05, 1000)),
    SP_FIELD(sp_water_surface, wave_speed, "WaveSpeed", .doc = "At 1 they run as real waves do, and at 0 stand still.",
             SP_RANGE(0, 100)),
};

static const sp_water_surface water_defaults = {
    .half_size = {5, 2, 5},
    .color = {0.07, 0.5, 0.64, 1},
    .clarity = 2.5,
    .wave_height = 0.1,
    .wave_length = 3,
    .wave_speed = 0.5,
};

const sp_component sp_water_component = {
    .type = SP_TYPE(sp_water_surface, "Water", water_fields, .defaults = &water_defaults,
                    .doc = "A level box of water to look at, whose top is the surface."),
};
