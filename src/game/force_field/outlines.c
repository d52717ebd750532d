#include "game/force_field/outlines.h"

#include "ecs/query.h"
#include "game/force_field/force_field.h"
#include "game/force_field/region.h"

static const sp_color wind_color = {0.6, 1, 1, 1};
static const sp_color water_color = {0.2, 0.4, 1, 1};
static const sp_color blast_color = {1, 0.25, 0.2, 1};

void sp_force_field_debug_lines(const sp_world *world, sp_debug_lines *lines)
{
    for (sp_query q = SP_QUERY(world, &sp_wind_zone_component); sp_query_next(&q);) {
        const sp_wind_zone *wind = q.items[0];
        sp_region region = sp_region_of(world, q.entity, wind->half_size);
        sp_vec3 way = sp_quat_rotate(region.rotation, sp_vec3_normalize(wind->direction));
        sp_vec3 tip =
            sp_vec3_add_scaled(region.centre, way, copysign(sp_vec3_length(region.half_size), wind->strength));
        sp_debug_add_box(lines, region.centre, region.rotation, region.half_size, wind_color);
        sp_debug_add_line(lines, region.centre, tip, wind_color);
    }
    for (sp_query q = SP_QUERY(world, &sp_buoyancy_volume_component); sp_query_next(&q);) {
        const sp_buoyancy_volume *water = q.items[0];
        sp_region region = sp_region_of(world, q.entity, water->half_size);
        sp_debug_add_box(lines, region.centre, region.rotation, region.half_size, water_color);
    }
    for (sp_query q = SP_QUERY(world, &sp_explosion_force_component); sp_query_next(&q);) {
        const sp_explosion_force *blast = q.items[0];
        sp_debug_add_sphere(lines, sp_transform_world_position(world, q.entity), SP_QUAT_IDENTITY, blast->radius,
                            blast_color);
    }
}
