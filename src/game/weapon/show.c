// What is seen and heard of a shot: the flash, the tracer and the impact.
#include "game/weapon/parts.h"

#include <sprawl/animation.h>

#include "core/hash.h"
#include "core/text.h"
#include "ecs/query.h"
#include "game/character/figure.h"
#include "game/sound/sound.h"
#include "physics/physics.h"
#include "scene/effects.h"

#define TRACER_SPEED 170.0  // m/s
#define SHORTEST_TRACER 2.5 // m
#define HOLE_SECONDS 25.0

typedef struct tracer {
    sp_entity shooter;
    sp_vec3 from, to;
} tracer;

/// They wait for the shooter's pose, later in the same tick.
typedef SP_ARRAY(tracer) tracers;

static void deinit_tracers(void *resource)
{
    sp_array_deinit((tracers *)resource);
}

static const sp_resource tracers_resource = {.type = {.size = sizeof(tracers)}, .deinit = deinit_tracers};

void sp_show_tracer(sp_world *world, sp_entity shooter, sp_vec3 from, sp_vec3 to)
{
    tracers *waiting = sp_resource_modify(world, &tracers_resource);
    sp_array_push(waiting, (tracer){shooter, from, to});
}

void sp_show_gesture(sp_world *world, sp_entity entity, const char *clip, double speed, double fade_seconds)
{
    const sp_figure *figure = sp_get(world, entity, &sp_figure_component);
    if (figure && figure->enabled) {
        sp_animation_desc desc = {sizeof desc, SP_LAYER_UPPER, SP_LOOP_NEVER, speed, fade_seconds};
        sp_animation_play(world, entity, clip, &desc, NULL);
    }
}

void sp_show_sound(sp_world *world, const char *file, sp_vec3 position, double volume, double reach)
{
    if (sp_is_empty(file)) {
        return;
    }
    sp_random chance = {sp_hash_mix(sp_events_next_number(world))};
    sp_one_shot shot = sp_one_shot_of(file, &position);
    shot.volume = volume;
    shot.pitch = sp_random_range(&chance, 0.94, 1.06);
    shot.min_distance = reach;
    shot.max_distance = 12 * reach;
    sp_event_emit(world, &sp_one_shot_event, &shot);
}

static void let_go(sp_world *world, const sp_particle_emitter *emitter, sp_vec3 position, int count)
{
    sp_effects_add_burst(world, emitter, &(sp_pose){position, SP_QUAT_IDENTITY, {1, 1, 1}}, count);
}

static void show_puff(sp_world *world, sp_vec3 point, sp_vec3 way, sp_color color)
{
    sp_particle_emitter puff = *sp_particle_preset_of(SP_PARTICLES_SMOKE);
    puff.style.direction = way;
    puff.style.area = (sp_vec3){0, 0, 0};
    puff.style.spread_deg = 40;
    puff.style.lifetime = 0.45;
    puff.style.speed = 3;
    puff.style.drag = 6;
    puff.style.gravity = 2;
    puff.style.start_size = 0.14;
    puff.style.end_size = 0.38;
    puff.style.start_color = puff.style.end_color = color;
    puff.style.end_color.a = 0;
    let_go(world, &puff, point, 3);
}

static void show_sparks(sp_world *world, const sp_strike *strike, int count)
{
    sp_particle_emitter sparks = *sp_particle_preset_of(SP_PARTICLES_SPARKS);
    sparks.style.direction = strike->normal;
    sparks.style.spread_deg = 70;
    sparks.style.lifetime = 0.3;
    sparks.style.start_size = 0.035;
    sparks.style.end_size = 0.02;
    sparks.style.stretch = 0.03;
    sparks.style.light = 0;
    let_go(world, &sparks, strike->point, count);
}

