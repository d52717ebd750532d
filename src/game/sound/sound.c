// The "audio" section, one-shots, and the system.
#include "game/sound/sound.h"

#include "core/hash.h"
#include "core/text.h"
#include "game/force_field/force_field.h"
#include "physics/physics.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

#define GENTLEST_SPLASH 1.5 // m/s
#define LOUDEST_SPLASH 9.0

const char *const sp_sound_category_names[] = {"SFX", "MUSIC", "VOICE", "AMBIANCE", NULL};

static const char *const ambience_names[] = {"AUTO", "CITY", "NONE", NULL};

static const char *const reverb_names[] = {"AUTO", "NONE", "ROOM", "HALL", "CAVE", NULL};

#define VOLUME_FIELD(category, name, text)                                                                             \
    SP_FIELD(sp_audio_settings, volumes[category], name, .doc = (text), SP_RANGE(0, 1))

static const sp_field settings_fields[] = {
    VOLUME_FIELD(SP_SOUND_MASTER, "MasterVolume", "Of everything."),
    VOLUME_FIELD(SP_SOUND_SFX, "SfxVolume", "Of effects: steps, engines, impacts and shots."),
    VOLUME_FIELD(SP_SOUND_MUSIC, "MusicVolume", "Of music."),
    VOLUME_FIELD(SP_SOUND_VOICE, "VoiceVolume", "Of speech."),
    VOLUME_FIELD(SP_SOUND_AMBIANCE, "AmbianceVolume", "Of the weather and the surroundings."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_audio_settings, music, "Music", .asset = SP_ASSET_SOUND,
                .doc = "A piece that loops. With none, that of the scene before plays on."),
    SP_FIELD(sp_audio_settings, music_fade_seconds, "MusicFade", .doc = "How long a change of Music takes.",
             .unit = "s", SP_RANGE(0, 60)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_audio_settings, ambience, "Background", .names = ambience_names,
                .doc = "What is heard all around. AUTO is CITY in an exterior with a character or a vehicle."),
    SP_FIELD(sp_audio_settings, automatic, "Automatic",
             .doc = "Impacts, explosions, splashes, car doors, rain and thunder make the starter kit's sounds."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_audio_settings, reverb, "Reverb", .names = reverb_names,
                .doc = "How sounds that have a place ring on. AUTO is ROOM in an interior, and otherwise NONE."),
    SP_FIELD(sp_audio_settings, outside_volume, "OutsideVolume", SP_RANGE(0, 1),
             .doc = "In an interior, how much of the exterior's Background and rain comes through, muffled."),
    SP_FIELD(sp_audio_settings, music_seconds, "MusicTime", .doc = "How far the Music has got.", .unit = "s",
             SP_RANGE(0, 1e6), .flags = SP_FIELD_STATE),
};

static const sp_audio_settings settings_defaults = {
    .volumes = {1, 1, 1, 1, 1},
    .music_fade_seconds = 1,
    .automatic = true,
    .outside_volume = 0.3,
    .time_scale = 1,
};

const sp_resource sp_audio_settings_resource = {
    .type = SP_TYPE(sp_audio_settings, "audio", settings_fields, .defaults = &settings_defaults,
                    .doc = "The game's volumes, its music, and the sounds that it makes unasked."),
};

static const sp_field one_shot_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_one_shot, file, "AudioFile", .asset = SP_ASSET_SOUND, .doc = "What is played."),
    SP_FIELD(sp_one_shot, volume, "Volume", .doc = "How loud it is.", SP_RANGE(0, 1)),
    SP_FIELD(sp_one_shot, pitch, "Pitch", .doc = "2 is twice as fast, and an octave higher.",
             SP_RANGE(SP_LOWEST_PITCH, SP_HIGHEST_PITCH)),
    SP_FIELD(sp_one_shot, delay, "Delay", .doc = "Before it starts.", .unit = "s", SP_RANGE(0, 60)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_one_shot, category, "Category", .names = sp_sound_category_names,
                .doc = "Whose volume it follows."),
    SP_FIELD(sp_one_shot, min_distance, "MinDistance", .doc = "Up to here it is at its loudest.", .unit = "m",
             SP_RANGE(0, SP_WORLD_LIMIT)),
    SP_FIELD(sp_one_shot, max_distance, "MaxDistance", .doc = "From here on it is silent.", .unit = "m",
             SP_RANGE(0, SP_WORLD_LIMIT)),
    SP_FIELD(sp_one_shot, is_3d, "Is3D", .doc = "It comes from its Position."),
    SP_FIELD(sp_one_shot, position, "Position", .doc = "In the world.", .unit = "m",
             SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)),
};

