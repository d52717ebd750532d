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

bool sp_physics_own_bounds(const sp_world *world, sp_entity entity, sp_vec3 *centre, sp_vec3 *half_size)
{
    const sp_body_record *record = sp_mirror_find(sp_resource_get(world, &sp_mirror_resource), entity);
    if (record) {
        sp_bullet_body_own_bounds(record->body, centre, half_size);
        *centre = sp_vec3_add(*centre, record->offset);
    }
    return record != NULL;
}
