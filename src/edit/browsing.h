/// Keeping the cells, terrain and roads of an edited world round the outlook's eye.
#pragma once

#include "edit/document.h"

/// Brings in all that the outlook asks for, waiting for it. It does nothing inside a command or a script, or if the
/// eye has not moved.
void sp_document_catch_up(sp_document *document);

/// For each frame of a window: a little of the same, with no waiting. Returns whether there is anything new to draw.
bool sp_document_browse(sp_document *document);

/// After a huge change, for a window: settling waits for nothing that is being built, until browsing has finished that.
void sp_document_unfold(sp_document *document);
