/// Text on the canvas.
#pragma once

#include "canvas/plane.h"
#include "ecs/component.h"

typedef enum sp_alignment {
    SP_ALIGN_LEFT,
    SP_ALIGN_CENTER,
    SP_ALIGN_RIGHT,
} sp_alignment;

extern const char *const sp_alignment_names[];

typedef struct sp_text_2d {
    char *text, *font;
    double size, spacing, line_spacing, wrap_width;
    sp_alignment alignment;
    sp_color color, shadow_color;
    sp_vec2 shadow_offset;
} sp_text_2d;

extern const sp_component sp_text_2d_component;
extern const sp_text_2d sp_text_2d_defaults;
