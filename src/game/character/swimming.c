#include "game/character/swimming.h"

#include "game/common/heading.h"
#include "game/force_field/force_field.h"
#include "physics/physics.h"
#include "scene/transform.h"

// Shares of the character's height.
#define LEAST_SWIMMING_DEPTH 0.55
#define HIGHEST_LEDGE 0.5 // Above the surface.

#define WADING_SHARE 0.55 // Of its speed, when it is in up to the chest.
#define WATER_DRAG 7.0    // Of the easing of vertical speed, per second.
#define SURFACING_RATE 2.5
#define FASTEST_SURFACING 2.0 // m/s

// Heights a second.
#define CLIMB_SPEED 1.5
#define CLIMB_OVER_SPEED 1.0

#define LONGEST_CLIMB 1.8 // s

sp_wetness sp_swim_wetness(const sp_world *world, sp_entity entity, const sp_character *character)
{
    // The second point finds a volume that stops short of the pool's floor.
    sp_vec3 feet = sp_transform_world_position(world, entity);
    sp_water water = {0};
    bool wet = sp_water_at(world, sp_vec3_add_scaled(feet, SP_UP, 0.02), &water) ||
               sp_water_at(world, sp_vec3_add_scaled(feet, SP_UP, character->height / 2), &water);
    return (sp_wetness){wet ? fmax(water.surface_y - feet.y, 0) : 0, {water.flow.x, 0, water.flow.z}};
}

static double floating_depth(const sp_character *character)
{
    return SP_FLOATING_DEPTH * character->height;
}

bool sp_swim_is_afloat(const sp_character *character, double depth, const sp_footing *below)
{
    if (below->walkable && depth - below->rise <= floating_depth(character)) {
        return false;
    }
    return depth > (character->is_swimming ? LEAST_SWIMMING_DEPTH * character->height : floating_depth(character));
}

double sp_swim_wading_share(const sp_character *character, double depth)
{
    return sp_lerp(1, WADING_SHARE, fmin(depth / floating_depth(character), 1));
}

void sp_swim_float(sp_character *character, double depth, double diving_speed, double dt)
{
    double surfacing = fmin((depth - floating_depth(character)) * SURFACING_RATE, FASTEST_SURFACING);
    double wanted = diving_speed > 0 ? fmin(surfacing, -diving_speed) : surfacing;
    double speed = sp_lerp(character->velocity.y, wanted, sp_ease(WATER_DRAG, dt));
    character->velocity.y = fabs(speed) < 1e-6 ? 0 : speed;
}

static bool has_room(const sp_world *world, sp_entity entity, const sp_character *character, sp_vec3 feet)
{
    sp_walker capsule = sp_character_capsule(character);
    double half_height = (capsule.top - capsule.bottom) / 2;
    sp_shape shape = {SP_SHAPE_CAPSULE, {capsule.radius, half_height, capsule.radius}};
    sp_vec3 centre = sp_vec3_add_scaled(feet, SP_UP, capsule.bottom + half_height);
    return !sp_physics_overlaps(world, shape, centre, sp_physics_filter_of(world, entity));
}

void sp_swim_seek_ledge(const sp_world *world, sp_entity entity, sp_character *character, double depth, sp_vec3 way)
{
    sp_vec3 feet = sp_transform_world_position(world, entity);
    sp_vec3 ahead = sp_vec3_add_scaled(feet, way, 2 * character->radius);
    double highest = depth + HIGHEST_LEDGE * character->height;
    // A beach's rise is lower than this, and is walked up.
    double lowest = sp_character_capsule(character).bottom + character->radius;
    sp_footing ledge = sp_footing_probe(world, entity, character, ahead, highest, -lowest);
    if (ledge.walkable && has_room(world, entity, character, ledge.hit.point) &&
        has_room(world, entity, character,
                 sp_vec3_add_scaled(sp_vec3_add_scaled(feet, way, -0.05), SP_UP, ledge.rise))) {
        character->climb_seconds = LONGEST_CLIMB;
        character->climb_target = sp_vec3_limit(ledge.hit.point, SP_WORLD_LIMIT);
    }
}

bool sp_swim_climb(const sp_world *world, sp_entity entity, sp_character *character, double dt)
{
    if (character->climb_seconds == 0) {
        return false;
    }
    sp_vec3 way = sp_vec3_sub(character->climb_target, sp_transform_world_position(world, entity));
    double left = sp_vec3_length(way);
    bool was_teleported = left > 2 * (character->height + character->radius);
    character->climb_seconds = left < 0.01 || was_teleported ? 0 : fmax(character->climb_seconds - dt, 0);
    character->velocity = (sp_vec3){0, 0, 0};
    if (character->climb_seconds == 0) {
        return false;
    }
    character->velocity.y = sp_approach(0, way.y / dt, CLIMB_SPEED * character->height);
    if (way.y < sp_character_capsule(character).bottom) { // The capsule has cleared the edge.
        sp_vec3 level = {way.x, 0, way.z};
        double speed = fmin(sp_vec3_length(level) / dt, CLIMB_OVER_SPEED * character->height);
        character->velocity = sp_vec3_add_scaled(character->velocity, sp_vec3_normalize(level), speed);
    }
    return true;
}
