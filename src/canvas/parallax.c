#include "canvas/parallax.h"

enum {
    MOST_COPIES = 256,
};

static const sp_field parallax_fields[] = {
    SP_FIELD(sp_parallax, factor, "Factor", SP_RANGE(-100, 100),
             .doc = "How fast it slides by: 1 as the world does, and 0 not at all. It is in its own place while the "
                    "view's top left corner is at the origin."),
    SP_FIELD(sp_parallax, repeat, "Repeat", .unit = "px", SP_RANGE(0, SP_PLANE_LIMIT),
             .doc = "It is drawn again at this spacing, right across the view; 0 for once."),
};

static const sp_parallax parallax_defaults = {.factor = {0.5, 0.5}};

const sp_component sp_parallax_component = {
    .type = SP_TYPE(sp_parallax, "Parallax", parallax_fields, .defaults = &parallax_defaults,
                    .doc = "Makes the entity's own 2D things look far away. It changes only how they are drawn."),
};

sp_copies sp_parallax_copies(const sp_parallax *parallax, double x, sp_rect seen)
{
    sp_copies copies = {{seen.x * (1 - parallax->factor.x), seen.y * (1 - parallax->factor.y)}, 1};
    if (parallax->repeat >= 1) {
        // One more on each side, for a thing that is not placed by its left edge.
        copies.first.x += (floor((seen.x - x - copies.first.x) / parallax->repeat) - 1) * parallax->repeat;
        copies.count = (int)fmin(ceil(seen.width / parallax->repeat) + 3, MOST_COPIES);
    }
    return copies;
}
