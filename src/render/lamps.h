/// Point and spot lights. The view is cut into clusters, each with a list of the lamps that reach it, so a pixel pays
/// only for those; an instance that no lamp reaches is drawn by a shader that has none. A zeroed set is empty.
#pragma once

#include "render/clusters.h"
#include "render/culling.h"
#include "render/daylight.h"

/// One lamp, as it shines in this frame.
typedef struct sp_lamp {
    sp_vec3 position;
    sp_vec3 light; ///< Linear: its colour times its intensity.
    sp_vec3 shown; ///< The same in display values.
    double radius;
    sp_vec3 direction;           ///< Of a spot light's axis; zero for a point light.
    double cos_inner, cos_outer; ///< Of a spot light: where it starts to fade, and where it ends.

    double distance; ///< From the eye.
    uint32_t id;
    sp_reach reach;
} sp_lamp;

typedef SP_ARRAY(sp_lamp) sp_lamp_list;

typedef struct sp_lamps {
    SP_ARRAY(sp_lamp) shining; ///< Nearest first.

    sp_spatial index; ///< By entity index, doubled, plus 1 for a spot light.
    SP_ARRAY(sp_entity) entities;
    sp_change_cursor point_changes, spot_changes, placement_changes;
    sp_ids found;
    sp_clusters clusters;
    SP_ARRAY(float) table;
    sp_gpu_buffer list_buffer, table_buffer;
} sp_lamps;

/// Follows the world's changes.
void sp_lamps_update(sp_lamps *lamps, const sp_world *world);

/// Picks the nearest lamps whose light can be seen: at most `limit`, unless that is below 0.
void sp_lamps_choose(sp_lamps *lamps, const sp_world *world, double alpha, const sp_eye *eye,
                     const sp_occlusion *occlusion, int limit);

/// Lists every lamp that is on, in view or not, nearest first.
void sp_lamps_list(sp_lamps *lamps, const sp_world *world, double alpha, const sp_eye *eye, sp_lamp_list *list);

/// Sets `lamplit_frame` on the instances that the chosen lamps reach.
void sp_lamps_mark(sp_lamps *lamps, sp_instances *instances);

/// Uploads and binds the chosen lamps and the clusters' lists, even if there are none.
void sp_lamps_bind(sp_lamps *lamps, const sp_eye *eye, const sp_daylight *daylight, sp_frame_uniforms *uniforms);

void sp_lamps_deinit(sp_lamps *lamps);
