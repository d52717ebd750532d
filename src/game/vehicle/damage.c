// Crashes. What counts is how much a contact changes the vehicle's speed, so a traffic cone does it no harm.
#include "game/vehicle/drive.h"

#include "physics/events.h"
#include "scene/node.h"

#define HARMLESS_JOLT 3.0 // m/s

static const sp_field damage_fields[] = {
    SP_FIELD(sp_vehicle_damage, vehicle, "Vehicle", .doc = "The vehicle that crashed."),
    SP_FIELD(sp_vehicle_damage, other, "Other", .doc = "What it hit."),
    SP_FIELD(sp_vehicle_damage, amount, "Amount", .doc = "How much this crash added to its Damage."),
    SP_FIELD(sp_vehicle_damage, damage, "Damage", .doc = "Its Damage now, up to 1."),
};

const sp_type sp_vehicle_damaged_event =
    SP_TYPE(sp_vehicle_damage, "VehicleDamaged", damage_fields, .doc = "A crash has damaged a vehicle.");

const sp_type sp_vehicle_wrecked_event =
    SP_TYPE(sp_vehicle_damage, "VehicleWrecked", damage_fields, .doc = "A vehicle's Damage has reached 1.");

static void crash(sp_world *world, sp_id id, sp_id other, double impulse)
{
    sp_entity entity = sp_node_find(world, id);
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    sp_motion motion;
    if (!vehicle || vehicle->toughness == 0 || !sp_physics_motion(world, entity, &motion)) {
        return;
    }
    double harm = (impulse * motion.inverse_mass - HARMLESS_JOLT) / vehicle->toughness;
    double damage = fmin(vehicle->damage + fmax(harm, 0), 1);
    if (damage > vehicle->damage) {
        sp_vehicle_damage event = {id, other, damage - vehicle->damage, damage};
        ((sp_vehicle *)sp_modify(world, entity, &sp_vehicle_component))->damage = damage;
        sp_event_emit(world, &sp_vehicle_damaged_event, &event);
        if (damage == 1) {
            sp_event_emit(world, &sp_vehicle_wrecked_event, &event);
        }
    }
}

void sp_damage_take(sp_world *world, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(world, &sp_contact_event, tick->events);
    for (const sp_contact *contact; (contact = sp_event_next(&reader)) != NULL;) {
        crash(world, contact->first, contact->second, contact->impulse);
        crash(world, contact->second, contact->first, contact->impulse);
    }
}
