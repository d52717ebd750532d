// Putting a cutscene's actors as they are at a time, and putting them back.
#include "game/cutscene/cutscene.h"

#include "anim/animator.h"
#include "anim/holder.h"
#include "core/text.h"
#include "game/common/seat.h"
#include "scene/mesh.h"
#include "scene/posture.h"
#include "scene/transform.h"

#define RELEASE_SECONDS 0.2

/// NULL if the entity shows no model.
static sp_animator *animator_of(sp_world *world, sp_entity actor, sp_entity *holder)
{
    *holder = sp_entity_is_null(actor) ? actor : sp_model_require_holder(world, actor, NULL);
    sp_models_update(world, NULL);
    return sp_animator_of(world, *holder);
}

static void drop_body_clips(sp_animator *animator)
{
    SP_EACH (sp_track, track, &animator->tracks) {
        if (track->layer == SP_LAYER_BODY) {
            track->weight = track->goal = 0;
        }
    }
    sp_animator_drop_faded(animator);
    animator->is_stale = true;
}

/// The clip stands still at its moment, so that the animation system adds no time of its own.
static void show_clip(sp_world *world, sp_entity holder, const sp_cutscene_key *key, double seconds, double weight)
{
    if (sp_is_empty(key->clip) || weight <= 0) {
        return;
    }
    sp_animator *animator = sp_animator_of(world, holder);
    sp_cue cue;
    sp_error err;
    if (!sp_rig_find_cue(world, animator->rig, sp_get(world, holder, &sp_mesh_component), key->clip, &cue, &err)) {
        sp_animation_warn(world, holder, err.message);
        return;
    }
    sp_track still = {.layer = SP_LAYER_BODY, .weight = weight, .goal = weight, .loop = key->loops};
    sp_track *track = sp_animator_add_track(animator, still, key->clip, &cue);
    double played = fmax(seconds - key->seconds, 0) * key->speed * fabs(cue.speed);
    track->seconds = key->loops && cue.seconds > 0 ? fmod(played, cue.seconds) : fmin(played, cue.seconds);
}

static void pose_clips(sp_world *world, sp_entity actor, const sp_cutscene_track *track, double seconds)
{
    sp_entity holder;
    sp_animator *animator = animator_of(world, actor, &holder);
    if (!animator) {
        return;
    }
    drop_body_clips(animator);
    const sp_cutscene_key *key = sp_cutscene_span(track, seconds).from;
    const sp_cutscene_key *earlier = sp_cutscene_span(track, nextafter(key->seconds, -1)).from;
    double weight = 1;
    if (earlier->seconds < key->seconds && key->fade_seconds > 0) {
        weight = fmin((seconds - key->seconds) / key->fade_seconds, 1);
        show_clip(world, holder, earlier, seconds, 1 - weight);
    }
    show_clip(world, holder, key, seconds, weight);
}

static sp_quat rotation_of(const sp_cutscene_key *key)
{
    return sp_quat_from_euler(sp_vec3_scale(key->value, sp_radians(1)));
}

static void pose_transform(sp_world *world, sp_entity actor, const sp_cutscene_track *track, double seconds)
{
    sp_key_span span = sp_cutscene_span(track, seconds);
    sp_transform *transform = sp_modify(world, actor, &sp_transform_component);
    if (track->type == SP_TRACK_POSITION) {
        transform->local.position = sp_vec3_lerp(span.from->value, span.to->value, span.share);
    } else {
        transform->local.rotation = sp_quat_slerp(rotation_of(span.from), rotation_of(span.to), span.share);
    }
}

/// The null entity unless the track poses something.
static sp_entity actor_of(const sp_world *world, const sp_cutscene_track *track)
{
    return track->type <= SP_TRACK_ANIMATION && track->keys.count > 0 ? sp_cutscene_target(world, track) : SP_NO_ENTITY;
}

void sp_cutscene_pose(sp_world *world, const sp_cutscene *cutscene, double seconds)
{
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        sp_entity actor = actor_of(world, track);
        if (sp_entity_is_null(actor)) {
            continue;
        }
        if (track->type == SP_TRACK_ANIMATION) {
            pose_clips(world, actor, track, seconds);
        } else if (!sp_has(world, actor, &sp_seated_component)) {
            pose_transform(world, actor, track, seconds);
        }
    }
}

void sp_cutscene_release(sp_world *world, const sp_cutscene *cutscene)
{
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        sp_entity holder;
        sp_animator *animator =
            track->type == SP_TRACK_ANIMATION ? animator_of(world, actor_of(world, track), &holder) : NULL;
        if (animator) {
            sp_animator_release(animator, SP_LAYER_BODY, RELEASE_SECONDS);
            sp_modify(world, holder, &sp_mesh_component); // A clip of the Mesh's own starts again.
        }
    }
}

typedef struct overwritten {
    sp_entity actor;
    sp_transform transform;
    sp_entity holder; ///< Null unless its clips were posed.
    bool had_animator;
} overwritten;

struct sp_cutscene_undo {
    SP_ARRAY(overwritten) all;
};

sp_cutscene_undo *sp_cutscene_preview(sp_world *world, const sp_cutscene *cutscene, double seconds)
{
    sp_cutscene_undo *undo = sp_new(sp_cutscene_undo);
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        sp_entity actor = actor_of(world, track);
        const sp_transform *transform = sp_get(world, actor, &sp_transform_component);
        if (transform) {
            sp_entity holder = track->type == SP_TRACK_ANIMATION ? sp_model_holder(world, actor) : SP_NO_ENTITY;
            sp_array_push(&undo->all,
                          (overwritten){actor, *transform, holder, sp_has(world, holder, &sp_animator_component)});
        }
    }
    sp_cutscene_pose(world, cutscene, seconds);
    return undo;
}

static void restore_clips(sp_world *world, const overwritten *before)
{
    sp_animator *animator = sp_modify(world, before->holder, &sp_animator_component);
    if (animator && before->had_animator) {
        drop_body_clips(animator);
    } else if (animator) {
        sp_remove(world, before->holder, &sp_animator_component);
        sp_remove(world, before->holder, &sp_posture_component);
    }
    sp_modify(world, before->holder, &sp_mesh_component);
}

void sp_cutscene_end_preview(sp_world *world, sp_cutscene_undo *undo)
{
    if (!undo) {
        return;
    }
    SP_EACH (const overwritten, before, &undo->all) {
        sp_transform *transform = sp_modify(world, before->actor, &sp_transform_component);
        if (transform) {
            *transform = before->transform;
        }
        restore_clips(world, before);
    }
    sp_array_deinit(&undo->all);
    free(undo);
}
