// The Animator's data, and its list of tracks.
#include "anim/animator.h"

#include "anim/holder.h"
#include "core/hash.h"
#include "core/log.h"
#include "core/map.h"
#include "core/text.h"
#include "ecs/fields.h"

const char *const sp_animation_layer_names[] = {"GAIT", "BODY", "UPPER", NULL};

static const sp_field track_fields[] = {
    SP_FIELD(sp_track, clip, "Clip", .doc = "The clip's name."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_track, layer, "Layer", .names = sp_animation_layer_names, .doc = "Where it plays."),
    SP_FIELD(sp_track, seconds, "Time", .doc = "How far it has got.", .unit = "s", SP_RANGE(0, 1e6)),
    SP_FIELD(sp_track, speed, "Speed", .doc = "Times its own speed.", SP_RANGE(-1e6, 1e6)),
    SP_FIELD(sp_track, start_frame, "StartFrame", .doc = "As in the Mesh.", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_track, end_frame, "EndFrame", .doc = "As in the Mesh.", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_track, weight, "Weight", .doc = "How much of it shows.", SP_RANGE(0, 1)),
    SP_FIELD(sp_track, goal, "Goal", .doc = "The weight that it is fading to.", SP_RANGE(0, 1)),
    SP_FIELD(sp_track, fade_seconds, "FadeTime", .doc = "How long a whole fade takes.", .unit = "s", SP_RANGE(0, 60)),
    SP_FIELD(sp_track, loop, "Loop", .doc = "Whether it starts again at its end."),
    SP_FIELD(sp_track, freeze, "Freeze", .doc = "Whether it stays once it has finished."),
    SP_FIELD(sp_track, finished, "Finished", .doc = "True once it has reached its end."),
};

static const sp_track track_defaults = {.layer = SP_LAYER_BODY, .speed = 1, .goal = 1};

static const sp_type track_type =
    SP_TYPE(sp_track, "Track", track_fields, .defaults = &track_defaults, .doc = "One clip being played.");

static const sp_field track_item = SP_STRUCT_ITEM(sp_track, &track_type);

static const sp_field animator_fields[] = {
    SP_LIST_FIELD(sp_animator, tracks, "Tracks", .item = &track_item, .max_count = SP_MAX_TRACKS,
                  .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, .doc = "The clips being played, oldest first."),
    SP_FIELD(sp_animator, is_distant, "IsDistant", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING,
             .doc = "True for an NPC so far off that its clips advance only once in eight ticks."),
    SP_FIELD(sp_animator, phase, "Phase", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(0, 1),
             .doc = "How far through its stride a character is; at 0 its left foot is ahead."),
    SP_FIELD(sp_animator, seen_index, "SeenIndex", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING,
             .doc = "What Mesh.CurrentAnimationIndex was last seen to be."),
    SP_FIELD(sp_animator, has_run, "HasRun", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING,
             .doc = "Until then, clips start with no fade."),
};

static const sp_animator animator_defaults = {0};

const sp_component sp_animator_component = {
    .type = SP_TYPE(sp_animator, "Animator", animator_fields, .defaults = &animator_defaults,
                    .doc = "The state of a Mesh's animation. The engine adds it when a clip is first played."),
};

static const sp_field settings_fields[] = {
    SP_FIELD(sp_animation_settings, full_rate_distance, "FullRateDistance", .unit = "m", SP_RANGE(0, 1e9),
             .doc = "A person further than this from the camera is posed less often. 0 poses all in every tick."),
};

static const sp_animation_settings settings_defaults = {.full_rate_distance = 30};

const sp_resource sp_animation_settings_resource = {
    .type = SP_TYPE(sp_animation_settings, "animation", settings_fields, .defaults = &settings_defaults,
                    .doc = "How much work animation may do."),
};

static const sp_field moment_fields[] = {
    SP_FIELD(sp_clip_moment, entity, "Entity", .doc = "Who is playing the clip."),
    SP_FIELD(sp_clip_moment, clip, "Clip", .doc = "The clip, by the name that it was played under."),
    SP_FIELD(sp_clip_moment, name, "Name", .doc = "The event's own name, such as Footstep."),
};

const sp_type sp_animation_marker_event =
    SP_TYPE(sp_clip_moment, "AnimationEvent", moment_fields, .doc = "A clip has passed one of its events.");

const sp_type sp_animation_finished_event = {
    .name = "AnimationFinished",
    .doc = "A clip that does not loop has reached its end.",
    .size = sizeof(sp_clip_moment),
    .fields = moment_fields,
    .field_count = SP_COUNT(moment_fields) - 1,
};

static void deinit_warnings(void *resource)
{
    sp_map_deinit(resource);
}

