/// How a document is looked at, for screenshots and picking. It is no part of the scene, or of the history.
#pragma once

#include "edit/document.h"

/// A window that shows the document keeps this up to date, so that commands see what its user does.
void sp_document_set_outlook(sp_document *document, const sp_outlook *outlook);

/// The outlook's view; or the world's own if there is none, or it is playing.
sp_view sp_document_view(sp_document *document);

/// Tells the world that is shown the outlook's size. Its canvas follows, unless the project gives that a size.
void sp_document_fit_display(sp_document *document);

/// The easel of the game that is shown, with no lines.
bool sp_document_easel(sp_document *document, sp_game_easel *easel, sp_error *err);

/// Whether it is drawn in two dimensions.
bool sp_document_is_flat(sp_document *document);

/// Draws what is shown, at the outlook's size and with all of its images.
bool sp_document_draw(sp_document *document, const sp_game_easel *easel, sp_error *err);
