/// Sending a vehicle into the traffic. docs/traffic.md describes how it drives.
#pragma once

#include <sprawl/entity.h>

/// Gives the vehicle a TrafficDriver, which takes it by the quickest route to the kerb nearest to `destination` and
/// parks it there. A TrafficArrived event follows, also if there turns out to be no way.
SP_API bool sp_traffic_drive_to(sp_world *world, sp_entity vehicle, sp_vec3 destination, sp_error *err);
