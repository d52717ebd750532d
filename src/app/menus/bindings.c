#include "app/menus/bindings.h"

#include "app/menus/build.h"
#include "core/text.h"

enum {
    /// A player with only a pad has no Escape, and every button of theirs is an answer.
    PROMPT_TICKS = 5 * SP_TICKS_PER_SECOND,
};

// In ems of the theme's font.
#define CELL_WIDTH 8.6
#define CELL_HEIGHT 2
#define CELL_FONT_SIZE 0.85
#define PROMPT_WIDTH 26

#define CELL_GAP 6

static const sp_color conflict_color = {0.62, 0.17, 0.17, 1};

static sp_deed deed_of(const sp_bindings_table *table, size_t cell)
{
    return table->deeds.items[cell / SP_PLACE_COUNT];
}

static sp_binding_place place_of(size_t cell)
{
    return (sp_binding_place)(cell % SP_PLACE_COUNT);
}

static void list_deeds(sp_deeds *deeds, const sp_project *project)
{
    SP_EACH (char *const, name, &project->manifest.settings.rebindable) {
        sp_action action = 0;
        if (sp_input_map_find(&project->input_map, sp_or_empty(*name), &action, NULL) &&
            !sp_action_is_for_menus(action)) {
            sp_deeds_add(deeds, &project->input_map, action);
        }
    }
    if (project->manifest.settings.rebindable.count == 0) {
        sp_deeds_add_all(deeds, &project->input_map);
    }
}

static sp_entity add_row(sp_world *world, sp_entity list, const char *title)
{
    sp_entity row = sp_menu_add_row(world, list, CELL_GAP);
    sp_ui_element *label = sp_menu_element(world, sp_menu_add_label(world, row, title, SP_UI_BODY, SP_ALIGN_LEFT));
    label->fills_width = true;
    label->offset.x = 0.9 * sp_ui_theme_of(world)->font_size;
    return row;
}

void sp_bindings_table_open(sp_bindings_table *table, sp_game *game, sp_entity list)
{
    static const char *const headings[SP_PLACE_COUNT] = {"Key", "Other key", "Gamepad"};
    sp_world *world = game->world;
    double em = sp_ui_theme_of(world)->font_size;
    sp_vec2 cell_size = {CELL_WIDTH * em, CELL_HEIGHT * em};
    sp_entity row = add_row(world, list, "");
    for (size_t place = 0; place < SP_PLACE_COUNT; place++) {
        sp_menu_element(world, sp_menu_add_label(world, row, headings[place], SP_UI_MUTED, SP_ALIGN_CENTER))->size =
            cell_size;
    }
    list_deeds(&table->deeds, game->project);
    SP_EACH (const sp_deed, deed, &table->deeds) {
        char *title = sp_deed_title(&game->project->input_map, *deed);
        row = add_row(world, list, title);
        for (size_t place = 0; place < SP_PLACE_COUNT; place++) {
            sp_entity cell = sp_menu_add(world, row, title, &sp_ui_button_component,
                                         &(sp_ui_button){.font_size = CELL_FONT_SIZE * em});
            sp_menu_element(world, cell)->size = cell_size;
            sp_array_push(&table->cells, cell);
        }
        free(title);
    }
    sp_bindings_table_refresh(table, game);
}

void sp_bindings_table_deinit(sp_bindings_table *table)
{
    sp_array_deinit(&table->deeds);
    sp_array_deinit(&table->cells);
    free(table->warning);
}

void sp_bindings_table_close(sp_bindings_table *table, sp_world *world)
{
    sp_world_delete_entity(world, table->prompt);
    sp_bindings_table_deinit(table);
    *table = (sp_bindings_table){0};
}

static void warn_of_conflict(sp_bindings_table *table, const sp_input_map *map, const char *control, sp_deed first,
                             sp_deed second)
{
    char *titles[] = {sp_deed_title(map, first), sp_deed_title(map, second)};
    free(table->warning);
    table->warning = sp_format("%s is both %s and %s.", control, titles[0], titles[1]);
    free(titles[0]);
    free(titles[1]);
}

