/// The radar and the full map: streets, water, zones, territories, blips and the route (docs/hud.md).
#pragma once

#include <sprawl/hud.h>

#include "canvas/plane.h"
#include "core/vec2.h"
#include "ecs/function.h"
#include "ecs/schedule.h"

#define SP_LEAST_RADAR_ZOOM 0.05
#define SP_MOST_RADAR_ZOOM 20.0

typedef struct sp_minimap {
    double radius;
    double range, zoom, speed_zoom;
    bool is_north_up;
    bool shows_zones, shows_territories;
    sp_color land, water, road, route;

    bool has_waypoint;
    sp_vec3 waypoint;
    double haste; ///< 0..1: how far speed has widened the view.
} sp_minimap;

/// The "minimap" section of a scene. All of a game's worlds share it.
extern const sp_resource sp_minimap_resource;

static inline const sp_minimap *sp_minimap_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_minimap_resource);
}

typedef struct sp_waypoint_news {
    sp_vec3 position;
} sp_waypoint_news;

/// Both are an sp_waypoint_news.
extern const sp_type sp_waypoint_set_event;
extern const sp_type sp_waypoint_reached_event;

/// A system, after the view: follows the player's speed, and finds the route.
void sp_minimap_update(sp_world *world, const sp_tick *tick);

/// Whether there is anything but the player to put on a radar.
bool sp_minimap_has_content(const sp_world *world);

/// Draws the radar in the largest circle that fits.
void sp_minimap_paint_radar(sp_world *world, sp_rect rect, double opacity);

/// A part of the exterior, with north up.
typedef struct sp_map_view {
    sp_vec2 centre;
    double scale; ///< Units of the UI to a metre.
} sp_map_view;

void sp_minimap_paint_map(sp_world *world, sp_rect rect, const sp_map_view *view);

/// Where the player is on the full map: at the door, if they are indoors.
sp_vec3 sp_minimap_player_position(const sp_world *world);

/// A rectangle that holds the roads, the blips and the player.
void sp_minimap_find_extent(const sp_world *world, sp_vec2 *least, sp_vec2 *most);

extern const sp_function *const sp_minimap_functions[];
