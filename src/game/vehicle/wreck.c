#include "game/vehicle/wreck.h"

#include "anim/holder.h"
#include "ecs/defer.h"
#include "ecs/query.h"
#include "game/common/combat.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/vehicle/vehicle.h"
#include "scene/mesh.h"
#include "scene/transform.h"

#define BLAST_RADIUS 7.0 // m
#define HARM_INSIDE 1000.0

static const sp_color charred = {0.26, 0.24, 0.24, 1};

static const sp_field wreck_fields[] = {
    SP_FIELD(sp_wreck, culprit, "Culprit", .flags = SP_FIELD_STATE | SP_FIELD_LOOSE, .doc = "Who is to blame."),
    SP_FIELD(sp_wreck, fuse_seconds, "Fuse", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 1e6),
             .doc = "How long until it explodes."),
    SP_FIELD(sp_wreck, has_exploded, "HasExploded", .flags = SP_FIELD_STATE, .doc = "Then nobody can get in."),
    SP_FIELD(sp_wreck, seconds, "Time", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, SP_WRECK_SMOKE_SECONDS),
             .doc = "How long it has burnt and smoked since."),
    SP_FIELD(sp_wreck, paint, "Paint", .flags = SP_FIELD_STATE, .doc = "Its Mesh's Color, for when it is repaired."),
};

static const sp_wreck wreck_defaults = {.paint = {1, 1, 1, 1}};

static void tint(sp_world *world, sp_entity vehicle, sp_color color)
{
    sp_entity holder = sp_model_holder(world, vehicle);
    const sp_mesh *mesh = sp_get(world, holder, &sp_mesh_component);
    if (mesh && (mesh->color.r != color.r || mesh->color.g != color.g || mesh->color.b != color.b)) {
        ((sp_mesh *)sp_modify(world, holder, &sp_mesh_component))->color = color;
    }
}

static void restore_paint(sp_world *world, sp_entity entity, const sp_component *component)
{
    const sp_wreck *wreck = sp_get(world, entity, component);
    if (wreck->has_exploded && !sp_world_is_deleting(world, entity)) {
        tint(world, entity, wreck->paint);
    }
}

const sp_component sp_wreck_component = {
    .type = SP_TYPE(sp_wreck, "Wreck", wreck_fields, .defaults = &wreck_defaults,
                    .doc = "A vehicle has this from when it is wrecked until its Damage is set below 1."),
    .on_remove = restore_paint,
};

void sp_wreck_ignite(sp_world *world, sp_entity vehicle, sp_id culprit, double fuse_seconds)
{
    sp_wreck *wreck = sp_modify(world, vehicle, &sp_wreck_component);
    if (wreck) {
        wreck->fuse_seconds = fmin(wreck->fuse_seconds, fuse_seconds);
    } else {
        sp_add(world, vehicle, &sp_wreck_component, &(sp_wreck){culprit, fuse_seconds, .paint = wreck_defaults.paint});
    }
}

static void explode(sp_world *world, sp_entity entity, sp_wreck *wreck)
{
    const sp_mesh *mesh = sp_get(world, sp_model_holder(world, entity), &sp_mesh_component);
    wreck->paint = mesh ? mesh->color : wreck->paint;
    wreck->has_exploded = true;
    sp_vehicle *vehicle = sp_modify(world, entity, &sp_vehicle_component);
    vehicle->flashes = false;

    // Under the floor and off centre, so that it leaps and tilts.
    sp_chassis chassis;
    sp_vehicle_chassis(world, entity, &chassis);
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_vec3 engine = sp_vec3_add(chassis.box.offset, sp_vec3_mul(chassis.box.half_size, (sp_vec3){0.03, -0.9, 0.1}));
    sp_vec3 position = sp_vec3_limit(sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, engine)), SP_WORLD_LIMIT);
    sp_event_emit(world, &sp_blast_event, &(sp_blast){wreck->culprit, position, BLAST_RADIUS});
    for (sp_query q = SP_QUERY(world, &sp_seated_component); sp_query_next(&q);) {
        if (((const sp_seated *)q.items[0])->vehicle == sp_node_id(world, entity)) {
            sp_harm harm = {sp_node_id(world, q.entity), wreck->culprit, HARM_INSIDE, SP_HARM_BLAST, position};
            sp_event_emit(world, &sp_harm_event, &harm);
        }
    }
}

void sp_wrecks_update(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_wreck_component); sp_query_next(&q);) {
        sp_wreck *wreck = q.items[0];
        const sp_vehicle *vehicle = sp_get(world, q.entity, &sp_vehicle_component);
        wreck->fuse_seconds = fmax(wreck->fuse_seconds - tick->dt, 0);
        if (!vehicle || vehicle->damage < 1) {
            sp_defer_remove(world, q.entity, &sp_wreck_component);
        } else if (wreck->has_exploded) {
            wreck->seconds = fmin(wreck->seconds + tick->dt, SP_WRECK_SMOKE_SECONDS);
        } else if (wreck->fuse_seconds == 0) {
            explode(world, q.entity, wreck);
        }
    }
}

void sp_wrecks_show(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    for (sp_query q = SP_QUERY(world, &sp_wreck_component); sp_query_next(&q);) {
        if (((const sp_wreck *)q.items[0])->has_exploded) {
            tint(world, q.entity, charred);
        }
    }
}
