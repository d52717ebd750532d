/// Rows for the specialist editors' forms, which show some fields of a type, and offer lists in place of typing.
#pragma once

#include "editor/inspector/form.h"

/// Appends the names that a list offers. It is called as the list opens.
typedef void sp_name_lister(sp_editor *editor, const void *context, sp_names *names);

/// Some fields of one object. `values` has every field, as from sp_object_get.
typedef struct sp_form_subject {
    sp_form *form;
    const char *prefix;
    const sp_type *type;
    sp_value values;
} sp_form_subject;

/// Text takes one line, so that Enter enters it.
void sp_form_show(const sp_form_subject *subject, const char *field_name);

/// A text field as a list to search, which also takes a name as it is typed.
void sp_form_offer(const sp_form_subject *subject, const char *field_name, sp_name_lister *list, const void *context);

/// The same with no label or field. Returns what has just been chosen, which lasts for the frame; or NULL.
const char *sp_form_choose(const sp_form *form, const char *label, const char *current, sp_name_lister *list,
                           const void *context);

sp_name_lister sp_list_tags;
sp_name_lister sp_list_cutscenes;

/// sp_gui_button with a tooltip.
bool sp_form_button(const char *label, const char *tip, sp_gui_button_style style, double width);
