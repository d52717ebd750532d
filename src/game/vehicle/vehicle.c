#include "game/vehicle/vehicle.h"

#include "game/common/intent.h"
#include "game/common/seat.h"
#include "game/vehicle/handling.h"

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
    SP_FIELD(sp_wheel, is_front, "IsFrontWheel", .doc = "Front wheels steer. The others have the handbrake."),
};

const sp_wheel sp_wheel_defaults = {
    .radius = 0.33,
    .rest_length = 0.35,
    .stiffness = 35,
    .damping_relaxation = 3,
    .damping_compression = 2,
    .friction_slip = 1.3,
};

static const sp_type wheel_type =
    SP_TYPE(sp_wheel, "WheelInfo", wheel_fields, .defaults = &sp_wheel_defaults, .doc = "A wheel and its suspension.");

static const sp_field wheel_state_fields[] = {
    SP_FIELD(sp_wheel_state, suspension_length, "SuspensionLength", .doc = "How far its hub is below ConnectionPoint.",
             .unit = "m", SP_RANGE(0, 10)),
    SP_FIELD(sp_wheel_state, spin, "Spin", .doc = "How far round it has rolled.", .unit = "rad", SP_RANGE(-4, 4)),
    SP_FIELD(sp_wheel_state, is_grounded, "IsGrounded", .doc = "True while it touches the road."),
    SP_FIELD(sp_wheel_state, skid, "Skid", .doc = "How hard its tyre is sliding, locked or spinning.", SP_RANGE(0, 1)),
};

static const sp_wheel_state wheel_state_defaults = {0};

static const sp_type wheel_state_type = SP_TYPE(sp_wheel_state, "WheelState", wheel_state_fields,
                                                .defaults = &wheel_state_defaults, .doc = "What a wheel is doing.");

static const sp_field wheel_item = SP_STRUCT_ITEM(sp_wheel, &wheel_type);
static const sp_field wheel_state_item = SP_STRUCT_ITEM(sp_wheel_state, &wheel_state_type);

static const char *const drive_names[] = {"REAR", "FRONT", "ALL", NULL};

