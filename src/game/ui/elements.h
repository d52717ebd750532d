/// The components that a game's UI is made of (docs/ui.md). Sizes are in the units of sp_ui_fit.
#pragma once

#include "canvas/sprite.h"
#include "canvas/text.h"

/// Row by row, so that `anchor % 3` is the column.
typedef enum sp_ui_anchor {
    SP_UI_TOP_LEFT,
    SP_UI_TOP,
    SP_UI_TOP_RIGHT,
    SP_UI_LEFT,
    SP_UI_CENTER,
    SP_UI_RIGHT,
    SP_UI_BOTTOM_LEFT,
    SP_UI_BOTTOM,
    SP_UI_BOTTOM_RIGHT,
} sp_ui_anchor;

typedef struct sp_ui_element {
    sp_ui_anchor anchor;
    sp_vec2 offset, size;
    double margin;
    bool fills_width, fills_height;
    int order;
    bool disabled, focusable;
} sp_ui_element;

typedef enum sp_ui_direction {
    SP_UI_COLUMN,
    SP_UI_ROW,
    SP_UI_FREE,
} sp_ui_direction;

typedef enum sp_ui_align {
    SP_UI_START,
    SP_UI_MIDDLE,
    SP_UI_END,
    SP_UI_STRETCH,
} sp_ui_align;

typedef struct sp_ui_layout {
    sp_ui_direction direction;
    sp_vec2 padding;
    double gap;
    sp_ui_align align, justify;
} sp_ui_layout;

typedef struct sp_ui_panel {
    sp_color color;
    bool modal, background, dims;
} sp_ui_panel;

typedef enum sp_ui_text_style {
    SP_UI_BODY,
    SP_UI_MUTED,
    SP_UI_HEADING,
    SP_UI_TITLE,
} sp_ui_text_style;

typedef struct sp_ui_label {
    char *text, *font;
    sp_ui_text_style style;
    double font_size;
    sp_color color;
    sp_alignment alignment;
    bool shadow;
} sp_ui_label;

typedef struct sp_ui_image {
    char *path;
    sp_color tint;
    sp_rect region;
    double border;
    bool smooth, keeps_shape;
} sp_ui_image;

typedef struct sp_ui_bar {
    double value, max;
    sp_color color;
} sp_ui_bar;

typedef struct sp_ui_button {
    char *text;
    double font_size;
    sp_color color;
    bool primary;
} sp_ui_button;

typedef enum sp_ui_readout {
    SP_UI_NUMBER,
    SP_UI_PERCENT,
    SP_UI_NO_READOUT,
} sp_ui_readout;

typedef struct sp_ui_slider {
    char *text;
    double value, min, max, step;
    sp_ui_readout readout;
    SP_ARRAY(char *) names;
} sp_ui_slider;

typedef struct sp_ui_toggle {
    char *text;
    bool on;
    double slide; ///< How far the knob still has to go, from 0 to 1.
} sp_ui_toggle;

typedef struct sp_ui_list {
    double scroll;
} sp_ui_list;

extern const sp_component sp_ui_element_component;
extern const sp_component sp_ui_layout_component;
extern const sp_component sp_ui_panel_component;
extern const sp_component sp_ui_label_component;
extern const sp_component sp_ui_image_component;
extern const sp_component sp_ui_bar_component;
extern const sp_component sp_ui_button_component;
extern const sp_component sp_ui_slider_component;
extern const sp_component sp_ui_toggle_component;
extern const sp_component sp_ui_list_component;

/// What an element draws beyond its components, in its rectangle.
typedef struct sp_ui_painter {
    void (*paint)(sp_world *world, sp_rect rect, double opacity); ///< May be NULL.
} sp_ui_painter;

/// Unregistered.
extern const sp_component sp_ui_painter_component;

typedef struct sp_ui_theme {
    sp_color panel, control, accent, accent_text, text, muted_text, outline, backdrop;
    char *font, *bold_font;
    double font_size, corner_radius;
    bool sounds, pause_menu, frees_pointer;
} sp_ui_theme;

/// The scene's "ui" section.
extern const sp_resource sp_ui_theme_resource;

static inline const sp_ui_theme *sp_ui_theme_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_ui_theme_resource);
}
