#include "model/primitives.h"

#include "core/memory.h"

enum {
    LATHE_LEVELS = 4,
    MAX_SEGMENTS = 1024,
};

const char *sp_primitive_name(sp_primitive primitive)
{
    static const char *const names[SP_PRIMITIVE_COUNT] = {"cube", "plane", "pyramid", "sphere", "torus"};
    return names[primitive];
}

static void add_vertex(sp_geometry *geometry, sp_vec3 position, sp_vec3 normal, sp_vec3 tangent, sp_vec2 uv,
                       sp_vec2 span)
{
    sp_vertex vertex = {
        .position = {(float)position.x, (float)position.y, (float)position.z},
        .normal = {(float)normal.x, (float)normal.y, (float)normal.z},
        .tangent = {(float)tangent.x, (float)tangent.y, (float)tangent.z, 1},
        .uv = {(float)uv.x, (float)uv.y},
        .span = {(float)span.x, (float)span.y},
        .color = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX},
    };
    sp_array_push(&geometry->vertices, vertex);
}

static void add_triangle(sp_geometry *geometry, uint32_t a, uint32_t b, uint32_t c)
{
    sp_array_push(&geometry->indices, a);
    sp_array_push(&geometry->indices, b);
    sp_array_push(&geometry->indices, c);
}

/// A flat, convex face. Its image covers the rectangle that `right` and `up` span from `bottom_left`.
static void add_face(sp_geometry *geometry, sp_vec3 bottom_left, sp_vec3 right, sp_vec3 up, const sp_vec2 *corners,
                     uint32_t corner_count)
{
    uint32_t first = (uint32_t)geometry->vertices.count;
    sp_vec3 normal = sp_vec3_normalize(sp_vec3_cross(right, up));
    sp_vec2 span = {sp_vec3_length(right), sp_vec3_length(up)};
    for (uint32_t i = 0; i < corner_count; i++) {
        sp_vec3 position = sp_vec3_add_scaled(sp_vec3_add_scaled(bottom_left, right, corners[i].x), up, corners[i].y);
        add_vertex(geometry, position, normal, sp_vec3_normalize(right), (sp_vec2){corners[i].x, 1 - corners[i].y},
                   span);
    }
    for (uint32_t i = 2; i < corner_count; i++) {
        add_triangle(geometry, first, first + i - 1, first + i);
    }
}

static void add_square(sp_geometry *geometry, sp_vec3 centre, sp_vec3 right, sp_vec3 up)
{
    static const sp_vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    add_face(geometry, sp_vec3_add_scaled(centre, sp_vec3_add(right, up), -0.5), right, up, corners, 4);
}

static const sp_vec3 wall_normals[] = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}};

static void build_cube(sp_geometry *geometry)
{
    for (size_t i = 0; i < SP_COUNT(wall_normals); i++) {
        add_square(geometry, sp_vec3_scale(wall_normals[i], 0.5), sp_vec3_cross(SP_UP, wall_normals[i]), SP_UP);
    }
    add_square(geometry, (sp_vec3){0, 0.5, 0}, (sp_vec3){1, 0, 0}, (sp_vec3){0, 0, -1});
    add_square(geometry, (sp_vec3){0, -0.5, 0}, (sp_vec3){1, 0, 0}, (sp_vec3){0, 0, 1});
    geometry->fills_bounds = true;
    sp_geometry_end_level(geometry, 0);
}

static void build_plane(sp_geometry *geometry)
{
    add_square(geometry, (sp_vec3){0, 0, 0}, (sp_vec3){1, 0, 0}, (sp_vec3){0, 0, -1});
    geometry->two_sided = true;
    sp_geometry_end_level(geometry, 0);
}

static void build_pyramid(sp_geometry *geometry)
{
    static const sp_vec2 corners[] = {{0, 0}, {1, 0}, {0.5, 1}};
    for (size_t i = 0; i < SP_COUNT(wall_normals); i++) {
        sp_vec3 foot = sp_vec3_scale(wall_normals[i], 0.5);
        sp_vec3 right = sp_vec3_cross(SP_UP, wall_normals[i]);
        add_face(geometry, sp_vec3_add_scaled(foot, right, -0.5), right, sp_vec3_sub((sp_vec3){0, 0.8, 0}, foot),
                 corners, 3);
    }
    add_square(geometry, (sp_vec3){0, 0, 0}, (sp_vec3){1, 0, 0}, (sp_vec3){0, 0, 1});
    sp_geometry_end_level(geometry, 0);
}

