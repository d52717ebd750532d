#include "render/canvas/shapes.h"

enum {
    MOST_POINTS = SP_MAX_POLYGON_SIDES + 4,
};

/// In pixels: how far a curve's straight pieces may stray from it.
static const double curve_tolerance = 0.08;

typedef struct brush {
    sp_batch *batch;
    sp_vec2 white;
    sp_ink ink;
    sp_mapping mapping;
    double pixel; ///< One of the layer's, in the entity's.
} brush;

/// Round a convex shape, in the layer's pixels.
typedef struct loop {
    sp_vec2 points[MOST_POINTS];
    int count;
} loop;

static void add_point(const brush *b, loop *l, sp_vec2 centre, double radius, double angle)
{
    sp_vec2 point = {centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
    l->points[l->count++] = sp_mapping_apply(&b->mapping, point);
}

static int sides_for(const brush *b, double radius)
{
    return (int)sp_clamp(ceil(SP_PI * sqrt(radius / b->pixel / (2 * curve_tolerance))), 8, SP_MAX_POLYGON_SIDES);
}

static void trace_polygon(const brush *b, loop *l, double radius, int sides)
{
    l->count = 0;
    for (int i = 0; i < sides; i++) {
        add_point(b, l, (sp_vec2){0}, radius, 2 * SP_PI * i / sides);
    }
}

/// `steps` is the number of pieces in each corner.
static void trace_box(const brush *b, loop *l, sp_rect box, double radius, int steps)
{
    const double xs[] = {box.x + box.width - radius, box.x + radius};
    const double ys[] = {box.y + box.height - radius, box.y + radius};
    l->count = 0;
    for (int corner = 0; corner < 4; corner++) {
        for (int step = 0; step <= steps; step++) {
            double turns = corner + (steps > 0 ? (double)step / steps : 0);
            add_point(b, l, (sp_vec2){xs[corner == 1 || corner == 2], ys[corner / 2]}, radius, turns * SP_PI / 2);
        }
    }
}

/// Of the edge that leaves point `i` forwards (`way` 1) or backwards (-1), passing over any that have no length.
static sp_vec2 edge_direction(const loop *l, int i, int way)
{
    for (int step = 1; step < l->count; step++) {
        sp_vec2 edge = sp_vec2_sub(l->points[(i + way * step + l->count) % l->count], l->points[i]);
        if (sp_vec2_length(edge) > 1e-6) {
            return sp_vec2_scale(edge, way / sp_vec2_length(edge));
        }
    }
    return (sp_vec2){0};
}

/// For each point, the move that takes both of its edges half a pixel outwards.
static void find_mitres(const brush *b, const loop *l, sp_vec2 *mitres)
{
    double outwards = sp_mapping_area(&b->mapping) < 0 ? -0.5 : 0.5;
    for (int i = 0; i < l->count; i++) {
        sp_vec2 before = edge_direction(l, i, -1);
        sp_vec2 after = edge_direction(l, i, 1);
        double scale = outwards / fmax(1 + before.x * after.x + before.y * after.y, 0.25);
        mitres[i] = (sp_vec2){(before.y + after.y) * scale, -(before.x + after.x) * scale};
    }
}

static void move_loop(loop *l, const sp_vec2 *mitres, double halves)
{
    for (int i = 0; i < l->count; i++) {
        l->points[i] = sp_vec2_add(l->points[i], sp_vec2_scale(mitres[i], halves));
    }
}

/// Joins two loops of the same count; the ink fades from the first to `end`.
static void draw_band(const brush *b, const loop *from, const loop *to, sp_ink end)
{
    for (int i = 0; i < from->count; i++) {
        int next = (i + 1) % from->count;
        sp_gpu_corner *corners = sp_batch_add(b->batch);
        sp_corner_set(&corners[0], from->points[i], b->white, b->ink);
        sp_corner_set(&corners[1], from->points[next], b->white, b->ink);
        sp_corner_set(&corners[2], to->points[next], b->white, end);
        sp_corner_set(&corners[3], to->points[i], b->white, end);
    }
}

/// Draws a band that fades across the loop, outwards (`way` 1) or inwards (-1), and leaves the loop on its solid side.
static void soften(const brush *b, loop *l, const sp_vec2 *mitres, double way)
{
    loop clear = *l;
    move_loop(&clear, mitres, way);
    move_loop(l, mitres, -way);
    draw_band(b, l, &clear, (sp_ink){0});
}

/// In strips from side to side, which cover far fewer pixels twice over than a fan's slivers would.
static void fill(const brush *b, const loop *l)
{
    for (int low = 0, high = l->count - 1; high - low >= 2; low++, high--) {
        const int picks[] = {low, low + 1, high - 1, high};
        sp_gpu_corner *corners = sp_batch_add(b->batch);
        for (size_t i = 0; i < 4; i++) {
            sp_corner_set(&corners[i], l->points[picks[i]], b->white, b->ink);
        }
    }
}

/// `hole` may be NULL.
static void draw_loop(const brush *b, loop *edge, loop *hole)
{
    sp_vec2 mitres[MOST_POINTS];
    find_mitres(b, edge, mitres);
    soften(b, edge, mitres, 1);
    if (hole) {
        soften(b, hole, mitres, -1);
        draw_band(b, edge, hole, b->ink);
    } else {
        fill(b, edge);
    }
}

static void draw_plain_box(const brush *b, sp_rect box)
{
    sp_batch_add_box(b->batch, &b->mapping, box, (sp_rect){b->white.x, b->white.y, 0, 0}, b->ink, true);
}

static sp_rect inset(sp_rect box, double by)
{
    return (sp_rect){box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by};
}

static void draw_plain_frame(const brush *b, sp_rect box, double thickness)
{
    sp_rect hole = inset(box, thickness);
    draw_plain_box(b, (sp_rect){box.x, box.y, box.width, thickness});
    draw_plain_box(b, (sp_rect){box.x, hole.y + hole.height, box.width, thickness});
    draw_plain_box(b, (sp_rect){box.x, hole.y, thickness, hole.height});
    draw_plain_box(b, (sp_rect){hole.x + hole.width, hole.y, thickness, hole.height});
}

/// A `thickness` of 0 fills it. No side is drawn thinner than a pixel.
static void draw_box(const brush *b, sp_rect box, double radius, double thickness)
{
    box.width = fmax(box.width, b->pixel);
    box.height = fmax(box.height, b->pixel);
    double half = fmin(box.width, box.height) / 2;
    bool has_hole = thickness > 0 && thickness < half;
    radius = fmin(radius, half);
    if (radius == 0 && sp_mapping_is_upright(&b->mapping)) {
        if (has_hole) {
            draw_plain_frame(b, box, thickness);
        } else {
            draw_plain_box(b, box);
        }
        return;
    }
    int steps = radius > 0 ? sides_for(b, radius) / 4 : 0;
    loop edge;
    loop hole;
    trace_box(b, &edge, box, radius, steps);
    if (has_hole) {
        trace_box(b, &hole, inset(box, thickness), fmax(radius - thickness, 0), steps);
    }
    draw_loop(b, &edge, has_hole ? &hole : NULL);
}

static void draw_polygon(const brush *b, double radius, int sides, double thickness)
{
    double inner_radius = radius - thickness / cos(SP_PI / sides);
    loop edge;
    loop hole;
    trace_polygon(b, &edge, fmax(radius, b->pixel / 2), sides);
    trace_polygon(b, &hole, inner_radius, sides);
    draw_loop(b, &edge, thickness > 0 && inner_radius > 0 ? &hole : NULL);
}

static void draw_line(brush *b, sp_vec2 to, double thickness)
{
    double length = sp_vec2_length(to);
    if (length == 0) {
        return;
    }
    if (to.x == 0) {
        draw_box(b, (sp_rect){-thickness / 2, fmin(to.y, 0), thickness, length}, 0, 0);
        return;
    }
    sp_vec2 along = sp_vec2_scale(to, 1 / length);
    b->mapping = sp_mapping_combine(&b->mapping, &(sp_mapping){along, {-along.y, along.x}});
    draw_box(b, (sp_rect){0, -thickness / 2, length, thickness}, 0, 0);
}

static bool has_no_area(const sp_shape_2d *shape)
{
    bool is_stroked = shape->type == SP_SHAPE_2D_LINE || (!shape->filled && shape->type != SP_SHAPE_2D_CIRCLE);
    return (is_stroked && shape->thickness == 0) || sp_rect_is_empty(sp_shape_2d_box(shape));
}

void sp_shapes_draw(sp_batch *batch, sp_vec2 white, const sp_shape_2d *shape, const sp_mapping *mapping, double opacity)
{
    double area = fabs(sp_mapping_area(mapping));
    if (!isnormal(area) || has_no_area(shape) || !sp_batch_sees(batch, mapping, sp_shape_2d_box(shape))) {
        return;
    }
    brush b = {batch, white, sp_ink_of(shape->color, opacity), *mapping, 1 / sqrt(area)};
    if (shape->flip_x && shape->type != SP_SHAPE_2D_RECTANGLE) {
        b.mapping.right = sp_vec2_scale(b.mapping.right, -1);
    }
    double thickness = fmax(shape->thickness, b.pixel);
    switch (shape->type) {
    case SP_SHAPE_2D_RECTANGLE:
        draw_box(&b, sp_shape_2d_box(shape), shape->corner_radius, shape->filled ? 0 : thickness);
        break;
    case SP_SHAPE_2D_CIRCLE:
        draw_polygon(&b, shape->radius, sides_for(&b, shape->radius), shape->filled ? 0 : b.pixel);
        break;
    case SP_SHAPE_2D_POLYGON:
        draw_polygon(&b, shape->radius, shape->sides, shape->filled ? 0 : thickness);
        break;
    default:
        draw_line(&b, shape->end_offset, thickness);
    }
}

void sp_shapes_draw_polygon(sp_batch *batch, sp_vec2 white, const sp_polygon_2d *polygon, const sp_mapping *mapping)
{
    const sp_vec2 *corners = polygon->corners;
    double twice_area = 0;
    for (size_t i = 2; i < polygon->count; i++) {
        twice_area += sp_vec2_cross(sp_vec2_sub(corners[i - 1], corners[0]), sp_vec2_sub(corners[i], corners[0]));
    }
    if (!isnormal(twice_area) || polygon->count > SP_MAX_POLYGON_SIDES) {
        return;
    }
    brush b = {batch, white, sp_ink_of(polygon->color, 1), *mapping};
    loop edge;
    edge.count = (int)polygon->count;
    for (size_t i = 0; i < polygon->count; i++) {
        edge.points[i] = sp_mapping_apply(mapping, corners[twice_area > 0 ? i : polygon->count - 1 - i]);
    }
    if (polygon->is_soft) {
        draw_loop(&b, &edge, NULL);
    } else {
        fill(&b, &edge);
    }
}
