/// The Mission component: a place that starts something when the player comes to it.
#pragma once

#include "core/problems.h"
#include "ecs/schedule.h"

typedef enum sp_trigger_type {
    SP_TRIGGER_TOUCH,
    SP_TRIGGER_APPROACH,
    SP_TRIGGER_INTERACT,
} sp_trigger_type;

typedef enum sp_trigger_action {
    SP_START_MISSION,
    SP_TRIGGER_CUTSCENE,
    SP_RUN_SCRIPT,
    SP_SHOW_MESSAGE,
    SP_USE_DOOR,
} sp_trigger_action;

typedef enum sp_trigger_shape {
    SP_TRIGGER_SPHERE,
    SP_TRIGGER_BOX,
} sp_trigger_shape;

typedef struct sp_mission_trigger {
    char *display_name;
    sp_trigger_type type;
    sp_trigger_action action;
    char *mission, *cutscene, *script, *message;
    double message_seconds;
    sp_id door;

    sp_trigger_shape shape;
    double radius, approach_radius;
    sp_vec3 half_size;

    bool is_enabled, fires_once, is_repeatable;
    char *prerequisite, *prompt;
    bool shows_blip, shows_marker;
    sp_color color;

    bool has_fired;
    bool is_spent; ///< Until the player has left it.
} sp_mission_trigger;

extern const sp_component sp_mission_trigger_component;

/// The mission that it starts.
const char *sp_trigger_mission(const sp_mission_trigger *trigger);

/// A system, after all that moves things.
void sp_mission_triggers_update(sp_world *world, const sp_tick *tick);

typedef struct sp_triggering {
    sp_id trigger, player;
    char *script; ///< Empty unless one is to be run, which script/missions.c does.
} sp_triggering;

extern const sp_type sp_mission_triggered_event;
