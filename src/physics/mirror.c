// From components to bodies.
#include "physics/mirror.h"

#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"

#include <assert.h>

#define LEAST_MASS 1e-3

/// A collider with no RigidBody leaves friction and bounce to whatever touches it.
static const sp_rigid_body plain_surface = {.friction = 10};

/// What gives a RigidBody with no collider its inertia.
static const sp_box_collider no_collider = {.half_size = {0.5, 0.5, 0.5}, .is_trigger = true};

static void deinit_mirror(void *resource)
{
    sp_mirror *mirror = resource;
    SP_EACH (sp_body_record, record, &mirror->records) {
        if (record->body) {
            sp_bullet_body_destroy(mirror->bullet, record->body);
        }
    }
    sp_array_deinit(&mirror->records);
    sp_bullet_destroy(mirror->bullet);
}

static const sp_mirror empty_mirror = {0};

const sp_resource sp_mirror_resource = {
    .type = {.size = sizeof(sp_mirror), .defaults = &empty_mirror},
    .deinit = deinit_mirror,
};

sp_body_record *sp_mirror_find(const sp_mirror *mirror, sp_entity entity)
{
    sp_body_record *record = entity.index < mirror->records.count ? &mirror->records.items[entity.index] : NULL;
    return record && record->body && sp_entity_equal(record->form.entity, entity) ? record : NULL;
}

sp_bullet_frame sp_mirror_frame(const sp_body_record *record)
{
    sp_quat turn = record->form.kind == SP_BODY_WALKER ? SP_QUAT_IDENTITY : record->pose.rotation;
    sp_vec3 centre = sp_vec3_add(record->pose.position, sp_quat_rotate(turn, record->offset));
    return (sp_bullet_frame){sp_vec3_limit(centre, 2 * SP_WORLD_LIMIT), turn.x, turn.y, turn.z, turn.w};
}

static sp_body_kind kind_of(const sp_rigid_body *rigid)
{
    if (rigid && rigid->is_kinematic) {
        return SP_BODY_KINEMATIC;
    }
    return rigid && rigid->mass > 0 ? SP_BODY_DYNAMIC : SP_BODY_STATIC;
}

/// The nearest ancestor that is a moving body, or the null entity.
static sp_entity moving_ancestor(const sp_world *world, sp_entity entity)
{
    for (const sp_node *node = sp_node_of(world, entity); node; node = sp_node_of(world, node->parent)) {
        if (sp_has(world, node->parent, &sp_walker_component) ||
            kind_of(sp_get(world, node->parent, &sp_rigid_body_component)) != SP_BODY_STATIC) {
            return node->parent;
        }
    }
    return SP_NO_ENTITY;
}

static void describe_walker(const sp_walker *walker, sp_body_record *record)
{
    double half_height = fmax((walker->top - walker->bottom) / 2, walker->radius);
    record->form.kind = SP_BODY_WALKER;
    record->form.shape = (sp_shape){SP_SHAPE_CAPSULE, {walker->radius, half_height, walker->radius}};
    record->form.solid = true;
    record->offset = (sp_vec3){0, walker->bottom + half_height, 0};
}

static void describe_box(const sp_world *world, const sp_box_collider *box, const sp_rigid_body *rigid,
                         sp_body_record *record)
{
    sp_box_collider scaled = sp_box_collider_scaled(box, record->pose.scale);
    record->form.kind = kind_of(rigid);
    record->form.shape = (sp_shape){SP_SHAPE_BOX, scaled.half_size};
    record->form.solid = !box->is_trigger;
    record->offset = scaled.offset;
    sp_entity carrier =
        record->form.kind == SP_BODY_DYNAMIC ? SP_NO_ENTITY : moving_ancestor(world, record->form.entity);
    if (!sp_entity_is_null(carrier)) {
        record->form.kind = SP_BODY_KINEMATIC;
        record->form.carrier = carrier;
    }
}

/// Fills in all but the body itself. False if the entity should have none.
static bool describe(const sp_world *world, sp_entity entity, sp_body_record *record)
{
    const sp_walker *walker = sp_get(world, entity, &sp_walker_component);
    const sp_rigid_body *rigid = sp_get(world, entity, &sp_rigid_body_component);
    const sp_box_collider *box = sp_get(world, entity, &sp_box_collider_component);
    bool wanted = walker ? walker->enabled : box || rigid;
    const sp_placement *placement = wanted ? sp_get(world, entity, &sp_placement_component) : NULL;
    if (!placement || !sp_vec3_is_finite(placement->pose.position) || !sp_vec3_is_finite(placement->pose.scale)) {
        return false;
    }
    *record = (sp_body_record){.form = {.entity = entity, .carrier = entity, .layer = 1}, .pose = placement->pose};
    if (walker) {
        describe_walker(walker, record);
    } else {
        describe_box(world, box ? box : &no_collider, rigid, record);
    }
    return true;
}

static bool same_form(const sp_bullet_form *a, const sp_bullet_form *b)
{
    return sp_entity_equal(a->entity, b->entity) && sp_entity_equal(a->carrier, b->carrier) && a->kind == b->kind &&
           a->solid == b->solid && a->shape.kind == b->shape.kind &&
           sp_vec3_equal(a->shape.half_size, b->shape.half_size);
}

static sp_vec3 freedom(sp_axis_locks locks)
{
    return (sp_vec3){!locks.x, !locks.y, !locks.z};
}

