/// Driving in a hurry, for racers and the police: down the middle of the road, round whatever is in the way, and
/// backwards out of trouble.
#pragma once

#include "ecs/world.h"
#include "road/line.h"
#include "scene/transform.h"

/// What such a driver has in mind. It starts zeroed.
typedef struct sp_hurry {
    sp_line way;
    double swerve, room; ///< To the right of the way, and how far the road is clear there.
    double stuck_seconds, backing_seconds;
    int backings; ///< Since it last got going.
} sp_hurry;

extern const sp_field sp_hurry_station_item;

#define SP_HURRY_PLACE .flags = SP_FIELD_STATE, .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)
#define SP_HURRY_TIMER .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 1e6)

/// The rows for a struct that has one as its member `hurry`.
#define SP_HURRY_FIELDS(owner)                                                                                         \
    SP_LIST_FIELD(owner, hurry.way, "Way", .flags = SP_FIELD_STATE, .item = &sp_hurry_station_item,                    \
                  .doc = "The road ahead."),                                                                           \
        SP_FIELD(owner, hurry.swerve, "Swerve", SP_HURRY_PLACE, .doc = "How far to the right of its way it drives."),  \
        SP_FIELD(owner, hurry.room, "Room", SP_HURRY_PLACE, .doc = "How far the road is clear."),                      \
        SP_FIELD(owner, hurry.stuck_seconds, "StuckTime", SP_HURRY_TIMER, .doc = "For which it has got nowhere."),     \
        SP_FIELD(owner, hurry.backing_seconds, "BackingTime", SP_HURRY_TIMER, .doc = "Until it stops reversing."),     \
        SP_FIELD(owner, hurry.backings, "Backings", .flags = SP_FIELD_STATE, SP_RANGE(0, 1000),                        \
                 .doc = "How often it has reversed since it last got going.")

/// Where it is to go. Speeds are in m/s.
typedef struct sp_dash {
    sp_vec3 goal;
    const sp_vec3 *next; ///< Where it goes on to, so that it slows for the turn; or NULL.
    double stand_off;    ///< It is to be going at `final_speed` this many metres short of the end.
    double final_speed, top_speed;
    sp_entity quarry; ///< A vehicle that it does not go round; or null.
} sp_dash;

/// Works the pedals and the wheel for one tick, by road while the goal is far. Returns false once it can get no nearer.
bool sp_hurry_drive(sp_world *world, sp_entity vehicle, sp_hurry *hurry, const sp_dash *dash, double dt);
