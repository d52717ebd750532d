// What items with no picture of their own draw.
#include "game/hud/reading.h"

#include <sprawl/canvas.h>
#include <sprawl/ui.h>
#include <sprawl/weapon.h>

#include "canvas/drawing.h"
#include "canvas/typesetting.h"
#include "core/vec2.h"
#include "game/common/notices.h"
#include "game/player/player.h"
#include "game/ui/elements.h"
#include "scene/camera.h"

/// In the units of the UI.
#define LEAST_GAP 5.0
#define TICK_LENGTH 8.0
#define BAND_WIDTH 4.0

#define HIT_SECONDS 0.2

enum {
    HURT_BANDS = 24,
};

static void draw_ticks(sp_world *world, sp_vec2 middle, sp_vec2 first, double gap, sp_color color)
{
    sp_vec2 out = first;
    for (int i = 0; i < 4; i++, out = sp_vec2_right(out)) {
        sp_draw_line(world, SP_PASS_UI, sp_vec2_add_scaled(middle, out, gap - 1),
                     sp_vec2_add_scaled(middle, out, gap + TICK_LENGTH + 1), 5, (sp_color){0, 0, 0, 0.65 * color.a});
        sp_draw_line(world, SP_PASS_UI, sp_vec2_add_scaled(middle, out, gap),
                     sp_vec2_add_scaled(middle, out, gap + TICK_LENGTH), 2.5, color);
    }
}

/// Four ticks that open as the aim strays, turn red over something alive, and are crossed by a hit.
void sp_crosshair_paint(sp_world *world, sp_rect rect, double opacity)
{
    sp_entity player = sp_player_find(world);
    if (sp_entity_is_null(player)) {
        return;
    }
    sp_weapon_status weapon = sp_weapon_get_status(world, player);
    sp_vec2 middle = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    double spread = sp_ui_get_size(world).y * weapon.spread_deg / sp_view_blend(world, 1).lens.fov_deg;
    sp_color color = weapon.target ? (sp_color){1, 0.25, 0.2, opacity} : (sp_color){1, 1, 1, opacity};
    draw_ticks(world, middle, (sp_vec2){1, 0}, LEAST_GAP + spread, color);
    sp_draw_circle(world, SP_PASS_UI, middle, 1.5, color);
    if (weapon.since_hit < HIT_SECONDS) {
        draw_ticks(world, middle, sp_vec2_normalize((sp_vec2){1, 1}), 2 * LEAST_GAP,
                   (sp_color){1, 1, 1, opacity * (1 - weapon.since_hit / HIT_SECONDS)});
    }
}

/// Red that fades from the edges inwards.
void sp_hurt_paint(sp_world *world, sp_rect rect, double opacity)
{
    for (int band = 0; band < HURT_BANDS; band++) {
        double inset = band * BAND_WIDTH;
        double strength = 1 - (double)band / HURT_BANDS;
        sp_shape_2d frame = {.width = rect.width - 2 * inset,
                             .height = rect.height - 2 * inset,
                             .thickness = BAND_WIDTH,
                             .color = {0.8, 0.03, 0.02, 0.5 * opacity * strength * strength}};
        if (frame.width > 0 && frame.height > 0) {
            sp_drawing_add(world, SP_PASS_UI,
                           &(sp_stroke){SP_STROKE_SHAPE, {rect.x + inset, rect.y + inset}, .shape = frame});
        }
    }
}

/// A key's cap. A long name is written smaller, since no size may follow from the player's settings.
void sp_key_paint(sp_world *world, sp_rect rect, double opacity)
{
    const sp_ui_theme *theme = sp_ui_theme_of(world);
    sp_shape_2d cap = {.width = rect.width,
                       .height = rect.height,
                       .corner_radius = rect.height / 5,
                       .filled = true,
                       .color = theme->accent};
    cap.color.a *= opacity;
    sp_drawing_add(world, SP_PASS_UI, &(sp_stroke){SP_STROKE_SHAPE, {rect.x, rect.y}, .shape = cap});

    sp_stroke name = {SP_STROKE_TEXT, .text = sp_text_2d_defaults};
    name.text.text = (char *)sp_notice_key(world);
    name.text.font = theme->bold_font;
    name.text.color = theme->accent_text;
    name.text.color.a *= opacity;
    name.text.size = fmax(0.7 * rect.height, 1);
    name.text.size *= fmin(0.9 * rect.width / fmax(sp_text_lay_out(world, &name.text)->box.width, 1), 1);
    sp_rect box = sp_text_lay_out(world, &name.text)->box;
    name.position = (sp_vec2){rect.x + (rect.width - box.width) / 2, rect.y + (rect.height - box.height) / 2};
    sp_drawing_add(world, SP_PASS_UI, &name);
}
