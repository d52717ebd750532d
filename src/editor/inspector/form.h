/// Widgets for any field, made from its table. They show values, and hand each change on as a path and a new value.
#pragma once

#include "core/file.h"
#include "editor/editor.h"
#include "editor/search.h"

/// A file that is being chosen for a field.
typedef struct sp_fetching {
    sp_asset_kind kind;
    char *field_path;
    char *imported; ///< Its path in the project, until the field has taken it.
    char *last_folder;
} sp_fetching;

/// What a form keeps between frames. A zeroed one is ready.
typedef struct sp_form_memory {
    sp_chooser chooser;
    sp_names files; ///< That an open picker offers.
    char *typed;    ///< In the text field that has the keyboard.
    char *new_key;
    sp_fetching fetching;
    bool scales_apart; ///< Otherwise one axis of a Scale takes the others along.
} sp_form_memory;

void sp_form_memory_deinit(sp_form_memory *memory);

typedef struct sp_form {
    sp_editor *editor;
    sp_form_memory *memory;

    /// `path` starts with the prefix that the fields were drawn under. With no `value`, the field is to be reset.
    void (*change)(const struct sp_form *form, const char *path, const sp_value *value);
    bool changes_parts; ///< `change` takes paths that go on below a field; otherwise it gets the whole field.
    const char *query;  ///< Only fields that match are shown; or NULL.

    // For the field in hand.
    const char *top_path;
    const sp_value *top_value;
    unsigned mixed; ///< The things that it stands for differ: a bit for each axis of a vector, and otherwise 1.
} sp_form;

/// Draws one field as a row or several. One that is `is_stated` is brighter, and can be reset.
void sp_form_field(sp_form *form, const char *prefix, const sp_field *field, const sp_value *value, bool is_stated);

/// The same for each field of a type that is not state. `stated` is a table with a key for those that are; or NULL.
void sp_form_fields(sp_form *form, const char *prefix, const sp_type *type, const sp_value *values,
                    const sp_value *stated);

// For the files of the form.

/// A part of the field in hand.
typedef struct sp_form_part {
    const sp_field *field;
    const char *path;
    const sp_value *value;
} sp_form_part;

/// Hands on a new value for the part.
void sp_form_set(const sp_form *form, const sp_form_part *part, sp_value value);

/// A widget for a part that is not a struct, a list or a map.
void sp_form_scalar(const sp_form *form, const sp_form_part *part, double width);
void sp_form_pick_asset(const sp_form *form, const sp_form_part *part, double width);
void sp_form_pick_entity(const sp_form *form, const sp_form_part *part, double width);

/// A row of an asset's picker that opens the file dialog; and, in a later frame, the change that comes of it.
void sp_form_offer_fetching(const sp_form *form, const sp_form_part *part);
void sp_form_take_fetched(const sp_form *form, const sp_form_part *part);
void sp_fetching_deinit(sp_fetching *fetching);

/// For a change to that path: a drag is one step, but leaving one field by clicking another is two.
uint64_t sp_form_gesture(const sp_form *form, const char *path);

/// A label that is unique to the part, and shows nothing.
const char *sp_form_label(const sp_form *form, const sp_form_part *part);

/// "WalkSpeed" as "Walk Speed".
const char *sp_form_words(sp_editor *editor, const char *name);