static const sp_one_shot one_shot_defaults = {
    .volume = 1,
    .pitch = 1,
    .min_distance = SP_USUAL_MIN_DISTANCE,
    .max_distance = SP_USUAL_MAX_DISTANCE,
};

const sp_type sp_one_shot_event = SP_TYPE(sp_one_shot, "SoundPlayed", one_shot_fields, .defaults = &one_shot_defaults,
                                          .doc = "A script, a step or a splash has played a sound once.");

sp_one_shot sp_one_shot_of(const char *file, const sp_vec3 *position)
{
    sp_one_shot shot = one_shot_defaults;
    shot.file = (char *)file;
    shot.is_3d = position != NULL;
    shot.position = position ? *position : shot.position;
    return shot;
}

sp_audio_settings sp_sound_take_along(const sp_world *world)
{
    sp_audio_settings copy;
    sp_object_init(&sp_audio_settings_resource.type, &copy, sp_audio_settings_of(world));
    return copy;
}

void sp_sound_carry_over(sp_audio_settings *old, sp_world *world, const sp_value *scene)
{
    static const char *const volume_names[] = {
        [SP_SOUND_SFX] = "SfxVolume",           [SP_SOUND_MUSIC] = "MusicVolume",   [SP_SOUND_VOICE] = "VoiceVolume",
        [SP_SOUND_AMBIANCE] = "AmbianceVolume", [SP_SOUND_MASTER] = "MasterVolume",
    };
    const sp_value *section = sp_value_find(scene, sp_audio_settings_resource.type.name);
    sp_audio_settings *own = sp_resource_modify(world, &sp_audio_settings_resource);
    for (size_t i = 0; i < SP_COUNT(own->volumes); i++) {
        own->volumes[i] = sp_value_find(section, volume_names[i]) ? own->volumes[i] : old->volumes[i];
    }
    if (!sp_is_empty(old->music) && (sp_is_empty(own->music) || strcmp(own->music, old->music) == 0)) {
        free(own->music);
        own->music = sp_strdup(old->music);
        own->music_seconds = old->music_seconds;
        own->music_fade_seconds =
            sp_value_find(section, "MusicFade") ? own->music_fade_seconds : old->music_fade_seconds;
        own->reported_music = old->reported_music;
    }
    sp_object_deinit(&sp_audio_settings_resource.type, old);
}

/// Music keeps real time, whatever the game's does.
static void advance_music(const sp_world *world, sp_audio_settings *settings)
{
    uint64_t piece = sp_hash_text(sp_or_empty(settings->music));
    if (settings->reported_music != 0 && settings->reported_music != piece) {
        settings->music_seconds = 0;
    }
    settings->reported_music = piece;
    if (!sp_is_empty(settings->music)) {
        double length = sp_sound_seconds(sp_assets_sound(sp_world_assets(world), settings->music));
        settings->music_seconds = fmod(settings->music_seconds + SP_TICK_SECONDS, length);
    }
}

static void splash_if_entering(sp_world *world, const sp_motion *motion, double dt)
{
    double speed = -motion->velocity.y;
    sp_vec3 before = sp_vec3_add_scaled(motion->centre, motion->velocity, -dt);
    sp_water water;
    if (speed > GENTLEST_SPLASH && sp_water_at(world, motion->centre, &water) && before.y > water.surface_y) {
        double mass = 1 / motion->inverse_mass;
        sp_one_shot shot = sp_one_shot_of("builtin:splash", &motion->centre);
        shot.volume = fmin(speed / LOUDEST_SPLASH + 0.2, 1);
        shot.pitch = sp_clamp(1.5 - 0.27 * log10(mass), 0.6, 1.6);
        sp_event_emit(world, &sp_one_shot_event, &shot);
    }
}

static void make_splashes(sp_world *world, double dt)
{
    if (sp_count(world, &sp_buoyancy_volume_component) == 0 || !sp_audio_settings_of(world)->automatic) {
        return;
    }
    for (size_t i = 0; i < sp_physics_awake_count(world); i++) {
        sp_motion motion;
        if (sp_physics_motion(world, sp_physics_awake_entity(world, i), &motion) && motion.inverse_mass > 0) {
            splash_if_entering(world, &motion, dt);
        }
    }
}

void sp_sound_update(sp_world *world, const sp_tick *tick)
{
    sp_audio_settings *settings = sp_resource_modify(world, &sp_audio_settings_resource);
    settings->time_scale = tick->dt / SP_TICK_SECONDS;
    advance_music(world, settings);
    sp_audio_sources_update(world, tick);
    sp_horns_update(world, tick);
    if (tick->dt > 0) {
        sp_steps_update(world, tick);
        make_splashes(world, tick->dt);
    }
}
