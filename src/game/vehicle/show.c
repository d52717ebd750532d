// Posing a vehicle's model: its wheels follow the suspension, its lamps light, and its body shows its damage.
#include "game/vehicle/bodywork.h"

#include "ecs/changes.h"
#include "game/common/intent.h"
#include "game/vehicle/headlights.h"
#include "scene/node.h"
#include "scene/posture.h"
#include "scene/sky.h"
#include "scene/transform.h"

#include <stdio.h>

/// A change to any of these may change how a vehicle looks. An animation undoes what is done here.
static const sp_component *const influences[] = {&sp_vehicle_component, &sp_drive_intent_component,
                                                 &sp_posture_component};

typedef struct showroom {
    sp_change_cursor changes[SP_COUNT(influences)];
    sp_entities flashing, due;
    bool is_dark;
} showroom;

static void deinit_showroom(void *resource)
{
    sp_array_deinit(&((showroom *)resource)->flashing);
    sp_array_deinit(&((showroom *)resource)->due);
}

static const sp_resource showroom_resource = {.type = {.size = sizeof(showroom)}, .deinit = deinit_showroom};

/// "Metres" here are from the vehicle's position and along its axes, with its Scale applied.
typedef struct display {
    const sp_vehicle *vehicle;
    const sp_bodywork *bodywork;
    sp_chassis chassis;
    sp_vec3 scale;
    sp_affine to_metres;   ///< From model space, with the model facing forwards.
    sp_affine from_metres; ///< To the holder's space, in which the posture is drawn.
    double drop;           ///< How far the body is lowered so that its tyres meet the road.
} display;

static sp_vec3 hub_at_rest(const display *d, size_t index)
{
    const sp_wheel *wheel = &d->chassis.wheels[index];
    return sp_vec3_add_scaled(wheel->connection_point, SP_UP, -sp_wheel_resting_length(wheel, d->chassis.wheel_count));
}

static sp_wheel_state state_of(const display *d, size_t index)
{
    if (index < d->vehicle->wheel_states.count) {
        return d->vehicle->wheel_states.items[index];
    }
    return (sp_wheel_state){sp_wheel_resting_length(&d->chassis.wheels[index], d->chassis.wheel_count)};
}

static sp_vec3 hub_now(const display *d, size_t index)
{
    return sp_vec3_add_scaled(d->chassis.wheels[index].connection_point, SP_UP, -state_of(d, index).suspension_length);
}

static sp_affine scaled(const sp_pose *pose, sp_vec3 scale)
{
    sp_affine m = sp_affine_of_pose(pose);
    return (sp_affine){{m.rows[0] * (float)scale.x, m.rows[1] * (float)scale.y, m.rows[2] * (float)scale.z}};
}

static bool set_up(const sp_world *world, sp_entity entity, display *d)
{
    d->vehicle = sp_get(world, entity, &sp_vehicle_component);
    d->bodywork = sp_get(world, entity, &sp_bodywork_component);
    if (!d->bodywork || !sp_vehicle_chassis(world, entity, &d->chassis)) {
        return false;
    }
    d->scale = sp_transform_world_pose(world, entity).scale;
    d->to_metres = scaled(&d->bodywork->facing, d->scale);
    d->from_metres = scaled(&d->bodywork->placing, d->scale);
    d->from_metres = sp_affine_inverse(&d->from_metres);
    double road = INFINITY;
    for (size_t i = 0; i < d->chassis.wheel_count; i++) {
        road = sp_lesser(road, hub_at_rest(d, i).y - d->chassis.wheels[i].radius);
    }
    d->drop = sp_bodywork_ground(d->bodywork) * d->scale.y - road;
    return true;
}

static size_t nearest_wheel(const display *d, double x, double z)
{
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < d->chassis.wheel_count; i++) {
        sp_vec3 point = d->chassis.wheels[i].connection_point;
        double squared = (point.x - x) * (point.x - x) + (point.z - z) * (point.z - z);
        nearest = squared < least ? i : nearest;
        least = sp_lesser(least, squared);
    }
    return nearest;
}

