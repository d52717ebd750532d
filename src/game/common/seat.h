/// Who sits in which vehicle.
#pragma once

#include "ecs/world.h"

enum {
    SP_DRIVER_SEAT = 0,
    SP_MAX_SEATS = 64,
};

/// On a character for as long as it sits in a vehicle. However it comes to be removed, the character shows again,
/// a vehicle that it drove parks, and sp_left_vehicle_event is sent.
typedef struct sp_seated {
    sp_id vehicle;
    int seat;            ///< 0 is the driver's.
    sp_id character;     ///< Its own id, for the event: an entity that is being deleted may have lost its node already.
    bool has_settled;    ///< It has been moved to its seat.
    bool leaves_quietly; ///< It is being deleted, to be made again elsewhere or later, and does not get out.
} sp_seated;

extern const sp_component sp_seated_component;

/// The null entity if the character is on foot, or its vehicle has gone.
sp_entity sp_seat_vehicle_of(const sp_world *world, sp_entity character);

/// The same, but the null entity for a passenger too.
sp_entity sp_seat_driven_by(const sp_world *world, sp_entity character);

/// The null entity if the seat is free.
sp_entity sp_seat_occupant(const sp_world *world, sp_entity vehicle, int seat);

/// A character wants to get into the nearest vehicle, or out of its own.
typedef struct sp_boarding_request {
    sp_id character;
    bool enter;
} sp_boarding_request;

extern const sp_type sp_boarding_request_event;

typedef struct sp_boarding {
    sp_id character, vehicle;
    int seat;
} sp_boarding;

typedef struct sp_carjacking {
    sp_id thief, victim, vehicle;
} sp_carjacking;

/// The victim is on foot again by the time that it is read.
extern const sp_type sp_carjacked_event;

/// Both are an sp_boarding. Either entity may be gone by the time that one is read.
extern const sp_type sp_entered_vehicle_event;
extern const sp_type sp_left_vehicle_event;
