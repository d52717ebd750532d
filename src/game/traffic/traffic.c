#include "game/traffic/traffic.h"

bool sp_traffic_find_rider(const sp_world *world, int rider, sp_vec3 *position, sp_entity *car)
{
    (void)world, (void)rider, (void)position, (void)car;
    return false;
}

double sp_traffic_radius(const sp_world *world)
{
    (void)world;
    return 0;
}
