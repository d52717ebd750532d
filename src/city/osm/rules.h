/// Private to this folder.
#pragma once

#include "city/osm/atlas.h"

/// The street, with no points, of a way that is drivable.
sp_map_street sp_way_street(sp_osm_tags tags);

/// Whether its traffic goes from its last node to its first.
bool sp_way_runs_backwards(sp_osm_tags tags);
