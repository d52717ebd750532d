// A vehicle's measures, from its collider and its wheels.
#include "game/vehicle/drive.h"

#include "game/vehicle/bodywork.h"
#include "game/vehicle/handling.h"
#include "physics/rays.h"
#include "scene/transform.h"

/// A fitted wheel of less than this radius, in metres, is a toy's. A car's springs would let a toy fall over.
#define TOY_RADIUS 0.15
#define LEAST_RADIUS 0.001

double sp_wheel_resting_length(const sp_wheel *wheel, size_t wheel_count)
{
    return fmax(wheel->rest_length - 9.81 / ((double)wheel_count * wheel->stiffness), 0);
}

static void stiffen(sp_wheel *wheel, double factor)
{
    double damping = sqrt(factor);
    wheel->stiffness *= factor;
    wheel->damping_compression *= damping;
    wheel->damping_relaxation *= damping;
}

static void tune_wheel(sp_wheel *wheel, const sp_vehicle *vehicle)
{
    stiffen(wheel, vehicle->firmness);
    wheel->friction_slip *= vehicle->grip;
}

/// Adds a wheel whose hub is there when the vehicle stands still. `count` is how many there will be.
static void add_wheel(sp_chassis *chassis, const sp_vehicle *vehicle, sp_vec3 hub, double radius, bool is_front,
                      size_t count)
{
    sp_wheel wheel = sp_wheel_defaults;
    // More grip behind than in front makes it run wide at the limit, rather than spin.
    wheel.friction_slip = is_front ? 1.3 : 1.5;
    tune_wheel(&wheel, vehicle);
    wheel.radius = radius;
    wheel.rest_length = radius;
    if (radius < TOY_RADIUS) {
        stiffen(&wheel, TOY_RADIUS / radius);
    }
    wheel.is_front = is_front;
    wheel.connection_point = sp_vec3_add_scaled(hub, SP_UP, sp_wheel_resting_length(&wheel, count));
    chassis->wheels[chassis->wheel_count++] = wheel;
}

static void fit_wheels(sp_chassis *chassis, const sp_vehicle *vehicle)
{
    sp_vec3 half = chassis->box.half_size;
    double radius = sp_bound(sp_min(0.16 * half.z, 0.8 * half.y), LEAST_RADIUS, 0.55);
    for (size_t i = 0; i < 4; i++) {
        bool is_front = i < 2;
        sp_vec3 corner = {(i % 2 ? -0.91 : 0.91) * half.x, -half.y + (1 - SP_ROAD_CLEARANCE) * radius,
                          (is_front ? 0.61 : -0.61) * half.z};
        add_wheel(chassis, vehicle, sp_vec3_add(chassis->box.offset, corner), radius, is_front, 4);
    }
}

/// Adds none if the model has too few to stand on.
static void take_model_wheels(sp_chassis *chassis, const sp_vehicle *vehicle, const sp_bodywork *bodywork,
                              sp_vec3 scale)
{
    size_t count = 0;
    sp_bounds hubs = SP_BOUNDS_EMPTY;
    for (size_t i = 0; i < bodywork->wheel_count; i++) {
        sp_vec3 hub = sp_vec3_mul(sp_bounds_centre(&bodywork->wheels[i].bounds), scale);
        hubs = sp_bounds_join(hubs, (sp_bounds){hub, hub});
        count += bodywork->wheels[i].is_axle ? 2 : 1;
    }
    if (count < 3 || hubs.max.z - hubs.min.z < 0.5 * chassis->box.half_size.z) {
        return;
    }
    // A collider that its author has put lower than the model's floor must not scrape the road.
    double clearance = SP_ROAD_CLEARANCE * sp_model_wheel_radius(&bodywork->wheels[0]) * fabs(scale.y);
    double floor = chassis->box.offset.y - chassis->box.half_size.y;
    double drop = sp_max(sp_bodywork_ground(bodywork) * scale.y + clearance - floor, 0);
    for (size_t i = 0; i < bodywork->wheel_count; i++) {
        const sp_model_wheel *wheel = &bodywork->wheels[i];
        double radius = sp_bound(sp_model_wheel_radius(wheel) * fabs(scale.y), LEAST_RADIUS, 100);
        double reach = wheel->is_axle ? sp_bounds_half_size(&wheel->bounds).x * fabs(scale.x) - 0.3 * radius : 0;
        sp_vec3 hub = sp_vec3_add_scaled(sp_vec3_mul(sp_bounds_centre(&wheel->bounds), scale), SP_UP, -drop);
        bool is_front = hub.z > sp_lerp(hubs.min.z, hubs.max.z, 0.7);
        add_wheel(chassis, vehicle, (sp_vec3){hub.x + reach, hub.y, hub.z}, radius, is_front, count);
        if (wheel->is_axle) {
            add_wheel(chassis, vehicle, (sp_vec3){hub.x - reach, hub.y, hub.z}, radius, is_front, count);
        }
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
    const sp_bodywork *bodywork = chassis->wheel_count == 0 ? sp_get(world, entity, &sp_bodywork_component) : NULL;
    if (bodywork && bodywork->is_own) {
        take_model_wheels(chassis, vehicle, bodywork, scale);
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