static void tune(const sp_world *world, sp_mirror *mirror, const sp_body_record *record)
{
    const sp_walker *walker = sp_get(world, record->form.entity, &sp_walker_component);
    const sp_rigid_body *rigid = sp_get(world, record->form.entity, &sp_rigid_body_component);
    sp_rigid_body fields = rigid ? *rigid : plain_surface;
    if (walker) {
        fields = (sp_rigid_body){.mass = walker->mass, .velocity = walker->velocity};
        fields.freeze_rotation = (sp_axis_locks){true, true, true};
    }
    const sp_surface *surface = sp_get(world, record->form.entity, &sp_surface_component);
    sp_bullet_tuning tuning = {
        .grip = surface ? surface->grip : 1,
        .friction = fields.friction,
        .restitution = fields.restitution,
        .mass = fmax(fields.mass, LEAST_MASS),
        .falls = fields.use_gravity,
        .linear_damping = fields.linear_damping,
        .angular_damping = fields.angular_damping,
        .linear_freedom = freedom(fields.freeze_position),
        .angular_freedom = freedom(fields.freeze_rotation),
    };
    sp_bullet_body_tune(record->body, &tuning);
    if (record->form.kind & (SP_BODY_DYNAMIC | SP_BODY_WALKER)) {
        sp_bullet_body_set_velocity(record->body, fields.velocity, fields.angular_velocity);
        sp_bullet_body_wake(mirror->bullet, record->body);
    }
}

static sp_body_record *make_record(sp_mirror *mirror, uint32_t index)
{
    if (index >= mirror->records.count) {
        sp_array_resize(&mirror->records, (size_t)index + 1);
    }
    assert(mirror->records.items);
    return &mirror->records.items[index];
}

static void create_body(const sp_world *world, sp_mirror *mirror, const sp_body_record *wanted)
{
    if (!mirror->bullet) {
        mirror->bullet = sp_bullet_create();
    }
    sp_body_record *record = make_record(mirror, wanted->form.entity.index);
    sp_bullet_frame frame = sp_mirror_frame(wanted);
    *record = *wanted;
    record->body = sp_bullet_body_create(mirror->bullet, &wanted->form, &frame);
    tune(world, mirror, record);
}

static void move_body(sp_mirror *mirror, sp_body_record *record, const sp_body_record *wanted, double dt)
{
    record->pose = wanted->pose;
    record->offset = wanted->offset;
    sp_bullet_frame frame = sp_mirror_frame(record);
    if (record->form.kind == SP_BODY_KINEMATIC && dt > 0) {
        sp_bullet_body_glide(mirror->bullet, record->body, &frame, dt);
    } else {
        sp_bullet_body_place(mirror->bullet, record->body, &frame);
        sp_bullet_body_wake(mirror->bullet, record->body);
    }
}

/// Returns whether the entity's index gained, lost or changed its body.
static bool sync_entity(const sp_world *world, sp_mirror *mirror, sp_entity entity, double dt)
{
    sp_body_record *record = entity.index < mirror->records.count ? &mirror->records.items[entity.index] : NULL;
    sp_body_record wanted;
    bool needs_body = describe(world, entity, &wanted);
    bool had_body = record && record->body;
    if (had_body && needs_body && same_form(&record->form, &wanted.form)) {
        if (!sp_pose_equal(&record->pose, &wanted.pose) || !sp_vec3_equal(record->offset, wanted.offset)) {
            move_body(mirror, record, &wanted, dt);
        }
        return false;
    }
    if (had_body) {
        sp_bullet_body_destroy(mirror->bullet, record->body);
        record->body = NULL;
    }
    if (needs_body) {
        create_body(world, mirror, &wanted);
    }
    return had_body || needs_body;
}

static void follow_shapes(const sp_world *world, sp_mirror *mirror, const sp_component *component,
                          sp_change_cursor *cursor, double dt)
{
    for (sp_entity entity; sp_changes_next(world, component, cursor, &entity);) {
        sync_entity(world, mirror, entity, dt);
    }
}

static void follow_bodies(const sp_world *world, sp_mirror *mirror, const sp_component *component,
                          sp_change_cursor *cursor, double dt)
{
    for (sp_entity entity; sp_changes_next(world, component, cursor, &entity);) {
        if (sync_entity(world, mirror, entity, dt)) {
            // The colliders below it may have gained or lost their carrier.
            for (sp_entity e = entity; !sp_entity_is_null(e = sp_node_next(world, entity, e));) {
                sync_entity(world, mirror, e, dt);
            }
            continue;
        }
        const sp_body_record *record = sp_mirror_find(mirror, entity);
        if (record) {
            tune(world, mirror, record);
        }
    }
}

static void follow_gravity(const sp_world *world, sp_mirror *mirror)
{
    double gravity_y = sp_physics_settings_of(world)->gravity_y;
    if (gravity_y == mirror->gravity_y) {
        return;
    }
    mirror->gravity_y = gravity_y;
    SP_EACH (sp_body_record, record, &mirror->records) {
        if (record->body) {
            sp_bullet_body_wake(mirror->bullet, record->body);
        }
    }
}

void sp_physics_sync(sp_world *world, const sp_tick *tick)
{
    sp_placement_update(world, tick);
    sp_mirror *mirror = sp_resource_modify(world, &sp_mirror_resource);
    double dt = tick ? tick->dt : 0;
    follow_bodies(world, mirror, &sp_rigid_body_component, &mirror->rigid_bodies, dt);
    follow_bodies(world, mirror, &sp_walker_component, &mirror->walkers, dt);
    follow_shapes(world, mirror, &sp_box_collider_component, &mirror->boxes, dt);
    follow_shapes(world, mirror, &sp_placement_component, &mirror->placements, dt);
    follow_gravity(world, mirror);
}
