// The browser's tiles, and what the mouse and the keys do to them.
#include "editor/assets/browser.h"

#include "asset/load.h"
#include "city/renderware/import.h"
#include "core/path.h"
#include "edit/project_files.h"
#include "editor/create_actions.h"
#include "editor/files/file_menu.h"
#include "editor/pipeline/pipeline.h"

#include <string.h>

static const sp_vec2 tile_size = {104, 108};
static const double picture_side = 80;
static const double checker_side = 8;

static const struct {
    const char *icon;
    sp_gui_tone tone;
} looks[SP_LISTED_KIND_COUNT] = {
    [SP_LISTED_FOLDER] = {SP_ICON_FOLDER, SP_TONE_ACCENT}, [SP_LISTED_SCENE] = {SP_ICON_GLOBE, SP_TONE_Z},
    [SP_LISTED_PREFAB] = {SP_ICON_CUBES, SP_TONE_Z},       [SP_LISTED_MODEL] = {SP_ICON_CUBE, SP_TONE_DIM},
    [SP_LISTED_IMAGE] = {SP_ICON_IMAGE, SP_TONE_DIM},      [SP_LISTED_SOUND] = {SP_ICON_SOUND, SP_TONE_X},
    [SP_LISTED_FONT] = {SP_ICON_FONT, SP_TONE_TEXT},       [SP_LISTED_CODE] = {SP_ICON_CODE, SP_TONE_Y},
    [SP_LISTED_OTHER] = {SP_ICON_FILE, SP_TONE_DIM},
};

static bool is_chosen(const sp_browser *browser, const sp_listed *item)
{
    return browser->chosen && strcmp(browser->chosen, item->path) == 0;
}

static void choose(sp_browser *browser, const char *path)
{
    free(browser->chosen);
    browser->chosen = path ? sp_strdup(path) : NULL;
}

static bool can_be_placed(const sp_listed *item)
{
    return item->kind == SP_LISTED_CODE ? sp_path_has_extension(item->path, ".lua")
                                        : item->kind != SP_LISTED_FOLDER && item->kind != SP_LISTED_OTHER;
}

static const char *whole_path(sp_editor *editor, const char *path)
{
    return sp_editor_format(editor, "%s/%s", editor->document->project->root, path);
}

static bool is_map(sp_editor *editor, const sp_listed *item)
{
    return item->kind == SP_LISTED_OTHER && !sp_project_path_is_packed(editor->document, item->path) &&
           sp_holds_rw_map(whole_path(editor, item->path));
}

/// An archive shows as a folder, but nothing can be put in it.
static bool takes_files(sp_editor *editor, const char *folder)
{
    return !sp_project_path_is_packed(editor->document, sp_editor_format(editor, "%s/file", folder));
}

static void open_outside(sp_editor *editor, const char *path)
{
    sp_error err;
    if (!sp_desk_open_file(whole_path(editor, path), &err)) {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
    }
}

static void open_item(sp_editor *editor, const sp_listed *item)
{
    if (item->kind == SP_LISTED_FOLDER) {
        sp_browser_enter(editor, item->path);
    } else if (item->kind == SP_LISTED_SCENE) {
        sp_editor_open_scene(editor, item->path);
    } else if (sp_path_has_extension(item->path, ".lua")) {
        sp_pipeline_edit(editor, item->path);
    } else if (item->kind == SP_LISTED_CODE) {
        open_outside(editor, item->path);
    } else if (can_be_placed(item)) {
        sp_editor_ask_to_place(editor, item->path, 0);
    } else if (is_map(editor, item)) {
        sp_browser_import(editor, whole_path(editor, item->path));
    }
}

void sp_browser_take_drop(sp_editor *editor, const char *destination)
{
    if (!takes_files(editor, destination)) {
        return;
    }
    bool is_dropped = false;
    const char *dragged = sp_gui_drop_target(SP_DRAG_ASSET, &is_dropped);
    char *from = dragged ? sp_listed_folder(dragged) : NULL;
    bool moves =
        from && !sp_builtin_name(dragged) && strcmp(from, destination) != 0 && !sp_path_below(destination, dragged);
    free(from);
    if (moves && is_dropped) {
        sp_browser_move(editor, dragged, destination);
    }
    const sp_id *entity = dragged ? NULL : sp_gui_drop_target(SP_DRAG_ENTITY, &is_dropped);
    if (entity && is_dropped) {
        if (!sp_document_is_selected(editor->document, *entity)) {
            sp_editor_ask(editor, "selection.set",
                          SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, *entity)}), 0);
        }
        sp_browser_ask_name(editor, SP_NAMING_PREFAB, destination);
    }
    if (moves || entity) {
        sp_gui_draw_box(sp_gui_item_box(), sp_gui_color(SP_TONE_ACCENT), 5, 1.5);
    }
}

