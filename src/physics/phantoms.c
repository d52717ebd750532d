// A query's shape and an upright capsule are both boxes with rounded edges, and so is the region in which they meet.
#include "physics/phantoms.h"

#include "ecs/query.h"
#include "physics/body.h"
#include "physics/surface.h"
#include "scene/transform.h"

#define TOUCHING 1e-6 // m

enum {
    MOST_STEPS = 32,
};

const sp_component sp_phantom_component = {.type = {.name = "Phantom"}};

/// All that is within `radius` of a box along the world's axes.
typedef struct rounded_box {
    sp_vec3 centre, half_size;
    double radius;
} rounded_box;

static rounded_box round_shape(sp_shape shape)
{
    if (shape.kind == SP_SHAPE_BOX) {
        return (rounded_box){.half_size = shape.half_size};
    }
    return (rounded_box){.half_size.y = shape.half_size.y - shape.half_size.x, .radius = shape.half_size.x};
}

/// From the nearest point of its box.
static sp_vec3 way_out(const rounded_box *box, sp_vec3 point)
{
    sp_vec3 own = sp_vec3_sub(point, box->centre);
    sp_vec3 half = box->half_size;
    return (sp_vec3){own.x - sp_clamp(own.x, -half.x, half.x), own.y - sp_clamp(own.y, -half.y, half.y),
                     own.z - sp_clamp(own.z, -half.z, half.z)};
}

static sp_query query_phantoms(const sp_world *world)
{
    return SP_QUERY(world, &sp_phantom_component, &sp_walker_component, &sp_transform_component);
}

/// From its feet to its head, as for a walker that has a body.
static rounded_box capsule_of(const sp_query *q)
{
    const sp_walker *walker = q->items[1];
    sp_vec3 feet = ((const sp_transform *)q->items[2])->local.position;
    return (rounded_box){sp_vec3_add_scaled(feet, SP_UP, walker->top / 2),
                         {0, fmax(walker->top / 2 - walker->radius, 0), 0},
                         walker->radius};
}

/// Where the centre of `probe` would have it touch the capsule.
static rounded_box grown(rounded_box capsule, const rounded_box *probe)
{
    return (rounded_box){capsule.centre, sp_vec3_add(capsule.half_size, probe->half_size),
                         capsule.radius + probe->radius};
}

static bool stops(const sp_world *world, sp_entity entity, sp_filter filter)
{
    const sp_collision_layer *layer = sp_get(world, entity, &sp_collision_layer_component);
    return !sp_entity_equal(entity, filter.ignore) && !sp_has(world, entity, &sp_dormant_component) &&
           (filter.ignore_layers >> (layer ? layer->layer : 0) & 1) == 0;
}

/// The distance to a convex solid is convex along a line, so Newton's steps never pass its surface.
/// A line that starts inside leaves it freely.
static bool find_entry(const rounded_box *box, sp_vec3 from, sp_vec3 way, sp_hit *hit)
{
    double fraction = 0;
    for (int step = 0; step < MOST_STEPS && fraction < hit->fraction; step++) {
        sp_vec3 out = way_out(box, sp_vec3_add_scaled(from, way, fraction));
        sp_vec3 normal = sp_vec3_normalize(out);
        double gap = sp_vec3_length(out) - box->radius;
        double closing = -sp_vec3_dot(normal, way);
        if (closing <= 0 || gap < -TOUCHING) {
            return false;
        }
        if (gap < TOUCHING) {
            *hit = (sp_hit){.fraction = fraction, .normal = normal, .grip = 1};
            return true;
        }
        fraction += gap / closing;
    }
    return false;
}

void sp_phantoms_sweep(const sp_world *world, sp_shape shape, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit)
{
    rounded_box probe = round_shape(shape);
    sp_vec3 way = sp_vec3_sub(to, from);
    for (sp_query q = query_phantoms(world); sp_query_next(&q);) {
        rounded_box capsule = capsule_of(&q);
        rounded_box region = grown(capsule, &probe);
        sp_hit nearer = *hit;
        if (find_entry(&region, from, way, &nearer) && stops(world, q.entity, filter)) {
            sp_vec3 centre = sp_vec3_add_scaled(from, way, nearer.fraction);
            sp_vec3 on_axis = sp_vec3_sub(centre, way_out(&capsule, centre));
            nearer.entity = q.entity;
            nearer.point = sp_vec3_add_scaled(on_axis, nearer.normal, capsule.radius);
            *hit = nearer;
        }
    }
}

void sp_phantoms_list_overlaps(const sp_world *world, sp_shape shape, sp_vec3 centre, sp_filter filter,
                               sp_entities *found)
{
    rounded_box probe = round_shape(shape);
    for (sp_query q = query_phantoms(world); sp_query_next(&q);) {
        rounded_box region = grown(capsule_of(&q), &probe);
        if (sp_vec3_length(way_out(&region, centre)) < region.radius && stops(world, q.entity, filter)) {
            sp_array_push(found, q.entity);
        }
    }
}
