/// Changing a weapon's offset by a gizmo in a preview.
#pragma once

#include "editor/viewport/gizmo.h"
#include "game/common/inventory.h"

/// A zeroed one is at rest.
typedef struct sp_grip_drag {
    bool is_held;
    sp_handle handle;
    sp_gizmo gizmo; ///< This and the next two are as of the press.
    sp_weapon_offset offset;
    sp_vec2 start;
    sp_vec2 pointer;
    double swept; ///< Radians.
} sp_grip_drag;

/// It moves along the bone's axes, and turns and scales along the weapon's own.
sp_gizmo sp_grip_gizmo(const sp_sight *sight, sp_tool tool, const sp_pose *bone, const sp_weapon_offset *offset);

/// The offset with the pointer there, to a millimetre, a tenth of a degree and a hundredth of its size.
sp_weapon_offset sp_grip_drag_to(sp_grip_drag *drag, sp_vec2 pointer);
