// What ambient drivers do about shots, blasts and wounds.
#include "game/traffic/fleet.h"

#include "ecs/query.h"
#include "game/common/ambient.h"
#include "game/common/health.h"
#include "game/common/noise.h"
#include "game/common/seat.h"
#include "game/force_field/force_field.h"
#include "game/npc/npc.h"
#include "game/vehicle/vehicle.h"
#include "scene/transform.h"

#define HEARING 40.0      // m
#define DANGER_RANGE 12.0 // m; this near, one who cannot drive off runs.
#define FRIGHT_SECONDS 8.0
#define FRIGHTENED_HASTE 1.5
#define STANDING_KMH 4.0

static void frighten(sp_fleet *fleet, sp_entity entity, bool is_in_danger)
{
    sp_world *world = fleet->world;
    sp_traffic_driver *driver = sp_modify(world, entity, &sp_traffic_driver_component);
    sp_entity chauffeur = sp_seat_occupant(world, entity, SP_DRIVER_SEAT);
    if (!driver || !sp_has(world, entity, &sp_ambient_component) || sp_ambient_is_in_use(world, entity)) {
        return;
    }
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    sp_npc *npc = sp_modify(world, chauffeur, &sp_npc_component);
    if (is_in_danger && fabs(vehicle->speed_kmh) < STANDING_KMH && npc && !sp_is_dead(world, chauffeur)) {
        npc->state = npc->state == SP_NPC_HURT ? SP_NPC_HURT : SP_NPC_FLEE;
        sp_driver_abandon(fleet, entity);
        return;
    }
    driver->horn_seconds = is_in_danger && driver->fright_seconds == 0 ? 1 : driver->horn_seconds;
    driver->fright_seconds = FRIGHT_SECONDS;
}

static void frighten_round(sp_fleet *fleet, sp_vec3 centre, double reach)
{
    fleet->scratch.count = 0;
    for (sp_query q = SP_QUERY(fleet->world, &sp_traffic_driver_component); sp_query_next(&q);) {
        sp_array_push(&fleet->scratch, q.entity);
    }
    SP_EACH (const sp_entity, entity, &fleet->scratch) {
        double distance = sp_vec3_distance(sp_transform_world_position(fleet->world, *entity), centre);
        if (distance < reach) {
            frighten(fleet, *entity, distance < DANGER_RANGE);
        }
    }
}

void sp_frights_listen(sp_fleet *fleet, const sp_tick *tick)
{
    sp_world *world = fleet->world;
    sp_event_reader noises = sp_events_read(world, &sp_noise_event, tick->events);
    for (const sp_noise *noise; (noise = sp_event_next(&noises)) != NULL;) {
        if (noise->kind == SP_NOISE_GUNSHOT) {
            frighten_round(fleet, noise->position, fmin(noise->radius, HEARING));
        }
    }
    sp_event_reader blasts = sp_events_read(world, &sp_explosion_event, tick->events);
    for (const sp_explosion *blast; (blast = sp_event_next(&blasts)) != NULL;) {
        frighten_round(fleet, blast->position, HEARING);
    }
    sp_event_reader wounds = sp_events_read(world, &sp_hurt_event, tick->events);
    for (const sp_harm *harm; (harm = sp_event_next(&wounds)) != NULL;) {
        frighten(fleet, sp_seat_vehicle_of(world, sp_node_find(world, harm->target)), true);
    }
}

double sp_frights_haste(sp_traffic_driver *driver, double dt)
{
    driver->fright_seconds = fmax(driver->fright_seconds - dt, 0);
    return driver->haste * (driver->fright_seconds > 0 ? FRIGHTENED_HASTE : 1);
}
