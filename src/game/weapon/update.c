// The weapons' system: timers, reloading, and what a pull of the trigger leads to.
#include "game/weapon/parts.h"

#include <sprawl/animation.h>

#include "core/text.h"
#include "ecs/query.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/player/player.h"

#define STEADYING_RATE 1.5     // Of unsteadiness, per second.
#define RELOAD_CLIP_LENGTH 1.2 // s, in the starter kit.
#define DRY_INTERVAL 0.4       // s

/// A sum of sixtieths falls a hair short.
#define TIME_TOLERANCE 1e-9

/// True in the tick in which it runs out.
static bool count_down(double *seconds, double dt)
{
    bool was_running = *seconds > 0;
    *seconds = *seconds > dt + TIME_TOLERANCE ? *seconds - dt : 0;
    return was_running && *seconds == 0;
}

static void pass_time(sp_inventory *inventory, double dt)
{
    count_down(&inventory->wait_seconds, dt);
    count_down(&inventory->flash_seconds, dt);
    count_down(&inventory->ready_seconds, dt);
    count_down(&inventory->unsteadiness, STEADYING_RATE * dt);
    inventory->since_hit = fmin(inventory->since_hit + dt, SP_LONGEST_SINCE_HIT);
}

static void reload(const sp_wielder *w, sp_carried *carried)
{
    sp_inventory *inventory = w->inventory;
    if (count_down(&inventory->reload_seconds, w->dt)) {
        carried->spent = 0;
    }
    bool is_due =
        inventory->wants_reload || (sp_rounds_loaded(&w->weapon, carried) == 0 && inventory->wait_seconds == 0);
    if (is_due && inventory->reload_seconds == 0 && sp_can_reload(&w->weapon, carried)) {
        inventory->reload_seconds = fmax(w->weapon.reload_seconds, w->dt);
        sp_show_gesture(w->world, w->entity, "reload", RELOAD_CLIP_LENGTH / fmax(inventory->reload_seconds, 0.1), 0.15);
        sp_show_sound(w->world, "builtin:reload", sp_shoulder_of(w->world, w->entity), 0.7, 4);
    }
}

static void pull_trigger(const sp_wielder *w, sp_carried *carried)
{
    if (w->weapon.kind == SP_WEAPON_MELEE) {
        w->inventory->wait_seconds = w->weapon.cooldown;
        sp_wielder_swing(w);
    } else if (sp_rounds_loaded(&w->weapon, carried) == 0) {
        w->inventory->wait_seconds = DRY_INTERVAL;
        sp_show_sound(w->world, "builtin:dry_fire", sp_shoulder_of(w->world, w->entity), 0.7, 4);
    } else {
        w->inventory->wait_seconds = w->weapon.cooldown;
        if (carried) {
            carried->ammo -= carried->ammo > 0;
            carried->spent += w->weapon.clip_size > 0;
        }
        sp_wielder_shoot(w);
    }
}

static void note_target(const sp_wielder *w)
{
    sp_vec3 from;
    sp_vec3 way;
    sp_wielder_sight(w, &from, &way);
    sp_strike strike = sp_trace(w->world, w->entity, from, sp_vec3_add_scaled(from, way, w->weapon.range), false);
    sp_entity part = sp_vulnerable_part(w->world, strike.entity);
    bool lives = sp_has(w->world, part, &sp_health_component) && !sp_is_dead(w->world, part);
    w->inventory->target = lives ? sp_node_id(w->world, part) : 0;
}

static void wield(sp_wielder *w)
{
    sp_inventory *inventory = w->inventory;
    if (inventory->weapon_step != 0) {
        sp_step_weapon(w->world, inventory, inventory->weapon_step);
        sp_animation_stop(w->world, w->entity, SP_LAYER_UPPER, NULL); // It may have been reloading.
    }
    w->weapon = sp_weapon_held(w->world, inventory);
    sp_carried *carried = sp_carried_in_hand(w->world, inventory);
    if (carried) {
        reload(w, carried);
    } else {
        inventory->reload_seconds = 0;
    }
    if (count_down(&inventory->punch_seconds, w->dt)) {
        sp_wielder_land_blow(w);
    }
    if (inventory->is_sighting) {
        note_target(w);
    }
    if (inventory->pulls_trigger && inventory->wait_seconds == 0 && inventory->reload_seconds == 0) {
        pull_trigger(w, carried);
    }
}

static void update_wielder(sp_world *world, sp_entity entity, sp_inventory *inventory, double dt)
{
    if (inventory->is_holding && inventory->weapons.count == 0) {
        sp_array_push(&inventory->weapons, (sp_carried){sp_strdup(SP_CUSTOM_WEAPON), SP_ENDLESS_AMMO});
    }
    SP_EACH (const sp_carried, carried, &inventory->weapons) {
        sp_arsenal_check(world, entity, carried->name);
    }
    pass_time(inventory, dt);
    inventory->target = 0;
    if (sp_has(world, entity, &sp_seated_component) && (inventory->pulls_trigger || inventory->weapon_step != 0)) {
        sp_weapon_draw_for_seat(world, entity, inventory->weapon_step);
        inventory->weapon_step = 0;
    }
    if (sp_can_wield(world, entity, inventory)) {
        wield(&(sp_wielder){world, entity, inventory, .is_player = sp_has(world, entity, &sp_player_component),
                            .dt = dt});
    } else {
        inventory->reload_seconds = inventory->punch_seconds = inventory->ready_seconds = 0;
    }
    inventory->pulls_trigger = inventory->wants_reload = inventory->has_aim_point = false;
    inventory->weapon_step = 0;
}

void sp_weapons_update(sp_world *world, const sp_tick *tick)
{
    if (tick->dt > 0) {
        sp_rockets_fly(world, tick->dt);
        for (sp_query q = SP_QUERY(world, &sp_inventory_component); sp_query_next(&q);) {
            update_wielder(world, q.entity, q.items[0], tick->dt);
        }
    }
    sp_gunfire_take(world, tick);
    sp_blasts_take(world, tick);
}
