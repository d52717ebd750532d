// Where the player begins. A map does not say, so this drops lines on to its collision, outwards from its middle.
#include "city/renderware/map.h"

#include "asset/load.h"
#include "core/memory.h"
#include "core/sorting.h"

#include <limits.h>

enum {
    TRIES = 160,
    HEADINGS = 4,
};

/// From one try to the next, along a spiral.
#define SPACING 9.0
#define GOLDEN_ANGLE 2.39996

/// Ground that is this much higher than most of the rest is taken for a roof.
#define ROOF_HEIGHT 2.5
#define STEEPEST_SLOPE 0.12

typedef SP_ARRAY(sp_vec3) corners;

typedef struct solid {
    const sp_rw_instance *instance;
    sp_bounds bounds;
} solid;

typedef struct survey {
    const sp_rw_map *map;
    sp_rw_home home;
    SP_ARRAY(solid) solids;
    corners *triangles; ///< By model, once they are needed.
    bool is_indoors;
} survey;

static void add_part(corners *triangles, const sp_model *model, const sp_part *part)
{
    const sp_geometry *geometry = &model->geometries.items[part->geometry];
    SP_EACH (const sp_section, section, &geometry->sections) {
        const sp_detail_level *finest = &section->levels[0];
        for (uint32_t i = 0; section->topology == SP_TRIANGLES && i < finest->index_count; i++) {
            size_t vertex = geometry->indices.items[finest->first_index + i];
            sp_array_push(triangles,
                          sp_model_place_vertex(model, part, vertex, model->rest.items, model->weights.items));
        }
    }
}

static const corners *triangles_of(survey *s, size_t number)
{
    corners *triangles = &s->triangles[number];
    if (triangles->count > 0) {
        return triangles;
    }
    char *path = sp_rw_item_path(s->map, s->map->models.items[number].solid, s->home.folder);
    sp_model model = {0};
    sp_load_record record = {0};
    sp_error unwanted;
    if (sp_load_model(s->home.root, path, NULL, &model, &record, &unwanted)) {
        SP_EACH (const sp_part, part, &model.parts) {
            add_part(triangles, &model, part);
        }
    }
    sp_load_record_deinit(&record);
    sp_model_deinit(&model);
    free(path);
    return triangles;
}

