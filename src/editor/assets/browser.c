// The Assets tab: where it is in the project, and the bar above its tiles.
#include "editor/assets/browser.h"

#include "core/path.h"
#include "editor/panels.h"
#include "formats/renderware/archive.h"

#include <string.h>

static const double search_width = 220;

static void replace(char **text, char *fresh)
{
    free(*text);
    *text = fresh;
}

void sp_browser_enter(sp_editor *editor, const char *folder)
{
    sp_browser *browser = sp_editor_state(editor, &sp_assets_panel);
    replace(&browser->folder, sp_strdup(folder));
    replace(&browser->query, NULL);
    replace(&browser->chosen, NULL);
    browser->is_stale = browser->scrolls_to_chosen = true;
    sp_editor_wake(editor, 0);
}

void sp_browser_reveal(sp_editor *editor, const char *path)
{
    sp_browser *browser = sp_editor_state(editor, &sp_assets_panel);
    char *chosen = sp_strdup(path);
    char *folder = sp_listed_folder(path);
    sp_browser_enter(editor, folder);
    free(folder);
    browser->chosen = chosen;
    browser->selection_revision = editor->document->selection_revision;
    sp_editor_show(editor, &sp_assets_panel);
}

static bool is_in_kit(const sp_browser *browser)
{
    return strcmp(browser->folder, SP_KIT_FOLDER) == 0;
}

/// 0 if it has gone.
static uint64_t folder_version(const sp_editor *editor, const sp_browser *browser)
{
    char *whole = sp_path_join(editor->document->project->root, browser->folder);
    uint64_t version = is_in_kit(browser) ? 1 : sp_packed_version(whole);
    free(whole);
    return version;
}

static void refresh(const sp_editor *editor, sp_browser *browser)
{
    while ((browser->folder_version = folder_version(editor, browser)) == 0 && browser->folder[0] != '\0') {
        replace(&browser->folder, sp_listed_folder(browser->folder));
    }
    sp_listing_deinit(&browser->listing);
    replace(&browser->failure, NULL);
    sp_error err;
    if (!sp_is_empty(browser->query)) {
        sp_listing_of_search(editor->document, browser->query, &browser->listing);
    } else if (!sp_listing_of_folder(editor->document, browser->folder, &browser->listing, &err)) {
        browser->failure = sp_strdup(err.message);
    }
    browser->is_stale = false;
}

static void draw_crumb(sp_editor *editor, const char *folder, const char *text, bool is_last)
{
    sp_gui_push_id(folder);
    if (sp_gui_hot_spot("##crumb", (sp_vec2){sp_gui_text_width(text) + 12, sp_gui_row_height()})) {
        sp_browser_enter(editor, folder);
    }
    sp_gui_name_item(sp_editor_format(editor, "Folder /%s", folder));
    sp_gui_box box = sp_gui_item_box();
    if (sp_gui_item_is_hovered()) {
        sp_gui_draw_box(box, sp_gui_color(SP_TONE_RAISED), 4, 0);
    }
    sp_gui_draw_text((sp_vec2){box.min.x + 6, box.min.y + 4}, sp_gui_color(is_last ? SP_TONE_TEXT : SP_TONE_DIM), text,
                     0);
    sp_browser_take_drop(editor, folder);
    sp_gui_pop_id();
    if (!is_last) {
        sp_gui_draw_text((sp_vec2){box.max.x + 2, box.min.y + 4}, sp_gui_color(SP_TONE_DIM), "/", 0);
    }
    sp_gui_same_line_after(10);
}

/// The way from the project to the folder, with its first steps left out if there is no room for them.
static void draw_crumbs(sp_editor *editor, const sp_browser *browser, double width)
{
    const char *path = sp_editor_format(editor, "%s", is_in_kit(browser) ? "" : browser->folder);
    draw_crumb(editor, "", SP_ICON_HOME "  Project", path[0] == '\0');
    for (const char *name = path; *name != '\0';) {
        int length = (int)strcspn(name, "/");
        bool is_last = name[length] == '\0';
        if (is_last || 1.4 * sp_gui_text_width(name) < width - 100) {
            draw_crumb(editor, sp_editor_format(editor, "%.*s", (int)(name - path) + length, path),
                       sp_editor_format(editor, "%.*s", length, name), is_last);
        }
        name += length + !is_last;
    }
}

