/// A city as it is being written, whether from a seed or from a map: what both ways of making one share.
#pragma once

#include "building/building.h"
#include "city/city.h"
#include "city/clearance.h"
#include "city/district.h"
#include "city/ground.h"

/// How high a sidewalk is, and so all that stands beside one.
#define SP_KERB_HEIGHT 0.15

/// The front door of a building.
typedef struct sp_doorstep {
    sp_vec3 position;
    sp_vec2 outwards;
    sp_building_style style;
} sp_doorstep;

typedef struct sp_town {
    const sp_city_desc *desc;
    const char *root;
    sp_builder builder;
    sp_ground ground;
    sp_entity streets, junctions, districts;
    sp_road_graph *roads; ///< NULL until the streets have been laid.
    sp_clearance clearance;
    sp_map group_by_square;
    SP_ARRAY(sp_doorstep) doorsteps;
    sp_vec2 start; ///< The player starts on the street that is nearest to this.
} sp_town;

void sp_town_deinit(sp_town *town);

/// Starts a step: tells of it, and gives it random numbers of its own.
void sp_town_step(sp_town *town, const char *step, double done);

/// Writes only the fields of `profile` that are not a Road's own defaults.
void sp_town_add_street(sp_town *town, const char *name, const sp_line *line, const sp_road_profile *profile,
                        bool is_smooth);

void sp_town_add_signals(sp_town *town, sp_vec3 position, double phase);

/// Makes `roads` from the streets so far.
void sp_town_survey(sp_town *town);

/// All that the roads pave, less `inset` all round.
sp_region sp_town_paving(const sp_town *town, double inset);

void sp_town_add_district(sp_town *town, const char *name, sp_district_kind kind, const sp_ring *outline);

/// The streamed entity that holds what stands near a point. It turns `*point` into that entity's space.
sp_entity sp_town_group_at(sp_town *town, sp_vec3 *point);

/// An entity with only a place, in that group.
sp_entity sp_town_place(sp_town *town, const char *tag, sp_vec3 position, double yaw_deg);

/// A part whose `foot` is in the world.
void sp_town_add_part(sp_town *town, sp_fixture part);

/// One outline of the world and its holes, in the space of an entity at `origin` that faces `forward`.
sp_footprint sp_town_footprint(const sp_region *piece, sp_vec2 origin, sp_vec2 forward);

/// Its footprint is in its own space, whose front is `forward`.
sp_entity sp_town_add_building(sp_town *town, const char *name, sp_vec3 position, sp_vec2 forward,
                               const sp_building *building);

/// One plot for each of the region's outlines, with its holes.
void sp_town_add_plots(sp_town *town, const char *name, const sp_region *region, double y, sp_plot_cover cover,
                       double depth);

/// Is given each outline of a region, with its holes.
typedef void sp_region_fn(void *context, const sp_region *piece);
void sp_region_each_piece(const sp_region *region, sp_region_fn *visit, void *context);

/// The player, a taxi, parked cars, things to knock over, and the doors of the safe house and the shop.
void sp_town_add_cast(sp_town *town);

void sp_town_set_section(sp_town *town, const char *section, const char *field, sp_value value);
