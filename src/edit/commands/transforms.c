// Moving, turning and scaling. All of it goes through the Transform's fields, and so through their checks.
#include "edit/commands/commands.h"

#include "core/rounding.h"
#include "edit/signals.h"
#include "scene/transform.h"

#define VECTOR SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)

typedef struct transforming {
    sp_ids entities;
    sp_vec3 by, axis, pivot;
    double degrees;
    bool has_pivot;
} transforming;

static const sp_field move_fields[] = {
    SP_TARGETS_FIELD(transforming, entities),
    SP_FIELD(transforming, by, "by", .doc = "Along the world's axes.", .unit = "m", VECTOR),
};

static const sp_field rotate_fields[] = {
    SP_TARGETS_FIELD(transforming, entities),
    SP_FIELD(transforming, axis, "axis", .doc = "In the world.", VECTOR),
    SP_FIELD(transforming, degrees, "degrees", .doc = "Anticlockwise, seen from the axis's tip.", SP_RANGE(-1e6, 1e6)),
    SP_FIELD(transforming, has_pivot, "usePivot",
             .doc = "They go round the pivot, in place of each turning on the spot."),
    SP_FIELD(transforming, pivot, "pivot", .doc = "In the world.", .unit = "m", VECTOR),
};

static const sp_field scale_fields[] = {
    SP_TARGETS_FIELD(transforming, entities),
    SP_FIELD(transforming, by, "by", .doc = "Multiplies each one's Scale.", SP_RANGE(-1e6, 1e6)),
};

static const transforming rotate_defaults = {.axis = {0, 1, 0}};
static const transforming scale_defaults = {.by = {1, 1, 1}};

/// Drops the dust that arithmetic leaves, so that files and the inspector show 0.3 and not 0.30000000000000004.
static sp_vec3 tidy(sp_vec3 v)
{
    return sp_vec3_round_to(v, 1e9);
}

static bool set_vector(sp_edit *edit, sp_entity entity, const char *path, sp_vec3 old, sp_vec3 wanted)
{
    return sp_vec3_equal(tidy(old), tidy(wanted)) ||
           sp_edit_set(edit, entity, path, sp_value_vec3(edit->arena, tidy(wanted)));
}

static sp_vec3 degrees_of(sp_quat rotation)
{
    return sp_vec3_scale(sp_quat_to_euler(rotation), sp_degrees(1));
}

static double ratio(double whole, double part, double otherwise)
{
    return part != 0 ? whole / part : otherwise;
}

bool sp_edit_place(sp_edit *edit, sp_entity entity, const sp_pose *pose)
{
    sp_pose parent = sp_transform_world_pose(edit->world, sp_node_of(edit->world, entity)->parent);
    sp_pose old = ((const sp_transform *)sp_get(edit->world, entity, &sp_transform_component))->local;
    sp_quat rotation = sp_quat_mul(sp_quat_inverse(parent.rotation), pose->rotation);
    sp_vec3 scale = {ratio(pose->scale.x, parent.scale.x, old.scale.x),
                     ratio(pose->scale.y, parent.scale.y, old.scale.y),
                     ratio(pose->scale.z, parent.scale.z, old.scale.z)};
    return set_vector(edit, entity, "Transform.Position", old.position, sp_pose_unapply(&parent, pose->position)) &&
           set_vector(edit, entity, "Transform.Rotation", degrees_of(old.rotation), degrees_of(rotation)) &&
           set_vector(edit, entity, "Transform.Scale", old.scale, scale);
}

typedef void pose_change(const transforming *given, sp_pose *pose);

static bool change_poses(sp_edit *edit, const transforming *given, pose_change *change)
{
    sp_ids targets;
    if (!sp_edit_targets(edit, &given->entities, true, &targets)) {
        return false;
    }
    sp_signals signals = sp_signals_note(edit, &targets, true);
    bool ok = true;
    for (size_t i = 0; ok && i < targets.count; i++) {
        sp_entity entity = sp_node_find(edit->world, targets.items[i]);
        sp_pose pose = sp_transform_world_pose(edit->world, entity);
        change(given, &pose);
        ok = sp_edit_place(edit, entity, &pose);
    }
    return ok && sp_signals_follow(edit, &signals);
}

static void move_pose(const transforming *given, sp_pose *pose)
{
    pose->position = sp_vec3_add(pose->position, given->by);
}

static void turn_pose(const transforming *given, sp_pose *pose)
{
    sp_quat turn = sp_quat_from_axis(sp_vec3_normalize(given->axis), sp_radians(given->degrees));
    pose->rotation = sp_quat_normalize(sp_quat_mul(turn, pose->rotation));
    if (given->has_pivot) {
        pose->position = sp_vec3_add(given->pivot, sp_quat_rotate(turn, sp_vec3_sub(pose->position, given->pivot)));
    }
}

static void scale_pose(const transforming *given, sp_pose *pose)
{
    pose->scale = sp_vec3_mul(pose->scale, given->by);
}

static bool move(sp_edit *edit, const void *arguments)
{
    return change_poses(edit, arguments, move_pose);
}

static bool rotate(sp_edit *edit, const void *arguments)
{
    if (sp_vec3_length(((const transforming *)arguments)->axis) == 0) {
        return sp_fail(edit->err, SP_ERR_RANGE, "the axis has no length");
    }
    return change_poses(edit, arguments, turn_pose);
}

static bool scale(sp_edit *edit, const void *arguments)
{
    return change_poses(edit, arguments, scale_pose);
}

static const sp_edit_command move_command = {
    SP_TYPE(transforming, "entity.move", move_fields,
            .doc = "Moves entities. Traffic lights follow the junctions of roads."),
    move, "Move"};

static const sp_edit_command rotate_command = {
    SP_TYPE(transforming, "entity.rotate", rotate_fields, .defaults = &rotate_defaults, .doc = "Turns entities."),
    rotate, "Rotate"};

static const sp_edit_command scale_command = {
    SP_TYPE(transforming, "entity.scale", scale_fields, .defaults = &scale_defaults, .doc = "Scales entities."), scale,
    "Scale"};

const sp_edit_command *const sp_transform_commands[] = {&move_command, &rotate_command, &scale_command, NULL};
