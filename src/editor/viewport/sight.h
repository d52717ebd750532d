/// How the scene lies on the window: in perspective, or flat. Points of the window are in the interface's points.
#pragma once

#include "edit/picking.h"
#include "editor/ui/gui.h"

typedef struct sp_sight {
    sp_gui_box box;
    bool is_flat;
    sp_view view;     ///< Unless it is flat.
    sp_mapping plane; ///< If it is: from the scene's x and y to the window.
} sp_sight;

sp_vec2 sp_sight_size(const sp_sight *sight);
sp_vec2 sp_sight_middle(const sp_sight *sight);
bool sp_gui_box_holds(sp_gui_box box, sp_vec2 point);

/// False if the point lies behind the eye.
bool sp_sight_project(const sp_sight *sight, sp_vec3 point, sp_vec2 *shown);

sp_pick_ray sp_sight_ray(const sp_sight *sight, sp_vec2 point);

/// How long a point of the window is, at that place in the scene.
double sp_sight_unit(const sp_sight *sight, sp_vec3 place);

/// Where the ray through a point of the window meets a plane; false if it never does.
bool sp_sight_meet(const sp_sight *sight, sp_vec2 point, sp_vec3 on_plane, sp_vec3 normal, sp_vec3 *met);

/// Draws the part of it that lies ahead, over everything.
void sp_sight_draw_line(const sp_sight *sight, sp_vec3 from, sp_vec3 to, sp_color color, double thickness);
