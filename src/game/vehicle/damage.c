// Crashes, shots and blasts. In a crash what counts is how much a contact changes the vehicle's speed, so a
// traffic cone does it no harm.
#include "game/vehicle/drive.h"

#include "core/hash.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/vehicle/wreck.h"
#include "physics/events.h"
#include "scene/node.h"

#define HARMLESS_JOLT 3.0 // m/s
#define HARM_PER_JOLT 7.0 // So that 560 wrecks a car of the usual Toughness.
#define SHORT_FUSE 0.25   // s, and up to three times that.

static const sp_field damage_fields[] = {
    SP_FIELD(sp_vehicle_damage, vehicle, "Vehicle", .doc = "The vehicle that was damaged."),
    SP_FIELD(sp_vehicle_damage, other, "Other", .doc = "What it hit, or who harmed it."),
    SP_FIELD(sp_vehicle_damage, amount, "Amount", .doc = "How much this added to its Damage."),
    SP_FIELD(sp_vehicle_damage, damage, "Damage", .doc = "Its Damage now, up to 1."),
};

const sp_type sp_vehicle_damaged_event =
    SP_TYPE(sp_vehicle_damage, "VehicleDamaged", damage_fields, .doc = "A crash or a Harm has damaged a vehicle.");

const sp_type sp_vehicle_wrecked_event =
    SP_TYPE(sp_vehicle_damage, "VehicleWrecked", damage_fields, .doc = "A vehicle's Damage has reached 1.");

/// After a blast it goes off almost at once, each vehicle at a moment of its own.
static void ignite(sp_world *world, sp_entity entity, sp_id culprit, bool is_violent)
{
    double seconds = ((const sp_vehicle *)sp_get(world, entity, &sp_vehicle_component))->burn_seconds;
    double short_fuse = SHORT_FUSE * (1 + (double)(sp_hash_mix(sp_node_id(world, entity)) % 100) / 50);
    if (seconds > 0) {
        sp_wreck_ignite(world, entity, culprit, is_violent ? fmin(seconds, short_fuse) : seconds);
    }
}

/// `jolt` is in m/s, as Toughness is. True if the vehicle is a wreck afterwards, and this has added to that.
static bool dent(sp_world *world, sp_entity entity, sp_id other, double jolt)
{
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    if (!vehicle || vehicle->toughness == 0 || !(jolt > 0)) {
        return false;
    }
    double damage = fmin(vehicle->damage + jolt / vehicle->toughness, 1);
    if (damage > vehicle->damage) {
        sp_vehicle_damage event = {sp_node_id(world, entity), other, damage - vehicle->damage, damage};
        ((sp_vehicle *)sp_modify(world, entity, &sp_vehicle_component))->damage = damage;
        sp_event_emit(world, &sp_vehicle_damaged_event, &event);
        if (damage == 1) {
            sp_event_emit(world, &sp_vehicle_wrecked_event, &event);
        }
    }
    return damage == 1;
}

static void crash(sp_world *world, sp_id id, sp_id other, double impulse)
{
    sp_entity entity = sp_node_find(world, id);
    sp_motion motion;
    if (sp_has(world, entity, &sp_vehicle_component) && sp_physics_motion(world, entity, &motion) &&
        dent(world, entity, other, impulse * motion.inverse_mass - HARMLESS_JOLT)) {
        ignite(world, entity, sp_node_id(world, sp_seat_occupant(world, sp_node_find(world, other), SP_DRIVER_SEAT)),
               false);
    }
}

void sp_damage_take(sp_world *world, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(world, &sp_contact_event, tick->events);
    for (const sp_contact *contact; (contact = sp_event_next(&reader)) != NULL;) {
        crash(world, contact->first, contact->second, contact->impulse);
        crash(world, contact->second, contact->first, contact->impulse);
    }
    reader = sp_events_read(world, &sp_harm_event, tick->events);
    for (const sp_harm *harm; (harm = sp_event_next(&reader)) != NULL;) {
        sp_entity entity = sp_node_find(world, harm->target);
        if (dent(world, entity, harm->source, harm->amount / HARM_PER_JOLT)) {
            ignite(world, entity, harm->source, harm->kind == SP_HARM_BLAST);
        }
    }
}
