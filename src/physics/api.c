// The public calls: they check their arguments, and sync first.
#include <sprawl/physics.h>

#include "physics/mirror.h"
#include "physics/phantoms.h"
#include "scene/transform.h"

#define STRONGEST 1e12
#define FASTEST_MOTOR 1000

static bool check_number(double value, double low, double high, const char *name, sp_error *err)
{
    return (value >= low && value <= high) ||
           sp_fail(err, SP_ERR_RANGE, "%s is %g; it must be from %g to %g", name, value, low, high);
}

static bool check_vector(sp_vec3 v, double low, double high, const char *name, sp_error *err)
{
    return check_number(v.x, low, high, name, err) && check_number(v.y, low, high, name, err) &&
           check_number(v.z, low, high, name, err);
}

static bool check_point(sp_vec3 point, const char *name, sp_error *err)
{
    return check_vector(point, -SP_WORLD_LIMIT, SP_WORLD_LIMIT, name, err);
}

static bool check_radius(double radius, sp_error *err)
{
    return check_number(radius, SP_SMALLEST_HALF_SIZE, SP_LARGEST_HALF_SIZE, "radius", err);
}

static bool check_half_size(sp_vec3 half_size, sp_error *err)
{
    return check_vector(half_size, SP_SMALLEST_HALF_SIZE, SP_LARGEST_HALF_SIZE, "the half size", err);
}

static bool check_alive(const sp_world *world, sp_entity entity, sp_error *err)
{
    return sp_world_is_alive(world, entity) || sp_fail(err, SP_ERR_NOT_FOUND, "the entity no longer exists");
}

static sp_shape ball(double radius)
{
    return (sp_shape){SP_SHAPE_SPHERE, {radius, radius, radius}};
}

static sp_filter filter_of(sp_physics_ignore ignore)
{
    return (sp_filter){.ignore = ignore.entity, .ignore_layers = ignore.layers};
}

/// `shape` is NULL for a ray.
static bool cast(sp_world *world, const sp_shape *shape, sp_vec3 from, sp_vec3 to, sp_physics_ignore ignore,
                 sp_physics_hit *hit, sp_error *err)
{
    if (!check_point(from, "from", err) || !check_point(to, "to", err)) {
        return false;
    }
    sp_physics_sync(world, NULL);
    sp_hit found = {.fraction = 1, .point = to};
    if (shape) {
        sp_physics_sweep(world, *shape, from, to, filter_of(ignore), &found);
    } else {
        sp_physics_ray(world, from, to, filter_of(ignore), &found);
    }
    sp_phantoms_sweep(world, shape ? *shape : ball(0), from, to, filter_of(ignore), &found);
    *hit = (sp_physics_hit){found.entity, found.point, found.normal, found.fraction * sp_vec3_distance(from, to)};
    return true;
}

bool sp_physics_raycast(sp_world *world, sp_vec3 from, sp_vec3 to, sp_physics_ignore ignore, sp_physics_hit *hit,
                        sp_error *err)
{
    return cast(world, NULL, from, to, ignore, hit, err);
}

bool sp_physics_sweep_sphere(sp_world *world, sp_vec3 from, sp_vec3 to, double radius, sp_physics_ignore ignore,
                             sp_physics_hit *hit, sp_error *err)
{
    sp_shape shape = ball(radius);
    return check_radius(radius, err) && cast(world, &shape, from, to, ignore, hit, err);
}

bool sp_physics_sweep_box(sp_world *world, sp_vec3 from, sp_vec3 to, sp_vec3 half_size, sp_physics_ignore ignore,
                          sp_physics_hit *hit, sp_error *err)
{
    return check_half_size(half_size, err) &&
           cast(world, &(sp_shape){SP_SHAPE_BOX, half_size}, from, to, ignore, hit, err);
}

bool sp_physics_sweep_capsule(sp_world *world, sp_vec3 from, sp_vec3 to, double radius, double height,
                              sp_physics_ignore ignore, sp_physics_hit *hit, sp_error *err)
{
    sp_shape shape = {SP_SHAPE_CAPSULE, {radius, radius + height / 2, radius}};
    return check_radius(radius, err) && check_number(height, 0, SP_LARGEST_HALF_SIZE, "height", err) &&
           cast(world, &shape, from, to, ignore, hit, err);
}

static bool overlap(sp_world *world, sp_shape shape, sp_vec3 centre, sp_physics_ignore ignore, sp_entity *found,
                    size_t capacity, size_t *count, sp_error *err)
{
    if (!check_point(centre, "centre", err)) {
        return false;
    }
    sp_physics_sync(world, NULL);
    sp_entities all = {0};
    sp_phantoms_list_overlaps(world, shape, centre, filter_of(ignore), &all);
    sp_physics_list_overlaps(world, shape, centre, filter_of(ignore), &all);
    for (size_t i = 0; i < all.count && i < capacity; i++) {
        found[i] = all.items[i];
    }
    *count = all.count;
    sp_array_deinit(&all);
    return true;
}

