/// Where a follow camera can be without meeting a wall. Private to this folder.
#pragma once

#include "game/player/player.h"
#include "scene/camera.h"

/// What the camera follows.
typedef struct sp_subject {
    sp_entity entity;
    sp_vec3 core;  ///< A point inside it, and so outside any wall.
    sp_vec3 focus; ///< Where the camera would like to look.
    sp_vec3 velocity;
    sp_quat rotation;
    double distance;
    double overhang; ///< How far it reaches behind its focus.
    bool chased;
} sp_subject;

/// Eases the boom away from a wall that it meets at a slant, so that it can stay long. The subject goes off centre.
void sp_boom_swing(const sp_world *world, sp_follow_camera *camera, const sp_subject *subject, sp_lens lens, double dt);

/// The view from the camera's angles. Draws in its focus, its reach and the near clip as far as the walls require.
sp_view sp_boom_aim(const sp_world *world, sp_follow_camera *camera, const sp_subject *subject, sp_lens lens);

/// Whether an eye could glide from one place to the other. If not, the frames between two ticks must not try.
bool sp_boom_can_glide(const sp_world *world, const sp_subject *subject, const sp_view *from, const sp_view *to);
