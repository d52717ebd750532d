/// The grid, the axes and the boxes round the selection. They are only lines, which no world ever holds.
#pragma once

#include "edit/document.h"

/// In the world, for a picture from that view.
void sp_guides_add(const sp_document *document, const sp_view *view, sp_debug_lines *lines);

/// Only the grid and the axes of those.
void sp_guides_add_ground(sp_vec3 eye, sp_debug_lines *lines);

/// For sp_renderer_set_guides.
void sp_guides_add_flat(const sp_document *document, sp_debug_lines *lines);
