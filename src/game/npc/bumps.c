// Someone who lies on the ground has no collider, so that no car is ever stuck on them. A wheel feels them all the
// same.
#include "game/npc/crowd.h"

#include "game/common/health.h"
#include "game/sound/sound.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"

#define BODY_RADIUS 0.6  // m
#define FALLEN_BACK 0.4  // Of its height: how far behind its feet the death clip leaves its middle.
#define HARDEST_JOLT 1.2 // m/s, upwards, for that wheel's share of the mass.
#define JOLT_PER_SPEED 0.25
#define HARM_PER_WHEEL 25.0
#define LONGEST_VEHICLE 8.0 // m, from its middle.

typedef struct lying {
    sp_entity entity;
    sp_vec3 middle;
} lying;

typedef SP_ARRAY(lying) lying_list;

static void list_lying(const sp_crowd *crowd, lying_list *found)
{
    SP_EACH (const sp_person, p, &crowd->people) {
        if (p->stance == SP_STANCE_RESTING && sp_has(crowd->world, p->entity, &sp_limp_component)) {
            sp_array_push(found, (lying){p->entity, p->position});
        } else if (p->stance == SP_STANCE_AFOOT && p->mind->state == SP_NPC_DEAD) {
            sp_vec2 back = sp_vec2_scale(sp_person_facing(p), -FALLEN_BACK * p->character->height);
            sp_array_push(found, (lying){p->entity, sp_vec3_add(p->position, sp_at_height(back, 0))});
        }
    }
}

static void jolt(sp_world *world, sp_entity vehicle, sp_vec3 wheel, double impulse, const lying *body)
{
    sp_physics_impulse(world, vehicle, sp_vec3_scale(SP_UP, impulse), wheel);
    sp_one_shot thud = sp_one_shot_of("builtin:impact_thud", &wheel);
    sp_event_emit(world, &sp_one_shot_event, &thud);
    sp_harm harm = {
        .target = sp_node_id(world, body->entity),
        .source = sp_culprit_of(world, vehicle),
        .amount = HARM_PER_WHEEL,
        .kind = SP_HARM_VEHICLE,
        .point = body->middle,
    };
    if (!sp_is_dead(world, body->entity)) {
        sp_event_emit(world, &sp_harm_event, &harm);
    }
}

static void run_over(const sp_crowd *crowd, sp_entity vehicle, const lying *body)
{
    const sp_rigid_body *rigid = sp_get(crowd->world, vehicle, &sp_rigid_body_component);
    sp_pose pose = sp_transform_world_pose(crowd->world, vehicle);
    sp_chassis chassis;
    if (!rigid || sp_vec3_distance(pose.position, body->middle) > LONGEST_VEHICLE ||
        !sp_vehicle_chassis(crowd->world, vehicle, &chassis)) {
        return;
    }
    double rise = fmin(JOLT_PER_SPEED * sp_vec3_length(rigid->velocity), HARDEST_JOLT);
    for (size_t i = 0; i < chassis.wheel_count; i++) {
        const sp_wheel *wheel = &chassis.wheels[i];
        sp_vec3 now = sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, wheel->connection_point));
        sp_vec3 next = sp_vec3_add_scaled(now, rigid->velocity, crowd->dt);
        double above = now.y - body->middle.y;
        bool mounts =
            sp_level_distance(now, body->middle) > BODY_RADIUS && sp_level_distance(next, body->middle) <= BODY_RADIUS;
        if (mounts && above > 0 && above < wheel->rest_length + wheel->radius + 0.2) {
            jolt(crowd->world, vehicle, now, rise * rigid->mass / (double)chassis.wheel_count, body);
        }
    }
}

void sp_crowd_jolt_vehicles(sp_crowd *crowd)
{
    lying_list bodies = {0};
    if (sp_count(crowd->world, &sp_vehicle_component) > 0) {
        list_lying(crowd, &bodies);
    }
    for (size_t i = 0; bodies.count > 0 && i < sp_physics_awake_count(crowd->world); i++) {
        sp_entity mover = sp_physics_awake_entity(crowd->world, i);
        if (sp_has(crowd->world, mover, &sp_vehicle_component)) {
            SP_EACH (const lying, body, &bodies) {
                run_over(crowd, mover, body);
            }
        }
    }
    sp_array_deinit(&bodies);
}
