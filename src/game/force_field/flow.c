// What wind and water do to the bodies that are awake in them.
#include "game/force_field/force_field.h"

#include "ecs/query.h"
#include "game/force_field/region.h"
#include "physics/physics.h"

/// Water lifts no more than this many times a body's weight. A lighter body would leap out within one step.
#define MOST_LIFT 20.0

/// The most of a body's speed that drag may take in one tick.
#define MOST_DRAG 0.9

/// A wind or a water, in the world.
typedef struct field {
    sp_region region;
    sp_vec3 reach; ///< Half of its bounds along the world's axes.
    bool is_water;
    sp_vec3 drive; ///< The wind's force, or the water's velocity.
    double density, linear_drag, angular_drag;
} field;

typedef SP_ARRAY(field) field_list;

typedef struct field_history {
    field_list now, before;
} field_history;

static void deinit_history(void *resource)
{
    field_history *history = resource;
    sp_array_deinit(&history->now);
    sp_array_deinit(&history->before);
}

static const sp_resource history_resource = {.type = {.size = sizeof(field_history)}, .deinit = deinit_history};

static field empty_field(const sp_world *world, sp_entity entity, sp_vec3 half_size)
{
    field f = {.region = sp_region_of(world, entity, half_size)};
    sp_vec3 half = f.region.half_size;
    sp_vec3 edges[] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    for (size_t i = 0; i < SP_COUNT(edges); i++) {
        sp_vec3 edge = sp_quat_rotate(f.region.rotation, edges[i]);
        f.reach = sp_vec3_add(f.reach, (sp_vec3){fabs(edge.x), fabs(edge.y), fabs(edge.z)});
    }
    return f;
}

static void list_fields(const sp_world *world, field_list *fields)
{
    fields->count = 0;
    for (sp_query q = SP_QUERY(world, &sp_wind_zone_component); sp_query_next(&q);) {
        const sp_wind_zone *wind = q.items[0];
        field f = empty_field(world, q.entity, wind->half_size);
        f.drive = sp_vec3_scale(sp_quat_rotate(f.region.rotation, sp_vec3_normalize(wind->direction)), wind->strength);
        sp_array_push(fields, f);
    }
    for (sp_query q = SP_QUERY(world, &sp_buoyancy_volume_component); sp_query_next(&q);) {
        const sp_buoyancy_volume *water = q.items[0];
        field f = empty_field(world, q.entity, water->half_size);
        f.is_water = true;
        f.drive = sp_quat_rotate(f.region.rotation, water->flow);
        f.density = water->density;
        f.linear_drag = water->linear_drag;
        f.angular_drag = water->angular_drag;
        sp_array_push(fields, f);
    }
}

static bool same_field(const field *a, const field *b)
{
    return sp_vec3_equal(a->region.centre, b->region.centre) &&
           sp_vec3_equal(a->region.half_size, b->region.half_size) &&
           sp_quat_equal(a->region.rotation, b->region.rotation) && a->is_water == b->is_water &&
           sp_vec3_equal(a->drive, b->drive) && a->density == b->density && a->linear_drag == b->linear_drag;
}

/// Wakes what is in each of `fields` that `others` does not have in the same place.
static void wake_changed(sp_world *world, const field_list *fields, const field_list *others)
{
    for (size_t i = 0; i < fields->count; i++) {
        if (i >= others->count || !same_field(&fields->items[i], &others->items[i])) {
            sp_physics_wake_within(world, fields->items[i].region.centre, fields->items[i].reach);
        }
    }
}

/// The torque that takes `rate` of the body's spin each second.
static sp_vec3 spin_drag(const sp_world *world, sp_entity entity, const sp_motion *motion, double rate)
{
    sp_quat turn = sp_transform_world_pose(world, entity).rotation;
    sp_vec3 spin = sp_quat_rotate(sp_quat_inverse(turn), motion->angular_velocity);
    sp_vec3 lightness = motion->inverse_inertia;
    sp_vec3 momentum = {spin.x / lightness.x, spin.y / lightness.y, spin.z / lightness.z};
    return sp_vec3_scale(sp_quat_rotate(turn, momentum), -rate);
}

static void float_body(sp_world *world, sp_entity entity, const sp_motion *motion, const field *water, double dt)
{
    sp_immersion below = sp_physics_immersion(world, entity, sp_region_top(&water->region));
    if (below.volume <= 0 || below.whole_volume <= 0) {
        return;
    }
    const sp_rigid_body *body = sp_get(world, entity, &sp_rigid_body_component);
    double mass = 1 / motion->inverse_mass;
    double displaced = below.volume * fmin(water->density, MOST_LIFT * mass / below.whole_volume);
    sp_vec3 lift = {0, body->use_gravity ? -sp_physics_settings_of(world)->gravity_y * displaced : 0, 0};
    sp_vec3 righting = sp_vec3_cross(sp_vec3_sub(below.centre, motion->centre), lift);

    double linear_rate = fmin(water->linear_drag * displaced / mass, MOST_DRAG / dt);
    double angular_rate = fmin(water->angular_drag * displaced / mass, MOST_DRAG / dt);
    sp_physics_push(world, entity,
                    sp_vec3_add_scaled(lift, sp_vec3_sub(water->drive, motion->velocity), mass * linear_rate));
    sp_physics_twist(world, entity, sp_vec3_add(righting, spin_drag(world, entity, motion, angular_rate)));
}

/// A body may float with its centre above the surface.
static bool is_over_or_in(const field *water, sp_vec3 centre)
{
    centre.y = fmin(centre.y, sp_region_top(&water->region) - water->region.half_size.y / 1000);
    return sp_region_holds(&water->region, centre);
}

static void apply_fields(sp_world *world, sp_entity entity, const field_list *fields, double dt)
{
    sp_motion motion;
    if (sp_has(world, entity, &sp_walker_component) || !sp_physics_motion(world, entity, &motion)) {
        return;
    }
    const field *water = NULL;
    SP_EACH (const field, f, fields) {
        if (fabs(motion.centre.x - f->region.centre.x) > f->reach.x ||
            fabs(motion.centre.z - f->region.centre.z) > f->reach.z) {
            continue;
        }
        if (!f->is_water && sp_region_holds(&f->region, motion.centre)) {
            sp_physics_push(world, entity, f->drive);
        }
        if (f->is_water && is_over_or_in(f, motion.centre) &&
            (!water || sp_region_top(&f->region) > sp_region_top(&water->region))) {
            water = f;
        }
    }
    if (water) {
        float_body(world, entity, &motion, water, dt);
    }
}

void sp_force_fields_update(sp_world *world, const sp_tick *tick)
{
    if (tick->dt <= 0) {
        return;
    }
    sp_explosions_update(world, tick->dt);
    field_history *history = sp_resource_modify(world, &history_resource);
    field_list spare = history->before;
    history->before = history->now;
    history->now = spare;
    list_fields(world, &history->now);
    wake_changed(world, &history->now, &history->before);
    wake_changed(world, &history->before, &history->now);
    for (size_t i = 0; history->now.count > 0 && i < sp_physics_awake_count(world); i++) {
        apply_fields(world, sp_physics_awake_entity(world, i), &history->now, tick->dt);
    }
}
