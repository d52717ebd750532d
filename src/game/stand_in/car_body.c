// A car's bodywork, drawn as a side view and pulled out to its width. A low box gives a saloon, a tall one a van,
// and a long and tall one a bus.
#include "game/stand_in/rig.h"

/// A point of the side view.
typedef struct spot {
    double z, y;
} spot;

/// From the collider's centre, in metres.
typedef struct coachwork {
    sp_world *world;
    sp_entity root;
    sp_paint paint, trim;
    double unit; ///< 1 on a car of the usual size; details scale with it.
    double half_width, half_length;
    double floor, arch, belt, roof; ///< Heights: the top of the wheel arches, and the bottom of the windows.
    double front_axle, rear_axle, arch_radius;
    double van, bus; ///< 0..1
    int wear;
} coachwork;

static const sp_paint glass = {{0.24, 0.35, 0.45, 1}, SP_FINISH_GLOSS};
static const sp_paint black = {{0.08, 0.08, 0.09, 1}, SP_FINISH_MATTE};
static const sp_paint chrome = {{0.86, 0.87, 0.88, 1}, SP_FINISH_GLOSS};
static const sp_paint head_lamp = {{1, 0.95, 0.78, 1}, SP_FINISH_LAMP};
static const sp_paint amber = {{0.98, 0.6, 0.12, 1}, SP_FINISH_GLOSS};

/// A box between two corners of the side view, `width` wide about `x`.
static sp_entity block(const coachwork *c, const char *tag, spot a, spot b, double x, double width, sp_paint paint)
{
    sp_vec3 centre = {x, (a.y + b.y) / 2, (a.z + b.z) / 2};
    return sp_rig_box(c->world, c->root, tag, centre, (sp_vec3){width, fabs(b.y - a.y), fabs(b.z - a.z)}, 0, paint);
}

/// A tilted box whose face runs from `back` to `front`, and which lies `depth` deep under that line (over it, if that
/// is below 0).
static void slab(const coachwork *c, const char *tag, spot back, spot front, double depth, double x, double width,
                 sp_paint paint)
{
    double slope = atan2(front.y - back.y, front.z - back.z);
    sp_vec3 centre = {x, (back.y + front.y - depth * cos(slope)) / 2, (back.z + front.z + depth * sin(slope)) / 2};
    sp_vec3 size = {width, fabs(depth), hypot(front.z - back.z, front.y - back.y)};
    sp_rig_box(c->world, c->root, tag, centre, size, -slope, paint);
}

/// The depth at which a slab fills the triangle between its face and the level and upright lines through its ends.
static double filling_depth(spot a, spot b)
{
    double length = hypot(b.z - a.z, b.y - a.y);
    return length > 0 ? fabs((b.z - a.z) * (b.y - a.y)) / length : 0;
}

static void wedge(const coachwork *c, const char *tag, spot back, spot front, double width, sp_paint paint)
{
    slab(c, tag, back, front, filling_depth(back, front), 0, width, paint);
}

static void add_arch(const coachwork *c, double axle)
{
    double radius = c->arch_radius;
    double corner = fmin(0.52 * radius, c->arch - c->floor);
    double depth = fmin(0.71 * corner, 1.3 * (c->belt - c->arch));
    double width = 2 * c->half_width;
    slab(c, "Arch", (spot){axle - radius, c->arch - corner}, (spot){axle - radius + corner, c->arch}, -depth, 0, width,
         c->paint);
    slab(c, "Arch", (spot){axle + radius - corner, c->arch}, (spot){axle + radius, c->arch - corner}, -depth, 0, width,
         c->paint);
}

