#include "game/common/lift.h"

const sp_type sp_lift_request_event = {.name = "LiftRequest", .size = sizeof(sp_lift)};
const sp_type sp_lift_ended_event = {.name = "LiftEnded", .size = sizeof(sp_lift)};
