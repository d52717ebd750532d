/// Weapons in use: whoever has an Inventory fires, reloads and shows what it holds. Also rockets and blasts.
#pragma once

#include <sprawl/weapon.h>

#include "ecs/function.h"
#include "ecs/schedule.h"
#include "game/weapon/arsenal.h"

/// What it has in its hand, which may be its fists. `inventory` may be NULL.
sp_weapon sp_weapon_held(const sp_world *world, const sp_inventory *inventory);

/// The one of its WeaponAnimOffsets that holds during a clip; NULL if none does.
const sp_weapon_offset_entry *sp_weapon_offset_for(const sp_inventory *inventory, const char *clip);

/// Whether a pull of the trigger would do anything in the next tick.
bool sp_weapon_is_ready(const sp_world *world, const sp_inventory *inventory, double dt);

/// Draws a gun that has rounds, unless it holds one. If it has none, it puts away what it holds and returns false.
bool sp_weapon_draw_gun(const sp_world *world, sp_inventory *inventory);

/// Whether it can be fired from a vehicle.
bool sp_weapon_suits_seat(const sp_weapon *weapon);

/// Draws the next such gun that has rounds, or with a `step` below 0 the one before. With 0, one that it holds will do.
/// False if it has none.
bool sp_weapon_draw_for_seat(sp_world *world, sp_entity entity, int step);

/// The middle of a person's chest, on foot or seated, or of anything else's body.
sp_vec3 sp_weapon_mark_of(const sp_world *world, sp_entity target);

typedef enum sp_line_of_fire {
    SP_LINE_CLEAR,
    SP_LINE_WALL,
    SP_LINE_FRIEND,
} sp_line_of_fire;

/// What stands between a shooter and its target, or the vehicle that the target sits in.
sp_line_of_fire sp_weapon_line_of_fire(const sp_world *world, sp_entity shooter, sp_entity target);

typedef struct sp_weapon_shot {
    sp_id shooter;
    char *weapon;
    sp_id hit;
    sp_vec3 point;
} sp_weapon_shot;

extern const sp_type sp_weapon_fired_event;

extern const sp_component sp_rocket_component;

/// A system, after a physics sync and before sp_health_update, so that a round is felt in the tick that fires it.
void sp_weapons_update(sp_world *world, const sp_tick *tick);

/// A system, between animation and attachments: puts weapons into hands. `tick` may be NULL between ticks.
void sp_weapons_hold(sp_world *world, const sp_tick *tick);

/// A system, after attachments and before effects: muzzle flashes and tracers.
void sp_weapons_flash(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_weapon_functions[];
