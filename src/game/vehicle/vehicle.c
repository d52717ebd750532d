#include "game/vehicle/vehicle.h"

#include "game/common/intent.h"
#include "scene/transform.h"

#define MOST_FORCE 1e9

static const sp_field wheel_fields[] = {
    SP_FIELD(sp_wheel, connection_point, "ConnectionPoint", .unit = "m", SP_RANGE(-1000, 1000),
             .doc = "Where the top of its suspension is on the vehicle, before Scale."),
    SP_FIELD(sp_wheel, radius, "WheelRadius", .doc = "From its hub to the road.", .unit = "m", SP_RANGE(0.01, 10)),
    SP_FIELD(sp_wheel, rest_length, "SuspensionRestLength", .unit = "m", SP_RANGE(0.01, 10),
             .doc = "How far its hub hangs below ConnectionPoint with no load."),
    SP_FIELD(sp_wheel, stiffness, "SuspensionStiffness", .unit = "N/m per kg", SP_RANGE(1, 1e4),
             .doc = "How hard its spring is, for each kilogram of the vehicle."),
    SP_FIELD(sp_wheel, damping_relaxation, "WheelsDampingRelaxation", .unit = "N·s/m per kg", SP_RANGE(0, 100),
             .doc = "How much it resists extending."),
    SP_FIELD(sp_wheel, damping_compression, "WheelsDampingCompression", .unit = "N·s/m per kg", SP_RANGE(0, 100),
             .doc = "How much it resists being compressed."),
    SP_FIELD(sp_wheel, friction_slip, "FrictionSlip", SP_RANGE(0, 100),
             .doc = "Its grip: the most sideways or forward force, as a multiple of its load."),
    SP_FIELD(sp_wheel, is_front, "IsFrontWheel",
             .doc = "Front wheels steer. The others are driven, and have the handbrake."),
};

static const sp_wheel wheel_defaults = {
    .radius = 0.33,
    .rest_length = 0.35,
    .stiffness = 35,
    .damping_relaxation = 3,
    .damping_compression = 2,
    .friction_slip = 1.3,
};

static const sp_type wheel_type =
    SP_TYPE(sp_wheel, "WheelInfo", wheel_fields, .defaults = &wheel_defaults, .doc = "A wheel and its suspension.");

static const sp_field wheel_state_fields[] = {
    SP_FIELD(sp_wheel_state, suspension_length, "SuspensionLength", .doc = "How far its hub is below ConnectionPoint.",
             .unit = "m", SP_RANGE(0, 10)),
    SP_FIELD(sp_wheel_state, spin, "Spin", .doc = "How far round it has rolled.", .unit = "rad", SP_RANGE(-4, 4)),
    SP_FIELD(sp_wheel_state, is_grounded, "IsGrounded", .doc = "True while it touches the road."),
};

static const sp_wheel_state wheel_state_defaults = {0};

static const sp_type wheel_state_type = SP_TYPE(sp_wheel_state, "WheelState", wheel_state_fields,
                                                .defaults = &wheel_state_defaults, .doc = "What a wheel is doing.");

static const sp_field wheel_item = SP_STRUCT_ITEM(sp_wheel, &wheel_type);
static const sp_field wheel_state_item = SP_STRUCT_ITEM(sp_wheel_state, &wheel_state_type);

