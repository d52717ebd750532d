/// What this folder's files share.
#pragma once

#include "game/weapon/weapon.h"
#include "scene/node.h"
#include "scene/transform.h"

/// Someone with an Inventory, during one tick.
typedef struct sp_wielder {
    sp_world *world;
    sp_entity entity;
    sp_inventory *inventory;
    sp_weapon weapon;
    bool is_player;
    double dt;
} sp_wielder;

// carrying.c

/// NULL for fists.
sp_carried *sp_carried_in_hand(const sp_world *world, const sp_inventory *inventory);

/// Rounds that can be fired without reloading; SP_MOST_AMMO if there is no end to them.
int sp_rounds_loaded(const sp_weapon *weapon, const sp_carried *carried);

bool sp_can_reload(const sp_weapon *weapon, const sp_carried *carried);
double sp_spread_now_deg(const sp_world *world, sp_entity entity, const sp_inventory *inventory,
                         const sp_weapon *weapon);

/// Draws the next weapon that can be used, or the one before. Fists come between the last and the first.
void sp_step_weapon(const sp_world *world, sp_inventory *inventory, int step);

/// Alive, on its feet or in a seat, and out of the water.
bool sp_has_hands_free(const sp_world *world, sp_entity entity);

// riding.c

/// Its hands are free, and if it sits in a vehicle, what it holds can be fired from there.
bool sp_can_wield(const sp_world *world, sp_entity entity, const sp_inventory *inventory);

// rounds.c

typedef struct sp_strike {
    sp_entity entity; ///< Null if nothing was in the way.
    sp_vec3 point, normal;
    bool is_person, is_head;
} sp_strike;

/// The first thing that a round would meet. It passes the shooter, its vehicle, the dead and, if told to, its friends.
sp_strike sp_trace(const sp_world *world, sp_entity shooter, sp_vec3 from, sp_vec3 to, bool spares_friends);

/// Whether nothing fixed is between two points.
bool sp_is_open_between(const sp_world *world, sp_vec3 from, sp_vec3 to);

/// The entity, or the nearest of its ancestors, that has Health or is a vehicle; or the null entity.
sp_entity sp_vulnerable_part(const sp_world *world, sp_entity entity);

/// Where a gun is held, near enough to fire from.
sp_vec3 sp_shoulder_of(const sp_world *world, sp_entity entity);

typedef struct sp_round {
    sp_entity shooter;
    sp_id source;
    sp_vec3 way; ///< Of unit length.
    double damage;
    double head_factor, player_factor, other_factor;
} sp_round;

/// Harms, pushes and marks what was struck. True if that can be hurt.
bool sp_round_land(sp_world *world, const sp_round *round, const sp_strike *strike);

void sp_gunfire_take(sp_world *world, const sp_tick *tick);

// firing.c

void sp_wielder_shoot(const sp_wielder *w);

/// The line along which it aims: for a player the camera's, from abreast of the player on.
void sp_wielder_sight(const sp_wielder *w, sp_vec3 *from, sp_vec3 *way);

// melee.c

void sp_wielder_swing(const sp_wielder *w);
void sp_wielder_land_blow(const sp_wielder *w);

// rockets.c

void sp_rocket_launch(const sp_wielder *w, sp_vec3 from, sp_vec3 way);
void sp_rockets_fly(sp_world *world, double dt);

// blasts.c

void sp_blasts_take(sp_world *world, const sp_tick *tick);

// show.c

/// Notes a tracer for this tick. It starts at the shooter's muzzle if there is one, and otherwise at `from`.
void sp_show_tracer(sp_world *world, sp_entity shooter, sp_vec3 from, sp_vec3 to);

void sp_show_impact(sp_world *world, const sp_strike *strike, sp_vec3 way);

/// Plays a clip once from the waist up, if the entity's model can.
void sp_show_gesture(sp_world *world, sp_entity entity, const char *clip, double speed, double fade_seconds);

/// A sound that is heard well out to `reach`. `file` may be empty.
void sp_show_sound(sp_world *world, const char *file, sp_vec3 position, double volume, double reach);

// held.c

/// Where the flash of the weapon in its hand is. False if it shows none.
bool sp_held_muzzle(sp_world *world, sp_entity entity, sp_pose *muzzle);
