#include "edit/doorways.h"

#include "building/building.h"

bool sp_doorway_of(const sp_world *world, sp_entity building, sp_vec3 *place, double *yaw_deg)
{
    const sp_building *own = sp_get(world, building, &sp_building_component);
    sp_vec2 foot;
    sp_vec2 outwards;
    if (!own || !sp_building_entrance(own, &foot, &outwards)) {
        return false;
    }
    *place = sp_at_height(foot, 0);
    *yaw_deg = sp_degrees(sp_yaw_of(outwards));
    return true;
}
