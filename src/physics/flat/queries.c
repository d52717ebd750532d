#include "physics/flat/queries.h"

#include "physics/flat/obstacles.h"
#include "scene/node.h"

/// A ray is searched in pieces, so that a slanting one does not gather all that lies in the box round it.
#define RAY_PIECE 48.0
#define MOST_RAY_PIECES 256

enum {
    COST_OF_A_FIND = 10,
};

static bool is_in_range(sp_vec2 v)
{
    return fabs(v.x) <= 1e15 && fabs(v.y) <= 1e15;
}

static sp_rect box_between(sp_vec2 a, sp_vec2 b)
{
    return (sp_rect){fmin(a.x, b.x), fmin(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)};
}

/// A box with no size is a point. Returns a measure of the work.
static size_t overlap(sp_world *world, sp_vec2 corner, sp_vec2 size, sp_entity ignore, sp_obstacles *found)
{
    if (!is_in_range(corner) || !is_in_range(size)) {
        return 0;
    }
    sp_rect area = box_between(corner, sp_vec2_add(corner, size));
    bool is_point = size.x == 0 && size.y == 0;
    size_t work = sp_obstacles_find(world, area, ignore, found);
    size_t kept = 0;
    SP_EACH (const sp_obstacle, obstacle, found) {
        if (is_point ? sp_rect_holds(obstacle->box, corner) : sp_boxes_overlap(obstacle->box, area)) {
            found->items[kept++] = *obstacle;
        }
    }
    found->count = kept;
    return work;
}

size_t sp_physics_2d_overlap_box(sp_world *world, sp_vec2 corner, sp_vec2 size, sp_hit_2d *hits, size_t capacity)
{
    sp_obstacles found = {0};
    overlap(world, corner, size, SP_NO_ENTITY, &found);
    size_t count = found.count;
    for (size_t i = 0; i < count && i < capacity; i++) {
        hits[i] = found.items[i].what;
    }
    sp_array_deinit(&found);
    return count;
}

size_t sp_physics_2d_overlap_point(sp_world *world, sp_vec2 point, sp_hit_2d *hits, size_t capacity)
{
    return sp_physics_2d_overlap_box(world, point, (sp_vec2){0}, hits, capacity);
}

/// The shares of a ray's way between which it is within some stretch of one axis.
typedef struct passage {
    double in, out;
} passage;

static passage pass_through(double from, double way, double low, double size)
{
    if (way == 0) {
        return from >= low && from < low + size ? (passage){-INFINITY, INFINITY} : (passage){INFINITY, -INFINITY};
    }
    double near = (low - from) / way;
    double far = (low + size - from) / way;
    return (passage){fmin(near, far), fmax(near, far)};
}

/// Makes the obstacle the `hit` if the ray meets it sooner.
static void try_obstacle(const sp_obstacle *obstacle, sp_vec2 from, sp_vec2 way, sp_ray_hit_2d *hit)
{
    passage across = pass_through(from.x, way.x, obstacle->box.x, obstacle->box.width);
    passage down = pass_through(from.y, way.y, obstacle->box.y, obstacle->box.height);
    double share = fmax(across.in, down.in);
    sp_vec2 normal = across.in > down.in ? (sp_vec2){-copysign(1, way.x), 0} : (sp_vec2){0, -copysign(1, way.y)};
    sp_collision_2d collision = obstacle->what.collision;
    bool stops = collision == SP_COLLISION_2D_SOLID || (collision == SP_COLLISION_2D_ONE_WAY && normal.y < 0);
    double distance = share * sp_vec2_length(way);
    if (stops && distance >= -SP_SKIN_2D && share <= fmin(1, fmin(across.out, down.out)) && distance < hit->distance) {
        *hit = (sp_ray_hit_2d){obstacle->what, sp_vec2_add(from, sp_vec2_scale(way, share)), normal, fmax(distance, 0)};
    }
}

static bool cast(sp_world *world, sp_vec2 from, sp_vec2 to, sp_entity ignore, sp_ray_hit_2d *hit, size_t *work)
{
    sp_vec2 way = sp_vec2_sub(to, from);
    double length = is_in_range(from) && is_in_range(to) ? sp_vec2_length(way) : 0;
    int pieces = (int)fmin(ceil(length / RAY_PIECE), MOST_RAY_PIECES);
    sp_ray_hit_2d first = {.distance = INFINITY};
    sp_obstacles near = {0};
    for (int i = 0; i < pieces && first.distance >= length * i / pieces; i++) {
        sp_rect area = box_between(sp_vec2_add(from, sp_vec2_scale(way, (double)i / pieces)),
                                   sp_vec2_add(from, sp_vec2_scale(way, (i + 1.0) / pieces)));
        *work += COST_OF_A_FIND + sp_obstacles_find(world, area, ignore, &near);
        SP_EACH (const sp_obstacle, obstacle, &near) {
            try_obstacle(obstacle, from, way, &first);
        }
    }
    sp_array_deinit(&near);
    if (isfinite(first.distance) && hit) {
        *hit = first;
    }
    return isfinite(first.distance);
}

