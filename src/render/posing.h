/// Where the parts of an instance are in this frame, and the table from which shaders bend them. An instance is posed
/// when some pass first draws it, and no more than once a frame. A zeroed sp_posing is ready for sp_posing_begin.
#pragma once

#include "render/instances.h"

typedef struct sp_posed_part {
    const sp_instance *instance;
    const sp_part *source;
    const sp_geometry *geometry;
    sp_stocked_geometry *stocked;
    const float *glow; ///< For each of the model's materials; NULL for all 1.
    sp_affine place;   ///< From the geometry to the world, measured from the eye. With a skin, that of one bone.
    sp_bounds bounds;  ///< In the world.
    double scale;      ///< The most that `place` stretches an axis.
    bool mirrored, skinned;
    uint32_t first_bone;               ///< The table's row; a bone has three.
    uint32_t first_morph, morph_count; ///< A row for each target whose weight is not 0.
} sp_posed_part;

typedef struct sp_posed_run {
    uint32_t first, count; ///< Among the parts.
    uint64_t frame;
} sp_posed_run;

typedef struct sp_posing {
    SP_ARRAY(sp_posed_part) parts;

    const sp_world *world;
    sp_stock *stock;
    sp_vec3 origin;
    int tick;
    double alpha;
    uint64_t frame;
    SP_ARRAY(sp_posed_run) runs;  ///< By entity index.
    SP_ARRAY(uint32_t) skin_rows; ///< For the instance in hand: where each skin's bones start.
    SP_ARRAY(sp_lanes) table;
    sp_gpu_buffer table_buffer;
    size_t uploaded_rows;
} sp_posing;

/// Starts a frame, whose positions are measured from `origin`. The world must not change until it ends.
void sp_posing_begin(sp_posing *posing, const sp_world *world, sp_stock *stock, sp_vec3 origin, double alpha);

/// The instance's parts, less those that are scaled to nothing.
sp_posed_run sp_posing_pose(sp_posing *posing, const sp_instance *instance);

/// How far the origin is from the nearest box around a bone's vertices; INFINITY for a model with no skin.
double sp_posing_distance_to_skin(const sp_posing *posing, const sp_instance *instance);

/// Brings the GPU's table up to date with all that has been posed, and binds it.
void sp_posing_bind(sp_posing *posing);

void sp_posing_deinit(sp_posing *posing);
