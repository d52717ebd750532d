/// Telling an NPC what to do. docs/npcs.md describes the states. Each call returns false, and does nothing, if the
/// entity is no NPC or is dead, or if a number is out of range.
#pragma once

#include <sprawl/entity.h>

/// Go to a point by the shortest way. Each ends with an NPCArrived event, unless something else comes first.
SP_API bool sp_npc_walk_to(sp_world *world, sp_entity npc, sp_vec3 target);
SP_API bool sp_npc_run_to(sp_world *world, sp_entity npc, sp_vec3 target);

/// Walk there by sidewalks and crossings, and the last metres directly. A fright or a talk only interrupts it.
SP_API bool sp_npc_travel_to(sp_world *world, sp_entity npc, sp_vec3 goal);

/// Stand and say a line, which is copied, for some seconds.
SP_API bool sp_npc_start_talk(sp_world *world, sp_entity npc, const char *line, double seconds);

/// Fight an entity, wherever it goes, until it is dead or gone or another order comes: with a gun if the NPC has one,
/// and otherwise with fists. Also false for an NPC in a vehicle, and for a target that is dead, gone or the NPC itself.
SP_API bool sp_npc_attack(sp_world *world, sp_entity npc, sp_entity target);

/// Stop fighting, and go on with what it did before.
SP_API bool sp_npc_stop_attack(sp_world *world, sp_entity npc);

/// Whom it is fighting; or the null entity.
SP_API sp_entity sp_npc_get_target(const sp_world *world, sp_entity npc);
