/// Who sits in which vehicle.
#pragma once

#include "ecs/world.h"

/// On a character for as long as it sits in a vehicle. However it comes to be removed, the character shows again,
/// the vehicle parks and sp_left_vehicle_event is sent.
typedef struct sp_seated {
    sp_id vehicle;
    sp_id character; ///< Its own id, for the event: an entity that is being deleted may have lost its node already.
} sp_seated;

extern const sp_component sp_seated_component;

/// The null entity if the character is on foot, or its vehicle has gone.
sp_entity sp_seat_vehicle_of(const sp_world *world, sp_entity character);

/// The null entity if the vehicle is empty.
sp_entity sp_seat_driver_of(const sp_world *world, sp_entity vehicle);

/// A character wants to get into the nearest vehicle, or out of its own.
typedef struct sp_boarding_request {
    sp_id character;
    bool enter;
} sp_boarding_request;

extern const sp_type sp_boarding_request_event;

typedef struct sp_boarding {
    sp_id character, vehicle;
} sp_boarding;

/// Both are an sp_boarding. Either entity may be gone by the time that one is read.
extern const sp_type sp_entered_vehicle_event;
extern const sp_type sp_left_vehicle_event;
