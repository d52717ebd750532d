// Residents who are entities: sending them on their way, and noticing what becomes of them. The NPC does the walking.
#include "game/population/people.h"

#include <sprawl/vehicle.h>

#include "ecs/query.h"
#include "game/common/ambient.h"
#include "game/common/density.h"
#include "game/common/heading.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/npc/npc.h"
#include "physics/body.h"
#include "scene/node.h"
#include "scene/transform.h"

#define AT_THE_DOOR 0.8       // m from the doorstep.
#define CLOSE_ENOUGH 2.5      // m, for someone who can come no nearer.
#define COMPANY_DISTANCE 20.0 // m
#define SECONDS_TO_MEET 35.0  // Longer than it takes to walk past.
#define SECONDS_TO_MEET_AT_DOOR 8.0
#define SECONDS_BETWEEN_ORDERS 2.0
#define ZONE_WARNING 2.5 // m ahead.
#define WAY_BACK 20.0    // m

enum {
    MOST_SETBACKS = 3,
};

bool sp_street_is_ours(const sp_world *world, sp_entity entity)
{
    return sp_has(world, entity, &sp_ambient_component) && !sp_is_dead(world, entity);
}

bool sp_street_is_calm(const sp_world *world, sp_entity entity)
{
    const sp_npc *npc = sp_get(world, entity, &sp_npc_component);
    return npc && (npc->state == SP_NPC_IDLE || npc->state == SP_NPC_WANDER ||
                   (npc->state == SP_NPC_WALK_TO && sp_npc_is_travelling(world, entity)));
}

bool sp_street_is_seen(const sp_world *world, sp_vec3 feet)
{
    return sp_is_in_view(world, sp_vec3_add_scaled(feet, SP_UP, 1), 1);
}

static sp_vec3 forward_of(const sp_world *world, sp_entity entity)
{
    return sp_heading_forward(sp_heading_of(sp_transform_world_pose(world, entity).rotation));
}

typedef enum zone_contact {
    CLEAR_OF_ZONES,
    ABOUT_TO_ENTER,
    INSIDE_ZONE,
} zone_contact;

static zone_contact contact_of(const sp_world *world, sp_entity entity, sp_vec3 feet)
{
    if (!sp_density_at(world, feet, 2 * ZONE_WARNING).is_closed) {
        return CLEAR_OF_ZONES;
    }
    if (sp_density_at(world, feet, 0).is_closed) {
        return INSIDE_ZONE;
    }
    sp_vec3 ahead = sp_vec3_add_scaled(feet, forward_of(world, entity), ZONE_WARNING);
    return sp_density_at(world, ahead, 0).is_closed ? ABOUT_TO_ENTER : CLEAR_OF_ZONES;
}

static void tend_nameless(sp_world *world, sp_entity entity)
{
    if (!sp_street_is_ours(world, entity) || !sp_street_is_calm(world, entity)) {
        return;
    }
    sp_vec3 feet = sp_transform_world_position(world, entity);
    zone_contact contact = contact_of(world, entity, feet);
    if (contact != CLEAR_OF_ZONES && !sp_street_is_seen(world, feet)) {
        sp_world_delete_entity(world, entity);
    } else if (contact == ABOUT_TO_ENTER && !sp_npc_is_travelling(world, entity)) {
        sp_npc_travel_to(world, entity, sp_vec3_add_scaled(feet, forward_of(world, entity), -WAY_BACK));
    }
}

static bool is_address(const sp_people *people, int address)
{
    return address >= 0 && address < (int)people->census.addresses.count;
}

/// From a snapshot, a scene or a script. It takes the place of any other entity of the same resident.
static void adopt(sp_people *people, sp_entity entity)
{
    sp_world *world = people->world;
    sp_resident resident = *(const sp_resident *)sp_get(world, entity, &sp_resident_component);
    const sp_outing *former = sp_outings_find(&people->outings, resident.number);
    sp_entity twin = former ? sp_node_find(world, former->entity) : SP_NO_ENTITY;
    if (!sp_entity_is_null(twin) && !sp_street_is_ours(world, twin)) {
        return;
    }
    sp_world_delete_entity(world, twin);
    sp_outings_remove(&people->outings, resident.number);
    if (!is_address(people, resident.from) || !is_address(people, resident.to)) {
        sp_trip trip = sp_trip_at(&people->census, people->seed, resident.number, people->hour);
        resident = (sp_resident){resident.number, trip.purpose, trip.from, trip.to, resident.doorway};
        sp_add(world, entity, &sp_resident_component, &resident);
    }
    sp_outing *outing = sp_journey_open(people, resident.number, resident.to);
    sp_journey_resume(outing);
    outing->from = resident.from;
    outing->purpose = resident.purpose;
    outing->entity = sp_node_id(world, entity);
    outing->position = sp_transform_world_position(world, entity);
}

void sp_street_adopt(sp_people *people)
{
    sp_world *world = people->world;
    sp_entities entities = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_resident_component, NULL}, &entities);
    SP_EACH (const sp_entity, entity, &entities) {
        const sp_resident *resident = sp_get(world, *entity, &sp_resident_component);
        if (!resident || sp_people_note_death(world, *entity)) {
            continue;
        }
        const sp_outing *outing = sp_outings_find(&people->outings, resident->number);
        if (resident->number == 0 || resident->number > people->census.residents) {
            tend_nameless(world, *entity);
        } else if (!outing || outing->entity != sp_node_id(world, *entity)) {
            adopt(people, *entity);
        }
    }
    sp_array_deinit(&entities);
}

