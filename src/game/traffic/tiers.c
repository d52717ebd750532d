// Making and taking away the entities of ambient cars, and of their drivers.
#include "game/traffic/fleet.h"

#include "anim/animator.h"
#include "core/hash.h"
#include "core/text.h"
#include "game/boarding/boarding.h"
#include "game/common/ambient.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/npc/npc.h"
#include "game/player/player.h"
#include "game/vehicle/vehicle.h"
#include "scene/mesh.h"
#include "scene/transform.h"

/// Further off than this, nobody can tell that a car is empty, in metres. A driver stays until the second.
#define STAFFED_DISTANCE 70.0
#define UNSTAFFED_DISTANCE 85.0

/// The fleet itself takes its cars away, sooner than this.
#define DRIVEN_REACH 1e5

// The fields are never written.
#define KIT(name) (char *)"builtin:" name

static const sp_car_kind kit_cars[] = {
    {KIT("sedan"), KIT("sedan"), 8, true},     {KIT("compact"), KIT("compact"), 6, true},
    {KIT("van"), KIT("van"), 2.5, true},       {KIT("taxi"), KIT("sedan"), 2, false},
    {KIT("sports"), KIT("sports"), 1.5, true},
};

static const sp_color paints[] = {
    {0.80, 0.22, 0.19, 1}, {0.36, 0.61, 0.83, 1}, {0.93, 0.89, 0.79, 1}, {0.20, 0.56, 0.54, 1},
    {0.88, 0.54, 0.30, 1}, {0.27, 0.31, 0.42, 1}, {0.78, 0.80, 0.82, 1}, {0.19, 0.20, 0.24, 1},
    {0.94, 0.94, 0.93, 1}, {0.47, 0.16, 0.22, 1}, {0.52, 0.55, 0.58, 1}, {0.33, 0.45, 0.30, 1},
};

const sp_car_kind *sp_kind_of(const sp_world *world, uint64_t looks)
{
    const sp_traffic_settings *settings = sp_traffic_settings_of(world);
    const sp_car_kind *kinds = settings->kinds.count > 0 ? settings->kinds.items : kit_cars;
    size_t count = settings->kinds.count > 0 ? settings->kinds.count : SP_COUNT(kit_cars);
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += kinds[i].share;
    }
    double drawn = sp_random_unit(&(sp_random){looks}) * total;
    for (size_t i = 0; i < count; i++) {
        drawn -= kinds[i].share;
        if (drawn < 0) {
            return &kinds[i];
        }
    }
    return kinds;
}

static void add_looks(sp_world *world, sp_entity entity, const sp_car_kind *kind, uint64_t looks)
{
    if (!sp_is_empty(kind->model)) {
        sp_mesh *mesh = sp_add(world, entity, &sp_mesh_component, NULL);
        free(mesh->file_path);
        mesh->file_path = sp_strdup(kind->model);
        sp_material_change paint = sp_material_unchanged;
        paint.color = paints[sp_hash_mix(looks) % SP_COUNT(paints)];
        if (kind->repaint) {
            sp_array_push(&mesh->materials, (sp_material_entry){sp_strdup("Paint"), paint});
        }
    }
    sp_vehicle *vehicle = sp_add(world, entity, &sp_vehicle_component, NULL);
    free(vehicle->handling);
    vehicle->handling = sp_strdup(sp_or_empty(kind->handling));
}

void sp_tier_embody(sp_fleet *fleet, sp_car *car)
{
    sp_world *world = fleet->world;
    sp_member *member = sp_member_of(fleet, car);
    sp_entity entity = sp_node_spawn(world, "Traffic");
    add_looks(world, entity, sp_kind_of(world, member->looks), member->looks);
    sp_vehicle_interaction *interaction = sp_add(world, entity, &sp_vehicle_interaction_component, NULL);
    interaction->can_be_hijacked = true;
    interaction->search_radius = 4;
    sp_add(world, entity, &sp_ambient_component, &(sp_ambient){DRIVEN_REACH});
    sp_add(
        world, entity, &sp_traffic_driver_component,
        &(sp_traffic_driver){.haste = car->haste, .state = SP_DRIVER_DRIVING, .car = sp_car_number(&fleet->flow, car)});
    sp_models_update(world, NULL);
    sp_vehicle_fit(world, NULL);

    sp_oblong size = sp_vehicle_oblong(world, entity);
    car->half_length = (float)size.half_length;
    car->half_width = (float)size.half_width;
    car->has_body = true;
    member->entity = entity;
    sp_riding_begin(fleet, car);
    member->misfit_share = 0;
    sp_riding_show(fleet, car, 0);
    sp_tier_staff(fleet, entity, sp_fleet_distance(fleet, sp_transform_world_position(world, entity)));
}

void sp_tier_disembody(sp_fleet *fleet, sp_car *car)
{
    sp_member *member = sp_member_of(fleet, car);
    sp_entity entity = member->entity;
    member->entity = SP_NO_ENTITY;
    car->has_body = false;
    car->haste = (float)((const sp_traffic_driver *)sp_get(fleet->world, entity, &sp_traffic_driver_component))->haste;
    sp_ambient_dismiss(fleet->world, entity);
}

static void seat_chauffeur(sp_world *world, sp_entity vehicle)
{
    sp_entity person = sp_node_spawn(world, "Driver");
    sp_transform_set_world_position(world, person, sp_transform_world_position(world, vehicle));
    sp_add(world, person, &sp_npc_component, NULL);
    sp_add(world, person, &sp_ambient_component, NULL);
    sp_add(world, person, &sp_seated_component,
           &(sp_seated){.vehicle = sp_node_id(world, vehicle), .character = sp_node_id(world, person)});
}

bool sp_tier_staff(sp_fleet *fleet, sp_entity entity, double distance)
{
    sp_world *world = fleet->world;
    sp_traffic_driver *driver = sp_modify(world, entity, &sp_traffic_driver_component);
    sp_entity occupant = sp_seat_occupant(world, entity, SP_DRIVER_SEAT);
    bool is_empty = sp_entity_is_null(occupant);
    if (is_empty ? driver->has_chauffeur
                 : sp_has(world, occupant, &sp_player_component) || sp_is_dead(world, occupant)) {
        return false;
    }
    driver->has_chauffeur = !is_empty;
    if (is_empty && distance < STAFFED_DISTANCE && sp_has(world, entity, &sp_ambient_component)) {
        driver->has_chauffeur = true;
        seat_chauffeur(world, entity);
    } else if (distance > UNSTAFFED_DISTANCE && sp_has(world, occupant, &sp_ambient_component) &&
               sp_has(world, entity, &sp_ambient_component)) {
        driver->has_chauffeur = false;
        sp_ambient_dismiss(world, occupant);
    }
    return true;
}
