// The column that lists the API.
#include "editor/pipeline/pipeline.h"

static const double help_height = 150;

static void insert_call(sp_lua_editor *pipeline, const sp_api_entry *entry)
{
    if (pipeline->file) {
        sp_api_insert(entry, &pipeline->file->text, sp_code_selection(&pipeline->file->text));
        pipeline->tab = SP_PIPELINE_CODE;
        pipeline->bench.view.wants_keys = pipeline->bench.view.shows_caret = true;
    }
}

/// Those whose names match come before those whose help does. Returns how many there are.
static size_t draw_matches(sp_editor *editor, sp_lua_editor *pipeline, bool by_name)
{
    size_t count = 0;
    SP_EACH (const sp_api_entry, entry, &sp_shelf_api(editor)->entries) {
        bool name_matches = sp_search_matches(pipeline->query, entry->name);
        if (name_matches != by_name || (!by_name && !sp_search_matches(pipeline->query, entry->doc))) {
            continue;
        }
        count++;
        if (sp_gui_row(entry->name, entry->name == pipeline->chosen_function)) {
            pipeline->chosen_function = entry->name;
        }
        sp_gui_tooltip(entry->signature);
        if (sp_gui_item_is_hovered() && sp_gui_mouse_double_clicked()) {
            insert_call(pipeline, entry);
        }
    }
    return count;
}

static void draw_help(sp_editor *editor, sp_lua_editor *pipeline)
{
    SP_EACH (const sp_api_entry, entry, &sp_shelf_api(editor)->entries) {
        if (entry->name == pipeline->chosen_function) {
            sp_gui_paragraph(SP_TONE_ACCENT, entry->signature);
            sp_gui_paragraph(SP_TONE_TEXT, entry->doc);
            return;
        }
    }
    sp_gui_paragraph(SP_TONE_DIM, "Click a function to read about it. Double-click it to put it in the code.");
}

void sp_pipeline_draw_reference(sp_editor *editor, sp_lua_editor *pipeline)
{
    sp_gui_next_width(-1);
    sp_gui_text_field("##Search the API", &pipeline->query, SP_ICON_SEARCH " Search the API", 1);
    if (sp_gui_begin_area("Functions", (sp_vec2){0, -fmin(help_height, sp_gui_room().y * 0.4)}, 0)) {
        size_t count = draw_matches(editor, pipeline, true);
        if (count + draw_matches(editor, pipeline, false) == 0) {
            sp_gui_paragraph(SP_TONE_DIM, "Nothing matches. Try fewer words.");
        }
        sp_gui_end_area();
    }
    sp_gui_separator();
    if (sp_gui_begin_area("Help", (sp_vec2){0}, 0)) {
        draw_help(editor, pipeline);
        sp_gui_end_area();
    }
}
