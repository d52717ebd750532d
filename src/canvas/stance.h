/// How an entity's Transform lays a flat thing on the plane.
#pragma once

#include "canvas/plane.h"
#include "scene/placement.h"

/// A thing turns about a pivot of its own by its entity's own roll, and about its ancestors' origins by theirs.
typedef struct sp_stance {
    sp_mapping turned;  ///< The whole transform.
    sp_mapping upright; ///< The same, less the entity's own rotation.
} sp_stance;

static inline sp_mapping sp_mapping_of_pose(const sp_pose *pose, sp_quat q)
{
    return (sp_mapping){
        sp_vec2_scale((sp_vec2){1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z)}, pose->scale.x),
        sp_vec2_scale((sp_vec2){2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z)}, pose->scale.y),
        {pose->position.x, pose->position.y},
    };
}

/// As its transforms are now, for the simulation.
sp_stance sp_stance_now(const sp_world *world, sp_entity entity);

/// As it is drawn `alpha` (0..1) of the way through the last of the world's `finished_ticks`.
sp_stance sp_stance_blend(const sp_world *world, sp_entity entity, const sp_placement *placement, int finished_ticks,
                          double alpha);

/// From the thing's own pixels to the plane.
static inline sp_mapping sp_stance_about(const sp_stance *stance, sp_vec2 pivot)
{
    sp_mapping mapping = stance->turned;
    mapping.origin = sp_vec2_sub(sp_mapping_apply(&stance->upright, pivot), sp_mapping_turn(&mapping, pivot));
    return mapping;
}
