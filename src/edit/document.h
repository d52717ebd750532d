/// The scene that is open for editing, with its selection and its history. Anyone may read its world; all changes go
/// through commands (edit/command.h). Entities are named by id, since undo gives them new handles.
#pragma once

#include "core/map.h"
#include "edit/host.h"

typedef SP_ARRAY(sp_id) sp_ids;

/// What one command, undo or redo has changed, which may be nothing.
typedef struct sp_notice {
    bool is_new_world; ///< Every pointer into the old one is stale.
    bool tree_changed; ///< Entities came, went, moved or were renamed.
    bool sections_changed;
    bool selection_changed;
    bool play_changed;
    bool files_changed; ///< The scene was saved, or a step had an effect.
    const sp_id *entities;
    size_t entity_count;
} sp_notice;

typedef struct sp_document_listener {
    void (*hear)(void *context, const sp_notice *notice); ///< It may read the document, and must run no command.
    void *context;
} sp_document_listener;

/// See edit/outlook.h.
typedef struct sp_outlook {
    int width, height;
    bool has_view; ///< Otherwise the scene's own camera serves.
    sp_view view;
    bool starts_flat; ///< A scene with nothing to tell by counts as 2D.
} sp_outlook;

/// Read it freely. Only edit/ writes it.
typedef struct sp_document {
    sp_edit_host host;
    char *project_path; ///< What the project was opened by; NULL for none.
    char *path;         ///< The scene's file; NULL until it has one.
    sp_game *game;
    sp_world *world;
    sp_project *project;
    sp_value *sections; ///< As authored. The world's own are derived from these, and the weather writes to them.
    bool is_settled;

    /// The interior that `game`, `world`, `sections` and the selection belong to; 0 for the exterior (edit/stages.h).
    sp_id interior;
    SP_ARRAY(struct sp_stage) stages;

    sp_ids selection; ///< The last is the one that tools work from.
    sp_map selected;

    /// Each goes up with every change of its kind, for those who would rather look than listen.
    uint64_t revision, tree_revision, selection_revision, world_revision;

    sp_outlook outlook;
    uint64_t outlook_revision;

    /// These are edit/browsing.h's.
    sp_vec3 caught_up_eye, browsed_eye;
    uint64_t browsed_serial;
    bool has_caught_up;
    bool is_unfolding;
    bool cells_are_stale; ///< Their files may have been rewritten or moved.

    sp_game *play; ///< A second game, started from the scene as it then was; or NULL.
    bool is_paused;

    SP_ARRAY(struct sp_step *) steps;
    size_t steps_done;
    uint64_t last_serial, saved_serial;
    struct sp_edit *edit; ///< The innermost command that is running, or NULL.
    bool is_in_script;
    bool is_saved_in_part; ///< Its file lacks some of what it had at `saved_serial`.

    sp_random ids;
    uint64_t last_gesture;
    SP_ARRAY(const struct sp_edit_command *) commands;
    SP_ARRAY(sp_document_listener) listeners;
} sp_document;

/// `path` is a project's folder or a scene file; with NULL, the scene is empty and has no project. The host is copied.
sp_document *sp_document_open(const sp_edit_host *host, const char *path, sp_error *err);
void sp_document_close(sp_document *document);

/// Replaces the scene, and forgets the history. `path`, which may be NULL, becomes its file.
/// On failure nothing changes.
bool sp_document_load(sp_document *document, const sp_value *scene, const char *path, sp_error *err);

/// The scene as its file would hold it, and what differs from its cells' files. It borrows from the world, until that
/// next changes.
sp_value sp_document_to_value(sp_document *document, sp_arena *arena);

/// Writes the scene, and the cells that differ from those beside `path`. It makes any folders that it needs.
bool sp_document_write(sp_document *document, const char *path, sp_error *err);

bool sp_document_has_changes(const sp_document *document);

/// Makes it count as saved; or, with false, as changed whatever is undone.
void sp_document_set_saved(sp_document *document, bool is_saved);

/// For a format that could not hold all of it: it goes on counting as changed, whatever is undone.
void sp_document_set_saved_in_part(sp_document *document);

/// Whether it is as it was then, so that its only changes are what the format cannot hold.
bool sp_document_is_saved_in_part(const sp_document *document);

/// Call this before drawing, picking or reading placements. It costs nothing unless there has been a change.
void sp_document_settle(sp_document *document);

/// Runs a tick of the Lua systems that have runInEditor. Returns false, having done nothing, if there are none.
bool sp_document_tick(sp_document *document);

/// Takes in the scripts, shaders and assets that have changed on disk, and returns whether any had.
bool sp_document_reload(sp_document *document);

/// The world that is playing, or else the edited one, settled.
sp_game_parts sp_document_shown(sp_document *document);

void sp_document_listen(sp_document *document, sp_document_listener listener);
void sp_document_stop_listening(sp_document *document, const void *context);
void sp_document_notify(sp_document *document, const sp_notice *notice);

static inline bool sp_document_is_selected(const sp_document *document, sp_id id)
{
    return id != 0 && sp_map_find(&document->selected, id) != NULL;
}

/// Whether the entity, or one of its ancestors, is selected.
bool sp_document_selects_tree_of(const sp_document *document, sp_entity entity);

/// The null entity if nothing is selected.
sp_entity sp_document_active(const sp_document *document);

/// For edit/: makes sp_document_of give it for the world that it is now in.
void sp_document_claim_world(sp_document *document);

/// The document that edits a world; NULL if none does.
sp_document *sp_document_of(const sp_world *world);
