// The selection's components. It shows the last entity that was selected, and changes all of them.
#include "editor/panels.h"

#include "ecs/fields.h"
#include "editor/entity_icon.h"
#include "editor/inspector/adding.h"
#include "editor/inspector/form.h"
#include "editor/pipeline/pipeline.h"
#include "scene/kept.h"

#include <string.h>

enum {
    MOST_COMPARED = 100,
};

typedef struct inspector {
    sp_form_memory memory;
    char *query, *tag;
    sp_id shown;
    const sp_component *added; ///< It is scrolled to in the next frame. Only compared: a reload may have freed it.
} inspector;

static const sp_field inspector_fields[] = {
    SP_FIELD(inspector, memory.scales_apart, "scalesApart", .doc = "Each axis of a Scale changes by itself."),
};

/// Commands name their entities, since the click that ends some typing may have asked for another selection first.
static sp_value selected_now(sp_editor *editor)
{
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_id, id, &editor->document->selection) {
        sp_value_append(&editor->arena, &list, NULL, sp_value_entity(&editor->arena, *id));
    }
    return list;
}

static void ask_about(sp_editor *editor, const char *command, const char *key, const char *name)
{
    sp_editor_ask(editor, command,
                  SP_TABLE(&editor->arena, {"entities", selected_now(editor)}, {key, sp_value_text(name)}), 0);
}

static void change(const sp_form *form, const char *path, const sp_value *value)
{
    sp_editor *editor = form->editor;
    if (value) {
        sp_editor_ask(editor, "field.set",
                      SP_TABLE(&editor->arena, {"entities", selected_now(editor)}, {"path", sp_value_text(path)},
                               {"value", *value}),
                      sp_form_gesture(form, path));
    } else {
        ask_about(editor, "field.reset", "path", path);
    }
}

static bool all_have(const sp_document *document, const sp_component *component)
{
    SP_EACH (const sp_id, id, &document->selection) {
        if (!sp_has(document->world, sp_node_find(document->world, *id), component)) {
            return false;
        }
    }
    return true;
}

/// As for sp_form's `mixed`.
static unsigned find_differences(sp_editor *editor, const sp_component *owner, const sp_field *field,
                                 const sp_value *shown)
{
    const sp_document *document = editor->document;
    unsigned mixed = 0;
    for (size_t i = 0; i + 1 < document->selection.count && i < MOST_COMPARED; i++) {
        sp_entity other = sp_node_find(document->world, document->selection.items[i]);
        sp_value value = sp_has(document->world, other, owner)
                             ? sp_component_get_field(document->world, other, owner, field, &editor->arena)
                             : *shown;
        bool is_vector = field->kind == SP_KIND_VEC2 || field->kind == SP_KIND_VEC3 || field->kind == SP_KIND_QUAT;
        for (uint32_t axis = 0; is_vector && axis < shown->count; axis++) {
            mixed |= sp_value_equal(&shown->items[axis], &value.items[axis]) ? 0 : 1U << axis;
        }
        mixed |= !is_vector && !sp_value_equal(shown, &value);
    }
    return mixed;
}

static void draw_fields(sp_form *form, sp_entity entity, const sp_component *component, size_t first)
{
    sp_world *world = form->editor->document->world;
    sp_arena *arena = &form->editor->arena;
    for (size_t i = first; i < component->type.field_count; i++) {
        const sp_field *field = &component->type.fields[i];
        const sp_component *owner = component;
        const sp_field *real = field;
        sp_field_resolve(&owner, &real);
        if (!(real->flags & SP_FIELD_STATE) && sp_has(world, entity, owner)) {
            sp_field shown = *real;
            shown.name = field->name;
            sp_value value = sp_component_get_field(world, entity, owner, real, arena);
            bool is_stated = sp_component_stated(world, entity, owner) & sp_field_bit(&owner->type, real);
            form->mixed = find_differences(form->editor, owner, real, &value);
            sp_form_field(form, component->type.name, &shown, &value, is_stated);
        }
    }
}

