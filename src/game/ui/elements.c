#include "game/ui/elements.h"

#define LARGEST 1e5
#define LENGTH SP_RANGE(0, LARGEST)
#define AMOUNT SP_RANGE(-1e12, 1e12)
#define SHOWN .flags = SP_FIELD_MENDS
#define FONT_SIZE .doc = "0 is the theme's.", SP_RANGE(0, 1000)
#define PLACED .category = "UI", .needs = needs_element

static const char *const anchor_names[] = {
    "TOP_LEFT", "TOP", "TOP_RIGHT", "LEFT", "CENTER", "RIGHT", "BOTTOM_LEFT", "BOTTOM", "BOTTOM_RIGHT", NULL,
};

static const sp_field element_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_ui_element, anchor, "Anchor", .names = anchor_names,
                .doc = "The part of its parent, or of the screen, that it keeps to. A row or column overrides it."),
    SP_FIELD(sp_ui_element, offset, "Offset", .doc = "Moves it right and down from there.",
             SP_RANGE(-LARGEST, LARGEST)),
    SP_FIELD(sp_ui_element, size, "Size", .doc = "A side that is 0 fits what it holds.", LENGTH),
    SP_FIELD(sp_ui_element, margin, "Margin", .doc = "Room that is kept on each side of it.", LENGTH),
    SP_FIELD(sp_ui_element, fills_width, "FillWidth",
             .doc = "As wide as its parent; in a row, a share of what is left."),
    SP_FIELD(sp_ui_element, fills_height, "FillHeight", .doc = "The same downwards."),
    SP_FIELD(sp_ui_element, order, "Order", .doc = "Among siblings, a higher one comes later, and so lies on top.",
             SP_RANGE(-1000000, 1000000)),
    SP_FIELD(sp_ui_element, disabled, "Disabled", .doc = "It and its descendants are faint, and cannot be worked."),
    SP_FIELD(sp_ui_element, focusable, "Focusable",
             .doc = "If false, it and its descendants answer only to the pointer, and leave the keys to the game."),
};

static const sp_ui_element element_defaults = {.anchor = SP_UI_CENTER, .focusable = true};

const sp_component sp_ui_element_component = {
    .type = SP_TYPE(sp_ui_element, "UIElement", element_fields, .defaults = &element_defaults,
                    .doc = "Where a part of the UI lies. Every other UI component brings one."),
    .category = "UI",
};

static const sp_need needs_element[] = {{&sp_ui_element_component, NULL}, {0}};

static const char *const direction_names[] = {"COLUMN", "ROW", "FREE", NULL};
static const char *const align_names[] = {"START", "CENTER", "END", "STRETCH", NULL};
static const char *const justify_names[] = {"START", "CENTER", "END", "SPREAD", NULL};

static const sp_field layout_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_ui_layout, direction, "Direction", .names = direction_names,
                .doc = "How its children follow each other. FREE places each by its own anchor."),
    SP_FIELD(sp_ui_layout, padding, "Padding", .doc = "Room inside its sides, and inside its top and bottom.", LENGTH),
    SP_FIELD(sp_ui_layout, gap, "Gap", .doc = "Between two children.", LENGTH),
    SP_FIELD_AS(SP_KIND_ENUM, sp_ui_layout, align, "Align", .names = align_names,
                .doc = "Where children sit across the direction. STRETCH centres those that have a Size of their own."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_ui_layout, justify, "Justify", .names = justify_names,
                .doc = "Where they sit along it, when there is room to spare."),
};

static const sp_ui_layout layout_defaults = {.gap = 12, .align = SP_UI_STRETCH};

const sp_component sp_ui_layout_component = {
    .type = SP_TYPE(sp_ui_layout, "UILayout", layout_fields, .defaults = &layout_defaults,
                    .doc = "Sets the entity's children out in a column or a row. By itself it draws nothing."),
    PLACED,
};

static const sp_field panel_fields[] = {
    SP_FIELD(sp_ui_panel, color, "Color", .doc = "With an alpha of 0 it is the theme's."),
    SP_FIELD(sp_ui_panel, background, "Background", .doc = "If false, only its children are drawn."),
    SP_FIELD(sp_ui_panel, modal, "Modal", .doc = "While it shows, it takes all input from the game and the UI below."),
    SP_FIELD(sp_ui_panel, dims, "Dim", .doc = "If it is modal, all that lies below it is darkened."),
};

static const sp_ui_panel panel_defaults = {.background = true, .dims = true};
static const sp_ui_layout panel_layout = {.padding = {28, 24}, .gap = 12, .align = SP_UI_STRETCH};

const sp_component sp_ui_panel_component = {
    .type = SP_TYPE(sp_ui_panel, "UIPanel", panel_fields, .defaults = &panel_defaults,
                    .doc = "A card that holds other elements. It brings a UILayout: a padded column."),
    .category = "UI",
    .needs = (const sp_need[]){{&sp_ui_layout_component, &panel_layout}, {0}},
};

static const char *const style_names[] = {"BODY", "MUTED", "HEADING", "TITLE", NULL};

static const sp_field label_fields[] = {
    SP_FIELD(sp_ui_label, text, "Text", .doc = "It wraps where the label is narrower than it.", SHOWN),
    SP_FIELD_AS(SP_KIND_ENUM, sp_ui_label, style, "Style", .names = style_names,
                .doc = "Chooses the theme's size, font and colour."),
    SP_FIELD(sp_ui_label, font_size, "FontSize", FONT_SIZE),
    SP_FIELD_AS(SP_KIND_ASSET, sp_ui_label, font, "Font", .asset = SP_ASSET_FONT, .doc = "In place of the theme's."),
    SP_FIELD(sp_ui_label, color, "Color", .doc = "With an alpha of 0 it is the theme's."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_ui_label, alignment, "Align", .names = sp_alignment_names,
                .doc = "Where each line sits in the label's width."),
    SP_FIELD(sp_ui_label, shadow, "Shadow", .doc = "Keeps it readable straight over the game."),
};

