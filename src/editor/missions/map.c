// The panel that shows the map from above, for zones and gangs' territories.
#include "editor/missions/map.h"

#include "editor/panels.h"
#include "scene/transform.h"

static const double side_width = 204;
static const double least_scale = 0.005;
static const double most_scale = 40;

static void cancel(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    sp_document_cancel_gesture(editor->document, ((sp_map_editor *)state)->gesture);
}

static void steer(sp_map_editor *map)
{
    if (map->is_hovered && sp_gui_wheel() != 0) {
        sp_vec2 pinned = sp_map_to_world(map, sp_gui_mouse());
        map->scale = sp_clamp(map->scale * pow(1.25, sp_gui_wheel()), least_scale, most_scale);
        map->centre = sp_vec2_add(map->centre, sp_vec2_sub(pinned, sp_map_to_world(map, sp_gui_mouse())));
    }
    if (map->is_panning) {
        map->centre = sp_vec2_add_scaled(map->centre, sp_gui_mouse_motion(), -1 / map->scale);
    }
    map->is_panning = (map->is_panning && (sp_gui_mouse_down(1) || sp_gui_mouse_down(2))) ||
                      (map->is_hovered && (sp_gui_mouse_pressed(1) || sp_gui_mouse_pressed(2)));
    map->centre.x = sp_clamp(map->centre.x, -SP_WORLD_LIMIT, SP_WORLD_LIMIT);
    map->centre.y = sp_clamp(map->centre.y, -SP_WORLD_LIMIT, SP_WORLD_LIMIT);
}

static void work(sp_editor *editor, sp_map_editor *map)
{
    if (map->is_hovered && sp_gui_mouse_pressed(0)) {
        map->is_held = true;
        map->start = map->last = sp_map_to_world(map, sp_gui_mouse());
        map->gesture = sp_document_new_gesture(editor->document);
    }
    bool escapes = (map->is_held || map->draws_zone) && sp_gui_key_pressed("Escape");
    editor->holds_shortcuts = editor->holds_shortcuts || map->is_held || escapes;
    if (escapes && map->is_held) {
        sp_editor_later(editor, cancel, map, 0);
    }
    map->is_held = map->is_held && !escapes;
    map->draws_zone = map->draws_zone && !escapes;
    (map->paints ? sp_territories_work : sp_zones_work)(editor, map);
    map->is_held = map->is_held && sp_gui_mouse_down(0);
}

static void draw_map(sp_editor *editor, sp_map_editor *map)
{
    const sp_world *world = editor->document->world;
    sp_gui_hot_spot("Map picture", sp_gui_room());
    map->box = sp_gui_item_box();
    map->is_hovered = sp_gui_item_is_hovered();
    if (map->scale == 0) {
        sp_map_fit(map, world);
    }
    steer(map);
    sp_map_draw_ground(map, world);
    sp_territories_draw(map, world);
    sp_zones_draw(editor, map);
    sp_map_draw_signs(editor, map);
    work(editor, map);
}

static void draw_side(sp_editor *editor, sp_map_editor *map)
{
    double width = (sp_gui_room().x - sp_gui_row_height() - 6) / 2;
    if (sp_form_button("Zones", "Draw named zones", map->paints ? SP_BUTTON_PLAIN : SP_BUTTON_PRIMARY, width)) {
        map->paints = false;
    }
    sp_gui_same_line_after(2);
    if (sp_form_button("Gangs", "Paint gangs' territories", map->paints ? SP_BUTTON_PRIMARY : SP_BUTTON_PLAIN, width)) {
        map->paints = true;
    }
    sp_gui_same_line_after(4);
    if (sp_gui_tool(SP_ICON_SCALE, "Show the whole map. The wheel zooms, and a right drag pans.", false)) {
        map->scale = 0;
    }
    sp_gui_separator();
    (map->paints ? sp_territories_draw_side : sp_zones_draw_side)(editor, map);
}

static void draw(sp_editor *editor, void *state)
{
    if (editor->document->interior != 0) {
        sp_gui_draw_text(sp_vec2_add(sp_gui_pen(), (sp_vec2){10, 10}), sp_gui_color(SP_TONE_DIM),
                         "Zones and gangs belong to the exterior. Go to the Outside tab first.", sp_gui_room().x - 20);
        return;
    }
    if (sp_gui_begin_area("side", (sp_vec2){side_width, 0}, SP_AREA_PADDED)) {
        draw_side(editor, state);
        sp_gui_end_area();
    }
    sp_gui_same_line_after(0);
    if (sp_gui_begin_area("map", (sp_vec2){0}, SP_AREA_STILL)) {
        draw_map(editor, state);
        sp_gui_end_area();
    }
}

/// A drag does not outlast its tab, which Play sends to the back.
static void update(sp_editor *editor, void *state)
{
    sp_map_editor *map = state;
    map->is_held = map->is_held && sp_editor_is_in_front(editor, &sp_map_panel);
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    sp_form_memory_deinit(&((sp_map_editor *)state)->memory);
}

static const sp_editor_action actions[] = {{"Tools", "Zone and Gang Map", .run = sp_editor_show_own}, {0}};

const sp_panel sp_map_panel = {
    "Zones and Gangs",     SP_ICON_GLOBE, SP_DOCK_MIDDLE,   .state.size = sizeof(sp_map_editor),
    .deinit = deinit,      .draw = draw,  .update = update, .actions = actions,
    .is_specialist = true,
};