static void draw_script_fields(sp_form *form, sp_entity entity, const sp_component *component)
{
    sp_editor *editor = form->editor;
    if (!sp_is_empty(component->type.doc)) {
        sp_gui_paragraph(SP_TONE_DIM, component->type.doc);
    }
    draw_fields(form, entity, component, 1);
    if (sp_gui_button(SP_ICON_CODE " Edit in Pipeline##Edit in Pipeline", SP_BUTTON_PLAIN, 0)) {
        sp_pipeline_edit(editor, sp_scripts_file_of(component));
    }
    sp_gui_tooltip(sp_scripts_file_of(component));
}

/// Those at the right end of its header.
static void draw_header_tools(sp_form *form, sp_entity entity, const sp_component *component, sp_gui_box header)
{
    sp_editor *editor = form->editor;
    const char *name = component->type.name;
    sp_vec2 corner = {header.max.x - sp_gui_row_height(), header.min.y};
    if (sp_component_is_implied(editor->document->world, entity, component) && !component->permanent) {
        sp_gui_draw_text((sp_vec2){header.max.x - sp_gui_text_width("implied") - 8, corner.y + 4},
                         sp_gui_color(SP_TONE_DIM), "implied", 0);
    } else if (!component->permanent) {
        sp_gui_set_pen(corner);
        if (sp_gui_tool(SP_ICON_CLOSE, sp_editor_format(editor, "Remove %s", name), false)) {
            ask_about(editor, "component.remove", "component", name);
        }
    }
    if (sp_scripts_file_of(component)) {
        const char *label = sp_editor_format(editor, "##%s.Enabled", name);
        bool is_on = sp_component_get_field(editor->document->world, entity, component, &component->type.fields[0],
                                            &editor->arena)
                         .boolean;
        sp_gui_set_pen((sp_vec2){corner.x - sp_gui_row_height() - 2, corner.y});
        if (sp_gui_checkbox(label, &is_on)) {
            change(form, label + 2, &(sp_value){SP_VALUE_BOOL, .boolean = is_on});
        }
        sp_gui_tooltip("Enabled");
    }
}

static void draw_component(sp_form *form, sp_entity entity, const sp_component *component)
{
    sp_editor *editor = form->editor;
    const char *name = component->type.name;
    sp_gui_push_id(name);
    bool is_minor = sp_component_is_implied(editor->document->world, entity, component) && !component->permanent;
    bool is_open =
        sp_gui_header(sp_is_empty(component->title) ? sp_form_words(editor, name) : component->title, !is_minor);
    sp_gui_box header = sp_gui_item_box();
    sp_vec2 below = sp_gui_pen();
    sp_gui_tooltip(component->type.doc);
    if (sp_gui_begin_context_menu("component menu")) {
        if (sp_gui_menu_item("Reset All Fields", NULL, false, true)) {
            ask_about(editor, "field.reset", "path", name);
        }
        sp_gui_end_popup();
    }
    draw_header_tools(form, entity, component, header);
    sp_gui_set_pen(below);
    if ((is_open || !sp_is_empty(form->query)) && sp_scripts_file_of(component)) {
        draw_script_fields(form, entity, component);
    } else if (is_open || !sp_is_empty(form->query)) {
        draw_fields(form, entity, component, 0);
    }
    sp_gui_space((sp_vec2){0, is_open ? 2 : 0});
    sp_gui_pop_id();
}

static void draw_heading(const char *text)
{
    sp_gui_push_font(SP_FONT_BOLD);
    sp_gui_text(SP_TONE_ACCENT, text);
    sp_gui_pop_font();
}

