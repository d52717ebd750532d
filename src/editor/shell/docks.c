// The four docks, their tabs, and the bars between them.
#include "editor/shell/shell.h"

#include <string.h>

static const double gap = 4;
static const double tab_height = 30;
static const double closer_width = 16;
static const double least_dock = 120;
static const double least_middle = 160;

static sp_open_panel *front_of(const sp_editor *editor, sp_dock dock)
{
    sp_open_panel *front = NULL;
    SP_EACH (sp_open_panel, open, &editor->panels) {
        if (open->panel->dock == dock &&
            (!front || strcmp(open->panel->name, sp_or_empty(editor->settings.tabs[dock])) == 0)) {
            front = open;
        }
    }
    return front;
}

bool sp_editor_is_in_front(const sp_editor *editor, const sp_panel *panel)
{
    const sp_open_panel *front = panel->dock != SP_DOCK_NONE ? front_of(editor, panel->dock) : NULL;
    return front && front->panel == panel;
}

void sp_editor_show(sp_editor *editor, const sp_panel *panel)
{
    if (panel->dock == SP_DOCK_NONE) {
        return;
    }
    const sp_open_panel *front = front_of(editor, panel->dock);
    uint64_t last_turn = 1;
    SP_EACH (sp_open_panel, open, &editor->panels) {
        open->turn += open == front && open->turn == 0; // It was in front when the editor started.
        last_turn = open->turn > last_turn ? open->turn : last_turn;
    }
    SP_EACH (sp_open_panel, open, &editor->panels) {
        if (open->panel == panel) {
            open->turn = last_turn + 1;
        } else if (panel->is_specialist && open->panel->dock == panel->dock && panel->dock != SP_DOCK_MIDDLE) {
            open->turn = 0;
        }
    }
    free(editor->settings.tabs[panel->dock]);
    editor->settings.tabs[panel->dock] = sp_strdup(panel->name);
}

void sp_editor_show_own(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    SP_EACH (const sp_open_panel, open, &editor->panels) {
        if (open->state == state) {
            sp_editor_show(editor, open->panel);
        }
    }
}

static void draw_closer(sp_editor *editor, sp_open_panel *open)
{
    if (sp_gui_hot_spot(sp_editor_format(editor, "Close %s", open->panel->name), (sp_vec2){closer_width, tab_height})) {
        open->turn = 0;
        if (sp_editor_is_in_front(editor, open->panel)) {
            free(editor->settings.tabs[open->panel->dock]);
            editor->settings.tabs[open->panel->dock] = NULL;
        }
    }
    sp_gui_tooltip("Close this editor");
    sp_vec2 corner = sp_gui_item_box().min;
    sp_gui_draw_text((sp_vec2){corner.x + 2, corner.y + 7},
                     sp_gui_color(sp_gui_item_is_hovered() ? SP_TONE_TEXT : SP_TONE_DIM), "\u00d7", 0);
    sp_gui_same_line_after(0);
}

static const char *title_of(sp_editor *editor, const sp_panel *panel)
{
    return sp_editor_format(editor, "%s  %s", panel->icon, panel->name);
}

static void draw_tab(sp_editor *editor, const sp_panel *panel, bool is_front, bool is_short)
{
    const char *text = is_short ? panel->icon : title_of(editor, panel);
    sp_gui_tone badge_tone = SP_TONE_TEXT;
    const char *badge = panel->badge && !is_front ? panel->badge(editor, &badge_tone) : NULL;
    double width = sp_gui_text_width(text) + 20;
    if (sp_gui_hot_spot(sp_editor_format(editor, "%s tab", panel->name),
                        (sp_vec2){width + (badge ? sp_gui_text_width(badge) + 6 : 0), tab_height})) {
        sp_editor_show(editor, panel);
    }
    sp_gui_tooltip(is_short ? panel->name : NULL);
    sp_gui_box box = sp_gui_item_box();
    sp_gui_tone tone = is_front || sp_gui_item_is_hovered() ? SP_TONE_TEXT : SP_TONE_DIM;
    sp_gui_draw_text((sp_vec2){box.min.x + 9, box.min.y + 7}, sp_gui_color(tone), text, 0);
    if (badge) {
        sp_gui_draw_text((sp_vec2){box.min.x + width - 4, box.min.y + 7}, sp_gui_color(badge_tone), badge, 0);
        sp_gui_name_item(sp_editor_format(editor, "%s badge %s", panel->name, badge));
    }
    if (is_front) {
        sp_gui_draw_box((sp_gui_box){{box.min.x + 8, box.max.y - 2}, {box.max.x - 8, box.max.y}},
                        sp_gui_color(SP_TONE_ACCENT), 1, 0);
    }
    sp_gui_same_line_after(0);
}

static bool has_tab(const sp_open_panel *open, const sp_open_panel *front)
{
    return open->panel->dock == front->panel->dock && (!open->panel->is_specialist || open->turn > 0 || open == front);
}

