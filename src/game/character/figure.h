/// Showing what a character does, by choosing the clips that its model plays.
#pragma once

#include "ecs/schedule.h"

typedef enum sp_figure_move {
    SP_MOVE_IDLE,
    SP_MOVE_WALK, ///< This and the next two are its gaits.
    SP_MOVE_RUN,
    SP_MOVE_SPRINT,
    SP_MOVE_JUMP,
    SP_MOVE_FALL,
    SP_MOVE_LAND,
    SP_MOVE_SWIM,
    SP_MOVE_TREAD,
    SP_MOVE_DRIVE,
    SP_MOVE_SLUMP,
    SP_MOVE_AIM,
    SP_MOVE_TALK, ///< This and the rest are in the order of sp_act.
    SP_MOVE_ATTACK,
    SP_MOVE_HURT,
    SP_MOVE_DEATH,
    SP_MOVE_SURRENDER,
    SP_MOVE_HANG,
    SP_MOVE_COUNT,
} sp_figure_move;

/// What it shows in place of its gaits, while it is on foot.
typedef enum sp_act {
    SP_ACT_NONE,
    SP_ACT_TALK,
    SP_ACT_ATTACK,
    SP_ACT_HURT,
    SP_ACT_DEATH,
    SP_ACT_SURRENDER,
    SP_ACT_HANG,
} sp_act;

/// Tracked: write it through sp_modify.
typedef struct sp_figure {
    char *clips[SP_MOVE_COUNT];
    double fade_seconds;
    bool enabled;
    bool is_aiming;
    sp_act act;
} sp_figure;

extern const sp_component sp_figure_component;

/// A system, before animation. `tick` may be NULL between ticks.
void sp_figures_update(sp_world *world, const sp_tick *tick);

/// Does nothing if it shows that already.
void sp_figure_act(sp_world *world, sp_entity character, sp_act act);

/// Whether the character's model has a clip for sitting in a vehicle.
bool sp_figure_can_drive(sp_world *world, sp_entity character);
