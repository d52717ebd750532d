/// What the road, traffic, terrain and interior editors share.
#pragma once

#include "editor/inspector/form.h"
#include "editor/view_tool.h"
#include "road/line.h"

/// How near the pointer must be to a mark, in points.
#define SP_GRAB_RADIUS 11.0

/// From which a few streets fill the picture, in metres.
#define SP_MAP_HEIGHT 110.0

typedef struct sp_map_mode {
    const char *label, *tooltip;
    const char *advice; ///< What to do next.
} sp_map_mode;

/// As sp_editor_show_own, but it first widens a dock that would cut the fields' names short.
void sp_map_show_own(sp_editor *editor, void *state, int parameter);

/// Opens a panel's page. False, having said why, while the game plays or the view is flat.
bool sp_map_begin_page(sp_editor *editor);

/// Buttons in two columns, with the chosen one's advice below. Returns whether one was clicked.
bool sp_map_draw_modes(const sp_map_mode *modes, int count, int *chosen);

/// As wide as the page; or, for one of two side by side, half of that.
bool sp_map_button(const char *label, const char *tooltip, sp_gui_button_style style);
bool sp_map_half_button(const char *label, const char *tooltip, sp_gui_button_style style, bool is_first);

void sp_map_heading(const char *text);
void sp_map_number(const char *label, const char *tooltip, double *value, sp_gui_number style);

/// Some of an entity's fields, whose names end in NULL.
void sp_map_draw_fields(sp_editor *editor, sp_form_memory *memory, sp_entity entity, const sp_component *component,
                        const char *const *names);

/// Lifts the camera over what it looks at. With `only_if_low`, one that is high enough stays.
void sp_map_look_down(sp_editor *editor, double height, bool only_if_low);

void sp_map_draw_look_button(sp_editor *editor);

/// The ground under the pointer: terrain, or else what stands there, or else y = 0. False for the sky.
bool sp_map_find_ground(sp_editor *editor, const sp_view_hand *hand, sp_vec3 *place);

/// Takes a key from the editor's shortcuts, if it is pressed.
bool sp_map_take_key(sp_editor *editor, const char *chord);

/// Whether a place is in the picture, and within reach of the pointer.
bool sp_map_is_under_pointer(const sp_view_hand *hand, sp_vec3 place);

void sp_map_draw_line(const sp_sight *sight, const sp_line *line, sp_color color, double thickness);
void sp_map_draw_arrow(const sp_sight *sight, sp_vec3 from, sp_vec3 to, sp_color color, double thickness);

/// A disc; or, with a thickness, a ring. `name`, which may be NULL, is for the widget map.
void sp_map_draw_dot(const sp_sight *sight, sp_vec3 place, double radius, sp_color color, double thickness,
                     const char *name);

/// An upright box on its foot, turned about Y.
void sp_map_draw_box(const sp_sight *sight, sp_vec3 foot, sp_vec3 size, double yaw, sp_color color);

/// Beside the pointer.
void sp_map_draw_hint(const sp_view_hand *hand, const char *text);

static inline sp_color sp_map_faded(sp_color color, double alpha)
{
    return (sp_color){color.r, color.g, color.b, alpha};
}
