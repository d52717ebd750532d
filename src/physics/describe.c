#include "physics/describe.h"

#include "physics/parts.h"
#include "scene/placement.h"
#include "scene/transform.h"

#define LEAST_MASS 1e-3

/// A collider with no RigidBody leaves friction and bounce to whatever touches it.
static const sp_rigid_body plain_surface = {.friction = 10};

/// What gives a RigidBody with no solid collider its inertia.
static const sp_box_collider no_collider = {.half_size = {0.5, 0.5, 0.5}};

const sp_component *const sp_collider_components[SP_COLLIDER_KIND_COUNT] = {
    &sp_box_collider_component,
    &sp_sphere_collider_component,
    &sp_capsule_collider_component,
    &sp_mesh_collider_component,
};

bool sp_has_collider(const sp_world *world, sp_entity entity)
{
    for (size_t i = 0; i < SP_COLLIDER_KIND_COUNT; i++) {
        if (sp_has(world, entity, sp_collider_components[i])) {
            return true;
        }
    }
    return false;
}

static sp_body_kind kind_of(const sp_world *world, sp_entity entity)
{
    if (sp_has(world, entity, &sp_walker_component)) {
        return SP_BODY_WALKER;
    }
    const sp_rigid_body *rigid = sp_get(world, entity, &sp_rigid_body_component);
    if (rigid && rigid->is_kinematic) {
        return SP_BODY_KINEMATIC;
    }
    return rigid && rigid->mass > 0 ? SP_BODY_DYNAMIC : SP_BODY_STATIC;
}

sp_entity sp_carrier_of(const sp_world *world, sp_entity entity)
{
    if (kind_of(world, entity) & (SP_BODY_DYNAMIC | SP_BODY_WALKER)) {
        return entity;
    }
    for (const sp_node *node = sp_node_of(world, entity); node; node = sp_node_of(world, node->parent)) {
        if (kind_of(world, node->parent) != SP_BODY_STATIC) {
            return node->parent;
        }
    }
    return entity;
}

sp_entity sp_owner_of(const sp_world *world, sp_entity entity)
{
    sp_entity carrier = kind_of(world, entity) == SP_BODY_STATIC ? sp_carrier_of(world, entity) : SP_NO_ENTITY;
    return kind_of(world, carrier) == SP_BODY_DYNAMIC ? carrier : SP_NO_ENTITY;
}

static bool describe_entity(const sp_world *world, sp_entity entity, sp_body_record *record)
{
    const sp_placement *placement = sp_get(world, entity, &sp_placement_component);
    if (!placement || sp_has(world, entity, &sp_dormant_component) || !sp_vec3_is_finite(placement->pose.position) ||
        !sp_vec3_is_finite(placement->pose.scale)) {
        return false;
    }
    record->id = sp_node_id(world, entity);
    record->pose = placement->pose;
    record->parts.count = 0;
    record->form = (sp_bullet_form){
        .entity = entity, .carrier = sp_carrier_of(world, entity), .kind = kind_of(world, entity), .layer = 1};
    if (!sp_entity_equal(record->form.carrier, entity)) {
        record->form.kind = SP_BODY_KINEMATIC;
    }
    record->form.slight = sp_has(world, entity, &sp_slight_component);
    const sp_collision_layer *layers = sp_get(world, entity, &sp_collision_layer_component);
    if (layers) {
        record->form.layer = 1U << layers->layer;
        SP_EACH (const int, layer, &layers->ignores) {
            record->form.ignored_layers |= 1U << *layer;
        }
    }
    return true;
}

/// The body's own frame, with the entity's scale.
static sp_pose own_pose(const sp_body_record *record)
{
    return (sp_pose){{0, 0, 0}, SP_QUAT_IDENTITY, record->pose.scale};
}

/// The poses come from local transforms alone, so they are the same to the last bit wherever the body goes.
static void add_descendants(sp_world *world, sp_entity parent, const sp_pose *parent_pose, sp_parts *parts)
{
    const sp_node *node = sp_node_of(world, parent);
    for (sp_entity child = node ? node->first_child : SP_NO_ENTITY; !sp_entity_is_null(child);
         child = sp_node_of(world, child)->next_sibling) {
        const sp_transform *transform = sp_get(world, child, &sp_transform_component);
        if (transform && kind_of(world, child) == SP_BODY_STATIC) {
            sp_pose pose = sp_pose_combine(parent_pose, &transform->local);
            sp_parts_add(world, child, &pose, SP_PARTS_DYNAMIC, parts);
            add_descendants(world, child, &pose, parts);
        }
    }
}

static void settle_parts(sp_body_record *record)
{
    record->offset = sp_parts_centre(&record->parts);
    const sp_bullet_part *first = record->parts.items;
    bool is_plain =
        record->parts.count == 1 && !first->mesh && sp_quat_equal(sp_frame_rotation(&first->frame), SP_QUAT_IDENTITY);
    record->form.shape = is_plain ? first->shape : (sp_shape){.kind = SP_SHAPE_COMPLEX};
}

