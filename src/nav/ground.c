#include "nav/ground.h"

#include "core/memory.h"

/// Who the mesh is for: a Character with its defaults. Cells round each wall outwards, which makes up the radius.
#define BODY_RADIUS 0.25
#define BODY_HEIGHT 1.75
#define STEP_HEIGHT 0.35
#define LEAST_FLOOR_NORMAL_Y 0.707

/// Powers of two, so that they are exact as floats. Fine cells find a doorway of 1 m at any angle.
#define FINE_CELL 0.125
#define COARSE_CELL 0.5
#define CELL_HEIGHT 0.0625

/// Recast counts heights in 13 bits. A taller tile gets taller cells, down to two for a step.
#define MOST_CELLS_HIGH 8000
#define TALLEST_TILE (MOST_CELLS_HIGH * STEP_HEIGHT / 2)

enum {
    MOST_CLIPPED_CORNERS = 8,
};

typedef struct plane {
    sp_vec3 normal;
    double offset;
} plane;

/// Recast sees only surfaces, and would find ground inside a tall solid.
typedef struct hull {
    sp_bounds bounds;
    size_t first, count; ///< Of its planes.
} hull;

typedef struct facet {
    sp_vec3 corners[3];
    bool is_floor;
} facet;

typedef struct draft {
    const sp_nav_survey *survey;
    sp_bounds within;
    sp_vec3 origin;
    double height;
    SP_ARRAY(facet) facets;
    SP_ARRAY(plane) planes;
    SP_ARRAY(hull) hulls;
    SP_ARRAY(float) corners;
    SP_ARRAY(bool) are_floors;
} draft;

/// Keeps the part of an outline that is behind a plane, and returns its count of corners.
static size_t clip(sp_vec3 *corners, size_t count, plane by)
{
    sp_vec3 kept[MOST_CLIPPED_CORNERS];
    size_t kept_count = 0;
    for (size_t i = 0; i < count && kept_count + 2 <= MOST_CLIPPED_CORNERS; i++) {
        sp_vec3 next = corners[(i + 1) % count];
        double out = sp_vec3_dot(corners[i], by.normal) - by.offset;
        double next_out = sp_vec3_dot(next, by.normal) - by.offset;
        if (out <= 0) {
            kept[kept_count++] = corners[i];
        }
        if (out * next_out < 0) {
            kept[kept_count++] = sp_vec3_lerp(corners[i], next, out / (out - next_out));
        }
    }
    for (size_t i = 0; i < kept_count; i++) {
        corners[i] = kept[i];
    }
    return kept_count;
}

/// Cut to the tile while still in doubles, since a triangle may be kilometres long.
static void add_triangle(draft *d, const sp_vec3 *triangle, bool is_floor)
{
    const plane sides[] = {
        {{1, 0, 0}, d->within.max.x},
        {{-1, 0, 0}, -d->within.min.x},
        {{0, 0, 1}, d->within.max.z},
        {{0, 0, -1}, -d->within.min.z},
    };
    sp_vec3 corners[MOST_CLIPPED_CORNERS] = {triangle[0], triangle[1], triangle[2]};
    size_t count = 3;
    for (size_t i = 0; i < SP_COUNT(sides); i++) {
        count = clip(corners, count, sides[i]);
    }
    for (size_t i = 2; i < count; i++) {
        sp_array_push(&d->facets, (facet){{corners[0], corners[i - 1], corners[i]}, is_floor});
    }
}

