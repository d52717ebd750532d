// Fists, and whatever else is swung.
#include "game/weapon/parts.h"

#include "core/text.h"
#include "ecs/query.h"
#include "game/character/character.h"
#include "game/character/figure.h"
#include "game/common/health.h"
#include "game/common/seat.h"

#define WIND_UP 0.2       // s
#define CLIP_SPEED 1.15   // So that the starter kit's punch lands then.
#define LUNGE 1.0         // m beyond its reach, within which it turns to someone.
#define BLOW_IMPULSE 90.0 // N·s
#define STAGGER_SPEED 2.5 // m/s

/// Cosines of the angle from straight ahead.
#define TURNING_ARC 0.0
#define STRIKING_ARC 0.5

static sp_vec3 facing_of(const sp_wielder *w)
{
    return sp_quat_rotate(sp_transform_world_pose(w->world, w->entity).rotation, (sp_vec3){0, 0, 1});
}

static sp_entity nearest_in_arc(const sp_wielder *w, double reach, double arc)
{
    sp_vec3 chest = sp_weapon_mark_of(w->world, w->entity);
    sp_vec3 facing = facing_of(w);
    sp_entity nearest = SP_NO_ENTITY;
    for (sp_query q = SP_QUERY(w->world, &sp_character_component, &sp_health_component); sp_query_next(&q);) {
        sp_vec3 theirs = sp_weapon_mark_of(w->world, q.entity);
        double distance = sp_vec3_distance(chest, theirs);
        if (distance < reach && !sp_entity_equal(q.entity, w->entity) && !sp_is_dead(w->world, q.entity) &&
            !sp_has(w->world, q.entity, &sp_seated_component) &&
            sp_vec3_dot(sp_vec3_sub(theirs, chest), facing) >= arc * distance &&
            sp_is_open_between(w->world, chest, theirs)) {
            nearest = q.entity;
            reach = distance;
        }
    }
    return nearest;
}

void sp_wielder_swing(const sp_wielder *w)
{
    sp_vec3 chest = sp_weapon_mark_of(w->world, w->entity);
    sp_entity foe = nearest_in_arc(w, w->weapon.range + LUNGE, TURNING_ARC);
    if (w->inventory->has_aim_point || !sp_entity_is_null(foe)) {
        sp_vec3 mark = w->inventory->has_aim_point ? w->inventory->aim_point : sp_weapon_mark_of(w->world, foe);
        sp_quat turned = sp_quat_from_axis(SP_UP, atan2(mark.x - chest.x, mark.z - chest.z));
        sp_transform_set_world_rotation(w->world, w->entity, turned);
    }
    w->inventory->punch_seconds = sp_clamp(w->weapon.cooldown, w->dt, WIND_UP);
    const sp_figure *figure = sp_get(w->world, w->entity, &sp_figure_component);
    const char *clip = figure ? figure->clips[SP_MOVE_ATTACK] : NULL;
    sp_show_gesture(w->world, w->entity, sp_is_empty(clip) ? "punch" : clip, CLIP_SPEED, 0.08);
    sp_show_sound(w->world, w->weapon.sound, chest, 0.6, 4);
}

void sp_wielder_land_blow(const sp_wielder *w)
{
    sp_vec3 chest = sp_weapon_mark_of(w->world, w->entity);
    sp_vec3 way = facing_of(w);
    sp_entity victim = nearest_in_arc(w, w->weapon.range, STRIKING_ARC);
    sp_vec3 point = sp_weapon_mark_of(w->world, victim);
    if (sp_entity_is_null(victim)) {
        sp_vec3 waist = sp_vec3_lerp(chest, sp_transform_world_position(w->world, w->entity), 0.35);
        sp_strike strike = sp_trace(w->world, w->entity, waist, sp_vec3_add_scaled(waist, way, w->weapon.range), false);
        victim = sp_vulnerable_part(w->world, strike.entity);
        point = strike.point;
    }
    if (sp_entity_is_null(victim)) {
        return;
    }
    sp_character *person = sp_modify(w->world, victim, &sp_character_component);
    if (person) {
        person->velocity = sp_vec3_add_scaled(sp_vec3_scale(SP_UP, person->velocity.y), way, STAGGER_SPEED);
    }
    sp_harm harm = {
        sp_node_id(w->world, victim),    sp_node_id(w->world, w->entity), w->weapon.damage, SP_HARM_BLOW, point,
        sp_vec3_scale(way, BLOW_IMPULSE)};
    sp_event_emit(w->world, &sp_harm_event, &harm);
    sp_show_sound(w->world, person ? "builtin:impact_thud" : "builtin:impact_metal", point, 1, 5);
    w->inventory->since_hit = 0;
}
