/// The editor's own camera, which is no part of any scene.
#pragma once

#include "editor/viewport/sight.h"

/// It has a place in each of the two views.
typedef struct sp_editor_camera {
    sp_vec3 position;
    double yaw_deg, pitch_deg;
    bool is_flat;
    sp_vec2 centre; ///< In the 2D world's pixels.
    double zoom;    ///< Points for each of those.
} sp_editor_camera;

extern const sp_type sp_editor_camera_type;

bool sp_editor_camera_equal(const sp_editor_camera *a, const sp_editor_camera *b);
sp_quat sp_editor_camera_rotation(const sp_editor_camera *camera);
sp_sight sp_editor_camera_sight(const sp_editor_camera *camera, sp_lens lens, sp_gui_box box);

/// The pitch stops short of straight up and down.
void sp_editor_camera_turn(sp_editor_camera *camera, double yaw_deg, double pitch_deg);

/// Keeps what is under a point of the window there.
void sp_editor_camera_zoom(sp_editor_camera *camera, const sp_sight *sight, sp_vec2 point, double factor);

/// Each brings something into the middle, to fill most of a picture of that size.
void sp_editor_camera_frame(sp_editor_camera *camera, const sp_bounds *bounds, sp_lens lens, sp_vec2 size);
void sp_editor_camera_frame_flat(sp_editor_camera *camera, sp_rect area, sp_vec2 size);

/// One that sees what the game's own cameras do.
sp_editor_camera sp_editor_camera_of_game(const sp_world *world, sp_vec2 size);

/// One for a scene that has never been opened: near its player, or else at its camera, or else with all of it in sight.
sp_editor_camera sp_editor_camera_first(const sp_world *world, sp_lens lens, sp_vec2 size);
