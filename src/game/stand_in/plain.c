#include "game/stand_in/plain.h"

#include "scene/transform.h"

bool sp_plain_of(const sp_world *world, sp_entity entity, sp_plain *plain)
{
    const sp_box_collider *box = sp_get(world, entity, &sp_box_collider_component);
    if (box && !box->is_trigger) {
        *plain = (sp_plain){SP_PLAIN_BOX, box->offset, sp_vec3_scale(box->half_size, 2)};
        return true;
    }
    return false;
}

sp_color sp_plain_color(const sp_world *world, sp_entity entity, const sp_plain *plain)
{
    if (sp_has(world, entity, &sp_rigid_body_component)) {
        return (sp_color){0.76, 0.58, 0.36, 1};
    }
    sp_vec3 size = sp_vec3_mul(plain->size, sp_transform_world_pose(world, entity).scale);
    bool is_ground = fmin(fabs(size.x), fabs(size.z)) > fmax(20, 4 * fabs(size.y));
    return is_ground ? (sp_color){0.47, 0.56, 0.42, 1} : (sp_color){0.76, 0.75, 0.72, 1};
}

sp_entity sp_plain_build(sp_world *world, sp_entity entity, const sp_plain *plain, sp_color color)
{
    return sp_rig_box(world, entity, "Stand-in", plain->centre, plain->size, 0, (sp_paint){color, SP_FINISH_MATTE});
}
