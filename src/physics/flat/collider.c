#include "physics/flat/collider.h"

#include "scene/transform.h"

/// However it is scaled, so that a box's place in a grid always fits an integer.
#define FURTHEST (4 * SP_PLANE_LIMIT)

const char *const sp_collision_2d_names[] = {"SOLID", "ONE_WAY", "TRIGGER", NULL};

static const sp_field collider_fields[] = {
    SP_FIELD(sp_collider_2d, size, "Size", .doc = "Its whole width and height.", .unit = "px",
             SP_RANGE(0, SP_PLANE_LIMIT)),
    SP_FIELD(sp_collider_2d, offset, "Offset", .doc = "From its entity to its top left corner.", .unit = "px",
             SP_RANGE(-SP_PLANE_LIMIT, SP_PLANE_LIMIT)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_collider_2d, collision, "Collision", .names = sp_collision_2d_names,
                .doc = "What it is to bodies. ONE_WAY stops only what comes down on it, and a TRIGGER stops nothing."),
};

static const sp_collider_2d collider_defaults = {.size = {16, 16}};

const sp_component sp_collider_2d_component = {
    .type = SP_TYPE(sp_collider_2d, "Collider2D", collider_fields, .defaults = &collider_defaults,
                    .doc = "An upright box that collides in 2D. It follows its entity's scale, and never turns."),
    .tracked = true,
};

static double within_reach(double value)
{
    return fmin(fmax(value, -FURTHEST), FURTHEST);
}

sp_rect sp_box_2d_posed(sp_rect box, const sp_pose *pose)
{
    sp_vec2 size = {box.width * pose->scale.x, box.height * pose->scale.y};
    return (sp_rect){within_reach(pose->position.x + box.x * pose->scale.x + fmin(size.x, 0)),
                     within_reach(pose->position.y + box.y * pose->scale.y + fmin(size.y, 0)),
                     within_reach(fabs(size.x)), within_reach(fabs(size.y))};
}

sp_rect sp_collider_2d_box(const sp_world *world, sp_entity entity, const sp_collider_2d *collider)
{
    sp_pose pose = sp_transform_world_pose(world, entity);
    return sp_box_2d_posed((sp_rect){collider->offset.x, collider->offset.y, collider->size.x, collider->size.y},
                           &pose);
}
