/// Places along a town's streets: by the kerb, and at front doors.
#pragma once

#include "city/town.h"

/// For a car that faces the way that traffic goes there.
typedef struct sp_kerbside {
    const sp_road_edge *edge;
    int from_end;
    double distance; ///< From that end.
} sp_kerbside;

/// `beyond_kerb` is below 0 on the road.
sp_vec3 sp_kerbside_point(const sp_town *town, sp_kerbside place, double beyond_kerb);
double sp_kerbside_yaw_deg(sp_kerbside place);

sp_kerbside sp_kerbside_moved(sp_kerbside place, double onwards);
sp_kerbside sp_kerbside_opposite(sp_kerbside place);

/// The start of the kerb that is nearest to a point when moved `onwards`, on a street that is three times that long
/// and, if any is, made for parking.
sp_kerbside sp_kerbside_near(const sp_town *town, sp_vec2 point, double onwards);

/// The nearest front door to a point, on a building of one of the styles whose bits are set. False if none is left.
bool sp_town_take_door(sp_town *town, sp_vec3 near, unsigned styles, sp_doorstep *taken);

/// An entity at such a door, which faces outwards; or the null entity.
sp_entity sp_town_place_door(sp_town *town, const char *tag, sp_vec3 near, unsigned styles);
