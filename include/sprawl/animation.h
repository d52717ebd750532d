/// Playing clips and reading bones. An entity with no Mesh of its own, such as a character, stands for the one that
/// is drawn for it. docs/animation.md says how clips are named.
#pragma once

#include <sprawl/entity.h>

/// Each layer plays over those before it.
typedef enum sp_animation_layer {
    SP_LAYER_GAIT = 0,  ///< A character's own standing, walking and jumping. Only the engine plays here.
    SP_LAYER_BODY = 1,  ///< What the Mesh's own fields describe.
    SP_LAYER_UPPER = 2, ///< From the waist up.
} sp_animation_layer;

typedef enum sp_animation_looping {
    SP_LOOP_AS_CREATED = 0, ///< As one of the Mesh's CreatedClips says; any other clip plays once.
    SP_LOOP_NEVER = 1,
    SP_LOOP_ALWAYS = 2,
} sp_animation_looping;

typedef struct sp_animation_desc {
    size_t size;
    sp_animation_layer layer;
    sp_animation_looping looping;
    double speed;        ///< Below 0 plays it backwards.
    double fade_seconds; ///< In, and out again.
    bool freeze;         ///< Hold the last frame until something else is played.
} sp_animation_desc;

#define SP_ANIMATION_DESC_INIT                                                                                         \
    ((sp_animation_desc){.size = sizeof(sp_animation_desc), .layer = SP_LAYER_BODY, .speed = 1, .fade_seconds = 0.2})

/// Starts a clip from its beginning, fading from whatever its layer showed. `desc` may be NULL.
SP_API bool sp_animation_play(sp_world *world, sp_entity entity, const char *clip, const sp_animation_desc *desc,
                              sp_error *err);

/// Fades a layer out.
SP_API bool sp_animation_stop(sp_world *world, sp_entity entity, sp_animation_layer layer, sp_error *err);

/// The clip that a layer is playing, or mostly playing; "" if there is none. Borrowed until the next call or tick.
SP_API const char *sp_animation_get_clip(sp_world *world, sp_entity entity, sp_animation_layer layer);

/// Where a bone, or any other node of the model, is in the world. Either result may be NULL. The rotation is in
/// degrees, as a Transform's is.
SP_API bool sp_animation_get_bone(sp_world *world, sp_entity entity, const char *bone, sp_vec3 *position,
                                  sp_vec3 *rotation_deg, sp_error *err);

typedef struct sp_animation_event {
    sp_id entity;
    const char *clip;
    const char *name; ///< NULL when the clip has played to its end.
} sp_animation_event;

/// The events of the last tick, from index 0; NULL after the last. Borrowed until the next tick.
SP_API const sp_animation_event *sp_animation_get_event(const sp_world *world, size_t index);
