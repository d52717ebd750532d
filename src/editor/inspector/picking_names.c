#include "editor/inspector/picking_names.h"

#include "game/cutscene/cutscene.h"

#include <string.h>

enum {
    MOST_OFFERED = 300,
};

void sp_form_show(const sp_form_subject *subject, const char *field_name)
{
    sp_field field = *sp_type_field(subject->type, field_name);
    field.flags &= ~(unsigned)SP_FIELD_MENDS;
    sp_form_field(subject->form, subject->prefix, &field, sp_value_find(&subject->values, field_name), true);
}

const char *sp_form_choose(const sp_form *form, const char *label, const char *current, sp_name_lister *list,
                           const void *context)
{
    sp_form_memory *memory = form->memory;
    sp_chooser *chooser = &memory->chooser;
    sp_gui_next_width(-1);
    if (!sp_gui_begin_combo(label, sp_is_empty(current) ? "None" : current)) {
        return NULL;
    }
    if (sp_gui_popup_is_new()) {
        sp_names_deinit(&memory->files);
        list(form->editor, context, &memory->files);
    }
    sp_chooser_begin(chooser, SP_ICON_SEARCH " Search, or type a name");
    bool is_asked = !sp_is_empty(chooser->query);
    const char *chosen = !is_asked && sp_chooser_offer(chooser, "None", NULL) ? "" : NULL;
    bool is_listed = false;
    SP_EACH (char *, name, &memory->files) {
        if (chooser->count < MOST_OFFERED && sp_search_matches(chooser->query, *name)) {
            chosen = sp_chooser_offer(chooser, *name, NULL) ? *name : chosen;
            is_listed = is_listed || sp_same_name(*name, sp_or_empty(chooser->query));
        }
    }
    if (is_asked && !is_listed && sp_chooser_offer(chooser, chooser->query, "as typed")) {
        chosen = chooser->query;
    }
    sp_gui_end_combo();
    return chosen;
}

void sp_form_offer(const sp_form_subject *subject, const char *field_name, sp_name_lister *list, const void *context)
{
    const sp_form *form = subject->form;
    sp_editor *editor = form->editor;
    const char *path = sp_editor_format(editor, "%s.%s", subject->prefix, field_name);
    sp_gui_caption(SP_TONE_TEXT, sp_form_words(editor, field_name), sp_clamp(0.44 * sp_gui_room().x, 60, 190));
    sp_gui_tooltip(sp_type_field(subject->type, field_name)->doc);
    sp_gui_same_line();
    const char *chosen = sp_form_choose(form, sp_editor_format(editor, "##%s", path),
                                        sp_value_find(&subject->values, field_name)->text, list, context);
    if (chosen) {
        sp_value value = sp_value_text(chosen);
        form->change(form, path, &value);
    }
}

void sp_list_tags(sp_editor *editor, const void *context, sp_names *names)
{
    (void)context;
    const sp_world *world = editor->document->world;
    sp_entities all = {0};
    sp_node_list(world, &all);
    SP_EACH (const sp_entity, entity, &all) {
        const char *tag = sp_node_tag(world, *entity);
        if (tag[0] && (names->count == 0 || strcmp(tag, names->items[names->count - 1]) != 0)) {
            sp_array_push(names, sp_strdup(tag));
        }
    }
    sp_array_deinit(&all);
}

void sp_list_cutscenes(sp_editor *editor, const void *context, sp_names *names)
{
    (void)context;
    const sp_cutscenes *all = sp_resource_get(editor->document->world, &sp_cutscenes_resource);
    SP_EACH (const sp_cutscene, cutscene, &all->list) {
        if (!sp_is_empty(cutscene->name)) {
            sp_array_push(names, sp_strdup(cutscene->name));
        }
    }
}

bool sp_form_button(const char *label, const char *tip, sp_gui_button_style style, double width)
{
    bool is_pressed = sp_gui_button(label, style, width);
    sp_gui_tooltip(tip);
    return is_pressed;
}
