// Making an entity of someone, where no one can see it happen.
#include "game/population/people.h"

#include "core/text.h"
#include "ecs/fields.h"
#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/ambient.h"
#include "game/common/density.h"
#include "game/npc/npc.h"
#include "game/population/person.h"
#include "physics/physics.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/transform.h"

#define FAR_OFF 90.0         // m from the eye, where someone is a dozen pixels tall.
#define LEAST_FROM_FOCUS 6.0 // m; anyone nearer would be in the way, or show at a turn of the head.
#define ELBOW_ROOM 2.5       // m
#define DOORSTEP_ROOM 1.6    // m
#define CLOSED_MARGIN 3.0    // m
#define REACH_MARGIN 10.0    // m beyond the radius, at which they are left behind.

static sp_value color_change(sp_arena *arena, sp_color color)
{
    sp_value change = SP_EMPTY_TABLE;
    sp_value_append(arena, &change, "Color", sp_value_color(arena, color));
    return change;
}

static void set_field(sp_world *world, sp_entity entity, const char *path, sp_value value)
{
    sp_world_set_path(world, entity, path, &value, NULL);
}

/// A scene's own models are shown as they are, unless they name their materials as the kit's do.
static void dress(sp_world *world, sp_entity entity, const sp_looks *looks)
{
    sp_arena arena = {0};
    sp_value materials = SP_EMPTY_TABLE;
    sp_value_append(&arena, &materials, "Top", color_change(&arena, looks->top));
    sp_value_append(&arena, &materials, "Trousers", color_change(&arena, looks->trousers));
    sp_value mesh = SP_EMPTY_TABLE;
    sp_value_append(&arena, &mesh, "FilePath", sp_value_text(sp_or_empty(looks->model)));
    sp_value_append(&arena, &mesh, "Materials", materials);
    sp_component_set(world, entity, &sp_mesh_component, &mesh, NULL, NULL, NULL);
    sp_arena_deinit(&arena);
}

sp_entity sp_arrival_spawn(sp_people *people, sp_outing *outing, sp_vec3 position, sp_vec2 facing)
{
    sp_world *world = people->world;
    const sp_population *settings = sp_population_of(world);
    int likeness = outing ? outing->resident : 1 + (int)sp_random_below(&people->random, SP_MAX_RESIDENTS);
    sp_entity entity = sp_node_spawn(world, "Pedestrian");
    sp_transform_set_world_position(world, entity, position);
    sp_transform_set_world_rotation(world, entity, sp_quat_from_axis(SP_UP, sp_yaw_of(facing)));
    sp_looks looks = sp_person_looks(people->seed, likeness, settings);
    dress(world, entity, &looks);
    sp_add(world, entity, &sp_npc_component, NULL);
    set_field(world, entity, "GtaCharacter.WalkSpeed", sp_value_number(sp_person_pace(people->seed, likeness)));
    sp_add(world, entity, &sp_ambient_component, &(sp_ambient){settings->radius + REACH_MARGIN});
    sp_resident *resident = sp_add(world, entity, &sp_resident_component, NULL);
    if (outing) {
        *resident = (sp_resident){outing->resident, outing->purpose, outing->from, outing->to};
        outing->entity = sp_node_id(world, entity);
    }
    return entity;
}

static bool has_elbow_room(const sp_world *world, sp_vec3 feet, double room)
{
    for (sp_query q = SP_QUERY(world, &sp_character_component); sp_query_next(&q);) {
        if (sp_vec3_distance(sp_transform_world_position(world, q.entity), feet) < room) {
            return false;
        }
    }
    const sp_shape body = {SP_SHAPE_CAPSULE, {0.3, 0.6, 0.3}};
    return !sp_physics_overlaps(world, body, sp_vec3_add_scaled(feet, SP_UP, 1.15), (sp_filter){0});
}

static bool is_open(const sp_world *world, sp_vec3 feet)
{
    return !sp_density_at(world, feet, CLOSED_MARGIN).is_closed;
}

