#include "model/region/hex.h"

#define ROOT_3 1.7320508075688772

sp_hex sp_hex_at(double size, sp_vec2 point)
{
    double r = point.y / (1.5 * size);
    double q = point.x / (ROOT_3 * size) - r / 2;
    double s = -q - r;
    // The three always add up to 0. Whichever rounding has moved furthest is worked out from the other two.
    double q_error = fabs(round(q) - q);
    double r_error = fabs(round(r) - r);
    double s_error = fabs(round(s) - s);
    if (q_error > r_error && q_error > s_error) {
        return (sp_hex){(int)(-round(r) - round(s)), (int)round(r)};
    }
    return (sp_hex){(int)round(q), (int)(r_error > s_error ? -round(q) - round(s) : round(r))};
}

sp_vec2 sp_hex_centre(double size, sp_hex hex)
{
    return (sp_vec2){ROOT_3 * size * (hex.q + hex.r / 2.0), 1.5 * size * hex.r};
}

sp_vec2 sp_hex_corner(double size, sp_hex hex, int corner)
{
    sp_vec2 centre = sp_hex_centre(size, hex);
    double angle = sp_radians(60 * corner - 30);
    return (sp_vec2){centre.x + size * cos(angle), centre.y + size * sin(angle)};
}

sp_hex sp_hex_neighbour(sp_hex hex, int side)
{
    static const sp_hex steps[] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
    return (sp_hex){hex.q + steps[side].q, hex.r + steps[side].r};
}
