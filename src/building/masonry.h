/// The parts that buildings are made of. Private to this folder.
#pragma once

#include "building/building.h"
#include "built/structure.h"
#include "core/random.h"

typedef enum sp_building_detail {
    SP_BUILDING_NEAR, ///< Solid, with doors, signs and what stands on the roof.
    SP_BUILDING_MIDDLE,
    SP_BUILDING_FAR,
} sp_building_detail;

/// One building as it goes up.
typedef struct sp_masonry {
    const sp_building *building;
    sp_building_detail detail;
    sp_shaper *shaper;
    sp_shaper *solid; ///< Or NULL.
    sp_bounds core;   ///< The largest box so far that is known to be inside it.
} sp_masonry;

/// A choice that depends only on the variant and on what is being chosen, so that every level of detail agrees.
uint64_t sp_masonry_choose(const sp_masonry *m, const char *what, uint64_t among);

#define SP_MASONRY_PICK(m, what, array) ((array)[sp_masonry_choose(m, what, SP_COUNT(array))])

/// `stated` unless its alpha is 0.
sp_rgb sp_rgb_or(sp_color stated, sp_rgb otherwise);

/// Solid walls with so many storeys of the finish's windows, in whole bays.
void sp_masonry_walls(sp_masonry *m, const sp_region *plan, double bottom, double top, int storeys, sp_finish finish);

/// A plain course that juts out all round.
void sp_masonry_band(sp_masonry *m, const sp_region *plan, double bottom, double top, double overhang, sp_rgb color);

void sp_masonry_box(sp_masonry *m, sp_vec3 foot, sp_vec3 size, sp_finish finish);

/// One wall, as seen from the street.
typedef struct sp_front {
    sp_vec2 left, right, outwards;
    double length;
} sp_front;

/// The longest of the walls that face most nearly that way.
sp_front sp_masonry_front(const sp_region *plan, sp_vec2 facing);

/// A point `along` a front from its left, and `out` from it.
sp_vec3 sp_front_point(const sp_front *front, double along, double y, double out);

/// The whole of a painting on a front, about the point `along` it.
void sp_masonry_plate(sp_masonry *m, const sp_front *front, double along, double bottom, sp_vec2 size, double out,
                      sp_finish finish);

/// The middle of one bay of a front.
double sp_front_bay(const sp_front *front, uint64_t bay);

void sp_masonry_flat_roof(sp_masonry *m, const sp_region *plan, double y, sp_rgb parapet);

/// Stairheads, vents and tanks.
void sp_masonry_roof_clutter(sp_masonry *m, const sp_region *plan, double y);

/// `pitch` is the rise over the run. Returns the ridge's height above `y`; 0, with nothing made, if it cannot be done.
double sp_masonry_pitched_roof(sp_masonry *m, const sp_region *plan, double y, sp_roof roof, double pitch,
                               sp_finish cover, sp_rgb gable);

/// The whole building.
void sp_masonry_build(sp_masonry *m);
