// Making units: their models, their crews and their weapons.
#include "game/police/hunt.h"

#include <sprawl/weapon.h>

#include "anim/animator.h"
#include "core/text.h"
#include "game/common/ambient.h"
#include "game/common/seat.h"
#include "game/vehicle/vehicle.h"
#include "scene/node.h"
#include "scene/transform.h"

/// Of a roadblock: its cars are this far apart, and its guards this far behind them, in metres.
#define BLOCK_SPACING 4.7
#define GUARD_SETBACK 3.0

enum {
    MOST_BLOCKING_CARS = 5,
};

// The fields are never written.
#define KIT(name) (char *)"builtin:" name

typedef struct role_kit {
    const char *tag;
    sp_outfit outfit;
    double sight_range, reach; ///< The second is its Ambient's.
    sp_police_role crew;
    int crew_count;
} role_kit;

static const role_kit kits[] = {
    [SP_POLICE_OFFICER] = {"Officer", {.model = KIT("police"), .weapon = (char *)"Pistol", .health = 100}, 50, 110},
    [SP_POLICE_AGENT] = {"Agent", {.model = KIT("agent"), .weapon = (char *)"SMG", .health = 150}, 55, 110},
    [SP_POLICE_GUARD] = {"Guard", {.model = KIT("police"), .weapon = (char *)"Shotgun", .health = 100}, 60, 260},
    [SP_POLICE_SOLDIER] = {"Soldier", {.model = KIT("soldier"), .weapon = (char *)"Rifle", .health = 200}, 80, 110},
    [SP_POLICE_PATROL_CAR] =
        {"Patrol car", {.model = KIT("police_car"), .handling = KIT("pursuit")}, 70, 230, SP_POLICE_OFFICER, 1},
    [SP_POLICE_AGENT_CAR] =
        {"Agents' car", {.model = KIT("agent_car"), .handling = KIT("pursuit")}, 70, 230, SP_POLICE_AGENT, 2},
    [SP_POLICE_ROADBLOCK] = {"Roadblock", {.model = KIT("police_car"), .handling = KIT("pursuit")}, 0, 260},
    [SP_POLICE_TANK] = {"Tank", {.model = KIT("tank"), .handling = KIT("tank")}, 90, 230, SP_POLICE_SOLDIER, 1},
    [SP_POLICE_HELICOPTER] = {"Helicopter", {.model = KIT("helicopter"), .health = 500}, 90, 330},
    [SP_POLICE_JET] = {"Jet", {.model = KIT("jet"), .health = 400}, 0, 1200},
};

static sp_outfit outfit_of(const sp_world *world, sp_police_role role)
{
    sp_outfit outfit = kits[role].outfit;
    SP_EACH (const sp_outfit, own, &sp_police_settings_of(world)->outfits) {
        if (own->role == role) {
            outfit.model = sp_is_empty(own->model) ? outfit.model : own->model;
            outfit.handling = sp_is_empty(own->handling) ? outfit.handling : own->handling;
            outfit.weapon = sp_is_empty(own->weapon) ? outfit.weapon : own->weapon;
            outfit.health = own->health > 0 ? own->health : outfit.health;
            break;
        }
    }
    return outfit;
}

void sp_unit_arm(sp_world *world, sp_entity person, sp_police_role role)
{
    const char *weapon = outfit_of(world, role).weapon;
    if (weapon && !sp_weapon_get_status(world, person).is_gun && !sp_weapon_has(world, person, weapon)) {
        sp_weapon_give(world, person, weapon, SP_ENDLESS_AMMO);
    }
}

static sp_entity create_body(sp_world *world, sp_police_role role, sp_vec3 position, sp_vec2 forward)
{
    sp_entity entity = sp_node_spawn(world, kits[role].tag);
    sp_transform_set_world_position(world, entity, position);
    sp_transform_set_world_rotation(world, entity, sp_quat_from_axis(SP_UP, sp_yaw_of(forward)));
    sp_entity_add(world, entity, "Mesh", NULL, NULL);
    sp_entity_set_text(world, entity, "Mesh.FilePath", outfit_of(world, role).model, NULL);
    sp_add(world, entity, &sp_police_component, &(sp_police){role, kits[role].sight_range});
    sp_add(world, entity, &sp_pursuit_component, &(sp_pursuit){.is_dispatched = true});
    sp_add(world, entity, &sp_ambient_component, &(sp_ambient){kits[role].reach});
    return entity;
}

static void give_health(sp_world *world, sp_entity entity, sp_police_role role)
{
    sp_entity_add(world, entity, "Health", NULL, NULL);
    sp_entity_set_number(world, entity, "Health.MaxHealth", outfit_of(world, role).health, NULL);
    sp_entity_set_number(world, entity, "Health.Health", outfit_of(world, role).health, NULL);
}

/// `vehicle` is the one that it belongs with, or 0.
static sp_entity create_person(sp_world *world, sp_police_role role, const sp_post *place, sp_id vehicle)
{
    sp_entity person = create_body(world, role, place->position, place->forward);
    sp_entity_add(world, person, "NPC", "{\"RunSpeed\": 5.6, \"CanFlee\": false}", NULL);
    sp_entity_add(world, person, "Faction", "{\"Name\": \"Police\"}", NULL);
    give_health(world, person, role);
    ((sp_pursuit *)sp_modify(world, person, &sp_pursuit_component))->vehicle = vehicle;
    return person;
}