bool sp_physics_overlap_sphere(sp_world *world, sp_vec3 centre, double radius, sp_physics_ignore ignore,
                               sp_entity *found, size_t capacity, size_t *count, sp_error *err)
{
    return check_radius(radius, err) && overlap(world, ball(radius), centre, ignore, found, capacity, count, err);
}

bool sp_physics_overlap_box(sp_world *world, sp_vec3 centre, sp_vec3 half_size, sp_physics_ignore ignore,
                            sp_entity *found, size_t capacity, size_t *count, sp_error *err)
{
    return check_half_size(half_size, err) &&
           overlap(world, (sp_shape){SP_SHAPE_BOX, half_size}, centre, ignore, found, capacity, count, err);
}

/// Checks a push, and finds the centre of the body. A part stands for the body that it belongs to.
static bool aim(sp_world *world, sp_entity *entity, sp_vec3 push, const sp_vec3 *point, sp_vec3 *centre, sp_error *err)
{
    if (!check_alive(world, *entity, err) || !check_vector(push, -STRONGEST, STRONGEST, "the push", err) ||
        (point && !check_point(*point, "point", err))) {
        return false;
    }
    sp_physics_sync(world, NULL);
    const sp_mirror_slot *slot = sp_mirror_slot_of(sp_resource_get(world, &sp_mirror_resource), *entity);
    *entity = slot && !sp_entity_is_null(slot->owner) ? slot->owner : *entity;
    sp_motion motion;
    if (!sp_physics_motion(world, *entity, &motion)) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "\"%s\" has no body; give it a RigidBody", sp_node_tag(world, *entity));
    }
    *centre = motion.centre;
    return true;
}

bool sp_physics_add_force(sp_world *world, sp_entity entity, sp_vec3 force, const sp_vec3 *point, sp_error *err)
{
    sp_vec3 centre;
    if (!aim(world, &entity, force, point, &centre, err)) {
        return false;
    }
    sp_physics_force(world, entity, force, point ? *point : centre);
    return true;
}

bool sp_physics_add_impulse(sp_world *world, sp_entity entity, sp_vec3 impulse, const sp_vec3 *point, sp_error *err)
{
    sp_vec3 centre;
    if (!aim(world, &entity, impulse, point, &centre, err)) {
        return false;
    }
    sp_physics_impulse(world, entity, impulse, point ? *point : centre);
    return true;
}

bool sp_physics_add_torque(sp_world *world, sp_entity entity, sp_vec3 torque, sp_error *err)
{
    sp_vec3 centre;
    if (!aim(world, &entity, torque, NULL, &centre, err)) {
        return false;
    }
    sp_physics_wake(world, entity);
    sp_physics_twist(world, entity, torque);
    return true;
}

/// The joint, for writing; NULL on failure.
static void *motor_of(sp_world *world, sp_entity entity, const sp_component *component, double velocity,
                      double strength, sp_error *err)
{
    if (!check_alive(world, entity, err) || !check_number(velocity, -FASTEST_MOTOR, FASTEST_MOTOR, "velocity", err) ||
        !check_number(strength, 0, STRONGEST, "the motor's strength", err)) {
        return NULL;
    }
    void *joint = sp_modify(world, entity, component);
    if (!joint) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "\"%s\" has no %s", sp_node_tag(world, entity), component->type.name);
    }
    return joint;
}

bool sp_joint_set_hinge_motor(sp_world *world, sp_entity entity, double velocity, double impulse, sp_error *err)
{
    sp_hinge_joint *hinge = motor_of(world, entity, &sp_hinge_joint_component, velocity, impulse, err);
    if (hinge) {
        hinge->use_motor = true;
        hinge->motor_velocity = velocity;
        hinge->max_motor_impulse = impulse;
    }
    return hinge != NULL;
}

bool sp_joint_set_slider_motor(sp_world *world, sp_entity entity, double velocity, double force, sp_error *err)
{
    sp_slider_joint *slider = motor_of(world, entity, &sp_slider_joint_component, velocity, force, err);
    if (slider) {
        slider->use_motor = true;
        slider->motor_velocity = velocity;
        slider->max_motor_force = force;
    }
    return slider != NULL;
}

bool sp_joint_break_joint(sp_world *world, sp_entity entity, sp_error *err)
{
    for (sp_joint_kind kind = 0; kind < SP_JOINT_KIND_COUNT; kind++) {
        sp_joint_break_kind(world, entity, kind);
    }
    return check_alive(world, entity, err);
}