static const sp_field vehicle_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_vehicle, handling, "Handling", .check_asset = sp_handling_check,
                .doc = "A file, or a preset such as builtin:sports, that gives every setting not stated here."),
    SP_FIELD(sp_vehicle, max_engine_force, "MaxEngineForce", .unit = "N", SP_RANGE(0, MOST_FORCE),
             .doc = "The push at full throttle in first gear. Each higher gear gives less."),
    SP_FIELD(sp_vehicle, max_brake_force, "MaxBrakeForce", .doc = "The force of all of its brakes together.",
             .unit = "N", SP_RANGE(0, MOST_FORCE)),
    SP_FIELD(sp_vehicle, max_steering, "MaxSteering", .unit = "rad", SP_RANGE(0, 1.4),
             .doc = "How far the front wheels turn at low speed. It narrows as the speed rises."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_vehicle, drive, "Drive", .names = drive_names,
                .doc = "Which wheels the engine turns."),
    SP_FIELD(sp_vehicle, gears, "Gears", .doc = "How many forward gears its automatic gearbox has.", SP_RANGE(1, 12)),
    SP_FIELD(sp_vehicle, top_speed_kmh, "TopSpeedKmh", .doc = "Where its top gear ends.", .unit = "km/h",
             SP_RANGE(1, 1000)),
    SP_FIELD(sp_vehicle, reverse_speed_kmh, "ReverseSpeedKmh", .doc = "Where its reverse gear ends.", .unit = "km/h",
             SP_RANGE(0, 1000)),
    SP_FIELD(sp_vehicle, grip, "Grip", .doc = "Multiplies every wheel's FrictionSlip.", SP_RANGE(0, 10)),
    SP_FIELD(sp_vehicle, firmness, "Firmness", SP_RANGE(0.1, 10),
             .doc = "Multiplies every wheel's SuspensionStiffness; the damping follows to suit."),
    SP_FIELD(sp_vehicle, nitro_force, "NitroForce", .doc = "The push that nitro adds.", .unit = "N",
             SP_RANGE(0, MOST_FORCE)),
    SP_FIELD(sp_vehicle, nitro_seconds, "NitroSeconds", .doc = "How much nitro is left to burn.", .unit = "s",
             SP_RANGE(0, 1e6)),
    SP_FIELD(sp_vehicle, toughness, "Toughness", .unit = "m/s", SP_RANGE(0, 1e6),
             .doc = "How much sudden change of speed, over all of its crashes, wrecks it. At 0 nothing damages it."),
    SP_FIELD(sp_vehicle, burn_seconds, "BurnTime", .unit = "s", SP_RANGE(0, 1e6),
             .doc = "How long it burns once it is wrecked, before it explodes. At 0 it never explodes."),
    SP_FIELD(sp_vehicle, seats, "Seats", .doc = "How many it holds, with the driver.", SP_RANGE(0, SP_MAX_SEATS)),
    SP_FIELD(sp_vehicle, use_keyboard_input, "UseKeyboardInput",
             .doc = "The player's driving controls work it even with no one in it."),
    SP_LIST_FIELD(sp_vehicle, wheels, "Wheels", .item = &wheel_item, .max_count = SP_MAX_WHEELS,
                  .doc = "With none, it gets its model's, or else four that fit its collider."),
    SP_FIELD(sp_vehicle, flashes, "SirenLights", .doc = "Flashes its model's SirenRed and SirenBlue lamps."),
    SP_FIELD(sp_vehicle, turret_yaw_deg, "TurretYaw", .doc = "Turns its model's node Turret to the left.",
             .unit = "degrees", SP_RANGE(-360, 360)),
    SP_FIELD(sp_vehicle, turret_pitch_deg, "TurretPitch", .doc = "Raises its model's node Barrel.", .unit = "degrees",
             SP_RANGE(-90, 90)),
    SP_FIELD(sp_vehicle, engine_force, "EngineForce",
             .doc = "The engine's push now; below 0 in reverse. Writing it sets the throttle.", .unit = "N",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(-MOST_FORCE, MOST_FORCE)),
    SP_FIELD(sp_vehicle, brake_force, "BrakeForce",
             .doc = "How hard the foot brake is on now. Writing it sets the brake.", .unit = "N",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(0, MOST_FORCE)),
    SP_FIELD(sp_vehicle, steering_angle, "SteeringAngle",
             .doc = "Where the front wheels point; above 0 is left. Writing it steers.", .unit = "rad",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(-1.4, 1.4)),
    SP_FIELD(sp_vehicle, speed_kmh, "SpeedKmh", .doc = "Its forward speed; below 0 in reverse.", .unit = "km/h",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(-1e5, 1e5)),
    SP_FIELD(sp_vehicle, gear, "Gear", .doc = "The gear that it is in; -1 is reverse.",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(-1, 12)),
    SP_FIELD(sp_vehicle, rpm, "Rpm", .doc = "How fast the engine turns: from 800 to 6,500, or 0 in a wreck.",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(0, 1e5)),
    SP_FIELD(sp_vehicle, shift_seconds, "ShiftSeconds", .doc = "How long the present change of gear still takes.",
             .unit = "s", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(0, 10)),
    SP_FIELD(sp_vehicle, is_boosting, "IsBoosting", .doc = "True while it burns nitro.",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
    SP_FIELD(sp_vehicle, damage, "Damage", .doc = "It weakens the engine, which stops at 1. Write 0 to repair it.",
             .flags = SP_FIELD_STATE, SP_RANGE(0, 1)),
    SP_FIELD(sp_vehicle, is_flipped, "IsFlipped", .doc = "True while it lies on its side, its roof or an end.",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
    SP_FIELD(sp_vehicle, righting_seconds, "RightingSeconds",
             .doc = "How much longer it tries to roll back onto its wheels.", .unit = "s",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(0, 60)),
    SP_LIST_FIELD(sp_vehicle, wheel_states, "WheelStates", .item = &wheel_state_item, .max_count = SP_MAX_WHEELS,
                  .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, .doc = "What each wheel is doing."),
};

static const sp_vehicle vehicle_defaults = {
    .max_engine_force = 5600,
    .max_brake_force = 13000,
    .max_steering = 0.62,
    .drive = SP_DRIVE_REAR,
    .gears = 5,
    .seats = 4,
    .top_speed_kmh = 190,
    .reverse_speed_kmh = 32,
    .grip = 1,
    .firmness = 1,
    .nitro_force = 5000,
    .toughness = 80,
    .burn_seconds = 6,
    .gear = 1,
};

/// Little friction, so that it scrapes along a wall rather than stopping dead.
const sp_rigid_body sp_car_body = {.mass = 1200, .use_gravity = true, .friction = 0.25, .angular_damping = 0.05};
const sp_box_collider sp_car_box = {.half_size = {0.9, 0.6, 2.2}};

const sp_component sp_vehicle_component = {
    .type = SP_TYPE(sp_vehicle, "Vehicle", vehicle_fields, .defaults = &vehicle_defaults,
                    .doc = "A car that faces +Z. Alone, it brings a body of 1,200 kg and a car-sized collider."),
    .needs = (const sp_need[]){{&sp_rigid_body_component, &sp_car_body},
                               {&sp_box_collider_component, &sp_car_box},
                               {&sp_drive_intent_component, NULL},
                               {0}},
    .tracked = true,
    .inherited = sp_vehicle_inherited,
};