static void add_hull(const coachwork *c)
{
    double width = 2 * c->half_width;
    double nose = c->half_length - 0.06 * c->unit;
    double edges[] = {-nose,
                      c->rear_axle - c->arch_radius,
                      c->rear_axle + c->arch_radius,
                      c->front_axle - c->arch_radius,
                      c->front_axle + c->arch_radius,
                      nose};
    for (size_t i = 0; i < SP_COUNT(edges); i += 2) {
        if (edges[i] < edges[i + 1]) {
            block(c, "Body", (spot){edges[i], c->floor}, (spot){edges[i + 1], c->arch}, 0, width, c->paint);
        }
    }
    add_arch(c, c->front_axle);
    add_arch(c, c->rear_axle);
    block(c, "Underside", (spot){-0.9 * nose, c->floor - 0.02 * c->unit}, (spot){0.9 * nose, c->arch}, 0, 0.7 * width,
          black);
    block(c, "Sill", (spot){edges[2], c->floor - 0.02 * c->unit}, (spot){edges[3], c->floor + 0.08 * c->unit}, 0,
          width + 0.03 * c->unit, c->trim);

    // The bonnet and the boot fall away from the belt line.
    double brow = sp_lerp(c->arch, c->belt, 0.4);
    spot bonnet = {sp_lerp(0.56, sp_lerp(0.8, 0.99, c->bus), c->van) * nose, c->belt};
    spot boot = {sp_lerp(-0.9, -0.99, c->van) * nose, c->belt};
    block(c, "Body", (spot){-nose, c->arch}, (spot){nose, brow}, 0, width, c->paint);
    block(c, "Body", (spot){boot.z, brow}, bonnet, 0, width, c->paint);
    wedge(c, "Bonnet", bonnet, (spot){nose, brow}, width, c->paint);
    if (c->wear >= 2) { // The bonnet has buckled.
        double length = nose - bonnet.z;
        spot ridge = {bonnet.z + 0.55 * length, c->belt + 0.05 * c->wear * length};
        slab(c, "Bonnet", bonnet, ridge, 0.03 * c->unit, 0, 0.8 * width, c->paint);
        slab(c, "Bonnet", ridge, (spot){nose, brow + 0.03 * c->unit}, 0.03 * c->unit, 0, 0.8 * width, c->paint);
    }
    wedge(c, "Boot", (spot){-nose, brow}, boot, width, c->paint);
}

static void add_cabin(const coachwork *c)
{
    double u = c->unit;
    double width = 2 * c->half_width - 0.2 * u;
    double top = c->roof - 0.05 * u;
    double rise = top - c->belt;
    spot screen_foot = {sp_lerp(0.47, sp_lerp(0.74, 0.97, c->bus), c->van) * c->half_length, c->belt};
    spot screen_top = {
        screen_foot.z - fmin(sp_lerp(1.15, sp_lerp(0.6, 0.12, c->bus), c->van) * rise, 0.3 * c->half_length), top};
    spot rear_foot = {sp_lerp(-0.7, sp_lerp(-0.94, -0.97, c->bus), c->van) * c->half_length, c->belt};
    spot rear_top = {rear_foot.z + fmin(sp_lerp(0.9, 0.12, c->van) * rise, 0.25 * c->half_length), top};
    block(c, "Windows", (spot){rear_top.z, c->belt}, screen_top, 0, width, glass);
    wedge(c, "Windscreen", screen_top, screen_foot, width, glass);
    wedge(c, "Rear window", rear_foot, rear_top, width, glass);
    block(c, "Roof", (spot){rear_top.z - 0.03 * u, top - 0.02 * u},
          (spot){screen_top.z + 0.03 * u, c->roof - 0.025 * u}, 0, width + 0.04 * u, c->paint);
    block(c, "Roof", (spot){rear_top.z + 0.06 * u, top}, (spot){screen_top.z - 0.06 * u, c->roof}, 0, width - 0.14 * u,
          c->paint);
    double middle = sp_lerp(rear_top.z, screen_top.z, sp_lerp(0.48, 0.62, c->van));
    int windows = c->bus > 0.5 ? 7 : 2;
    for (int i = 1; i < windows; i++) {
        double z = windows > 2 ? sp_lerp(rear_top.z, screen_top.z, (double)i / windows) : middle;
        block(c, "Pillar", (spot){z - 0.05 * u, c->belt}, (spot){z + 0.05 * u, top}, 0, width + 0.03 * u, c->paint);
    }
    block(c, "Handles", (spot){middle + 0.1 * u, c->belt - 0.14 * u}, (spot){middle + 0.27 * u, c->belt - 0.105 * u}, 0,
          2 * c->half_width + 0.04 * u, chrome);
    for (int side = -1; side <= 1; side += 2) {
        double x = side * (width / 2 - 0.025 * u);
        double proud = 0.025 * u;
        slab(c, "Pillar", (spot){screen_top.z + proud, top}, (spot){screen_foot.z + proud, c->belt}, 0.08 * u, x,
             0.085 * u, c->paint);
        slab(c, "Pillar", (spot){rear_foot.z - proud, c->belt}, (spot){rear_top.z - proud, top}, 0.16 * u, x, 0.085 * u,
             c->paint);
        block(c, "Mirror", (spot){screen_foot.z - 0.27 * u, c->belt + 0.02 * u},
              (spot){screen_foot.z - 0.19 * u, c->belt + 0.13 * u}, side * (c->half_width + 0.01 * u), 0.2 * u,
              c->trim);
    }
}

