#include "game/ui/elements.h"

static const sp_field theme_fields[] = {
    SP_FIELD(sp_ui_theme, panel, "PanelColor", .doc = "Of panels."),
    SP_FIELD(sp_ui_theme, control, "ControlColor", .doc = "Of buttons, sliders and toggles."),
    SP_FIELD(sp_ui_theme, accent, "AccentColor", .doc = "Of the focus, primary buttons, and what is filled or on."),
    SP_FIELD(sp_ui_theme, accent_text, "AccentTextColor", .doc = "Of text on the accent."),
    SP_FIELD(sp_ui_theme, text, "TextColor", .doc = "Of other text."),
    SP_FIELD(sp_ui_theme, muted_text, "MutedTextColor", .doc = "Of text that matters less."),
    SP_FIELD(sp_ui_theme, outline, "OutlineColor", .doc = "Of panels' edges, and of empty tracks."),
    SP_FIELD(sp_ui_theme, backdrop, "BackdropColor", .doc = "Laid over all that is below a modal panel."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_ui_theme, font, "Font", .asset = SP_ASSET_FONT, .doc = "Empty for the built-in one."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_ui_theme, bold_font, "BoldFont", .asset = SP_ASSET_FONT,
                .doc = "Of buttons, headings and titles."),
    SP_FIELD(sp_ui_theme, font_size, "FontSize", .doc = "Of plain text. Controls grow with it.", SP_RANGE(4, 200)),
    SP_FIELD(sp_ui_theme, corner_radius, "CornerRadius", .doc = "Of controls; a panel's is half as large again.",
             SP_RANGE(0, 200)),
    SP_FIELD(sp_ui_theme, sounds, "Sounds", .doc = "Moving the focus, accepting and going back each make a sound."),
    SP_FIELD(sp_ui_theme, pause_menu, "PauseMenu", .doc = "The Pause action opens the built-in menu in this scene."),
    SP_FIELD(sp_ui_theme, frees_pointer, "FreePointer", .doc = "The mouse is never captured, even in 3D."),
};

static const sp_ui_theme theme_defaults = {
    .panel = {0.075, 0.085, 0.115, 1},
    .control = {0.15, 0.17, 0.22, 1},
    .accent = {1, 0.76, 0.24, 1},
    .accent_text = {0.1, 0.08, 0.03, 1},
    .text = {0.95, 0.96, 0.98, 1},
    .muted_text = {0.62, 0.66, 0.74, 1},
    .outline = {1, 1, 1, 0.14},
    .backdrop = {0.01, 0.015, 0.03, 0.55},
    .bold_font = (char *)"builtin:bold",
    .font_size = 20,
    .corner_radius = 10,
    .sounds = true,
    .pause_menu = true,
};

const sp_resource sp_ui_theme_resource = {
    .type = SP_TYPE(sp_ui_theme, "ui", theme_fields, .defaults = &theme_defaults,
                    .doc = "The theme of the scene's UI and of the built-in menus."),
    .is_shared = true,
};
