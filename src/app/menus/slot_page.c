#include "app/menus/slot_page.h"

#include "app/menus/build.h"
#include "game/common/notices.h"
#include "game/save/progress.h"

// In ems of the theme's font.
#define PAGE_WIDTH 36
#define BUTTON_WIDTH 9.5

#define NOTICE_SECONDS 3

static const sp_color warning_color = {1, 0.45, 0.38, 1};

static char *describe(const sp_save_summary *summary)
{
    int minutes = (int)(summary->hour * 60) % (24 * 60);
    int played = (int)(summary->played_seconds / 60);
    sp_text text = {0};
    sp_text_printf(&text, "%02d:%02d  ·  $%d  ·  ", minutes / 60, minutes % 60, summary->money);
    if (summary->passed > 0) {
        sp_text_printf(&text, "%d mission%s  ·  ", summary->passed, summary->passed == 1 ? "" : "s");
    }
    if (played >= 60) {
        sp_text_printf(&text, "%d h ", played / 60);
    }
    sp_text_printf(&text, "%d min played", played % 60);
    return text.chars;
}

static void add_words(sp_world *world, sp_entity row, const char *title, const char *details, bool warns)
{
    sp_entity column = sp_menu_add(world, row, "Words", &sp_ui_layout_component,
                                   &(sp_ui_layout){.direction = SP_UI_COLUMN, .gap = 2, .align = SP_UI_STRETCH});
    sp_menu_element(world, column)->fills_width = true;
    sp_entity heading = sp_menu_add_label(world, column, title, SP_UI_BODY, SP_ALIGN_LEFT);
    if (warns) {
        ((sp_ui_label *)sp_modify(world, heading, &sp_ui_label_component))->color = warning_color;
    }
    sp_menu_add_label(world, column, details, SP_UI_MUTED, SP_ALIGN_LEFT);
}

static void add_slot(sp_slot_page *page, sp_game *game, int slot)
{
    sp_world *world = game->world;
    sp_save_summary summary;
    sp_slot_status status = sp_saves_describe(game, slot, SP_LATEST_COPY, &summary);
    bool is_damaged = status == SP_SAVE_DAMAGED;
    bool can_load = status == SP_SAVE_GOOD || sp_saves_describe(game, slot, SP_PREVIOUS_COPY, &summary) == SP_SAVE_GOOD;
    const char *place = sp_is_empty(summary.place) ? "Saved game" : summary.place;
    const char *fault = is_damaged ? "Damaged" : "Empty";
    char *title = status == SP_SAVE_GOOD ? sp_format("%.36s", place)
                                         : sp_format("%s%s", fault, can_load ? ". The previous copy has:" : "");
    char *details = can_load ? describe(&summary) : sp_strdup(is_damaged ? "It cannot be loaded" : "Nothing saved yet");
    char *number = sp_format("%d", slot);
    const char *verb = page->saves ? "Save" : status != SP_SAVE_GOOD && can_load ? "Load previous" : "Load";

    double em = sp_ui_theme_of(world)->font_size;
    sp_entity row = sp_menu_add_row(world, page->panel, 0.8 * em);
    sp_menu_element(world, sp_menu_add_label(world, row, number, SP_UI_HEADING, SP_ALIGN_CENTER))->size.x = 1.4 * em;
    add_words(world, row, title, details, is_damaged);
    page->buttons[slot - 1] = sp_menu_add_button(world, row, verb, BUTTON_WIDTH * em);
    sp_menu_element(world, page->buttons[slot - 1])->disabled = !page->saves && !can_load;
    page->statuses[slot - 1] = status;

    free(number);
    free(details);
    free(title);
    sp_object_deinit(&sp_save_summary_type, &summary);
}

void sp_slot_page_open(sp_slot_page *page, sp_game *game, bool saves)
{
    sp_world *world = game->world;
    double em = sp_ui_theme_of(world)->font_size;
    *page = (sp_slot_page){.saves = saves};
    page->panel = sp_menu_add_panel(world, "Slot page", (sp_vec2){PAGE_WIDTH * em, 0});
    ((sp_ui_layout *)sp_modify(world, page->panel, &sp_ui_layout_component))->gap = em;
    sp_menu_add_label(world, page->panel, saves ? "Save game" : "Load game", SP_UI_HEADING, SP_ALIGN_LEFT);
    for (int slot = 1; slot <= SP_SAVE_SLOTS; slot++) {
        add_slot(page, game, slot);
    }
    sp_entity footer = sp_menu_add_row(world, page->panel, 8);
    page->hint = sp_menu_add_label(world, footer, "", SP_UI_MUTED, SP_ALIGN_LEFT);
    sp_menu_element(world, page->hint)->fills_width = true;
    page->back = sp_menu_add_button(world, footer, "Back", BUTTON_WIDTH * em);
    int last = sp_progress_of(world)->last_slot;
    if (last != 0) {
        sp_ui_set_focus(world, page->buttons[last - 1], NULL);
    }
}

void sp_slot_page_close(sp_slot_page *page, sp_game *game)
{
    sp_world_delete_entity(game->world, page->panel);
    *page = (sp_slot_page){0};
}

static void say(const sp_slot_page *page, sp_world *world, const char *hint)
{
    sp_menu_set_text(&((sp_ui_label *)sp_modify(world, page->hint, &sp_ui_label_component))->text, hint);
}

static void doubt(sp_slot_page *page, sp_world *world, int doubted)
{
    page->doubted = doubted;
    for (int slot = 1; slot <= SP_SAVE_SLOTS; slot++) {
        sp_ui_button *button = sp_modify(world, page->buttons[slot - 1], &sp_ui_button_component);
        sp_menu_set_text(&button->text, slot == doubted ? "Overwrite" : "Save");
    }
    say(page, world, doubted ? "Press again to replace that save." : "");
}

/// Both return whether the slot was used.
static bool save_to(sp_slot_page *page, sp_game *game, int slot)
{
    bool asks = page->statuses[slot - 1] == SP_SAVE_GOOD && page->doubted != slot;
    doubt(page, game->world, asks ? slot : 0);
    if (asks) {
        return false;
    }
    if (!sp_save_save(game, slot, NULL)) {
        say(page, game->world, "It could not be saved. The slot is as it was.");
        return false;
    }
    sp_notice_post(game->world, SP_NOTICE_MESSAGE, "Game saved.", NOTICE_SECONDS);
    return true;
}

static bool load_from(const sp_slot_page *page, sp_game *game, int slot)
{
    bool ok = (page->statuses[slot - 1] == SP_SAVE_GOOD ? sp_save_load : sp_save_load_previous)(game, slot, NULL);
    say(page, game->world, ok ? "" : "That save could not be loaded.");
    return ok;
}

bool sp_slot_page_respond(sp_slot_page *page, sp_game *game)
{
    for (int slot = 1; slot <= SP_SAVE_SLOTS; slot++) {
        if (sp_ui_was_clicked(game->world, page->buttons[slot - 1])) {
            return !(page->saves ? save_to(page, game, slot) : load_from(page, game, slot));
        }
    }
    return !sp_ui_was_clicked(game->world, page->back) && !sp_ui_was_backed_out_of(game->world, page->panel);
}
