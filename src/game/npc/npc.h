/// People who decide for themselves. An NPC is a character with Health, whose mind writes its sp_move_intent.
/// While nothing can touch it, it has no capsule, and moves in a cheaper way.
#pragma once

#include <sprawl/npc.h>

#include "ecs/function.h"
#include "ecs/schedule.h"
#include "scene/debug_lines.h"

#define SP_LONGEST_NPC_WAIT 1e6 // s

typedef enum sp_npc_state {
    SP_NPC_IDLE,
    SP_NPC_WANDER,
    SP_NPC_WALK_TO,
    SP_NPC_RUN_TO,
    SP_NPC_INVESTIGATE,
    SP_NPC_CHASE,
    SP_NPC_FLEE,
    SP_NPC_TALK,
    SP_NPC_HURT,
    SP_NPC_DEAD,
} sp_npc_state;

/// Ends in NULL.
extern const char *const sp_npc_state_names[];

typedef enum sp_npc_solidity {
    SP_SOLID_AUTO,
    SP_SOLID_ALWAYS,
    SP_SOLID_WHEN_NEEDED,
} sp_npc_solidity;

typedef struct sp_npc_waypoint {
    sp_vec3 position;
    double wait_seconds;
} sp_npc_waypoint;

/// Its speeds are its sp_character's, its clips its sp_figure's, and its health its sp_health's.
typedef struct sp_npc {
    sp_npc_state state; ///< Anyone may write it.
    sp_npc_solidity solidity;
    bool can_chase, can_flee, can_wander, is_aggressive, loops_waypoints;
    double sight_range, sight_angle_deg, hear_range, alert_range, scare_range;
    double wander_radius;
    sp_vec3 target_point;
    double hurt_flee_delay, attack_damage;
    char *dialogue_line;
    double dialogue_seconds;
    SP_ARRAY(sp_npc_waypoint) waypoints;
    char *scream_sound;
} sp_npc;

extern const sp_component sp_npc_component;

/// What an NPC has in mind; every NPC brings one.
extern const sp_component sp_npc_mind_component;

typedef struct sp_npc_change {
    sp_id npc;
    sp_npc_state from, to;
} sp_npc_change;

extern const sp_type sp_npc_changed_event;

/// The end of a WalkTo, a RunTo, a TravelTo, or a leg of a patrol.
typedef struct sp_npc_arrival {
    sp_id npc;
    sp_vec3 goal;
    int waypoint; ///< Counted from 1; 0 if it was not on patrol.
    bool gave_up; ///< It found no way there, or was stuck for long.
} sp_npc_arrival;

extern const sp_type sp_npc_arrived_event;

/// A system, between the force fields and the characters' pre-step, and after sp_health_update.
void sp_npcs_update(sp_world *world, const sp_tick *tick);

/// A system, after the view: draws the lines of those who talk.
void sp_npcs_show_speech(sp_world *world, const sp_tick *tick);

/// Whether a TravelTo is under way, or waits for a fright or a talk to end.
bool sp_npc_is_travelling(const sp_world *world, sp_entity npc);

/// Keeps those who are under a WalkTo, a RunTo or a TravelTo loaded and awake, since something waits for them to
/// arrive.
void sp_npcs_hold_travellers(sp_world *world);

/// How many living NPCs moved in each way in the last tick.
typedef struct sp_npc_counts {
    int solid; ///< With a capsule.
    int light; ///< Without.
    int seated;
    int resting; ///< In a cell too far off to be awake.
    int dead;
} sp_npc_counts;

sp_npc_counts sp_npc_count(const sp_world *world);

typedef enum sp_npc_overlay {
    SP_NPC_SIGHT = 1 << 0,
    SP_NPC_PATHS = 1 << 1,
} sp_npc_overlay;

/// Appends the sight cones or paths of those within some distance of a point. `overlays` is bits of sp_npc_overlay.
void sp_npc_debug_lines(const sp_world *world, sp_vec3 centre, double reach, unsigned overlays, sp_debug_lines *lines);

extern const sp_function *const sp_npc_functions[];
