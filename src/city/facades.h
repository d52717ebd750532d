/// The pictures on walls. They are pale, so that a Mesh's Color tints them. Each takes a blank easel.
#pragma once

#include "city/easel.h"

/// These three cover the easel with windows, one for each bay and storey.
void sp_paint_plaster_wall(sp_easel *easel);
void sp_paint_brick_wall(sp_easel *easel);
void sp_paint_office_wall(sp_easel *easel);

/// A shop window for each bay.
void sp_paint_shopfront(sp_easel *easel);

/// A double door that fills the easel.
void sp_paint_door(sp_easel *easel);
