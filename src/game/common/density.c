#include "game/common/density.h"

#include "ecs/query.h"
#include "scene/transform.h"

static const sp_field zone_fields[] = {
    SP_FIELD(sp_density_zone, half_size, "Size", .unit = "m", SP_RANGE(0, 1e6),
             .doc = "Half of its extent along X and Z, whatever its Scale. It reaches to any height."),
    SP_FIELD(sp_density_zone, density.traffic, "Traffic", .doc = "Multiplies the number of cars.", SP_RANGE(0, 10)),
    SP_FIELD(sp_density_zone, density.pedestrians, "Pedestrians", .doc = "Multiplies the number of passers-by.",
             SP_RANGE(0, 10)),
    SP_FIELD(sp_density_zone, density.is_closed, "Closed",
             .doc = "Cars and passers-by neither appear in it nor enter it: for a cutscene, or a race."),
};

static const sp_density_zone zone_defaults = {.half_size = {50, 50}, .density = {.traffic = 1, .pedestrians = 1}};

const sp_component sp_density_zone_component = {
    .type = SP_TYPE(sp_density_zone, "DensityZone", zone_fields, .defaults = &zone_defaults,
                    .doc = "An area with more or fewer cars and people. Zones that overlap multiply."),
};

sp_density sp_density_at(const sp_world *world, sp_vec3 point, double margin)
{
    sp_density density = zone_defaults.density;
    for (sp_query q = SP_QUERY(world, &sp_density_zone_component); sp_query_next(&q);) {
        const sp_density_zone *zone = q.items[0];
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        sp_vec3 own = sp_quat_rotate(sp_quat_inverse(pose.rotation), sp_vec3_sub(point, pose.position));
        if (fabs(own.x) > zone->half_size.x + margin || fabs(own.z) > zone->half_size.y + margin) {
            continue;
        }
        if (zone->density.is_closed) {
            return (sp_density){.is_closed = true};
        }
        density.traffic *= zone->density.traffic;
        density.pedestrians *= zone->density.pedestrians;
    }
    return density;
}