static void draw_bar(sp_editor *editor, sp_browser *browser)
{
    double right = sp_gui_pen().x + sp_gui_room().x;
    if (sp_gui_tool(SP_ICON_ADD, "Import or make a file", false)) {
        sp_gui_open_popup("new");
    }
    if (sp_gui_begin_popup("new", 0)) {
        sp_browser_offer_new(editor, is_in_kit(browser) ? "" : browser->folder);
        sp_gui_end_popup();
    }
    sp_gui_same_line();
    double kit_width = sp_gui_text_width(SP_ICON_CUBES "  Starter Kit") + 20;
    double field_width = fmin(search_width, sp_gui_room().x / 3);
    double left = right - field_width - kit_width - 6;
    draw_crumbs(editor, browser, left - sp_gui_pen().x);
    sp_gui_set_pen((sp_vec2){fmax(left, sp_gui_pen().x), sp_gui_pen().y});
    if (sp_gui_button(SP_ICON_CUBES "  Starter Kit", is_in_kit(browser) ? SP_BUTTON_PRIMARY : SP_BUTTON_FLAT,
                      kit_width)) {
        sp_browser_enter(editor, is_in_kit(browser) ? "" : SP_KIT_FOLDER);
    }
    sp_gui_name_item("Starter Kit");
    sp_gui_same_line();
    sp_gui_next_width(-1);
    if (sp_gui_text_field("##Search assets", &browser->query, SP_ICON_SEARCH " Name or kind", 1) != SP_TYPING_NONE) {
        browser->is_stale = true;
    }
}

static void draw(sp_editor *editor, void *state)
{
    sp_browser *browser = state;
    if (!sp_gui_begin_area("assets", (sp_vec2){0}, SP_AREA_PADDED | SP_AREA_STILL)) {
        return;
    }
    draw_bar(editor, browser);
    if (browser->is_stale) {
        refresh(editor, browser);
    }
    // Delete and F2 are for whichever was picked last, a file or an entity.
    if (browser->selection_revision != editor->document->selection_revision) {
        browser->selection_revision = editor->document->selection_revision;
        replace(&browser->chosen, NULL);
    }
    if (browser->failure) {
        sp_gui_paragraph(SP_TONE_ERROR, browser->failure);
        sp_gui_name_item(browser->failure);
    } else if (sp_gui_begin_area("tiles", (sp_vec2){0}, 0)) {
        sp_thumbnails_begin_frame(&browser->thumbnails);
        sp_browser_draw_tiles(editor, browser);
        sp_gui_end_area();
    }
    sp_gui_end_area();
}

static void update(sp_editor *editor, void *state)
{
    sp_browser *browser = state;
    if (!browser->is_stale && browser->folder_version != folder_version(editor, browser)) {
        browser->is_stale = true;
        sp_editor_wake(editor, 0);
    }
    sp_thumbnails_update(&browser->thumbnails, editor);
}

static void hear(void *context, const sp_notice *notice)
{
    sp_browser *browser = context;
    browser->is_stale = browser->is_stale || notice->files_changed || notice->is_new_world;
}

static void init(sp_editor *editor, void *state)
{
    sp_browser *browser = state;
    browser->folder = sp_strdup(editor->document->project_path ? "" : SP_KIT_FOLDER);
    browser->is_stale = true;
    sp_document_listen(editor->document, (sp_document_listener){hear, browser});
}

static void deinit(sp_editor *editor, void *state)
{
    sp_browser *browser = state;
    sp_document_stop_listening(editor->document, browser);
    sp_thumbnails_deinit(&browser->thumbnails, editor);
    sp_listing_deinit(&browser->listing);
    free(browser->folder);
    free(browser->query);
    free(browser->chosen);
    free(browser->failure);
}

const sp_panel sp_assets_panel = {
    "Assets",     SP_ICON_FOLDER,   SP_DOCK_BOTTOM, .state.size = sizeof(sp_browser),
    .init = init, .deinit = deinit, .draw = draw,   .update = update,
};
