/// Ghost cars that follow the waypoints from one of them. They keep to limits and lights, take turns where their ways
/// cross, and touch no world.
#pragma once

#include "editor/map_tools.h"

enum {
    SP_MOST_PREVIEW_CARS = 8,
};

typedef struct sp_preview_car {
    sp_id from, to;
    double along, speed;
    sp_vec3 position;
    sp_vec2 heading;
} sp_preview_car;

/// A zeroed one is off.
typedef struct sp_traffic_preview {
    sp_id start;
    sp_preview_car cars[SP_MOST_PREVIEW_CARS];
    int count;
    double seconds, next_car_at, clock;
    sp_random random;
    bool has_dead_end;
    sp_vec3 dead_end;
} sp_traffic_preview;

void sp_traffic_preview_start(sp_traffic_preview *preview, sp_id waypoint);

/// It goes off if its waypoint has gone. A car that finds no way on leaves, and marks the `dead_end`.
void sp_traffic_preview_advance(sp_traffic_preview *preview, const sp_world *world, double seconds);

/// A light's colour by the preview's clock.
sp_gui_tone sp_traffic_preview_light(const sp_traffic_preview *preview, const sp_world *world, sp_entity waypoint);
