/// Moving a document's authored sections into and out of its world.
#pragma once

#include "edit/document.h"

/// Takes them from the scene that the world was made from.
void sp_sections_read(sp_document *document, const sp_value *scene);

/// Notes the world's as authored.
void sp_sections_take(sp_document *document);

/// Makes the world's what was authored, with nothing derived, until it is next settled.
void sp_sections_put(sp_document *document);
