// One shot of a gun or a launcher: where it is aimed, how it scatters, and who hears of it.
#include "game/weapon/parts.h"

#include "core/hash.h"
#include "game/common/intent.h"
#include "game/common/seat.h"
#include "game/door/party.h"
#include "game/player/player.h"
#include "physics/physics.h"
#include "scene/camera.h"

#define READY_TIME 0.9   // s for which a player keeps the gun up.
#define TUBE_HEIGHT 0.15 // m above the shoulder.
#define UNSTEADYING 0.22

/// A wall stops the gun, where the camera sees past it, only if it is this far short of the mark, in metres.
#define WALL_SLACK 0.6

static const sp_field shot_fields[] = {
    SP_FIELD(sp_weapon_shot, shooter, "Shooter", .doc = "Who fired."),
    SP_FIELD(sp_weapon_shot, weapon, "Weapon", .doc = "Its name."),
    SP_FIELD(sp_weapon_shot, hit, "Hit", .doc = "What the round struck, if anything; a rocket has yet to."),
    SP_FIELD(sp_weapon_shot, point, "Point", .unit = "m", .doc = "Where it ended, or where a rocket is aimed."),
};

const sp_type sp_weapon_fired_event =
    SP_TYPE(sp_weapon_shot, "WeaponFired", shot_fields, .doc = "Someone has fired a gun or a launcher.");

void sp_wielder_sight(const sp_wielder *w, sp_vec3 *from, sp_vec3 *way)
{
    *from = sp_shoulder_of(w->world, w->entity);
    *way = sp_quat_rotate(sp_transform_world_pose(w->world, w->entity).rotation, (sp_vec3){0, 0, 1});
    if (w->inventory->has_aim_point && !sp_vec3_equal(w->inventory->aim_point, *from)) {
        *way = sp_vec3_normalize(sp_vec3_sub(w->inventory->aim_point, *from));
    } else if (w->is_player && sp_view_follows(w->world, w->entity)) {
        sp_view view = sp_view_blend(w->world, 1);
        *way = sp_quat_rotate(view.rotation, (sp_vec3){0, 0, -1});
        *from = sp_vec3_add_scaled(view.position, *way, fmax(sp_vec3_dot(sp_vec3_sub(*from, view.position), *way), 0));
    }
}

static sp_vec3 scatter(sp_vec3 way, double spread_deg, sp_random *chance)
{
    double aside = tan(sp_radians(spread_deg)) * sqrt(sp_random_unit(chance));
    double angle = sp_random_range(chance, 0, 2 * SP_PI);
    sp_vec3 stray = sp_quat_rotate(sp_quat_look(way), (sp_vec3){cos(angle), sin(angle), 0});
    return sp_vec3_normalize(sp_vec3_add_scaled(way, stray, aside));
}

static sp_strike trace_from_gun(const sp_wielder *w, sp_vec3 from, sp_vec3 way)
{
    sp_strike strike =
        sp_trace(w->world, w->entity, from, sp_vec3_add_scaled(from, way, w->weapon.range), !w->is_player);
    sp_vec3 gun = sp_shoulder_of(w->world, w->entity);
    sp_filter walls = {.ignore = sp_party_leader(w->world, w->entity),
                       .ignore_kinds = SP_BODY_DYNAMIC | SP_BODY_WALKER};
    sp_hit hit;
    if (w->is_player && sp_physics_ray(w->world, gun, strike.point, walls, &hit) &&
        sp_vec3_distance(hit.point, strike.point) > WALL_SLACK) {
        return (sp_strike){hit.entity, hit.point, hit.normal};
    }
    return strike;
}

static void send_round(const sp_wielder *w, sp_vec3 way, const sp_strike *strike)
{
    const sp_arsenal *arsenal = sp_resource_get(w->world, &sp_arsenal_resource);
    sp_round round = {w->entity, sp_node_id(w->world, w->entity), way, w->weapon.damage};
    round.head_factor = w->is_player ? w->weapon.head_factor : 1;
    round.player_factor = w->is_player ? 1 : arsenal->npc_damage;
    round.other_factor = w->is_player ? 1 : arsenal->feud_damage;
    if (sp_round_land(w->world, &round, strike)) {
        w->inventory->since_hit = 0;
    }
    sp_show_tracer(w->world, w->entity, sp_shoulder_of(w->world, w->entity), strike->point);
}

/// A shot from the hip brings the body round at once, so that the gun points where the round goes.
static void take_stance(const sp_wielder *w, sp_vec3 way)
{
    sp_move_intent *intent = sp_modify(w->world, w->entity, &sp_move_intent_component);
    if (intent && !intent->aim && !sp_has(w->world, w->entity, &sp_seated_component)) {
        sp_transform_set_world_rotation(w->world, w->entity, sp_quat_from_axis(SP_UP, atan2(way.x, way.z)));
    }
    if (intent && w->is_player) {
        intent->aim = true;
        intent->aim_direction = sp_vec3_limit(way, 1);
        w->inventory->ready_seconds = READY_TIME;
        sp_player_kick(w->world, w->entity, w->weapon.recoil_deg);
    }
    sp_show_gesture(w->world, w->entity, "shoot", 1, 0.03);
}

void sp_wielder_shoot(const sp_wielder *w)
{
    sp_vec3 from;
    sp_vec3 sight;
    sp_wielder_sight(w, &from, &sight);
    sp_vec3 gun = sp_shoulder_of(w->world, w->entity);
    sp_weapon_shot shot = {sp_node_id(w->world, w->entity), (char *)w->weapon.name};
    const sp_simulation *now = sp_simulation_of(w->world);
    sp_random chance = {sp_hash_combine(sp_hash_combine(now->seed, shot.shooter), (uint64_t)now->tick)};
    double spread_deg = sp_spread_now_deg(w->world, w->entity, w->inventory, &w->weapon);
    for (int i = 0; i < w->weapon.pellets; i++) {
        sp_vec3 way = scatter(sight, spread_deg, &chance);
        sp_strike strike = trace_from_gun(w, from, way);
        shot.point = strike.point;
        if (w->weapon.kind == SP_WEAPON_LAUNCHER) {
            sp_vec3 tube = sp_vec3_add_scaled(gun, SP_UP, TUBE_HEIGHT);
            sp_rocket_launch(w, tube, sp_vec3_normalize(sp_vec3_sub(strike.point, tube)));
        } else {
            send_round(w, way, &strike);
            shot.hit = sp_node_id(w->world, strike.entity);
        }
    }
    w->inventory->flash_seconds = w->inventory->fire_seconds;
    w->inventory->unsteadiness = fmin(w->inventory->unsteadiness + UNSTEADYING, 1);
    take_stance(w, sight);
    sp_show_sound(w->world, w->weapon.sound, gun, 1, 15);
    sp_weapon_apply_scare_range(w->world, w->entity, w->weapon.scare_range);
    sp_event_emit(w->world, &sp_weapon_fired_event, &shot);
}
