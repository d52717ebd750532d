// From joint components to the bridge's joints, and back.
#include "physics/mirror.h"

#include "physics/reports.h"

typedef struct waiter {
    sp_entity entity;
    sp_joint_kind kind;
} waiter;

typedef struct joint_follower {
    sp_change_cursor cursors[SP_JOINT_KIND_COUNT];
    SP_ARRAY(waiter) waiting; ///< Joints that lack a body, and look again whenever one is made.
} joint_follower;

static void deinit_follower(void *resource)
{
    sp_array_deinit(&((joint_follower *)resource)->waiting);
}

static const sp_resource follower_resource = {.type = {.size = sizeof(joint_follower)}, .deinit = deinit_follower};

static uint64_t key_of(sp_entity entity, sp_joint_kind kind)
{
    return (uint64_t)entity.index * SP_JOINT_KIND_COUNT + kind;
}

static sp_entity entity_of(const sp_mirror *mirror, uint64_t key)
{
    return mirror->slots.items[key / SP_JOINT_KIND_COUNT].entity;
}

static sp_joint_kind kind_of(uint64_t key)
{
    return (sp_joint_kind)(key % SP_JOINT_KIND_COUNT);
}

/// Limits that are the wrong way round are swapped, so that a script may set them one at a time.
static void set_limits(sp_bullet_joint_desc *desc, bool limited, sp_vec3 a, sp_vec3 b)
{
    desc->limited = limited;
    desc->lower = (sp_vec3){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
    desc->upper = (sp_vec3){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}

static void describe_freedom(const sp_joint *joint, sp_bullet_joint_desc *desc)
{
    if (desc->kind == SP_JOINT_HINGE) {
        const sp_hinge_joint *hinge = (const sp_hinge_joint *)joint;
        set_limits(desc, hinge->use_limits, (sp_vec3){.x = sp_radians(hinge->lower_limit_deg)},
                   (sp_vec3){.x = sp_radians(hinge->upper_limit_deg)});
        desc->motor_speed = hinge->motor_velocity;
        desc->motor_force = hinge->use_motor ? hinge->max_motor_impulse * SP_TICKS_PER_SECOND : 0;
    } else if (desc->kind == SP_JOINT_BALL) {
        const sp_ball_joint *ball = (const sp_ball_joint *)joint;
        sp_vec3 most = {sp_radians(ball->twist_limit_deg), sp_radians(ball->swing_limit_deg), 0};
        set_limits(desc, ball->use_limits, sp_vec3_scale(most, -1), most);
    } else if (desc->kind == SP_JOINT_SLIDER) {
        const sp_slider_joint *slider = (const sp_slider_joint *)joint;
        set_limits(desc, slider->use_limits, (sp_vec3){.x = slider->lower_limit}, (sp_vec3){.x = slider->upper_limit});
        desc->motor_speed = slider->motor_velocity;
        desc->motor_force = slider->use_motor ? slider->max_motor_force : 0;
    } else if (desc->kind == SP_JOINT_SPRING) {
        const sp_spring_joint *spring = (const sp_spring_joint *)joint;
        set_limits(desc, spring->use_limits, spring->lower_limit, spring->upper_limit);
        desc->stiffness = spring->stiffness;
        desc->damping = spring->damping;
        desc->angular_stiffness = spring->angular_stiffness;
        desc->angular_damping = spring->angular_damping;
    }
}

static sp_quat turn_x_to(sp_vec3 axis)
{
    return axis.x < 1e-12 - 1 ? (sp_quat){0, 1, 0, 0} : sp_quat_normalize((sp_quat){0, -axis.z, axis.y, 1 + axis.x});
}

static sp_quat body_rotation(const sp_body_record *record)
{
    sp_bullet_frame frame = sp_mirror_frame(record);
    return sp_frame_rotation(&frame);
}

/// `other` is NULL for the world.
static void take_rest(sp_joint *joint, const sp_body_record *own, const sp_body_record *other)
{
    sp_quat back = other ? sp_quat_inverse(body_rotation(other)) : SP_QUAT_IDENTITY;
    sp_vec3 origin = other ? other->pose.position : (sp_vec3){0, 0, 0};
    joint->rest_position = sp_quat_rotate(back, sp_vec3_sub(own->pose.position, origin));
    joint->rest_rotation = sp_quat_normalize(sp_quat_mul(back, body_rotation(own)));
    joint->rest_body = joint->connected_body;
    joint->needs_rebuild = false;
}

static sp_bullet_joint_desc describe(const sp_joint *joint, sp_joint_kind kind, const sp_body_record *own,
                                     const sp_body_record *other)
{
    sp_vec3 anchor = sp_vec3_mul(joint->anchor, own->pose.scale);
    sp_vec3 rest_anchor = sp_vec3_add(joint->rest_position, sp_quat_rotate(joint->rest_rotation, anchor));
    sp_quat turn = turn_x_to(sp_joint_axis(joint, kind));
    sp_bullet_joint_desc desc = {
        .kind = kind,
        .own = sp_frame_make(sp_vec3_sub(anchor, own->offset), turn),
        .other = sp_frame_make(other ? sp_vec3_sub(rest_anchor, other->offset) : rest_anchor,
                               sp_quat_mul(joint->rest_rotation, turn)),
        .collides = joint->collide_connected,
        .breaking_impulse = joint->breaking_impulse,
    };
    describe_freedom(joint, &desc);
    return desc;
}

/// NULL if the joint can be built.
static const char *find_fault(const sp_mirror *mirror, sp_entity entity, sp_id other_id, sp_entity other)
{
    if (!sp_mirror_find(mirror, entity)) {
        return "the entity has no body of its own; give it a RigidBody";
    }
    if (other_id == 0) {
        return NULL;
    }
    if (sp_entity_is_null(other)) {
        return "its ConnectedBody does not exist";
    }
    if (sp_entity_equal(other, entity)) {
        return "its ConnectedBody is the entity itself";
    }
    return sp_mirror_find(mirror, other) ? NULL : "its ConnectedBody has no body of its own";
}

/// False if the joint must wait for a body.
static bool build(sp_world *world, sp_mirror *mirror, sp_entity entity, sp_joint_kind kind)
{
    if (mirror->bullet) {
        sp_bullet_joint_remove(mirror->bullet, key_of(entity, kind));
    }
    const sp_joint *joint = sp_get(world, entity, sp_joint_components[kind]);
    if (!joint) {
        return true;
    }
    sp_entity other_entity = sp_node_find(world, joint->connected_body);
    if (sp_has(world, entity, &sp_dormant_component) || sp_has(world, other_entity, &sp_dormant_component)) {
        return false;
    }
    if (!sp_entity_is_null(other_entity) && !sp_mirror_find(mirror, other_entity)) {
        sp_mirror_add_anchor(world, mirror, other_entity);
    }
    const char *fault = find_fault(mirror, entity, joint->connected_body, other_entity);
    if (fault) {
        sp_report_fault(world, entity, sp_joint_components[kind], fault);
        return false;
    }
    const sp_body_record *own = sp_mirror_find(mirror, entity);
    const sp_body_record *other = sp_mirror_find(mirror, other_entity);
    if (joint->needs_rebuild || joint->rest_body != joint->connected_body) {
        take_rest(sp_modify(world, entity, sp_joint_components[kind]), own, other);
    }
    sp_bullet_joint_desc desc = describe(joint, kind, own, other);
    sp_bullet_joint_set(mirror->bullet, key_of(entity, kind), own->body, other ? other->body : NULL, &desc);
    return true;
}

static void build_or_wait(sp_world *world, sp_mirror *mirror, joint_follower *follower, sp_entity entity,
                          sp_joint_kind kind)
{
    if (build(world, mirror, entity, kind)) {
        return;
    }
    SP_EACH (const waiter, known, &follower->waiting) {
        if (sp_entity_equal(known->entity, entity) && known->kind == kind) {
            return;
        }
    }
    sp_array_push(&follower->waiting, (waiter){entity, kind});
}

static void retry_waiting(sp_world *world, sp_mirror *mirror, joint_follower *follower)
{
    size_t kept = 0;
    SP_EACH (const waiter, item, &follower->waiting) {
        if (sp_world_is_alive(world, item->entity) && !build(world, mirror, item->entity, item->kind)) {
            follower->waiting.items[kept++] = *item;
        }
    }
    follower->waiting.count = kept;
}

void sp_joints_sync(sp_world *world, sp_mirror *mirror)
{
    joint_follower *follower = sp_resource_modify(world, &follower_resource);
    if (mirror->gained_bodies) {
        mirror->gained_bodies = false;
        retry_waiting(world, mirror, follower);
    }
    for (uint64_t key; mirror->bullet && sp_bullet_next_lost_joint(mirror->bullet, &key);) {
        build_or_wait(world, mirror, follower, entity_of(mirror, key), kind_of(key));
    }
    for (sp_joint_kind kind = 0; kind < SP_JOINT_KIND_COUNT; kind++) {
        for (sp_entity entity; sp_changes_next(world, sp_joint_components[kind], &follower->cursors[kind], &entity);) {
            build_or_wait(world, mirror, follower, entity, kind);
        }
    }
}

bool sp_joints_will_hold(const sp_world *world, const sp_mirror *mirror, uint64_t key)
{
    const sp_joint *joint = sp_get(world, entity_of(mirror, key), sp_joint_components[kind_of(key)]);
    return joint && !joint->needs_rebuild && joint->rest_body == joint->connected_body;
}

static void write_position(sp_world *world, sp_entity entity, sp_joint_kind kind, double position)
{
    if (kind == SP_JOINT_HINGE) {
        ((sp_hinge_joint *)sp_modify(world, entity, &sp_hinge_joint_component))->angle_deg = sp_degrees(position);
    } else if (kind == SP_JOINT_SLIDER) {
        ((sp_slider_joint *)sp_modify(world, entity, &sp_slider_joint_component))->offset = position;
    }
}

void sp_joints_write_back(sp_world *world, sp_mirror *mirror)
{
    size_t count = 0;
    const sp_bullet_joint_report *reports = sp_bullet_joint_reports(mirror->bullet, &count);
    for (size_t i = 0; i < count; i++) {
        sp_entity entity = entity_of(mirror, reports[i].key);
        if (reports[i].broken) {
            sp_joint_break_kind(world, entity, kind_of(reports[i].key));
            sp_bullet_joint_remove(mirror->bullet, reports[i].key);
        } else if (isfinite(reports[i].position)) {
            write_position(world, entity, kind_of(reports[i].key), reports[i].position);
        }
    }
    joint_follower *follower = sp_resource_modify(world, &follower_resource);
    for (size_t kind = 0; count > 0 && kind < SP_JOINT_KIND_COUNT; kind++) {
        sp_changes_skip(world, sp_joint_components[kind], &follower->cursors[kind]);
    }
}
