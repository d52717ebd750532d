// Showing what NPCs say: over the speaker's head, or as a subtitle where that cannot be seen.
#include "game/npc/crowd.h"

#include <sprawl/ui.h>

#include "canvas/drawing.h"
#include "canvas/typesetting.h"
#include "core/text.h"
#include "ecs/worlds.h"
#include "game/character/character.h"
#include "game/common/surroundings.h"
#include "game/ui/elements.h"
#include "scene/camera.h"
#include "scene/transform.h"

#define EARSHOT 40.0       // m
#define SUBTITLE_LEVEL 0.8 // Of the screen's height.
#define BUBBLE_WIDTH 380.0 // This and the rest are in the UI's units.
#define SUBTITLE_WIDTH 800.0
#define PADDING 10.0
#define TAIL 8.0

enum {
    MOST_LINES = 8,
};

typedef struct sheet {
    sp_world *world;
    sp_vec2 size;
    sp_rect taken[MOST_LINES];
    int count;
} sheet;

static bool project(const sheet *s, sp_vec3 point, sp_vec2 *spot)
{
    sp_view view = sp_view_blend(s->world, 1);
    sp_vec3 own = sp_quat_rotate(sp_quat_inverse(view.rotation), sp_vec3_sub(point, view.position));
    if (own.z > -view.lens.near_clip) {
        return false;
    }
    double scale = s->size.y / 2 / tan(sp_radians(view.lens.fov_deg) / 2) / -own.z;
    *spot = (sp_vec2){s->size.x / 2 + own.x * scale, s->size.y / 2 - own.y * scale};
    return spot->x > 4 * PADDING && spot->x < s->size.x - 4 * PADDING && spot->y > 8 * PADDING && spot->y < s->size.y;
}

/// Moves a plate up until it covers no earlier one.
static sp_rect find_place(sheet *s, sp_rect plate)
{
    for (int pass = 0; pass < s->count; pass++) {
        for (const sp_rect *other = s->taken; other < s->taken + s->count; other++) {
            if (plate.x < other->x + other->width && other->x < plate.x + plate.width &&
                plate.y < other->y + other->height && other->y < plate.y + plate.height) {
                plate.y = other->y - plate.height - PADDING / 2;
            }
        }
    }
    plate.y = fmax(plate.y, PADDING);
    s->taken[s->count++] = plate;
    return plate;
}

static void draw_plate(sp_world *world, sp_rect plate, const sp_vec2 *tail)
{
    const sp_ui_theme *theme = sp_ui_theme_of(world);
    sp_stroke stroke = {SP_STROKE_SHAPE, {plate.x, plate.y}, .shape = sp_shape_2d_defaults};
    stroke.shape.width = plate.width;
    stroke.shape.height = plate.height;
    stroke.shape.corner_radius = theme->corner_radius;
    stroke.shape.color = theme->panel;
    sp_drawing_add(world, SP_PASS_UI, &stroke);
    if (tail && tail->y > plate.y + plate.height) {
        sp_draw_line(world, SP_PASS_UI, (sp_vec2){tail->x, plate.y + plate.height}, *tail, 3, theme->panel);
    }
}

static void draw_line(sheet *s, const char *line, const sp_vec2 *head)
{
    const sp_ui_theme *theme = sp_ui_theme_of(s->world);
    sp_stroke words = {SP_STROKE_TEXT, .text = sp_text_2d_defaults};
    words.text.text = (char *)line;
    words.text.font = theme->font;
    words.text.size = theme->font_size;
    words.text.color = theme->text;
    double widest = head ? BUBBLE_WIDTH : SUBTITLE_WIDTH;
    if (sp_text_lay_out(s->world, &words.text)->box.width > widest) {
        words.text.wrap_width = widest;
    }
    sp_rect box = sp_text_lay_out(s->world, &words.text)->box;
    sp_vec2 foot = head ? (sp_vec2){head->x, head->y - TAIL} : (sp_vec2){s->size.x / 2, SUBTITLE_LEVEL * s->size.y};
    sp_rect plate = {.width = box.width + 3 * PADDING, .height = box.height + PADDING};
    plate.x = round(fmax(fmin(foot.x - plate.width / 2, s->size.x - plate.width - PADDING), PADDING));
    plate.y = round(foot.y - plate.height);
    plate = find_place(s, plate);
    draw_plate(s->world, plate, head);
    words.position = (sp_vec2){plate.x + 1.5 * PADDING, plate.y + PADDING / 2};
    sp_drawing_add(s->world, SP_PASS_UI, &words);
}

void sp_npcs_show_speech(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    const sp_crowd *crowd = sp_crowd_of(world);
    if (!crowd || sp_worlds_shown(world) != world) {
        return;
    }
    sheet s = {world};
    sp_vec3 ear = sp_surroundings_of(world)->focus;
    SP_EACH (const sp_entity, talker, &crowd->talkers) {
        const sp_npc *npc = sp_get(world, *talker, &sp_npc_component);
        if (!npc || sp_is_empty(npc->dialogue_line) || s.count == MOST_LINES) {
            continue;
        }
        const sp_character *character = sp_get(world, *talker, &sp_character_component);
        sp_vec3 feet = sp_transform_world_position(world, *talker);
        sp_vec3 top = sp_vec3_add_scaled(feet, SP_UP, character ? character->height + 0.1 : 0);
        s.size = sp_ui_get_size(world);
        sp_vec2 head;
        bool is_seen = project(&s, top, &head) && sp_is_in_view(world, top, 0.2);
        if (sp_vec3_distance(feet, ear) < (is_seen ? 2 * EARSHOT : EARSHOT)) {
            draw_line(&s, npc->dialogue_line, is_seen ? &head : NULL);
        }
    }
}
