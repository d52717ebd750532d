/// What an NPC remembers from tick to tick. Private to this folder. All of it is in the field table, so that a dump
/// resumes.
#pragma once

#include "game/npc/npc.h"

#define SP_EYE_SHARE 0.9 // Of a character's height.

/// How a step of a path is reached from the one before.
typedef enum sp_step_kind {
    SP_STEP_FREE,
    SP_STEP_SIDEWALK,
    SP_STEP_KERB, ///< Along the sidewalk, to wait there until it may cross.
    SP_STEP_CROSSING,
} sp_step_kind;

typedef struct sp_step {
    sp_vec3 point;
    sp_step_kind kind;
    double left, right; ///< How far it may stray to each side, on any but a FREE step.
} sp_step;

/// Why it is in WALK_TO.
typedef enum sp_purpose {
    SP_PURPOSE_ORDER,
    SP_PURPOSE_PATROL,
    SP_PURPOSE_ERRAND,
} sp_purpose;

typedef struct sp_mind {
    bool has_begun;
    bool has_order; ///< Its state is to begin afresh, even if it is the same.
    bool is_crossing;
    bool has_errand;
    bool has_to_scream;
    bool is_light;
    bool is_beside_vehicle;
    sp_npc_state state; ///< The one that it has entered, by which a write to NPC.State is told.
    int next_step;
    int setbacks;
    sp_purpose purpose;
    int next_waypoint;

    double seconds; ///< In its state.
    double timer;   ///< Until the state's next step.
    sp_random chance;

    SP_ARRAY(sp_step) path;
    sp_vec3 last_point;            ///< Where the stretch to the next step began.
    sp_vec3 goal;                  ///< What the path was made for.
    double stuck_seconds, nearest; ///< How long since it last came nearer to the next step, and how near that was.
    sp_vec3 setback_point;
    double plan_delay;

    sp_vec3 home, last_position;
    sp_vec3 errand;

    sp_id threat; ///< Whom it flees or chases.
    sp_vec3 threat_point;
    double fear;           ///< 1 at first hand; less for each person that it has passed through.
    double startle;        ///< Above 0: how long until it takes fright.
    double unseen_seconds; ///< In a chase.
    double punch_seconds;  ///< Above 0: how far into a punch it is.
    sp_id quarry;          ///< Whom it has been told to attack, or has picked as an enemy.
    bool is_relentless;    ///< It was told to, so it never loses track of them.
    bool has_clear_shot;
    double hold_fire; ///< How long until its next burst.
    int burst_left;
    double unhurt_seconds; ///< For which a vehicle cannot harm it again.
    double dodge_seconds;
    sp_vec3 dodge;

    double solid_seconds; ///< For which it keeps its capsule.
    sp_vec3 ground_point, ground_normal;
    sp_vec3 clear_point;
    double clear_radius; ///< It meets nothing fixed within this of `clear_point`.
    sp_vec3 felt_point, felt_way;
    sp_vec3 obstacle_point, obstacle_way; ///< What is ahead, and the way round it; zero if there is nothing.
} sp_mind;
