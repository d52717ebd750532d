/// What the files of this folder share.
#pragma once

#include "editor/assets/thumbnails.h"

typedef struct sp_browser {
    char *folder; ///< "" for the project's own.
    char *query;
    char *chosen;  ///< The path of the marked tile; or NULL.
    char *failure; ///< Why the folder could not be listed; or NULL.
    bool scrolls_to_chosen, is_stale;
    uint64_t folder_version, selection_revision;
    sp_listing listing;
    sp_thumbnails thumbnails;
} sp_browser;

// browser.c

/// Both take effect in the next frame, so the listing may be in use.
void sp_browser_enter(sp_editor *editor, const char *folder);
void sp_browser_reveal(sp_editor *editor, const char *path);

// tiles.c

/// Fills the current area.
void sp_browser_draw_tiles(sp_editor *editor, sp_browser *browser);

/// Makes the last widget stand for a folder to drop files on, to move them, and entities, to make a prefab.
void sp_browser_take_drop(sp_editor *editor, const char *destination);

/// The items of a menu that makes things in a folder.
void sp_browser_offer_new(sp_editor *editor, const char *folder);

// chores.c. Each may be called from `draw`.

typedef enum sp_naming {
    SP_NAMING_NOTHING,
    SP_NAMING_AGAIN,
    SP_NAMING_FOLDER,
    SP_NAMING_PREFAB,
    SP_NAMING_COMPONENT,
    SP_NAMING_SYSTEM,
    SP_NAMING_SHADER,
} sp_naming;

/// Asks for a name, and then makes the thing. `path` is what is renamed, or the folder for what is new.
void sp_browser_ask_name(sp_editor *editor, sp_naming naming, const char *path);

/// It asks first if anything uses the file.
void sp_browser_delete(sp_editor *editor, const char *path);

void sp_browser_move(sp_editor *editor, const char *path, const char *folder);

// importing.c

/// With a NULL folder, the file goes to the usual one for its kind.
void sp_browser_choose_import(sp_editor *editor, const char *folder);

/// A file from anywhere, by its whole path, to the usual folder. It may be called from `draw`.
void sp_browser_import(sp_editor *editor, const char *path);

// model_settings.c

/// Opens the dialog for a model of the project.
void sp_browser_edit_settings(sp_editor *editor, const char *path);
