/// Point lights. The view is cut into clusters, each with a list of the lamps that reach it, so a pixel pays only
/// for those; an instance that no lamp reaches is drawn by a shader that has none. A zeroed set is empty.
#pragma once

#include "render/culling.h"
#include "render/uniforms.h"

typedef struct sp_lamps {
    SP_ARRAY(struct sp_lamp) shining; ///< In this frame; nearest first.

    sp_spatial index; ///< By entity index.
    SP_ARRAY(sp_entity) entities;
    sp_change_cursor light_changes, placement_changes;
    sp_ids found, lists;
    SP_ARRAY(float) table;
    sp_gpu_buffer list_buffer, table_buffer;
} sp_lamps;

/// Follows the world's changes.
void sp_lamps_update(sp_lamps *lamps, const sp_world *world);

/// Picks the nearest lamps whose light can be seen: at most `limit`, unless that is below 0.
void sp_lamps_choose(sp_lamps *lamps, const sp_world *world, double alpha, const sp_eye *eye,
                     const sp_occlusion *occlusion, int limit);

/// Sets `lamplit_frame` on the instances that the chosen lamps reach.
void sp_lamps_mark(sp_lamps *lamps, sp_instances *instances);

/// Uploads and binds the chosen lamps and the clusters' lists.
void sp_lamps_bind(sp_lamps *lamps, const sp_eye *eye, const sp_basis *sun, sp_frame_uniforms *uniforms);

void sp_lamps_deinit(sp_lamps *lamps);
