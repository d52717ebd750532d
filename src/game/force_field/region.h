/// The box that a field fills. Private to this folder.
#pragma once

#include "scene/transform.h"

typedef struct sp_region {
    sp_vec3 centre, half_size;
    sp_quat rotation;
} sp_region;

static inline sp_region sp_region_of(const sp_world *world, sp_entity entity, sp_vec3 half_size)
{
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_vec3 half = sp_vec3_mul(half_size, pose.scale);
    return (sp_region){pose.position, {fabs(half.x), fabs(half.y), fabs(half.z)}, pose.rotation};
}

static inline bool sp_region_holds(const sp_region *region, sp_vec3 point)
{
    sp_vec3 local = sp_quat_rotate(sp_quat_inverse(region->rotation), sp_vec3_sub(point, region->centre));
    return fabs(local.x) <= region->half_size.x && fabs(local.y) <= region->half_size.y &&
           fabs(local.z) <= region->half_size.z;
}

static inline double sp_region_top(const sp_region *region)
{
    return region->centre.y + region->half_size.y;
}
