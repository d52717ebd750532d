/// Borrowing the view from whatever camera has it.
#pragma once

#include "scene/camera.h"

/// From the next sp_view_update on, this view wins over every camera and offer. If it `cuts`, no frame shows the way
/// from the last.
void sp_view_take_over(sp_world *world, const sp_view *view, bool cuts);

/// Cuts back to the cameras, or with none to the view as it was before.
void sp_view_give_back(sp_world *world);