static void add_convex(draft *d, const sp_vec3 *corners, size_t count)
{
    sp_vec3 middle = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        middle = sp_vec3_lerp(middle, corners[i], 1 / (double)(i + 1));
    }
    hull solid = {sp_bounds_of_points(corners, count), d->planes.count, 0};
    for (const sp_vec3 *triangle = corners; triangle < corners + count; triangle += 3) {
        sp_vec3 normal = sp_normal_of(triangle);
        double height = sp_vec3_dot(normal, sp_vec3_sub(triangle[0], middle));
        normal = sp_vec3_scale(normal, height < 0 ? -1 : 1);
        bool is_flat = fabs(height) < 1e-6;
        add_triangle(d, triangle, (is_flat ? fabs(normal.y) : normal.y) >= LEAST_FLOOR_NORMAL_Y);
        double area =
            sp_vec3_length(sp_vec3_cross(sp_vec3_sub(triangle[1], triangle[0]), sp_vec3_sub(triangle[2], triangle[0])));
        if (area > 1e-9) { // The normal of a sliver is noise.
            sp_array_push(&d->planes, (plane){normal, sp_vec3_dot(normal, triangle[0])});
            solid.count++;
        }
    }
    if (solid.bounds.max.y - solid.bounds.min.y > BODY_HEIGHT && solid.count > 0) {
        sp_array_push(&d->hulls, solid);
    }
}

static void add_pieces(draft *d)
{
    SP_EACH (const sp_static_piece, piece, &d->survey->statics.pieces) {
        if (piece->count == 0) {
            continue;
        }
        const sp_vec3 *corners = &d->survey->statics.corners.items[piece->first];
        if (piece->is_convex) {
            add_convex(d, corners, piece->count);
            continue;
        }
        for (size_t i = 0; i < piece->count; i += 3) { // Physics heeds both faces of a mesh.
            add_triangle(d, &corners[i], fabs(sp_normal_of(&corners[i]).y) >= LEAST_FLOOR_NORMAL_Y);
        }
    }
}

static bool holds(const sp_bounds *bounds, sp_vec3 point)
{
    return point.y <= bounds->max.y && point.y >= bounds->min.y &&
           sp_bounds_meet_on_plan(bounds, &(sp_bounds){point, point});
}

static bool is_inside(const draft *d, const hull *solid, sp_vec3 point)
{
    for (size_t i = solid->first; i < solid->first + solid->count; i++) {
        if (sp_vec3_dot(d->planes.items[i].normal, point) > d->planes.items[i].offset) {
            return false;
        }
    }
    return true;
}

static bool is_barred(const void *context, sp_vec3 place)
{
    const draft *d = context;
    sp_vec3 feet = sp_vec3_add(place, d->origin);
    sp_vec3 waist = sp_vec3_add_scaled(feet, SP_UP, BODY_HEIGHT / 2);
    SP_EACH (const hull, solid, &d->hulls) {
        if (holds(&solid->bounds, waist) && is_inside(d, solid, waist)) {
            return true;
        }
    }
    SP_EACH (const sp_nav_bar, bar, &d->survey->bars) {
        if (holds(&bar->bounds, feet) && sp_region_contains(&bar->plan, sp_on_plan(feet))) {
            return true;
        }
    }
    return false;
}

/// Chooses the tile's origin and height. False if it has no floor.
static bool frame_floors(draft *d)
{
    sp_bounds floors = SP_BOUNDS_EMPTY;
    SP_EACH (const facet, f, &d->facets) {
        floors = f->is_floor ? sp_bounds_join(floors, sp_bounds_of_points(f->corners, 3)) : floors;
    }
    d->origin = (sp_vec3){d->survey->x * SP_NAV_TILE_SIZE, floor(floors.min.y) - 1, d->survey->z * SP_NAV_TILE_SIZE};
    d->height = fmin(floors.max.y - d->origin.y + 2 * BODY_HEIGHT, TALLEST_TILE);
    return !sp_bounds_is_empty(&floors);
}

static void lay_out(draft *d, sp_floors *floors)
{
    SP_EACH (const facet, f, &d->facets) {
        sp_floor local;
        for (int i = 0; i < 3; i++) {
            sp_vec3 corner = sp_vec3_sub(f->corners[i], d->origin);
            sp_array_push(&d->corners, local.x[i] = (float)corner.x);
            sp_array_push(&d->corners, local.y[i] = (float)corner.y);
            sp_array_push(&d->corners, local.z[i] = (float)corner.z);
        }
        sp_array_push(&d->are_floors, f->is_floor);
        if (f->is_floor) {
            sp_array_push(&floors->list, local);
        }
    }
    sp_floors_index(floors);
}

