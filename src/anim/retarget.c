// A person's clip on a person with another skeleton. Each bone turns, in model space, as its counterpart does.
#include "anim/retarget.h"

#include "anim/sampler.h"
#include "core/memory.h"

enum {
    KEYS_PER_SECOND = 30,
    MAX_KEYS = 20000,
};

typedef struct body {
    const sp_model *model;
    sp_humanoid roles;
    sp_vec3 ground; ///< Under the pelvis, as high as the ankles.
} body;

typedef struct mapping {
    body from, to;
    sp_quat facing;                 ///< From the way that the source faces to the way that the target does.
    double size;                    ///< The target's legs over the source's.
    sp_quat offsets[SP_ROLE_COUNT]; ///< From a target bone's axes to its counterpart's.
} mapping;

static bool has(const body *b, sp_role role)
{
    return b->roles.frames[role] != SP_NO_FRAME;
}

static bool is_mapped(const mapping *m, sp_role role)
{
    return has(&m->from, role) && has(&m->to, role);
}

static sp_pose rest_of(const body *b, sp_role role)
{
    return sp_affine_to_pose(&b->model->rest.items[b->roles.frames[role]]);
}

static sp_vec3 between(const body *b, sp_role from, sp_role to)
{
    return sp_vec3_sub(rest_of(b, to).position, rest_of(b, from).position);
}

/// Midway between the hip joints. Rigs put the hip bone itself anywhere.
static sp_vec3 pelvis_of(const body *b, const sp_affine *frames)
{
    return sp_vec3_lerp(sp_affine_origin(&frames[b->roles.frames[SP_LEFT_THIGH]]),
                        sp_affine_origin(&frames[b->roles.frames[SP_RIGHT_THIGH]]), 0.5);
}

static body body_of(const sp_model *model)
{
    body b = {model, sp_humanoid_of(model)};
    b.ground = pelvis_of(&b, model->rest.items);
    b.ground.y -= sp_humanoid_leg_length(&b.roles, model);
    if (has(&b, SP_LEFT_FOOT) && has(&b, SP_RIGHT_FOOT)) {
        b.ground.y = fmin(rest_of(&b, SP_LEFT_FOOT).position.y, rest_of(&b, SP_RIGHT_FOOT).position.y);
    }
    return b;
}

/// To the nearest quarter turn, since a rest pose may stand a little askew.
static double heading_of(const body *b)
{
    sp_vec3 left = between(b, SP_RIGHT_THIGH, SP_LEFT_THIGH);
    return round(atan2(-left.z, left.x) / (SP_PI / 2)) * (SP_PI / 2);
}

static sp_quat shortest_turn(sp_vec3 from, sp_vec3 to)
{
    sp_vec3 axis = sp_vec3_cross(from, to);
    double w = sp_vec3_length(from) * sp_vec3_length(to) + sp_vec3_dot(from, to);
    return sp_quat_normalize((sp_quat){axis.x, axis.y, axis.z, w});
}

/// What turns the target's bone to lie as the source's does at rest: from a T pose to an A pose, say.
static sp_quat alignment(const mapping *m, sp_role role)
{
    sp_role left = role >= SP_RIGHT_SHOULDER ? role - SP_TO_RIGHT_SIDE : role;
    bool is_upper = left == SP_LEFT_UPPER_ARM || left == SP_LEFT_THIGH;
    bool is_lower = left == SP_LEFT_FOREARM || left == SP_LEFT_SHIN;
    if (left == SP_LEFT_HAND || (is_lower && !is_mapped(m, role + 1))) {
        return alignment(m, role - 1);
    }
    if (!is_upper && !is_lower) {
        return SP_QUAT_IDENTITY;
    }
    // The lower half goes on from the upper's turn, so that the two do not twist against each other.
    sp_quat inherited = is_lower ? alignment(m, role - 1) : SP_QUAT_IDENTITY;
    sp_vec3 own = sp_quat_rotate(inherited, between(&m->to, role, role + 1));
    return sp_quat_mul(shortest_turn(own, sp_quat_rotate(m->facing, between(&m->from, role, role + 1))), inherited);
}

