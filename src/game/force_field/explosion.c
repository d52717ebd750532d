#include "game/force_field/force_field.h"

#include "ecs/query.h"
#include "physics/physics.h"
#include "scene/transform.h"

static const sp_field force_fields[] = {
    SP_FIELD(sp_explosion_force, radius, "Radius", .doc = "How far it reaches.", .unit = "m", SP_RANGE(0, 1e4)),
    SP_FIELD(sp_explosion_force, force, "Force", .unit = "N·s", SP_RANGE(-1e9, 1e9),
             .doc = "The impulse at its centre. It falls evenly to nothing at Radius; below 0 it pulls."),
    SP_FIELD(sp_explosion_force, upward_modifier, "UpwardModifier", .unit = "m", SP_RANGE(-1e4, 1e4),
             .doc = "Bodies fly as if it were this much lower, which lifts them."),
    SP_FIELD(sp_explosion_force, detonate, "Detonate",
             .doc = "The fuse is lit. It clears with the blast; set it for another."),
    SP_FIELD(sp_explosion_force, delay, "Delay", .doc = "The length of the fuse.", .unit = "s", SP_RANGE(0, 1e6)),
    SP_FIELD(sp_explosion_force, burnt, "Burnt", .doc = "How much of the fuse has gone.", .unit = "s",
             .flags = SP_FIELD_STATE, SP_RANGE(0, 1e6)),
};

static const sp_explosion_force force_defaults = {.radius = 5, .force = 20, .upward_modifier = 0.5, .detonate = true};

const sp_component sp_explosion_force_component = {
    .type = SP_TYPE(sp_explosion_force, "ExplosionForce", force_fields, .defaults = &force_defaults,
                    .doc = "One blow outwards to every body and character near by."),
};

static const sp_field event_fields[] = {
    SP_FIELD(sp_explosion, entity, "Entity", .doc = "What exploded."),
    SP_FIELD(sp_explosion, position, "Position", .doc = "Where.", .unit = "m"),
    SP_FIELD(sp_explosion, radius, "Radius", .doc = "How far it reached.", .unit = "m"),
    SP_FIELD(sp_explosion, force, "Force", .doc = "The impulse at its centre.", .unit = "N·s"),
};

const sp_type sp_explosion_event =
    SP_TYPE(sp_explosion, "Explosion", event_fields, .doc = "An ExplosionForce has gone off.");

static void blow(sp_world *world, sp_entity body, sp_vec3 position, const sp_explosion_force *blast)
{
    sp_motion motion;
    if (!sp_physics_motion(world, body, &motion)) {
        return;
    }
    sp_vec3 outwards = sp_vec3_sub(motion.centre, position);
    double share = 1 - sp_physics_distance(world, body, position) / blast->radius;
    outwards.y += blast->upward_modifier;
    sp_vec3 direction = sp_vec3_length(outwards) > 1e-9 ? sp_vec3_normalize(outwards) : SP_UP;
    if (share > 0) {
        sp_physics_impulse(world, body, sp_vec3_scale(direction, blast->force * share), motion.centre);
    }
}

static void explode(sp_world *world, sp_entity entity, const sp_explosion_force *blast)
{
    sp_vec3 position = sp_transform_world_position(world, entity);
    sp_shape reach = {SP_SHAPE_SPHERE, {blast->radius, blast->radius, blast->radius}};
    sp_filter filter = {.ignore_kinds = SP_BODY_STATIC | SP_BODY_KINEMATIC};
    sp_entities bodies = {0};
    sp_physics_list_overlaps(world, reach, position, filter, &bodies);
    SP_EACH (const sp_entity, body, &bodies) {
        blow(world, *body, position, blast);
    }
    sp_array_deinit(&bodies);
    sp_physics_report_explosion(world, sp_node_id(world, entity), position, blast->radius, blast->force);
    sp_event_emit(world, &sp_explosion_event,
                  &(sp_explosion){sp_node_id(world, entity), position, blast->radius, blast->force});
}

void sp_explosions_update(sp_world *world, double dt)
{
    for (sp_query q = SP_QUERY(world, &sp_explosion_force_component); sp_query_next(&q);) {
        sp_explosion_force *blast = q.items[0];
        blast->burnt = blast->detonate ? blast->burnt + dt : 0;
        if (blast->detonate && blast->burnt >= blast->delay) {
            blast->detonate = false;
            blast->burnt = 0;
            explode(world, q.entity, blast);
        }
    }
}
