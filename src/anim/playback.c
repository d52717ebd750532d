// Following changes to Meshes: their models load, and their playback fields drive the BODY layer.
#include "anim/animator.h"

#include "anim/posing.h"
#include "core/text.h"
#include "ecs/changes.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "scene/world_assets.h"

typedef struct follower {
    sp_change_cursor mesh_changes;
    sp_entities changed;
} follower;

static void deinit_follower(void *resource)
{
    sp_array_deinit(&((follower *)resource)->changed);
}

static const sp_resource follower_resource = {.type = {.size = sizeof(follower)}, .deinit = deinit_follower};

static bool plays(const sp_track *track, const char *name, const sp_playback *playback)
{
    return track && strcmp(sp_or_empty(track->clip), name) == 0 && track->start_frame == playback->start_frame &&
           track->end_frame == playback->end_frame;
}

static sp_track *start_track(sp_world *world, sp_entity entity, sp_animator *animator, const char *name)
{
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    const sp_playback *playback = &mesh->playback;
    sp_animator_release(animator, SP_LAYER_BODY, playback->fade_seconds);
    sp_cue cue;
    sp_error err;
    if (!sp_rig_find_cue(world, animator->rig, mesh, name, &cue, &err)) {
        sp_animation_warn(world, entity, err.message);
        return NULL;
    }
    sp_track track = {.layer = SP_LAYER_BODY, .speed = playback->speed * cue.speed, .goal = 1};
    track.start_frame = playback->start_frame;
    track.end_frame = playback->end_frame;
    return sp_animator_add_track(animator, track, name, &cue);
}

static void follow_playback(sp_world *world, sp_entity entity, sp_animator *animator, const sp_playback *playback)
{
    char *name = sp_is_empty(playback->clip) ? sp_format("#%d", playback->index) : sp_strdup(playback->clip);
    sp_track *track = sp_animator_leader(animator, SP_LAYER_BODY);
    if (!playback->is_playing && !playback->freeze_last_frame) {
        sp_animator_release(animator, SP_LAYER_BODY, playback->fade_seconds);
        track = NULL;
    } else if (!plays(track, name, playback) || (playback->is_playing && track->finished)) {
        track = start_track(world, entity, animator, name);
        if (track && !playback->is_playing) { // It was frozen before it began, as a body that is found dead is.
            track->seconds = track->cue.seconds - track->seconds;
            track->finished = true;
        }
    }
    if (track) {
        track->speed = playback->is_playing ? playback->speed * track->cue.speed : 0;
        track->loop = playback->loop && track->cue.may_loop;
        track->freeze = playback->freeze_last_frame;
        track->fade_seconds = playback->fade_seconds;
    }
    free(name);
}

/// Of Clip and CurrentAnimationIndex, the one that was written last decides.
static void follow_index(sp_world *world, sp_entity entity, sp_animator *animator, const sp_playback *playback)
{
    const sp_track *track = sp_animator_leader(animator, SP_LAYER_BODY);
    bool same_name = !track || sp_same_name(sp_or_empty(track->clip), sp_or_empty(playback->clip));
    if (playback->index != animator->seen_index && !sp_is_empty(playback->clip) && same_name) {
        sp_mesh *mesh = sp_modify(world, entity, &sp_mesh_component);
        free(mesh->playback.clip);
        mesh->playback.clip = NULL;
    }
    animator->seen_index = playback->index;
}

static void follow_mesh(sp_world *world, sp_entity entity)
{
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    sp_animator *animator = sp_modify(world, entity, &sp_animator_component);
    bool wants_clip = mesh && (mesh->playback.is_playing || mesh->playback.freeze_last_frame);
    if (animator) {
        animator->rig = NULL;
    }
    animator = mesh && (animator || wants_clip) ? sp_animator_of(world, entity) : NULL;
    if (animator) {
        follow_index(world, entity, animator, &mesh->playback);
        follow_playback(world, entity, animator, &mesh->playback);
    } else {
        sp_remove(world, entity, &sp_animator_component);
        sp_remove(world, entity, &sp_posture_component);
    }
    if (mesh && mesh->morphs.count > 0) {
        sp_show_morphs(world, entity, mesh);
    }
}

/// Whatever was made from the old models goes, and every follower of Meshes looks again.
static void start_afresh(sp_world *world)
{
    for (sp_query q = SP_QUERY(world, &sp_mesh_component); sp_query_next(&q);) {
        sp_modify(world, q.entity, &sp_mesh_component);
        sp_remove(world, q.entity, &sp_posture_component);
    }
}

void sp_models_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    if (sp_rigs_refresh(world)) {
        start_afresh(world);
    }
    follower *f = sp_resource_modify(world, &follower_resource);
    sp_assets *assets = sp_world_assets(world);
    f->changed.count = 0;
    // All are asked for before any is waited for, so that they load side by side.
    for (sp_entity entity; sp_changes_next(world, &sp_mesh_component, &f->mesh_changes, &entity);) {
        const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
        sp_assets_request_model(assets, mesh ? mesh->file_path : NULL);
        sp_array_push(&f->changed, entity);
    }
    SP_EACH (const sp_entity, entity, &f->changed) {
        follow_mesh(world, *entity);
    }
}