/// Twice the area on the plan, with a sign.
static double plan_area(sp_vec3 a, sp_vec3 b, sp_vec3 c)
{
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

/// NAN where the triangle is not over or under the point.
static double height_in(const sp_pose *pose, const sp_vec3 *triangle, sp_vec3 point)
{
    sp_vec3 a = sp_pose_apply(pose, triangle[0]);
    sp_vec3 b = sp_pose_apply(pose, triangle[1]);
    sp_vec3 c = sp_pose_apply(pose, triangle[2]);
    double whole = plan_area(a, b, c);
    if (fabs(whole) < 1e-9) {
        return NAN;
    }
    double u = plan_area(point, b, c) / whole;
    double v = plan_area(a, point, c) / whole;
    return fmin(fmin(u, v), 1 - u - v) >= -1e-9 ? u * a.y + v * b.y + (1 - u - v) * c.y : NAN;
}

/// The highest surface out of doors, and the lowest under a roof. NAN where there is none.
static double ground_at(survey *s, sp_vec3 point)
{
    double ground = NAN;
    SP_EACH (const solid, near, &s->solids) {
        point.y = near->bounds.min.y;
        if (sp_bounds_distance(&near->bounds, point) > 0) {
            continue;
        }
        const corners *triangles = triangles_of(s, near->instance->model);
        for (size_t i = 0; i + 2 < triangles->count; i += 3) {
            double height = height_in(&near->instance->pose, triangles->items + i, point);
            bool is_better = s->is_indoors && fabs(height - ground) > 1.5 ? height < ground : !(height <= ground);
            ground = !isnan(height) && is_better ? height : ground;
        }
    }
    return ground;
}

static bool is_level(survey *s, sp_vec3 from, sp_vec3 step)
{
    return fabs(ground_at(s, sp_vec3_add(from, step)) - from.y) <= STEEPEST_SLOPE * sp_vec3_length(step);
}

static sp_vec3 heading(int number, double length)
{
    double angle = 2 * SP_PI * number / HEADINGS;
    return (sp_vec3){length * sin(angle), 0, length * cos(angle)};
}

/// Room for the player, and out of doors for a car beside them.
static bool is_open(survey *s, sp_vec3 place)
{
    const int reach = s->is_indoors ? 1 : 2;
    const double step = s->is_indoors ? 0.5 : 2;
    bool open = !isnan(place.y);
    for (int x = -reach; open && x <= reach; x++) {
        for (int z = -reach; open && z <= reach; z++) {
            open = (x == 0 && z == 0) || is_level(s, place, (sp_vec3){x * step, 0, z * step});
        }
    }
    return open;
}

/// For how many strides the ground stays level.
static int clear_run(survey *s, sp_vec3 at, int number)
{
    const int furthest = 30;
    const sp_vec3 stride = heading(number, 3);
    int length = 0;
    for (; length < furthest && is_level(s, at, stride); length++) {
        at = sp_vec3_add(at, stride);
        at.y = ground_at(s, at);
    }
    return length;
}

sp_vec3 sp_rw_way_to_car(double yaw_deg)
{
    return sp_quat_rotate(sp_quat_from_axis(SP_UP, sp_radians(yaw_deg)), (sp_vec3){-2.4, 0.3, 1});
}

/// Out of doors, the shortest of those along the car's middle and its two sides.
static int run_from(survey *s, sp_vec3 place, int number)
{
    if (s->is_indoors) {
        return clear_run(s, place, number);
    }
    sp_vec3 car = sp_vec3_add(place, sp_rw_way_to_car(360.0 * number / HEADINGS));
    int shortest = INT_MAX;
    for (int side = -1; side <= 1 && shortest > 0; side++) {
        sp_vec3 at = sp_vec3_add(car, heading(number + 1, side));
        at.y = place.y;
        shortest = (int)fmin(clear_run(s, at, number), shortest);
    }
    return shortest;
}

/// Sorts them, and gives the one that a share of the rest are below.
static double quantile(double *numbers, size_t count, double share)
{
    qsort(numbers, count, sizeof *numbers, sp_compare_doubles);
    return numbers[(size_t)(share * (double)count)];
}

/// The middle of the solid that is nearest to the median, which may itself be at sea between islands.
static sp_vec3 middle_of(const survey *s)
{
    size_t count = s->solids.count;
    double *xs = sp_alloc(2 * count, sizeof *xs);
    double *zs = xs + count;
    for (size_t i = 0; i < count; i++) {
        xs[i] = s->solids.items[i].instance->pose.position.x;
        zs[i] = s->solids.items[i].instance->pose.position.z;
    }
    sp_vec3 median = {quantile(xs, count, 0.5), 0, quantile(zs, count, 0.5)};
    free(xs);
    sp_vec3 middle = median;
    double least = INFINITY;
    SP_EACH (const solid, near, &s->solids) {
        sp_vec3 centre = sp_bounds_centre(&near->bounds);
        double distance = hypot(centre.x - median.x, centre.z - median.z);
        middle = distance < least ? centre : middle;
        least = fmin(distance, least);
    }
    return middle;
}

static void forget_far_solids(survey *s, sp_vec3 middle)
{
    const double furthest = 2 * SPACING * sqrt(TRIES);
    size_t kept = 0;
    SP_EACH (const solid, near, &s->solids) {
        middle.y = near->bounds.min.y;
        if (sp_bounds_distance(&near->bounds, middle) < furthest) {
            s->solids.items[kept++] = *near;
        }
    }
    s->solids.count = kept;
}

static bool find_open_ground(survey *s, sp_rw_start *start)
{
    sp_vec3 middle = middle_of(s);
    forget_far_solids(s, middle);
    sp_vec3 places[TRIES];
    double heights[TRIES];
    size_t count = 0;
    for (int i = 0; i < TRIES; i++) {
        double radius = (s->is_indoors ? 1 : SPACING) * sqrt(i);
        sp_vec3 place = {middle.x + radius * sin(i * GOLDEN_ANGLE), 0, middle.z + radius * cos(i * GOLDEN_ANGLE)};
        place.y = ground_at(s, place);
        if (is_open(s, place)) {
            heights[count] = place.y;
            places[count++] = place;
        }
    }
    double highest = count > 0 ? quantile(heights, count, 0.2) + ROOF_HEIGHT : 0;
    int longest = -1;
    for (size_t i = 0; i < count; i++) {
        for (int number = 0; places[i].y <= highest && number < HEADINGS; number++) {
            int length = run_from(s, places[i], number);
            if (length > longest) {
                longest = length;
                *start = (sp_rw_start){places[i], 360.0 * number / HEADINGS, true};
            }
        }
    }
    return longest >= 0;
}

/// On a floor under all that there is, and looking at it from its +Z side.
static sp_rw_start start_outside(const sp_rw_map *map, int area)
{
    const double margin = 14;
    sp_bounds all = SP_BOUNDS_EMPTY;
    SP_EACH (const sp_rw_instance, instance, &map->instances) {
        if (sp_rw_is_in_area(map, instance, area)) {
            sp_bounds bounds = sp_rw_solid_bounds(map, instance);
            sp_vec3 origin = instance->pose.position;
            all = sp_bounds_join(all, sp_bounds_is_empty(&bounds) ? (sp_bounds){origin, origin} : bounds);
        }
    }
    all = sp_bounds_is_empty(&all) ? (sp_bounds){0} : all;
    return (sp_rw_start){{sp_bounds_centre(&all).x, all.min.y - 0.02, all.max.z + margin}, 180, false};
}

sp_rw_start sp_rw_find_start(const sp_rw_map *map, sp_rw_home home, int area)
{
    survey s = {map, home, .triangles = sp_alloc(map->models.count, sizeof(corners)), .is_indoors = area != 0};
    SP_EACH (const sp_rw_instance, instance, &map->instances) {
        bool is_own = instance->area == area && sp_rw_is_in_area(map, instance, area);
        sp_bounds bounds = is_own ? sp_rw_solid_bounds(map, instance) : SP_BOUNDS_EMPTY;
        if (!sp_bounds_is_empty(&bounds)) {
            sp_array_push(&s.solids, (solid){instance, bounds});
        }
    }
    sp_rw_start start;
    if (s.solids.count == 0 || !find_open_ground(&s, &start)) {
        start = start_outside(map, area);
    }
    for (size_t i = 0; i < map->models.count; i++) {
        sp_array_deinit(&s.triangles[i]);
    }
    free(s.triangles);
    sp_array_deinit(&s.solids);
    return start;
}