/// A wheel stays in its arch, whatever the wheel that carries the vehicle there; it takes that one's height and turn.
static sp_pose pose_of_wheel(const display *d, const sp_model_wheel *wheel, sp_vec3 centre)
{
    double reach = wheel->is_axle ? sp_bounds_half_size(&wheel->bounds).x * d->scale.x : 0;
    size_t left = nearest_wheel(d, centre.x + reach, centre.z);
    size_t right = wheel->is_axle ? nearest_wheel(d, centre.x - reach, centre.z) : left;
    const sp_wheel *lead = &d->chassis.wheels[left];
    sp_vec3 across = sp_vec3_sub(hub_now(d, left), hub_now(d, right));
    double radius = sp_model_wheel_radius(wheel) * fabs(d->scale.y);
    centre.y = hub_now(d, left).y - across.y / 2 + radius - lead->radius;
    double steering = lead->is_front && !wheel->is_axle ? d->vehicle->steering_angle : 0;
    sp_quat lean = across.x != 0 ? sp_quat_from_axis((sp_vec3){0, 0, 1}, atan(across.y / across.x))
                                 : sp_quat_from_axis(SP_UP, steering);
    sp_quat spin = sp_quat_from_axis((sp_vec3){1, 0, 0}, state_of(d, left).spin);
    // A body that is stretched to its collider keeps round wheels.
    double length = sp_bounds_half_size(&wheel->bounds).z * fabs(d->scale.z);
    return (sp_pose){centre, sp_quat_mul(lean, spin), {1, 1, length > 0 ? radius / length : 1}};
}

/// Moves a frame, and those under it, from where they are at rest.
static void move_branch(const sp_model *model, int top, const sp_affine *move, sp_affine *frames)
{
    for (int frame = top; frame < (int)model->frames.count; frame++) {
        if (sp_model_frame_is_under(model, frame, top)) {
            frames[frame] = sp_affine_mul(move, &model->rest.items[frame]);
        }
    }
}

static void pose_wheel(const display *d, const sp_model_wheel *wheel, sp_affine *frames)
{
    sp_vec3 centre = sp_vec3_mul(sp_bounds_centre(&wheel->bounds), d->scale);
    sp_pose pose = pose_of_wheel(d, wheel, centre);
    sp_affine about_hub = sp_affine_shifted(&d->to_metres, sp_vec3_scale(centre, -1));
    sp_affine placed = sp_affine_of_pose(&pose);
    placed = sp_affine_mul(&placed, &about_hub);
    placed = sp_affine_mul(&d->from_metres, &placed);
    move_branch(d->bodywork->model, wheel->frame, &placed, frames);
}

static void pose_nitro(const display *d, int tick, sp_affine *frames)
{
    const sp_model *model = d->bodywork->model;
    int nitro = d->bodywork->nitro;
    for (int frame = nitro; nitro > 0 && frame < (int)model->frames.count; frame++) {
        if (sp_model_frame_is_under(model, frame, nitro)) {
            sp_trs local = model->frames.items[frame].rest;
            if (frame == nitro && d->vehicle->is_boosting) {
                local.scale = (sp_lanes){1, 1, 1 + 0.12F * (float)(tick % 4), 0};
            }
            sp_affine own = sp_affine_of_trs(&local);
            frames[frame] = sp_affine_mul(&frames[model->frames.items[frame].parent], &own);
        }
    }
}

