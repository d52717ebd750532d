// The nine signs. Each has a dark edge, so that it shows on any ground. Sizes are in the units of the UI.
#include "game/minimap/chart.h"

static const sp_color dark = {0.04, 0.05, 0.08, 0.9};

static const sp_color usual_colors[] = {
    [SP_BLIP_PLAYER] = {1, 1, 1, 1},           [SP_BLIP_ENEMY] = {1, 0.22, 0.18, 1},
    [SP_BLIP_FRIENDLY] = {0.3, 0.95, 0.35, 1}, [SP_BLIP_MISSION] = {1, 0.85, 0.15, 1},
    [SP_BLIP_VEHICLE] = {0.2, 0.9, 1, 1},      [SP_BLIP_PICKUP] = {0.3, 0.95, 0.35, 1},
    [SP_BLIP_SHOP] = {0.55, 1, 0.55, 1},       [SP_BLIP_SAVE_POINT] = {0.45, 0.7, 1, 1},
    [SP_BLIP_WAYPOINT] = {0.95, 0.4, 1, 1},
};

static sp_vec2 beside(sp_vec2 spot, sp_vec2 forward, double ahead, double right)
{
    return sp_vec2_add_scaled(sp_vec2_add_scaled(spot, forward, ahead), sp_vec2_right(forward), right);
}

/// Each half reaches past the middle, so that no seam shows.
static void draw_arrow(const sp_chart *chart, sp_vec2 spot, sp_vec2 heading, double size, sp_color color)
{
    for (int side = -1; side <= 1; side += 2) {
        const sp_vec2 half[] = {beside(spot, heading, size, 0), beside(spot, heading, -0.75 * size, 0.72 * side * size),
                                beside(spot, heading, -0.3 * size, -0.12 * side * size)};
        sp_chart_polygon(chart, half, SP_COUNT(half), color);
    }
}

/// Three overlapping darts make its five points.
static void draw_star(const sp_chart *chart, sp_vec2 spot, double size, sp_color color)
{
    for (int point = 0; point < 3; point++) {
        sp_vec2 dart[3];
        for (int i = 0; i < 3; i++) {
            double angle = 2 * SP_PI / 5 * (point + (i == 0 ? 0 : i == 1 ? 2 : 3.5));
            dart[i] = sp_vec2_add_scaled(spot, (sp_vec2){sin(angle), -cos(angle)}, i == 2 ? 0.382 * size : size);
        }
        sp_chart_polygon(chart, dart, SP_COUNT(dart), color);
    }
}

static void draw_cross(const sp_chart *chart, sp_vec2 spot, double arm, double half_width, sp_color color)
{
    sp_chart_box(chart, (sp_rect){spot.x - arm, spot.y - half_width, 2 * arm, 2 * half_width}, color);
    sp_chart_box(chart, (sp_rect){spot.x - half_width, spot.y - arm, 2 * half_width, 2 * arm}, color);
}

static void draw_floppy_disk(const sp_chart *chart, sp_vec2 spot, sp_color color)
{
    sp_chart_box(chart, (sp_rect){spot.x - 8, spot.y - 8, 16, 16}, dark);
    sp_chart_box(chart, (sp_rect){spot.x - 6.5, spot.y - 6.5, 13, 13}, color);
    sp_chart_box(chart, (sp_rect){spot.x - 3.5, spot.y - 6.5, 7, 4.5}, dark);
    sp_chart_box(chart, (sp_rect){spot.x - 4.5, spot.y + 0.5, 9, 6}, (sp_color){1, 1, 1, 1});
}

static void draw_dot(const sp_chart *chart, sp_vec2 spot, double radius, sp_color color)
{
    sp_chart_disc(chart, spot, radius + 1.3, 0, dark);
    sp_chart_disc(chart, spot, radius, 0, color);
}

void sp_chart_sign(const sp_chart *chart, sp_blip_kind kind, sp_vec2 spot, sp_color color, sp_vec2 heading)
{
    color = color.a > 0 ? color : usual_colors[kind];
    switch (kind) {
    case SP_BLIP_PLAYER:
        draw_arrow(chart, sp_vec2_add_scaled(spot, heading, 0.4), heading, 12, dark);
        draw_arrow(chart, spot, heading, 8.5, color);
        break;
    case SP_BLIP_MISSION:
        draw_star(chart, spot, 13.5, dark);
        draw_star(chart, spot, 9.5, color);
        break;
    case SP_BLIP_PICKUP:
        draw_cross(chart, spot, 5.8, 2.8, dark);
        draw_cross(chart, spot, 4.5, 1.5, color);
        break;
    case SP_BLIP_SHOP:
        sp_chart_disc(chart, spot, 9.5, 0, dark);
        sp_chart_write(chart, spot, "$", 14, INFINITY, color);
        break;
    case SP_BLIP_SAVE_POINT:
        draw_floppy_disk(chart, spot, color);
        break;
    case SP_BLIP_WAYPOINT:
        sp_chart_disc(chart, spot, 8 + 4 * sp_chart_pulse(chart), 2, color);
        draw_dot(chart, spot, 4.5, color);
        break;
    default:
        draw_dot(chart, spot, kind == SP_BLIP_VEHICLE ? 3 : 3.8, color);
    }
}
