/// One tick of the police's work, and the parts that do it. Private to this folder.
#pragma once

#include "core/random.h"
#include "core/vec2.h"
#include "game/police/police.h"
#include "game/racer/hurry.h"
#include "game/wanted/wanted.h"

/// Of a chest above the feet, in metres.
#define SP_CHEST_HEIGHT 1.2

/// Timers stop here, in seconds.
#define SP_LONGEST_PURSUIT 1e6

/// How the units of one role look, and what they carry. What is empty or 0 is the kit's.
typedef struct sp_outfit {
    sp_police_role role;
    char *model, *handling, *weapon;
    double health;
} sp_outfit;

typedef struct sp_police_settings {
    SP_ARRAY(sp_outfit) outfits;
    double dispatch_seconds, replace_seconds, arrest_seconds;
    double firepower;
    double call_seconds; ///< Until the next unit is sent.
} sp_police_settings;

static inline const sp_police_settings *sp_police_settings_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_police_settings_resource);
}

typedef struct sp_pursuit {
    bool is_dispatched; ///< Otherwise the scene or a script has placed it, and it is never taken away.
    bool is_on_duty, is_recalled;
    sp_id vehicle;        ///< Of someone who is its crew.
    double spent_seconds; ///< Since it was killed, wrecked or abandoned.
    double gun_seconds;   ///< Until it may fire.
    double reach_seconds; ///< For which it has had a hand on the player.

    sp_hurry hurry;

    sp_vec3 velocity; ///< Of an aircraft.
    sp_vec3 shell_target;
    double shell_seconds; ///< Until a tank's shell lands; 0 if none is in the air.
} sp_pursuit;

/// Whom they are after.
typedef struct sp_quarry {
    sp_entity entity; ///< Null if the player is in another world.
    sp_entity vehicle;
    sp_vec3 position, velocity;
    double speed;
    bool is_seen;
    bool is_fair_game; ///< Not dead, under arrest or in a cutscene.
    bool may_be_shot;
    bool is_behind_door; ///< Known to be in an interior that can be entered from this world.
} sp_quarry;

typedef struct sp_hunt {
    sp_world *world;
    const sp_wanted *wanted;
    sp_quarry quarry;
    double dt;
    int tick;
    sp_random random; ///< It follows from the tick, and so needs no saving.
} sp_hunt;

/// Its pointers hold until an entity is made or deleted.
typedef struct sp_unit {
    sp_entity entity;
    sp_id id;
    sp_police_role role;
    sp_pursuit *pursuit;
    sp_pose pose;
    double distance; ///< From the quarry, on the plan.
} sp_unit;

sp_unit sp_unit_of(const sp_hunt *hunt, sp_entity entity);

/// True once in `period` ticks, at a moment of the unit's own.
bool sp_unit_is_due(const sp_hunt *hunt, const sp_unit *unit, int period);

bool sp_unit_sees_quarry(const sp_hunt *hunt, const sp_unit *unit, double range);

/// The quarry while it is seen; then where it was last, and then places of the unit's own in the search circle.
sp_vec3 sp_unit_goal(const sp_hunt *hunt, const sp_unit *unit);

/// One round at a point, which it misses by up to `spread` metres.
void sp_unit_fire(sp_hunt *hunt, const sp_unit *unit, sp_vec3 muzzle, sp_vec3 target, double spread, double damage);

/// Counts a gun's time down, and says whether a round is due: a burst of `rounds`, then a rest.
bool sp_unit_pull_trigger(const sp_hunt *hunt, const sp_unit *unit, int rounds, double rest_seconds);

// dispatch.c

/// Sends what the tier lacks, recalls what it has too many of, and clears away the fallen.
void sp_dispatch_update(sp_hunt *hunt, const sp_tick *tick);

// indoors.c

/// Whether the police know which interior the player is in, and a door lets them follow.
bool sp_hideout_is_open(const sp_world *exterior);

/// Where someone on foot must go to get to the quarry's world. False if they are to stay in this one.
bool sp_unit_find_door(const sp_hunt *hunt, const sp_unit *unit, sp_vec3 *doorstep);

/// Sends them through after this tick, if they are there.
bool sp_unit_pass_door(const sp_hunt *hunt, const sp_unit *unit, sp_vec3 doorstep);

// places.c

typedef struct sp_post {
    sp_vec3 position;
    sp_vec2 forward;
    double half_width; ///< Of the road, for a roadblock.
} sp_post;

/// Somewhere for a unit to appear unseen. False if there is none just now.
bool sp_post_find(sp_hunt *hunt, sp_police_role role, sp_post *place);

// outfits.c

/// Makes a unit, with its crew.
void sp_unit_create(sp_world *world, sp_police_role role, const sp_post *place);

/// Gives the role's weapon to someone who has none.
void sp_unit_arm(sp_world *world, sp_entity person, sp_police_role role);

// Each of these is one tick of one living unit, on duty or not.

void sp_officer_act(sp_hunt *hunt, const sp_unit *unit);
void sp_cruiser_act(sp_hunt *hunt, const sp_unit *unit);
void sp_turret_act(sp_hunt *hunt, const sp_unit *unit);
void sp_helicopter_act(sp_hunt *hunt, const sp_unit *unit);
void sp_jet_act(sp_hunt *hunt, const sp_unit *unit);

// flight.c

/// The height of the highest thing under or over a point; `otherwise` if there is nothing.
double sp_flight_floor(const sp_world *world, sp_vec3 point, double otherwise);

/// Moves it by its velocity, and turns it towards an attitude in radians.
void sp_flight_move(const sp_hunt *hunt, const sp_unit *unit, sp_vec3 attitude, double rate);

/// One tick of an aircraft that has been shot down.
void sp_flight_crash(sp_hunt *hunt, const sp_unit *unit);
