/// The renderer's record of each Mesh in the world, kept up to date from what has changed. A zeroed set is empty.
#pragma once

#include "asset/assets.h"
#include "ecs/changes.h"
#include "render/gl/mesh.h"
#include "render/spatial.h"

typedef struct sp_instance {
    const sp_geometry *geometry; ///< NULL if there is nothing to draw.
    sp_asset_id geometry_id;
    sp_asset_id maps[SP_MAP_KIND_COUNT];
    sp_pose pose; ///< As drawn in this frame.
    sp_bounds bounds;
    sp_gpu_instance attributes; ///< All but the position, which depends on the eye.
    bool casts_shadows, mirrored;

    sp_entity entity;
    sp_vec2 tile_size;
    bool moving;            ///< It is among the movers, whose shadows are drawn every frame.
    bool listed, blending;  ///< In `movers`; and between two poses when last drawn.
    uint64_t changed_frame; ///< When it was last refreshed.
    uint64_t lamplit_frame; ///< When a lamp last reached it.
} sp_instance;

typedef struct sp_instances {
    SP_ARRAY(sp_instance) records; ///< By entity index, which is also their id in the indexes.
    sp_spatial still, moving;
    SP_ARRAY(sp_bounds) shadow_changes; ///< Where a still caster came or went in the last update.
    uint64_t frame;                     ///< Counts updates, from 1.
    int count, updated;

    sp_ids movers;
    sp_change_cursor mesh_changes, placement_changes;
} sp_instances;

void sp_instances_update(sp_instances *instances, const sp_world *world, sp_assets *assets, double alpha);
void sp_instances_deinit(sp_instances *instances);

static inline bool sp_instance_is_opaque(const sp_instance *instance)
{
    return instance->attributes.color[3] >= 1;
}