/// Where they do not all fit, the specialists that are behind show only their icons.
static void draw_tabs(sp_editor *editor, const sp_open_panel *front, double room)
{
    SP_EACH (const sp_open_panel, open, &editor->panels) {
        if (has_tab(open, front)) {
            room -= sp_gui_text_width(title_of(editor, open->panel)) + 20 + closer_width * open->panel->is_specialist;
        }
    }
    SP_EACH (sp_open_panel, open, &editor->panels) {
        if (!has_tab(open, front)) {
            continue;
        }
        bool is_short = room < 0 && open != front && open->panel->is_specialist;
        draw_tab(editor, open->panel, open == front, is_short);
        if (open->panel->is_specialist && !is_short) {
            draw_closer(editor, open);
        }
    }
}

static void draw_dock(sp_editor *editor, sp_dock dock, sp_vec2 corner, sp_vec2 size)
{
    sp_open_panel *front = front_of(editor, dock);
    sp_gui_set_pen(corner);
    if (!front || size.x < 1 || size.y < 1 ||
        !sp_gui_begin_area(sp_editor_format(editor, "dock %d", dock), size, SP_AREA_FILLED | SP_AREA_STILL)) {
        return;
    }
    draw_tabs(editor, front, size.x);
    sp_gui_draw_box((sp_gui_box){{corner.x, corner.y + tab_height}, {corner.x + size.x, corner.y + tab_height + 1}},
                    sp_gui_color(SP_TONE_BACKDROP), 0, 0);
    sp_gui_set_pen((sp_vec2){corner.x, corner.y + tab_height + 1});
    front->was_drawn = sp_gui_begin_area(front->panel->name, (sp_vec2){0}, SP_AREA_STILL);
    if (front->was_drawn) {
        front->panel->draw(editor, front->state);
        sp_gui_end_area();
    }
    sp_gui_end_area();
}

/// Returns whether it is being dragged.
static bool draw_bar(const char *label, sp_vec2 corner, sp_vec2 size)
{
    sp_gui_set_pen(corner);
    sp_gui_hot_spot(label, size);
    if (sp_gui_item_is_hovered() || sp_gui_item_is_active()) {
        sp_gui_set_cursor(size.x < size.y ? SP_CURSOR_ACROSS : SP_CURSOR_UP_AND_DOWN);
        sp_gui_draw_box(sp_gui_item_box(), sp_gui_color(sp_gui_item_is_active() ? SP_TONE_ACCENT : SP_TONE_RAISED), 2,
                        0);
    }
    return sp_gui_item_is_active() && sp_gui_mouse_dragged(0);
}

/// A small window squeezes a dock, and leaves the size that is remembered alone.
static double fitted(double wanted, double most)
{
    return floor(fmax(fmin(fmax(wanted, least_dock), most), 1));
}

void sp_docks_draw(sp_editor *editor, sp_vec2 size)
{
    sp_editor_settings *settings = &editor->settings;
    sp_vec2 at = sp_gui_pen();
    if (editor->middle_fills_window) {
        editor->middle_fills_window = false;
        draw_dock(editor, SP_DOCK_MIDDLE, at, size);
        sp_gui_set_pen((sp_vec2){at.x, at.y + size.y});
        return;
    }
    double right = fitted(settings->right, (size.x - least_middle) * 0.55);
    double left = fitted(settings->left, size.x - least_middle - right);
    double bottom = fitted(settings->bottom, size.y - least_middle);
    double width = size.x - right - gap;
    double height = size.y - bottom - gap;
    draw_dock(editor, SP_DOCK_LEFT, at, (sp_vec2){left, height});
    draw_dock(editor, SP_DOCK_MIDDLE, (sp_vec2){at.x + left + gap, at.y}, (sp_vec2){width - left - gap, height});
    draw_dock(editor, SP_DOCK_BOTTOM, (sp_vec2){at.x, at.y + height + gap}, (sp_vec2){width, bottom});
    draw_dock(editor, SP_DOCK_RIGHT, (sp_vec2){at.x + width + gap, at.y}, (sp_vec2){right, size.y});

    sp_vec2 mouse = sp_gui_mouse();
    if (draw_bar("Left bar", (sp_vec2){at.x + left, at.y}, (sp_vec2){gap, height})) {
        settings->left = sp_clamp(mouse.x - at.x - gap / 2, least_dock, size.x);
    }
    if (draw_bar("Right bar", (sp_vec2){at.x + width, at.y}, (sp_vec2){gap, size.y})) {
        settings->right = sp_clamp(at.x + size.x - mouse.x - gap / 2, least_dock, size.x);
    }
    if (draw_bar("Bottom bar", (sp_vec2){at.x, at.y + height}, (sp_vec2){width, gap})) {
        settings->bottom = sp_clamp(at.y + size.y - mouse.y - gap / 2, least_dock, size.y);
    }
    sp_gui_set_pen((sp_vec2){at.x, at.y + size.y});
}
