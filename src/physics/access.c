// What gameplay asks of the physics world, and does to it, between steps.
#include "physics/mirror.h"

static const sp_mirror *mirror_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_mirror_resource);
}

static bool is_a_way(sp_vec3 from, sp_vec3 to)
{
    double length = sp_vec3_distance(from, to);
    return isfinite(length) && length > 1e-9;
}

static bool is_a_solid(sp_shape shape)
{
    sp_vec3 size = shape.half_size;
    return sp_vec3_is_finite(size) && size.x > 0 && (shape.kind != SP_SHAPE_BOX || (size.y > 0 && size.z > 0));
}

bool sp_physics_ray(const sp_world *world, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit)
{
    sp_bullet *bullet = mirror_of(world)->bullet;
    return bullet && is_a_way(from, to) && sp_bullet_ray(bullet, from, to, filter, hit);
}

bool sp_physics_sweep(const sp_world *world, sp_shape shape, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit)
{
    sp_bullet *bullet = mirror_of(world)->bullet;
    return bullet && is_a_solid(shape) && is_a_way(from, to) && sp_bullet_sweep(bullet, &shape, from, to, filter, hit);
}

bool sp_physics_overlaps(const sp_world *world, sp_shape shape, sp_vec3 centre, sp_filter filter)
{
    sp_bullet *bullet = mirror_of(world)->bullet;
    return bullet && is_a_solid(shape) && sp_vec3_is_finite(centre) &&
           sp_bullet_overlaps(bullet, &shape, centre, filter);
}

static void append_entity(void *list, sp_entity entity)
{
    sp_array_push((sp_entities *)list, entity);
}

void sp_physics_list_overlaps(const sp_world *world, sp_shape shape, sp_vec3 centre, sp_filter filter,
                              sp_entities *found)
{
    sp_bullet *bullet = mirror_of(world)->bullet;
    if (bullet && is_a_solid(shape) && sp_vec3_is_finite(centre)) {
        sp_bullet_each_overlap(bullet, &shape, centre, filter, append_entity, found);
        sp_node_sort(world, found);
    }
}

double sp_physics_distance(const sp_world *world, sp_entity entity, sp_vec3 point)
{
    const sp_body_record *record = sp_mirror_find(mirror_of(world), entity);
    return record && sp_vec3_is_finite(point) ? sp_bullet_body_distance(record->body, point) : INFINITY;
}

size_t sp_physics_awake_count(const sp_world *world)
{
    const sp_bullet *bullet = mirror_of(world)->bullet;
    return bullet ? sp_bullet_awake_count(bullet) : 0;
}

sp_entity sp_physics_awake_entity(const sp_world *world, size_t index)
{
    return sp_bullet_awake_entity(mirror_of(world)->bullet, index);
}

void sp_physics_wake(sp_world *world, sp_entity entity)
{
    const sp_mirror *mirror = mirror_of(world);
    const sp_body_record *record = sp_mirror_find(mirror, entity);
    if (record) {
        sp_bullet_body_wake(mirror->bullet, record->body);
    }
}

void sp_physics_wake_within(sp_world *world, sp_vec3 centre, sp_vec3 half_size)
{
    sp_bullet *bullet = mirror_of(world)->bullet;
    if (bullet && sp_vec3_is_finite(centre) && sp_vec3_is_finite(half_size)) {
        sp_bullet_wake_within(bullet, sp_vec3_sub(centre, half_size), sp_vec3_add(centre, half_size));
    }
}

sp_immersion sp_physics_immersion(const sp_world *world, sp_entity entity, double surface_y)
{
    const sp_body_record *record = sp_mirror_find(mirror_of(world), entity);
    return record && record->form.solid ? sp_bullet_body_immersion(record->body, surface_y) : (sp_immersion){0};
}

bool sp_physics_motion(const sp_world *world, sp_entity entity, sp_motion *motion)
{
    const sp_body_record *record = sp_mirror_find(mirror_of(world), entity);
    if (record) {
        *motion = sp_bullet_body_motion(record->body);
    }
    return record != NULL;
}