static mapping map_bodies(const sp_model *source, const sp_model *target)
{
    mapping m = {body_of(source), body_of(target)};
    m.facing = sp_quat_from_axis(SP_UP, heading_of(&m.to) - heading_of(&m.from));
    m.size = sp_humanoid_leg_length(&m.to.roles, target) / fmax(sp_humanoid_leg_length(&m.from.roles, source), 1e-9);
    for (sp_role role = 0; role < SP_ROLE_COUNT; role++) {
        if (is_mapped(&m, role)) {
            sp_quat from = sp_quat_mul(m.facing, rest_of(&m.from, role).rotation);
            sp_quat to = sp_quat_mul(alignment(&m, role), rest_of(&m.to, role).rotation);
            m.offsets[role] = sp_quat_mul(sp_quat_inverse(from), to);
        }
    }
    return m;
}

sp_pose sp_retarget_frame(const sp_model *source, int frame, sp_role role, const sp_model *target)
{
    mapping m = map_bodies(source, target);
    sp_pose limb = rest_of(&m.from, role);
    sp_pose held = sp_affine_to_pose(&source->rest.items[frame]);
    sp_quat to_target = sp_quat_inverse(sp_quat_mul(limb.rotation, m.offsets[role]));
    double length = sp_vec3_length(between(&m.from, role - 1, role));
    double size = length > 0 ? sp_vec3_length(between(&m.to, role - 1, role)) / length : m.size;
    sp_vec3 reach = sp_vec3_scale(sp_vec3_sub(held.position, limb.position), size);
    return (sp_pose){sp_quat_rotate(to_target, reach), sp_quat_mul(to_target, held.rotation), {1, 1, 1}};
}

static void turn_bones(const mapping *m, const sp_affine *source, sp_sampler *target)
{
    const sp_model *model = m->to.model;
    target->placed[0] = model->rest.items[0];
    for (int frame = 1; frame < (int)model->frames.count; frame++) {
        const sp_affine *parent = &target->placed[model->frames.items[frame].parent];
        target->local[frame] = model->frames.items[frame].rest;
        for (sp_role role = 0; role < SP_ROLE_COUNT; role++) {
            if (m->to.roles.frames[role] == frame && has(&m->from, role)) {
                sp_quat lead = sp_quat_mul(m->facing, sp_affine_to_pose(&source[m->from.roles.frames[role]]).rotation);
                sp_quat undo = sp_quat_inverse(sp_affine_to_pose(parent).rotation);
                target->local[frame].rotation =
                    sp_lanes_of_quat(sp_quat_mul(undo, sp_quat_mul(lead, m->offsets[role])));
            }
        }
        sp_affine own = sp_affine_of_trs(&target->local[frame]);
        target->placed[frame] = sp_affine_mul(parent, &own);
    }
}

static void move_frame(sp_sampler *target, int frame, sp_vec3 position)
{
    sp_affine undo = sp_affine_inverse(&target->placed[target->model->frames.items[frame].parent]);
    target->local[frame].translation = sp_lanes_of_vec3(sp_affine_apply(&undo, position));
    sp_model_place_frames(target->model, target->local, target->placed);
}

static void move_hips(const mapping *m, const sp_affine *source, sp_sampler *target)
{
    sp_vec3 above_ground = sp_quat_rotate(m->facing, sp_vec3_sub(pelvis_of(&m->from, source), m->from.ground));
    sp_vec3 wanted = sp_vec3_add_scaled(m->to.ground, above_ground, m->size);
    int hips = m->to.roles.frames[SP_HIPS];
    sp_vec3 shift = sp_vec3_sub(wanted, pelvis_of(&m->to, target->placed));
    move_frame(target, hips, sp_vec3_add(sp_affine_origin(&target->placed[hips]), shift));
}

