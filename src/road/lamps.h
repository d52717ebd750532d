/// What makes the props beside a road shine. Private to this folder.
#pragma once

#include "built/structure.h"

void sp_furnish_street_lamp(sp_world *world, sp_entity entity, const sp_prop *prop);

/// The prop's numbers are the light's cycle and its phase.
void sp_furnish_traffic_light(sp_world *world, sp_entity entity, const sp_prop *prop);

/// Lights the right lamp of each.
void sp_traffic_lights_update(sp_world *world);
