// For a vehicle that something else moves: where its wheels are, and making it look and sound driven.
#include "game/vehicle/drive.h"

#include "scene/transform.h"

sp_vec3 sp_vehicle_footing(const sp_world *world, sp_entity entity)
{
    sp_chassis chassis;
    if (!sp_vehicle_chassis(world, entity, &chassis)) {
        return (sp_vec3){0, 0, 0};
    }
    sp_vec3 footing = {chassis.box.offset.x, INFINITY, chassis.box.offset.z};
    for (size_t i = 0; i < chassis.wheel_count; i++) {
        const sp_wheel *wheel = &chassis.wheels[i];
        double hub = wheel->connection_point.y - sp_wheel_resting_length(wheel, chassis.wheel_count);
        footing.y = sp_min(footing.y, hub - wheel->radius);
    }
    return footing;
}

void sp_vehicle_mime(sp_world *world, sp_entity entity, double speed, double dt)
{
    sp_drive d = {world,
                  entity,
                  sp_modify(world, entity, &sp_vehicle_component),
                  sp_get(world, entity, &sp_drive_intent_component),
                  .speed = speed,
                  .dt = dt};
    if (!d.vehicle || !d.intent) {
        return;
    }
    sp_vehicle *vehicle = d.vehicle;
    sp_chassis_measure(world, entity, vehicle, sp_transform_world_pose(world, entity).scale, &d.chassis);
    sp_array_resize(&vehicle->wheel_states, d.chassis.wheel_count);
    for (size_t i = 0; i < d.chassis.wheel_count; i++) {
        const sp_wheel *wheel = &d.chassis.wheels[i];
        double spin = sp_wrap_angle(vehicle->wheel_states.items[i].spin + speed * dt / wheel->radius);
        vehicle->wheel_states.items[i] =
            (sp_wheel_state){sp_wheel_resting_length(wheel, d.chassis.wheel_count), spin, .is_grounded = true};
    }
    sp_engine_run(&d);
    vehicle->speed_kmh = 3.6 * speed;
    vehicle->steering_angle = sp_bound(d.intent->steer_angle, -vehicle->max_steering, vehicle->max_steering);
    vehicle->reported = (sp_vehicle_effort){vehicle->engine_force, vehicle->brake_force, vehicle->steering_angle};
    vehicle->has_reported = true;
}