/// An arc that starts at its top and is swept round the Y axis: half a circle on the axis, or a whole one beside it.
typedef struct lathe {
    double ring_radius, arc_radius, arc_angle;
    int around, along; ///< Segments.
} lathe;

static void add_lathe_vertices(sp_geometry *geometry, const lathe *shape)
{
    sp_vec2 span = {2 * SP_PI * (shape->ring_radius + shape->arc_radius), shape->arc_angle * shape->arc_radius};
    for (int row = 0; row <= shape->along; row++) {
        for (int column = 0; column <= shape->around; column++) {
            sp_vec2 uv = {(double)column / shape->around, (double)row / shape->along};
            double turn = 2 * SP_PI * (column % shape->around) / shape->around;
            double drop = shape->arc_angle * uv.y;
            sp_vec3 outward = {-sin(turn), 0, -cos(turn)};
            sp_vec3 normal = sp_vec3_add_scaled(sp_vec3_scale(outward, sin(drop)), SP_UP, cos(drop));
            sp_vec3 centre = sp_vec3_scale(outward, shape->ring_radius);
            add_vertex(geometry, sp_vec3_add_scaled(centre, normal, shape->arc_radius), normal,
                       sp_vec3_cross(SP_UP, outward), uv, span);
        }
    }
}

static void add_lathe(sp_geometry *geometry, const lathe *shape)
{
    uint32_t first = (uint32_t)geometry->vertices.count;
    uint32_t stride = (uint32_t)shape->around + 1;
    bool has_poles = shape->arc_angle <= SP_PI; // Where one triangle of each pair would have no area.
    add_lathe_vertices(geometry, shape);
    for (int row = 0; row < shape->along; row++) {
        for (int column = 0; column < shape->around; column++) {
            uint32_t top = first + (uint32_t)row * stride + (uint32_t)column;
            if (!has_poles || row > 0) {
                add_triangle(geometry, top, top + stride, top + 1);
            }
            if (!has_poles || row < shape->along - 1) {
                add_triangle(geometry, top + 1, top + stride, top + stride + 1);
            }
        }
    }
}

/// How far the flat segments sag from the true curves.
static double lathe_error(const lathe *shape)
{
    return fmax((shape->ring_radius + shape->arc_radius) * (1 - cos(SP_PI / shape->around)),
                shape->arc_radius * (1 - cos(shape->arc_angle / 2 / shape->along)));
}

static void build_lathe(sp_geometry *geometry, lathe shape, int fewest_along)
{
    shape.around = (int)sp_clamp(shape.around, 3, MAX_SEGMENTS);
    shape.along = (int)sp_clamp(shape.along, fewest_along, MAX_SEGMENTS);
    geometry->wraps = true;
    add_lathe(geometry, &shape);
    sp_geometry_end_level(geometry, 0);
    while (geometry->sections.items[0].level_count < LATHE_LEVELS && shape.around >= 8 && shape.along >= 4) {
        // Segments about as long one way as the other are the fewest for a given error.
        shape.around = shape.around * 7 / 10;
        shape.along = (int)sp_clamp(ceil(shape.around / 2.0), 3, shape.along);
        add_lathe(geometry, &shape);
        sp_geometry_end_level(geometry, lathe_error(&shape));
    }
}

sp_geometry sp_primitive_build(sp_primitive primitive, const sp_primitive_settings *settings)
{
    sp_geometry geometry = {0};
    if (primitive == SP_PRIMITIVE_PLANE) {
        build_plane(&geometry);
    } else if (primitive == SP_PRIMITIVE_PYRAMID) {
        build_pyramid(&geometry);
    } else if (primitive == SP_PRIMITIVE_SPHERE) {
        build_lathe(&geometry, (lathe){0, 0.5, SP_PI, settings->sphere_slices, settings->sphere_stacks}, 2);
    } else if (primitive == SP_PRIMITIVE_TORUS) {
        lathe torus = {settings->torus_ring_radius, settings->torus_tube_radius, 2 * SP_PI,
                       settings->torus_ring_segments, settings->torus_tube_segments};
        build_lathe(&geometry, torus, 3);
    } else {
        build_cube(&geometry);
    }
    return geometry;
}
