// Being run over, and the jolt that any wound gives the view.
#include "game/downfall/downfall.h"

#include "game/character/character.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/player/player.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"

#define HARMLESS_SPEED 6.0 // m/s
#define HARM_PER_SPEED 5.0 // For each m/s more.
#define LEAST_TREMOR 0.3
#define HARM_FOR_FULL_TREMOR 60.0

/// Only a vehicle that is itself moving counts, so that running into a parked one is harmless.
static void run_over(sp_world *world, sp_id person, sp_id car, const sp_contact *contact)
{
    sp_entity player = sp_node_find(world, person);
    sp_entity vehicle = sp_node_find(world, car);
    const sp_character *character = sp_get(world, player, &sp_character_component);
    sp_motion motion;
    if (!character || !sp_has(world, player, &sp_player_component) || !sp_has(world, vehicle, &sp_vehicle_component) ||
        !sp_physics_motion(world, vehicle, &motion)) {
        return;
    }
    double speed = fmin(contact->impulse / character->mass, sp_vec3_length(motion.velocity));
    if (speed > HARMLESS_SPEED) {
        sp_id driver = sp_node_id(world, sp_seat_occupant(world, vehicle, SP_DRIVER_SEAT));
        sp_harm harm = {person,
                        driver != 0 ? driver : car,
                        HARM_PER_SPEED * (speed - HARMLESS_SPEED),
                        SP_HARM_VEHICLE,
                        contact->point,
                        sp_vec3_scale(motion.velocity, character->mass)};
        sp_event_emit(world, &sp_harm_event, &harm);
    }
}

void sp_injuries_update(sp_world *world, const sp_tick *tick)
{
    if (sp_count(world, &sp_player_component) == 0) {
        return;
    }
    sp_event_reader contacts = sp_events_read(world, &sp_contact_event, tick->events);
    for (const sp_contact *contact; (contact = sp_event_next(&contacts)) != NULL;) {
        run_over(world, contact->first, contact->second, contact);
        run_over(world, contact->second, contact->first, contact);
    }
    sp_event_reader wounds = sp_events_read(world, &sp_hurt_event, tick->events);
    for (const sp_harm *harm; (harm = sp_event_next(&wounds)) != NULL;) {
        sp_player_shake(world, sp_node_find(world, harm->target), LEAST_TREMOR + harm->amount / HARM_FOR_FULL_TREMOR);
    }
}
