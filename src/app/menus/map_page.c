#include "app/menus/map_page.h"

#include <sprawl/canvas.h>

#include "app/menus/build.h"
#include "canvas/canvas.h"
#include "ecs/worlds.h"
#include "game/minimap/minimap.h"
#include "terrain/terrain.h"

/// In the units of the UI.
#define PAN_SPEED 520.0 // A second.
#define DRAG_SLACK 5.0
#define PICK_RADIUS 14.0

/// In units to a metre.
#define FIRST_SCALE 0.7
#define CLOSEST_SCALE 4.0

#define WHEEL_STEP 1.25
#define ZOOM_RATE 1.6 // Doublings a second.

typedef struct map_page {
    sp_entity panel, sheet;
    sp_map_view view;
    sp_vec2 least, most; ///< Its middle stays between these.
    double dragged;      ///< Since the button went down; below 0 if that was not on the map.
} map_page;

static const map_page no_page = {0};
static const sp_resource page_resource = {.type = {.size = sizeof(map_page), .defaults = &no_page}};

bool sp_map_page_is_open(const sp_world *world)
{
    return sp_world_is_alive(world, ((const map_page *)sp_resource_get(world, &page_resource))->panel);
}

static sp_vec2 middle_of(sp_rect rect)
{
    return (sp_vec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

/// With the sights that keys and sticks aim.
static void paint(sp_world *world, sp_rect rect, double opacity)
{
    sp_minimap_paint_map(world, rect, &((const map_page *)sp_resource_get(world, &page_resource))->view);
    sp_vec2 out = {1, 0};
    for (int i = 0; i < 4; i++, out = sp_vec2_right(out)) {
        sp_draw_line(world, SP_PASS_UI, sp_vec2_add_scaled(middle_of(rect), out, 14),
                     sp_vec2_add_scaled(middle_of(rect), out, 26), 2, (sp_color){1, 1, 1, 0.85 * opacity});
    }
}

void sp_map_page_open(sp_world *world)
{
    map_page *page = sp_resource_modify(world, &page_resource);
    *page = (map_page){.view = {sp_on_plan(sp_minimap_player_position(world)), FIRST_SCALE}, .dragged = -1};
    sp_minimap_find_extent(world, &page->least, &page->most);
    page->panel = sp_menu_add_panel(world, "Map", (sp_vec2){0});
    sp_ui_element *frame = sp_menu_element(world, page->panel);
    frame->fills_width = frame->fills_height = true;
    frame->margin = 24;
    ((sp_ui_layout *)sp_modify(world, page->panel, &sp_ui_layout_component))->padding = (sp_vec2){12, 12};
    page->sheet = sp_menu_add(world, page->panel, "Sheet", &sp_ui_element_component, NULL);
    sp_menu_element(world, page->sheet)->fills_height = true;
    sp_add(world, page->sheet, &sp_ui_painter_component, &(sp_ui_painter){paint});
    sp_menu_add_label(world, page->panel,
                      "Move: drag, arrows or stick      Zoom: wheel, Q and E or triggers      "
                      "Waypoint: click, Enter or A      Close: Escape or B",
                      SP_UI_MUTED, SP_ALIGN_CENTER);
}

void sp_map_page_close(sp_world *world)
{
    sp_world_delete_entity(world, ((const map_page *)sp_resource_get(world, &page_resource))->panel);
}

/// `offset` is from the middle of the sheet.
static sp_vec2 point_at(const map_page *page, sp_vec2 offset)
{
    return sp_vec2_add_scaled(page->view.centre, offset, 1 / page->view.scale);
}

/// Keeps what is at `offset` in its place.
static void zoom(map_page *page, sp_vec2 size, sp_vec2 offset, double factor)
{
    sp_vec2 extent = sp_vec2_sub(page->most, page->least);
    double furthest = fmin(0.8 * fmin(size.x / extent.x, size.y / extent.y), FIRST_SCALE);
    sp_vec2 held = point_at(page, offset);
    page->view.scale = sp_clamp(page->view.scale * factor, furthest, CLOSEST_SCALE);
    page->view.centre = sp_vec2_add_scaled(held, offset, -1 / page->view.scale);
}

static void toggle_waypoint(sp_world *world, const map_page *page, sp_vec2 offset)
{
    sp_vec2 point = point_at(page, offset);
    sp_vec3 waypoint;
    if (sp_minimap_get_waypoint(world, &waypoint) &&
        sp_vec2_distance(sp_on_plan(waypoint), point) * page->view.scale < PICK_RADIUS) {
        sp_minimap_clear_waypoint(world);
        sp_ui_play(world, "builtin:ui_back");
        return;
    }
    double ground = sp_minimap_player_position(world).y;
    sp_terrain_height_at(sp_worlds_exterior(world), point, &ground);
    sp_minimap_set_waypoint(world, sp_at_height(point, ground));
    sp_ui_play(world, "builtin:ui_accept");
}

static void follow_pointer(sp_game *game, map_page *page, sp_rect rect)
{
    const sp_input *input = &game->given_input;
    const sp_input *before = &game->previous_given_input;
    sp_fit fit = sp_ui_fit(game->world, sp_display_of(game->world)->window);
    sp_vec2 offset = sp_vec2_sub(sp_fit_from_window(&fit, input->pointer_px), middle_of(rect));
    sp_vec2 move = sp_vec2_scale(sp_vec2_sub(input->pointer_px, before->pointer_px), 1 / fit.scale);
    bool is_over = fabs(offset.x) < rect.width / 2 && fabs(offset.y) < rect.height / 2;
    if (sp_input_pressed(input, before, SP_ACTION_MENU_CLICK)) {
        page->dragged = is_over ? 0 : -1;
    } else if (page->dragged >= 0 && sp_input_held(input, SP_ACTION_MENU_CLICK)) {
        page->dragged += sp_vec2_length(move);
        page->view.centre = point_at(page, sp_vec2_scale(move, -1));
    } else if (page->dragged >= 0) {
        if (page->dragged < DRAG_SLACK) {
            toggle_waypoint(game->world, page, offset);
        }
        page->dragged = -1;
    }
    zoom(page, (sp_vec2){rect.width, rect.height}, is_over ? offset : (sp_vec2){0},
         pow(WHEEL_STEP, input->actions[SP_ACTION_MENU_WHEEL]));
}

static void follow_keys(sp_game *game, map_page *page, sp_rect rect)
{
    const double *actions = game->given_input.actions;
    sp_vec2 pan = {actions[SP_ACTION_MENU_RIGHT] - actions[SP_ACTION_MENU_LEFT],
                   actions[SP_ACTION_MENU_DOWN] - actions[SP_ACTION_MENU_UP]};
    page->view.centre = point_at(page, sp_vec2_scale(pan, PAN_SPEED * SP_TICK_SECONDS));
    // The pedals' keys move the map. Only their triggers zoom it.
    double closer = pan.y == 0 ? actions[SP_ACTION_THROTTLE] - actions[SP_ACTION_BRAKE] : 0;
    closer += actions[SP_ACTION_INTERACT] - (pan.x == 0 ? actions[SP_ACTION_PREVIOUS_WEAPON] : 0);
    zoom(page, (sp_vec2){rect.width, rect.height}, (sp_vec2){0}, exp2(closer * ZOOM_RATE * SP_TICK_SECONDS));
    if (sp_input_pressed(&game->given_input, &game->previous_given_input, SP_ACTION_MENU_ACCEPT)) {
        toggle_waypoint(game->world, page, (sp_vec2){0});
    }
}

bool sp_map_page_respond(sp_game *game)
{
    map_page *page = sp_resource_modify(game->world, &page_resource);
    sp_vec2 corner;
    sp_vec2 size;
    if (sp_ui_get_rect(game->world, page->sheet, &corner, &size) && size.x > 0 && size.y > 0) {
        sp_rect rect = {corner.x, corner.y, size.x, size.y};
        follow_pointer(game, page, rect);
        follow_keys(game, page, rect);
        page->view.centre = (sp_vec2){sp_clamp(page->view.centre.x, page->least.x, page->most.x),
                                      sp_clamp(page->view.centre.y, page->least.y, page->most.y)};
    }
    return !sp_ui_was_backed_out_of(game->world, page->panel) &&
           !sp_input_pressed(&game->given_input, &game->previous_given_input, SP_ACTION_MAP);
}