static void add_walker(const sp_walker *walker, sp_body_record *record)
{
    double half_height = fmax((walker->top - walker->bottom) / 2, walker->radius);
    sp_shape capsule = {SP_SHAPE_CAPSULE, {walker->radius, half_height, walker->radius}};
    sp_parts_add_solid(&record->parts, capsule, (sp_vec3){0, walker->bottom + half_height, 0}, SP_QUAT_IDENTITY);
    record->form.legs = fmax(walker->bottom, 0);
}

/// Whether it is a walker that has no body for now, as in a car's seat, or is carried by one.
static bool is_put_away(const sp_world *world, sp_entity entity)
{
    sp_entity carrier = sp_carrier_of(world, entity);
    while (!sp_entity_equal(carrier, entity)) {
        entity = carrier;
        carrier = sp_carrier_of(world, entity);
    }
    const sp_walker *walker = sp_get(world, carrier, &sp_walker_component);
    return walker && !walker->enabled;
}

bool sp_describe_solid(sp_world *world, sp_entity entity, bool is_anchor, sp_body_record *record)
{
    const sp_walker *walker = sp_get(world, entity, &sp_walker_component);
    if (is_put_away(world, entity) || !describe_entity(world, entity, record)) {
        return false;
    }
    sp_pose pose = own_pose(record);
    if (walker) {
        add_walker(walker, record);
    } else if (record->form.kind == SP_BODY_DYNAMIC) {
        sp_parts_add(world, entity, &pose, SP_PARTS_DYNAMIC, &record->parts);
        add_descendants(world, entity, &pose, &record->parts);
    } else {
        sp_parts_add(world, entity, &pose, SP_PARTS_STILL, &record->parts);
    }
    record->form.solid = record->parts.count > 0;
    if (!record->form.solid) {
        if (!is_anchor && !sp_has(world, entity, &sp_rigid_body_component)) {
            return false;
        }
        sp_shape box = {SP_SHAPE_BOX, sp_box_collider_scaled(&no_collider, pose.scale).half_size};
        sp_parts_add_solid(&record->parts, box, pose.position, pose.rotation);
    }
    settle_parts(record);
    return true;
}

bool sp_describe_trigger(sp_world *world, sp_entity entity, sp_body_record *record)
{
    if (!sp_has_collider(world, entity) || !describe_entity(world, entity, record)) {
        return false;
    }
    sp_pose pose = own_pose(record);
    sp_parts_add(world, entity, &pose, SP_PARTS_TRIGGER, &record->parts);
    if (record->parts.count == 0) {
        return false;
    }
    record->form.kind = SP_BODY_STATIC;
    record->form.senses = true;
    settle_parts(record);
    return true;
}

bool sp_same_description(const sp_body_record *a, const sp_body_record *b)
{
    return sp_entity_equal(a->form.carrier, b->form.carrier) && a->form.kind == b->form.kind &&
           a->form.solid == b->form.solid && a->form.slight == b->form.slight && a->form.layer == b->form.layer &&
           a->form.ignored_layers == b->form.ignored_layers && sp_vec3_equal(a->offset, b->offset) &&
           sp_parts_equal(&a->parts, &b->parts);
}

static sp_vec3 freedom(sp_axis_locks locks)
{
    return (sp_vec3){!locks.x, !locks.y, !locks.z};
}

void sp_tune_body(const sp_world *world, const sp_body_record *record)
{
    const sp_walker *walker = sp_get(world, record->form.entity, &sp_walker_component);
    const sp_rigid_body *rigid = sp_get(world, record->form.entity, &sp_rigid_body_component);
    const sp_surface *surface = sp_get(world, record->form.entity, &sp_surface_component);
    sp_rigid_body fields = rigid ? *rigid : plain_surface;
    if (walker) {
        fields = (sp_rigid_body){.mass = walker->mass, .velocity = walker->velocity};
        fields.freeze_rotation = (sp_axis_locks){true, true, true};
    }
    sp_bullet_tuning tuning = {
        .friction = fields.friction,
        .restitution = fields.restitution,
        .grip = surface ? surface->grip : 1,
        .mass = fmax(fields.mass, LEAST_MASS),
        .falls = fields.use_gravity,
        .step_height = fields.max_step_height,
        .linear_damping = fields.linear_damping,
        .angular_damping = fields.angular_damping,
        .linear_freedom = freedom(fields.freeze_position),
        .angular_freedom = freedom(fields.freeze_rotation),
    };
    sp_bullet_body_tune(record->body, &tuning);
    if (record->form.kind & (SP_BODY_DYNAMIC | SP_BODY_WALKER)) {
        sp_bullet_body_set_velocity(record->body, fields.velocity, fields.angular_velocity);
    }
}
