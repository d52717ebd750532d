/// Drawing a part of the world from above, and the layers that are drawn. Private to this folder.
#pragma once

#include "game/common/blip.h"
#include "game/minimap/minimap.h"
#include "model/region/region.h"
#include "road/line.h"

enum {
    SP_CHART_SIDES = 48,
};

typedef struct sp_chart {
    sp_world *page;        ///< Whose screen it is drawn on.
    const sp_world *world; ///< What it shows.
    const sp_minimap *settings;
    sp_rect rect;
    bool is_round;
    double opacity;
    sp_vec2 centre; ///< In the world.
    sp_vec2 up;     ///< The direction on the plan that is up on the screen.
    double scale;
} sp_chart;

static inline sp_vec2 sp_chart_middle(const sp_chart *chart)
{
    return (sp_vec2){chart->rect.x + chart->rect.width / 2, chart->rect.y + chart->rect.height / 2};
}

/// From the plan to the screen.
sp_vec2 sp_chart_turn(const sp_chart *chart, sp_vec2 direction);
sp_vec2 sp_chart_place(const sp_chart *chart, sp_vec2 point);

/// Holds all of the plan that shows.
sp_patch sp_chart_patch(const sp_chart *chart);

/// Whether a point of the screen is at least `margin` inside the frame; and the nearest on the way to it that is.
bool sp_chart_holds(const sp_chart *chart, sp_vec2 spot, double margin);
sp_vec2 sp_chart_keep_in(const sp_chart *chart, sp_vec2 spot, double margin);

/// A convex shape of up to SP_CHART_SIDES corners on the plan, cut to the frame. Pieces of a whole are not `soft`, or
/// their seams would show.
void sp_chart_fill(const sp_chart *chart, const sp_vec2 *corners, size_t count, sp_color color, bool soft);

/// A stretch of the plan, `width` units of the UI wide.
void sp_chart_stroke(const sp_chart *chart, sp_vec2 from, sp_vec2 to, double width, sp_color color);

/// These are on the screen, and are not cut.
void sp_chart_polygon(const sp_chart *chart, const sp_vec2 *corners, size_t count, sp_color color);
void sp_chart_disc(const sp_chart *chart, sp_vec2 spot, double radius, double thickness, sp_color color);
void sp_chart_box(const sp_chart *chart, sp_rect rect, sp_color color);

/// Centred on `spot`, in the theme's bold font. Returns false, and draws nothing, if it is wider than `room`.
bool sp_chart_write(const sp_chart *chart, sp_vec2 spot, const char *words, double size, double room, sp_color color);

/// 0..1, to and fro about once a second, also in a pause.
double sp_chart_pulse(const sp_chart *chart);

// water.c

void sp_chart_water(const sp_chart *chart);

// layers.c

void sp_chart_zones(const sp_chart *chart);
void sp_chart_zone_names(const sp_chart *chart);
void sp_chart_territories(const sp_chart *chart);
void sp_chart_roads(const sp_chart *chart);
void sp_chart_route(const sp_chart *chart);
void sp_chart_search(const sp_chart *chart);

// route.c

/// Empty if the player has nowhere to go, or no road leads there.
const sp_line *sp_minimap_route(const sp_world *world);

// marks.c

typedef struct sp_mark {
    sp_blip_kind kind;
    sp_entity entity; ///< Null for the player's waypoint.
    sp_vec3 position;
    sp_color color;    ///< Its kind's own, if its alpha is 0.
    const char *label; ///< Borrowed; may be NULL.
    bool is_marker;
} sp_mark;

typedef SP_ARRAY(sp_mark) sp_marks;

/// Appends a world's, but for the player's own, in the order in which they are drawn.
void sp_marks_gather(const sp_world *world, sp_marks *marks);

/// Whether it stays on the rim when it is out of range.
bool sp_mark_leads(const sp_mark *mark);

// signs.c

/// `heading` is on the screen, for the player's arrow.
void sp_chart_sign(const sp_chart *chart, sp_blip_kind kind, sp_vec2 spot, sp_color color, sp_vec2 heading);
