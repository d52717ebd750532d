/// Capital letters for signs, drawn as strokes.
#pragma once

#include "city/canvas.h"

/// Writes a word in the middle of the canvas. Only the letters that the town's signs use have shapes.
void sp_canvas_write(sp_canvas *canvas, const char *word, double height, sp_paint paint);
