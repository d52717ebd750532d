#include "game/common/conditions.h"

static const sp_conditions dry = {.pace = 1, .grip = 1};

const sp_resource sp_conditions_resource = {.type = {.size = sizeof(sp_conditions), .defaults = &dry}};
