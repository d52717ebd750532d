// The calls of sprawl/audio.h, and the same for scripts.
#include "game/sound/sound.h"

#include "core/text.h"
#include "ecs/worlds.h"
#include "reflect/get.h"
#include "reflect/set.h"
#include "scene/node.h"
#include "scene/world_assets.h"

#include <string.h>

static sp_audio_source *rewind_source(sp_world *world, sp_entity entity, sp_error *err)
{
    sp_audio_source *source = sp_modify(world, entity, &sp_audio_source_component);
    if (!source) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "the entity \"%s\" has no AudioSource", sp_node_tag(world, entity));
        return NULL;
    }
    source->has_started = true;
    source->is_playing = source->reported_playing = false;
    source->seconds = source->tail_seconds = 0;
    return source;
}

bool sp_audio_play(sp_world *world, sp_entity entity, sp_error *err)
{
    sp_audio_source *source = rewind_source(world, entity, err);
    if (source) {
        source->is_playing = true;
    }
    return source != NULL;
}

bool sp_audio_stop(sp_world *world, sp_entity entity, sp_error *err)
{
    return rewind_source(world, entity, err) != NULL;
}

static bool set_field(const sp_type *type, void *object, const char *name, sp_value value, sp_error *err)
{
    return sp_field_set(type, object, sp_type_field(type, name), &value, &(sp_place){.key = name}, err);
}

static bool check_file(const char *file, sp_error *err)
{
    return !sp_is_empty(file) || sp_fail(err, SP_ERR_RANGE, "the name of the sound is empty");
}

static bool check_category(sp_sound_category category, sp_sound_category last, sp_error *err)
{
    return (unsigned)category <= last || sp_fail(err, SP_ERR_RANGE, "%d is not a category of sound", (int)category);
}

/// `options` is a table of the event's fields.
static bool play_once(sp_world *world, const char *file, const sp_vec3 *position, const sp_value *options,
                      sp_error *err)
{
    const sp_type *type = &sp_one_shot_event;
    sp_one_shot shot = sp_one_shot_of(NULL, position);
    bool ok = check_file(file, err) && sp_object_set(type, &shot, options, &(sp_place){.key = "options"}, NULL, err) &&
              set_field(type, &shot, "AudioFile", sp_value_text(file), err) &&
              (isfinite(sp_vec3_length(shot.position)) || sp_fail(err, SP_ERR_RANGE, "the position is not finite"));
    if (ok) {
        sp_assets_sound(sp_world_assets(world), shot.file); // So that a headless run, too, tells of a bad file.
        sp_event_emit(shot.is_3d ? world : sp_worlds_shown(world), type, &shot);
    }
    sp_object_deinit(type, &shot);
    return ok;
}

static bool play_with_options(sp_world *world, const char *file, const sp_vec3 *position, const sp_sound_options *given,
                              sp_error *err)
{
    sp_sound_options options = SP_SOUND_OPTIONS_INIT;
    if (given) {
        memcpy(&options, given, given->size < sizeof options ? given->size : sizeof options);
    }
    if (!check_category(options.category, SP_SOUND_AMBIANCE, err)) {
        return false;
    }
    sp_arena arena = {0};
    sp_value table = SP_EMPTY_TABLE;
    sp_value_append(&arena, &table, "Volume", sp_value_number(options.volume));
    sp_value_append(&arena, &table, "Pitch", sp_value_number(options.pitch));
    sp_value_append(&arena, &table, "Delay", sp_value_number(options.delay));
    sp_value_append(&arena, &table, "MinDistance", sp_value_number(options.min_distance));
    sp_value_append(&arena, &table, "MaxDistance", sp_value_number(options.max_distance));
    sp_value_append(&arena, &table, "Category", sp_value_text(sp_sound_category_names[options.category]));
    bool ok = play_once(world, file, position, &table, err);
    sp_arena_deinit(&arena);
    return ok;
}

bool sp_audio_play_sound(sp_world *world, const char *file, const sp_sound_options *options, sp_error *err)
{
    return play_with_options(world, file, NULL, options, err);
}

bool sp_audio_play_sound_at(sp_world *world, const char *file, sp_vec3 position, const sp_sound_options *options,
                            sp_error *err)
{
    return play_with_options(world, file, &position, options, err);
}

static bool change_music(sp_world *world, const char *file, double fade_seconds, sp_error *err)
{
    const sp_type *type = &sp_audio_settings_resource.type;
    sp_audio_settings *settings = sp_resource_modify(sp_worlds_exterior(world), &sp_audio_settings_resource);
    sp_audio_settings trial = {0};
    bool ok = set_field(type, &trial, "MusicFade", sp_value_number(fade_seconds), err) &&
              set_field(type, settings, "Music", sp_value_text(file), err);
    settings->music_fade_seconds = ok ? fade_seconds : settings->music_fade_seconds;
    return ok;
}

bool sp_audio_play_music(sp_world *world, const char *file, double fade_seconds, sp_error *err)
{
    return check_file(file, err) && change_music(world, file, fade_seconds, err);
}

