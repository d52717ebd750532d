/// Lends games to a document.
#pragma once

#include "edit/host.h"
#include "platform/window.h"

/// It must outlast the document. A zeroed one opens an unseen window when it first has to draw.
typedef struct sp_host {
    sp_window *window; ///< Its context serves every game.
    sp_quality quality;
    bool plays_sound;
} sp_host;

sp_edit_host sp_host_table(sp_host *host);
void sp_host_deinit(sp_host *host);
