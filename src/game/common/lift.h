/// Someone's journey as a passenger in the traffic near the player.
#pragma once

#include "reflect/type.h"

typedef enum sp_lift_outcome {
    SP_LIFT_REFUSED,     ///< There was no room for another car there, or it would have appeared in view.
    SP_LIFT_LEFT_BEHIND, ///< The car has left the part of the map that has traffic.
    SP_LIFT_ARRIVED,     ///< The car stands by the kerb for a few seconds, as near to `to` as its lane comes.
    SP_LIFT_STRANDED,    ///< The car has crashed, or lost its driver.
} sp_lift_outcome;

typedef struct sp_lift {
    int rider;               ///< The asker's own number for them; above 0.
    sp_vec3 from, to;        ///< When it ends, `from` is where the car is.
    sp_lift_outcome outcome; ///< When it ends.
} sp_lift;

/// Both are an sp_lift, and neither is for scripts. Each request is answered by one end.
extern const sp_type sp_lift_request_event;
extern const sp_type sp_lift_ended_event;
