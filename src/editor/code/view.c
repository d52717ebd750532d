#include "editor/code/view.h"

#include "editor/ui/typing.h"

enum {
    MOST_OFFERS_SHOWN = 7,
};

static const double line_height = 19;
static const double footer_height = 26;
static const double offers_width = 400;

void sp_code_view_deinit(sp_code_view *view)
{
    free(view->query);
    free(view->replacement);
    free(view->line);
    sp_array_deinit(&view->offers);
}

void sp_code_view_go_to(sp_code_view *view, sp_code_text *text, size_t line)
{
    size_t place = sp_code_indent_end(text, sp_code_line(text, line).start);
    sp_code_select(text, place, place);
    view->wants_keys = view->shows_caret = view->centres_caret = true;
}

static size_t place_under_pointer(const sp_code_view *view, const sp_code_text *text)
{
    sp_vec2 mouse = sp_gui_mouse();
    double line = sp_clamp((mouse.y - view->origin.y) / view->cell.y, -1, (double)text->starts.count);
    if (line < 0 || line >= (double)text->starts.count) {
        return line < 0 ? 0 : text->bytes.length;
    }
    return sp_code_place_at(text, (size_t)line,
                            (int)sp_clamp(round((mouse.x - view->origin.x) / view->cell.x), 0, 1e8));
}

static void take_press(sp_code_view *view, sp_code_text *text, double gutter)
{
    size_t place = place_under_pointer(view, text);
    sp_code_span span = {sp_gui_shift() ? text->anchor : place, place};
    sp_code_select(text, span.start, span.end);
    if (sp_gui_mouse().x < view->box.min.x + gutter - 6) {
        span = sp_code_selected_lines(text);
    } else if (sp_gui_mouse_double_clicked()) {
        span = sp_code_word_at(text, place);
    }
    sp_code_select(text, span.start, span.end);
    view->is_selecting = true;
    view->offers.count = 0;
    view->owed_brackets = 0;
}

static void take_mouse(sp_code_view *view, sp_code_file *file, double gutter)
{
    view->is_selecting = view->is_selecting && sp_gui_mouse_down(0);
    if (sp_gui_item_is_hovered()) {
        sp_gui_set_cursor(SP_CURSOR_TEXT);
        file->scroll.x = fmax(file->scroll.x - 6 * view->cell.x * sp_gui_wheel_across(), 0);
    }
    if (sp_gui_item_is_hovered() && sp_gui_mouse_pressed(0)) {
        take_press(view, &file->text, gutter);
    } else if (view->is_selecting && sp_gui_mouse_dragged(0)) {
        sp_code_select(&file->text, file->text.anchor, place_under_pointer(view, &file->text));
        view->shows_caret = true;
    }
}

static void scroll_to_caret(sp_code_view *view, sp_code_file *file, double gutter)
{
    sp_vec2 size = sp_vec2_sub(view->box.max, view->box.min);
    sp_vec2 caret = sp_vec2_sub(sp_code_point_of(view, &file->text, file->text.caret), view->origin);
    double y = fmin(fmax(file->scroll.y, caret.y + 1.3 * view->cell.y - size.y), caret.y);
    file->scroll.y = y != file->scroll.y && view->centres_caret ? fmax(caret.y - size.y / 2, 0) : y;
    double least_x = caret.x + gutter + 3 * view->cell.x - size.x;
    file->scroll.x = least_x <= 0 ? 0 : fmin(fmax(file->scroll.x, least_x), caret.x - 3 * view->cell.x);
    view->shows_caret = view->centres_caret = false;
    view->scroll_frames = 2;
}

static void draw_offers(sp_editor *editor, sp_code_view *view, sp_code_text *text)
{
    size_t count = view->offers.count < MOST_OFFERS_SHOWN ? view->offers.count : MOST_OFFERS_SHOWN;
    size_t first = view->offer < count ? 0 : view->offer + 1 - count;
    sp_vec2 size = {fmin(offers_width, view->box.max.x - view->box.min.x - 8), line_height * (double)count + 68};
    sp_vec2 at = sp_code_point_of(view, text, sp_code_name_before(text, text->caret).start);
    at.x = fmax(fmin(at.x - 8, view->box.max.x - size.x - 4), view->box.min.x);
    bool goes_above = at.y + line_height + size.y > view->box.max.y && at.y - view->box.min.y > view->box.max.y - at.y;
    at.y += goes_above ? -size.y : line_height;
    sp_gui_draw_box((sp_gui_box){at, sp_vec2_add(at, size)}, sp_gui_color(SP_TONE_RAISED), 5, 0);
    const char *doc = view->offers.items[view->offer]->doc;
    for (size_t i = first; i < first + count && i < view->offers.count; i++) {
        sp_vec2 corner = {at.x, at.y + 3 + line_height * (double)(i - first)};
        sp_gui_set_pen(corner);
        bool is_clicked = sp_gui_hot_spot(sp_editor_format(editor, "Offer %s", view->offers.items[i]->name),
                                          (sp_vec2){size.x, line_height});
        if (i == view->offer) {
            sp_gui_draw_box(sp_gui_item_box(), (sp_color){0.33, 0.61, 0.96, 0.3}, 0, 0);
        }
        sp_gui_draw_text((sp_vec2){corner.x + 8, corner.y + 1}, sp_gui_color(SP_TONE_TEXT),
                         view->offers.items[i]->signature, size.x - 16);
        if (is_clicked) {
            view->offer = i;
            sp_code_accept_offer(view, text);
        }
    }
    sp_gui_push_font(SP_FONT_BODY);
    sp_gui_draw_paragraph((sp_gui_box){{at.x + 8, at.y + size.y - 56}, {at.x + size.x - 8, at.y + size.y - 7}},
                          sp_gui_color(SP_TONE_DIM), doc);
    sp_gui_pop_font();
}

