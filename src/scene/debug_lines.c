#include "scene/debug_lines.h"

enum {
    SEGMENTS_PER_HALF_TURN = 12,
};

void sp_debug_add_line(sp_debug_lines *lines, sp_vec3 from, sp_vec3 to, sp_color color)
{
    sp_array_push(lines, (sp_debug_line){from, to, color});
}

/// The turned X, Y and Z axes, with the lengths given.
static void turn_axes(sp_quat rotation, sp_vec3 lengths, sp_vec3 axes[3])
{
    axes[0] = sp_quat_rotate(rotation, (sp_vec3){lengths.x, 0, 0});
    axes[1] = sp_quat_rotate(rotation, (sp_vec3){0, lengths.y, 0});
    axes[2] = sp_quat_rotate(rotation, (sp_vec3){0, 0, lengths.z});
}

/// A line that reaches `half` to each side of its middle.
static void add_span(sp_debug_lines *lines, sp_vec3 middle, sp_vec3 half, sp_color color)
{
    sp_debug_add_line(lines, sp_vec3_sub(middle, half), sp_vec3_add(middle, half), color);
}

/// Starts at `start` from the centre, and passes `quarter` a quarter of a turn later.
static void add_arc(sp_debug_lines *lines, sp_vec3 centre, sp_vec3 start, sp_vec3 quarter, int half_turns,
                    sp_color color)
{
    sp_vec3 from = sp_vec3_add(centre, start);
    for (int i = 1; i <= half_turns * SEGMENTS_PER_HALF_TURN; i++) {
        double angle = i * SP_PI / SEGMENTS_PER_HALF_TURN;
        sp_vec3 to = sp_vec3_add_scaled(sp_vec3_add_scaled(centre, start, cos(angle)), quarter, sin(angle));
        sp_debug_add_line(lines, from, to, color);
        from = to;
    }
}

void sp_debug_add_cross(sp_debug_lines *lines, sp_vec3 centre, double radius, sp_color color)
{
    add_span(lines, centre, (sp_vec3){radius, 0, 0}, color);
    add_span(lines, centre, (sp_vec3){0, radius, 0}, color);
    add_span(lines, centre, (sp_vec3){0, 0, radius}, color);
}

void sp_debug_add_circle(sp_debug_lines *lines, sp_vec3 centre, sp_quat rotation, double radius, sp_color color)
{
    sp_vec3 axes[3];
    turn_axes(rotation, (sp_vec3){radius, radius, radius}, axes);
    add_arc(lines, centre, axes[0], axes[2], 2, color);
}

void sp_debug_add_box(sp_debug_lines *lines, sp_vec3 centre, sp_quat rotation, sp_vec3 half_size, sp_color color)
{
    sp_vec3 axes[3];
    turn_axes(rotation, half_size, axes);
    for (int along = 0; along < 3; along++) {
        for (int edge = 0; edge < 4; edge++) {
            sp_vec3 middle = sp_vec3_add_scaled(centre, axes[(along + 1) % 3], edge < 2 ? -1 : 1);
            middle = sp_vec3_add_scaled(middle, axes[(along + 2) % 3], edge % 2 == 0 ? -1 : 1);
            add_span(lines, middle, axes[along], color);
        }
    }
}

void sp_debug_add_sphere(sp_debug_lines *lines, sp_vec3 centre, sp_quat rotation, double radius, sp_color color)
{
    sp_vec3 axes[3];
    turn_axes(rotation, (sp_vec3){radius, radius, radius}, axes);
    for (int i = 0; i < 3; i++) {
        add_arc(lines, centre, axes[i], axes[(i + 1) % 3], 2, color);
    }
}

void sp_debug_add_capsule(sp_debug_lines *lines, sp_vec3 centre, sp_quat rotation, double radius, double half_height,
                          sp_color color)
{
    sp_vec3 axes[3];
    turn_axes(rotation, (sp_vec3){radius, radius, radius}, axes);
    sp_vec3 shaft = sp_quat_rotate(rotation, (sp_vec3){0, fmax(half_height - radius, 0), 0});
    for (int side = -1; side <= 1; side += 2) {
        sp_vec3 cap = sp_vec3_add_scaled(centre, shaft, side);
        sp_vec3 tip = sp_vec3_scale(axes[1], side);
        add_arc(lines, cap, axes[0], axes[2], 2, color);
        add_arc(lines, cap, axes[0], tip, 1, color);
        add_arc(lines, cap, axes[2], tip, 1, color);
        add_span(lines, sp_vec3_add_scaled(centre, axes[0], side), shaft, color);
        add_span(lines, sp_vec3_add_scaled(centre, axes[2], side), shaft, color);
    }
}
