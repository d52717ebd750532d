/// Images on the canvas, and the frames of a sheet that they play.
#pragma once

#include "canvas/plane.h"
#include "ecs/schedule.h"
#include "model/image.h"

/// All that it takes to draw a sprite.
typedef struct sp_picture {
    char *path;
    sp_vec2 offset, scale;
    sp_color tint;
    bool flip_x, flip_y, smooth;
    int columns, rows, frame;
    sp_rect region; ///< Empty for the whole image.
    sp_vec2 size;   ///< An axis that is 0 follows the frame.
    double border;
} sp_picture;

#define SP_PICTURE_VALUES .scale = {1, 1}, .tint = {1, 1, 1, 1}, .columns = 1, .rows = 1

typedef struct sp_frame_run {
    SP_ARRAY(int) frames;
    double per_second;
    bool loops;
} sp_frame_run;

typedef struct sp_sprite_animation {
    char *key;
    sp_frame_run run;
} sp_sprite_animation;

typedef struct sp_sprite {
    sp_picture picture;
    SP_ARRAY(sp_sprite_animation) animations;
    char *animation;
    double speed;
    char *begun; ///< The animation that `seconds` counts for.
    double seconds;
    bool finished;
} sp_sprite;

extern const sp_component sp_sprite_component;

typedef struct sp_sprite_finish {
    sp_id entity;
    char *animation;
} sp_sprite_finish;

extern const sp_type sp_sprite_finished_event;

/// The part of the image that the current frame shows.
sp_rect sp_picture_source(const sp_picture *picture, const sp_image *image);

/// Its scale; one that is not above 0 on both axes counts as 1.
static inline sp_vec2 sp_picture_scale(const sp_picture *picture)
{
    return picture->scale.x > 0 && picture->scale.y > 0 ? picture->scale : (sp_vec2){1, 1};
}

/// Where that part is drawn, in its entity's pixels.
static inline sp_rect sp_picture_box(const sp_picture *picture, sp_rect source)
{
    sp_vec2 scale = sp_picture_scale(picture);
    return (sp_rect){picture->offset.x, picture->offset.y,
                     picture->size.x > 0 ? picture->size.x : source.width * scale.x,
                     picture->size.y > 0 ? picture->size.y : source.height * scale.y};
}

/// The same, waiting for the image. With no image it has no size.
sp_rect sp_picture_measure(const sp_world *world, const sp_picture *picture);

/// A system: plays the animations. `tick` may be NULL between ticks.
void sp_sprites_animate(sp_world *world, const sp_tick *tick);
