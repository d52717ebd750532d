#include "game/sound/emitter.h"

#include "canvas/camera_2d.h"
#include "canvas/canvas.h"
#include "core/hash.h"
#include "core/text.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/character/character.h"
#include "game/vehicle/vehicle.h"
#include "scene/camera.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/sky.h"

#define CITY_VOLUME 0.22
#define RAIN_VOLUME 0.35
#define SURROUNDING_FADE_SECONDS 0.4

/// Far enough into a loop that the two sides have nothing in common.
#define SIDES_APART_SECONDS 2.3

/// A place in the sound beyond its end.
#define PAST_THE_END 1e9

sp_listener sp_listener_of(const sp_world *world, double alpha)
{
    if (sp_canvas_is_flat(world)) {
        sp_view_2d view = sp_camera_2d_view(world, alpha);
        return (sp_listener){
            {view.centre.x, view.centre.y, 0}, sp_quat_from_axis((sp_vec3){0, 0, 1}, view.angle), true};
    }
    sp_view view = sp_view_blend(world, alpha);
    return (sp_listener){view.position, view.rotation, false};
}

sp_reverb sp_reverb_of(const sp_world *world)
{
    sp_reverb stated = sp_audio_settings_of(world)->reverb;
    if (stated != SP_REVERB_AUTO) {
        return stated;
    }
    return sp_world_is_interior(world) ? SP_REVERB_ROOM : SP_REVERB_NONE;
}

bool sp_sound_is_paused(const sp_world *world)
{
    return sp_audio_settings_of(world)->time_scale == 0;
}

sp_vec3 sp_position_heard(const sp_world *world, sp_entity entity, double alpha)
{
    const sp_placement *placement = sp_get(world, entity, &sp_placement_component);
    return placement ? sp_placement_blend(placement, sp_simulation_of(world)->tick, alpha).position : (sp_vec3){0};
}

/// A take that has only just begun is played from its beginning, so that a slow frame does not cut off its attack.
static double place_in_take(const sp_audio_source *source)
{
    if (source->take_age < SP_SOUND_GRACE_SECONDS) {
        return source->take_start;
    }
    return source->reported_playing ? source->reported_seconds : PAST_THE_END;
}

static void list_sources(const sp_world *world, double alpha, sp_emitters *emitters)
{
    bool is_paused = sp_sound_is_paused(world);
    for (sp_query q = SP_QUERY(world, &sp_audio_source_component); sp_query_next(&q);) {
        const sp_audio_source *source = q.items[0];
        bool sounds = (source->is_playing && source->reported_playing) || source->tail_seconds > 0;
        if (!sounds || sp_is_empty(source->file) || (is_paused && source->category != SP_SOUND_MUSIC)) {
            continue;
        }
        sp_array_push(emitters, (sp_emitter){
                                    .key = sp_hash_combine(sp_entity_pack(q.entity), source->take),
                                    .file = source->file,
                                    .category = source->category,
                                    .volume = source->volume,
                                    .pitch = source->pitch,
                                    .loops = source->loops,
                                    .seconds = place_in_take(source),
                                    .is_3d = source->is_3d,
                                    .position = sp_position_heard(world, q.entity, alpha),
                                    .min_distance = source->min_distance,
                                    .max_distance = source->max_distance,
                                });
    }
}

static void list_music(const sp_audio_settings *settings, sp_emitters *emitters)
{
    if (sp_is_empty(settings->music)) {
        return;
    }
    bool is_under_way = settings->music_seconds > SP_SOUND_GRACE_SECONDS &&
                        (settings->reported_music == 0 || settings->reported_music == sp_hash_text(settings->music));
    sp_array_push(emitters, (sp_emitter){.file = settings->music,
                                         .category = SP_SOUND_MUSIC,
                                         .volume = 1,
                                         .pitch = 1,
                                         .loops = true,
                                         .seconds = is_under_way ? settings->music_seconds : 0,
                                         .fade_seconds = settings->music_fade_seconds,
                                         .is_music = true,
                                         .outlasts_world = true});
}

/// One loop, played on each side. Their pitches differ, so that together they do not repeat.
static void surround(const sp_world *world, const char *file, double volume, sp_emitters *emitters)
{
    for (int side = 0; side < 2; side++) {
        sp_array_push(emitters, (sp_emitter){.key = (uint64_t)side,
                                             .file = file,
                                             .category = SP_SOUND_AMBIANCE,
                                             .volume = volume,
                                             .pitch = side ? 1.04 : 0.93,
                                             .loops = true,
                                             .seconds = sp_simulation_of(world)->seconds + side * SIDES_APART_SECONDS,
                                             .fade_seconds = SURROUNDING_FADE_SECONDS,
                                             .pan = side ? 0.8 : -0.8});
    }
}

static void list_surroundings(const sp_world *world, const sp_audio_settings *settings, sp_emitters *emitters)
{
    const sp_sky *sky = sp_sky_of(world);
    bool is_inhabited = sp_count(world, &sp_character_component) + sp_count(world, &sp_vehicle_component) > 0;
    bool is_city = is_inhabited && !sp_world_is_interior(world);
    if (settings->ambience == SP_AMBIENCE_CITY || (settings->ambience == SP_AMBIENCE_AUTO && is_city)) {
        double volume = CITY_VOLUME * (1 - 0.7 * sky->rain);
        surround(world, "builtin:city_day", volume * sqrt(1 - sky->night_lights), emitters);
        surround(world, "builtin:city_night", volume * sqrt(sky->night_lights), emitters);
    }
    if (settings->automatic) {
        surround(world, "builtin:rain", RAIN_VOLUME * sqrt(sky->rain), emitters);
    }
}

/// Of all that sounds outside an interior, only the surroundings are heard in it.
static void list_outside(const sp_world *exterior, double volume, sp_emitters *emitters)
{
    size_t first = emitters->count;
    list_surroundings(exterior, sp_audio_settings_of(exterior), emitters);
    for (size_t i = first; i < emitters->count; i++) {
        emitters->items[i].key = ~emitters->items[i].key;
        emitters->items[i].volume *= volume;
        emitters->items[i].is_muffled = true;
    }
}

void sp_sound_list_emitters(const sp_world *world, const sp_listener *listener, double alpha, sp_emitters *emitters)
{
    const sp_audio_settings *settings = sp_audio_settings_of(world);
    size_t first = emitters->count;
    const sp_world *exterior = sp_worlds_exterior(world);
    list_music(sp_is_empty(settings->music) ? sp_audio_settings_of(exterior) : settings, emitters);
    list_sources(world, alpha, emitters);
    if (!sp_sound_is_paused(world)) {
        list_surroundings(world, settings, emitters);
        sp_sound_list_vehicles(world, listener, alpha, emitters);
        if (world != exterior) {
            list_outside(exterior, settings->outside_volume, emitters);
        }
    }
    for (size_t i = first; i < emitters->count; i++) {
        emitters->items[i].pitch *= emitters->items[i].category == SP_SOUND_MUSIC ? 1 : settings->time_scale;
    }
}