void sp_physics_support(sp_world *world, sp_entity entity, sp_vec3 force, sp_vec3 torque)
{
    sp_body_record *record = sp_mirror_find(mirror_of(world), entity);
    if (record && sp_vec3_is_finite(force) && sp_vec3_is_finite(torque)) {
        sp_bullet_body_push(record->body, force, torque);
        record->supported = true;
    }
}

void sp_physics_stand_on(sp_world *world, sp_entity entity, sp_vec3 point)
{
    sp_body_record *record = sp_mirror_find(mirror_of(world), entity);
    if (record && sp_vec3_is_finite(point)) {
        record->form.legs = sp_bullet_body_stand_on(record->body, point);
    }
}

void sp_physics_push(sp_world *world, sp_entity entity, sp_vec3 force)
{
    const sp_body_record *record = sp_mirror_find(mirror_of(world), entity);
    if (record && sp_vec3_is_finite(force)) {
        sp_bullet_body_push(record->body, force, (sp_vec3){0, 0, 0});
    }
}

void sp_physics_twist(sp_world *world, sp_entity entity, sp_vec3 torque)
{
    const sp_body_record *record = sp_mirror_find(mirror_of(world), entity);
    if (record && sp_vec3_is_finite(torque)) {
        sp_bullet_body_push(record->body, (sp_vec3){0, 0, 0}, torque);
    }
}

static const sp_body_record *find_pushable(const sp_world *world, sp_entity entity, sp_vec3 push, sp_vec3 point)
{
    const sp_body_record *record = sp_mirror_find(mirror_of(world), entity);
    bool pushable = record && (record->form.kind & (SP_BODY_DYNAMIC | SP_BODY_WALKER));
    return pushable && sp_vec3_is_finite(push) && sp_vec3_is_finite(point) ? record : NULL;
}

static void add_speed(sp_vec3 *speed, sp_vec3 change)
{
    *speed = sp_vec3_limit(sp_vec3_add(*speed, change), SP_SPEED_LIMIT);
}

void sp_physics_impulse(sp_world *world, sp_entity entity, sp_vec3 impulse, sp_vec3 point)
{
    const sp_body_record *record = find_pushable(world, entity, impulse, point);
    if (!record) {
        return;
    }
    sp_vec3 linear;
    sp_vec3 angular;
    sp_bullet_body_response(record->body, impulse, point, &linear, &angular);
    sp_bullet_body_wake(mirror_of(world)->bullet, record->body);
    // The components hold the velocity between steps, so it is they that must change.
    sp_walker *walker = sp_modify(world, entity, &sp_walker_component);
    sp_rigid_body *rigid = walker ? NULL : sp_modify(world, entity, &sp_rigid_body_component);
    if (walker) {
        add_speed(&walker->velocity, linear);
        sp_bullet_body_set_velocity(record->body, walker->velocity, angular);
    } else if (rigid) {
        add_speed(&rigid->velocity, linear);
        add_speed(&rigid->angular_velocity, angular);
        sp_bullet_body_set_velocity(record->body, rigid->velocity, rigid->angular_velocity);
    }
}

void sp_physics_force(sp_world *world, sp_entity entity, sp_vec3 force, sp_vec3 point)
{
    const sp_body_record *record = find_pushable(world, entity, force, point);
    if (record) {
        sp_vec3 arm = sp_vec3_sub(point, sp_bullet_body_motion(record->body).centre);
        sp_bullet_body_wake(mirror_of(world)->bullet, record->body);
        sp_bullet_body_push(record->body, force, sp_vec3_cross(arm, force));
    }
}

sp_filter sp_physics_filter_of(const sp_world *world, sp_entity entity)
{
    const sp_body_record *record = sp_mirror_find(mirror_of(world), entity);
    return (sp_filter){.ignore = entity, .ignore_layers = record ? record->form.ignored_layers : 0};
}
