/// Editing and playing a document from another process, by lines of JSON (docs/protocol.md).
#pragma once

#include "edit/host.h"

typedef struct sp_server_desc {
    const sp_edit_host *host;
    const char *path;          ///< As for sp_document_open.
    const char *shared_memory; ///< Where frames go; with NULL, none is drawn.
    bool is_bgra;
    bool shows_guides;

    /// For Storming's editor: it outlasts its input, and without guides it plays each scene that is loaded.
    bool is_for_storming;

    /// The JSON Schema of a command's arguments.
    sp_value (*schema)(const sp_type *type, sp_arena *arena);
} sp_server_desc;

/// Serves standard input and output until the input ends, the reader goes, or a signal asks it to stop.
bool sp_serve(const sp_server_desc *desc, sp_error *err);

typedef SP_ARRAY(const sp_type *) sp_command_types;

/// Append the commands that the protocol has beside the document's: Storming's, and our own.
void sp_remote_list_storming_commands(sp_command_types *types);
void sp_remote_list_own_commands(sp_command_types *types);
