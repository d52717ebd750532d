#include "scene/transform.h"

#include "scene/node.h"
#include "scene/placement.h"

static sp_quat rotation_from_degrees(sp_vec3 degrees)
{
    return sp_quat_from_euler(sp_vec3_scale(degrees, sp_radians(1)));
}

static void get_rotation(const void *object, void *value)
{
    const sp_transform *transform = object;
    bool as_typed = sp_quat_equal(rotation_from_degrees(transform->typed_rotation_deg), transform->local.rotation);
    *(sp_vec3 *)value = as_typed ? transform->typed_rotation_deg
                                 : sp_vec3_scale(sp_quat_to_euler(transform->local.rotation), sp_degrees(1));
}

/// A dump gives the quaternion and then the angles. Angles that only repeat it must not cost it its last bits.
static void set_rotation(void *object, const void *value)
{
    sp_transform *transform = object;
    sp_vec3 shown;
    get_rotation(transform, &shown);
    if (!sp_vec3_equal(shown, *(const sp_vec3 *)value)) {
        transform->typed_rotation_deg = *(const sp_vec3 *)value;
        transform->local.rotation = rotation_from_degrees(transform->typed_rotation_deg);
    }
}

static const sp_field transform_fields[] = {
    SP_FIELD(sp_transform, local.position, "Position", .doc = "Where it is, relative to its parent.", .unit = "m",
             SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)),
    SP_FIELD(sp_transform, local.rotation, "Quaternion", .flags = SP_FIELD_STATE,
             .doc = "Rotation as x, y, z and w, to the last bit. Where both are given and differ, Rotation wins."),
    SP_FIELD(sp_transform, typed_rotation_deg, "Rotation", .doc = "Pitch, yaw and roll; roll turns it first, yaw last.",
             .unit = "degrees", .get = get_rotation, .set = set_rotation, SP_RANGE(-1e9, 1e9)),
    SP_FIELD(sp_transform, local.scale, "Scale", .doc = "Its size along each of its own axes; below 0 mirrors it.",
             SP_RANGE(-1e6, 1e6)),
};

static const sp_transform transform_defaults = {.local = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};

const sp_component sp_transform_component = {
    .type = SP_TYPE(sp_transform, "Transform", transform_fields, .defaults = &transform_defaults,
                    .doc = "Position, rotation and size. Every entity has one."),
    .needs = (const sp_need[]){{&sp_placement_component, NULL}, {0}},
    .tracked = true,
    .permanent = true,
};

static sp_entity parent_of(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    return node ? node->parent : SP_NO_ENTITY;
}

sp_pose sp_transform_world_pose(const sp_world *world, sp_entity entity)
{
    const sp_transform *transform = sp_get(world, entity, &sp_transform_component);
    if (!transform) {
        return SP_POSE_IDENTITY;
    }
    sp_entity parent = parent_of(world, entity);
    if (sp_entity_is_null(parent)) {
        return transform->local;
    }
    sp_pose parent_pose = sp_transform_world_pose(world, parent);
    return sp_pose_combine(&parent_pose, &transform->local);
}

sp_vec3 sp_transform_world_position(const sp_world *world, sp_entity entity)
{
    return sp_transform_world_pose(world, entity).position;
}

void sp_transform_set_world_position(sp_world *world, sp_entity entity, sp_vec3 position)
{
    sp_entity parent = parent_of(world, entity);
    if (!sp_entity_is_null(parent)) {
        sp_pose parent_pose = sp_transform_world_pose(world, parent);
        position = sp_pose_unapply(&parent_pose, position);
    }
    sp_transform *transform = sp_modify(world, entity, &sp_transform_component);
    if (transform) {
        // Under a tiny parent it could be further out than a file may say.
        transform->local.position = sp_vec3_limit(position, SP_WORLD_LIMIT);
    }
}

void sp_transform_set_world_rotation(sp_world *world, sp_entity entity, sp_quat rotation)
{
    sp_entity parent = parent_of(world, entity);
    if (!sp_entity_is_null(parent)) {
        rotation = sp_quat_mul(sp_quat_inverse(sp_transform_world_pose(world, parent).rotation), rotation);
    }
    sp_transform *transform = sp_modify(world, entity, &sp_transform_component);
    if (transform) {
        transform->local.rotation = rotation;
    }
}
