// A vehicle's measures, from its collider and its wheels.
#include "game/vehicle/drive.h"

#include "game/vehicle/handling.h"
#include "physics/rays.h"
#include "scene/transform.h"

double sp_wheel_resting_length(const sp_wheel *wheel, size_t wheel_count)
{
    return fmax(wheel->rest_length - 9.81 / ((double)wheel_count * wheel->stiffness), 0);
}

static void tune_wheel(sp_wheel *wheel, const sp_vehicle *vehicle)
{
    double damping = sqrt(vehicle->firmness);
    wheel->stiffness *= vehicle->firmness;
    wheel->damping_compression *= damping;
    wheel->damping_relaxation *= damping;
    wheel->friction_slip *= vehicle->grip;
}

static void fit_wheels(sp_chassis *chassis, const sp_vehicle *vehicle)
{
    sp_vec3 half = chassis->box.half_size;
    sp_wheel wheel = sp_wheel_defaults;
    tune_wheel(&wheel, vehicle);
    wheel.radius = sp_clamp(fmin(0.16 * half.z, 0.8 * half.y), 0.02, 0.55);
    wheel.rest_length = fmax(wheel.radius, 0.15);
    // The box clears the road by most of a radius, so that its nose passes over a kerb.
    double hub_y = -half.y + 0.25 * wheel.radius;
    chassis->wheel_count = 4;
    for (size_t i = 0; i < 4; i++) {
        wheel.is_front = i < 2;
        // More grip behind than in front makes it run wide at the limit, rather than spin.
        wheel.friction_slip = vehicle->grip * (wheel.is_front ? 1.3 : 1.5);
        sp_vec3 corner = {(i % 2 ? -0.91 : 0.91) * half.x, hub_y + sp_wheel_resting_length(&wheel, 4),
                          (wheel.is_front ? 0.61 : -0.61) * half.z};
        wheel.connection_point = sp_vec3_add(chassis->box.offset, corner);
        chassis->wheels[i] = wheel;
    }
}

void sp_chassis_measure(const sp_world *world, sp_entity entity, const sp_vehicle *vehicle, sp_vec3 scale,
                        sp_chassis *chassis)
{
    const sp_box_collider *box = sp_get(world, entity, &sp_box_collider_component);
    chassis->box = sp_box_collider_scaled(box ? box : &sp_car_box, scale);
    if (!box || box->is_trigger) {
        sp_physics_own_bounds(world, entity, &chassis->box.offset, &chassis->box.half_size);
    }
    chassis->wheel_count = vehicle->wheels.count < SP_MAX_WHEELS ? vehicle->wheels.count : SP_MAX_WHEELS;
    for (size_t i = 0; i < chassis->wheel_count; i++) {
        chassis->wheels[i] = vehicle->wheels.items[i];
        chassis->wheels[i].connection_point = sp_vec3_mul(vehicle->wheels.items[i].connection_point, scale);
        tune_wheel(&chassis->wheels[i], vehicle);
    }
    if (chassis->wheel_count == 0) {
        fit_wheels(chassis, vehicle);
    }
}

bool sp_vehicle_chassis(const sp_world *world, sp_entity entity, sp_chassis *chassis)
{
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    if (vehicle) {
        sp_chassis_measure(world, entity, vehicle, sp_transform_world_pose(world, entity).scale, chassis);
    }
    return vehicle != NULL;
}