/// A fitting on the nose (`end` is 1) or the tail (-1), which stands `proud` of the bodywork.
static sp_entity fitting(const coachwork *c, const char *tag, int end, sp_vec2 centre, sp_vec2 size, double proud,
                         sp_paint paint)
{
    double face = c->half_length - 0.06 * c->unit;
    spot inner = {end * (face - 0.12 * c->unit), centre.y - size.y / 2};
    spot outer = {end * (face + proud * c->unit), centre.y + size.y / 2};
    return block(c, tag, inner, outer, centre.x, size.x, paint);
}

static void add_fittings(const coachwork *c, sp_entity tail_lamps[2])
{
    double u = c->unit;
    double w = c->half_width;
    double lamp_y = c->arch - 0.07 * u;
    double bumper_y = c->floor + 0.08 * u;
    fitting(c, "Grille", 1, (sp_vec2){0, lamp_y - 0.01 * u}, (sp_vec2){0.8 * w, 0.17 * u}, 0.012, black);
    fitting(c, "Grille bar", 1, (sp_vec2){0, lamp_y - 0.01 * u}, (sp_vec2){0.74 * w, 0.025 * u}, 0.025, chrome);
    fitting(c, "Plate", 1, (sp_vec2){0, bumper_y}, (sp_vec2){0.42 * u, 0.11 * u}, 0.08, chrome);
    fitting(c, "Plate", -1, (sp_vec2){0, lamp_y - 0.04 * u}, (sp_vec2){0.42 * u, 0.13 * u}, 0.015, chrome);
    for (int i = 0; i < 2; i++) {
        int sign = i == 0 ? 1 : -1;
        fitting(c, "Bumper", sign, (sp_vec2){0, bumper_y}, (sp_vec2){2 * w + 0.05 * u, 0.2 * u}, 0.07, c->trim);
        sp_vec2 lamp = {sign * 0.67 * w, lamp_y};
        fitting(c, "Head lamp", 1, lamp, (sp_vec2){0.36 * w, 0.15 * u}, 0.02, c->wear > 2 * i ? black : head_lamp);
        fitting(c, "Indicator", 1, (sp_vec2){sign * 0.945 * w, lamp_y}, (sp_vec2){0.13 * w, 0.15 * u}, 0.015, amber);
        lamp.x = sign * 0.76 * w;
        tail_lamps[i] = fitting(c, "Tail lamp", -1, lamp, (sp_vec2){0.5 * w, 0.16 * u}, 0.02, sp_car_tail_lamp(false));
    }
}

static void measure(coachwork *c, const sp_chassis *chassis)
{
    sp_vec3 half = chassis->box.half_size;
    c->half_width = half.x;
    c->half_length = half.z;
    c->unit = fmin(fmin(half.z / 2, half.x / 0.9), 1.4);
    c->floor = -half.y;
    c->arch = c->floor + 0.3 * c->unit;
    c->front_axle = -half.z;
    c->rear_axle = half.z;
    for (size_t i = 0; i < chassis->wheel_count; i++) {
        const sp_wheel *wheel = &chassis->wheels[i];
        sp_vec3 top = sp_vec3_sub(wheel->connection_point, chassis->box.offset);
        c->front_axle = fmax(c->front_axle, top.z);
        c->rear_axle = fmin(c->rear_axle, top.z);
        c->arch_radius = fmax(c->arch_radius, 1.2 * wheel->radius);
        c->arch = fmax(c->arch, top.y - sp_wheel_resting_length(wheel, chassis->wheel_count) + 1.17 * wheel->radius);
    }
    c->belt = fmax(c->arch + 0.18 * c->unit, 0.15 * half.y);
    c->roof = fmax(c->belt + 0.46 * c->unit, half.y);
    c->van = sp_clamp((half.y / c->unit - 0.66) / 0.2, 0, 1);
    c->bus = c->van * sp_clamp(half.z / half.x - 3, 0, 1);
}

void sp_car_build_body(sp_world *world, sp_car_rig *car, const sp_chassis *chassis)
{
    car->bodywork = sp_rig_joint(world, car->root, "Bodywork", chassis->box.offset);
    coachwork c = {
        .world = world,
        .root = car->bodywork,
        .paint = {sp_color_shade(car->colors.color, car->wear < 4 ? 1 - 0.08 * car->wear : 0.35),
                  car->wear < 2 ? SP_FINISH_GLOSS : SP_FINISH_MATTE},
        .trim = {car->colors.accent_color, SP_FINISH_MATTE},
        .wear = car->wear,
    };
    measure(&c, chassis);
    add_hull(&c);
    add_cabin(&c);
    add_fittings(&c, car->tail_lamps);
}
