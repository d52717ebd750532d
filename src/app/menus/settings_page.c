#include "app/menus/settings_page.h"

#include "app/menus/build.h"

#include <string.h>

// In ems of the theme's font.
#define PAGE_WIDTH 44
#define PAGE_HEIGHT 29
#define BUTTON_WIDTH 7

typedef struct setting {
    const char *title, *field;
} setting;

typedef struct tab {
    const char *title, *hint;
    setting settings[SP_MOST_SETTINGS_ON_A_TAB + 1];
    bool has_bindings;
} tab;

static const tab tabs[SP_SETTINGS_TABS] = {
    {"Sound",
     "",
     {{"Master volume", "masterVolume"},
      {"Effects", "sfxVolume"},
      {"Music", "musicVolume"},
      {"Voices", "voiceVolume"},
      {"Ambience", "ambianceVolume"}}},
    {"Display",
     "Lower quality or scale makes a 3D view faster.",
     {{"Quality", "quality"}, {"Render scale", "renderScale"}, {"Full screen", "fullScreen"}}},
    {"Controls",
     "Choose a control to change it.",
     {{"Mouse sensitivity", "mouseSensitivity"}, {"Invert looking up and down", "invertLook"}},
     .has_bindings = true},
};

static const sp_field *field_of(const sp_settings_page *page, size_t i)
{
    const char *name = tabs[page->tab].settings[i].field;
    return name ? sp_type_field(&sp_choices_type, name) : NULL;
}

static sp_entity add_control(sp_world *world, sp_entity list, const char *title, const sp_field *field)
{
    static const char *const qualities[] = {"Automatic", "Low", "Medium", "High"};
    if (field->kind == SP_KIND_BOOL) {
        return sp_menu_add(world, list, title, &sp_ui_toggle_component, &(sp_ui_toggle){.text = (char *)title});
    }
    sp_ui_slider slider = {
        .text = (char *)title, .min = field->min, .max = field->max, .step = field->step, .readout = SP_UI_PERCENT};
    if (field->kind == SP_KIND_ENUM) {
        slider.names.items = (char **)qualities;
        slider.names.count = SP_COUNT(qualities);
    }
    return sp_menu_add(world, list, title, &sp_ui_slider_component, &slider);
}

static void show_tab(sp_settings_page *page, sp_game *game, size_t chosen)
{
    sp_world *world = game->world;
    page->tab = chosen;
    for (size_t i = 0; i < SP_SETTINGS_TABS; i++) {
        ((sp_ui_button *)sp_modify(world, page->tabs[i], &sp_ui_button_component))->primary = i == chosen;
    }
    sp_bindings_table_close(&page->bindings, world);
    for (sp_entity child; !sp_entity_is_null(child = sp_node_of(world, page->list)->first_child);) {
        sp_world_delete_entity(world, child);
    }
    ((sp_ui_list *)sp_modify(world, page->list, &sp_ui_list_component))->scroll = 0;
    for (size_t i = 0; field_of(page, i); i++) {
        page->controls[i] = add_control(world, page->list, tabs[chosen].settings[i].title, field_of(page, i));
    }
    if (tabs[chosen].has_bindings) {
        sp_bindings_table_open(&page->bindings, game, page->list);
    }
}

/// What the command line asked for holds until the player chooses otherwise.
static sp_choices choices_in_force(const sp_game *game)
{
    sp_choices choices = game->preferences.choices;
    choices.quality = (int)sp_game_quality(game);
    choices.render_scale = sp_game_render_scale(game);
    return choices;
}

static void choose(sp_game *game, const sp_field *field, const sp_choices *source)
{
    memcpy(sp_field_address(field, &game->preferences.choices), sp_field_address(field, source), field->size);
    if (field->offset == offsetof(sp_choices, quality)) {
        game->screen_desc.quality = SP_QUALITY_AUTO;
    } else if (field->offset == offsetof(sp_choices, render_scale)) {
        game->screen_desc.render_scale = 0;
    }
}

static void read_control(sp_game *game, sp_entity control, const sp_field *field)
{
    const sp_ui_toggle *toggle = sp_get(game->world, control, &sp_ui_toggle_component);
    const sp_ui_slider *slider = sp_get(game->world, control, &sp_ui_slider_component);
    sp_choices fresh = {0};
    if (toggle) {
        *(bool *)sp_field_address(field, &fresh) = toggle->on;
    } else if (field->kind == SP_KIND_ENUM) {
        *(int *)sp_field_address(field, &fresh) = (int)slider->value;
    } else {
        *(double *)sp_field_address(field, &fresh) = slider->value;
    }
    choose(game, field, &fresh);
}

