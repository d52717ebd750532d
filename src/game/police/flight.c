// What aircraft share. They are kinematic while they fly, and get their weight when they are shot down.
#include "game/police/hunt.h"

#include <sprawl/audio.h>

#include "game/common/combat.h"
#include "game/common/heading.h"
#include "physics/physics.h"
#include "scene/node.h"
#include "scene/transform.h"

#define SKY_DEPTH 500.0  // m
#define LONGEST_FALL 9.0 // s
#define CRASH_RADIUS 10.0

/// A falling aircraft that is slowed by this much in a tick has hit something, in m/s.
#define CRASH_JOLT 3.0

double sp_flight_floor(const sp_world *world, sp_vec3 point, double otherwise)
{
    const sp_filter fixed = {.ignore_kinds = SP_BODY_MOVABLE};
    sp_hit hit;
    bool has_hit = sp_physics_ray(world, sp_vec3_add_scaled(point, SP_UP, SKY_DEPTH),
                                  sp_vec3_add_scaled(point, SP_UP, -SKY_DEPTH), fixed, &hit);
    return has_hit ? hit.point.y : otherwise;
}

void sp_flight_move(const sp_hunt *hunt, const sp_unit *unit, sp_vec3 attitude, double rate)
{
    sp_quat rotation = sp_quat_slerp(unit->pose.rotation, sp_quat_from_euler(attitude), sp_ease(rate, hunt->dt));
    sp_transform_set_world_position(hunt->world, unit->entity,
                                    sp_vec3_add_scaled(unit->pose.position, unit->pursuit->velocity, hunt->dt));
    sp_transform_set_world_rotation(hunt->world, unit->entity, sp_quat_normalize(rotation));
}

static void begin_fall(sp_world *world, const sp_unit *unit)
{
    sp_rigid_body *body = sp_modify(world, unit->entity, &sp_rigid_body_component);
    body->is_kinematic = false;
    body->velocity = unit->pursuit->velocity;
    body->angular_velocity = unit->role == SP_POLICE_JET ? sp_quat_rotate(unit->pose.rotation, (sp_vec3){0.2, 0, 2.5})
                                                         : (sp_vec3){0.3, 3.5, 0.2};
    sp_entity_add(world, unit->entity, "ParticleEmitter", "{\"Preset\": \"FIRE\", \"Area\": [0.6, 0.6, 0.6]}", NULL);
    sp_entity_destroy(world, sp_entity_find_child(world, unit->entity, "Searchlight"));
}

/// What is left keeps its Police, so that it counts as fallen until another is due.
static void blow_up(sp_world *world, const sp_unit *unit)
{
    sp_event_emit(world, &sp_blast_event, &(sp_blast){unit->id, unit->pose.position, CRASH_RADIUS});
    const char *const parts[] = {"Mesh", "ParticleEmitter", "PointLight", "AudioSource", "RigidBody", "BoxCollider"};
    for (size_t i = 0; i < SP_COUNT(parts); i++) {
        sp_entity_remove(world, unit->entity, parts[i], NULL);
    }
}

void sp_flight_crash(sp_hunt *hunt, const sp_unit *unit)
{
    const sp_rigid_body *body = sp_get(hunt->world, unit->entity, &sp_rigid_body_component);
    if (!body) {
        return;
    }
    if (body->is_kinematic) {
        begin_fall(hunt->world, unit);
        return;
    }
    bool has_hit = sp_vec3_distance(body->velocity, unit->pursuit->velocity) > CRASH_JOLT;
    unit->pursuit->velocity = sp_vec3_limit(body->velocity, 500);
    if (has_hit || unit->pursuit->spent_seconds > LONGEST_FALL) {
        blow_up(hunt->world, unit);
    }
}