void sp_browser_offer_new(sp_editor *editor, const char *folder)
{
    static const struct {
        const char *title;
        sp_naming naming;
    } items[] = {
        {"New Folder...", SP_NAMING_FOLDER},           {"New Prefab from Selection...", SP_NAMING_PREFAB},
        {"New Lua Component...", SP_NAMING_COMPONENT}, {"New Lua System...", SP_NAMING_SYSTEM},
        {"New Shader...", SP_NAMING_SHADER},
    };
    bool is_writable = takes_files(editor, folder);
    if (sp_gui_menu_item("Import Here...", NULL, false, is_writable)) {
        sp_browser_choose_import(editor, folder);
    }
    sp_gui_separator();
    for (size_t i = 0; i < SP_COUNT(items); i++) {
        bool is_enabled = items[i].naming != SP_NAMING_PREFAB || editor->document->selection.count > 0;
        if (sp_gui_menu_item(items[i].title, NULL, false, is_writable && is_enabled)) {
            sp_browser_ask_name(editor, items[i].naming, folder);
        }
    }
}

static void offer_uses(sp_editor *editor, const sp_listed *item)
{
    const sp_document *document = editor->document;
    bool is_scene = item->kind == SP_LISTED_SCENE || item->kind == SP_LISTED_PREFAB;
    if (item->kind == SP_LISTED_FOLDER && sp_gui_menu_item("Open", NULL, false, true)) {
        sp_browser_enter(editor, item->path);
    }
    if (is_scene && sp_gui_menu_item("Open", NULL, false, true)) {
        sp_editor_open_scene(editor, item->path);
    }
    if (is_map(editor, item) && sp_gui_menu_item("Import as a Scene", NULL, false, true)) {
        sp_browser_import(editor, whole_path(editor, item->path));
    }
    if (can_be_placed(item) && sp_gui_menu_item("Add to Scene", NULL, false, true)) {
        sp_editor_ask_to_place(editor, item->path, 0);
    }
    if (can_be_placed(item) && sp_gui_menu_item("Add to Selected Entity", NULL, false, document->selection.count > 0)) {
        sp_editor_ask_to_place(editor, item->path, sp_node_id(document->world, sp_document_active(document)));
    }
}

static void offer_chores(sp_editor *editor, const sp_browser *browser, const sp_listed *item)
{
    bool is_own = !sp_builtin_name(item->path);
    bool is_on_disk = is_own && !sp_project_path_is_packed(editor->document, item->path);
    if (!sp_is_empty(browser->query) && sp_gui_menu_item("Show in Folder", NULL, false, true)) {
        sp_browser_reveal(editor, item->path);
    }
    if (is_own && item->kind == SP_LISTED_MODEL && sp_gui_menu_item("Import Settings...", NULL, false, true)) {
        sp_browser_edit_settings(editor, item->path);
    }
    if (is_on_disk && sp_gui_menu_item("Open in Another Program", NULL, false, true)) {
        open_outside(editor, item->path);
    }
    if (sp_gui_menu_item("Copy Path", NULL, false, true)) {
        sp_clipboard_set(item->path);
    }
    sp_gui_separator();
    if (sp_gui_menu_item("Rename...", "F2", false, is_on_disk)) {
        sp_browser_ask_name(editor, SP_NAMING_AGAIN, item->path);
    }
    if (sp_gui_menu_item("Move to Trash", "Delete", false, is_on_disk)) {
        sp_browser_delete(editor, item->path);
    }
}

