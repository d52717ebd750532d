/// The settings page's table of controls, and its prompt for a new one.
#pragma once

#include "app/menus/menus.h"
#include "platform/rebinding.h"
#include "scene/node.h"

#define SP_WARNING_TEXT_COLOR ((sp_color){1, 0.52, 0.48, 1})

/// A zeroed one is closed.
typedef struct sp_bindings_table {
    sp_deeds deeds;
    sp_entities cells; ///< A button for each place of each deed.
    char *warning;     ///< Of a conflict, or of a control that was refused; or NULL.

    sp_entity prompt; ///< Null unless a cell waits for a control.
    size_t waiting_cell;
    int ticks_left;
} sp_bindings_table;

/// Adds its rows to `list`. They go with that, not with sp_bindings_table_close.
void sp_bindings_table_open(sp_bindings_table *table, sp_game *game, sp_entity list);
void sp_bindings_table_close(sp_bindings_table *table, sp_world *world);

/// Frees it without touching the world.
void sp_bindings_table_deinit(sp_bindings_table *table);

/// Shows the map as it now is.
void sp_bindings_table_refresh(sp_bindings_table *table, sp_game *game);

/// After sp_ui_respond.
void sp_bindings_table_respond(sp_bindings_table *table, sp_game *game);

/// Gives the waiting cell a control; NULL empties it.
void sp_bindings_table_fill(sp_bindings_table *table, sp_game *game, const sp_binding *control);
