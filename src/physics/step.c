// The step, and the way back from bodies to components.
#include "physics/mirror.h"

#include "physics/reports.h"
#include "scene/node.h"
#include "scene/transform.h"

static const sp_field settings_fields[] = {
    SP_FIELD(sp_physics_settings, gravity_y, "GravityY", .unit = "m/s²", SP_RANGE(-1000, 1000),
             .doc = "How fast rigid bodies fall; below 0 is down. Characters have a Gravity of their own."),
    SP_FIELD(sp_physics_settings, fixed_time_step, "FixedTimeStep", .unit = "s", SP_RANGE(1e-4, 1),
             .doc = "A tick is cut into equal steps of about this length. It is never fewer than one step."),
    SP_FIELD(sp_physics_settings, max_sub_steps, "MaxSubSteps", SP_RANGE(1, 100),
             .doc = "The most steps that a tick is cut into. Beyond that they grow longer, and no time is lost."),
};

static const sp_physics_settings settings_defaults = {
    .gravity_y = -9.81,
    .fixed_time_step = SP_TICK_SECONDS,
    .max_sub_steps = 10,
};

const sp_resource sp_physics_settings_resource = {
    .type = SP_TYPE(sp_physics_settings, "physics", settings_fields, .defaults = &settings_defaults,
                    .doc = "Gravity, and how finely bodies are simulated."),
};

static void write_pose(sp_world *world, sp_body_record *record, const sp_bullet_frame *frame)
{
    sp_entity entity = record->form.entity;
    sp_quat turn = sp_quat_normalize((sp_quat){frame->x, frame->y, frame->z, frame->w});
    sp_transform_set_world_position(world, entity, sp_vec3_sub(frame->position, sp_quat_rotate(turn, record->offset)));
    if (record->form.kind != SP_BODY_WALKER) {
        sp_transform_set_world_rotation(world, entity, turn);
    }
    sp_transform *transform = sp_modify(world, entity, &sp_transform_component);
    if (transform) { // So that a dump always loads.
        transform->local.position = sp_vec3_limit(transform->local.position, SP_WORLD_LIMIT);
    }
    record->pose = sp_transform_world_pose(world, entity);
}

static void write_velocity(sp_world *world, sp_body_record *record, const sp_motion *motion)
{
    sp_vec3 velocity = sp_vec3_limit(motion->velocity, SP_SPEED_LIMIT);
    sp_vec3 spin = sp_vec3_limit(motion->angular_velocity, SP_SPEED_LIMIT);
    sp_bullet_body_set_velocity(record->body, velocity, spin);
    if (record->form.kind == SP_BODY_WALKER) {
        sp_walker *walker = sp_modify(world, record->form.entity, &sp_walker_component);
        walker->velocity = velocity;
        return;
    }
    sp_rigid_body *rigid = sp_modify(world, record->form.entity, &sp_rigid_body_component);
    rigid->velocity = velocity;
    rigid->angular_velocity = spin;
    rigid->is_grounded = record->supported || sp_bullet_body_is_supported(record->body);
    record->supported = false;
}

static void write_back(sp_world *world, sp_mirror *mirror, sp_entity entity)
{
    sp_body_record *record = sp_mirror_find(mirror, entity);
    sp_bullet_frame frame = sp_bullet_body_frame(record->body);
    sp_motion motion = sp_bullet_body_motion(record->body);
    if (!isfinite(frame.x + frame.y + frame.z + frame.w) || !sp_vec3_is_finite(frame.position) ||
        !sp_vec3_is_finite(motion.velocity) || !sp_vec3_is_finite(motion.angular_velocity)) {
        // Extreme masses and sizes can overwhelm the solver. The body then stops where it was.
        frame = sp_mirror_frame(record);
        motion = (sp_motion){0};
        sp_bullet_body_set_velocity(record->body, motion.velocity, motion.angular_velocity);
        sp_bullet_body_place(mirror->bullet, record->body, &frame);
    }
    write_pose(world, record, &frame);
    write_velocity(world, record, &motion);
}