bool sp_audio_stop_music(sp_world *world, double fade_seconds, sp_error *err)
{
    return change_music(world, "", fade_seconds, err);
}

bool sp_audio_set_volume(sp_world *world, sp_sound_category category, double volume, sp_error *err)
{
    if (!check_category(category, SP_SOUND_MASTER, err)) {
        return false;
    }
    if (!(volume >= 0 && volume <= 1)) {
        return sp_fail(err, SP_ERR_RANGE, "the volume is %g; it must be from 0 to 1", volume);
    }
    ((sp_audio_settings *)sp_resource_modify(sp_worlds_exterior(world), &sp_audio_settings_resource))
        ->volumes[category] = volume;
    return true;
}

double sp_audio_get_volume(const sp_world *world, sp_sound_category category)
{
    return check_category(category, SP_SOUND_MASTER, NULL)
               ? sp_audio_settings_of(sp_worlds_exterior(world))->volumes[category]
               : 0;
}

/// Fills in the error of a name that is none.
static sp_sound_category category_named(const char *name, sp_error *err)
{
    for (sp_sound_category category = 0; category < SP_SOUND_MASTER; category++) {
        if (sp_same_name(name, sp_sound_category_names[category])) {
            return category;
        }
    }
    if (!sp_same_name(name, "MASTER")) {
        sp_error_set(err, SP_ERR_RANGE, "there is no category \"%s\"; use SFX, MUSIC, VOICE, AMBIANCE or MASTER", name);
    }
    return SP_SOUND_MASTER;
}

static void set_volume_by_name(sp_call *call, const sp_slot *in)
{
    sp_sound_category category = category_named(in[0].text, call->err);
    if (call->err->status == SP_OK) {
        sp_audio_set_volume(call->world, category, in[1].number, call->err);
    }
}

static void play_for_script(sp_call *call, const sp_vec3 *position, sp_value options)
{
    sp_value table = SP_EMPTY_TABLE;
    if (sp_value_is_number(&options)) {
        sp_value_append(call->arena, &table, "Volume", options);
    } else if (options.kind != SP_VALUE_NIL) {
        table = options;
    }
    play_once(call->world, call->in[0].text, position, &table, call->err);
}

// clang-format off
#define SOUND_FILE {"file", SP_SLOT_TEXT}
#define OPTIONS {"options", SP_SLOT_VALUE, .optional = true}
#define FADE {"fadeSeconds", SP_SLOT_NUMBER, .optional = true}
// clang-format on

SP_FUNCTION(play, sp_audio_play(call->world, in[0].entity, call->err), .name = "Audio.Play",
            .doc = "Plays the entity's AudioSource from its start.", .params = {{"entity", SP_SLOT_ENTITY}});

SP_FUNCTION(stop, sp_audio_stop(call->world, in[0].entity, call->err), .name = "Audio.Stop",
            .doc = "Stops and rewinds the entity's AudioSource.", .params = {{"entity", SP_SLOT_ENTITY}});

SP_FUNCTION(play_sound, play_for_script(call, NULL, in[1].value), .name = "Audio.PlaySound",
            .doc = "Plays a sound once. The options are a volume, or a table of Volume, Pitch, Delay and Category.",
            .params = {SOUND_FILE, OPTIONS}, .cost = 500);

SP_FUNCTION(play_sound_at, play_for_script(call, &in[1].vec3, in[2].value), .name = "Audio.PlaySoundAt",
            .doc = "The same from a place. The table may have MinDistance and MaxDistance too.",
            .params = {SOUND_FILE, {"position", SP_SLOT_VEC3}, OPTIONS}, .cost = 500);

SP_FUNCTION(play_music, sp_audio_play_music(call->world, in[0].text, in[1].number, call->err),
            .name = "Audio.PlayMusic",
            .doc = "Cross-fades to a piece, which loops, and carries on into the next scene. With no seconds, at once.",
            .params = {SOUND_FILE, FADE}, .cost = 50);

SP_FUNCTION(stop_music, sp_audio_stop_music(call->world, in[0].number, call->err), .name = "Audio.StopMusic",
            .doc = "Fades the music out; with no seconds, at once.", .params = {FADE}, .cost = 50);

SP_FUNCTION(set_volume, set_volume_by_name(call, in), .name = "Audio.SetVolume",
            .doc = "Sets the game's volume, from 0 to 1, for SFX, MUSIC, VOICE, AMBIANCE or MASTER.",
            .params = {{"category", SP_SLOT_TEXT}, {"volume", SP_SLOT_NUMBER}});

SP_FUNCTION(get_volume, out[0].number = sp_audio_get_volume(call->world, category_named(in[0].text, call->err)),
            .name = "Audio.GetVolume", .doc = "The game's volume for a category, without the player's own setting.",
            .params = {{"category", SP_SLOT_TEXT}}, .results = {{"volume", SP_SLOT_NUMBER}});

const sp_function *const sp_sound_functions[] = {
    &play, &stop, &play_sound, &play_sound_at, &play_music, &stop_music, &set_volume, &get_volume, NULL,
};
