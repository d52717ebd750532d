// The viewport's tabs for the scene and its interiors.
#include "editor/interiors/interiors.h"

#include "ecs/query.h"
#include "edit/stages.h"
#include "editor/panels.h"
#include "game/door/door.h"
#include "scene/transform.h"

static const double tab_height = 28;
static const double widest_name = 140;

void sp_interior_ask_to_open(sp_editor *editor, sp_id interior)
{
    sp_value name = interior ? sp_value_hex(&editor->arena, interior) : sp_value_text("");
    sp_editor_ask(editor, "interior.open", SP_TABLE(&editor->arena, {"interior", name}), 0);
}

static void list_tabs(const sp_document *document, sp_ids *tabs)
{
    bool has_current = document->interior == 0;
    for (size_t i = tabs->count; i-- > 0;) {
        has_current = has_current || tabs->items[i] == document->interior;
        if (!sp_stages_item(document, tabs->items[i])) {
            sp_array_erase(tabs, i, 1);
        }
    }
    if (!has_current) {
        sp_array_push(tabs, document->interior);
    }
}

static void draw_tab(sp_editor *editor, sp_id interior, const char *name, double most_width)
{
    bool is_front = interior == editor->document->interior;
    double width = fmin(sp_gui_text_width(name) + 2, most_width);
    if (sp_gui_hot_spot("##tab", (sp_vec2){width + 16, tab_height}) && !is_front) {
        sp_interior_ask_to_open(editor, interior);
    }
    sp_gui_name_item(sp_editor_format(editor, "%s view", name));
    sp_gui_tooltip(interior ? "Edit this interior" : "Edit the world outside");
    sp_gui_box box = sp_gui_item_box();
    sp_gui_draw_text((sp_vec2){box.min.x + 10, box.min.y + 6},
                     sp_gui_color(is_front || sp_gui_item_is_hovered() ? SP_TONE_TEXT : SP_TONE_DIM), name, width);
    if (is_front) {
        sp_gui_draw_box((sp_gui_box){{box.min.x + 6, box.max.y - 2}, {box.max.x - 4, box.max.y}},
                        sp_gui_color(SP_TONE_ACCENT), 0, 0);
    }
    sp_gui_same_line_after(0);
}

static bool draw_closer(void)
{
    bool is_clicked = sp_gui_hot_spot("Close interior", (sp_vec2){16, tab_height});
    sp_gui_tooltip("Close this tab. Its changes stay in the scene.");
    sp_vec2 corner = sp_gui_item_box().min;
    sp_gui_draw_text((sp_vec2){corner.x + 2, corner.y + 6},
                     sp_gui_color(sp_gui_item_is_hovered() ? SP_TONE_TEXT : SP_TONE_DIM), "\u00d7", 0);
    sp_gui_same_line_after(0);
    return is_clicked;
}

void sp_interior_draw_tabs(sp_editor *editor)
{
    const sp_document *document = editor->document;
    sp_ids *tabs = &((sp_interior_editor *)sp_editor_state(editor, &sp_interior_panel))->tabs;
    list_tabs(document, tabs);
    if (tabs->count == 0 || document->play) {
        return;
    }
    sp_vec2 corner = sp_gui_pen();
    double most_width = sp_clamp((sp_gui_room().x - 80) / (double)tabs->count - 32, 12, widest_name);
    draw_tab(editor, 0, "Outside", widest_name);
    size_t closed = tabs->count;
    for (size_t i = 0; i < tabs->count; i++) {
        sp_gui_push_number(tabs->items[i]);
        draw_tab(editor, tabs->items[i], sp_stages_name_of(sp_stages_item(document, tabs->items[i])), most_width);
        closed = draw_closer() ? i : closed;
        sp_gui_pop_id();
    }
    if (closed < tabs->count) {
        if (tabs->items[closed] == document->interior) {
            sp_interior_ask_to_open(editor, 0);
        }
        sp_array_erase(tabs, closed, 1);
    }
    sp_gui_set_pen((sp_vec2){corner.x, corner.y + tab_height});
}

void sp_interior_aim_camera(const sp_world *world, sp_editor_camera *camera)
{
    sp_query q = SP_QUERY(world, &sp_door_component);
    if (sp_query_next(&q)) {
        sp_pose door = sp_transform_world_pose(world, q.entity);
        sp_vec3 inwards = sp_quat_rotate(door.rotation, (sp_vec3){0, 0, 1});
        camera->position = sp_vec3_add(sp_vec3_add_scaled(door.position, inwards, 0.5), (sp_vec3){0, 2.7, 0});
        camera->yaw_deg = sp_degrees(atan2(-inwards.x, -inwards.z));
        camera->pitch_deg = -20;
        camera->is_flat = false;
    }
}
