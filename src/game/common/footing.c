#include "game/common/footing.h"

#include "game/common/heading.h"
#include "game/common/surroundings.h"
#include "nav/walkways.h"
#include "physics/physics.h"

/// In metres.
#define SIDEWALK_REACH 30.0
#define GROUND_REACH 8.0
#define SKY_HEIGHT 300.0

sp_vec3 sp_footing_draw(sp_random *random, sp_vec3 centre, double least, double most)
{
    sp_vec3 direction = sp_heading_forward(sp_random_range(random, 0, 2 * SP_PI));
    return sp_vec3_add_scaled(centre, direction, sp_random_range(random, least, most));
}

bool sp_footing_on_ground(const sp_world *world, sp_vec3 point, sp_vec3 *ground)
{
    const sp_filter fixed = {.ignore_kinds = SP_BODY_MOVABLE};
    sp_hit hit;
    // From far above, so that the floor inside a building is not taken for open ground.
    if (!sp_physics_ray(world, sp_vec3_add_scaled(point, SP_UP, SKY_HEIGHT),
                        sp_vec3_add_scaled(point, SP_UP, -GROUND_REACH), fixed, &hit)) {
        return false;
    }
    *ground = hit.point;
    return hit.normal.y > 0.9 && hit.point.y < point.y + GROUND_REACH / 2;
}

bool sp_footing_for_person(const sp_world *world, sp_vec3 point, sp_vec3 *ground)
{
    const sp_walkways *walkways = sp_walkways_of(world);
    sp_walk_spot spot;
    if (!sp_walkways_nearest(walkways, point, SIDEWALK_REACH, &spot)) {
        return sp_footing_on_ground(world, point, ground);
    }
    *ground = sp_line_point(&walkways->ways.items[spot.way].line, spot.along);
    return true;
}

bool sp_footing_is_free(const sp_world *world, sp_vec3 ground, double radius, unsigned ignore_kinds)
{
    sp_shape room = {SP_SHAPE_BOX, {radius, 0.5, radius}};
    return !sp_physics_overlaps(world, room, sp_vec3_add_scaled(ground, SP_UP, 1.2),
                                (sp_filter){.ignore_kinds = ignore_kinds});
}

bool sp_footing_is_hidden(const sp_world *world, sp_vec3 ground, double radius, double least, unsigned ignore_kinds)
{
    return sp_vec3_distance(ground, sp_surroundings_of(world)->focus) > least &&
           !sp_is_in_view(world, sp_vec3_add(ground, SP_UP), fmax(radius, 1)) &&
           sp_footing_is_free(world, ground, radius, ignore_kinds);
}
