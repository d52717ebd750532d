/// What the engine has put in the street, and takes away again.
#pragma once

#include "ecs/schedule.h"

typedef struct sp_ambient {
    double reach;
} sp_ambient;

extern const sp_component sp_ambient_component;

/// Whether someone who is not ambient sits in it.
bool sp_ambient_is_in_use(const sp_world *world, sp_entity vehicle);

/// Whether it is ambient, and is neither in use nor anyone's passenger.
bool sp_ambient_may_go(const sp_world *world, sp_entity entity);

/// Dismisses all that may go within `radius` of a point, in view or not.
void sp_ambient_clear(sp_world *world, sp_vec3 point, double radius);

/// Deletes it, and the ambient people who sit in it.
void sp_ambient_dismiss(sp_world *world, sp_entity entity);

/// A system: dismisses what is out of reach and out of view, or twice as far off.
void sp_ambient_update(sp_world *world, const sp_tick *tick);