static bool would_be_noticed(const sp_world *world, sp_vec3 feet)
{
    const sp_surroundings *around = sp_surroundings_of(world);
    double from_eye = sp_vec3_distance(feet, around->eye);
    return fmin(from_eye, sp_vec3_distance(feet, around->focus)) < LEAST_FROM_FOCUS ||
           (from_eye < FAR_OFF && sp_street_is_seen(world, feet));
}

/// A place on the right-hand side of a way, for someone who walks along it or against it.
static bool find_footing(sp_people *people, sp_walk_spot spot, bool is_forwards, sp_vec3 *feet, sp_vec2 *facing)
{
    const sp_world *world = people->world;
    const sp_walkway *way = &sp_walkways_of(world)->ways.items[spot.way];
    double sign = is_forwards ? 1 : -1;
    *feet = sp_line_beside(&way->line, spot.along, sign * way->width * sp_random_range(&people->random, 0, 0.25));
    *facing = sp_vec2_scale(sp_line_direction(&way->line, spot.along), sign);
    return !way->is_crossing && is_open(world, *feet) && !would_be_noticed(world, *feet) &&
           has_elbow_room(world, *feet, ELBOW_ROOM);
}

static bool is_part_of_building(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    return sp_has(world, entity, &sp_building_component) ||
           (node && sp_has(world, node->parent, &sp_building_component));
}

/// A map's building may have its door against its neighbour's wall.
static bool is_walled_in(sp_people *people, int address)
{
    const sp_filter fixed = {.ignore_kinds = SP_BODY_MOVABLE};
    const sp_walkways *walkways = sp_walkways_of(people->world);
    sp_walk_spot spot;
    if (!sp_census_spot(&people->census, walkways, address, &spot)) {
        return true;
    }
    sp_vec3 sidewalk = sp_line_point(&walkways->ways.items[spot.way].line, spot.along);
    sp_vec3 doorstep = sp_address_doorstep(sp_people_address(people, address));
    sp_hit hit;
    return sp_physics_ray(people->world, sp_vec3_add_scaled(sidewalk, SP_UP, 1.6),
                          sp_vec3_add_scaled(doorstep, SP_UP, 1.6), fixed, &hit) &&
           is_part_of_building(people->world, hit.entity);
}

static bool try_door(sp_people *people, sp_outing *outing)
{
    const sp_address *address = sp_people_address(people, outing->from);
    sp_vec3 inside = sp_doorway_inside(address);
    if (!is_open(people->world, inside) || !has_elbow_room(people->world, outing->position, DOORSTEP_ROOM) ||
        is_walled_in(people, outing->from)) {
        return false;
    }
    sp_doorway_begin(people->world, sp_arrival_spawn(people, outing, inside, address->outwards), SP_DOORWAY_LEAVING);
    outing->is_at_door = false;
    outing->wait = 0;
    return true;
}

bool sp_arrival_try(sp_people *people, sp_outing *outing)
{
    if (outing->is_at_door) {
        return try_door(people, outing);
    }
    if (outing->leg < 0 || outing->leg >= (int)outing->route.count) {
        return false;
    }
    const sp_walk_leg *leg = &outing->route.items[outing->leg];
    sp_vec3 feet;
    sp_vec2 facing;
    if (!find_footing(people, (sp_walk_spot){leg->way, outing->along}, leg->to >= leg->from, &feet, &facing)) {
        return false;
    }
    sp_entity entity = sp_arrival_spawn(people, outing, feet, facing);
    sp_npc_travel_to(people->world, entity, sp_address_doorstep(sp_people_address(people, outing->to)));
    return true;
}

bool sp_arrival_try_nameless(sp_people *people, sp_walk_spot spot)
{
    sp_vec3 feet;
    sp_vec2 facing;
    if (!find_footing(people, spot, sp_random_below(&people->random, 2) == 0, &feet, &facing)) {
        return false;
    }
    sp_arrival_spawn(people, NULL, feet, facing);
    return true;
}
