/// Capital letters for signs, drawn as strokes.
#pragma once

#include "asset/painted/easel.h"

/// Writes a word in the middle of the easel. Only the letters that the shops' signs use have shapes.
void sp_easel_write(sp_easel *easel, const char *word, double height, sp_paint paint);
