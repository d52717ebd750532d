#include "physics/rays.h"

#include "physics/bullet/rays.h"
#include "physics/mirror.h"

void sp_physics_rays(const sp_world *world, const sp_vec3 *starts, size_t count, sp_vec3 way, sp_filter filter,
                     sp_hit *hits)
{
    const sp_mirror *mirror = sp_resource_get(world, &sp_mirror_resource);
    bool sound = mirror->bullet && count > 0 && sp_vec3_is_finite(way) && sp_vec3_dot(way, way) > 1e-18;
    for (size_t i = 0; i < count; i++) {
        hits[i].entity = SP_NO_ENTITY;
        hits[i].fraction = 1;
        sound = sound && sp_vec3_is_finite(starts[i]);
    }
    if (sound) {
        sp_bullet_rays(mirror->bullet, starts, count, way, filter, hits);
    }
}
