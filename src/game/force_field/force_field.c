#include "game/force_field/force_field.h"

#include "ecs/query.h"
#include "game/force_field/region.h"

static const sp_field wind_fields[] = {
    SP_FIELD(sp_wind_zone, half_size, "Size", .doc = "Half of its width, height and length, before Scale.", .unit = "m",
             SP_RANGE(0, 1e6)),
    SP_FIELD(sp_wind_zone, direction, "Direction", SP_RANGE(-1e6, 1e6),
             .doc = "The way that it blows, along the entity's axes. Its length does not count."),
    SP_FIELD(sp_wind_zone, strength, "Strength", .doc = "The force on each body.", .unit = "N", SP_RANGE(-1e9, 1e9)),
};

static const sp_wind_zone wind_defaults = {.half_size = {5, 5, 5}, .direction = {1, 0, 0}, .strength = 10};

const sp_component sp_wind_zone_component = {
    .type = SP_TYPE(sp_wind_zone, "WindZone", wind_fields, .defaults = &wind_defaults,
                    .doc = "A box that pushes every dynamic body whose centre is inside it."),
};

static const sp_field water_fields[] = {
    SP_FIELD(sp_buoyancy_volume, half_size, "Size", .unit = "m", SP_RANGE(0, 1e6),
             .doc = "Half of its width, depth and length, before Scale. Its top is the surface."),
    SP_FIELD(sp_buoyancy_volume, density, "Density", .doc = "Bodies that are less dense float.", .unit = "kg/m³",
             SP_RANGE(0, 1e6)),
    SP_FIELD(sp_buoyancy_volume, linear_drag, "LinearDrag", .doc = "How fast a floating body takes the water's speed.",
             .unit = "1/s", SP_RANGE(0, 100)),
    SP_FIELD(sp_buoyancy_volume, angular_drag, "AngularDrag", .doc = "How fast a floating body stops turning.",
             .unit = "1/s", SP_RANGE(0, 100)),
    SP_FIELD(sp_buoyancy_volume, flow, "Flow", .doc = "The current, along the entity's axes.", .unit = "m/s",
             SP_RANGE(-100, 100)),
};

static const sp_buoyancy_volume water_defaults = {
    .half_size = {5, 2, 5},
    .density = 1000,
    .linear_drag = 1.5,
    .angular_drag = 1.5,
};

const sp_component sp_buoyancy_volume_component = {
    .type = SP_TYPE(sp_buoyancy_volume, "BuoyancyVolume", water_fields, .defaults = &water_defaults,
                    .doc = "A level box of water, which lifts a body by the weight of what it displaces."),
};

bool sp_water_at(const sp_world *world, sp_vec3 point, sp_water *water)
{
    bool found = false;
    for (sp_query q = SP_QUERY(world, &sp_buoyancy_volume_component); sp_query_next(&q);) {
        const sp_buoyancy_volume *volume = q.items[0];
        sp_region region = sp_region_of(world, q.entity, volume->half_size);
        if (sp_region_holds(&region, point) && (!found || sp_region_top(&region) > water->surface_y)) {
            *water = (sp_water){sp_region_top(&region), sp_quat_rotate(region.rotation, volume->flow)};
            found = true;
        }
    }
    return found;
}
