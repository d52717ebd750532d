/// Buildings and paved or planted plots, each described by a few fields and built on a worker.
#pragma once

#include "built/shaper.h"
#include "ecs/schedule.h"

enum {
    SP_MAX_OUTLINE_POINTS = 2000,
    SP_MAX_HOLES = 200,
    SP_MAX_STOREYS = 200,
};

/// No point of an outline is further from its entity along an axis, in metres.
#define SP_OUTLINE_LIMIT 5000.0

typedef struct sp_hole {
    sp_ring outline;
} sp_hole;

/// A shape on the plan, in its entity's space.
typedef struct sp_footprint {
    sp_vec2 size;
    sp_ring outline;
    SP_ARRAY(sp_hole) holes;
} sp_footprint;

/// Its rings do not cross, whatever the outline does.
sp_region sp_footprint_region(const sp_footprint *footprint);

typedef enum sp_building_style {
    SP_STYLE_HOUSE,
    SP_STYLE_SHOP,
    SP_STYLE_APARTMENTS,
    SP_STYLE_OFFICE,
    SP_STYLE_TOWER,
    SP_STYLE_WAREHOUSE,
} sp_building_style;

typedef enum sp_roof {
    SP_ROOF_AUTO,
    SP_ROOF_FLAT,
    SP_ROOF_GABLED,
    SP_ROOF_HIPPED,
} sp_roof;

/// Tracked: write it through sp_modify.
typedef struct sp_building {
    sp_building_style style;
    sp_footprint footprint;
    int storeys;
    double height; ///< 0 for what its storeys need.
    sp_roof roof;
    sp_color color, roof_color;
    double foundation;
    int variant;
} sp_building;

extern const sp_component sp_building_component;
extern const sp_building sp_building_defaults;

/// From the ground to the top of its walls.
double sp_building_height(const sp_building *building);

/// The middle of its front door's foot, and the way that that faces, in its own space. False if it has no walls.
bool sp_building_entrance(const sp_building *building, sp_vec2 *place, sp_vec2 *outwards);

/// Adds its bare masses, as they look from afar, to a shaper. Any thread may call it.
void sp_building_sketch(const sp_building *building, const sp_pose *pose, sp_shaper *shaper);

typedef enum sp_plot_cover {
    SP_COVER_PAVING,
    SP_COVER_ASPHALT,
    SP_COVER_CONCRETE,
    SP_COVER_GRASS,
    SP_COVER_GRAVEL,
    SP_COVER_FLOWERS,
    SP_COVER_PLANKS,
} sp_plot_cover;

/// Tracked: write it through sp_modify.
typedef struct sp_plot {
    sp_plot_cover cover;
    sp_footprint footprint;
    sp_color color;
    char *texture;
    double depth;
} sp_plot;

extern const sp_component sp_plot_component;
extern const sp_plot sp_plot_defaults;

void sp_plot_sketch(const sp_plot *plot, const sp_pose *pose, sp_shaper *shaper);

/// A system, after placement: gives each building and plot its site. `tick` may be NULL between ticks.
void sp_buildings_update(sp_world *world, const sp_tick *tick);