static void keep_company(sp_people *people, sp_outing *outing, double dt)
{
    if (sp_people_distance(people, outing->position) < COMPANY_DISTANCE) {
        outing->company_seconds += dt;
        if (outing->company_seconds > SECONDS_TO_MEET) {
            sp_people_meet(people, outing->resident);
        }
    }
}

static void vanish(sp_people *people, sp_outing *outing, sp_entity entity)
{
    sp_world_delete_entity(people->world, entity);
    sp_journey_end(people, outing);
}

static void turn_back(sp_people *people, sp_outing *outing, sp_entity entity)
{
    sp_resident *resident = sp_modify(people->world, entity, &sp_resident_component);
    int from = outing->from;
    resident->from = outing->from = outing->to;
    resident->to = outing->to = from;
    resident->purpose = outing->purpose = SP_TRIP_ERRAND;
    sp_npc_travel_to(people->world, entity, sp_address_doorstep(sp_people_address(people, from)));
}

/// False if they have gone.
static bool mind_closed_zones(sp_people *people, sp_outing *outing, sp_entity entity)
{
    zone_contact contact = contact_of(people->world, entity, outing->position);
    if (contact != CLEAR_OF_ZONES && !sp_street_is_seen(people->world, outing->position)) {
        vanish(people, outing, entity);
        return false;
    }
    if (contact == ABOUT_TO_ENTER && !outing->has_turned_back) {
        turn_back(people, outing, entity);
    }
    outing->has_turned_back = contact == ABOUT_TO_ENTER;
    return true;
}

static void go_in(sp_people *people, sp_outing *outing, sp_entity entity)
{
    sp_doorway_begin(people->world, entity, SP_DOORWAY_ENTERING);
    if (outing->company_seconds > SECONDS_TO_MEET_AT_DOOR &&
        sp_people_distance(people, outing->position) < COMPANY_DISTANCE) {
        sp_people_meet(people, outing->resident);
    }
}

static void steer(sp_people *people, sp_outing *outing, sp_entity entity, double dt)
{
    sp_world *world = people->world;
    sp_vec3 doorstep = sp_address_doorstep(sp_people_address(people, outing->to));
    double distance = sp_vec2_distance(sp_on_plan(outing->position), sp_on_plan(doorstep));
    bool is_travelling = sp_npc_is_travelling(world, entity);
    outing->wait -= dt;
    if (distance < (is_travelling ? AT_THE_DOOR : CLOSE_ENOUGH)) {
        go_in(people, outing, entity);
    } else if (!is_travelling && outing->setbacks >= MOST_SETBACKS && !sp_street_is_seen(world, outing->position)) {
        vanish(people, outing, entity);
    } else if (!is_travelling && outing->wait <= 0) {
        sp_npc_travel_to(world, entity, doorstep);
        outing->setbacks++;
        outing->wait = SECONDS_BETWEEN_ORDERS;
    }
}

static bool has_stopped(const sp_world *world, sp_entity car)
{
    const sp_rigid_body *body = sp_get(world, car, &sp_rigid_body_component);
    return !body || sp_vec3_length(body->velocity) < 1;
}

/// A lift's passenger sits until it ends, and then gets out once the car has all but stopped.
static void tend_seated(sp_people *people, sp_outing *outing, sp_entity entity, double dt)
{
    sp_world *world = people->world;
    sp_entity car = sp_seat_vehicle_of(world, entity);
    if (outing->has_lift) {
        sp_lift_tend(people, outing, dt);
    } else if (sp_has(world, car, &sp_ambient_component) && sp_entity_is_null(sp_seat_driven_by(world, entity)) &&
               has_stopped(world, car)) {
        sp_vehicle_leave(world, entity);
    }
}

/// They have been left behind, or a script has deleted them. Whoever still has far to go takes a car.
static void carry_on_unseen(sp_people *people, sp_outing *outing)
{
    outing->entity = 0;
    outing->began_at = people->hours;
    if (outing->state == SP_RESIDENT_WALKING) {
        sp_journey_resume(outing);
        if (sp_is_too_far_to_walk(outing->position, sp_people_address(people, outing->to)->door)) {
            outing->state = SP_RESIDENT_RIDING;
        }
    }
}

bool sp_street_tend(sp_people *people, sp_outing *outing, double dt)
{
    sp_world *world = people->world;
    sp_entity entity = sp_node_find_anywhere(&world, outing->entity);
    const sp_resident *resident = sp_get(world, entity, &sp_resident_component);
    if (!resident || resident->number != outing->resident) {
        carry_on_unseen(people, outing);
        return !sp_list_has(&sp_population_of(people->world)->dead, outing->resident);
    }
    if (sp_people_note_death(world, entity)) {
        return false;
    }
    if (world != people->world) {
        return true;
    }
    outing->position = sp_transform_world_position(world, entity);
    keep_company(people, outing, dt);
    if (!sp_street_is_ours(world, entity) || resident->doorway != SP_DOORWAY_NONE) {
        return true;
    }
    if (sp_has(world, entity, &sp_seated_component)) {
        tend_seated(people, outing, entity, dt);
        return true;
    }
    if (outing->state == SP_RESIDENT_RIDING) {
        sp_journey_resume(outing);
    }
    if (sp_street_is_calm(world, entity) && mind_closed_zones(people, outing, entity)) {
        steer(people, outing, entity, dt);
    }
    return true;
}
