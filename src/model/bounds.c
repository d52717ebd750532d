#include "model/bounds.h"

sp_bounds sp_bounds_posed(const sp_bounds *local, const sp_pose *pose)
{
    sp_vec3 half = sp_vec3_mul(sp_bounds_half_size(local), pose->scale);
    sp_vec3 x = sp_quat_rotate(pose->rotation, (sp_vec3){half.x, 0, 0});
    sp_vec3 y = sp_quat_rotate(pose->rotation, (sp_vec3){0, half.y, 0});
    sp_vec3 z = sp_quat_rotate(pose->rotation, (sp_vec3){0, 0, half.z});
    sp_vec3 reach = {
        fabs(x.x) + fabs(y.x) + fabs(z.x),
        fabs(x.y) + fabs(y.y) + fabs(z.y),
        fabs(x.z) + fabs(y.z) + fabs(z.z),
    };
    return sp_bounds_around(sp_pose_apply(pose, sp_bounds_centre(local)), reach);
}
