#include "game/cutscene/staging.h"

#include <sprawl/ui.h>

#include "canvas/drawing.h"
#include "canvas/typesetting.h"
#include "core/text.h"
#include "ecs/query.h"
#include "game/character/character.h"
#include "game/sound/sound.h"
#include "game/ui/elements.h"
#include "physics/physics.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

#define FASTEST_ACTOR 100.0 // m/s
#define INSTANT 1e-4        // s

bool sp_stage_cuts(const sp_cutscene_track *track, double before, double seconds)
{
    sp_key_span was = sp_cutscene_span(track, before);
    sp_key_span now = sp_cutscene_span(track, seconds);
    return was.from != now.from && (was.from->easing == SP_EASING_STEP || was.to != now.from);
}

static sp_vec3 velocity_of(const sp_cutscene_track *track, double seconds)
{
    sp_key_span now = sp_cutscene_span(track, seconds);
    sp_key_span soon = sp_cutscene_span(track, seconds + INSTANT);
    double pace = now.from == soon.from && now.to == soon.to ? (soon.share - now.share) / INSTANT : 0;
    return sp_vec3_limit(sp_vec3_scale(sp_vec3_sub(now.to->value, now.from->value), pace), FASTEST_ACTOR);
}

static void set_velocity(sp_world *world, sp_entity actor, sp_vec3 velocity)
{
    sp_character *character = sp_modify(world, actor, &sp_character_component);
    if (character) {
        character->velocity = velocity;
        character->has_stepped = false;
    }
    sp_rigid_body *body = sp_modify(world, actor, &sp_rigid_body_component);
    if (body) {
        body->velocity = velocity;
        body->angular_velocity = (sp_vec3){0};
    }
}

void sp_stage_move_bodies(sp_world *world, const sp_cutscene *cutscene, double before, double seconds, double rate,
                          bool jumps)
{
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        bool moves = track->type <= SP_TRACK_ROTATION && track->keys.count > 0;
        sp_entity actor = moves ? sp_cutscene_target(world, track) : SP_NO_ENTITY;
        if (sp_entity_is_null(actor)) {
            continue;
        }
        if (jumps || sp_stage_cuts(track, before, seconds)) {
            sp_placement_jump(world, actor);
        }
        if (track->type == SP_TRACK_POSITION) {
            set_velocity(world, actor, sp_vec3_scale(velocity_of(track, seconds), rate));
        }
    }
}

/// On a transient entity that plays one key's sound: whom it comes from, or 0.
static const sp_component voice_component = {.type = {.name = "CutsceneVoice", .size = sizeof(sp_id)}};

static void start_sound(sp_world *world, const sp_cutscene_key *key, sp_entity speaker, double seconds)
{
    if (seconds - key->seconds >= sp_sound_seconds(sp_assets_sound(sp_world_assets(world), key->sound))) {
        return;
    }
    sp_audio_source source = *(const sp_audio_source *)sp_audio_source_component.type.defaults;
    source.file = key->sound;
    source.volume = key->volume;
    source.is_3d = !sp_entity_is_null(speaker);
    source.category = source.is_3d ? SP_SOUND_VOICE : SP_SOUND_SFX;
    source.seconds = seconds - key->seconds;
    source.is_playing = source.has_started = true;
    sp_entity voice = sp_node_spawn_transient(world, SP_NO_ENTITY, "Cutscene sound");
    sp_add(world, voice, &sp_audio_source_component, &source);
    sp_add(world, voice, &voice_component, &(sp_id){sp_node_id(world, speaker)});
}

void sp_stage_start_sounds(sp_world *world, const sp_cutscene *cutscene, double after, double seconds)
{
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        for (size_t i = 0; track->type == SP_TRACK_AUDIO && i < track->keys.count; i++) {
            const sp_cutscene_key *key = &track->keys.items[i];
            if (key->seconds > after && key->seconds <= seconds && !sp_is_empty(key->sound)) {
                start_sound(world, key, sp_cutscene_target(world, track), seconds);
            }
        }
    }
}

static void remove_voices(sp_world *world, bool all)
{
    sp_entities over = {0};
    for (sp_query q = SP_QUERY(world, &voice_component, &sp_audio_source_component); sp_query_next(&q);) {
        const sp_audio_source *source = q.items[1];
        if (all || (!source->is_playing && source->tail_seconds <= 0)) {
            sp_array_push(&over, q.entity);
        }
    }
    SP_EACH (const sp_entity, voice, &over) {
        sp_world_delete_entity(world, *voice);
    }
    sp_array_deinit(&over);
}

void sp_stage_tend_sounds(sp_world *world)
{
    remove_voices(world, false);
    for (sp_query q = SP_QUERY(world, &voice_component); sp_query_next(&q);) {
        sp_entity speaker = sp_node_find(world, *(const sp_id *)q.items[0]);
        if (!sp_entity_is_null(speaker)) {
            sp_transform_set_world_position(world, q.entity, sp_transform_world_position(world, speaker));
        }
    }
}

void sp_stage_silence(sp_world *world)
{
    remove_voices(world, true);
}

static void draw_hint(sp_world *world, sp_vec2 screen, double height)
{
    const sp_ui_theme *theme = sp_ui_theme_of(world);
    sp_stroke hint = {SP_STROKE_TEXT, .text = sp_text_2d_defaults};
    hint.text.text = (char *)"Space or A to skip";
    hint.text.font = theme->font;
    hint.text.size = 0.75 * theme->font_size;
    hint.text.color = theme->muted_text;
    sp_rect box = sp_text_lay_out(world, &hint.text)->box;
    hint.position = (sp_vec2){round(screen.x - box.width - 1.5 * theme->font_size), round((height - box.height) / 2)};
    sp_drawing_add(world, SP_PASS_UI, &hint);
}

void sp_stage_draw_bars(sp_world *world, double height, bool may_skip)
{
    const double beyond = 2; // Their softened edges lie off the screen.
    const sp_color black = {0, 0, 0, 1};
    sp_vec2 screen = sp_ui_get_size(world);
    sp_vec2 size = {screen.x + 2 * beyond, height + beyond};
    sp_draw_rect(world, SP_PASS_UI, (sp_vec2){-beyond, -beyond}, size, black);
    sp_draw_rect(world, SP_PASS_UI, (sp_vec2){-beyond, screen.y - height}, size, black);
    if (may_skip) {
        draw_hint(world, screen, height);
    }
}
