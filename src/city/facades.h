/// The pictures on walls. They are pale, so that a Mesh's Color tints them. Each takes a blank canvas.
#pragma once

#include "city/canvas.h"

/// These three cover the canvas with windows, one for each bay and storey.
void sp_paint_plaster_wall(sp_canvas *canvas);
void sp_paint_brick_wall(sp_canvas *canvas);
void sp_paint_office_wall(sp_canvas *canvas);

/// A shop window for each bay.
void sp_paint_shopfront(sp_canvas *canvas);

/// A double door that fills the canvas.
void sp_paint_door(sp_canvas *canvas);