static void write_all_back(sp_world *world, sp_mirror *mirror)
{
    size_t count = sp_bullet_awake_count(mirror->bullet);
    for (int depth = 0, deepest = 0; depth <= deepest; depth++) {
        for (size_t i = 0; i < count; i++) {
            sp_entity entity = sp_bullet_awake_entity(mirror->bullet, i);
            int own_depth = sp_depth_of(world, entity);
            deepest = own_depth > deepest ? own_depth : deepest;
            if (own_depth == depth) {
                write_back(world, mirror, entity);
            }
        }
    }
    sp_changes_skip(world, &sp_rigid_body_component, &mirror->rigid_bodies);
    sp_changes_skip(world, &sp_transform_component, &mirror->transforms);
    sp_changes_skip(world, &sp_walker_component, &mirror->walkers);
}

/// False if it is still, or is no longer kinematic.
static bool write_glide(sp_world *world, const sp_body_record *record)
{
    if (record->form.kind != SP_BODY_KINEMATIC || !sp_has(world, record->form.entity, &sp_rigid_body_component)) {
        return false;
    }
    sp_motion motion = sp_bullet_body_motion(record->body);
    sp_rigid_body *rigid = sp_modify(world, record->form.entity, &sp_rigid_body_component);
    rigid->velocity = sp_vec3_limit(motion.velocity, SP_SPEED_LIMIT);
    rigid->angular_velocity = sp_vec3_limit(motion.angular_velocity, SP_SPEED_LIMIT);
    return sp_vec3_length(motion.velocity) > 0 || sp_vec3_length(motion.angular_velocity) > 0;
}

/// This comes before the step, which ends with every kinematic body at rest.
static void write_glides(sp_world *world, sp_mirror *mirror)
{
    size_t kept = 0;
    SP_EACH (const sp_entity, entity, &mirror->gliders) {
        sp_body_record *record = sp_mirror_find(mirror, *entity);
        if (record) {
            record->glides = write_glide(world, record);
        }
        if (record && record->glides) {
            mirror->gliders.items[kept++] = *entity;
        }
    }
    mirror->gliders.count = kept;
}

static void report_contacts(sp_world *world, sp_mirror *mirror)
{
    size_t count = 0;
    const sp_bullet_contact *contacts = sp_bullet_contacts(mirror->bullet, &count);
    for (size_t i = 0; i < count; i++) {
        const sp_bullet_contact *c = &contacts[i];
        if (isfinite(c->impulse) && sp_vec3_is_finite(c->point) && sp_vec3_is_finite(c->normal)) {
            sp_contact contact = {sp_node_id(world, c->first), sp_node_id(world, c->second), c->point, c->normal,
                                  c->impulse};
            sp_report_contact(world, &contact);
        }
    }
}

void sp_physics_step(sp_world *world, const sp_tick *tick)
{
    sp_physics_sync(world, tick);
    sp_mirror *mirror = sp_resource_modify(world, &sp_mirror_resource);
    if (mirror->bullet && tick->dt > 0) {
        const sp_physics_settings *settings = sp_physics_settings_of(world);
        double steps = sp_clamp(round(tick->dt / settings->fixed_time_step), 1, settings->max_sub_steps);
        write_glides(world, mirror);
        sp_bullet_step(mirror->bullet, settings->gravity_y, tick->dt / steps, (int)steps);
        write_all_back(world, mirror);
        report_contacts(world, mirror);
        sp_joints_write_back(world, mirror);
        mirror->steps++;
        if (mirror->riding_trigger_count > 0) {
            sp_physics_sync(world, tick);
        }
        sp_triggers_update(world, mirror);
        sp_bullet_drop_sleepers(mirror->bullet);
    }
    sp_reports_publish(world);
}
