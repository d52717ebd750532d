/// Cutting the view into clusters, and listing the lamps that reach each; shaders/lamps.glsl reads the lists.
#pragma once

#include "render/eye.h"
#include "render/spatial.h"
#include "render/uniforms.h"

enum {
    SP_ROWS_PER_LAMP = 3, ///< In the table that the lists point into, whose first lamp is a dark one.
};

/// A ball that holds all of one lamp's light.
typedef struct sp_reach {
    sp_vec3 centre;
    double radius;
    sp_screen_box on_screen;
} sp_reach;

/// A zeroed set is ready to use.
typedef struct sp_clusters {
    sp_ids lists;
    SP_ARRAY(struct sp_membership) members;
    SP_ARRAY(sp_vec3) rays; ///< Through the middle of each column and row.
} sp_clusters;

void sp_clusters_begin(sp_clusters *clusters, const sp_eye *eye);

/// `lamp` counts from 0, and leaves out the dark one.
void sp_clusters_add(sp_clusters *clusters, const sp_eye *eye, uint32_t lamp, const sp_reach *reach);

/// Makes `lists`, and fills in what shaders need to find their way in them.
void sp_clusters_finish(sp_clusters *clusters, const sp_eye *eye, sp_frame_uniforms *uniforms);

void sp_clusters_deinit(sp_clusters *clusters);