static void pose_turret(const display *d, sp_affine *frames)
{
    const sp_model *model = d->bodywork->model;
    int turret = d->bodywork->turret;
    for (int frame = turret; turret > 0 && frame < (int)model->frames.count; frame++) {
        if (sp_model_frame_is_under(model, frame, turret)) {
            double yaw = frame == turret ? sp_radians(d->vehicle->turret_yaw_deg) : 0;
            double pitch = frame == d->bodywork->barrel ? -sp_radians(d->vehicle->turret_pitch_deg) : 0;
            sp_affine turn =
                sp_affine_of_pose(&(sp_pose){{0}, sp_quat_from_euler((sp_vec3){pitch, yaw, 0}), {1, 1, 1}});
            sp_affine own = sp_affine_of_trs(&model->frames.items[frame].rest);
            own = sp_affine_mul(&own, &turn);
            frames[frame] = sp_affine_mul(&frames[model->frames.items[frame].parent], &own);
        }
    }
}

static bool is_alike(const sp_affine *a, const sp_affine *b)
{
    sp_lanes rows[3] = {a->rows[0] - b->rows[0], a->rows[1] - b->rows[1], a->rows[2] - b->rows[2]};
    return sp_lanes_dot(rows[0], rows[0]) + sp_lanes_dot(rows[1], rows[1]) + sp_lanes_dot(rows[2], rows[2]) < 1e-10F;
}

/// Turns and lowers it, and keeps what a clip has posed, such as a rotor. The first frame, which no clip moves, tells
/// what has been done to `before` already.
static void place_body(const display *d, const sp_affine *before, sp_affine *frames)
{
    const sp_model *model = d->bodywork->model;
    sp_affine root = sp_affine_shifted(&d->to_metres, (sp_vec3){0, -d->drop, 0});
    root = sp_affine_mul(&d->from_metres, &root);
    root = sp_affine_mul(&root, &model->rest.items[0]);
    if (is_alike(&root, before)) {
        memmove(frames, before, model->frames.count * sizeof *frames);
        return;
    }
    sp_affine undo = sp_affine_inverse(before);
    sp_affine move = sp_affine_mul(&root, &undo);
    for (size_t i = 0; i < model->frames.count; i++) {
        frames[i] = sp_affine_mul(&move, &before[i]);
    }
}

static bool is_braking(const sp_vehicle *vehicle, const sp_drive_intent *intent)
{
    return intent && (intent->handbrake || (vehicle->brake_force > 0 && (intent->brake > 0 || intent->throttle > 0)));
}

static bool is_running(const sp_vehicle *vehicle, const sp_drive_intent *intent)
{
    return intent && (!intent->parked || intent->throttle != 0 || intent->brake > 0) && vehicle->damage < 1;
}

static bool is_dark(const sp_world *world)
{
    return sp_sky_of(world)->night_lights > 0;
}

static bool is_reds_turn(int tick)
{
    return tick / 12 % 2 == 0;
}

static void light_lamps(const display *d, const sp_drive_intent *intent, bool dark, int tick, float *glow)
{
    const sp_vehicle *vehicle = d->vehicle;
    bool runs = is_running(vehicle, intent);
    bool red_turn = is_reds_turn(tick);
    // Above 1, a lamp glows.
    float levels[SP_LAMP_COUNT] = {
        [SP_LAMP_HEAD] = runs && dark ? 6 : 0,
        [SP_LAMP_BRAKE] = is_braking(vehicle, intent) ? (dark ? 2.0F : 1) : (runs && dark ? 0.5F : 0),
        [SP_LAMP_REVERSE] = runs && vehicle->gear < 0 ? 1 : 0,
        [SP_LAMP_SIREN_RED] = vehicle->flashes && red_turn ? 6 : 0,
        [SP_LAMP_SIREN_BLUE] = vehicle->flashes && !red_turn ? 6 : 0,
    };
    for (sp_lamp lamp = 0; lamp < SP_LAMP_COUNT; lamp++) {
        if (d->bodywork->lamps[lamp] != SP_NO_MATERIAL) {
            glow[d->bodywork->lamps[lamp]] = levels[lamp];
        }
    }
}