/// Rigs made for inverse kinematics hang feet and hands from the root. They have to be carried along.
static void carry_loose_ends(const body *b, sp_sampler *target)
{
    static const sp_role ends[] = {SP_LEFT_HAND, SP_LEFT_FOOT, SP_RIGHT_HAND, SP_RIGHT_FOOT};
    for (size_t i = 0; i < SP_COUNT(ends); i++) {
        int end = b->roles.frames[ends[i]];
        int limb = b->roles.frames[ends[i] - 1];
        if (end != SP_NO_FRAME && !sp_model_frame_is_under(b->model, end, limb)) {
            sp_affine undo = sp_affine_inverse(&b->model->rest.items[limb]);
            sp_vec3 on_limb = sp_affine_apply(&undo, rest_of(b, ends[i]).position);
            move_frame(target, end, sp_affine_apply(&target->placed[limb], on_limb));
        }
    }
}

/// The keys of every role: all of the first one's, then all of the second's.
typedef struct recording {
    uint32_t key_count;
    float *times;
    sp_lanes *translations, *rotations;
} recording;

static void record(recording *r, uint32_t key, const body *b, const sp_trs *local)
{
    for (sp_role role = 0; role < SP_ROLE_COUNT; role++) {
        size_t at = role * (size_t)r->key_count + key;
        if (has(b, role)) {
            sp_lanes rotation = local[b->roles.frames[role]].rotation;
            r->rotations[at] = key > 0 && sp_lanes_dot(rotation, r->rotations[at - 1]) < 0 ? -rotation : rotation;
            r->translations[at] = local[b->roles.frames[role]].translation;
        }
    }
}

static void add_channels(sp_clip *clip, const recording *r, const body *b)
{
    for (sp_role role = 0; role < SP_ROLE_COUNT; role++) {
        if (!has(b, role)) {
            continue;
        }
        size_t first = role * (size_t)r->key_count;
        sp_channel channel = {SP_CHANNEL_ROTATION, SP_INTERPOLATE_LINEAR, (uint32_t)b->roles.frames[role], 4,
                              r->key_count};
        sp_clip_add_channel(clip, channel, r->times, (const float *)&r->rotations[first]);
        sp_lanes moved = r->translations[first] - b->model->frames.items[channel.target].rest.translation;
        if (role == SP_HIPS || sp_lanes_dot(moved, moved) > 0) {
            channel.kind = SP_CHANNEL_TRANSLATION;
            sp_clip_add_channel(clip, channel, r->times, (const float *)&r->translations[first]);
        }
    }
}

sp_clip sp_clip_retarget(const sp_model *source, const sp_clip *clip, const sp_model *target)
{
    mapping m = map_bodies(source, target);
    recording r = {.key_count = (uint32_t)sp_clamp(round(clip->seconds * KEYS_PER_SECOND) + 1, 2, MAX_KEYS)};
    r.times = sp_alloc(r.key_count, sizeof *r.times);
    r.translations = sp_alloc((size_t)r.key_count * SP_ROLE_COUNT, sizeof(sp_lanes));
    r.rotations = sp_alloc((size_t)r.key_count * SP_ROLE_COUNT, sizeof(sp_lanes));
    sp_sampler from = sp_sampler_of(source);
    sp_sampler to = sp_sampler_of(target);
    for (uint32_t key = 0; key < r.key_count; key++) {
        r.times[key] = (float)(clip->seconds * key / (r.key_count - 1));
        sp_sampler_play(&from, clip, r.times[key]);
        turn_bones(&m, from.placed, &to);
        move_hips(&m, from.placed, &to);
        carry_loose_ends(&m.to, &to);
        record(&r, key, &m.to, to.local);
    }
    sp_clip fitted = {.seconds = clip->seconds, .frame_rate = clip->frame_rate};
    add_channels(&fitted, &r, &m.to);
    sp_sampler_deinit(&from);
    sp_sampler_deinit(&to);
    free(r.times);
    free(r.translations);
    free(r.rotations);
    return fitted;
}
