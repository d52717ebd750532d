/// Private to this folder.
#pragma once

#include "city/osm/atlas.h"

/// What to tag a thing of the map with: its name, or `otherwise` if it has none that scripts could not mistake.
const char *sp_map_name(sp_osm_tags tags, const char *otherwise);

/// The street, with no points, of a way that is drivable.
sp_map_street sp_way_street(sp_osm_tags tags);

/// Whether its traffic goes from its last node to its first.
bool sp_way_runs_backwards(sp_osm_tags tags);
