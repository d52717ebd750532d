#include "physics/flat/collider.h"

static const sp_field collider_fields[] = {
    SP_FIELD(sp_collider_2d, size, "Size", .doc = "Its whole width and height.", .unit = "px",
             SP_RANGE(0, SP_PLANE_LIMIT)),
    SP_FIELD(sp_collider_2d, offset, "Offset", .doc = "From its entity to its top left corner.", .unit = "px",
             SP_RANGE(-SP_PLANE_LIMIT, SP_PLANE_LIMIT)),
};

static const sp_collider_2d collider_defaults = {.size = {16, 16}};

const sp_component sp_collider_2d_component = {
    .type = SP_TYPE(sp_collider_2d, "Collider2D", collider_fields, .defaults = &collider_defaults,
                    .doc = "An upright box that collides in 2D."),
};
