/// Worlds whose assets are the third-party test files, and looking at their bones.
#pragma once

#include "physics/play.h"

#include "anim/animator.h"
#include "anim/holder.h"
#include "app/features.h"
#include "scene/posture.h"
#include "scene/world_assets.h"

#define KENNEY "kenney-characters/characterMedium.fbx"
#define LIBRARY "quaternius-ual/AnimationLibrary_Godot_Standard.gltf"

static sp_assets *test_cast_assets;

/// The entities stand on the ground. The world before must have been given to end_with_data.
static inline sp_world *start_with_data(const char *entities)
{
    test_cast_assets = sp_assets_create(test_data("."), &(sp_primitive_settings){SP_DEFAULT_PRIMITIVE_VALUES});
    test_log_capture();
    sp_world *world =
        test_world_load(test_format("{'animation': {'FullRateDistance': 0}, 'entities': [" GROUND ", %s]}", entities));
    sp_world_use_assets(world, test_cast_assets);
    sp_features_start(world);
    return world;
}

static inline void end_with_data(sp_world *world)
{
    sp_world_destroy(world);
    sp_assets_destroy(test_cast_assets);
}

static inline sp_vec3 bone_of(sp_world *world, const char *tag, const char *bone)
{
    sp_vec3 position;
    sp_error err;
    assert_ok(sp_animation_get_bone(world, test_entity(world, tag), bone, &position, NULL, &err), err);
    return position;
}

static inline const sp_posture *posture_of(const sp_world *world, const char *tag)
{
    const sp_posture *posture = sp_get(world, sp_model_holder(world, test_entity(world, tag)), &sp_posture_component);
    assert_present(posture);
    return posture;
}

static inline const char *clip_of(sp_world *world, const char *tag, sp_animation_layer layer)
{
    return sp_animation_get_clip(world, test_entity(world, tag), layer);
}
