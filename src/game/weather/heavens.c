// The usual low-precision series: each body's mean longitude, and the largest term of its elliptic motion.
#include "game/weather/heavens.h"

static const double tilt_deg = 23.439;

static bool is_leap(int year)
{
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

int sp_days_in_month(int year, int month)
{
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && is_leap(year));
}

sp_date sp_date_after(sp_date date)
{
    if (date.day < sp_days_in_month(date.year, date.month)) {
        return (sp_date){date.year, date.month, date.day + 1};
    }
    return date.month < 12 ? (sp_date){date.year, date.month + 1, 1} : (sp_date){date.year % 9999 + 1, 1, 1};
}

static int day_number(sp_date date)
{
    int years = date.year - 1;
    int days = 365 * years + years / 4 - years / 100 + years / 400 + date.day;
    for (int month = 1; month < date.month; month++) {
        days += sp_days_in_month(date.year, month);
    }
    return days;
}

static double sine_of(double degrees)
{
    return sin(sp_radians(degrees));
}

/// In the stars' axes: +Y is the pole, and +Z is where the sun is at the March equinox.
static sp_vec3 from_ecliptic(double longitude_deg, double latitude_deg)
{
    sp_quat along = sp_quat_from_euler((sp_vec3){-sp_radians(latitude_deg), sp_radians(longitude_deg), 0});
    sp_quat tilt = sp_quat_from_axis((sp_vec3){0, 0, 1}, sp_radians(tilt_deg));
    return sp_quat_rotate(sp_quat_mul(tilt, along), (sp_vec3){0, 0, 1});
}

sp_heavens sp_heavens_at(sp_date date, double hour, double latitude_deg)
{
    double days = day_number(date) - day_number((sp_date){2000, 1, 1}) + (hour - 12) / 24;
    sp_vec3 sun = from_ecliptic(280.460 + 0.9856474 * days + 1.915 * sine_of(357.528 + 0.9856003 * days), 0);
    sp_vec3 moon = from_ecliptic(218.316 + 13.176396 * days + 6.289 * sine_of(134.963 + 13.064993 * days),
                                 5.128 * sine_of(93.272 + 13.229350 * days));
    // The sky turns until the sun is due south at noon, and its pole leans north until it is as high as the latitude.
    sp_quat spin = sp_quat_from_axis(SP_UP, -atan2(sun.x, sun.z) - sp_radians(15 * (hour - 12)));
    sp_quat lean = sp_quat_from_axis((sp_vec3){1, 0, 0}, sp_radians(latitude_deg - 90));
    sp_quat to_world = sp_quat_mul(lean, spin);
    return (sp_heavens){
        .to_sun = sp_quat_rotate(to_world, sun),
        .to_moon = sp_quat_rotate(to_world, moon),
        .moon_lit = (1 - sp_vec3_dot(sun, moon)) / 2,
        .star_rotation = to_world,
    };
}