static void take_keys(sp_editor *editor, const sp_listed *item)
{
    if (sp_gui_shortcut("Delete", false)) {
        sp_browser_delete(editor, item->path);
    } else if (sp_gui_shortcut("F2", false)) {
        sp_browser_ask_name(editor, SP_NAMING_AGAIN, item->path);
    } else if (sp_gui_shortcut("Return", false)) {
        open_item(editor, item);
    } else {
        return;
    }
    editor->holds_shortcuts = true;
}

/// So that what is transparent can be told from what is dark.
static void paint_checkers(sp_gui_box box)
{
    sp_gui_draw_box(box, (sp_color){0.3, 0.31, 0.34, 1}, 0, 0);
    for (int row = 0; box.min.y + row * checker_side < box.max.y; row++) {
        for (int column = row % 2; box.min.x + column * checker_side < box.max.x; column += 2) {
            sp_vec2 corner = {box.min.x + column * checker_side, box.min.y + row * checker_side};
            sp_vec2 end = {fmin(corner.x + checker_side, box.max.x), fmin(corner.y + checker_side, box.max.y)};
            sp_gui_draw_box((sp_gui_box){corner, end}, (sp_color){0.38, 0.39, 0.42, 1}, 0, 0);
        }
    }
}

static sp_gui_box box_around(sp_vec2 centre, sp_vec2 size)
{
    sp_vec2 corner = {round(centre.x - size.x / 2), round(centre.y - size.y / 2)};
    return (sp_gui_box){corner, sp_vec2_add(corner, size)};
}

static void paint_picture(const sp_listed *item, const sp_thumbnail *thumbnail, sp_vec2 centre)
{
    sp_color color = sp_gui_color(looks[item->kind].tone);
    if (!thumbnail) {
        sp_gui_draw_box(box_around(centre, (sp_vec2){picture_side, picture_side}), sp_gui_color(SP_TONE_FIELD), 6, 0);
        const char *icon = looks[item->kind].icon;
        sp_gui_push_font(SP_FONT_TITLE);
        sp_gui_draw_text((sp_vec2){round(centre.x - sp_gui_text_width(icon) / 2), centre.y - 16}, color, icon, 0);
        sp_gui_pop_font();
        return;
    }
    sp_vec2 shape = {fmin(thumbnail->aspect, 1), fmin(1 / thumbnail->aspect, 1)};
    sp_gui_box box = box_around(centre, sp_vec2_scale(shape, picture_side));
    if (item->kind == SP_LISTED_IMAGE) {
        paint_checkers(box);
    }
    sp_gui_draw_image(box, thumbnail->texture.name, false);
    if (item->kind == SP_LISTED_PREFAB) {
        sp_gui_draw_text((sp_vec2){box.min.x + 3, box.max.y - 19}, color, SP_ICON_CUBES, 0);
    }
}

static void paint_tile(const sp_listed *item, const sp_thumbnail *thumbnail, bool is_marked)
{
    sp_gui_box box = sp_gui_item_box();
    if (is_marked || sp_gui_item_is_hovered()) {
        sp_color color = sp_gui_color(is_marked ? SP_TONE_ACCENT : SP_TONE_RAISED);
        color.a = is_marked ? 0.25 : 1;
        sp_gui_draw_box(box, color, 6, 0);
    }
    double middle = (box.min.x + box.max.x) / 2;
    paint_picture(item, thumbnail, (sp_vec2){middle, box.min.y + 5 + picture_side / 2});
    const char *name = sp_listed_name(item->path);
    double width = fmin(sp_gui_text_width(name), tile_size.x - 8);
    sp_gui_draw_text((sp_vec2){round(middle - width / 2), box.min.y + picture_side + 7}, sp_gui_color(SP_TONE_TEXT),
                     name, width);
}

