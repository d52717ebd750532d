#include "edit/wide_renames.h"

#include "edit/amend_files.h"
#include "edit/fetching.h"

typedef struct renaming {
    sp_document *document;
    char *names[2];   ///< The old and the new.
    sp_value *fields; ///< Or NULL.
    bool forwards;
    sp_error *conflict; ///< Or NULL.
} renaming;

static const char *from(const renaming *r)
{
    return r->names[!r->forwards];
}

static const char *to(const renaming *r)
{
    return r->names[r->forwards];
}

static renaming *create(sp_edit *edit, const char *old, const char *name, const sp_value *fields)
{
    renaming *r = sp_new(renaming);
    *r = (renaming){edit->document, {sp_strdup(old), sp_strdup(name)}, sp_value_clone(fields), true};
    return r;
}

static void destroy(void *context)
{
    renaming *r = context;
    free(r->names[0]);
    free(r->names[1]);
    free(r->fields);
    free(r);
}

/// What a field becomes; or with `backwards`, which becomes it. NULL if there is no such change.
static const char *partner_of(const renaming *r, const char *field, bool backwards)
{
    for (uint32_t i = 0; r->fields && i < r->fields->count; i++) {
        const char *names[] = {r->fields->items[i].key, r->fields->items[i].text};
        bool side = r->forwards == backwards;
        if (sp_same_name(names[side], field)) {
            return names[!side];
        }
    }
    return NULL;
}

/// A value that is left over under a name that another now takes gives way to that.
static bool rename_fields(const renaming *r, sp_arena *arena, sp_value *values)
{
    sp_value fresh = SP_EMPTY_TABLE;
    bool changed = false;
    for (uint32_t i = 0; i < values->count; i++) {
        const char *key = values->items[i].key;
        const char *name = partner_of(r, key, false);
        const char *usurper = partner_of(r, key, true);
        changed = changed || name;
        if (name || !usurper || !sp_value_find(values, usurper)) {
            sp_value_append(arena, &fresh, name ? sp_arena_strdup(arena, name) : key, values->items[i]);
        }
    }
    if (changed) {
        fresh.key = values->key;
        *values = fresh;
    }
    return changed;
}

/// In an override, a component may be null.
static bool rename_component(const void *context, sp_arena *arena, sp_value *row)
{
    const renaming *r = context;
    sp_value *values = sp_value_find(row, from(r));
    if (!values || (values->kind != SP_VALUE_TABLE && values->kind != SP_VALUE_NIL)) {
        return false;
    }
    bool keeps_name = sp_same_name(from(r), to(r));
    if (!keeps_name && sp_value_find(row, to(r))) {
        const sp_value *tag = sp_value_find(row, "tag");
        return sp_fail(r->conflict, SP_ERR_CONFLICT, "\"%.60s\" has both %.60s and %.60s",
                       tag && tag->kind == SP_VALUE_TEXT ? tag->text : "", from(r), to(r));
    }
    bool changed = values->kind == SP_VALUE_TABLE && rename_fields(r, arena, values);
    values->key = sp_arena_strdup(arena, to(r));
    return changed || !keeps_name;
}

/// The files are read afresh each time, so that what has been saved in them since stays.
static bool apply_to_project(void *context, bool forwards, sp_error *err)
{
    renaming *r = context;
    r->forwards = forwards;
    const sp_amendment amendment = {.context = r, .change_row = rename_component};
    if (r->document->project_path && !sp_project_amend_files(r->document->project->root, &amendment, err)) {
        return false;
    }
    sp_document_amend_sources(r->document, &amendment);
    sp_document_amend_other_stages(r->document, &amendment);
    return true;
}

bool sp_edit_follow_component(sp_edit *edit, const char *old, const char *name, const sp_value *fields)
{
    renaming *r = create(edit, old, name, fields);
    sp_error conflict = {0};
    r->conflict = &conflict;
    sp_edit_amend_scene(edit, &(sp_amendment){.context = r, .change_row = rename_component});
    r->conflict = NULL;
    bool ok = conflict.message[0] ? sp_fail(edit->err, SP_ERR_CONFLICT, "%s", conflict.message)
                                  : apply_to_project(r, true, edit->err);
    if (ok) {
        sp_edit_add_effect(edit, (sp_effect){apply_to_project, destroy, r});
    } else {
        destroy(r);
    }
    return ok;
}

static bool redirect_door(const void *context, sp_arena *arena, sp_value *row)
{
    const renaming *r = context;
    sp_value *interior = sp_value_find(sp_value_find(row, "Door"), "Interior");
    bool leads_there = interior && interior->kind == SP_VALUE_TEXT && sp_same_name(interior->text, from(r));
    if (leads_there) {
        interior->text = sp_arena_strdup(arena, to(r));
    }
    return leads_there;
}

static bool apply_to_stages(void *context, bool forwards, sp_error *err)
{
    (void)err;
    renaming *r = context;
    r->forwards = forwards;
    sp_document_amend_other_stages(r->document, &(sp_amendment){.context = r, .change_row = redirect_door});
    return true;
}

void sp_edit_follow_interior(sp_edit *edit, const char *old, const char *name)
{
    if (sp_is_empty(old)) { // A door with no Interior leads outside.
        return;
    }
    renaming *r = create(edit, old, name, NULL);
    sp_edit_fetch_naming(edit, "Door", "Interior", old);
    sp_edit_amend_scene(edit, &(sp_amendment){.context = r, .change_row = redirect_door});
    apply_to_stages(r, true, NULL);
    sp_edit_add_effect(edit, (sp_effect){apply_to_stages, destroy, r});
}
