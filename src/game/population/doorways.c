// Going in and out. A door is a face of a solid building, so for the last steps a person has no body, and is moved
// here.
#include "game/population/people.h"

#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/character/character.h"
#include "game/common/heading.h"
#include "game/npc/npc.h"
#include "physics/body.h"
#include "scene/node.h"
#include "scene/transform.h"

#define DEPTH 0.6       // m behind the door, which hides a swinging arm.
#define TURNING_RATE 10 // A second.

sp_vec3 sp_doorway_inside(const sp_address *address)
{
    return sp_vec3_add_scaled(address->door, sp_at_height(address->outwards, 0), -DEPTH);
}

void sp_doorway_begin(sp_world *world, sp_entity entity, sp_doorway doorway)
{
    ((sp_resident *)sp_modify(world, entity, &sp_resident_component))->doorway = doorway;
    if (doorway == SP_DOORWAY_NONE) {
        sp_remove(world, entity, &sp_dormant_component);
    } else {
        sp_add(world, entity, &sp_dormant_component, NULL);
    }
}

/// True once they are there.
static bool step_towards(sp_world *world, sp_entity entity, sp_vec3 goal, double dt)
{
    sp_character *character = sp_modify(world, entity, &sp_character_component);
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_vec3 way = sp_vec3_sub(goal, pose.position);
    double speed = fmax(character->walk_speed, 0.5);
    if (sp_vec3_length(way) <= speed * dt) {
        return true;
    }
    sp_vec3 velocity = sp_vec3_scale(sp_vec3_normalize(way), speed);
    character->velocity = (sp_vec3){velocity.x, 0, velocity.z};
    character->is_grounded = true;
    character->air_seconds = 0;
    double heading = sp_heading_of(pose.rotation);
    heading += sp_wrap_angle(sp_yaw_of(sp_on_plan(way)) - heading) * sp_ease(TURNING_RATE, dt);
    sp_transform_set_world_position(world, entity, sp_vec3_add_scaled(pose.position, velocity, dt));
    sp_transform_set_world_rotation(world, entity, sp_quat_from_axis(SP_UP, heading));
    return false;
}

static void pass(sp_people *people, sp_entity entity, double dt)
{
    sp_world *world = people->world;
    const sp_resident *resident = sp_get(world, entity, &sp_resident_component);
    sp_outing *outing = resident ? sp_outings_find(&people->outings, resident->number) : NULL;
    if (!outing || outing->entity != sp_node_id(world, entity)) {
        sp_doorway_begin(world, entity, SP_DOORWAY_NONE);
        return;
    }
    sp_add(world, entity, &sp_dormant_component, NULL); // No snapshot has it.
    const sp_address *end = sp_people_address(people, outing->to);
    bool is_leaving = resident->doorway == SP_DOORWAY_LEAVING;
    if (!is_leaving && sp_street_is_ours(world, entity)) {
        if (step_towards(world, entity, sp_doorway_inside(end), dt)) {
            sp_world_delete_entity(world, entity);
            sp_journey_end(people, outing);
        }
        return;
    }
    // Someone who is kept or killed on their way in comes out again.
    const sp_address *address = is_leaving ? sp_people_address(people, outing->from) : end;
    if (step_towards(world, entity, sp_address_doorstep(address), dt)) {
        sp_doorway_begin(world, entity, SP_DOORWAY_NONE);
        if (sp_street_is_ours(world, entity)) {
            sp_npc_travel_to(world, entity, sp_address_doorstep(end));
        }
    }
}

void sp_population_pass_doors(sp_world *world, const sp_tick *tick)
{
    if (sp_world_is_interior(world)) {
        return;
    }
    sp_entities passing = {0};
    for (sp_query q = SP_QUERY(world, &sp_resident_component, &sp_character_component); sp_query_next(&q);) {
        if (((const sp_resident *)q.items[0])->doorway != SP_DOORWAY_NONE) {
            sp_array_push(&passing, q.entity);
        }
    }
    SP_EACH (const sp_entity, entity, &passing) {
        pass(sp_people_of(world), *entity, tick->dt);
    }
    sp_array_deinit(&passing);
}
