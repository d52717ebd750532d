/// Documents in a folder of their own. Log lines go to test_log().
#pragma once

#include "edit/command.h"
#include "support/game.h"

/// Opens a project's folder or a scene file, which must load.
sp_document *test_document_open(const char *path);

/// The same for a new scene.json, written with ' for ".
sp_document *test_document(const char *scene);

/// Runs a command with arguments written with ' for ", or NULL. Returns its error's message; "" if there was none.
const char *test_try(sp_document *document, const char *name, const char *arguments, uint64_t gesture);

/// The same for one that must succeed. Returns its result, which lasts until the test program ends.
const sp_value *test_do(sp_document *document, const char *name, const char *arguments);

/// The bytes that saving would write.
const char *test_document_text(sp_document *document);
