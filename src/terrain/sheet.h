/// A grid of heights or of colours, shared between a terrain and the work that is under way on it. Any thread may read
/// one; only the world's may hold, release or change it.
#pragma once

#include "core/math.h"

#include <stddef.h>
#include <stdint.h>

typedef struct sp_sheet {
    int holders;
    int width, height;
    union {
        float *heights;
        uint8_t *pixels; ///< RGBA, and so as large as a height.
    };
} sp_sheet;

/// Copies `values`, or is zeroed if that is NULL.
sp_sheet *sp_sheet_create(int width, int height, const void *values);

/// Both take NULL.
sp_sheet *sp_sheet_hold(sp_sheet *sheet);
void sp_sheet_release(sp_sheet *sheet);

/// Swaps a sheet that others hold for a copy, which may be changed.
void sp_sheet_unshare(sp_sheet **sheet);

static inline int sp_clamp_index(int index, int last)
{
    int least = index < last ? index : last;
    return least > 0 ? least : 0;
}

/// Beyond an edge, that of the edge.
static inline double sp_sheet_height(const sp_sheet *sheet, int x, int z)
{
    size_t row = (size_t)sp_clamp_index(z, sheet->height - 1);
    return sheet->heights[row * (size_t)sheet->width + (size_t)sp_clamp_index(x, sheet->width - 1)];
}

/// On the smooth surface through the heights. The place is in columns and rows.
double sp_sheet_height_between(const sp_sheet *sheet, sp_vec2 place);

/// Channels from 0 to 1, multiplied by alpha. The place is in shares of the way across and down.
sp_color sp_sheet_color(const sp_sheet *sheet, sp_vec2 share);
