#include "game/ragdoll/doll.h"

#include "anim/animator.h"
#include "anim/holder.h"
#include "game/character/character.h"
#include "game/common/seat.h"
#include "scene/posture.h"
#include "scene/transform.h"

void sp_doll_disembody(sp_world *world, sp_doll *doll)
{
    for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
        sp_world_delete_entity(world, doll->bodies[limb]);
        doll->bodies[limb] = SP_NO_ENTITY;
    }
}

static void let_go(sp_world *world, sp_entity character, const sp_component *component)
{
    sp_doll *doll = sp_modify(world, character, component);
    sp_doll_disembody(world, doll);
    sp_animation_hold(world, doll->holder, false);
    sp_character_set_bodiless(world, character, false);
    sp_remove(world, character, &sp_limp_component);
}

static void deinit_doll(void *component)
{
    sp_array_deinit(&((sp_doll *)component)->anatomy.mounts);
}

const sp_component sp_doll_component = {
    .type = {.name = "Doll", .size = sizeof(sp_doll)},
    .on_remove = let_go,
    .deinit = deinit_doll,
};

sp_pose sp_doll_stance(const sp_world *world, sp_entity character)
{
    sp_pose pose = sp_transform_world_pose(world, character);
    pose.scale = (sp_vec3){1, 1, 1};
    return pose;
}

/// From the model's space to the character's stance.
static sp_pose model_pose(const sp_world *world, sp_entity character, sp_entity holder)
{
    sp_pose stance = sp_doll_stance(world, character);
    sp_pose pose = sp_transform_world_pose(world, holder);
    pose.position = sp_pose_unapply(&stance, pose.position);
    pose.rotation = sp_quat_mul(sp_quat_inverse(stance.rotation), pose.rotation);
    return pose;
}

static void take_limbs(sp_world *world, sp_entity character, const sp_doll *doll, sp_ragdoll *ragdoll)
{
    const sp_character *own = sp_get(world, character, &sp_character_component);
    sp_pose model = model_pose(world, character, doll->holder);
    ragdoll->limbs.count = 0;
    for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
        sp_pose pose = sp_pose_combine(&model, &doll->anatomy.limbs[limb]);
        sp_array_push(&ragdoll->limbs, (sp_limb){pose.position, sp_quat_normalize(pose.rotation), own->velocity});
    }
}

static bool can_go_limp(const sp_world *world, sp_entity holder, const sp_animator *animator)
{
    sp_vec3 scale = sp_transform_world_pose(world, holder).scale;
    return animator && animator->rig->humanoid.is_whole && fmin(scale.x, fmin(scale.y, scale.z)) > 0;
}

sp_doll *sp_doll_of(sp_world *world, sp_entity character)
{
    if (!sp_has(world, character, &sp_character_component) || sp_has(world, character, &sp_seated_component)) {
        return NULL;
    }
    sp_ragdoll *ragdoll = sp_modify(world, character, &sp_ragdoll_component);
    sp_doll *doll = sp_modify(world, character, &sp_doll_component);
    bool has_limbs = ragdoll->limbs.count == SP_LIMB_COUNT;
    const sp_animator *animator = doll ? sp_animator_of(world, doll->holder) : NULL;
    if (animator && animator->binding == doll->binding && has_limbs) {
        return doll;
    }
    sp_remove(world, character, &sp_doll_component);
    sp_entity holder = sp_model_require_holder(world, character, NULL);
    sp_animation_pose_now(world, holder);
    animator = sp_animator_of(world, holder);
    if (!can_go_limp(world, holder, animator)) {
        return NULL;
    }
    // Saved limbs are dressed from the model at rest, since whatever is playing has nothing to do with them.
    const sp_model *model = animator->rig->model;
    const sp_affine *frames = has_limbs ? model->rest.items : sp_posture_frames(world, holder, model);
    doll = sp_add(world, character, &sp_doll_component,
                  &(sp_doll){holder, animator->binding, sp_anatomy_of(animator->rig, frames)});
    doll->position = sp_transform_world_position(world, character);
    if (!has_limbs) {
        take_limbs(world, character, doll, ragdoll);
    }
    sp_animation_hold(world, holder, true);
    sp_add(world, character, &sp_limp_component, NULL);
    sp_character_set_bodiless(world, character, true);
    return doll;
}

void sp_doll_embody(sp_world *world, sp_entity character)
{
    sp_doll *doll = sp_modify(world, character, &sp_doll_component);
    const sp_ragdoll *ragdoll = sp_get(world, character, &sp_ragdoll_component);
    const sp_character *own = sp_get(world, character, &sp_character_component);
    sp_pose stance = sp_doll_stance(world, character);
    sp_doll_disembody(world, doll);
    sp_anatomy_embody(world, sp_node_id(world, character), &doll->anatomy, ragdoll->limbs.items, &stance,
                      sp_transform_world_pose(world, doll->holder).scale.y, own->mass, doll->bodies);
    doll->position = stance.position;
    doll->support = SP_NO_ENTITY;
    doll->knows_support = false;
}

void sp_doll_pose(sp_world *world, sp_entity character, double share, const sp_tick *tick)
{
    sp_doll *doll = sp_modify(world, character, &sp_doll_component);
    const sp_ragdoll *ragdoll = sp_get(world, character, &sp_ragdoll_component);
    sp_pose model = model_pose(world, character, doll->holder);
    sp_affine limbs[SP_LIMB_COUNT];
    for (sp_limb_number limb = 0; limb < SP_LIMB_COUNT; limb++) {
        const sp_limb *state = &ragdoll->limbs.items[limb];
        limbs[limb] = sp_affine_of_pose(&(sp_pose){sp_pose_unapply(&model, state->position),
                                                   sp_quat_mul(sp_quat_inverse(model.rotation), state->rotation),
                                                   {1, 1, 1}});
    }
    sp_posture *posture = sp_posture_modify(world, doll->holder, sp_animator_of(world, doll->holder)->rig->model);
    bool jumps = !tick || posture->moved_tick < 0 || share < 1;
    if (share == 1) {
        sp_posture_begin_move(posture, sp_simulation_of(world)->tick + (tick != NULL));
    }
    for (size_t i = 0; i < doll->anatomy.mounts.count; i++) {
        const sp_mount *mount = &doll->anatomy.mounts.items[i];
        sp_affine frame = sp_affine_mul(&limbs[mount->limb], &mount->offset);
        posture->frames[i] = share == 1 ? frame : sp_affine_blend(&posture->frames[i], &frame, (float)share);
    }
    if (jumps) {
        sp_posture_jump(posture);
    }
    doll->is_shown = true;
}
