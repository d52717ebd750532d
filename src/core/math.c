#include "core/math.h"

static double quat_dot(sp_quat a, sp_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

sp_quat sp_quat_mul(sp_quat a, sp_quat b)
{
    return (sp_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

sp_quat sp_quat_normalize(sp_quat q)
{
    double length = sqrt(quat_dot(q, q));
    return length > 0 ? (sp_quat){q.x / length, q.y / length, q.z / length, q.w / length} : SP_QUAT_IDENTITY;
}

sp_quat sp_quat_from_axis(sp_vec3 axis, double radians)
{
    sp_vec3 scaled = sp_vec3_scale(axis, sin(radians / 2));
    return (sp_quat){scaled.x, scaled.y, scaled.z, cos(radians / 2)};
}

sp_quat sp_quat_from_euler(sp_vec3 radians)
{
    sp_quat pitch = sp_quat_from_axis((sp_vec3){1, 0, 0}, radians.x);
    sp_quat yaw = sp_quat_from_axis((sp_vec3){0, 1, 0}, radians.y);
    sp_quat roll = sp_quat_from_axis((sp_vec3){0, 0, 1}, radians.z);
    return sp_quat_mul(sp_quat_mul(yaw, pitch), roll);
}

sp_vec3 sp_quat_to_euler(sp_quat q)
{
    sp_vec3 x_axis = sp_quat_rotate(q, (sp_vec3){1, 0, 0});
    sp_vec3 y_axis = sp_quat_rotate(q, (sp_vec3){0, 1, 0});
    sp_vec3 z_axis = sp_quat_rotate(q, (sp_vec3){0, 0, 1});
    double level_length = hypot(z_axis.x, z_axis.z);
    double pitch = atan2(-z_axis.y, level_length);
    if (level_length < 1e-8) {
        // Straight up or down, yaw and roll turn about the same axis; yaw takes it all.
        return (sp_vec3){pitch, atan2(-x_axis.z, x_axis.x), 0};
    }
    return (sp_vec3){pitch, atan2(z_axis.x, z_axis.z), atan2(x_axis.y, y_axis.y)};
}

sp_quat sp_quat_look(sp_vec3 direction)
{
    double pitch = atan2(direction.y, hypot(direction.x, direction.z));
    return sp_quat_from_euler((sp_vec3){pitch, atan2(-direction.x, -direction.z), 0});
}

sp_quat sp_quat_slerp(sp_quat from, sp_quat to, double t)
{
    double cosine = quat_dot(from, to);
    double a = 1 - t;
    double b = t;
    if (fabs(cosine) < 0.9995) { // Closer than this, a straight blend is as good and avoids dividing by zero.
        double angle = acos(fabs(cosine));
        a = sin(a * angle) / sin(angle);
        b = sin(b * angle) / sin(angle);
    }
    b = cosine < 0 ? -b : b;
    return sp_quat_normalize(
        (sp_quat){a * from.x + b * to.x, a * from.y + b * to.y, a * from.z + b * to.z, a * from.w + b * to.w});
}

sp_vec3 sp_pose_apply(const sp_pose *pose, sp_vec3 point)
{
    return sp_vec3_add(pose->position, sp_quat_rotate(pose->rotation, sp_vec3_mul(point, pose->scale)));
}

static double divide_or_zero(double value, double scale)
{
    return scale != 0 ? value / scale : 0;
}

sp_vec3 sp_pose_unapply(const sp_pose *pose, sp_vec3 point)
{
    sp_vec3 turned = sp_quat_rotate(sp_quat_inverse(pose->rotation), sp_vec3_sub(point, pose->position));
    return (sp_vec3){divide_or_zero(turned.x, pose->scale.x), divide_or_zero(turned.y, pose->scale.y),
                     divide_or_zero(turned.z, pose->scale.z)};
}

sp_pose sp_pose_combine(const sp_pose *parent, const sp_pose *local)
{
    return (sp_pose){
        .position = sp_pose_apply(parent, local->position),
        .rotation = sp_quat_mul(parent->rotation, local->rotation),
        .scale = sp_vec3_mul(parent->scale, local->scale),
    };
}

sp_pose sp_pose_lerp(const sp_pose *from, const sp_pose *to, double t)
{
    return (sp_pose){
        .position = sp_vec3_lerp(from->position, to->position, t),
        .rotation = sp_quat_slerp(from->rotation, to->rotation, t),
        .scale = sp_vec3_lerp(from->scale, to->scale, t),
    };
}

bool sp_pose_equal(const sp_pose *a, const sp_pose *b)
{
    return sp_vec3_equal(a->position, b->position) && sp_quat_equal(a->rotation, b->rotation) &&
           sp_vec3_equal(a->scale, b->scale);
}
