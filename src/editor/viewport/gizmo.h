/// The handles by which the selection is moved, turned and scaled. This is only their geometry.
#pragma once

#include "editor/viewport/sight.h"

typedef enum sp_tool {
    SP_TOOL_MOVE,
    SP_TOOL_ROTATE,
    SP_TOOL_SCALE,
} sp_tool;

typedef enum sp_handle {
    SP_HANDLE_X,
    SP_HANDLE_Y,
    SP_HANDLE_Z,
    SP_HANDLE_YZ, ///< The planes, in the order of the axes that they lie across.
    SP_HANDLE_XZ,
    SP_HANDLE_XY,
    SP_HANDLE_MIDDLE,
    SP_HANDLE_NONE,
} sp_handle;

typedef struct sp_gizmo {
    sp_sight sight;
    sp_tool tool;
    sp_vec3 centre, axes[3];
} sp_gizmo;

sp_handle sp_gizmo_handle_at(const sp_gizmo *gizmo, sp_vec2 point);

/// While one is `held`, the others are not shown.
void sp_gizmo_draw(const sp_gizmo *gizmo, sp_handle lit, bool held);

// What a drag of a handle between two points of the window means.

/// Along each of the gizmo's axes. False while the pointer is beyond the horizon.
bool sp_gizmo_distances(const sp_gizmo *gizmo, sp_handle handle, sp_vec2 from, sp_vec2 to, double distances[3]);

/// In radians; less than half a turn.
double sp_gizmo_angle(const sp_gizmo *gizmo, sp_handle handle, sp_vec2 from, sp_vec2 to);

double sp_gizmo_factor(const sp_gizmo *gizmo, sp_handle handle, sp_vec2 from, sp_vec2 to);

/// Whether the handle works along that axis.
bool sp_gizmo_uses_axis(const sp_gizmo *gizmo, sp_handle handle, int axis);
