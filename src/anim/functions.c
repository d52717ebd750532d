#include "anim/functions.h"

#include "anim/animator.h"
#include "reflect/get.h"
#include "reflect/set.h"
#include "scene/world_assets.h"

typedef struct play_options {
    sp_animation_desc desc;
    bool loop;
} play_options;

static const sp_field option_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, play_options, desc.layer, "Layer", .names = sp_animation_layer_names),
    SP_FIELD(play_options, loop, "Loop", .doc = ""),
    SP_FIELD(play_options, desc.speed, "Speed", .doc = ""),
    SP_FIELD(play_options, desc.fade_seconds, "FadeTime", .doc = ""),
    SP_FIELD(play_options, desc.freeze, "FreezeLastFrame", .doc = ""),
};

static const sp_type options_type = SP_TYPE(play_options, "options", option_fields, .doc = "");

static void play_with_options(sp_call *call, const sp_slot *in)
{
    play_options options = {SP_ANIMATION_DESC_INIT};
    const sp_value *given = &in[2].value;
    sp_place place = {.key = "options"};
    if (given->kind != SP_VALUE_NIL && !sp_object_set(&options_type, &options, given, &place, NULL, call->err)) {
        return;
    }
    if (sp_value_find(given, "Loop")) {
        options.desc.looping = options.loop ? SP_LOOP_ALWAYS : SP_LOOP_NEVER;
    }
    sp_animation_play(call->world, in[0].entity, in[1].text, &options.desc, call->err);
}

/// One that is left out is BODY.
static bool take_layer(sp_call *call, const char *name, sp_animation_layer *layer)
{
    play_options options = {SP_ANIMATION_DESC_INIT};
    sp_value value = sp_value_text(name);
    bool ok =
        !name || sp_field_set(&options_type, &options, option_fields, &value, &(sp_place){.key = "layer"}, call->err);
    *layer = options.desc.layer;
    return ok;
}

static void stop_layer(sp_call *call, const sp_slot *in)
{
    sp_animation_layer layer;
    if (take_layer(call, in[1].text, &layer)) {
        sp_animation_stop(call->world, in[0].entity, layer, call->err);
    }
}

static const char *clip_of_layer(sp_call *call, const sp_slot *in)
{
    sp_animation_layer layer;
    return take_layer(call, in[1].text, &layer) ? sp_animation_get_clip(call->world, in[0].entity, layer) : "";
}

// clang-format off
#define ENTITY {"entity", SP_SLOT_ENTITY}
#define LAYER {"layer", SP_SLOT_TEXT, .optional = true}
// clang-format on

SP_FUNCTION(play, play_with_options(call, in), .name = "Animation.Play",
            .doc = "Fades to a clip and plays it once. The options are Loop, Speed, FadeTime, FreezeLastFrame, and "
                   "Layer, which is BODY or UPPER.",
            .params = {ENTITY, {"clip", SP_SLOT_TEXT}, {"options", SP_SLOT_VALUE, .optional = true}}, .cost = 200);

SP_FUNCTION(stop, stop_layer(call, in), .name = "Animation.Stop", .doc = "Fades out the BODY layer, or the UPPER one.",
            .params = {ENTITY, LAYER}, .cost = 50);

SP_FUNCTION(get_clip, out[0].text = clip_of_layer(call, in), .name = "Animation.GetClip",
            .doc = "The clip that is playing on BODY, or on GAIT or UPPER; empty if there is none.",
            .params = {ENTITY, LAYER}, .results = {{"clip", SP_SLOT_TEXT}}, .cost = 20);

SP_FUNCTION(get_bone,
            sp_animation_get_bone(call->world, in[0].entity, in[1].text, &out[0].vec3, &out[1].vec3, call->err),
            .name = "Animation.GetBone", .doc = "Where a bone is in the world, and how it is turned, in degrees.",
            .params = {ENTITY, {"bone", SP_SLOT_TEXT}},
            .results = {{"position", SP_SLOT_VEC3}, {"rotation", SP_SLOT_VEC3}}, .cost = 100);

SP_FUNCTION(preload, sp_assets_request_model(sp_world_assets(call->world), in[0].text), .name = "Assets.PreloadModel",
            .doc = "Starts loading a model in the background, so that no tick has to wait for it when it is used.",
            .params = {{"path", SP_SLOT_TEXT}}, .cost = 10000);

const sp_function *const sp_animation_functions[] = {&play, &stop, &get_clip, &get_bone, &preload, NULL};
