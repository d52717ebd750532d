/// What can be hurt and killed. Anything harms it by sending an event, and learns of the outcome by another.
#pragma once

#include "ecs/schedule.h"

typedef enum sp_life {
    SP_LIFE_NEW,
    SP_LIFE_ALIVE,
    SP_LIFE_OVER, ///< sp_died_event has been sent.
} sp_life;

typedef struct sp_health {
    double health, max_health;
    double armor, max_armor;
    bool is_dead;
    sp_life life;
} sp_health;

extern const sp_component sp_health_component;

/// False for what has no Health.
bool sp_is_dead(const sp_world *world, sp_entity entity);

typedef enum sp_harm_kind {
    SP_HARM_BLOW,
    SP_HARM_SHOT,
    SP_HARM_VEHICLE,
    SP_HARM_BLAST,
    SP_HARM_FALL,
    SP_HARM_OTHER,
} sp_harm_kind;

typedef struct sp_harm {
    sp_id target, source; ///< The source may be 0. For a vehicle's blow it is the driver, if there is one.
    double amount;
    sp_harm_kind kind;
    sp_vec3 point;   ///< Where it struck; zero if that is not known.
    sp_vec3 impulse; ///< N·s. It tells how hard the blow was, and pushes nothing by itself.
} sp_harm;

/// All are an sp_harm. Each harm to the living is answered by one of the other two, whose amount is what was lost,
/// armour included.
extern const sp_type sp_harm_event;
extern const sp_type sp_hurt_event;
extern const sp_type sp_died_event;

/// A system: takes in harm, and notices those whom a script or the scene has killed.
void sp_health_update(sp_world *world, const sp_tick *tick);
