// Its three columns.
#include "editor/pipeline/pipeline.h"

#include "edit/project_files.h"
#include "editor/panels.h"
#include "editor/ui/typing.h"

#define SYSTEMS_FOLDER "assets/lua_pipeline/systems"

static const double room_for_three_columns = 900;

static const sp_code_group groups[] = {
    {"Components", "assets/lua_pipeline/components", "component"},
    {"Systems", SYSTEMS_FOLDER, "system"},
    {"Modules", "scripts", "module"},
    {"Missions", "missions", "mission"},
    {"Tests", "tests", "test"},
    {"Other", ""},
    {0},
};

void sp_pipeline_edit(sp_editor *editor, const char *path)
{
    sp_lua_editor *pipeline = sp_editor_state(editor, &sp_pipeline_panel);
    sp_workbench_open(editor, &pipeline->bench, path);
    sp_editor_show(editor, &sp_pipeline_panel);
}

static void draw_tab(sp_lua_editor *pipeline, sp_pipeline_tab tab, const char *label, const char *help)
{
    if (sp_gui_button(label, pipeline->tab == tab ? SP_BUTTON_PRIMARY : SP_BUTTON_FLAT, 0)) {
        pipeline->tab = tab;
        pipeline->bench.view.wants_keys = tab == SP_PIPELINE_CODE;
    }
    sp_gui_tooltip(help);
    sp_gui_same_line_after(2);
}

static void draw_form(sp_editor *editor, sp_lua_editor *pipeline)
{
    sp_code_text *text = &pipeline->file->text;
    if (sp_gui_is_in_focus() && (sp_gui_shortcut("Ctrl+Z", true) || sp_gui_shortcut("Ctrl+Shift+Z", true))) {
        editor->holds_shortcuts |= sp_gui_shift() ? sp_code_redo(text) : sp_code_undo(text);
    }
    sp_definition_read(&pipeline->definition, text, sp_path_below(pipeline->file->path, SYSTEMS_FOLDER) != NULL);
    pipeline->read_revision = text->revision;
    if (!sp_gui_begin_area(pipeline->file->path, (sp_vec2){0}, 0)) {
        return;
    }
    if (!pipeline->definition.root) {
        sp_gui_paragraph(SP_TONE_DIM, "This form edits the table in RegisterComponent({...}) or RegisterSystem({...}). "
                                      "The file has no such table, or its brackets do not match: see the Code tab.");
    } else if (pipeline->tab == SP_PIPELINE_FIELDS) {
        sp_pipeline_draw_fields(editor, pipeline);
    } else {
        sp_pipeline_draw_settings(editor, pipeline);
    }
    sp_gui_end_area();
    pipeline->tab = pipeline->leaves_form ? SP_PIPELINE_CODE : pipeline->tab;
    pipeline->leaves_form = false;
    if (pipeline->read_revision != text->revision) {
        sp_editor_wake(editor, 0);
    }
}

static void draw_file(sp_editor *editor, sp_lua_editor *pipeline, sp_code_file *file)
{
    bool defines = sp_path_below(file->path, "assets/lua_pipeline") != NULL;
    bool is_system = sp_path_below(file->path, SYSTEMS_FOLDER) != NULL;
    if (!defines || pipeline->bench.view.bar_wants_keys || (is_system && pipeline->tab == SP_PIPELINE_FIELDS)) {
        pipeline->tab = SP_PIPELINE_CODE;
    }
    if (defines && !is_system) {
        draw_tab(pipeline, SP_PIPELINE_FIELDS, "Fields##Fields tab", "What each entity with this component holds");
    }
    if (defines) {
        draw_tab(pipeline, SP_PIPELINE_CODE, "Code##Code tab", "The whole file");
        draw_tab(pipeline, SP_PIPELINE_SETTINGS, "Settings##Settings tab", "Its names, and what is called when");
        sp_gui_same_line_after(10);
    }
    sp_workbench_draw_tools(editor, &pipeline->bench, file, sp_gui_row_height() + 4);
    sp_gui_same_line_after(2);
    if (sp_gui_tool(SP_ICON_INFO, "Show API Reference", pipeline->shows_reference)) {
        pipeline->shows_reference = !pipeline->shows_reference;
        pipeline->has_chosen_reference = true;
    }
    sp_workbench_draw_notice(editor, &pipeline->bench, file);
    if (pipeline->tab == SP_PIPELINE_CODE) {
        sp_code_view_draw(editor, &pipeline->bench.view, file);
    } else {
        draw_form(editor, pipeline);
    }
}

