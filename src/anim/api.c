// The public calls of sprawl/animation.h.
#include "anim/animator.h"

#include "anim/attachment.h"
#include "anim/holder.h"
#include "core/text.h"

static bool check_layer(sp_animation_layer layer, sp_error *err)
{
    return layer == SP_LAYER_BODY || layer == SP_LAYER_UPPER ||
           sp_fail(err, SP_ERR_RANGE, "the layer must be BODY or UPPER; CharacterAnimation chooses what GAIT plays");
}

static bool check_desc(const sp_animation_desc *desc, sp_error *err)
{
    if (!(fabs(desc->speed) <= SP_MAX_CLIP_SPEED)) {
        return sp_fail(err, SP_ERR_RANGE, "the speed must be from %d to %d", -SP_MAX_CLIP_SPEED, SP_MAX_CLIP_SPEED);
    }
    if (!(desc->fade_seconds >= 0 && desc->fade_seconds <= SP_MAX_FADE_SECONDS)) {
        return sp_fail(err, SP_ERR_RANGE, "the fade must take from 0 to %d s", SP_MAX_FADE_SECONDS);
    }
    return check_layer(desc->layer, err);
}

/// With all changes so far taken in. NULL, with an error, if the entity shows no model.
static sp_animator *current_animator(sp_world *world, sp_entity entity, sp_entity *holder, sp_error *err)
{
    *holder = sp_model_require_holder(world, entity, err);
    sp_models_update(world, NULL);
    return sp_animator_of(world, *holder);
}

static void play_on_body(sp_world *world, sp_entity holder, const char *clip, const sp_animation_desc *desc, bool loop)
{
    sp_playback *playback = &((sp_mesh *)sp_modify(world, holder, &sp_mesh_component))->playback;
    char *name = sp_strdup(clip);
    free(playback->clip);
    *playback = (sp_playback){name, playback->index, true, loop, desc->freeze, desc->speed, 0, 0, desc->fade_seconds};
    sp_models_update(world, NULL);
}

bool sp_animation_play(sp_world *world, sp_entity entity, const char *clip, const sp_animation_desc *desc,
                       sp_error *err)
{
    sp_animation_desc d = SP_ANIMATION_DESC_INIT;
    if (desc) {
        memcpy(&d, desc, desc->size < sizeof d ? desc->size : sizeof d);
    }
    clip = sp_or_empty(clip);
    sp_entity holder;
    sp_cue cue;
    sp_animator *animator = check_desc(&d, err) ? current_animator(world, entity, &holder, err) : NULL;
    if (!animator ||
        !sp_rig_find_cue(world, animator->rig, sp_get(world, holder, &sp_mesh_component), clip, &cue, err)) {
        return false;
    }
    bool loop = d.looping == SP_LOOP_AS_CREATED ? cue.created >= 0 && cue.may_loop : d.looping == SP_LOOP_ALWAYS;
    sp_animator_release(animator, d.layer, d.fade_seconds);
    if (d.layer == SP_LAYER_BODY) {
        play_on_body(world, holder, clip, &d, loop);
        return true;
    }
    sp_track track = {.layer = d.layer, .speed = d.speed * cue.speed, .goal = 1, .fade_seconds = d.fade_seconds};
    track.loop = loop;
    track.freeze = d.freeze;
    sp_animator_add_track(animator, track, clip, &cue);
    return true;
}

bool sp_animation_stop(sp_world *world, sp_entity entity, sp_animation_layer layer, sp_error *err)
{
    sp_entity holder;
    sp_animator *animator = check_layer(layer, err) ? current_animator(world, entity, &holder, err) : NULL;
    const sp_track *leader = animator ? sp_animator_leader(animator, layer) : NULL;
    if (leader) {
        sp_animator_release(animator, layer, leader->fade_seconds);
    }
    if (animator && layer == SP_LAYER_BODY) {
        sp_playback *playback = &((sp_mesh *)sp_modify(world, holder, &sp_mesh_component))->playback;
        playback->is_playing = playback->freeze_last_frame = false;
    }
    return animator != NULL;
}

const char *sp_animation_get_clip(sp_world *world, sp_entity entity, sp_animation_layer layer)
{
    sp_models_update(world, NULL);
    sp_entity holder = sp_model_holder(world, entity);
    const sp_animator *animator = sp_has(world, holder, &sp_animator_component) ? sp_animator_of(world, holder) : NULL;
    const sp_track *leader = animator ? sp_animator_leader(animator, layer) : NULL;
    return leader && (!leader->finished || layer == SP_LAYER_GAIT) ? sp_track_name(leader) : "";
}

bool sp_animation_get_bone(sp_world *world, sp_entity entity, const char *bone, sp_vec3 *position,
                           sp_vec3 *rotation_deg, sp_error *err)
{
    sp_entity holder = sp_model_require_holder(world, entity, err);
    if (sp_entity_is_null(holder)) {
        return false;
    }
    sp_animation_pose_now(world, holder);
    sp_pose pose;
    if (!sp_bone_world_pose(world, holder, sp_or_empty(bone), &pose, err)) {
        return false;
    }
    if (position) {
        *position = pose.position;
    }
    if (rotation_deg) {
        *rotation_deg = sp_vec3_scale(sp_quat_to_euler(pose.rotation), sp_degrees(1));
    }
    return true;
}
