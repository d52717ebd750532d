// AudioSource.
#include "game/sound/sound.h"

#include "core/hash.h"
#include "core/text.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

/// Sums of sixtieths miss a whole number of them by a little.
#define TIME_TOLERANCE 1e-9

static const sp_field source_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_audio_source, file, "AudioFile", .asset = SP_ASSET_SOUND,
                .doc = "A " SP_SOUND_FORMATS " file, or one of the starter kit's, such as builtin:siren."),
    SP_FIELD(sp_audio_source, volume, "Volume", .doc = "How loud it is.", SP_RANGE(0, 1)),
    SP_FIELD(sp_audio_source, pitch, "Pitch", .doc = "2 is twice as fast, and an octave higher.",
             SP_RANGE(SP_LOWEST_PITCH, SP_HIGHEST_PITCH)),
    SP_FIELD(sp_audio_source, loops, "Loop", .doc = "It starts again at its end."),
    SP_FIELD(sp_audio_source, is_3d, "Is3D", .doc = "It comes from the entity's place, and fades with distance."),
    SP_FIELD(sp_audio_source, min_distance, "MinDistance", .doc = "Up to here it is at its loudest.", .unit = "m",
             SP_RANGE(0, SP_WORLD_LIMIT)),
    SP_FIELD(sp_audio_source, max_distance, "MaxDistance", .doc = "From here on it is silent.", .unit = "m",
             SP_RANGE(0, SP_WORLD_LIMIT)),
    SP_FIELD(sp_audio_source, plays_on_start, "PlayOnStart", .doc = "It plays as soon as it is in a running game."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_audio_source, category, "Category", .names = sp_sound_category_names,
                .doc = "Whose volume it follows. MUSIC plays on while time stands still."),
    SP_FIELD(sp_audio_source, is_playing, "Playing", .doc = "Clear it to pause, and set it to go on.",
             .flags = SP_FIELD_STATE),
    SP_FIELD(sp_audio_source, seconds, "Time", .doc = "How far into the sound it is. Set it to jump.", .unit = "s",
             SP_RANGE(0, 1e6), .flags = SP_FIELD_STATE),
    SP_FIELD(sp_audio_source, has_started, "HasStarted", .doc = "PlayOnStart has had its turn.",
             .flags = SP_FIELD_STATE),
};

static const sp_audio_source source_defaults = {
    .volume = 1,
    .pitch = 1,
    .is_3d = true,
    .plays_on_start = true,
    .min_distance = SP_USUAL_MIN_DISTANCE,
    .max_distance = SP_USUAL_MAX_DISTANCE,
};

const sp_component sp_audio_source_component = {
    .type = SP_TYPE(sp_audio_source, "AudioSource", source_fields, .defaults = &source_defaults,
                    .doc = "A sound that belongs to an entity."),
};

static const sp_field finish_fields[] = {
    SP_FIELD(sp_audio_finish, entity, "Entity", .doc = "Whose it is."),
};

const sp_type sp_audio_finished_event = SP_TYPE(sp_audio_finish, "AudioFinished", finish_fields,
                                                .doc = "An AudioSource that does not loop has reached its end.");

static void notice_changes(sp_audio_source *source)
{
    source->is_playing = source->is_playing || (source->plays_on_start && !source->has_started);
    source->has_started = true;
    uint64_t file = sp_hash_text(source->file);
    bool has_new_file = source->reported_file != 0 && source->reported_file != file;
    source->reported_file = file;
    if (has_new_file && source->seconds == source->reported_seconds) {
        source->seconds = 0;
    }
    if (has_new_file || source->seconds != source->reported_seconds ||
        (source->is_playing && !source->reported_playing)) {
        source->take++;
        source->take_start = source->seconds;
        source->take_age = source->tail_seconds = 0;
    }
}

/// Returns whether it has reached its end.
static bool advance(sp_audio_source *source, double length, double dt)
{
    source->seconds += dt * source->pitch;
    if (source->loops) {
        source->seconds = fmod(source->seconds, length);
    } else if (source->seconds >= length - TIME_TOLERANCE) {
        source->is_playing = false;
        source->seconds = 0;
        source->tail_seconds = SP_SOUND_GRACE_SECONDS;
    }
    return !source->is_playing;
}

void sp_audio_sources_update(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_audio_source_component); sp_query_next(&q);) {
        sp_audio_source *source = q.items[0];
        if (sp_is_empty(source->file)) {
            continue;
        }
        sp_assets *assets = sp_world_assets(world);
        if (source->reported_file == 0) {
            sp_assets_request_sound(assets, source->file); // So that it is ready when it is first played.
        }
        notice_changes(source);
        double dt = source->category == SP_SOUND_MUSIC ? SP_TICK_SECONDS : tick->dt;
        source->take_age += dt;
        source->tail_seconds = fmax(source->tail_seconds - dt, 0);
        if (source->is_playing && advance(source, sp_sound_seconds(sp_assets_sound(assets, source->file)), dt)) {
            sp_event_emit(world, &sp_audio_finished_event, &(sp_audio_finish){sp_node_id(world, q.entity)});
        }
        source->reported_seconds = source->seconds;
        source->reported_playing = source->is_playing;
    }
}