static void show(sp_world *world, sp_entity entity, int tick, bool jumps)
{
    display d;
    if (!set_up(world, entity, &d) || !sp_world_is_alive(world, d.bodywork->holder)) {
        return;
    }
    sp_posture *posture = sp_posture_modify(world, d.bodywork->holder, d.bodywork->model);
    jumps = jumps || posture->moved_tick < 0;
    const sp_affine *before = posture->frames;
    sp_posture_begin_move(posture, tick);
    place_body(&d, before, posture->frames);
    for (size_t i = 0; i < d.bodywork->wheel_count; i++) {
        pose_wheel(&d, &d.bodywork->wheels[i], posture->frames);
    }
    pose_nitro(&d, tick, posture->frames);
    pose_turret(&d, posture->frames);
    if (jumps) {
        sp_posture_jump(posture);
    }
    const sp_drive_intent *intent = sp_get(world, entity, &sp_drive_intent_component);
    light_lamps(&d, intent, is_dark(world), tick, posture->glow);
    sp_model_set_morph(d.bodywork->model, "Damage", d.vehicle->damage, posture->weights);
    sp_headlights_switch(world, entity, is_dark(world) && is_running(d.vehicle, intent),
                         d.scale.y != 0 ? d.drop / d.scale.y : 0);
    sp_siren_light_switch(world, entity, is_dark(world) && d.vehicle->flashes, is_reds_turn(tick));
}

/// `entity` is a vehicle, or may hold the model of the one that it hangs from.
static void make_due(sp_world *world, showroom *room, sp_entity entity)
{
    for (const sp_node *node; (node = sp_node_of(world, entity)) != NULL; entity = node->parent) {
        sp_bodywork *bodywork = sp_modify(world, entity, &sp_bodywork_component);
        if (bodywork) {
            if (!bodywork->is_due) {
                sp_array_push(&room->due, entity);
            }
            bodywork->is_due = true;
            return;
        }
    }
}

void sp_vehicle_show(sp_world *world, const sp_tick *tick)
{
    sp_bodywork_follow(world);
    if (sp_count(world, &sp_bodywork_component) == 0) {
        return;
    }
    showroom *room = sp_resource_modify(world, &showroom_resource);
    if (room->is_dark != is_dark(world)) {
        room->is_dark = !room->is_dark;
        room->changes[0] = (sp_change_cursor){0}; // So that it yields every vehicle.
    }
    SP_EACH (const sp_entity, entity, &room->flashing) {
        make_due(world, room, *entity);
    }
    for (size_t i = 0; i < SP_COUNT(influences); i++) {
        for (sp_entity entity; sp_changes_next(world, influences[i], &room->changes[i], &entity);) {
            make_due(world, room, entity);
        }
    }
    room->flashing.count = 0;
    SP_EACH (const sp_entity, entity, &room->due) {
        ((sp_bodywork *)sp_modify(world, *entity, &sp_bodywork_component))->is_due = false;
        show(world, *entity, sp_simulation_of(world)->tick + (tick != NULL), !tick);
        if (((const sp_vehicle *)sp_get(world, *entity, &sp_vehicle_component))->flashes) {
            sp_array_push(&room->flashing, *entity);
        }
    }
    room->due.count = 0;
    sp_changes_skip(world, &sp_posture_component, &room->changes[SP_COUNT(influences) - 1]);
}

bool sp_vehicle_seat_pose(const sp_world *world, sp_entity vehicle, int seat, sp_pose *pose)
{
    const sp_bodywork *bodywork = sp_get(world, vehicle, &sp_bodywork_component);
    const sp_posture *posture = bodywork ? sp_get(world, bodywork->holder, &sp_posture_component) : NULL;
    char name[32];
    snprintf(name, sizeof name, "Seat.%d", seat);
    int frame = posture && posture->model == bodywork->model ? sp_model_find_frame(posture->model, name) : SP_NO_FRAME;
    if (frame == SP_NO_FRAME) {
        return false;
    }
    sp_pose holder = sp_transform_world_pose(world, bodywork->holder);
    *pose = sp_transform_world_pose(world, vehicle);
    pose->position = sp_pose_apply(&holder, sp_affine_origin(&posture->frames[frame]));
    pose->scale = holder.scale;
    return true;
}
