// The Fields and Settings tabs: forms over the definition, which write into the code.
#include "editor/pipeline/pipeline.h"

#include "editor/panels.h"

#include <string.h>

#define TEXT(key, help)                                                                                                \
    {                                                                                                                  \
        key, help, .kind = SP_KIND_TEXT                                                                                \
    }
#define NUMBER(key, help)                                                                                              \
    {                                                                                                                  \
        key, help, .kind = SP_KIND_NUMBER                                                                              \
    }
#define NAME TEXT("name", "What scenes and scripts call it: letters, digits and underscores.")
#define DISPLAY_NAME TEXT("displayName", "What tools show in place of its name.")

static const sp_field component_settings[] = {
    NAME,
    DISPLAY_NAME,
    TEXT("category", "Its heading in Add Component."),
    TEXT("description", "Shown above its fields in the inspector."),
    TEXT("onAdd", "The global function that is called when an entity gets it, or the game starts."),
    TEXT("onUpdate", "The global function that is called in every tick."),
    TEXT("onRemove", "The global function that is called when an entity loses it."),
};

static const sp_field system_settings[] = {
    NAME,
    DISPLAY_NAME,
    TEXT("description", "What it does, for the project's reference page."),
    {"priority", "A lower one runs earlier.", .kind = SP_KIND_INT},
    {"runInRuntime", "It runs while the game plays.", .kind = SP_KIND_BOOL},
    {"runInEditor", "It runs in the editor too.", .kind = SP_KIND_BOOL},
    {"runWhilePaused", "It goes on during a pause.", .kind = SP_KIND_BOOL},
    TEXT("onUpdate", "The global function that is called in every tick."),
};

static const char *const type_names[] = {"float",  "int",   "range", "vec2",   "vec3", "bool",
                                         "string", "color", "enum",  "entity", NULL};
static const sp_kind type_kinds[] = {SP_KIND_NUMBER, SP_KIND_INT,  SP_KIND_NUMBER, SP_KIND_VEC2, SP_KIND_VEC3,
                                     SP_KIND_BOOL,   SP_KIND_TEXT, SP_KIND_COLOR,  SP_KIND_ENUM, SP_KIND_ENTITY};

static const sp_field text_item = {.kind = SP_KIND_TEXT, .size = sizeof(char *)};
static const sp_field name_key = NAME;
static const sp_field type_key = {"type", "What it holds. A range is a slider.", .kind = SP_KIND_ENUM,
                                  .names = type_names};
static const sp_field values_key = {"values", "The names to choose from.", .kind = SP_KIND_LIST, .item = &text_item,
                                    .item_size = sizeof(char *)};
static const sp_field number_keys[] = {
    NUMBER("min", "The least that it takes. Right-click the name to have no limit."),
    NUMBER("max", "The most that it takes. Right-click the name to have no limit."),
    NUMBER("step", "How far one notch of a slider moves it."),
    TEXT("unit", "Shown after the number."),
};
static const sp_field tooltip_key = TEXT("tooltip", "Shown when the pointer rests on it in the inspector.");

static const sp_written *list_of_fields(const sp_lua_editor *pipeline)
{
    return sp_written_find(pipeline->definition.root, "fields");
}

static const sp_written *table_in_hand(const sp_lua_editor *pipeline)
{
    return pipeline->tab == SP_PIPELINE_FIELDS ? sp_written_at(list_of_fields(pipeline), pipeline->field)
                                               : pipeline->definition.root;
}

/// False if the text has changed in this frame already.
static bool begin_change(sp_lua_editor *pipeline, uint64_t gesture)
{
    bool is_fresh = pipeline->read_revision == pipeline->file->text.revision;
    if (is_fresh) {
        sp_code_begin_step(&pipeline->file->text, gesture);
    }
    return is_fresh;
}