static const sp_resource warnings_resource = {.type = {.size = sizeof(sp_map)}, .deinit = deinit_warnings};

void sp_animation_warn(sp_world *world, sp_entity entity, const char *message)
{
    sp_map *logged = sp_resource_modify(world, &warnings_resource);
    uint64_t key = sp_hash_text(message) | 1;
    if (!sp_map_find(logged, key)) {
        sp_map_put(logged, key, 1);
        sp_log_warn("ANIMATION", "\"%s\": %s", sp_node_tag(world, sp_model_owner(world, entity)), message);
    }
}

static void take_cue(sp_track *track, const sp_rig *rig, sp_cue cue)
{
    if (track->start_frame > 0 || track->end_frame > 0) {
        sp_cue_set_range(&cue, track->start_frame, track->end_frame);
    }
    track->cue = cue;
    track->keys = track->layer == SP_LAYER_GAIT && track->loop ? &sp_rig_gait(rig, &cue)->in_place : cue.motion->keys;
    track->seconds = fmin(track->seconds, cue.seconds);
}

static void drop_track(sp_animator *animator, size_t index)
{
    free(animator->tracks.items[index].clip);
    sp_array_erase(&animator->tracks, index, 1);
}

static void bind_tracks(sp_world *world, sp_entity entity, sp_animator *animator, bool all)
{
    for (size_t i = animator->tracks.count; i-- > 0;) {
        sp_track *track = &animator->tracks.items[i];
        if (track->cue.motion && !all) {
            continue;
        }
        sp_cue cue;
        const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
        if (sp_rig_find_cue(world, animator->rig, mesh, sp_or_empty(track->clip), &cue, NULL)) {
            take_cue(track, animator->rig, cue);
        } else {
            drop_track(animator, i);
        }
        animator->is_stale = true;
    }
}

sp_animator *sp_animator_of(sp_world *world, sp_entity entity)
{
    sp_animator *animator = sp_modify(world, entity, &sp_animator_component);
    if (animator && animator->rig) {
        bind_tracks(world, entity, animator, false);
        return animator;
    }
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    sp_rig *rig = mesh ? sp_rig_of(world, mesh->file_path) : NULL;
    if (!rig) {
        return NULL;
    }
    if (!animator) {
        sp_component_imply(world, entity, &sp_animator_component, &(sp_animator){.seen_index = mesh->playback.index});
        animator = sp_modify(world, entity, &sp_animator_component);
    }
    animator->rig = rig;
    animator->binding = sp_rigs_next_binding(world);
    animator->is_stale = true;
    bind_tracks(world, entity, animator, true);
    return animator;
}

sp_track *sp_animator_leader(const sp_animator *animator, sp_animation_layer layer)
{
    sp_track *leader = NULL;
    SP_EACH (sp_track, track, &animator->tracks) {
        if (track->layer == layer && track->goal > 0 && (!leader || track->goal >= leader->goal)) {
            leader = track;
        }
    }
    return leader;
}

static size_t lightest_track(const sp_animator *animator)
{
    size_t lightest = 0;
    for (size_t i = 1; i < animator->tracks.count; i++) {
        const sp_track *track = &animator->tracks.items[i];
        const sp_track *best = &animator->tracks.items[lightest];
        lightest = track->weight + track->goal < best->weight + best->goal ? i : lightest;
    }
    return lightest;
}

sp_track *sp_animator_add_track(sp_animator *animator, sp_track track, const char *clip, const sp_cue *cue)
{
    if (animator->tracks.count == SP_MAX_TRACKS) {
        drop_track(animator, lightest_track(animator));
    }
    track.clip = sp_strdup(clip);
    take_cue(&track, animator->rig, *cue);
    track.seconds = track.speed < 0 ? track.cue.seconds : 0;
    sp_array_push(&animator->tracks, track);
    animator->is_stale = true;
    return &animator->tracks.items[animator->tracks.count - 1];
}

void sp_animator_release(sp_animator *animator, sp_animation_layer layer, double fade_seconds)
{
    SP_EACH (sp_track, track, &animator->tracks) {
        if (track->layer == layer) {
            track->goal = 0;
            track->fade_seconds = fade_seconds;
        }
    }
}

void sp_animator_drop_faded(sp_animator *animator)
{
    for (size_t i = animator->tracks.count; i-- > 0;) {
        if (animator->tracks.items[i].goal == 0 && animator->tracks.items[i].weight == 0) {
            drop_track(animator, i);
        }
    }
}

const char *sp_track_name(const sp_track *track)
{
    return sp_is_empty(track->clip) || track->clip[0] == '#' ? track->cue.motion->source->name : track->clip;
}