static void draw_components(sp_form *form, sp_entity entity, const sp_component *added)
{
    const sp_document *document = form->editor->document;
    bool has_heading = false;
    // The registry lists the scripts' components last.
    SP_EACH (const sp_component *const, each, &sp_world_registry(document->world)->components) {
        if (!sp_has(document->world, entity, *each) || !sp_type_is_authored(&(*each)->type) ||
            !all_have(document, *each)) {
            continue;
        }
        if (sp_scripts_file_of(*each) && !has_heading) {
            draw_heading("Lua Components");
            has_heading = true;
        }
        draw_component(form, entity, *each);
        if (*each == added) {
            sp_gui_scroll_to_item();
            sp_editor_wake(form->editor, 0);
        }
    }
}

static void draw_unknown(sp_editor *editor, sp_entity entity)
{
    const sp_kept *kept = sp_get(editor->document->world, entity, &sp_kept_components);
    for (uint32_t i = 0; kept && editor->document->selection.count == 1 && i < kept->values->count; i++) {
        const sp_value *values = &kept->values->items[i];
        if (values->kind == SP_VALUE_TABLE) {
            sp_gui_caption(SP_TONE_WARNING, sp_editor_format(editor, SP_ICON_WARNING " %s", values->key),
                           sp_gui_room().x - sp_gui_row_height() - 6);
            sp_gui_tooltip("No script defines this component, or its values no longer fit. They are kept as they are.");
            sp_gui_same_line();
            if (sp_gui_tool(SP_ICON_CLOSE, sp_editor_format(editor, "Remove %s", values->key), false)) {
                ask_about(editor, "component.remove", "component", values->key);
            }
        }
    }
}

static void draw_title(sp_editor *editor, inspector *in, sp_entity entity)
{
    const sp_document *document = editor->document;
    const char *tag = sp_node_tag(document->world, entity);
    sp_gui_caption(SP_TONE_ACCENT, sp_entity_icon(document->world, entity), 22);
    sp_gui_tooltip(sp_value_hex(&editor->arena, sp_node_id(document->world, entity)).text);
    sp_gui_same_line();
    free(in->tag);
    in->tag = sp_strdup(tag);
    sp_gui_next_width(0.62 * sp_gui_room().x);
    if (sp_gui_text_field("##Tag", &in->tag, "Tag", 1) >= SP_TYPING_ENTERED && strcmp(in->tag, tag) != 0) {
        ask_about(editor, "entity.rename", "tag", in->tag);
    }
    sp_gui_same_line();
    sp_gui_next_width(-1);
    sp_gui_text_field("##Search fields", &in->query, SP_ICON_SEARCH " Field", 1);
    if (document->selection.count > 1) {
        sp_gui_paragraph(SP_TONE_DIM,
                         sp_editor_format(editor, "Editing all %zu. Orange fields differ.", document->selection.count));
    }
}

static void draw(sp_editor *editor, void *state)
{
    inspector *in = state;
    sp_entity entity = sp_document_active(editor->document);
    if (!sp_gui_begin_area("inspector", (sp_vec2){0}, SP_AREA_PADDED)) {
        return;
    }
    sp_id id = sp_node_id(editor->document->world, entity);
    if (id != in->shown && sp_gui_scroll() > 0) {
        sp_gui_set_scroll(0);
        sp_editor_wake(editor, 0);
    }
    in->shown = id;
    if (sp_entity_is_null(entity)) {
        sp_gui_paragraph(SP_TONE_DIM, "Select something in the scene or the hierarchy, and its components show here.");
    } else {
        sp_form form = {editor, &in->memory, change, .changes_parts = true, .query = in->query};
        draw_title(editor, in, entity);
        draw_components(&form, entity, in->added);
        draw_unknown(editor, entity);
        in->added = sp_adding_draw(editor, &in->memory.chooser, entity);
    }
    sp_gui_end_area();
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    inspector *in = state;
    sp_form_memory_deinit(&in->memory);
    free(in->query);
    free(in->tag);
}

const sp_panel sp_inspector_panel = {
    "Inspector",      SP_ICON_SLIDERS,
    SP_DOCK_RIGHT,    SP_TYPE(inspector, "inspector", inspector_fields, .doc = "Its settings."),
    .deinit = deinit, .draw = draw,
};
