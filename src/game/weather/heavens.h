/// Where the sun, the moon and the stars are. North is -Z, and east is +X.
#pragma once

#include "core/math.h"

typedef struct sp_date {
    int year, month, day;
} sp_date;

int sp_days_in_month(int year, int month);
sp_date sp_date_after(sp_date date);

typedef struct sp_heavens {
    sp_vec3 to_sun, to_moon; ///< Of unit length.
    double moon_lit;         ///< The share of its face: 0 when it is new, and 1 when it is full.
    sp_quat star_rotation;   ///< From axes whose +Y is the north celestial pole.
} sp_heavens;

/// `hour` is by the sun, which is highest at 12. The sun is right to a fraction of a degree, and the moon to about two.
sp_heavens sp_heavens_at(sp_date date, double hour, double latitude_deg);
