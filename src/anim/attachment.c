#include "anim/attachment.h"

#include "anim/animator.h"
#include "anim/holder.h"
#include "core/text.h"
#include "ecs/query.h"
#include "scene/posture.h"
#include "scene/transform.h"

static const sp_field attachment_fields[] = {
    SP_FIELD(sp_bone_attachment, bone, "Bone",
             .doc = "A bone or node of the parent's model. On a person, Grip and names such as Head work for any rig."),
    SP_FIELD(sp_bone_attachment, position, "Position", .unit = "m", SP_RANGE(-1e4, 1e4),
             .doc = "From the bone, along its axes."),
    SP_FIELD(sp_bone_attachment, rotation_deg, "Rotation", .unit = "degrees", SP_RANGE(-360, 360),
             .doc = "From the bone: pitch, yaw and roll."),
};

static const sp_bone_attachment attachment_defaults = {.bone = (char *)"Grip"};

const sp_component sp_bone_attachment_component = {
    .type = SP_TYPE(sp_bone_attachment, "BoneAttachment", attachment_fields, .defaults = &attachment_defaults,
                    .doc = "Keeps an entity on a bone of its parent's model, by setting its position and rotation."),
    .tracked = true,
};

static void refuse_bone(const sp_rig *rig, const char *bone, sp_error *err)
{
    SP_EACH (const sp_frame, frame, &rig->model->frames) {
        if (sp_is_misspelling(bone, frame->name)) {
            sp_error_set(err, SP_ERR_NOT_FOUND, "%s has no bone \"%s\"; did you mean %s?", rig->path, bone,
                         frame->name);
            return;
        }
    }
    sp_error_set(err, SP_ERR_NOT_FOUND, "%s has no bone \"%s\"; 'sprawl info' lists its nodes", rig->path, bone);
}

bool sp_bone_world_pose(sp_world *world, sp_entity holder, const char *bone, sp_pose *pose, sp_error *err)
{
    const sp_mesh *mesh = sp_get(world, holder, &sp_mesh_component);
    sp_rig *rig = mesh ? sp_rig_of(world, mesh->file_path) : NULL;
    if (!rig) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "there is no model to find the bone \"%s\" in", bone);
    }
    sp_socket socket = sp_rig_find_socket(world, rig, bone);
    if (socket.frame == SP_NO_FRAME) {
        refuse_bone(rig, bone, err);
        return false;
    }
    sp_pose local = sp_affine_to_pose(&sp_posture_frames(world, holder, rig->model)[socket.frame]);
    local.scale = (sp_vec3){1, 1, 1};
    local = sp_pose_combine(&local, &socket.offset);
    sp_pose whole = sp_transform_world_pose(world, holder);
    *pose = sp_pose_combine(&whole, &local);
    return isfinite(sp_vec3_length(pose->position) + pose->rotation.w) ||
           sp_fail(err, SP_ERR_RANGE, "the bone \"%s\" of %s is infinitely far away", bone, rig->path);
}

static void follow_bone(sp_world *world, sp_entity entity, const sp_bone_attachment *attachment)
{
    sp_entity parent = sp_node_of(world, entity)->parent;
    sp_entity holder = sp_model_holder(world, parent);
    sp_pose bone;
    sp_error err;
    if (sp_entity_is_null(holder)) {
        sp_animation_warn(world, entity, "a BoneAttachment needs a parent that shows a model");
        return;
    }
    if (!sp_bone_world_pose(world, holder, sp_or_empty(attachment->bone), &bone, &err)) {
        sp_animation_warn(world, entity, err.message);
        return;
    }
    sp_pose above = sp_transform_world_pose(world, parent);
    sp_quat turn = sp_quat_from_euler(sp_vec3_scale(attachment->rotation_deg, sp_radians(1)));
    sp_pose local = ((const sp_transform *)sp_get(world, entity, &sp_transform_component))->local;
    sp_pose wanted = local;
    wanted.position =
        sp_pose_unapply(&above, sp_vec3_add(bone.position, sp_quat_rotate(bone.rotation, attachment->position)));
    wanted.rotation = sp_quat_normalize(sp_quat_mul(sp_quat_inverse(above.rotation), sp_quat_mul(bone.rotation, turn)));
    if (!sp_pose_equal(&wanted, &local)) {
        ((sp_transform *)sp_modify(world, entity, &sp_transform_component))->local = wanted;
    }
}

void sp_attachments_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    for (sp_query q = SP_QUERY(world, &sp_bone_attachment_component, &sp_transform_component); sp_query_next(&q);) {
        follow_bone(world, q.entity, q.items[0]);
    }
}
