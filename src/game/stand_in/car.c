// A car's wheels, and what moves or lights up as it drives.
#include "game/stand_in/rig.h"

#include "game/common/intent.h"

/// A regular prism about X, with twice as many sides as `boxes`, made of boxes that cross at its axis.
static void add_disc(sp_world *world, sp_entity wheel, const char *tag, int boxes, double radius, double width,
                     sp_paint paint)
{
    sp_vec3 size = {width, 2 * radius, 2 * radius * tan(SP_PI / (2 * boxes))};
    for (int i = 0; i < boxes; i++) {
        sp_rig_box(world, wheel, tag, (sp_vec3){0, 0, 0}, size, i * SP_PI / boxes, paint);
    }
}

static sp_entity add_wheel(sp_world *world, sp_entity root, double radius)
{
    sp_paint rubber = {{0.12, 0.12, 0.13, 1}, SP_FINISH_MATTE};
    sp_paint steel = {{0.8, 0.81, 0.83, 1}, SP_FINISH_GLOSS};
    sp_paint hub = {{0.33, 0.34, 0.37, 1}, SP_FINISH_MATTE};
    sp_entity wheel = sp_rig_joint(world, root, "Wheel", (sp_vec3){0, 0, 0});
    add_disc(world, wheel, "Tyre", 6, 0.985 * radius, 0.68 * radius, rubber);
    add_disc(world, wheel, "Rim", 4, 0.56 * radius, 0.72 * radius, steel);
    sp_rig_box(world, wheel, "Hub", (sp_vec3){0, 0, 0}, sp_vec3_scale((sp_vec3){0.78, 0.3, 0.3}, radius), 0, hub);
    return wheel;
}

sp_paint sp_car_tail_lamp(bool braking)
{
    return braking ? (sp_paint){{1, 0.16, 0.1, 1}, SP_FINISH_LAMP} : (sp_paint){{0.66, 0.06, 0.07, 1}, SP_FINISH_GLOSS};
}

sp_car_rig sp_car_build(sp_world *world, sp_entity root, const sp_stand_in *colors, const sp_chassis *chassis)
{
    sp_car_rig car = {.root = root, .colors = *colors};
    sp_car_build_body(world, &car, chassis);
    for (size_t i = 0; i < chassis->wheel_count; i++) {
        car.wheels[i] = add_wheel(world, root, chassis->wheels[i].radius);
    }
    return car;
}

static bool is_braking(const sp_vehicle *vehicle, const sp_drive_intent *intent)
{
    return intent && (intent->handbrake || (vehicle->brake_force > 0 && (intent->brake > 0 || intent->throttle > 0)));
}

static void show_damage(sp_world *world, sp_car_rig *car, const sp_chassis *chassis, double damage)
{
    int wear = damage < 1 ? (int)fmin(4 * damage + 0.6, 3) : 4;
    if (wear != car->wear) {
        car->wear = wear;
        car->braking = false;
        sp_world_delete_entity(world, car->bodywork);
        sp_car_build_body(world, car, chassis);
    }
}

static void show_nitro(sp_world *world, sp_car_rig *car, const sp_chassis *chassis, bool is_boosting)
{
    if (!is_boosting) {
        sp_world_delete_entity(world, car->flames);
        car->flames = SP_NO_ENTITY;
    } else if (sp_entity_is_null(car->flames)) {
        sp_vec3 half = chassis->box.half_size;
        sp_vec3 tail = sp_vec3_add(chassis->box.offset, (sp_vec3){0, -half.y, -half.z});
        car->flames = sp_rig_joint(world, car->root, "Flames", tail);
        for (int side = -1; side <= 1; side += 2) {
            sp_rig_box(world, car->flames, "Flame", (sp_vec3){side * 0.55 * half.x, 0, -0.14},
                       (sp_vec3){0.13, 0.13, 0.36}, 0, (sp_paint){{0.3, 0.55, 1, 1}, SP_FINISH_LAMP});
            sp_rig_box(world, car->flames, "Flame", (sp_vec3){side * 0.55 * half.x, 0, -0.5},
                       (sp_vec3){0.07, 0.07, 0.4}, 0, (sp_paint){{1, 0.6, 0.2, 1}, SP_FINISH_LAMP});
        }
    }
}

void sp_car_pose(sp_world *world, sp_car_rig *car, sp_entity entity, const sp_chassis *chassis)
{
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    for (size_t i = 0; i < chassis->wheel_count; i++) {
        const sp_wheel *wheel = &chassis->wheels[i];
        sp_wheel_state state = {.suspension_length = sp_wheel_resting_length(wheel, chassis->wheel_count)};
        if (i < vehicle->wheel_states.count) {
            state = vehicle->wheel_states.items[i];
        }
        sp_vec3 angles = {state.spin, wheel->is_front ? vehicle->steering_angle : 0, 0};
        sp_rig_move(world, car->wheels[i], sp_vec3_add_scaled(wheel->connection_point, SP_UP, -state.suspension_length),
                    sp_quat_from_euler(angles));
    }
    show_damage(world, car, chassis, vehicle->damage);
    show_nitro(world, car, chassis, vehicle->is_boosting);
    bool braking = is_braking(vehicle, sp_get(world, entity, &sp_drive_intent_component));
    if (braking != car->braking) {
        car->braking = braking;
        sp_rig_paint(world, car->tail_lamps[0], sp_car_tail_lamp(braking));
        sp_rig_paint(world, car->tail_lamps[1], sp_car_tail_lamp(braking));
    }
}