static void draw_welcome(sp_lua_editor *pipeline)
{
    if (pipeline->bench.fault) {
        sp_gui_paragraph(SP_TONE_ERROR, pipeline->bench.fault);
    }
    sp_gui_paragraph(SP_TONE_DIM, "Pick a file on the left, or make one. A component gives entities fields and "
                                  "behaviour; a system runs once in every tick.");
    if (sp_gui_button("New Component", SP_BUTTON_PRIMARY, 0)) {
        sp_workbench_start_new(&pipeline->bench, "component");
    }
    sp_gui_tooltip("Start from a component with a field and every callback");
    sp_gui_same_line();
    if (sp_gui_button("New System", SP_BUTTON_PLAIN, 0)) {
        sp_workbench_start_new(&pipeline->bench, "system");
    }
    sp_gui_tooltip("Start from a system with an update function");
}

static void draw(sp_editor *editor, void *state)
{
    sp_lua_editor *pipeline = state;
    if (!pipeline->has_chosen_reference) {
        pipeline->shows_reference = sp_gui_room().x >= room_for_three_columns;
    }
    double reference_width = pipeline->shows_reference ? sp_clamp(round(sp_gui_room().x * 0.24), 180, 340) : 0;
    sp_workbench_draw_list(editor, &pipeline->bench);
    pipeline->file = sp_shelf_find(editor, pipeline->bench.path);
    if (sp_gui_begin_area("File", (sp_vec2){-reference_width, 0}, SP_AREA_PADDED | SP_AREA_STILL)) {
        if (pipeline->file) {
            draw_file(editor, pipeline, pipeline->file);
        } else {
            draw_welcome(pipeline);
        }
        sp_gui_end_area();
    }
    sp_gui_same_line_after(0);
    if (reference_width > 0 && sp_gui_begin_area("Reference", (sp_vec2){0}, SP_AREA_PADDED | SP_AREA_STILL)) {
        sp_pipeline_draw_reference(editor, pipeline);
        sp_gui_end_area();
    }
}

static void init(sp_editor *editor, void *state)
{
    (void)editor;
    ((sp_lua_editor *)state)->bench.groups = groups;
}

static void update(sp_editor *editor, void *state)
{
    if (sp_editor_is_in_front(editor, &sp_pipeline_panel)) {
        sp_workbench_update(editor, &((sp_lua_editor *)state)->bench);
    }
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    sp_lua_editor *pipeline = state;
    sp_workbench_deinit(&pipeline->bench);
    sp_definition_deinit(&pipeline->definition);
    sp_form_memory_deinit(&pipeline->memory);
    free(pipeline->query);
}

static const char *badge(sp_editor *editor, sp_gui_tone *tone)
{
    return sp_shelf_badge(editor, SP_CODE_LUA, tone);
}

static const sp_field remembered[] = {
    SP_FIELD(sp_lua_editor, shows_reference, "reference", .doc = "Whether the API is listed."),
    SP_FIELD(sp_lua_editor, has_chosen_reference, "chosen", .doc = "Otherwise that follows the room."),
};

static void show_reference(sp_editor *editor, void *state, int parameter)
{
    sp_lua_editor *pipeline = state;
    pipeline->shows_reference = pipeline->has_chosen_reference = true;
    sp_editor_show_own(editor, state, parameter);
}

static const sp_editor_action actions[] = {
    {"Tools", "Lua Pipeline", .run = sp_editor_show_own},
    {"Help", "Show the Lua API Reference", .run = show_reference},
    {0},
};

const sp_panel sp_pipeline_panel = {
    "Lua Pipeline",        SP_ICON_CODE,
    SP_DOCK_MIDDLE,        SP_TYPE(sp_lua_editor, "Lua Pipeline", remembered, .doc = "What it remembers."),
    .init = init,          .deinit = deinit,
    .draw = draw,          .update = update,
    .actions = actions,    .badge = badge,
    .is_specialist = true,
};
