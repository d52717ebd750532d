/// A game's own places in a town. A scene that a town is built into says roughly where it wants them, and they are
/// moved to the nearest kerb, junction or front door (docs/cities.md).
#pragma once

#include "city/kerbside.h"

typedef SP_ARRAY(sp_vec3) sp_sites;

/// Their Transforms are read as seen from `origin`. Appends where each has gone.
void sp_town_settle_sites(sp_town *town, sp_kerbside origin, sp_sites *sites);

bool sp_sites_are_near(const sp_sites *sites, sp_vec3 point, double distance);