static const sp_field vehicle_fields[] = {
    SP_FIELD(sp_vehicle, max_engine_force, "MaxEngineForce", .unit = "N", SP_RANGE(0, MOST_FORCE),
             .doc = "The push at full throttle. Above 72 km/h it falls as the speed rises."),
    SP_FIELD(sp_vehicle, max_brake_force, "MaxBrakeForce", .doc = "The force of all of its brakes together.",
             .unit = "N", SP_RANGE(0, MOST_FORCE)),
    SP_FIELD(sp_vehicle, max_steering, "MaxSteering", .unit = "rad", SP_RANGE(0, 1.4),
             .doc = "How far the front wheels turn at low speed. It narrows as the speed rises."),
    SP_FIELD(sp_vehicle, use_keyboard_input, "UseKeyboardInput",
             .doc = "The player's driving controls work it even with no one in it."),
    SP_LIST_FIELD(sp_vehicle, wheels, "Wheels", .item = &wheel_item, .max_count = SP_MAX_WHEELS,
                  .doc = "With none, it gets four that fit its collider."),
    SP_FIELD(sp_vehicle, engine_force, "EngineForce", .doc = "The engine's push now; below 0 in reverse.", .unit = "N",
             .flags = SP_FIELD_STATE, SP_RANGE(-MOST_FORCE, MOST_FORCE)),
    SP_FIELD(sp_vehicle, brake_force, "BrakeForce", .doc = "How hard the foot brake is on now.", .unit = "N",
             .flags = SP_FIELD_STATE, SP_RANGE(0, MOST_FORCE)),
    SP_FIELD(sp_vehicle, steering_angle, "SteeringAngle", .doc = "Where the front wheels point; above 0 is left.",
             .unit = "rad", .flags = SP_FIELD_STATE, SP_RANGE(-1.4, 1.4)),
    SP_FIELD(sp_vehicle, speed_kmh, "SpeedKmh", .doc = "Its forward speed; below 0 in reverse.", .unit = "km/h",
             .flags = SP_FIELD_STATE, SP_RANGE(-1e5, 1e5)),
    SP_LIST_FIELD(sp_vehicle, wheel_states, "WheelStates", .item = &wheel_state_item, .max_count = SP_MAX_WHEELS,
                  .flags = SP_FIELD_STATE, .doc = "What each wheel is doing."),
};

static const sp_vehicle vehicle_defaults = {.max_engine_force = 5600, .max_brake_force = 13000, .max_steering = 0.62};

/// Little friction, so that it scrapes along a wall rather than stopping dead.
static const sp_rigid_body car_body = {.mass = 1200, .use_gravity = true, .friction = 0.25, .angular_damping = 0.05};
static const sp_box_collider car_box = {.half_size = {0.9, 0.6, 2.2}};

const sp_component sp_vehicle_component = {
    .type = SP_TYPE(sp_vehicle, "Vehicle", vehicle_fields, .defaults = &vehicle_defaults,
                    .doc = "A car that faces +Z. Alone, it brings a body of 1,200 kg and a car-sized collider."),
    .needs = (const sp_need[]){{&sp_rigid_body_component, &car_body},
                               {&sp_box_collider_component, &car_box},
                               {&sp_drive_intent_component, NULL},
                               {0}},
    .tracked = true,
};

double sp_wheel_resting_length(const sp_wheel *wheel, size_t wheel_count)
{
    return fmax(wheel->rest_length - 9.81 / ((double)wheel_count * wheel->stiffness), 0);
}

static void fit_wheels(sp_chassis *chassis)
{
    sp_vec3 half = chassis->box.half_size;
    sp_wheel wheel = wheel_defaults;
    wheel.radius = sp_clamp(fmin(0.16 * half.z, 0.8 * half.y), 0.02, 0.55);
    wheel.rest_length = fmax(wheel.radius, 0.15);
    // The box clears the road by most of a radius, so that its nose passes over a kerb.
    double hub_y = -half.y + 0.25 * wheel.radius;
    chassis->wheel_count = 4;
    for (size_t i = 0; i < 4; i++) {
        wheel.is_front = i < 2;
        // More grip behind than in front makes it run wide at the limit, rather than spin.
        wheel.friction_slip = wheel.is_front ? 1.3 : 1.5;
        sp_vec3 corner = {(i % 2 ? -0.91 : 0.91) * half.x, hub_y + sp_wheel_resting_length(&wheel, 4),
                          (wheel.is_front ? 0.61 : -0.61) * half.z};
        wheel.connection_point = sp_vec3_add(chassis->box.offset, corner);
        chassis->wheels[i] = wheel;
    }
}

bool sp_vehicle_chassis(const sp_world *world, sp_entity entity, sp_chassis *chassis)
{
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    const sp_box_collider *box = vehicle ? sp_get(world, entity, &sp_box_collider_component) : NULL;
    if (!box) {
        return false;
    }
    sp_vec3 scale = sp_transform_world_pose(world, entity).scale;
    chassis->box = sp_box_collider_scaled(box, scale);
    chassis->wheel_count = vehicle->wheels.count < SP_MAX_WHEELS ? vehicle->wheels.count : SP_MAX_WHEELS;
    for (size_t i = 0; i < chassis->wheel_count; i++) {
        chassis->wheels[i] = vehicle->wheels.items[i];
        chassis->wheels[i].connection_point = sp_vec3_mul(vehicle->wheels.items[i].connection_point, scale);
    }
    if (chassis->wheel_count == 0) {
        fit_wheels(chassis);
    }
    return true;
}
