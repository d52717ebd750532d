// What comes along when a body is put somewhere at one go.
#include "physics/describe.h"

#include "scene/placement.h"
#include "scene/transform.h"

/// A kinematic body that sets off faster than this, in m/s, may stop as suddenly, and would throw its loads.
#define GENTLE_START 0.5

/// Joints themselves take up a move that is shorter than this.
#define LEAST_TELEPORT 0.1 // m

/// One body's move, and those that are found to share it.
typedef struct jump {
    const sp_world *world;
    sp_mirror *mirror;
    const sp_body_record *mover;
    sp_vec3 destination;
    sp_quat turn;
    bool takes_loads;
    sp_entities group;
} jump;

static sp_quat turn_to(const sp_body_record *record, const sp_pose *pose)
{
    return sp_quat_normalize(sp_quat_mul(pose->rotation, sp_quat_inverse(record->pose.rotation)));
}

/// About how far the part of the body that moves most has to go.
static double travel_of(const sp_body_record *record, const sp_pose *pose)
{
    double reach = sp_vec3_length(record->offset) + sp_bullet_body_radius(record->body);
    sp_quat turn = turn_to(record, pose);
    double chord = 2 * sp_vec3_length((sp_vec3){turn.x, turn.y, turn.z});
    return sp_vec3_distance(record->pose.position, pose->position) + chord * reach;
}

/// Whether it has a place of its own to go to in this sync.
static bool is_placed(const jump *j, const sp_body_record *record)
{
    const sp_placement *placement = sp_get(j->world, record->form.entity, &sp_placement_component);
    return record->placed_sync == j->mirror->syncs || !placement || !sp_pose_equal(&placement->pose, &record->pose);
}

static bool is_loose(const sp_body_record *record)
{
    return record && (record->form.kind & (SP_BODY_DYNAMIC | SP_BODY_WALKER));
}

static void join_group(void *context, sp_entity entity)
{
    jump *j = context;
    sp_body_record *record = sp_mirror_find(j->mirror, entity);
    if (is_loose(record) && !is_placed(j, record)) {
        record->placed_sync = j->mirror->syncs;
        sp_array_push(&j->group, entity);
    }
}

/// Adds the bodies that are joined to this one. False if a joint holds it to something that stays where it is.
static bool join_partners(jump *j, const sp_body_record *record)
{
    bool is_free = true;
    uint64_t key;
    sp_entity partner;
    for (size_t i = 0; sp_bullet_body_joint(record->body, i, &key, &partner); i++) {
        if (sp_joints_will_hold(j->world, j->mirror, key)) {
            const sp_body_record *other = sp_entity_is_null(partner) ? NULL : sp_mirror_find(j->mirror, partner);
            is_free = is_free && other && (is_loose(other) || is_placed(j, other));
            if (other) {
                join_group(j, partner);
            }
        }
    }
    return is_free;
}

static void plan(const jump *j, const sp_body_record *record)
{
    sp_vec3 arm = sp_vec3_sub(record->pose.position, j->mover->pose.position);
    sp_vec3 velocity = sp_bullet_body_motion(record->body).velocity;
    sp_carried carried = {
        .entity = record->form.entity,
        .mover = j->mover->form.entity,
        .position = sp_vec3_limit(sp_vec3_add(j->destination, sp_quat_rotate(j->turn, arm)), SP_WORLD_LIMIT),
        .turn = j->turn,
        .own_velocity = sp_vec3_sub(velocity, sp_bullet_body_motion(j->mover->body).velocity),
    };
    sp_array_push(&j->mirror->carried, carried);
}

/// Takes along all that hangs together with one body, unless some of it is tied down.
static void plan_group(jump *j, sp_entity first)
{
    j->group.count = 0;
    join_group(j, first);
    bool is_free = true;
    for (size_t i = 0; i < j->group.count; i++) {
        const sp_body_record *record = sp_mirror_find(j->mirror, j->group.items[i]);
        is_free = join_partners(j, record) && is_free;
        if (j->takes_loads) {
            sp_bullet_each_load(j->mirror->bullet, record->body, join_group, j);
        }
    }
    for (size_t i = 0; is_free && i < j->group.count; i++) {
        plan(j, sp_mirror_find(j->mirror, j->group.items[i]));
    }
}