static void show_values(const sp_settings_page *page, sp_game *game)
{
    sp_choices choices = choices_in_force(game);
    for (size_t i = 0; field_of(page, i); i++) {
        const sp_field *field = field_of(page, i);
        const void *value = sp_field_address(field, &choices);
        sp_ui_toggle *toggle = sp_modify(game->world, page->controls[i], &sp_ui_toggle_component);
        sp_ui_slider *slider = sp_modify(game->world, page->controls[i], &sp_ui_slider_component);
        if (toggle) {
            toggle->on = *(const bool *)value;
        } else {
            slider->value = field->kind == SP_KIND_ENUM ? *(const int *)value : *(const double *)value;
        }
    }
    sp_ui_label *hint = sp_modify(game->world, page->hint, &sp_ui_label_component);
    sp_menu_set_text(&hint->text, page->bindings.warning ? page->bindings.warning : tabs[page->tab].hint);
    hint->color = page->bindings.warning ? SP_WARNING_TEXT_COLOR : (sp_color){0};
}

static void reset_tab(sp_settings_page *page, sp_game *game)
{
    sp_choices usual = sp_choices_of_project(game->project);
    for (size_t i = 0; field_of(page, i); i++) {
        choose(game, field_of(page, i), &usual);
    }
    if (tabs[page->tab].has_bindings) {
        sp_input_map_copy(&game->preferences.map, &game->project->input_map);
        sp_bindings_table_refresh(&page->bindings, game);
    }
}

void sp_settings_page_open(sp_settings_page *page, sp_game *game)
{
    sp_world *world = game->world;
    double em = sp_ui_theme_of(world)->font_size;
    page->panel =
        sp_menu_add_panel(world, "Settings page", (sp_vec2){fmin(PAGE_WIDTH * em, 1240), fmin(PAGE_HEIGHT * em, 690)});
    ((sp_ui_layout *)sp_modify(world, page->panel, &sp_ui_layout_component))->gap = 20;
    sp_entity header = sp_menu_add_row(world, page->panel, 8);
    sp_menu_element(world, sp_menu_add_label(world, header, "Settings", SP_UI_HEADING, SP_ALIGN_LEFT))->fills_width =
        true;
    for (size_t i = 0; i < SP_SETTINGS_TABS; i++) {
        page->tabs[i] = sp_menu_add_button(world, header, tabs[i].title, BUTTON_WIDTH * em);
    }
    page->list = sp_menu_add(world, page->panel, "List", &sp_ui_list_component, NULL);
    sp_menu_element(world, page->list)->fills_height = true;
    sp_entity footer = sp_menu_add_row(world, page->panel, 8);
    page->hint = sp_menu_add_label(world, footer, "", SP_UI_MUTED, SP_ALIGN_LEFT);
    sp_menu_element(world, page->hint)->fills_width = true;
    sp_menu_element(world, page->hint)->size = (sp_vec2){em, em};
    page->reset = sp_menu_add_button(world, footer, "Reset", BUTTON_WIDTH * em);
    page->back = sp_menu_add_button(world, footer, "Back", BUTTON_WIDTH * em);
    show_tab(page, game, 0);
    show_values(page, game);
}

void sp_settings_page_close(sp_settings_page *page, sp_game *game)
{
    sp_bindings_table_close(&page->bindings, game->world);
    sp_world_delete_entity(game->world, page->panel);
    *page = (sp_settings_page){0};
    sp_preferences_save(&game->preferences);
}

bool sp_settings_page_respond(sp_settings_page *page, sp_game *game)
{
    const sp_world *world = game->world;
    for (size_t i = 0; field_of(page, i); i++) {
        if (sp_ui_was_changed(world, page->controls[i])) {
            read_control(game, page->controls[i], field_of(page, i));
        }
    }
    for (size_t i = 0; i < SP_SETTINGS_TABS; i++) {
        if (sp_ui_was_clicked(world, page->tabs[i])) {
            show_tab(page, game, i);
        }
    }
    if (sp_ui_was_clicked(world, page->reset)) {
        reset_tab(page, game);
    }
    sp_bindings_table_respond(&page->bindings, game);
    show_values(page, game);
    return !sp_ui_was_clicked(world, page->back) && !sp_ui_was_backed_out_of(world, page->panel);
}