static sp_entity create_vehicle(sp_world *world, sp_police_role role, sp_vec3 ground, sp_vec2 forward)
{
    sp_entity vehicle = create_body(world, role, ground, forward);
    sp_entity_add(world, vehicle, "Vehicle", NULL, NULL);
    sp_entity_set_text(world, vehicle, "Vehicle.Handling", outfit_of(world, role).handling, NULL);
    if (role != SP_POLICE_TANK) {
        sp_entity_add(world, vehicle, "VehicleInteraction", "{\"SearchRadius\": 4, \"CanBeHijacked\": true}", NULL);
    }
    sp_models_update(world, NULL);
    sp_vehicle_fit(world, NULL);
    sp_transform_set_world_position(world, vehicle,
                                    sp_vec3_add_scaled(ground, SP_UP, 0.1 - sp_vehicle_footing(world, vehicle).y));
    return vehicle;
}

static void create_crewed_vehicle(sp_world *world, sp_police_role role, const sp_post *place)
{
    sp_id vehicle = sp_node_id(world, create_vehicle(world, role, place->position, place->forward));
    for (int seat = 0; seat < kits[role].crew_count; seat++) {
        sp_entity person = create_person(world, kits[role].crew, place, vehicle);
        sp_add(world, person, &sp_seated_component,
               &(sp_seated){.vehicle = vehicle, .seat = seat, .character = sp_node_id(world, person)});
    }
}

/// The first car is the unit, and the rest belong with it.
static void create_roadblock(sp_world *world, const sp_post *place)
{
    sp_vec2 across = sp_vec2_right(place->forward);
    int cars = (int)sp_clamp(round(2 * place->half_width / BLOCK_SPACING), 1, MOST_BLOCKING_CARS);
    sp_id first = 0;
    for (int i = 0; i < cars; i++) {
        sp_vec3 ground =
            sp_vec3_add_scaled(place->position, sp_at_height(across, 0), (i - (cars - 1) / 2.0) * BLOCK_SPACING);
        sp_vec2 aslant = sp_vec2_add_scaled(sp_vec2_scale(across, i % 2 ? -1 : 1), place->forward, 0.3);
        sp_entity car = create_vehicle(world, SP_POLICE_ROADBLOCK, ground, aslant);
        ((sp_pursuit *)sp_modify(world, car, &sp_pursuit_component))->vehicle = first;
        first = first ? first : sp_node_id(world, car);
        sp_post post = {sp_vec3_add_scaled(ground, sp_at_height(place->forward, 0), -GUARD_SETBACK), place->forward};
        create_person(world, SP_POLICE_GUARD, &post, first);
    }
}

static void add_searchlight(sp_world *world, sp_entity helicopter)
{
    sp_entity lamp = sp_node_spawn(world, "Searchlight");
    sp_entity_set_parent(world, lamp, helicopter, NULL);
    sp_entity_set_vec3(world, lamp, "Transform.Position", (sp_vec3){0, 0.2, 2.1}, NULL);
    sp_entity_add(world, lamp, "SpotLight",
                  "{\"Color\": [0.85, 0.92, 1], \"Intensity\": 4.5, \"Radius\": 130, \"Angle\": 8, \"Softness\": 0.3,"
                  " \"OnlyAtNight\": true}",
                  NULL);
    sp_entity_add(world, helicopter, "PointLight", // So that it shows against the night sky.
                  "{\"Intensity\": 3, \"Radius\": 9, \"Offset\": [0, -2, 3], \"OnlyAtNight\": true}", NULL);
    sp_entity beam = sp_node_spawn(world, "Beam");
    sp_entity_set_parent(world, beam, lamp, NULL);
    sp_entity_add(world, beam, "Mesh", "{\"FilePath\": \"builtin:light_beam\", \"CastShadows\": false}", NULL);
}

static void create_aircraft(sp_world *world, sp_police_role role, const sp_post *place)
{
    bool is_jet = role == SP_POLICE_JET;
    sp_entity aircraft = create_body(world, role, place->position, place->forward);
    give_health(world, aircraft, role);
    sp_entity_add(world, aircraft, "Mesh", "{\"Clip\": \"fly\", \"IsPlaying\": true, \"Loop\": true}", NULL);
    sp_entity_add(world, aircraft, "RigidBody", "{\"IsKinematic\": true, \"Mass\": 2500}", NULL);
    sp_entity_add(world, aircraft, "BoxCollider",
                  is_jet ? "{\"Size\": [3.5, 0.8, 5.5], \"Offset\": [0, 1.6, 0]}"
                         : "{\"Size\": [1.2, 1.4, 3.4], \"Offset\": [0, 1.4, -1]}",
                  NULL);
    sp_entity_add(world, aircraft, "AudioSource",
                  "{\"Loop\": true, \"Is3D\": true, \"PlayOnStart\": true, \"MinDistance\": 30, \"MaxDistance\": 450}",
                  NULL);
    sp_entity_set_text(world, aircraft, "AudioSource.AudioFile", is_jet ? "builtin:afterburner" : "builtin:rotor",
                       NULL);
    if (!is_jet) {
        add_searchlight(world, aircraft);
    }
}

void sp_unit_create(sp_world *world, sp_police_role role, const sp_post *place)
{
    if (role == SP_POLICE_ROADBLOCK) {
        create_roadblock(world, place);
    } else if (role == SP_POLICE_HELICOPTER || role == SP_POLICE_JET) {
        create_aircraft(world, role, place);
    } else if (kits[role].crew_count > 0) {
        create_crewed_vehicle(world, role, place);
    } else {
        create_person(world, role, place, 0);
    }
}

const char *sp_police_outfit_weapon(const sp_world *world, size_t place)
{
    const sp_police_settings *settings = sp_police_settings_of(world);
    return place < settings->outfits.count ? sp_or_empty(settings->outfits.items[place].weapon) : NULL;
}