static void plan_groups(jump *j)
{
    join_partners(j, j->mover);
    if (j->takes_loads) {
        sp_bullet_each_load(j->mirror->bullet, j->mover->body, join_group, j);
    }
    sp_entities firsts = j->group;
    j->group = (sp_entities){0};
    SP_EACH (const sp_entity, first, &firsts) {
        sp_mirror_find(j->mirror, *first)->placed_sync = 0; // Each may yet turn out to be in another's group.
    }
    SP_EACH (const sp_entity, first, &firsts) {
        plan_group(j, *first);
    }
    sp_array_deinit(&firsts);
    sp_array_deinit(&j->group);
}

bool sp_carry_plan(const sp_world *world, sp_mirror *mirror, sp_body_record *record, const sp_pose *pose)
{
    if (record->form.senses || record->placed_sync == mirror->syncs) {
        return true;
    }
    record->placed_sync = mirror->syncs;
    if (record->moved_step != mirror->steps) {
        record->sets_off = record->moved_step + 1 != mirror->steps;
        record->moved_step = mirror->steps;
    }
    double travel = travel_of(record, pose);
    bool is_far = sp_vec3_distance(record->pose.position, pose->position) >= SP_FASTEST_GLIDE * mirror->glide_seconds;
    bool is_kinematic = record->form.kind == SP_BODY_KINEMATIC;
    bool is_sudden = record->sets_off && travel > GENTLE_START * mirror->glide_seconds;
    bool jumps = is_kinematic ? is_far || is_sudden : travel > LEAST_TELEPORT;
    if (jumps) {
        plan_groups(&(jump){.world = world,
                            .mirror = mirror,
                            .mover = record,
                            .destination = pose->position,
                            .turn = turn_to(record, pose),
                            .takes_loads = is_kinematic && !is_far});
    }
    return jumps;
}

/// It keeps its motion relative to the mover, so a car that is put down at rest has its trailer at rest too.
static void carry_velocity(sp_world *world, const sp_mirror *mirror, const sp_carried *carried)
{
    sp_rigid_body *rigid = sp_modify(world, carried->entity, &sp_rigid_body_component);
    const sp_body_record *mover = sp_mirror_find(mirror, carried->mover);
    if (rigid && mover) {
        sp_vec3 own = sp_quat_rotate(carried->turn, carried->own_velocity);
        rigid->velocity = sp_vec3_limit(sp_vec3_add(sp_bullet_body_motion(mover->body).velocity, own), SP_SPEED_LIMIT);
        rigid->angular_velocity = sp_vec3_limit(sp_quat_rotate(carried->turn, rigid->angular_velocity), SP_SPEED_LIMIT);
    }
}

static void carry(sp_world *world, const sp_mirror *mirror, const sp_carried *carried)
{
    const sp_body_record *record = sp_mirror_find(mirror, carried->entity);
    if (!record) {
        return;
    }
    sp_transform_set_world_position(world, carried->entity, carried->position);
    bool stays_upright = sp_quat_rotate(carried->turn, SP_UP).y > 1 - 1e-9;
    if (record->form.kind != SP_BODY_WALKER || stays_upright) {
        sp_transform_set_world_rotation(world, carried->entity, sp_quat_mul(carried->turn, record->pose.rotation));
    }
    if (sp_vec3_distance(record->pose.position, carried->position) >= SP_FASTEST_GLIDE * mirror->glide_seconds) {
        sp_placement_jump(world, carried->entity);
    }
    carry_velocity(world, mirror, carried);
}

void sp_carry_out(sp_world *world, sp_mirror *mirror)
{
    for (int depth = 0, deepest = 0; depth <= deepest; depth++) {
        SP_EACH (const sp_carried, carried, &mirror->carried) {
            int own_depth = sp_depth_of(world, carried->entity);
            deepest = own_depth > deepest ? own_depth : deepest;
            if (own_depth == depth) {
                carry(world, mirror, carried);
            }
        }
    }
    mirror->carried.count = 0;
}
