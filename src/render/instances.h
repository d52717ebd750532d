/// The renderer's record of each Mesh in the world, kept up to date from what has changed. A zeroed set is empty.
#pragma once

#include "ecs/changes.h"
#include "render/spatial.h"
#include "render/stock.h"
#include "render/surfaces.h"
#include "scene/posture.h"

typedef struct sp_instance {
    const sp_model *model; ///< NULL if there is nothing to draw.
    sp_asset_id model_id;
    sp_entity entity;
    sp_pose pose; ///< As drawn in this frame.
    sp_bounds bounds;
    bool casts_shadows, mirrored;
    bool has_posture; ///< The entity has one, and for this model.
    bool is_solid;    ///< It hides whatever is behind its extent, or its model's core.
    sp_look look;

    sp_bounds extent;       ///< In model space.
    bool moving;            ///< It is among the movers, whose shadows are drawn every frame.
    bool listed, blending;  ///< In `movers`; and between two poses when last drawn.
    uint64_t changed_frame; ///< When it was last refreshed.
    uint64_t posture_frame; ///< When its posture last changed.
    uint64_t lamplit_frame; ///< When a lamp last reached it.
} sp_instance;

typedef struct sp_instances {
    SP_ARRAY(sp_instance) records; ///< By entity index, which is also their id in the indexes.
    sp_spatial still, moving;
    SP_ARRAY(sp_bounds) shadow_changes; ///< Where a still caster came or went in the last update.
    uint64_t frame;                     ///< Counts updates, from 1.
    int count, updated;

    sp_ids movers;
    sp_change_cursor mesh_changes, posture_changes, placement_changes;
    sp_map warned;
    int tick;                 ///< As of the last update.
    uint32_t revision;        ///< Of the assets, likewise.
    uint32_t ticked_revision; ///< The last that the simulation is known to have seen.
} sp_instances;

void sp_instances_update(sp_instances *instances, const sp_world *world, sp_stock *stock, double alpha);
void sp_instances_deinit(sp_instances *instances);
