#include "game/cutscene/cutscene.h"

#include "core/text.h"
#include "ecs/list_section.h"
#include "ecs/worlds.h"
#include "scene/mesh.h"
#include "scene/transform.h"

#define LONGEST_SECONDS 86400

static const char *const easing_names[] = {"LINEAR", "EASE_IN", "EASE_OUT", "EASE_IN_OUT", "STEP", NULL};

static const sp_field key_fields[] = {
    SP_FIELD(sp_cutscene_key, seconds, "Time", .doc = "From the cutscene's start.", .unit = "s",
             SP_RANGE(0, LONGEST_SECONDS)),
    SP_FIELD(sp_cutscene_key, value, "Value", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT),
             .doc = "POSITION and ROTATION: as in a Transform. CAMERA: where it is."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_cutscene_key, easing, "Easing", .names = easing_names,
                .doc = "The way from this key to the next. STEP waits, and then cuts."),
    SP_FIELD(sp_cutscene_key, rotation_deg, "Rotation", .unit = "degrees", SP_RANGE(-1e9, 1e9),
             .doc = "CAMERA: pitch, yaw and roll. It looks along -Z."),
    SP_FIELD(sp_cutscene_key, look_at, "LookAt", .doc = "CAMERA: the tag of an entity to face, in place of Rotation."),
    SP_FIELD(sp_cutscene_key, look_height, "LookHeight", .unit = "m", SP_RANGE(-1e4, 1e4),
             .doc = "CAMERA: how far above that entity to aim."),
    SP_FIELD(sp_cutscene_key, fov_deg, "FOV", .unit = "degrees", SP_RANGE(0, 179),
             .doc = "CAMERA: the vertical field of view; 0 for the usual one."),
    SP_FIELD(sp_cutscene_key, clip, "Clip", .doc = "ANIMATION: what the target plays. With none, it moves as usual."),
    SP_FIELD(sp_cutscene_key, loops, "Loop", .doc = "ANIMATION: otherwise it holds the clip's last frame."),
    SP_FIELD(sp_cutscene_key, speed, "Speed", .doc = "ANIMATION: times the clip's own.",
             SP_RANGE(0, SP_MAX_CLIP_SPEED)),
    SP_FIELD(sp_cutscene_key, fade_seconds, "FadeTime", .unit = "s", SP_RANGE(0, SP_MAX_FADE_SECONDS),
             .doc = "ANIMATION: the blend from the key before."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_cutscene_key, sound, "Sound", .asset = SP_ASSET_SOUND,
                .doc = "AUDIO: it comes from the target, if there is one."),
    SP_FIELD(sp_cutscene_key, volume, "Volume", .doc = "AUDIO: how loud it is.", SP_RANGE(0, 1)),
    SP_FIELD(sp_cutscene_key, text, "Text", .flags = SP_FIELD_MENDS,
             .doc = "SUBTITLE: the words. EVENT: the event's name."),
    SP_FIELD(sp_cutscene_key, duration, "Duration", .unit = "s", SP_RANGE(0, LONGEST_SECONDS),
             .doc = "SUBTITLE: how long it shows, unless the next comes first."),
};

static const sp_cutscene_key key_defaults = {
    .look_height = 1.3, .loops = true, .speed = 1, .fade_seconds = 0.2, .volume = 1, .duration = 3};

const sp_type sp_cutscene_key_type =
    SP_TYPE(sp_cutscene_key, "CutsceneKey", key_fields, .defaults = &key_defaults,
            .doc = "One moment of a track. Which fields count depends on the track's Type.");

static const char *const type_names[] = {"POSITION", "ROTATION", "ANIMATION", "CAMERA",
                                         "AUDIO",    "SUBTITLE", "EVENT",     NULL};

static const sp_field key_item = SP_STRUCT_ITEM(sp_cutscene_key, &sp_cutscene_key_type);

static const sp_field track_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_cutscene_track, type, "Type", .names = type_names, .doc = "What its keys do."),
    SP_FIELD(sp_cutscene_track, target, "Target",
             .doc = "The tag of the entity that it acts on. A CAMERA's keys are relative to that, if there is one."),
    SP_LIST_FIELD(sp_cutscene_track, keys, "Keys", .item = &key_item, .max_count = 10000, .doc = "In any order."),
};

const sp_type sp_cutscene_track_fields_type =
    SP_TYPE(sp_cutscene_track, "CutsceneTrack", track_fields, .doc = "One lane of a cutscene.");

static const sp_field track_item = SP_STRUCT_ITEM(sp_cutscene_track, &sp_cutscene_track_fields_type);

static const sp_field cutscene_fields[] = {
    SP_FIELD(sp_cutscene, name, "Name", .doc = "What scripts and triggers call it, in any letter case."),
    SP_FIELD(sp_cutscene, duration, "Duration", .unit = "s", SP_RANGE(0, LONGEST_SECONDS),
             .doc = "With 0, it lasts until its last key or subtitle is over."),
    SP_FIELD(sp_cutscene, loops, "Loop", .doc = "It starts again at its end, until it is stopped or skipped."),
    SP_FIELD(sp_cutscene, is_skippable, "Skippable", .doc = "MenuAccept skips it: Space, Enter or a gamepad's A."),
    SP_FIELD(sp_cutscene, has_letterbox, "Letterbox", .doc = "Black bars close in above and below."),
    SP_FIELD(sp_cutscene, locks_control, "LockControl", .doc = "The player can neither act nor be harmed."),
    SP_LIST_FIELD(sp_cutscene, tracks, "Tracks", .item = &track_item, .max_count = 1000, .doc = "All play at once."),
};

static const sp_cutscene cutscene_defaults = {.is_skippable = true, .has_letterbox = true, .locks_control = true};

const sp_type sp_cutscene_type =
    SP_TYPE(sp_cutscene, "Cutscene", cutscene_fields, .defaults = &cutscene_defaults, .doc = "A timeline of tracks.");

static const sp_field cutscene_item = SP_STRUCT_ITEM(sp_cutscene, &sp_cutscene_type);

static const sp_field section_fields[] = {
    SP_LIST_FIELD(sp_cutscenes, list, SP_SECTION_LIST, .item = &cutscene_item, .doc = "The cutscenes."),
};

static const sp_cutscenes no_cutscenes = {0};

const sp_resource sp_cutscenes_resource = {
    .type = SP_TYPE(sp_cutscenes, "cutscenes", section_fields, .defaults = &no_cutscenes,
                    .doc = "The scene's cutscenes. A file has the list itself under this key."),
};

static const sp_cutscene *find_own(const sp_world *world, const char *name)
{
    const sp_cutscenes *cutscenes = sp_resource_get(world, &sp_cutscenes_resource);
    SP_EACH (const sp_cutscene, cutscene, &cutscenes->list) {
        if (!sp_is_empty(cutscene->name) && sp_same_name(cutscene->name, name)) {
            return cutscene;
        }
    }
    return NULL;
}

const sp_cutscene *sp_cutscene_find(const sp_world *world, const char *name, sp_error *err)
{
    name = sp_or_empty(name);
    const sp_cutscene *found = find_own(world, name);
    found = found ? found : find_own(sp_worlds_exterior(world), name);
    if (!found) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "the scene has no cutscene called \"%.100s\"", name);
    }
    return found;
}
