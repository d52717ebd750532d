#include "editor/viewport/sight.h"

static const double least_depth = 0.05;

sp_vec2 sp_sight_size(const sp_sight *sight)
{
    return sp_vec2_sub(sight->box.max, sight->box.min);
}

sp_vec2 sp_sight_middle(const sp_sight *sight)
{
    return sp_vec2_scale(sp_vec2_add(sight->box.min, sight->box.max), 0.5);
}

bool sp_gui_box_holds(sp_gui_box box, sp_vec2 point)
{
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y;
}

/// How many points a metre takes, a metre ahead.
static double focal_length(const sp_sight *sight)
{
    return sp_sight_size(sight).y / 2 / tan(sp_radians(sight->view.lens.fov_deg) / 2);
}

static sp_vec3 from_eye(const sp_sight *sight, sp_vec3 point)
{
    return sp_quat_rotate(sp_quat_inverse(sight->view.rotation), sp_vec3_sub(point, sight->view.position));
}

static sp_vec2 in_perspective(const sp_sight *sight, sp_vec3 seen)
{
    double scale = focal_length(sight) / -seen.z;
    return sp_vec2_add(sp_sight_middle(sight), (sp_vec2){seen.x * scale, -seen.y * scale});
}

bool sp_sight_project(const sp_sight *sight, sp_vec3 point, sp_vec2 *shown)
{
    if (sight->is_flat) {
        *shown = sp_mapping_apply(&sight->plane, (sp_vec2){point.x, point.y});
        return true;
    }
    sp_vec3 seen = from_eye(sight, point);
    bool is_ahead = -seen.z >= least_depth;
    *shown = is_ahead ? in_perspective(sight, seen) : (sp_vec2){0};
    return is_ahead;
}

sp_pick_ray sp_sight_ray(const sp_sight *sight, sp_vec2 point)
{
    if (sight->is_flat) {
        sp_mapping inverse = sp_mapping_inverse(&sight->plane);
        sp_vec2 place = sp_mapping_apply(&inverse, point);
        return (sp_pick_ray){{place.x, place.y, 2 * SP_PLANE_LIMIT}, {0, 0, -1}};
    }
    sp_vec2 size = sp_sight_size(sight);
    sp_vec2 offset = sp_vec2_sub(point, sp_sight_middle(sight));
    return sp_pick_ray_through(&sight->view, size.x / size.y, (sp_vec2){2 * offset.x / size.x, -2 * offset.y / size.y});
}

double sp_sight_unit(const sp_sight *sight, sp_vec3 place)
{
    if (sight->is_flat) {
        return 1 / sp_vec2_length(sight->plane.right);
    }
    return fmax(-from_eye(sight, place).z, least_depth) / focal_length(sight);
}

bool sp_sight_meet(const sp_sight *sight, sp_vec2 point, sp_vec3 on_plane, sp_vec3 normal, sp_vec3 *met)
{
    sp_pick_ray ray = sp_sight_ray(sight, point);
    if (sight->is_flat) {
        *met = (sp_vec3){ray.origin.x, ray.origin.y, on_plane.z};
        return true;
    }
    double approach = sp_vec3_dot(ray.direction, normal);
    double distance = fabs(approach) > 1e-3 ? sp_vec3_dot(sp_vec3_sub(on_plane, ray.origin), normal) / approach : -1;
    *met = sp_vec3_add_scaled(ray.origin, ray.direction, distance);
    return distance > 0;
}

static sp_vec3 brought_ahead(sp_vec3 end, sp_vec3 other)
{
    return -end.z >= least_depth ? end : sp_vec3_lerp(end, other, (-least_depth - end.z) / (other.z - end.z));
}

void sp_sight_draw_line(const sp_sight *sight, sp_vec3 from, sp_vec3 to, sp_color color, double thickness)
{
    if (sight->is_flat) {
        sp_gui_draw_line(sp_mapping_apply(&sight->plane, (sp_vec2){from.x, from.y}),
                         sp_mapping_apply(&sight->plane, (sp_vec2){to.x, to.y}), color, thickness);
        return;
    }
    from = from_eye(sight, from);
    to = from_eye(sight, to);
    if (fmax(-from.z, -to.z) >= least_depth) {
        sp_gui_draw_line(in_perspective(sight, brought_ahead(from, to)), in_perspective(sight, brought_ahead(to, from)),
                         color, thickness);
    }
}
