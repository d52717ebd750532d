#include "editor/weapon/grip.h"

#include "core/rounding.h"

static const sp_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static sp_quat turn_of(const sp_weapon_offset *offset)
{
    return sp_quat_from_euler(sp_vec3_scale(offset->rotation_deg, sp_radians(1)));
}

sp_gizmo sp_grip_gizmo(const sp_sight *sight, sp_tool tool, const sp_pose *bone, const sp_weapon_offset *offset)
{
    sp_gizmo gizmo = {*sight, tool, sp_vec3_add(bone->position, sp_quat_rotate(bone->rotation, offset->position))};
    sp_quat rotation = tool == SP_TOOL_MOVE ? bone->rotation : sp_quat_mul(bone->rotation, turn_of(offset));
    for (size_t i = 0; i < SP_COUNT(axes); i++) {
        gizmo.axes[i] = sp_quat_rotate(rotation, axes[i]);
    }
    return gizmo;
}

sp_weapon_offset sp_grip_drag_to(sp_grip_drag *drag, sp_vec2 pointer)
{
    const sp_gizmo *gizmo = &drag->gizmo;
    sp_weapon_offset offset = drag->offset;
    double along[3];
    if (gizmo->tool == SP_TOOL_MOVE && sp_gizmo_distances(gizmo, drag->handle, drag->start, pointer, along)) {
        offset.position = sp_vec3_round_to(sp_vec3_add(offset.position, (sp_vec3){along[0], along[1], along[2]}), 1000);
    } else if (gizmo->tool == SP_TOOL_ROTATE && drag->handle <= SP_HANDLE_Z) {
        drag->swept += sp_gizmo_angle(gizmo, drag->handle, drag->pointer, pointer);
        sp_quat turn = sp_quat_mul(turn_of(&offset), sp_quat_from_axis(axes[drag->handle], drag->swept));
        offset.rotation_deg = sp_vec3_round_to(sp_vec3_scale(sp_quat_to_euler(turn), sp_degrees(1)), 10);
    } else if (gizmo->tool == SP_TOOL_SCALE) {
        double factor = sp_gizmo_factor(gizmo, drag->handle, drag->start, pointer);
        for (int axis = 0; axis < 3; axis++) {
            along[axis] = sp_gizmo_uses_axis(gizmo, drag->handle, axis) ? factor : 1;
        }
        offset.scale = sp_vec3_round_to(sp_vec3_mul(offset.scale, (sp_vec3){along[0], along[1], along[2]}), 100);
    }
    drag->pointer = pointer;
    return offset;
}
