/// The code editor as a widget. view.c lays it out, and the other files named here do their parts.
#pragma once

#include "editor/code/editing.h"
#include "editor/code/shelf.h"

typedef enum sp_code_bar {
    SP_BAR_NONE,
    SP_BAR_FIND,
    SP_BAR_REPLACE,
    SP_BAR_LINE,
} sp_code_bar;

/// A zeroed one is ready.
typedef struct sp_code_view {
    const sp_code_file *shown; ///< Only compared.
    bool wants_keys, shows_caret, centres_caret;
    bool is_selecting;
    int scroll_frames; ///< For so many more frames the file's own scroll holds, since a new length takes a frame.

    sp_code_bar bar;
    bool bar_wants_keys, minds_case;
    char *query, *replacement, *line;

    sp_api_offers offers;
    size_t offer;
    int owed_brackets; ///< Closing ones that completion has written, and that typing passes over.

    // Of this frame.
    sp_gui_box box;
    sp_vec2 origin; ///< Of the first line's first letter.
    sp_vec2 cell;

    int widest; ///< Of the lines, in columns, as of this.
    uint64_t measured_revision;
} sp_code_view;

void sp_code_view_deinit(sp_code_view *view);

/// Fills the room.
void sp_code_view_draw(sp_editor *editor, sp_code_view *view, sp_code_file *file);

/// Puts the caret there, in sight and with the keyboard.
void sp_code_view_go_to(sp_code_view *view, sp_code_text *text, size_t line);

static inline sp_code_query sp_code_view_query(const sp_code_view *view)
{
    return (sp_code_query){view->query, view->minds_case};
}

// keys.c
void sp_code_take_keys(const sp_api *api, sp_code_view *view, sp_code_text *text);
void sp_code_accept_offer(sp_code_view *view, sp_code_text *text);
void sp_code_draw_menu(sp_code_view *view, sp_code_text *text);

// search_bar.c
void sp_code_open_bar(sp_code_view *view, const sp_code_text *text, sp_code_bar bar);
void sp_code_find_next(sp_code_view *view, sp_code_text *text, bool forwards);
void sp_code_draw_bar(sp_editor *editor, sp_code_view *view, sp_code_text *text);

// painting.c
void sp_code_paint_line(sp_editor *editor, const sp_code_view *view, sp_code_text *text, size_t line);
void sp_code_paint_gutter(sp_editor *editor, const sp_code_view *view, const sp_code_text *text, size_t line,
                          double width);
sp_vec2 sp_code_point_of(const sp_code_view *view, const sp_code_text *text, size_t place);

#define SP_CODE_SCROLL_BAR_HEIGHT 7.0

void sp_code_draw_scroll_bar(sp_editor *editor, sp_code_view *view, sp_code_file *file);
