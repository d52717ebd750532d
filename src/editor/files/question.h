/// A dialog with a few buttons.
#pragma once

#include "editor/editor.h"

enum {
    SP_NO_ANSWER_YET = -1,
};

/// Call it in every frame until it gives the place of an answer. The first is the suggested one, which Enter takes,
/// and Escape takes the last. `answers` ends in NULL. It waits for any other popup to close.
int sp_question(const char *title, const char *text, const char *const *answers);
