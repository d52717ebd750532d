/// Dear ImGui, in C. Only this folder sees it, and this folder knows nothing of the editor.
///
/// Lengths are in points, which the scale turns into pixels. A `label` is also the widget's id, and is shown up to any
/// "##", so users' text goes only where a parameter is called `text`. Each `begin` that returns true needs its `end`.
/// With SPRAWL_WIDGET_MAP set, each frame writes the labelled widgets' places to that file, for tests to click by.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "editor/ui/icons.h"
#include "platform/desk.h"

typedef struct sp_gui sp_gui;

typedef struct sp_gui_box {
    sp_vec2 min, max;
} sp_gui_box;

typedef enum sp_gui_tone {
    SP_TONE_TEXT,
    SP_TONE_DIM,
    SP_TONE_ACCENT,
    SP_TONE_GOOD,
    SP_TONE_WARNING,
    SP_TONE_ERROR,
    SP_TONE_X,
    SP_TONE_Y,
    SP_TONE_Z,
    SP_TONE_BACKDROP, ///< Between panels.
    SP_TONE_PANEL,
    SP_TONE_RAISED,
    SP_TONE_FIELD,
} sp_gui_tone;

typedef enum sp_gui_font {
    SP_FONT_BODY,
    SP_FONT_BOLD,
    SP_FONT_TITLE,
    SP_FONT_CODE,
} sp_gui_font;

sp_color sp_gui_color(sp_gui_tone tone);

// Frames. There is one at a time in a process.

sp_gui *sp_gui_create(sp_window *window);
void sp_gui_destroy(sp_gui *gui);

/// Pixels a point. It takes effect in the next frame.
void sp_gui_set_scale(sp_gui *gui, double scale);
double sp_gui_scale(void);

/// Queues an event, and takes over its text. A frame is shown one change of a key or button, so none is lost.
void sp_gui_hear(sp_gui *gui, const sp_desk_event *event);
bool sp_gui_has_backlog(const sp_gui *gui);

/// Whether a key or button is down, so that frames should keep coming.
bool sp_gui_is_busy(void);

/// Everything goes between these two. The window is filled with one blank area, which may have a menu bar.
void sp_gui_begin_frame(sp_gui *gui, bool has_menu_bar);
void sp_gui_end_frame(sp_gui *gui);

/// Draws the last frame in the window's framebuffer.
void sp_gui_draw(sp_gui *gui);

// Input.

/// A chord such as "Ctrl+Shift+Z" or "PageUp". All of these are false while a text field has the keyboard.
bool sp_gui_shortcut(const char *chord, bool repeats);
bool sp_gui_key_held(const char *name); ///< By its place on the keyboard, and whatever else is held.

/// The same whatever has the keyboard, for a field's own arrows and Escape.
bool sp_gui_key_pressed(const char *name);

int sp_gui_count_keys_held(void);

/// Whether events are still queued, so that this frame shows the past.
bool sp_gui_is_behind(void);

/// Forgets the keys, the buttons and the pointer, whose events are about to go elsewhere.
void sp_gui_let_go(sp_gui *gui);

bool sp_gui_ctrl(void);
bool sp_gui_shift(void);
bool sp_gui_alt(void);
bool sp_gui_is_typing(void);

/// Before any widget: if this chord is pressed while a field has the keyboard, that is left, and the chord then counts.
void sp_gui_leave_field_on(const char *chord);

double sp_gui_frame_seconds(void);

/// Buttons are numbered as in sp_desk_event.
sp_vec2 sp_gui_mouse(void);
sp_vec2 sp_gui_mouse_motion(void);
double sp_gui_wheel(void);
bool sp_gui_mouse_down(int button);
bool sp_gui_mouse_pressed(int button);
bool sp_gui_mouse_released(int button);
bool sp_gui_mouse_double_clicked(void);
bool sp_gui_mouse_dragged(int button); ///< It has moved far since it went down; true on its release too.
void sp_gui_set_cursor(sp_cursor cursor);

// Layout.

typedef enum sp_gui_area_flag {
    SP_AREA_PADDED = 1 << 0,
    SP_AREA_FILLED = 1 << 1, ///< In the panels' colour.
    SP_AREA_STILL = 1 << 2,  ///< It does not scroll.
} sp_gui_area_flag;

/// A part that clips and scrolls. A size of 0 or less leaves that much of the room.
bool sp_gui_begin_area(const char *label, sp_vec2 size, unsigned flags);
void sp_gui_end_area(void);
bool sp_gui_area_is_hovered(void);
bool sp_gui_area_is_focused(void);
double sp_gui_scroll(void);
double sp_gui_scroll_limit(void);
void sp_gui_set_scroll(double y);
void sp_gui_scroll_to_item(void); ///< If the last widget is out of sight.

/// Where the next widget goes, in the window; and how much room is left from there.
sp_vec2 sp_gui_pen(void);
void sp_gui_set_pen(sp_vec2 place);
sp_vec2 sp_gui_room(void);

void sp_gui_same_line(void);
void sp_gui_same_line_after(double gap);
void sp_gui_space(sp_vec2 size);
void sp_gui_separator(void);
void sp_gui_indent(double by);
void sp_gui_next_width(double width); ///< Below 0, it leaves that much.
double sp_gui_row_height(void);       ///< Of a button.
double sp_gui_text_width(const char *text);

void sp_gui_push_id(const char *text);
void sp_gui_push_number(uint64_t number);
void sp_gui_pop_id(void);
void sp_gui_push_font(sp_gui_font font);
void sp_gui_pop_font(void);
void sp_gui_push_disabled(bool disabled);
void sp_gui_pop_disabled(void);

