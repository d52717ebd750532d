/// Coloured lines in the world, for showing what cannot be seen. Any layer appends to a list; the renderer draws it.
#pragma once

#include "core/array.h"
#include "core/math.h"

typedef struct sp_debug_line {
    sp_vec3 from, to;
    sp_color color;
    bool can_be_hidden; ///< Otherwise it shows faintly through what stands before it.
} sp_debug_line;

/// A zeroed one is empty. Free it with sp_array_deinit.
typedef SP_ARRAY(sp_debug_line) sp_debug_lines;

void sp_debug_add_line(sp_debug_lines *lines, sp_vec3 from, sp_vec3 to, sp_color color);

/// Three short lines that mark a point; each reaches `radius` from it.
void sp_debug_add_cross(sp_debug_lines *lines, sp_vec3 centre, double radius, sp_color color);

/// A circle about the turned Y axis.
void sp_debug_add_circle(sp_debug_lines *lines, sp_vec3 centre, sp_quat rotation, double radius, sp_color color);

void sp_debug_add_box(sp_debug_lines *lines, sp_vec3 centre, sp_quat rotation, sp_vec3 half_size, sp_color color);
void sp_debug_add_sphere(sp_debug_lines *lines, sp_vec3 centre, sp_quat rotation, double radius, sp_color color);

/// Along the turned Y axis. `half_height` reaches from the centre to the tip of a cap.
void sp_debug_add_capsule(sp_debug_lines *lines, sp_vec3 centre, sp_quat rotation, double radius, double half_height,
                          sp_color color);
