/// Making a model face by face, on any thread. A face's corners go anticlockwise as seen from outside.
#pragma once

#include "asset/painted/paintings.h"
#include "model/model.h"
#include "model/region/region.h"

/// What faces are covered with. They share a material if all but the colour is the same.
typedef struct sp_finish {
    sp_painting painting;
    sp_rgb color;     ///< Tints the painting; 0 leaves it as it is.
    const char *file; ///< If not empty, the image that stands in for the painting, at the painting's size.
    bool glows;       ///< With a lamp's light, at night.
} sp_finish;

/// A zeroed one is empty, and makes white faces.
typedef struct sp_shaper {
    const sp_pose *pose;    ///< If set, it is applied to what is added.
    struct sp_shaper *twin; ///< If set, it gets the same faces, bare: the shape to collide with.

    SP_ARRAY(sp_vertex) vertices;
    SP_ARRAY(struct sp_coat) coats;
    size_t coat;
    uint16_t color[4];
} sp_shaper;

/// Chooses the finish of the faces that follow.
void sp_shaper_use(sp_shaper *shaper, sp_finish finish);

/// Changes only the colour, to one in sRGB from 0 to 1.
void sp_shaper_tint(sp_shaper *shaper, sp_vec3 color);

/// For smooth surfaces; the twin gets none of it. `on_painting` is in the painting's metres, from its bottom left.
uint32_t sp_shaper_vertex(sp_shaper *shaper, sp_vec3 position, sp_vec3 normal, sp_vec2 on_painting);
void sp_shaper_triangle(sp_shaper *shaper, uint32_t a, uint32_t b, uint32_t c);

/// A flat, convex face, with the painting laid from its first corner along its first side.
void sp_shaper_face(sp_shaper *shaper, const sp_vec3 *corners, size_t count);

/// A face from its bottom left corner round, which shows the part of the painting that `shown` gives in its metres.
void sp_shaper_panel(sp_shaper *shaper, const sp_vec3 corners[4], sp_patch shown);

/// An upright face, seen with `left` on the left. A ring's outside is seen from each point to the one before.
void sp_shaper_wall(sp_shaper *shaper, sp_vec2 left, sp_vec2 right, double bottom, double top);

/// A region's sides, its top, and its underside.
void sp_shaper_sides(sp_shaper *shaper, const sp_region *region, double bottom, double top);
void sp_shaper_floor(sp_shaper *shaper, const sp_region *region, double y);
void sp_shaper_ceiling(sp_shaper *shaper, const sp_region *region, double y);

/// A box with no underside. `foot` is the middle of that, and `forward` is where its +Z points on the plan.
void sp_shaper_box(sp_shaper *shaper, sp_vec3 foot, sp_vec3 size, sp_vec2 forward);

/// Hands over what has been made, and leaves the shaper empty. With no faces, the model has no parts.
sp_model sp_shaper_finish(sp_shaper *shaper);
