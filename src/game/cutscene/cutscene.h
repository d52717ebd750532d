/// Cutscenes as a scene stores them, and what they show at a time (docs/cutscenes.md). Nothing here depends on what
/// was shown before, or on the order of a track's keys.
#pragma once

#include "core/problems.h"
#include "scene/camera.h"

typedef enum sp_easing {
    SP_EASING_LINEAR,
    SP_EASING_IN,
    SP_EASING_OUT,
    SP_EASING_IN_OUT,
    SP_EASING_STEP,
} sp_easing;

/// Which members count depends on its track's type.
typedef struct sp_cutscene_key {
    double seconds;
    sp_easing easing; ///< Of the way to the next key.
    sp_vec3 value;

    sp_vec3 rotation_deg;
    char *look_at;
    double look_height, fov_deg;

    char *clip;
    bool loops;
    double speed, fade_seconds;

    char *sound;
    double volume;

    char *text;
    double duration;
} sp_cutscene_key;

typedef enum sp_cutscene_track_type {
    SP_TRACK_POSITION,
    SP_TRACK_ROTATION,
    SP_TRACK_ANIMATION,
    SP_TRACK_CAMERA,
    SP_TRACK_AUDIO,
    SP_TRACK_SUBTITLE,
    SP_TRACK_EVENT,
} sp_cutscene_track_type;

typedef struct sp_cutscene_track {
    sp_cutscene_track_type type;
    char *target; ///< A tag.
    SP_ARRAY(sp_cutscene_key) keys;
} sp_cutscene_track;

typedef struct sp_cutscene {
    char *name;
    double duration; ///< 0 for as long as its keys; see sp_cutscene_length.
    bool loops, is_skippable, has_letterbox, locks_control;
    SP_ARRAY(sp_cutscene_track) tracks;
} sp_cutscene;

typedef struct sp_cutscenes {
    SP_ARRAY(sp_cutscene) list;
} sp_cutscenes;

extern const sp_type sp_cutscene_key_type;
extern const sp_type sp_cutscene_track_fields_type;
extern const sp_type sp_cutscene_type;

/// The "cutscenes" section. Each interior has its own.
extern const sp_resource sp_cutscenes_resource;

/// Among the world's own, and then the exterior's. Borrowed until the section changes; NULL if there is none.
const sp_cutscene *sp_cutscene_find(const sp_world *world, const char *name, sp_error *err);

double sp_cutscene_length(const sp_cutscene *cutscene);

/// The null entity if the track names none, or none has the tag.
sp_entity sp_cutscene_target(const sp_world *world, const sp_cutscene_track *track);

/// Where a time lies among a track's keys. Outside them both ends are the nearest; with no keys, both are NULL.
typedef struct sp_key_span {
    const sp_cutscene_key *from, *to;
    double share; ///< Eased.
} sp_key_span;

sp_key_span sp_cutscene_span(const sp_cutscene_track *track, double seconds);

/// The camera track that is in charge then: the one that passed a key last. NULL if there is none.
const sp_cutscene_track *sp_cutscene_camera(const sp_cutscene *cutscene, double seconds);

/// What the camera sees then, of the actors as they stand. False if there is no camera, or its Target is missing.
bool sp_cutscene_view(const sp_world *world, const sp_cutscene *cutscene, double seconds, sp_view *view);

/// "" if nothing is being said then.
const char *sp_cutscene_subtitle(const sp_cutscene *cutscene, double seconds);

/// Writes the targets' Transforms and clips, and nothing else. They show after the next update of animation and
/// placement.
void sp_cutscene_pose(sp_world *world, const sp_cutscene *cutscene, double seconds);

/// Lets the targets' clips fade back to their own.
void sp_cutscene_release(sp_world *world, const sp_cutscene *cutscene);

/// What posing would overwrite. It refers to nothing in the cutscene, which may be edited meanwhile.
typedef struct sp_cutscene_undo sp_cutscene_undo;

/// sp_cutscene_pose for a preview. The second call puts the scene back exactly, and frees `undo`, which may be NULL.
sp_cutscene_undo *sp_cutscene_preview(sp_world *world, const sp_cutscene *cutscene, double seconds);
void sp_cutscene_end_preview(sp_world *world, sp_cutscene_undo *undo);

/// Warns of targets and clips that are not there, and of names that are used twice. `name` stands for the scene.
void sp_cutscenes_check(sp_world *world, const char *name, sp_problems *problems);