static void cook(const draft *d, double cell_size, sp_nav_ground *ground)
{
    const sp_recast_recipe recipe = {
        .x = d->survey->x,
        .z = d->survey->z,
        .bottom = d->origin.y,
        .size = SP_NAV_TILE_SIZE,
        .height = d->height,
        .cell_size = cell_size,
        .cell_height = fmax(CELL_HEIGHT, d->height / MOST_CELLS_HIGH),
        .body_radius = BODY_RADIUS,
        .body_height = BODY_HEIGHT,
        .step_height = STEP_HEIGHT,
        .corners = d->corners.items,
        .are_floors = d->are_floors.items,
        .triangle_count = d->are_floors.count,
        .is_barred = d->hulls.count + d->survey->bars.count > 0 ? is_barred : NULL,
        .context = d,
    };
    sp_recast_tile_destroy(ground->recast);
    ground->recast = sp_recast_tile_create(&recipe, &ground->is_too_intricate);
    ground->polygon_count = 0;
    ground->polygons = ground->recast ? sp_recast_tile_polygons(ground->recast, &ground->polygon_count) : NULL;
}

static bool has_no_walls(const sp_nav_ground *ground)
{
    for (size_t i = 0; i < ground->polygon_count; i++) {
        for (int edge = 0; edge < ground->polygons[i].count; edge++) {
            if (ground->polygons[i].beyond[edge] == SP_RECAST_WALL) {
                return false;
            }
        }
    }
    return ground->polygon_count > 0;
}

static void find_levels(sp_nav_ground *ground)
{
    ground->levels = sp_alloc(ground->polygon_count, sizeof(double));
    for (size_t i = 0; i < ground->polygon_count; i++) {
        sp_bounds bounds = SP_BOUNDS_EMPTY;
        for (int n = 0; n < ground->polygons[i].count; n++) {
            sp_vec3 corner = sp_polygon_corner(&ground->polygons[i], n);
            bounds = sp_bounds_join(bounds, (sp_bounds){corner, corner});
        }
        ground->levels[i] = ground->origin.y + sp_floors_level(&ground->floors, &bounds);
    }
}

sp_nav_ground sp_nav_ground_build(const sp_nav_survey *survey)
{
    sp_nav_ground ground = {0};
    draft d = {.survey = survey, .within = sp_nav_tile_bounds(survey->x, survey->z)};
    add_pieces(&d);
    if (frame_floors(&d)) {
        ground.origin = d.origin;
        lay_out(&d, &ground.floors);
        if (sp_nav_survey_is_open(survey)) {
            cook(&d, COARSE_CELL, &ground);
        }
        if (!has_no_walls(&ground)) {
            cook(&d, FINE_CELL, &ground);
        }
        find_levels(&ground);
    }
    sp_array_deinit(&d.facets);
    sp_array_deinit(&d.planes);
    sp_array_deinit(&d.hulls);
    sp_array_deinit(&d.corners);
    sp_array_deinit(&d.are_floors);
    return ground;
}

void sp_nav_ground_deinit(sp_nav_ground *ground)
{
    sp_recast_tile_destroy(ground->recast);
    sp_floors_deinit(&ground->floors);
    free(ground->levels);
    *ground = (sp_nav_ground){0};
}

size_t sp_nav_ground_bytes(const sp_nav_ground *ground)
{
    return (ground->recast ? sp_recast_tile_bytes(ground->recast) : 0) + ground->polygon_count * sizeof(double) +
           ground->floors.list.capacity * sizeof(sp_floor) + ground->floors.by_cell.capacity * sizeof(uint32_t);
}