const sp_component sp_ui_label_component = {
    .type = SP_TYPE(sp_ui_label, "UILabel", label_fields, .doc = "Text in the UI."),
    PLACED,
};

static const sp_field image_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_ui_image, path, "Image", .asset = SP_ASSET_IMAGE,
                .doc = "A pixel is a unit, unless it has a Size."),
    SP_FIELD(sp_ui_image, tint, "Tint", .doc = "Multiplies its colours."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_ui_image, region, "Region", .type = &sp_rect_type,
                .doc = "The pixels of the image to show; empty for all."),
    SP_FIELD(sp_ui_image, border, "Border", .doc = "This much of each edge is not stretched, as for a frame.",
             .unit = "px", LENGTH),
    SP_FIELD(sp_ui_image, smooth, "Smooth", .doc = "If false, its pixels stay sharp."),
    SP_FIELD(sp_ui_image, keeps_shape, "KeepAspect", .doc = "Unless it has a Border, it is fitted, not stretched."),
};

static const sp_ui_image image_defaults = {.tint = {1, 1, 1, 1}, .smooth = true, .keeps_shape = true};

const sp_component sp_ui_image_component = {
    .type = SP_TYPE(sp_ui_image, "UIImage", image_fields, .defaults = &image_defaults, .doc = "A picture in the UI."),
    PLACED,
};

static const sp_field bar_fields[] = {
    SP_FIELD(sp_ui_bar, value, "Value", .doc = "It is empty at 0 or less.", AMOUNT),
    SP_FIELD(sp_ui_bar, max, "Max", .doc = "The value at which it is full.", SP_RANGE(0, 1e12)),
    SP_FIELD(sp_ui_bar, color, "Color", .doc = "With an alpha of 0 it is the theme's accent."),
};

static const sp_ui_bar bar_defaults = {.value = 1, .max = 1};

const sp_component sp_ui_bar_component = {
    .type = SP_TYPE(sp_ui_bar, "UIBar", bar_fields, .defaults = &bar_defaults,
                    .doc = "Shows an amount, such as health. One that is taller than it is wide fills upwards."),
    PLACED,
};

static const sp_field button_fields[] = {
    SP_FIELD(sp_ui_button, text, "Text", .doc = "What it says. It may hold other elements instead.", SHOWN),
    SP_FIELD(sp_ui_button, font_size, "FontSize", FONT_SIZE),
    SP_FIELD(sp_ui_button, color, "Color", .doc = "With an alpha of 0 it is the theme's."),
    SP_FIELD(sp_ui_button, primary, "Primary", .doc = "It has the accent colour, and a menu's focus starts on it."),
};

const sp_component sp_ui_button_component = {
    .type = SP_TYPE(sp_ui_button, "UIButton", button_fields, .doc = "Sends UIClicked."),
    PLACED,
};

static const char *const readout_names[] = {"NUMBER", "PERCENT", "NONE", NULL};

static const sp_field slider_fields[] = {
    SP_FIELD(sp_ui_slider, text, "Text", .doc = "Shown to its left.", SHOWN),
    SP_FIELD(sp_ui_slider, value, "Value", .doc = "Where the knob is.", AMOUNT),
    SP_FIELD(sp_ui_slider, min, "Min", .doc = "The value at its left end.", AMOUNT),
    SP_FIELD(sp_ui_slider, max, "Max", .doc = "The value at its right end.", AMOUNT),
    SP_FIELD(sp_ui_slider, step, "Step", .doc = "With 0 it drags freely, and a key moves it a twentieth.",
             SP_RANGE(0, 1e12)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_ui_slider, readout, "Readout", .names = readout_names,
                .doc = "How the value is shown to its right; as a PERCENT, 1 is 100%."),
    SP_LIST_FIELD(sp_ui_slider, names, "Names", .item = &(const sp_field)SP_ITEM(char *), .max_count = 1000,
                  .doc = "Makes it a choice among these. Value counts them from 0; Min, Max and Step are not used."),
};

static const sp_ui_slider slider_defaults = {.max = 1};

const sp_component sp_ui_slider_component = {
    .type = SP_TYPE(sp_ui_slider, "UISlider", slider_fields, .defaults = &slider_defaults,
                    .doc = "Lets the player choose a number, and sends UIChanged."),
    PLACED,
};

static const sp_field toggle_fields[] = {
    SP_FIELD(sp_ui_toggle, text, "Text", .doc = "Shown to its left.", SHOWN),
    SP_FIELD(sp_ui_toggle, on, "On", .doc = "Whether it is switched on."),
};

const sp_component sp_ui_toggle_component = {
    .type = SP_TYPE(sp_ui_toggle, "UIToggle", toggle_fields, .doc = "A switch, which sends UIChanged."),
    PLACED,
};

static const sp_field list_fields[] = {
    SP_FIELD(sp_ui_list, scroll, "Scroll", .doc = "How far it has scrolled. Too much stops at the end.",
             SP_RANGE(0, 1e12)),
};

static const sp_ui_layout list_layout = {.gap = 6, .align = SP_UI_STRETCH};

const sp_component sp_ui_list_component = {
    .type =
        SP_TYPE(sp_ui_list, "UIList", list_fields,
                .doc = "Clips its children, and scrolls along its UILayout by wheel, by its bar and after the focus."),
    .category = "UI",
    .needs = (const sp_need[]){{&sp_ui_layout_component, &list_layout}, {0}},
};
