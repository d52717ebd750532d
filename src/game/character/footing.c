#include "game/character/footing.h"

#include "game/common/heading.h"
#include "physics/physics.h"
#include "scene/transform.h"

/// A body bears at most this many times its own mass. A whole person would shoot a tin can out from underfoot, and
/// be thrown after it.
#define MOST_LOAD 4.0

#define RIM 0.8 // Of the radius: how far from its middle it feels for ground.

static bool is_walkable(const sp_character *character, sp_vec3 normal)
{
    return normal.y >= cos(sp_radians(character->slope_limit_deg)) - 1e-9;
}

sp_footing sp_footing_probe(const sp_world *world, sp_entity entity, const sp_character *character, sp_vec3 at,
                            double above, double below)
{
    sp_filter solids = sp_physics_filter_of(world, entity);
    solids.ignore_kinds = SP_BODY_WALKER;
    sp_hit hit;
    if (!sp_physics_ray(world, sp_vec3_add_scaled(at, SP_UP, above), sp_vec3_add_scaled(at, SP_UP, -below), solids,
                        &hit)) {
        return (sp_footing){0};
    }
    return (sp_footing){true, is_walkable(character, hit.normal), hit.point.y - at.y, hit};
}

/// Two steep slopes that face each other bear the feet as the line where they meet would.
static sp_footing brace(const sp_world *world, sp_entity entity, const sp_character *character, sp_footing slope)
{
    sp_vec3 downhill = sp_vec3_normalize((sp_vec3){slope.hit.normal.x, 0, slope.hit.normal.z});
    sp_vec3 across = sp_vec3_add_scaled(slope.hit.point, downhill, RIM * character->radius);
    double step = sp_character_capsule(character).bottom;
    sp_footing other = sp_footing_probe(world, entity, character, across, step + character->radius, step);
    if (!other.found || other.walkable || sp_vec3_dot(other.hit.normal, downhill) >= 0) {
        return slope;
    }
    sp_vec3 crease = sp_vec3_normalize(sp_vec3_cross(slope.hit.normal, other.hit.normal));
    sp_vec3 normal = sp_vec3_normalize(sp_vec3_add_scaled(SP_UP, crease, -crease.y));
    slope.walkable = is_walkable(character, normal);
    slope.hit.normal = slope.walkable ? normal : slope.hit.normal;
    return slope;
}

sp_footing sp_footing_find(const sp_world *world, sp_entity entity, const sp_character *character, double reach)
{
    sp_vec3 feet = sp_transform_world_position(world, entity);
    double step = sp_character_capsule(character).bottom;
    double above = step + character->radius;
    sp_footing best = sp_footing_probe(world, entity, character, feet, above, reach);
    for (int i = 0; !best.found && i < 4; i++) {
        sp_vec3 at = sp_vec3_add_scaled(feet, sp_heading_forward(i * SP_PI / 2), RIM * character->radius);
        sp_footing rim = sp_footing_probe(world, entity, character, at, above, reach);
        best = rim.walkable && rim.rise <= step ? rim : best;
    }
    return best.found && !best.walkable ? brace(world, entity, character, best) : best;
}

sp_carriage sp_footing_carriage(const sp_world *world, const sp_character *character, const sp_footing *footing,
                                double dt)
{
    sp_motion motion;
    if (!footing->found || !sp_physics_motion(world, footing->hit.entity, &motion) ||
        character->mass * motion.inverse_mass > MOST_LOAD) {
        return (sp_carriage){0};
    }
    // A kinematic body is at the end of its move already, and a dynamic one at the start.
    bool has_moved = motion.inverse_mass == 0;
    sp_vec3 centre = sp_vec3_add_scaled(motion.centre, motion.velocity, has_moved ? -dt : 0);
    sp_carriage carriage = {.velocity = motion.velocity, .turn = motion.angular_velocity.y * dt};

    // Along the chord, since the tangent would spiral off a turntable.
    sp_vec3 arm = sp_vec3_sub(footing->hit.point, centre);
    double angle = sp_vec3_length(motion.angular_velocity) * dt;
    sp_vec3 turned = sp_quat_rotate(sp_quat_from_axis(sp_vec3_normalize(motion.angular_velocity), angle), arm);
    carriage.velocity = sp_vec3_add_scaled(carriage.velocity, sp_vec3_sub(turned, arm), 1 / dt);

    if (has_moved) {
        sp_vec3 normal = footing->hit.normal;
        carriage.lead = sp_vec3_dot(carriage.velocity, normal) * dt / fmax(normal.y, 0.05);
    }
    return carriage;
}

void sp_footing_press(sp_world *world, const sp_character *character, const sp_footing *footing)
{
    sp_motion motion;
    if (sp_physics_motion(world, footing->hit.entity, &motion) && motion.inverse_mass > 0) {
        double load = fmin(character->mass, MOST_LOAD / motion.inverse_mass);
        sp_physics_force(world, footing->hit.entity, sp_vec3_scale(SP_UP, load * character->gravity),
                         footing->hit.point);
    }
}