static void draw_tile(sp_editor *editor, sp_browser *browser, const sp_listed *item)
{
    const sp_thumbnail *thumbnail = sp_thumbnail_of(&browser->thumbnails, editor, item);
    const char *name = sp_listed_name(item->path);
    bool is_clicked = sp_gui_hot_spot("##tile", (sp_vec2){tile_size.x - 2, tile_size.y - 2});
    sp_gui_name_item(sp_editor_format(editor, "Asset %s", name));
    if (thumbnail) {
        sp_gui_name_item(sp_editor_format(editor, "Thumbnail %s", name));
    }
    bool is_hovered = sp_gui_item_is_hovered();
    paint_tile(item, thumbnail, is_chosen(browser, item));
    if ((is_clicked && !sp_gui_mouse_dragged(0)) || (is_hovered && sp_gui_mouse_pressed(1))) {
        choose(browser, item->path);
    }
    if (is_hovered && sp_gui_mouse_double_clicked()) {
        open_item(editor, item);
    }
    sp_gui_drag_source(SP_DRAG_ASSET, item->path, strlen(item->path) + 1,
                       sp_editor_format(editor, "%s  %s", looks[item->kind].icon, name));
    if (item->kind == SP_LISTED_FOLDER) {
        sp_browser_take_drop(editor, item->path);
    }
    if (!sp_gui_mouse_down(0)) {
        sp_gui_tooltip(sp_editor_format(editor, "%s: %s", sp_listed_kind_name(item->kind), item->path));
    }
    if (sp_gui_begin_context_menu("tile menu")) {
        offer_uses(editor, item);
        offer_chores(editor, browser, item);
        sp_gui_end_popup();
    }
}

/// What the tiles leave free, in two parts: beside the last one, and below it.
static void draw_blank(sp_editor *editor, sp_browser *browser, const char *label, sp_vec2 corner, sp_vec2 size)
{
    if (size.x < 1 || size.y < 1) {
        return;
    }
    sp_gui_set_pen(corner);
    if (sp_gui_hot_spot(label, size)) {
        choose(browser, NULL);
    }
    if (sp_builtin_name(browser->folder) || !sp_is_empty(browser->query)) {
        return;
    }
    sp_browser_take_drop(editor, browser->folder);
    if (sp_gui_begin_context_menu(label)) {
        sp_browser_offer_new(editor, browser->folder);
        sp_gui_end_popup();
    }
}

static size_t find_chosen(const sp_browser *browser)
{
    size_t index = 0;
    while (index < browser->listing.count && !is_chosen(browser, &browser->listing.items[index])) {
        index++;
    }
    return index;
}

void sp_browser_draw_tiles(sp_editor *editor, sp_browser *browser)
{
    const sp_listing *listing = &browser->listing;
    sp_vec2 room = sp_gui_room();
    size_t columns = (size_t)fmax(room.x / tile_size.x, 1);
    size_t rows = (listing->count + columns - 1) / columns;
    size_t chosen = find_chosen(browser);
    if (browser->scrolls_to_chosen) {
        size_t row = chosen < listing->count ? chosen / columns : 0;
        sp_gui_set_scroll(tile_size.y * (double)row);
        browser->scrolls_to_chosen = false;
        sp_editor_wake(editor, 0);
    }
    if (chosen < listing->count && sp_gui_area_is_focused() && !sp_gui_has_popup()) {
        take_keys(editor, &listing->items[chosen]);
    }
    size_t first = 0;
    size_t end = 0;
    sp_vec2 top = sp_gui_rows(rows, tile_size.y, &first, &end);
    for (size_t i = first * columns; i < end * columns && i < listing->count; i++) {
        size_t row = i / columns;
        sp_gui_set_pen((sp_vec2){top.x + tile_size.x * (double)(i % columns), top.y + tile_size.y * (double)row});
        sp_gui_push_id(listing->items[i].path);
        draw_tile(editor, browser, &listing->items[i]);
        sp_gui_pop_id();
    }
    double height = tile_size.y * (double)rows;
    double taken = rows > 0 ? tile_size.x * (double)(listing->count - (rows - 1) * columns) : room.x;
    draw_blank(editor, browser, "##Beside the assets", (sp_vec2){top.x + taken, top.y + height - tile_size.y},
               (sp_vec2){room.x - taken, tile_size.y - 2});
    draw_blank(editor, browser, "##Below the assets", (sp_vec2){top.x, top.y + height},
               (sp_vec2){room.x, room.y - height - 4});
    if (rows == 0) {
        const char *text = sp_is_empty(browser->query)
                               ? "This folder is empty. Drop files on the window to import them."
                               : "No file matches.";
        sp_gui_draw_text((sp_vec2){top.x + (room.x - sp_gui_text_width(text)) / 2, top.y + room.y / 2 - 12},
                         sp_gui_color(SP_TONE_DIM), text, 0);
    }
}
