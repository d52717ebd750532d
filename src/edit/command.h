/// Commands: the only way in which panels, the protocol and editor scripts change a document.
///
///     static bool rename(sp_edit *edit, const void *arguments) { ... sp_edit_touch(edit, entity); ... }
///     const sp_edit_command sp_rename_command = {SP_TYPE(renaming, "entity.rename", fields, .doc = "..."), rename,
///     "Rename"};
///
/// A command says what it is about to touch, and then changes the world. Undo, rollback and notices all come from
/// comparing those things before and after, so no command has an inverse.
#pragma once

#include "edit/document.h"
#include "scene/node.h"

typedef struct sp_edit {
    sp_document *document;
    sp_world *world;
    sp_arena *arena; ///< For the result, and for scratch.
    sp_value result; ///< A table, to which the command may add.
    sp_error *err;

    struct sp_step *step;
    struct sp_edit *outer;
} sp_edit;

typedef struct sp_edit_command {
    sp_type type; ///< Its name, its help and its arguments.
    bool (*run)(sp_edit *edit, const void *arguments);
    const char *title; ///< For menus and the history.

    /// It works on the history or replaces the world, and so can be no part of another command, or of a script.
    bool stands_alone;
} sp_edit_command;

typedef struct sp_request {
    const char *name;
    const sp_value *arguments; ///< A table; or NULL for the defaults.

    /// Requests in a row with the same gesture, unless that is 0, are one step of the history.
    uint64_t gesture;

    sp_arena *arena; ///< If it is given, `result` is filled in.
    sp_value result;
} sp_request;

/// A command that fails changes nothing. One that is run by another becomes part of that.
bool sp_document_run(sp_document *document, sp_request *request, sp_error *err);

/// One that no request has used.
uint64_t sp_document_new_gesture(sp_document *document);

/// Takes the last step back for good, if it is that gesture's.
void sp_document_cancel_gesture(sp_document *document, uint64_t gesture);

void sp_document_add_own_commands(sp_document *document);

/// In any letter case. The error suggests a similar name.
const sp_edit_command *sp_document_find_command(const sp_document *document, const char *name, sp_error *err);

/// The titles of the steps that undo and redo would take; NULL if there is none.
const char *sp_document_undo_title(const sp_document *document);
const char *sp_document_redo_title(const sp_document *document);

/// For a table of arguments or results. It is 16 hex digits, marked so that Lua and the protocol can tell it from text.
sp_value sp_value_entity(sp_arena *arena, sp_id id);

static inline bool sp_value_is_entity(const sp_value *value)
{
    return value->kind == SP_VALUE_TEXT && value->redirected_id != 0;
}

// For commands.

/// A list of ids for which, when it is empty, the selection stands.
#define SP_TARGETS_FIELD(object, member)                                                                               \
    SP_LIST_FIELD(object, member, "entities", .item = &(const sp_field)SP_ITEM(sp_id),                                 \
                  .doc = "With none, those selected.")

#define SP_NO_ARGUMENTS(command_name, ...)                                                                             \
    {                                                                                                                  \
        .name = command_name, .size = 1, __VA_ARGS__                                                                   \
    }

/// Fails unless the scene has such an entity; what the engine has made by itself is no part of it.
bool sp_edit_find(sp_edit *edit, sp_id id, sp_entity *entity);

/// What SP_TARGETS_FIELD names, each once, as a list in the edit's arena. Fails if there is none.
/// With `only_topmost`, one that lies below another is left out, and they come in the scene's order.
bool sp_edit_targets(sp_edit *edit, const sp_ids *ids, bool only_topmost, sp_ids *targets);

/// Call these before changing or deleting anything. A tree is the entity with its descendants.
void sp_edit_touch(sp_edit *edit, sp_entity entity);
void sp_edit_touch_tree(sp_edit *edit, sp_entity root);
void sp_edit_touch_sections(sp_edit *edit);

/// These go round code that may change any entity without saying which, such as a script. Call the second even if that
/// has failed. They cost as much as saving the scene does.
void sp_edit_watch_all(sp_edit *edit);
void sp_edit_keep_changed(sp_edit *edit);

/// A free id, which is random, so that two people's additions to a scene merge.
sp_id sp_edit_new_id(sp_edit *edit);

/// Call this after making a tree.
void sp_edit_note_new(sp_edit *edit, sp_entity root);

/// Touches the entity, and sets a value by a path such as "Transform.Position".
bool sp_edit_set(sp_edit *edit, sp_entity entity, const char *path, sp_value value);

/// Runs another command as part of this one. `result` may be NULL.
bool sp_edit_run(sp_edit *edit, const char *name, const sp_value *arguments, sp_value *result);

/// A change outside the world, such as to a file, which a command has made.
typedef struct sp_effect {
    bool (*apply)(void *context, bool forwards, sp_error *err); ///< Undoes it, or makes it again.
    void (*destroy)(void *context);
    void *context;
} sp_effect;

void sp_edit_add_effect(sp_edit *edit, sp_effect effect);

/// Those that are no entity of the scene are left out. Undo restores the selection too.
void sp_selection_replace(sp_document *document, const sp_id *ids, size_t count);