bool sp_physics_2d_raycast(sp_world *world, sp_vec2 from, sp_vec2 to, sp_entity ignore, sp_ray_hit_2d *hit)
{
    size_t work = 0;
    return cast(world, from, to, ignore, hit, &work);
}

static sp_value hit_to_value(const sp_call *call, const sp_hit_2d *hit)
{
    sp_value table = SP_EMPTY_TABLE;
    sp_value_append(call->arena, &table, "Entity", sp_value_int((int64_t)sp_node_id(call->world, hit->entity)));
    sp_value_append(call->arena, &table, "Collision", sp_value_text(sp_collision_2d_names[hit->collision]));
    sp_value_append(call->arena, &table, "Column", sp_value_int(hit->column));
    sp_value_append(call->arena, &table, "Row", sp_value_int(hit->row));
    sp_value_append(call->arena, &table, "Key", sp_value_text(hit->key));
    return table;
}

static sp_vec2 pair_at(const sp_slot *in)
{
    return (sp_vec2){in[0].number, in[1].number};
}

static sp_value list_overlaps(sp_call *call, sp_vec2 size, sp_entity ignore)
{
    sp_obstacles found = {0};
    call->cost += overlap(call->world, pair_at(call->in), size, ignore, &found);
    call->cost += COST_OF_A_FIND * (1 + found.count);
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_obstacle, obstacle, &found) {
        sp_value_append(call->arena, &list, NULL, hit_to_value(call, &obstacle->what));
    }
    sp_array_deinit(&found);
    return list;
}

static sp_value first_on_ray(sp_call *call)
{
    sp_ray_hit_2d hit = {0};
    if (!cast(call->world, pair_at(call->in), pair_at(call->in + 2), call->in[4].entity, &hit, &call->cost)) {
        return SP_NIL;
    }
    sp_value table = hit_to_value(call, &hit.what);
    sp_value_append(call->arena, &table, "X", sp_value_number(hit.point.x));
    sp_value_append(call->arena, &table, "Y", sp_value_number(hit.point.y));
    sp_value_append(call->arena, &table, "NormalX", sp_value_number(hit.normal.x));
    sp_value_append(call->arena, &table, "NormalY", sp_value_number(hit.normal.y));
    sp_value_append(call->arena, &table, "Distance", sp_value_number(hit.distance));
    return table;
}

// clang-format off
#define PAIR(x, y) {x, SP_SLOT_NUMBER}, {y, SP_SLOT_NUMBER}
#define IGNORE {"ignore", SP_SLOT_ENTITY, .optional = true}
// clang-format on

SP_FUNCTION(overlap_box, out[0].value = list_overlaps(call, pair_at(in + 2), in[4].entity),
            .name = "Physics2D.OverlapBox",
            .doc = "The colliders and tiles that reach into a box, triggers too, in the scene's order. Each hit has "
                   "Entity, Collision, Column, Row and Key.",
            .params = {PAIR("x", "y"), PAIR("width", "height"), IGNORE}, .results = {{"hits", SP_SLOT_VALUE}});

SP_FUNCTION(overlap_point, out[0].value = list_overlaps(call, (sp_vec2){0}, in[2].entity),
            .name = "Physics2D.OverlapPoint", .doc = "The same for those that hold a point.",
            .params = {PAIR("x", "y"), IGNORE}, .results = {{"hits", SP_SLOT_VALUE}});

SP_FUNCTION(raycast, out[0].value = first_on_ray(call), .name = "Physics2D.Raycast",
            .doc = "The first solid on the way, or one-way platform that it comes down on. The hit also has X, Y, "
                   "NormalX, NormalY and Distance. It passes through triggers, and whatever it starts inside.",
            .params = {PAIR("x", "y"), PAIR("toX", "toY"), IGNORE},
            .results = {{"hit", SP_SLOT_VALUE, .optional = true}});

const sp_function *const sp_physics_2d_functions[] = {&overlap_box, &overlap_point, &raycast, NULL};
