#include "game/vehicle/vehicle.h"

#include "ecs/query.h"
#include "scene/transform.h"

static const sp_color on_road = {0.3, 1, 0.4, 1};
static const sp_color in_air = {1, 0.35, 0.25, 1};

static void add_wheel(sp_debug_lines *lines, const sp_pose *pose, const sp_wheel *wheel, sp_wheel_state state,
                      double steering_angle)
{
    sp_color color = state.is_grounded ? on_road : in_air;
    sp_vec3 up = sp_quat_rotate(pose->rotation, SP_UP);
    sp_vec3 top = sp_vec3_add(pose->position, sp_quat_rotate(pose->rotation, wheel->connection_point));
    sp_vec3 hub = sp_vec3_add_scaled(top, up, -state.suspension_length);
    sp_vec3 foot = sp_vec3_add_scaled(hub, up, -wheel->radius);
    sp_quat lying = sp_quat_from_euler((sp_vec3){0, wheel->is_front ? steering_angle : 0, SP_PI / 2});
    sp_debug_add_line(lines, top, foot, color);
    sp_debug_add_circle(lines, hub, sp_quat_mul(pose->rotation, lying), wheel->radius, color);
}

void sp_vehicle_debug_lines(const sp_world *world, sp_debug_lines *lines)
{
    for (sp_query q = SP_QUERY(world, &sp_vehicle_component); sp_query_next(&q);) {
        const sp_vehicle *vehicle = q.items[0];
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        sp_chassis chassis;
        sp_vehicle_chassis(world, q.entity, &chassis);
        for (size_t i = 0; i < chassis.wheel_count; i++) {
            sp_wheel_state state = {.suspension_length = chassis.wheels[i].rest_length};
            if (i < vehicle->wheel_states.count) {
                state = vehicle->wheel_states.items[i];
            }
            add_wheel(lines, &pose, &chassis.wheels[i], state, vehicle->steering_angle);
        }
    }
}
