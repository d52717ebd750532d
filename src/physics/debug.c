// Outlines of what the simulation sees.
#include "physics/parts.h"
#include "physics/solid.h"

#include "ecs/query.h"
#include "physics/describe.h"
#include "scene/transform.h"

#define ANCHOR_RADIUS 0.12
#define AXIS_REACH 0.6

static const sp_color static_color = {0.2, 0.9, 0.3, 1};
static const sp_color kinematic_color = {0.3, 0.6, 1, 1};
static const sp_color dynamic_color = {1, 0.6, 0.1, 1};
static const sp_color trigger_color = {1, 1, 0.2, 1};
static const sp_color joint_color = {1, 0.2, 0.9, 1};

static void add_mesh(sp_debug_lines *lines, const sp_bullet_part *part, const sp_pose *pose, sp_color color)
{
    sp_vec3 pivot = part->hull ? part->mesh->centre : (sp_vec3){0, 0, 0};
    for (size_t i = 0; i < 3 * part->mesh->triangle_count; i++) {
        sp_vec3 from = sp_collision_mesh_corner(part->mesh, i);
        sp_vec3 to = sp_collision_mesh_corner(part->mesh, i % 3 == 2 ? i - 2 : i + 1);
        sp_debug_add_line(lines, sp_pose_apply(pose, sp_vec3_sub(from, pivot)),
                          sp_pose_apply(pose, sp_vec3_sub(to, pivot)), color);
    }
}

static void add_record(sp_debug_lines *lines, const sp_body_record *record, sp_color color)
{
    sp_bullet_frame frame = sp_mirror_frame(record);
    sp_quat turn = sp_frame_rotation(&frame);
    SP_EACH (const sp_bullet_part, part, &record->parts) {
        sp_vec3 centre = sp_vec3_add(frame.position, sp_quat_rotate(turn, part->frame.position));
        sp_quat rotation = sp_quat_mul(turn, sp_frame_rotation(&part->frame));
        sp_vec3 half = part->shape.half_size;
        if (part->mesh) {
            add_mesh(lines, part, &(sp_pose){centre, rotation, half}, color);
        } else if (part->shape.kind == SP_SHAPE_BOX) {
            sp_debug_add_box(lines, centre, rotation, half, color);
        } else if (part->shape.kind == SP_SHAPE_SPHERE) {
            sp_debug_add_sphere(lines, centre, rotation, half.x, color);
        } else {
            sp_debug_add_capsule(lines, centre, rotation, half.x, half.y, color);
        }
    }
}

static sp_color color_of(sp_body_kind kind)
{
    if (kind == SP_BODY_STATIC) {
        return static_color;
    }
    return kind == SP_BODY_KINEMATIC ? kinematic_color : dynamic_color;
}

/// A cross at the anchor, a line to its own body, and the axis if it has one.
static void add_anchor(sp_debug_lines *lines, const sp_joint *joint, sp_joint_kind kind, const sp_pose *pose)
{
    sp_vec3 anchor = sp_pose_apply(pose, joint->anchor);
    sp_debug_add_cross(lines, anchor, ANCHOR_RADIUS, joint_color);
    sp_debug_add_line(lines, anchor, pose->position, joint_color);
    if (kind == SP_JOINT_HINGE || kind == SP_JOINT_SLIDER) {
        sp_vec3 reach = sp_vec3_scale(sp_quat_rotate(pose->rotation, sp_joint_axis(joint, kind)), AXIS_REACH);
        sp_debug_add_line(lines, sp_vec3_sub(anchor, reach), sp_vec3_add(anchor, reach), joint_color);
    }
}

/// That, and lines to the anchor's rest and to the other body.
static void add_joint(const sp_world *world, sp_debug_lines *lines, sp_entity entity, sp_joint_kind kind)
{
    const sp_mirror *mirror = sp_resource_get(world, &sp_mirror_resource);
    const sp_joint *joint = sp_get(world, entity, sp_joint_components[kind]);
    const sp_body_record *own = sp_mirror_find(mirror, entity);
    const sp_body_record *other = sp_mirror_find(mirror, sp_node_find(world, joint->connected_body));
    if (!own || joint->needs_rebuild || (joint->connected_body != 0 && !other)) {
        return;
    }
    sp_vec3 anchor = sp_pose_apply(&own->pose, joint->anchor);
    sp_vec3 rest =
        sp_pose_apply(&(sp_pose){joint->rest_position, joint->rest_rotation, own->pose.scale}, joint->anchor);
    if (other) {
        rest = sp_vec3_add(other->pose.position, sp_quat_rotate(other->pose.rotation, rest));
        sp_debug_add_line(lines, rest, other->pose.position, joint_color);
    }
    sp_debug_add_line(lines, anchor, rest, joint_color);
    add_anchor(lines, joint, kind, &own->pose);
}

void sp_physics_debug_lines(const sp_world *world, sp_debug_lines *lines)
{
    const sp_mirror *mirror = sp_resource_get(world, &sp_mirror_resource);
    SP_EACH (const sp_mirror_slot, slot, &mirror->slots) {
        if (slot->solid && slot->solid->form.solid && !sp_solid_is_given(world, slot->entity)) {
            add_record(lines, slot->solid, color_of(slot->solid->form.kind));
        }
        if (slot->trigger) {
            add_record(lines, slot->trigger, trigger_color);
        }
    }
    for (sp_joint_kind kind = 0; kind < SP_JOINT_KIND_COUNT; kind++) {
        for (sp_query q = SP_QUERY(world, sp_joint_components[kind]); sp_query_next(&q);) {
            add_joint(world, lines, q.entity, kind);
        }
    }
}

void sp_physics_sketch(sp_world *world, sp_entity entity, sp_debug_lines *lines)
{
    if (sp_solid_is_given(world, entity)) { // It is what is drawn, and a mass of lines.
        return;
    }
    sp_body_record record = {0};
    if (sp_entity_is_null(sp_owner_of(world, entity)) && sp_describe_solid(world, entity, false, &record) &&
        record.form.solid) {
        add_record(lines, &record, color_of(record.form.kind));
    }
    if (sp_describe_trigger(world, entity, &record)) {
        add_record(lines, &record, trigger_color);
    }
    sp_array_deinit(&record.parts);
    for (sp_joint_kind kind = 0; kind < SP_JOINT_KIND_COUNT; kind++) {
        const sp_joint *joint = sp_get(world, entity, sp_joint_components[kind]);
        if (!joint) {
            continue;
        }
        sp_pose pose = sp_transform_world_pose(world, entity);
        sp_entity other = sp_node_find(world, joint->connected_body);
        add_anchor(lines, joint, kind, &pose);
        if (!sp_entity_is_null(other)) {
            sp_debug_add_line(lines, sp_pose_apply(&pose, joint->anchor), sp_transform_world_position(world, other),
                              joint_color);
        }
    }
}
