/// The clips that an entity is playing, and the systems that advance them and pose its model.
#pragma once

#include <sprawl/animation.h>

#include "anim/rig.h"
#include "ecs/schedule.h"

enum {
    SP_MAX_TRACKS = 32,
    SP_DISTANT_TICKS = 8,
};

/// The layers' names in files and scripts, ending in NULL.
extern const char *const sp_animation_layer_names[];

/// One clip being played. Its weight moves towards its goal, and it is dropped once both are 0.
typedef struct sp_track {
    char *clip;
    sp_animation_layer layer;
    double seconds, speed;
    double start_frame, end_frame;
    double weight, goal, fade_seconds;
    bool loop, freeze, finished;

    sp_cue cue;          ///< Its motion is NULL until the name has been looked up.
    const sp_clip *keys; ///< The cue's, or in a gait those that stay in place.
} sp_track;

typedef struct sp_animator {
    SP_ARRAY(sp_track) tracks; ///< Oldest first.
    double phase;              ///< Of the stride, 0..1.
    int seen_index;            ///< The Mesh's CurrentAnimationIndex, by which a change to it is told.
    bool is_distant; ///< It advances only when its turn comes, by SP_DISTANT_TICKS at once. Its owner decides.

    double upper_pitch, upper_yaw; ///< Radians by which the upper layer is turned at the waist. Its owner sets them.
    uint8_t turn;                  ///< And this.
    sp_rig *rig;                   ///< NULL until it has been looked up, and after each change to the Mesh.
    uint32_t binding;              ///< Changes with each look-up. Cues that were found before then no longer hold.
    bool is_stale;                 ///< Its posture lags behind its tracks.
    bool is_held;                  ///< Something else poses the model, and the tracks wait.
    bool has_run;                  ///< It has been shown, so what starts now has something to fade from.
} sp_animator;

extern const sp_component sp_animator_component;

static inline bool sp_is_distant_turn(int tick, uint8_t turn)
{
    return ((unsigned)tick + turn) % SP_DISTANT_TICKS == 0;
}

typedef struct sp_animation_settings {
    double full_rate_distance;
} sp_animation_settings;

/// The "animation" section of a scene.
extern const sp_resource sp_animation_settings_resource;

/// Both are an sp_clip_moment.
extern const sp_type sp_animation_marker_event;
extern const sp_type sp_animation_finished_event;

typedef struct sp_clip_moment {
    sp_id entity;
    char *clip, *name;
} sp_clip_moment;

/// A system, and cheap to call again: loads the models that changed Meshes name, and takes in their playback fields.
/// `tick` may be NULL between ticks, here and below.
void sp_models_update(sp_world *world, const sp_tick *tick);

/// A system: advances every track, sends the events, and poses the models that are due.
void sp_animation_update(sp_world *world, const sp_tick *tick);

/// Brings one entity's posture up to date, however far away it is.
void sp_animation_pose_now(sp_world *world, sp_entity entity);

/// Leaves the model's posture to the caller, or takes it back and poses it afresh.
void sp_animation_hold(sp_world *world, sp_entity entity, bool is_held);

/// The entity's animator, added if need be, with its rig and tracks looked up. NULL if it shows no model.
sp_animator *sp_animator_of(sp_world *world, sp_entity entity);

/// The track that a layer is fading to or has reached, or the heaviest of several; NULL if there is none.
sp_track *sp_animator_leader(const sp_animator *animator, sp_animation_layer layer);

/// Adds a track that plays the cue from its start; `track` gives the rest. Earlier pointers to tracks go stale.
sp_track *sp_animator_add_track(sp_animator *animator, sp_track track, const char *clip, const sp_cue *cue);

void sp_animator_drop_faded(sp_animator *animator);

/// What it was asked for by; for one that was asked for by its index, its own name.
const char *sp_track_name(const sp_track *track);

/// Sends every track of a layer towards a weight of 0.
void sp_animator_release(sp_animator *animator, sp_animation_layer layer, double fade_seconds);

/// Logs a fault of one entity's animation, once for each message.
void sp_animation_warn(sp_world *world, sp_entity entity, const char *message);
