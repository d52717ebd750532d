#include "game/ragdoll/anatomy.h"

#include "core/hash.h"
#include "physics/physics.h"
#include "scene/placement.h"
#include "scene/transform.h"

/// Bodies are slimmer than the flesh's box, whose corners are empty, so that it touches the ground.
#define SLIMMING 0.85

/// How a limb hangs from its parent. Directions are those of someone who faces +Z, with +X to the left.
typedef struct limb_plan {
    sp_role bone, tip;
    sp_limb_number parent;
    double mass_share;
    sp_vec3 ease;                ///< A ball joint's middle way. Zero for a hinge.
    double swing_deg, twist_deg; ///< From that; or a hinge's least and greatest bend forwards.
} limb_plan;

static const limb_plan plans[SP_LIMB_COUNT] = {
    [SP_LIMB_PELVIS] = {SP_HIPS, SP_CHEST, SP_LIMB_PELVIS, 0.2},
    [SP_LIMB_TRUNK] = {SP_CHEST, SP_HEAD, SP_LIMB_PELVIS, 0.26, {0, 1, 0.15}, 28, 25},
    [SP_LIMB_HEAD] = {SP_HEAD, SP_HEAD, SP_LIMB_TRUNK, 0.08, {0, 1, 0.1}, 35, 50},
    [SP_LIMB_LEFT_ARM] = {SP_LEFT_UPPER_ARM, SP_LEFT_FOREARM, SP_LIMB_TRUNK, 0.04, {1, -0.4, 0.3}, 85, 60},
    [SP_LIMB_LEFT_FOREARM] = {SP_LEFT_FOREARM, SP_LEFT_HAND, SP_LIMB_LEFT_ARM, 0.03, {0, 0, 0}, 0, 130},
    [SP_LIMB_RIGHT_ARM] = {SP_RIGHT_UPPER_ARM, SP_RIGHT_FOREARM, SP_LIMB_TRUNK, 0.04, {-1, -0.4, 0.3}, 85, 60},
    [SP_LIMB_RIGHT_FOREARM] = {SP_RIGHT_FOREARM, SP_RIGHT_HAND, SP_LIMB_RIGHT_ARM, 0.03, {0, 0, 0}, 0, 130},
    [SP_LIMB_LEFT_THIGH] = {SP_LEFT_THIGH, SP_LEFT_SHIN, SP_LIMB_PELVIS, 0.1, {0.15, -1, 0.5}, 48, 25},
    [SP_LIMB_LEFT_SHIN] = {SP_LEFT_SHIN, SP_LEFT_FOOT, SP_LIMB_LEFT_THIGH, 0.06, {0, 0, 0}, -125, 0},
    [SP_LIMB_RIGHT_THIGH] = {SP_RIGHT_THIGH, SP_RIGHT_SHIN, SP_LIMB_PELVIS, 0.1, {-0.15, -1, 0.5}, 48, 25},
    [SP_LIMB_RIGHT_SHIN] = {SP_RIGHT_SHIN, SP_RIGHT_FOOT, SP_LIMB_RIGHT_THIGH, 0.06, {0, 0, 0}, -125, 0},
};

static bool is_hinged(sp_limb_number limb)
{
    return limb != SP_LIMB_PELVIS && sp_vec3_length(plans[limb].ease) == 0;
}

/// The rotation whose Y is along `along`, and whose Z is as near to `front` as that leaves it.
static sp_quat rotation_along(sp_vec3 along, sp_vec3 front)
{
    sp_vec3 y = sp_vec3_normalize(along);
    sp_vec3 x = sp_vec3_normalize(sp_vec3_cross(y, front));
    if (sp_vec3_length(x) == 0) {
        return SP_QUAT_IDENTITY;
    }
    sp_vec3 z = sp_vec3_cross(x, y);
    const sp_affine axes = {{
        sp_lanes_of_vec3((sp_vec3){x.x, y.x, z.x}),
        sp_lanes_of_vec3((sp_vec3){x.y, y.y, z.y}),
        sp_lanes_of_vec3((sp_vec3){x.z, y.z, z.z}),
    }};
    return sp_quat_normalize(sp_affine_to_pose(&axes).rotation);
}

