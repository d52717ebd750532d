#include "canvas/stance.h"

#include "scene/node.h"
#include "scene/transform.h"

static sp_entity parent_of(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    return node ? node->parent : SP_NO_ENTITY;
}

sp_stance sp_stance_now(const sp_world *world, sp_entity entity)
{
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_quat inherited = sp_transform_world_pose(world, parent_of(world, entity)).rotation;
    return (sp_stance){sp_mapping_of_pose(&pose, pose.rotation), sp_mapping_of_pose(&pose, inherited)};
}

sp_stance sp_stance_blend(const sp_world *world, sp_entity entity, const sp_placement *placement, int finished_ticks,
                          double alpha)
{
    sp_pose pose = alpha < 1 ? sp_placement_blend(placement, finished_ticks, alpha) : placement->pose;
    const sp_placement *parent = sp_get(world, parent_of(world, entity), &sp_placement_component);
    sp_quat inherited = parent ? sp_placement_blend(parent, finished_ticks, alpha).rotation : SP_QUAT_IDENTITY;
    return (sp_stance){sp_mapping_of_pose(&pose, pose.rotation), sp_mapping_of_pose(&pose, inherited)};
}