static void refresh_cell(sp_bindings_table *table, sp_game *game, size_t cell)
{
    const sp_input_map *map = &game->preferences.map;
    sp_deed deed = deed_of(table, cell);
    const sp_binding *control = sp_deed_control(map, deed, place_of(cell));
    control = !control && place_of(cell) == SP_PLACE_PAD ? sp_deed_stick(map, deed) : control;
    const sp_deed *other = sp_deed_conflict(map, &game->project->input_map, &table->deeds, deed, place_of(cell));
    sp_ui_button *button = sp_modify(game->world, table->cells.items[cell], &sp_ui_button_component);
    free(button->text);
    button->text = control ? sp_binding_title(control) : sp_strdup("–");
    button->color = other ? conflict_color : (sp_color){0};
    if (other && (!table->warning || cell == table->waiting_cell)) {
        warn_of_conflict(table, map, button->text, deed, *other);
    }
}

void sp_bindings_table_refresh(sp_bindings_table *table, sp_game *game)
{
    free(table->warning);
    table->warning = NULL;
    for (size_t cell = 0; cell < table->cells.count; cell++) {
        refresh_cell(table, game, cell);
    }
}

static void open_prompt(sp_bindings_table *table, sp_game *game, size_t cell)
{
    sp_world *world = game->world;
    table->waiting_cell = cell;
    table->ticks_left = PROMPT_TICKS;
    table->prompt = sp_menu_add_panel(world, "Prompt", (sp_vec2){PROMPT_WIDTH * sp_ui_theme_of(world)->font_size, 0});
    char *title = sp_deed_title(&game->project->input_map, deed_of(table, cell));
    const char *request =
        place_of(cell) == SP_PLACE_PAD ? "Press a button of the gamepad" : "Press a key or a mouse button";
    sp_menu_add_label(world, table->prompt, title, SP_UI_HEADING, SP_ALIGN_CENTER);
    sp_menu_add_label(world, table->prompt, request, SP_UI_BODY, SP_ALIGN_CENTER);
    sp_menu_add_label(world, table->prompt, "Backspace clears it. Escape, or waiting, leaves it as it is.", SP_UI_MUTED,
                      SP_ALIGN_CENTER);
    sp_menu_element(world, sp_menu_add(world, table->prompt, "Time left", &sp_ui_bar_component, NULL))->size.y = 6;
    free(title);
}

static void count_down(sp_bindings_table *table, sp_world *world)
{
    sp_ui_bar *bar = sp_modify(world, sp_node_of(world, table->prompt)->last_child, &sp_ui_bar_component);
    bar->value = (double)--table->ticks_left / PROMPT_TICKS;
    if (table->ticks_left == 0 || sp_ui_was_backed_out_of(world, table->prompt)) {
        sp_world_delete_entity(world, table->prompt);
        table->prompt = SP_NO_ENTITY;
    }
}

void sp_bindings_table_respond(sp_bindings_table *table, sp_game *game)
{
    if (!sp_entity_is_null(table->prompt)) {
        count_down(table, game->world);
    }
    for (size_t cell = 0; cell < table->cells.count && sp_entity_is_null(table->prompt); cell++) {
        if (sp_ui_was_clicked(game->world, table->cells.items[cell])) {
            open_prompt(table, game, cell);
        }
    }
}

void sp_bindings_table_fill(sp_bindings_table *table, sp_game *game, const sp_binding *control)
{
    sp_binding_place place = place_of(table->waiting_cell);
    if (sp_deed_rebind(&game->preferences.map, deed_of(table, table->waiting_cell), place, control)) {
        sp_bindings_table_refresh(table, game);
    } else {
        sp_menu_set_text(&table->warning, place == SP_PLACE_PAD ? "That column is for the gamepad."
                                                                : "That column is for keys and the mouse.");
    }
}
