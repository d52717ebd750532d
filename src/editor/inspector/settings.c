// The Scene and Project tabs.
#include "editor/panels.h"

#include "editor/inspector/form.h"
#include "reflect/get.h"
#include "reflect/set.h"

#include <string.h>

typedef struct page {
    sp_form_memory memory;
    char *query;
} page;

static void ask_to_set(const sp_form *form, const char *command, const char *path, const sp_value *value)
{
    sp_editor *editor = form->editor;
    sp_editor_ask(editor, command,
                  SP_TABLE(&editor->arena, {"path", sp_value_text(path)}, {"value", value ? *value : SP_NIL}),
                  sp_form_gesture(form, path));
}

static void change_section(const sp_form *form, const char *path, const sp_value *value)
{
    ask_to_set(form, "section.set", path, value);
}

/// It shows what was authored, where the world may have the weather's values.
static void draw_section(sp_form *form, const sp_type *type)
{
    sp_editor *editor = form->editor;
    const sp_value *stated = sp_value_find(editor->document->sections, type->name);
    sp_gui_push_id(type->name);
    bool is_open = sp_gui_header(sp_form_words(editor, type->name), false);
    sp_gui_tooltip(type->doc);
    if (is_open || !sp_is_empty(form->query)) {
        void *section = sp_alloc(1, type->size);
        sp_object_init(type, section, NULL);
        sp_object_set(type, section, stated, NULL, NULL, NULL);
        sp_value values = sp_object_get(type, section, &editor->arena);
        sp_form_fields(form, type->name, type, &values, stated);
        sp_object_deinit(type, section);
        free(section);
    }
    sp_gui_pop_id();
}

static bool begin_page(page *p)
{
    if (!sp_gui_begin_area("page", (sp_vec2){0}, SP_AREA_PADDED)) {
        return false;
    }
    sp_gui_next_width(-1);
    sp_gui_text_field("##Search settings", &p->query, SP_ICON_SEARCH " Setting", 1);
    return true;
}

static void draw_scene(sp_editor *editor, void *state)
{
    page *p = state;
    if (!begin_page(p)) {
        return;
    }
    sp_form form = {editor, &p->memory, change_section, .query = p->query};
    SP_EACH (const sp_resource *const, section, &sp_world_registry(editor->document->world)->sections) {
        if (sp_type_is_authored(&(*section)->type)) {
            draw_section(&form, &(*section)->type);
        }
    }
    sp_gui_end_area();
}

static void change_project(const sp_form *form, const char *path, const sp_value *value)
{
    ask_to_set(form, "project.set", path + (path[0] == '.'), value);
}

static void draw_manifest(sp_form *form, const sp_manifest *manifest)
{
    sp_value values = sp_object_get(&sp_manifest_type, manifest, &form->editor->arena);
    for (size_t i = 0; i < sp_manifest_type.field_count; i++) {
        const sp_field *field = &sp_manifest_type.fields[i];
        const sp_value *value = sp_value_find(&values, field->name);
        if (field->kind == SP_KIND_STRUCT) {
            sp_value stated =
                sp_object_get_authored(field->type, sp_field_address(field, manifest), NULL, 0, &form->editor->arena);
            sp_form_fields(form, field->name, field->type, value, &stated);
        } else if (strcmp(field->name, "version") != 0) {
            sp_form_field(form, "", field, value, true);
        }
    }
}

static void draw_project(sp_editor *editor, void *state)
{
    page *p = state;
    if (begin_page(p)) {
        draw_manifest(&(sp_form){editor, &p->memory, change_project, .query = p->query},
                      &editor->document->project->manifest);
        sp_gui_paragraph(SP_TONE_DIM, "Changes are written to project.json at once, and can be undone.");
        sp_gui_end_area();
    }
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    page *p = state;
    sp_form_memory_deinit(&p->memory);
    free(p->query);
}

const sp_panel sp_scene_settings_panel = {
    "World", SP_ICON_GLOBE, SP_DOCK_RIGHT, .state.size = sizeof(page), .deinit = deinit, .draw = draw_scene};

const sp_panel sp_project_settings_panel = {
    "Project", SP_ICON_COG, SP_DOCK_RIGHT, .state.size = sizeof(page), .deinit = deinit, .draw = draw_project};