static sp_vec3 joint_at(const sp_rig *rig, const sp_affine *frames, sp_role role)
{
    int frame = rig->humanoid.frames[role];
    if (frame != SP_NO_FRAME) {
        return sp_affine_origin(&frames[frame]);
    }
    // Only a hand or a foot may be missing. It is then as far beyond the elbow or knee as that is from the trunk.
    const int *bones = rig->humanoid.frames;
    const sp_affine *rest = rig->model->rest.items;
    sp_vec3 beyond =
        sp_vec3_lerp(sp_affine_origin(&rest[bones[role - 2]]), sp_affine_origin(&rest[bones[role - 1]]), 2);
    sp_affine to_bone = sp_affine_inverse(&rest[bones[role - 1]]);
    return sp_affine_apply(&frames[bones[role - 1]], sp_affine_apply(&to_bone, beyond));
}

/// Where a direction of the model at rest has gone with a bone.
static sp_vec3 carried_by(const sp_rig *rig, const sp_affine *frames, sp_role role, sp_vec3 direction)
{
    int frame = rig->humanoid.frames[role];
    sp_affine to_bone = sp_affine_inverse(&rig->model->rest.items[frame]);
    return sp_affine_turn(&frames[frame], sp_affine_turn(&to_bone, direction));
}

static void place_limbs(const sp_rig *rig, const sp_affine *frames, sp_pose *limbs)
{
    const sp_affine *rest = rig->model->rest.items;
    sp_vec3 up = sp_vec3_sub(joint_at(rig, rest, SP_HEAD), joint_at(rig, rest, SP_HIPS));
    sp_vec3 left = sp_vec3_sub(joint_at(rig, rest, SP_LEFT_THIGH), joint_at(rig, rest, SP_RIGHT_THIGH));
    for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
        const limb_plan *plan = &plans[limb];
        sp_vec3 joint = joint_at(rig, frames, plan->bone);
        sp_vec3 along = limb <= SP_LIMB_HEAD ? carried_by(rig, frames, plan->bone, up)
                                             : sp_vec3_sub(joint_at(rig, frames, plan->tip), joint);
        sp_vec3 front = carried_by(rig, frames, plan->bone, sp_vec3_cross(left, up));
        if (is_hinged(limb)) { // However its bone is twisted, it shares the hinge's axis.
            front = sp_vec3_cross(sp_quat_rotate(limbs[plan->parent].rotation, (sp_vec3){1, 0, 0}), along);
        }
        limbs[limb] = (sp_pose){joint, rotation_along(along, front), {1, 1, 1}};
    }
}

static sp_affine into_limb(const sp_pose *limb, const sp_affine *frame)
{
    sp_affine placed = sp_affine_of_pose(limb);
    sp_affine back = sp_affine_inverse(&placed);
    return sp_affine_mul(&back, frame);
}

static void mount_frames(const sp_rig *rig, const sp_affine *frames, sp_anatomy *anatomy)
{
    sp_array_resize(&anatomy->mounts, rig->model->frames.count);
    for (int frame = 0; frame < (int)anatomy->mounts.count; frame++) {
        int parent = rig->model->frames.items[frame].parent;
        sp_limb_number own = parent == SP_NO_FRAME ? SP_LIMB_PELVIS : anatomy->mounts.items[parent].limb;
        for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
            // Some rigs hang the feet from the root.
            bool is_its_end = is_hinged(limb) && rig->humanoid.frames[plans[limb].tip] == frame;
            own = is_its_end || rig->humanoid.frames[plans[limb].bone] == frame ? limb : own;
        }
        anatomy->mounts.items[frame] = (sp_mount){own, into_limb(&anatomy->limbs[own], &frames[frame])};
    }
}

/// By the vertices that each bone moves most, since a bone's own bounds reach far into its neighbours'.
static void measure_part(const sp_model *model, const sp_part *part, const sp_affine *frames, sp_anatomy *anatomy)
{
    const sp_geometry *geometry = &model->geometries.items[part->geometry];
    size_t stride = geometry->vertices.count / 1000 + 1;
    for (size_t i = 0; i < geometry->vertices.count; i += stride) {
        int frame = part->frame;
        if (part->skin != SP_NO_SKIN) {
            const sp_influences *influence = &geometry->influences.items[i];
            size_t heaviest = 0;
            for (size_t n = 1; n < SP_COUNT(influence->weights); n++) {
                heaviest = influence->weights[n] > influence->weights[heaviest] ? n : heaviest;
            }
            frame = model->skins.items[part->skin].bones.items[influence->bones[heaviest]].frame;
        }
        sp_limb_number limb = anatomy->mounts.items[frame].limb;
        sp_vec3 point = sp_model_place_vertex(model, part, i, frames, model->weights.items);
        point = sp_pose_unapply(&anatomy->limbs[limb], point);
        anatomy->flesh[limb] = sp_bounds_join(anatomy->flesh[limb], (sp_bounds){point, point});
    }
}