static void paint(sp_editor *editor, const sp_code_view *view, sp_code_text *text, double gutter, bool has_keys)
{
    size_t first = (size_t)fmax((view->box.min.y - view->origin.y) / line_height, 0);
    size_t end = (size_t)fmax((view->box.max.y - view->origin.y) / line_height + 1, 0);
    for (size_t line = first; line < end && line < text->starts.count; line++) {
        sp_code_paint_line(editor, view, text, line);
        sp_code_paint_gutter(editor, view, text, line, gutter);
    }
    sp_vec2 caret = sp_code_point_of(view, text, text->caret);
    if (has_keys && caret.x >= view->box.min.x + gutter - 1) {
        sp_gui_draw_box((sp_gui_box){{caret.x - 1, caret.y}, {caret.x + 1, caret.y + line_height}},
                        sp_gui_color(SP_TONE_ACCENT), 0, 0);
    }
}

static void draw_page(sp_editor *editor, sp_code_view *view, sp_code_file *file)
{
    sp_code_text *text = &file->text;
    sp_vec2 top = sp_gui_pen();
    view->box.min = (sp_vec2){top.x, top.y + sp_gui_scroll()};
    view->box.max = sp_vec2_add(view->box.min, sp_gui_room());
    sp_gui_draw_box(view->box, sp_gui_color(SP_TONE_FIELD), 0, 0);
    file->scroll.y = view->scroll_frames > 0 ? file->scroll.y : sp_gui_scroll();
    sp_gui_hot_spot("Code page", (sp_vec2){view->box.max.x - top.x, fmax(line_height * (double)(text->starts.count + 3),
                                                                         view->box.max.y - view->box.min.y)});
    if (sp_gui_begin_context_menu("Code menu")) {
        sp_code_draw_menu(view, text);
        sp_gui_end_popup();
    }
    sp_gui_push_font(SP_FONT_CODE);
    view->cell = (sp_vec2){sp_gui_text_width("0000000000") / 10, line_height};
    double gutter = round(view->cell.x * fmax(floor(log10((double)text->starts.count)) + 1, 3) + 18);
    view->origin = (sp_vec2){top.x + gutter - file->scroll.x, top.y};
    take_mouse(view, file, gutter);
    bool has_keys = sp_gui_claim_keys(view->wants_keys);
    if (has_keys && !view->wants_keys) { // The key that has sent it here is not for it.
        sp_code_take_keys(sp_shelf_api(editor), view, text);
    }
    view->wants_keys = view->wants_keys && sp_gui_has_popup();
    view->offers.count = has_keys ? view->offers.count : 0;
    if (view->shows_caret) {
        scroll_to_caret(view, file, gutter);
    }
    if (view->scroll_frames > 0) {
        view->scroll_frames--;
        sp_gui_set_scroll(file->scroll.y);
        sp_editor_wake(editor, 0);
    }
    view->origin = (sp_vec2){top.x + gutter - file->scroll.x, view->box.min.y - round(file->scroll.y)};
    paint(editor, view, text, gutter, has_keys);
    if (view->offers.count > 0) {
        draw_offers(editor, view, text);
    }
    sp_gui_pop_font();
}

/// The help for the call that is being typed, or else a mark: the caret's own, or the first.
static void draw_footer(sp_editor *editor, sp_code_view *view, sp_code_text *text)
{
    size_t line = sp_code_line_of(text, text->caret);
    const char *place = sp_editor_format(editor, "Ln %zu, Col %d", line + 1, sp_code_column_of(text, text->caret) + 1);
    const sp_api_entry *call = sp_api_call_at_caret(sp_shelf_api(editor), text);
    const sp_code_mark *shown = text->marks.count > 0 && !call ? text->marks.items : NULL;
    SP_EACH (const sp_code_mark, mark, &text->marks) {
        shown = shown && sp_code_line_of(text, mark->place) == line ? mark : shown;
    }
    double width = fmax(sp_gui_room().x - sp_gui_text_width(place) - 14, 1);
    if (shown) {
        size_t marked = sp_code_line_of(text, shown->place);
        const char *words = sp_editor_format(editor, "Line %zu: %s", marked + 1, shown->message);
        sp_gui_caption(shown->is_warning ? SP_TONE_WARNING : SP_TONE_ERROR, words, width);
        sp_gui_name_item(words);
        sp_gui_tooltip(sp_editor_format(editor, "%s\nClick to go there.", words));
        if (sp_gui_item_is_hovered() && sp_gui_mouse_released(0)) {
            sp_code_view_go_to(view, text, marked);
        }
    } else {
        sp_gui_caption(SP_TONE_DIM, call ? call->signature : "", width);
        sp_gui_tooltip(call ? call->doc : NULL);
    }
    sp_gui_same_line();
    sp_gui_caption(SP_TONE_DIM, place, sp_gui_text_width(place) + 4);
    sp_gui_name_item(place);
}

void sp_code_view_draw(sp_editor *editor, sp_code_view *view, sp_code_file *file)
{
    if (view->shown != file) {
        view->shown = file;
        view->measured_revision = UINT64_MAX;
        view->offers.count = 0;
        view->scroll_frames = 2;
    }
    if (view->bar != SP_BAR_NONE) {
        sp_code_draw_bar(editor, view, &file->text);
    }
    if (sp_gui_begin_area("Page", (sp_vec2){0, -footer_height - SP_CODE_SCROLL_BAR_HEIGHT - 6}, 0)) {
        draw_page(editor, view, file);
        sp_gui_end_area();
    }
    sp_code_draw_scroll_bar(editor, view, file);
    draw_footer(editor, view, &file->text);
}