/// Each change reads the text afresh, and leaves what this frame is drawing from alone.
static void set_key(sp_lua_editor *pipeline, const char *key, const sp_value *value, bool only_if_absent)
{
    sp_lua_editor fresh = {.tab = pipeline->tab, .field = pipeline->field};
    sp_definition_read(&fresh.definition, &pipeline->file->text, pipeline->definition.is_system);
    const sp_written *table = table_in_hand(&fresh);
    if (table && !(only_if_absent && sp_written_find(table, key))) {
        sp_definition_set(&fresh.definition, &pipeline->file->text, table, key, value);
    }
    sp_definition_deinit(&fresh.definition);
}

/// So that the file still loads.
static void fit_to_type(sp_editor *editor, sp_lua_editor *pipeline, const char *old, const char *type)
{
    bool stays_number = strstr("float range", type) && strstr("float int range", old);
    if (!stays_number) {
        set_key(pipeline, "default", NULL, false);
    }
    if (strcmp(type, "range") == 0) {
        set_key(pipeline, "min", &(sp_value){SP_VALUE_INT, .integer = 0}, true);
        set_key(pipeline, "max", &(sp_value){SP_VALUE_INT, .integer = 100}, true);
    } else if (strcmp(type, "enum") == 0) {
        sp_value names = SP_EMPTY_LIST;
        sp_value_append(&editor->arena, &names, NULL, sp_value_text("First"));
        sp_value_append(&editor->arena, &names, NULL, sp_value_text("Second"));
        set_key(pipeline, "values", &names, true);
    }
}

static void change(const sp_form *form, const char *path, const sp_value *value)
{
    sp_editor *editor = form->editor;
    sp_lua_editor *pipeline = sp_editor_state(editor, &sp_pipeline_panel);
    const char *key = strchr(path, '.') + 1;
    bool is_type = strcmp(key, "type") == 0;
    bool is_text = value && value->kind == SP_VALUE_TEXT;
    if ((strcmp(key, "name") == 0 || is_type) && (!is_text || !sp_is_identifier(value->text))) {
        sp_editor_say(editor, SP_TONE_ERROR,
                      "the %s must be letters, digits and underscores, and not start with a digit", key);
        return;
    }
    if (!begin_change(pipeline, sp_form_gesture(form, path))) {
        return;
    }
    bool drops_callback = strncmp(key, "on", 2) == 0 && is_text && !value->text[0];
    set_key(pipeline, key, drops_callback ? NULL : value, false);
    const char *old_type = sp_written_text(table_in_hand(pipeline), "type");
    if (is_type && !sp_same_name(old_type, value->text)) {
        fit_to_type(editor, pipeline, old_type, value->text);
    }
}

/// What the engine takes for a key that is left out.
static sp_value absent_value(sp_editor *editor, const sp_field *key)
{
    switch (key->kind) {
    case SP_KIND_BOOL:
        return sp_value_bool(strcmp(key->name, "runInRuntime") == 0);
    case SP_KIND_INT:
    case SP_KIND_NUMBER:
        return sp_value_int(strcmp(key->name, "priority") == 0 ? 50 : 0);
    case SP_KIND_VEC2:
    case SP_KIND_VEC3:
        return sp_value_numbers(&editor->arena, (double[3]){0}, key->kind == SP_KIND_VEC2 ? 2 : 3);
    case SP_KIND_COLOR:
        return sp_value_color(&editor->arena, (sp_color){1, 1, 1, 1});
    case SP_KIND_LIST:
        return SP_EMPTY_LIST;
    default:
        return sp_value_text(key->names ? key->names[0] : "");
    }
}

/// Gives `shown`, which is the absent value, what is written. False if that is not of its shape.
static bool take_written(const sp_field *key, const sp_value *written, sp_value *shown)
{
    if (key->kind == SP_KIND_ENUM) {
        for (size_t i = 0; key->names[i]; i++) {
            if (written->kind == SP_VALUE_TEXT ? sp_same_name(written->text, key->names[i])
                                               : sp_value_is_number(written) && written->number == (double)i) {
                *shown = sp_value_text(key->names[i]);
                return true;
            }
        }
        return false;
    }
    bool fits = written->kind == shown->kind || (sp_value_is_number(written) && sp_value_is_number(shown));
    bool is_vector = shown->kind == SP_VALUE_LIST && key->kind != SP_KIND_LIST;
    for (uint32_t i = 0; fits && written->kind == SP_VALUE_LIST && i < written->count; i++) {
        fits = is_vector ? i < shown->count && sp_value_is_number(&written->items[i])
                         : written->items[i].kind == SP_VALUE_TEXT;
        if (fits && is_vector) {
            shown->items[i] = written->items[i];
        }
    }
    *shown = is_vector ? *shown : *written;
    return fits;
}

