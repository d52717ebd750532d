/// The bridge's side of physics/rays.h.
#pragma once

#include "physics/bullet/bridge.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Replaces each of `hits` with anything nearer than its fraction. `count` is at least 1.
void sp_bullet_rays(sp_bullet *bullet, const sp_vec3 *starts, size_t count, sp_vec3 way, sp_filter filter,
                    sp_hit *hits);

/// From the body's centre, along its axes.
void sp_bullet_body_own_bounds(const sp_bullet_body *body, sp_vec3 *centre, sp_vec3 *half_size);

#ifdef __cplusplus
}
#endif
