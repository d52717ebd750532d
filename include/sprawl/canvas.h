/// Drawing in 2D from C, in pixels with y down. What is drawn shows until the next tick begins, over the components of
/// its pass. A call whose numbers are not finite draws nothing.
#pragma once

#include <sprawl/entity.h>

typedef enum sp_pass {
    SP_PASS_WORLD = 0,  ///< Through the Camera2D.
    SP_PASS_SCREEN = 1, ///< In the canvas's own pixels.
    SP_PASS_UI = 2,     ///< Over both, in the units of the game's UI.
} sp_pass;

SP_API void sp_draw_rect(sp_world *world, sp_pass pass, sp_vec2 corner, sp_vec2 size, sp_color color);
SP_API void sp_draw_circle(sp_world *world, sp_pass pass, sp_vec2 centre, double radius, sp_color color);
SP_API void sp_draw_line(sp_world *world, sp_pass pass, sp_vec2 from, sp_vec2 to, double thickness, sp_color color);

/// UTF-8, in the built-in font.
SP_API void sp_draw_text(sp_world *world, sp_pass pass, sp_vec2 corner, const char *text, double size, sp_color color);

/// `path` is an image in the project. A size of 0 is the image's own.
SP_API void sp_draw_sprite(sp_world *world, sp_pass pass, sp_vec2 corner, const char *path, sp_vec2 size,
                           sp_color tint);

/// Between the world and the canvas, through the camera that is looked through.
SP_API sp_vec2 sp_camera_2d_world_to_screen(const sp_world *world, sp_vec2 point);
SP_API sp_vec2 sp_camera_2d_screen_to_world(const sp_world *world, sp_vec2 point);

/// Mirrors the entity's sprite and shape, and all of its descendants, about its middle. A second call undoes it.
SP_API bool sp_component_flip_x(sp_world *world, sp_entity entity, sp_error *err);