static void draw_key(sp_form *form, sp_lua_editor *pipeline, const sp_field *key)
{
    sp_editor *editor = form->editor;
    const sp_written *entry = sp_written_find(table_in_hand(pipeline), key->name);
    sp_value shown = absent_value(editor, key);
    if (!entry || take_written(key, &entry->value, &shown)) {
        sp_form_field(form, pipeline->tab == SP_PIPELINE_FIELDS ? "Field" : "Settings", key, &shown, entry != NULL);
        return;
    }
    if (sp_gui_button(sp_editor_format(editor, "%s is set in the code", sp_form_words(editor, key->name)),
                      SP_BUTTON_FLAT, 0)) {
        sp_code_text *text = &pipeline->file->text;
        sp_code_view_go_to(&pipeline->bench.view, text, sp_code_line_of(text, entry->start));
        pipeline->leaves_form = true;
    }
    sp_gui_tooltip("It is not a plain value. Click to go to its line.");
}

void sp_pipeline_draw_settings(sp_editor *editor, sp_lua_editor *pipeline)
{
    sp_form form = {editor, &pipeline->memory, change};
    bool is_system = pipeline->definition.is_system;
    for (size_t i = 0; i < (is_system ? sizeof system_settings : sizeof component_settings) / sizeof(sp_field); i++) {
        draw_key(&form, pipeline, is_system ? &system_settings[i] : &component_settings[i]);
    }
}

/// Ends in NULL.
static const char *const *enum_names(sp_editor *editor, const sp_written *field)
{
    const sp_written *values = sp_written_find(field, "values");
    uint32_t count = values && values->value.kind == SP_VALUE_LIST ? values->value.count : 0;
    const char **names = sp_arena_alloc(&editor->arena, (count + 1) * sizeof *names);
    for (uint32_t i = 0; i < count && values->value.items[i].kind == SP_VALUE_TEXT; i++) {
        names[i] = values->value.items[i].text;
    }
    return names;
}

static void draw_field(sp_editor *editor, sp_lua_editor *pipeline, const sp_written *field)
{
    sp_form form = {editor, &pipeline->memory, change};
    sp_field initial = {"default", "What an entity starts with.", .kind = SP_KIND_ENTITY};
    for (size_t i = 0; type_names[i]; i++) {
        initial.kind = sp_same_name(type_names[i], sp_written_text(field, "type")) ? type_kinds[i] : initial.kind;
    }
    draw_key(&form, pipeline, &name_key);
    draw_key(&form, pipeline, &type_key);
    if (initial.kind == SP_KIND_ENUM) {
        initial.names = enum_names(editor, field);
        draw_key(&form, pipeline, &values_key);
    }
    if (initial.kind != SP_KIND_ENTITY) {
        draw_key(&form, pipeline, &initial);
    }
    for (size_t i = 0; initial.kind >= SP_KIND_INT && initial.kind <= SP_KIND_VEC3 && i < SP_COUNT(number_keys); i++) {
        draw_key(&form, pipeline, &number_keys[i]);
    }
    draw_key(&form, pipeline, &tooltip_key);
}