/// For a long list of rows of one height: takes up its room, and says which are in sight. The caller then sets the pen
/// for each of those, from the top that this returns.
sp_vec2 sp_gui_rows(size_t count, double height, size_t *first, size_t *end);

// Widgets. Those that edit return true when they have changed the value.

void sp_gui_text(sp_gui_tone tone, const char *text);
void sp_gui_paragraph(sp_gui_tone tone, const char *text);

/// Text on a button's baseline that takes `width`, and is cut short to fit.
void sp_gui_caption(sp_gui_tone tone, const char *text, double width);

typedef enum sp_gui_button_style {
    SP_BUTTON_PLAIN,
    SP_BUTTON_FLAT,
    SP_BUTTON_PRIMARY, ///< Also one that is switched on.
} sp_gui_button_style;

/// A width of 0 fits the label; below 0, it leaves that much.
bool sp_gui_button(const char *label, sp_gui_button_style style, double width);
bool sp_gui_tool(const char *icon, const char *label, bool is_on); ///< The label is its tooltip.
bool sp_gui_checkbox(const char *label, bool *value);

typedef struct sp_gui_number {
    double min, max; ///< Both 0 for no limit.
    double speed;    ///< For each point that it is dragged.
    const char *unit;
    bool is_whole, is_slider;
    bool is_mixed; ///< It stands for values that differ: it shows a dash, and any number that is typed is a change.
} sp_gui_number;

/// It is dragged; or clicked, and then typed in, and takes effect on Enter or on leaving it.
bool sp_gui_number_field(const char *label, double *value, const sp_gui_number *style);
bool sp_gui_color_field(const char *label, sp_color *color);

typedef enum sp_gui_typing {
    SP_TYPING_NONE,
    SP_TYPING_CHANGED,
    SP_TYPING_ENTERED, ///< With Enter.
    SP_TYPING_LEFT,    ///< In another way; after Escape, the text is as it was.
} sp_gui_typing;

/// `text` is the caller's, and may be NULL; it is reallocated as need be. `hint` shows while it is empty.
/// With more than one line, Ctrl+Enter enters it.
sp_gui_typing sp_gui_text_field(const char *label, char **text, const char *hint, int lines);

/// Gives the keyboard to the next field.
void sp_gui_focus_next(void);

/// A row of a list or a menu; `hint`, which may be NULL, is dim and on the right.
bool sp_gui_choice(const char *text, const char *hint, bool is_chosen);
bool sp_gui_row(const char *text, bool is_chosen); ///< The same, but it leaves its popup open.
bool sp_gui_begin_combo(const char *label, const char *text);
void sp_gui_end_combo(void);

/// A bar that opens and closes; other widgets may be put over its right end. Returns whether it is open.
bool sp_gui_header(const char *text, bool starts_open);
bool sp_gui_fold(const char *text, double width); ///< The same with no bar, which starts closed.

/// A box that shows nothing, and takes any button. Returns true when the left one has clicked it.
bool sp_gui_hot_spot(const char *label, sp_vec2 size);

/// Of the last widget.
sp_gui_box sp_gui_item_box(void);
bool sp_gui_item_is_hovered(void);
bool sp_gui_item_is_active(void);
void sp_gui_tooltip(const char *text);   ///< Once the pointer has rested on it.
void sp_gui_name_item(const char *text); ///< For the widget map.

/// The same for something that is only drawn.
void sp_gui_name_point(const char *text, sp_vec2 point);

// Menus and popups.

bool sp_gui_begin_menu_bar(void);
void sp_gui_end_menu_bar(void);
bool sp_gui_begin_menu(const char *label);
void sp_gui_end_menu(void);
bool sp_gui_menu_item(const char *label, const char *shortcut, bool is_checked, bool is_enabled);

void sp_gui_open_popup(const char *label);
bool sp_gui_begin_popup(const char *label, double width); ///< At the pointer; a width of 0 fits it.
bool sp_gui_begin_context_menu(const char *label);        ///< Opened by a right click on the last widget.

/// In the middle, with all else out of reach; the label is its heading. An axis that is 0 fits what it holds.
bool sp_gui_begin_dialog(const char *label, sp_vec2 size);
void sp_gui_end_popup(void);
void sp_gui_close_popup(void);
bool sp_gui_has_popup(void);
bool sp_gui_popup_is_new(void); ///< In its first frame.

// Dragging and dropping, from and on to the last widget.

/// `kind` is at most 32 bytes. `text` is shown by the pointer.
void sp_gui_drag_source(const char *kind, const void *bytes, size_t size, const char *text);

/// What is being dragged over the widget, if it is of that kind; otherwise NULL. `is_dropped` is set on the release.
const void *sp_gui_drop_target(const char *kind, bool *is_dropped);

// Drawing in the current area, in the window's points.

void sp_gui_draw_line(sp_vec2 from, sp_vec2 to, sp_color color, double thickness);
void sp_gui_draw_box(sp_gui_box box, sp_color color, double rounding, double thickness); ///< A thickness of 0 fills it.
void sp_gui_draw_circle(sp_vec2 centre, double radius, sp_color color, double thickness);
void sp_gui_draw_polygon(const sp_vec2 *points, size_t count, sp_color color, double thickness); ///< Convex.
void sp_gui_draw_path(const sp_vec2 *points, size_t count, sp_color color, double thickness);
void sp_gui_draw_text(sp_vec2 corner, sp_color color, const char *text, double width); ///< A width of 0 has no limit.

/// `texture` is an OpenGL name. What a renderer has drawn has its rows from the bottom.
void sp_gui_draw_image(sp_gui_box box, unsigned texture, bool is_from_bottom);

#ifdef __cplusplus
}
#endif
