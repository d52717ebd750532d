#include "game/common/seat.h"

#include "ecs/events.h"
#include "ecs/query.h"
#include "game/common/heading.h"
#include "game/common/intent.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"

static void leave_seat(sp_world *world, sp_entity character, const sp_component *component)
{
    (void)component;
    const sp_seated *seated = sp_get(world, character, &sp_seated_component);
    if (seated->leaves_quietly) {
        return;
    }
    sp_event_emit(world, &sp_left_vehicle_event, &(sp_boarding){seated->character, seated->vehicle, seated->seat});
    sp_drive_intent_set(world, sp_seat_driven_by(world, character), &sp_drive_intent_parked);
    sp_remove(world, character, &sp_hidden_component);
    double heading = sp_heading_of(sp_transform_world_pose(world, character).rotation);
    sp_transform_set_world_rotation(world, character, sp_quat_from_axis(SP_UP, heading));
}

static const sp_field seated_fields[] = {
    SP_FIELD(sp_seated, vehicle, "Vehicle", .doc = "The vehicle that it sits in."),
    SP_FIELD(sp_seated, seat, "Seat", .doc = "0 is the driver's; the others are passengers'.",
             SP_RANGE(0, SP_MAX_SEATS - 1)),
};

static const sp_seated seated_defaults = {0};

const sp_component sp_seated_component = {
    .type = SP_TYPE(sp_seated, "Seated", seated_fields, .defaults = &seated_defaults,
                    .doc = "A character has this while it sits in a vehicle. It has no body then, and shows only where "
                           "the model has a seat."),
    .on_remove = leave_seat,
};

sp_entity sp_seat_vehicle_of(const sp_world *world, sp_entity character)
{
    const sp_seated *seated = sp_get(world, character, &sp_seated_component);
    return seated ? sp_node_find(world, seated->vehicle) : SP_NO_ENTITY;
}

sp_entity sp_seat_driven_by(const sp_world *world, sp_entity character)
{
    const sp_seated *seated = sp_get(world, character, &sp_seated_component);
    return seated && seated->seat == SP_DRIVER_SEAT ? sp_node_find(world, seated->vehicle) : SP_NO_ENTITY;
}

sp_entity sp_seat_occupant(const sp_world *world, sp_entity vehicle, int seat)
{
    sp_id id = sp_node_id(world, vehicle);
    for (sp_query q = SP_QUERY(world, &sp_seated_component); id != 0 && sp_query_next(&q);) {
        const sp_seated *seated = q.items[0];
        if (seated->vehicle == id && seated->seat == seat) {
            return q.entity;
        }
    }
    return SP_NO_ENTITY;
}

static const sp_field request_fields[] = {
    SP_FIELD(sp_boarding_request, character, "Character", .doc = "Who asks."),
    SP_FIELD(sp_boarding_request, enter, "Enter", .doc = "True to get in, false to get out."),
};

const sp_type sp_boarding_request_event = SP_TYPE(sp_boarding_request, "BoardingRequest", request_fields,
                                                  .doc = "A character wants to get into or out of a vehicle.");

static const sp_field boarding_fields[] = {
    SP_FIELD(sp_boarding, character, "Character", .doc = "Who got in or out."),
    SP_FIELD(sp_boarding, vehicle, "Vehicle", .doc = "Of which vehicle."),
    SP_FIELD(sp_boarding, seat, "Seat", .doc = "Of which seat; 0 is the driver's."),
};

const sp_type sp_entered_vehicle_event =
    SP_TYPE(sp_boarding, "EnteredVehicle", boarding_fields, .doc = "A character has got into a vehicle.");

const sp_type sp_left_vehicle_event =
    SP_TYPE(sp_boarding, "LeftVehicle", boarding_fields, .doc = "A character is no longer in a vehicle.");

static const sp_field carjacking_fields[] = {
    SP_FIELD(sp_carjacking, thief, "Thief", .doc = "Who took the wheel."),
    SP_FIELD(sp_carjacking, victim, "Victim", .doc = "Who was pulled out."),
    SP_FIELD(sp_carjacking, vehicle, "Vehicle", .doc = "Of which vehicle."),
};

const sp_type sp_carjacked_event =
    SP_TYPE(sp_carjacking, "Carjacked", carjacking_fields, .doc = "A driver has been pulled out of a vehicle.");