sp_anatomy sp_anatomy_of(const sp_rig *rig, const sp_affine *frames)
{
    sp_anatomy anatomy = {0};
    place_limbs(rig, frames, anatomy.limbs);
    mount_frames(rig, frames, &anatomy);
    double thinnest = 0.05 * sp_humanoid_leg_length(&rig->humanoid, rig->model);
    for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
        double length = sp_vec3_distance(anatomy.limbs[limb].position, joint_at(rig, frames, plans[limb].tip));
        anatomy.flesh[limb] = (sp_bounds){{-thinnest, 0, -thinnest}, {thinnest, fmax(length, 2 * thinnest), thinnest}};
    }
    SP_EACH (const sp_part, part, &rig->model->parts) {
        if (sp_model_shows_part(rig->model, part)) {
            measure_part(rig->model, part, frames, &anatomy);
        }
    }
    return anatomy;
}

static void add_collider(sp_world *world, sp_entity body, sp_limb_number limb, const sp_bounds *flesh, double scale)
{
    sp_vec3 half = sp_vec3_scale(sp_bounds_half_size(flesh), SLIMMING * scale);
    sp_vec3 centre = sp_vec3_scale(sp_bounds_centre(flesh), scale);
    if (limb <= SP_LIMB_TRUNK) {
        sp_add(world, body, &sp_box_collider_component, &(sp_box_collider){half, centre});
        return;
    }
    double radius = limb == SP_LIMB_HEAD ? (half.x + half.z) / 2 : fmin(half.x, half.z);
    centre.z *= limb == SP_LIMB_HEAD; // A foot would draw the shin's forwards.
    sp_add(world, body, &sp_capsule_collider_component,
           &(sp_capsule_collider){radius, 2 * fmax(half.y / SLIMMING - radius, 0), centre});
}

/// The joint is given its rest, or it would take the pose of the moment for it.
static void add_joint(sp_world *world, sp_limb_number limb, const sp_limb *limbs, const sp_entity *bodies)
{
    const limb_plan *plan = &plans[limb];
    const sp_limb *parent = &limbs[plan->parent];
    sp_joint joint = {
        .connected_body = sp_node_id(world, bodies[plan->parent]),
        .rest_body = sp_node_id(world, bodies[plan->parent]),
        .rest_position =
            sp_quat_rotate(sp_quat_inverse(parent->rotation), sp_vec3_sub(limbs[limb].position, parent->position)),
        .rest_rotation = rotation_along(plan->ease, (sp_vec3){0, 0, 1}),
    };
    if (is_hinged(limb)) {
        sp_add(world, bodies[limb], &sp_hinge_joint_component,
               &(sp_hinge_joint){joint, {1, 0, 0}, true, plan->swing_deg, plan->twist_deg});
    } else {
        sp_add(world, bodies[limb], &sp_ball_joint_component,
               &(sp_ball_joint){joint, {0, 1, 0}, true, plan->swing_deg, plan->twist_deg});
    }
}

void sp_anatomy_embody(sp_world *world, sp_id character, const sp_anatomy *anatomy, const sp_limb *limbs,
                       const sp_pose *stance, double scale, double mass, sp_entity *bodies)
{
    for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
        const sp_limb *state = &limbs[limb];
        sp_entity body = sp_node_spawn_transient_as(world, SP_NO_ENTITY, "Limb", sp_hash_combine(character, limb));
        sp_transform *transform = sp_modify(world, body, &sp_transform_component);
        transform->local = sp_pose_combine(stance, &(sp_pose){state->position, state->rotation, {1, 1, 1}});
        const sp_rigid_body rigid = {
            .mass = mass * plans[limb].mass_share,
            .use_gravity = true,
            .velocity = state->velocity,
            .angular_velocity = state->angular_velocity,
            .friction = 0.9,
            .linear_damping = 0.05,
            .angular_damping = 0.8, // It stands for the stiffness of flesh.
        };
        sp_add(world, body, &sp_rigid_body_component, &rigid);
        sp_add(world, body, &sp_hidden_component, NULL); // So that it gets no stand-in.
        add_collider(world, body, limb, &anatomy->flesh[limb], scale);
        bodies[limb] = body;
        if (limb != SP_LIMB_PELVIS) {
            add_joint(world, limb, limbs, bodies);
        }
    }
}
