/// Who goes along when an entity goes through a door.
#pragma once

#include "game/door/door.h"
#include "scene/node.h"

/// The vehicle that the entity sits in, or else the entity itself.
sp_entity sp_party_leader(const sp_world *world, sp_entity entity);

/// Whether the player goes wherever the entity does.
bool sp_party_has_player(sp_world *world, sp_entity entity);

/// Stands the entity's leader at the spot, at rest, and has any camera that follows it cut to behind it.
void sp_party_place(sp_world *world, sp_entity entity, const sp_spot *spot);

/// Lists the leader, those who sit in it, the UI if that is wanted, and all of their descendants, in the scene's order.
/// It takes them from any parent that stays, and readies them to be deleted and made again in another world.
sp_entities sp_party_gather(sp_world *world, sp_entity entity, bool with_ui);
