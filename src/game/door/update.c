// The doors' system: who is at which, and what the player is shown.
#include <sprawl/interior.h>
#include <sprawl/ui.h>

#include "canvas/drawing.h"
#include "canvas/typesetting.h"
#include "core/log.h"
#include "core/text.h"
#include "ecs/query.h"
#include "game/door/party.h"
#include "game/door/passage.h"
#include "game/player/player.h"
#include "game/ui/elements.h"
#include "scene/interiors.h"
#include "scene/transform.h"

#include <stdio.h>

/// The middle of the prompt, as a share of the screen's height.
#define PROMPT_LEVEL 0.86

typedef struct control {
    char name[32];
} control;

static const control usual_control = {"Interact"};

static const sp_resource control_resource = {.type = {.size = sizeof(control), .defaults = &usual_control},
                                             .is_shared = true};

void sp_doors_name_control(sp_world *world, const char *name)
{
    control *own = sp_resource_modify(world, &control_resource);
    snprintf(own->name, sizeof own->name, "%s", name);
}

static sp_stroke text_stroke(const char *text, const char *font, double size, sp_color color)
{
    sp_stroke stroke = {SP_STROKE_TEXT, .text = sp_text_2d_defaults};
    stroke.text.text = (char *)text;
    stroke.text.font = (char *)font;
    stroke.text.size = size;
    stroke.text.color = color;
    return stroke;
}

static void draw_plate(sp_world *world, sp_rect rect, sp_color color)
{
    sp_stroke stroke = {SP_STROKE_SHAPE, {rect.x, rect.y}, .shape = sp_shape_2d_defaults};
    stroke.shape.width = rect.width;
    stroke.shape.height = rect.height;
    stroke.shape.corner_radius = sp_ui_theme_of(world)->corner_radius;
    stroke.shape.color = color;
    sp_drawing_add(world, SP_PASS_UI, &stroke);
}

/// Words on a plate, after a key's cap unless `key` is NULL.
static void draw_prompt(sp_world *world, const char *key, const char *words)
{
    const sp_ui_theme *theme = sp_ui_theme_of(world);
    double gap = theme->font_size / 2;
    sp_stroke cap = text_stroke(key, theme->bold_font, theme->font_size, theme->accent_text);
    sp_stroke label = text_stroke(words, theme->font, theme->font_size, key ? theme->text : theme->muted_text);
    double cap_width = key ? sp_text_lay_out(world, &cap.text)->box.width + 2 * gap : 0;
    sp_rect box = sp_text_lay_out(world, &label.text)->box;
    sp_vec2 screen = sp_ui_get_size(world);
    double width = cap_width + box.width + (key ? 4 : 3) * gap;
    sp_vec2 corner = {round((screen.x - width) / 2), round(screen.y * PROMPT_LEVEL - box.height / 2)};
    draw_plate(world, (sp_rect){corner.x, corner.y - gap, width, box.height + 2 * gap}, theme->panel);
    if (key) {
        draw_plate(world, (sp_rect){corner.x + gap, corner.y - gap / 4, cap_width, box.height + gap / 2},
                   theme->accent);
        cap.position = (sp_vec2){corner.x + 2 * gap, corner.y};
        sp_drawing_add(world, SP_PASS_UI, &cap);
    }
    label.position = (sp_vec2){corner.x + width - box.width - 1.5 * gap, corner.y};
    sp_drawing_add(world, SP_PASS_UI, &label);
}

static void offer(sp_world *world, const sp_door *door, const sp_world *destination)
{
    const char *key = ((const control *)sp_resource_get(world, &control_resource))->name;
    if (door->locked) {
        draw_prompt(world, NULL, "Locked");
    } else if (!sp_is_empty(door->prompt)) {
        draw_prompt(world, key, door->prompt);
    } else if (destination == world || !sp_world_is_interior(destination)) {
        draw_prompt(world, key, destination == world ? "Go through" : "Go outside");
    } else {
        char *words = sp_format("Enter %s", sp_interior_of(destination)->name);
        draw_prompt(world, key, words);
        free(words);
    }
}

typedef struct approach {
    sp_entity door;
    double distance;
    bool is_new; ///< The player was not within reach a tick ago.
} approach;

/// Notes at each door whether the player is within its reach, and returns the nearest such.
static approach find_approach(sp_world *world, sp_entity player)
{
    sp_entity leader = sp_party_leader(world, player);
    bool is_on_foot = sp_has(world, leader, &sp_player_component);
    sp_vec3 position = sp_transform_world_position(world, leader);
    approach nearest = {.distance = INFINITY};
    for (sp_query q = SP_QUERY(world, &sp_door_component); sp_query_next(&q);) {
        sp_door *door = q.items[0];
        double distance = sp_vec3_distance(position, sp_transform_world_position(world, q.entity));
        bool was_occupied = door->is_occupied;
        door->is_occupied = !sp_entity_is_null(player) && distance <= door->reach;
        if (door->is_occupied && (is_on_foot || door->takes_vehicles) && distance < nearest.distance) {
            nearest = (approach){q.entity, distance, !was_occupied};
        }
    }
    return nearest;
}

void sp_doors_settle(sp_world *world)
{
    find_approach(world, sp_passage_player(world));
}

static void work_doors(sp_world *world, const sp_tick *tick)
{
    sp_entity player = sp_passage_player(world);
    approach near = find_approach(world, player);
    sp_door_fetch_target(world, near.door);
    const sp_door *door = sp_get(world, near.door, &sp_door_component);
    if (!door || sp_interior_is_fading(world)) {
        return;
    }
    bool tries = door->opening == SP_DOOR_WALK_IN ? near.is_new : sp_tick_pressed(tick, SP_ACTION_INTERACT);
    sp_error err;
    const sp_world *destination = sp_door_destination(world, door, &err);
    if (tries && door->locked) {
        sp_door_event event = {sp_node_id(world, near.door), sp_node_id(world, player)};
        sp_event_emit(world, &sp_door_locked_event, &event);
    } else if (tries && destination) {
        sp_door_use(world, near.door, player, NULL);
        return;
    } else if (tries) {
        sp_log_warn("DOOR", "\"%s\" cannot be used: %s", sp_node_tag(world, near.door), err.message);
    }
    if (door->locked || (destination && door->opening == SP_DOOR_INTERACT)) {
        offer(world, door, destination);
    }
}

void sp_doors_update(sp_world *world, const sp_tick *tick)
{
    if (world != sp_worlds_shown(world)) {
        return;
    }
    sp_drawing_set_source(world, SP_DRAWN_ALWAYS);
    if (!sp_simulation_of(world)->stands_still && sp_count(world, &sp_door_component) > 0) {
        work_doors(world, tick);
    }
    sp_passage_advance(world);
    double darkness = sp_passage_of(world)->darkness;
    if (darkness > 0) {
        sp_vec2 size = sp_vec2_add(sp_ui_get_size(world), (sp_vec2){4, 4}); // Its softened edges lie off the screen.
        sp_color black = {0, 0, 0, darkness * darkness * (3 - 2 * darkness)};
        sp_draw_rect(world, SP_PASS_UI, (sp_vec2){-2, -2}, size, black);
    }
    sp_drawing_set_source(world, SP_DRAWN_IN_PLAY);
}