static void add_field(sp_editor *editor, sp_lua_editor *pipeline, size_t count)
{
    const char *name = NULL;
    for (size_t number = count + 1; !name || strstr(pipeline->file->text.bytes.chars, name); number++) {
        name = sp_editor_format(editor, "Field%zu", number);
    }
    sp_value field = SP_TABLE(&editor->arena, {"name", sp_value_text(name)}, {"type", sp_value_text("float")});
    sp_value list = {SP_VALUE_LIST, .items = &field, .count = 1};
    const sp_written *fields = list_of_fields(pipeline);
    sp_definition_set(&pipeline->definition, &pipeline->file->text, fields ? fields : pipeline->definition.root,
                      fields ? NULL : "fields", fields ? &field : &list);
    pipeline->field = count;
}

static void draw_field_tools(sp_lua_editor *pipeline, size_t index, const sp_written *field)
{
    sp_code_text *text = &pipeline->file->text;
    sp_gui_same_line();
    if (sp_gui_tool(SP_ICON_UP, "Move this field up", false) && index > 0 && begin_change(pipeline, 0)) {
        sp_definition_swap_with_next(text, sp_written_at(list_of_fields(pipeline), index - 1));
        pipeline->field--;
    }
    sp_gui_same_line_after(0);
    if (sp_gui_tool(SP_ICON_DOWN, "Move this field down", false) && field->next && begin_change(pipeline, 0)) {
        sp_definition_swap_with_next(text, field);
        pipeline->field++;
    }
    sp_gui_same_line_after(0);
    if (sp_gui_tool(SP_ICON_TRASH, "Remove this field", false) && begin_change(pipeline, 0)) {
        sp_definition_remove(text, list_of_fields(pipeline), field);
    }
}

/// Returns whether it is clicked.
static bool draw_heading(sp_editor *editor, const sp_written *field, bool is_open)
{
    const char *name = sp_written_text(field, "name")[0] ? sp_written_text(field, "name") : "(made in the code)";
    bool is_clicked =
        sp_gui_hot_spot("##heading", (sp_vec2){sp_gui_room().x - (is_open ? 92 : 0), sp_gui_row_height()});
    sp_gui_box box = sp_gui_item_box();
    sp_gui_name_item(sp_editor_format(editor, "Field %s", name));
    sp_gui_tooltip(is_open ? "Fold this field away" : "Change this field");
    sp_gui_draw_box(box, sp_gui_color(SP_TONE_RAISED), 4, 0);
    sp_gui_draw_text((sp_vec2){box.min.x + 6, box.min.y + 4}, sp_gui_color(SP_TONE_TEXT),
                     sp_editor_format(editor, "%s %s: %s", is_open ? SP_ICON_OPEN : SP_ICON_CLOSED, name,
                                      sp_written_text(field, "type")),
                     box.max.x - box.min.x - 12);
    return is_clicked;
}

void sp_pipeline_draw_fields(sp_editor *editor, sp_lua_editor *pipeline)
{
    const sp_written *fields = list_of_fields(pipeline);
    if (pipeline->definition.is_system || (fields && !fields->is_table)) {
        sp_gui_paragraph(SP_TONE_DIM, "This file has no list of fields that is written out. See the Code tab.");
        return;
    }
    size_t count = 0;
    size_t open = pipeline->field;
    size_t clicked = SIZE_MAX;
    for (const sp_written *field = fields ? fields->first : NULL; field; field = field->next, count++) {
        sp_gui_push_number(count);
        clicked = draw_heading(editor, field, count == open) ? count : clicked;
        if (count == open) {
            draw_field_tools(pipeline, count, field);
        }
        if (count == open && count == pipeline->field && field->is_table) {
            draw_field(editor, pipeline, field);
        }
        sp_gui_pop_id();
    }
    if (clicked != SIZE_MAX) {
        pipeline->field = clicked == open ? SIZE_MAX : clicked;
    }
    if (count == 0) {
        sp_gui_paragraph(SP_TONE_DIM, "It has no fields yet. Each one that you add shows in the inspector.");
    }
    if (sp_gui_button(SP_ICON_ADD " Add Field##Add Field", SP_BUTTON_PLAIN, 0) && begin_change(pipeline, 0)) {
        add_field(editor, pipeline, count);
    }
    sp_gui_tooltip("Add a value that each entity with this component holds");
}