void sp_show_impact(sp_world *world, const sp_strike *strike, sp_vec3 way)
{
    if (strike->is_person) {
        sp_vec3 body = sp_transform_world_position(world, strike->entity);
        sp_vec3 point = sp_vec3_lerp(strike->point, (sp_vec3){body.x, strike->point.y, body.z}, 0.7);
        show_puff(world, sp_vec3_add_scaled(point, way, -0.2), strike->normal, (sp_color){0.7, 0.05, 0.05, 0.9});
        sp_show_sound(world, "builtin:impact_thud", point, 0.6, 4);
        return;
    }
    const sp_rigid_body *body = sp_get(world, strike->entity, &sp_rigid_body_component);
    bool may_move = body || !sp_entity_is_null(sp_vulnerable_part(world, strike->entity));
    show_sparks(world, strike, may_move ? 9 : 3);
    sp_show_sound(world, may_move ? "builtin:impact_metal" : "builtin:ricochet", strike->point, 0.45, 3);
    if (!may_move) {
        show_puff(world, strike->point, strike->normal, (sp_color){0.78, 0.75, 0.7, 0.7});
        sp_decal hole = {SP_SHAPE_OF_SCORCH, .color = {0.05, 0.05, 0.05, 0.95}, .size = {0.16, 0.16}, .depth = 0.06};
        sp_effects_add_mark(world, &hole, strike->point, strike->normal, HOLE_SECONDS);
    }
}

/// Plain glowing particles, which neither fall nor drift.
static sp_particle_emitter glow(sp_vec3 way, double size, double lifetime)
{
    sp_particle_style style = {SP_PARTICLES_SPARKS, SP_SHAPE_OF_GLOW,   .lifetime = lifetime,
                               .direction = way,    .start_size = size, .end_size = size,
                               .glow = 2.5,         .additive = 0.2,    .scale = 1};
    style.start_color = style.end_color = (sp_color){1, 0.8, 0.35, 1};
    return (sp_particle_emitter){style};
}

static void draw_tracer(sp_world *world, const tracer *t)
{
    sp_pose muzzle;
    sp_vec3 from = sp_held_muzzle(world, t->shooter, &muzzle) ? muzzle.position : t->from;
    double length = sp_vec3_distance(from, t->to);
    if (length > SHORTEST_TRACER) {
        sp_particle_emitter streak = glow(sp_vec3_sub(t->to, from), 0.055, length / TRACER_SPEED);
        streak.style.speed = TRACER_SPEED;
        streak.style.stretch = SP_TICK_SECONDS;
        let_go(world, &streak, from, 2);
    }
}

/// It is let go afresh in each tick, so that it stays on the muzzle.
static void draw_flash(sp_world *world, const sp_inventory *inventory, const sp_pose *muzzle, double dt)
{
    sp_vec3 way = sp_quat_rotate(muzzle->rotation, (sp_vec3){0, 0, 1});
    sp_particle_emitter flash = glow(way, 0.4, 1.9 * dt);
    flash.style.light = 0.3;
    if (!sp_is_empty(inventory->fire_texture)) {
        flash.texture = inventory->fire_texture;
        flash.style.start_color = flash.style.end_color = (sp_color){1, 1, 1, 1};
        flash.style.glow = 1;
        let_go(world, &flash, muzzle->position, 1);
        return;
    }
    let_go(world, &flash, sp_vec3_add_scaled(muzzle->position, way, 0.08), 1);
    sp_particle_emitter tongues = glow(way, 0.09, 1.9 * dt);
    tongues.style.speed = 0.3 / dt;
    tongues.style.stretch = dt;
    tongues.style.spread_deg = 35;
    let_go(world, &tongues, muzzle->position, 6);
}

void sp_weapons_flash(sp_world *world, const sp_tick *tick)
{
    tracers *waiting = sp_resource_modify(world, &tracers_resource);
    SP_EACH (const tracer, t, waiting) {
        draw_tracer(world, t);
    }
    waiting->count = 0;
    for (sp_query q = SP_QUERY(world, &sp_inventory_component); tick->dt > 0 && sp_query_next(&q);) {
        const sp_inventory *inventory = q.items[0];
        sp_pose muzzle;
        if (inventory->flash_seconds > 0 && sp_held_muzzle(world, q.entity, &muzzle)) {
            draw_flash(world, inventory, &muzzle, tick->dt);
        }
    }
}
