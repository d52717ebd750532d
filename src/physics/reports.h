/// Telling the game what has happened: as events, and in the list that C programs read. Private to this folder.
#pragma once

#include "ecs/world.h"
#include "physics/events.h"

void sp_report_contact(sp_world *world, const sp_contact *contact);
void sp_report_crossing(sp_world *world, sp_crossing crossing, bool entered);
void sp_report_break(sp_world *world, sp_joint_break broken);

/// Replaces the list with what has been reported since the last call.
void sp_reports_publish(sp_world *world);

/// Logs why a component does nothing, once for each entity and cause. `cause` must be a literal.
void sp_report_fault(sp_world *world, sp_entity entity, const sp_component *component, const char *cause);
