/// What a town has for play. Each is laid out round the kerb that the player starts at.
#pragma once

#include "city/kerbside.h"

void sp_town_add_blip(sp_town *town, sp_entity entity, const char *type, const char *label);

/// A hospital and a police station, at which the player respawns.
void sp_town_add_services(sp_town *town, sp_kerbside start);

/// Returns where its bay is.
sp_kerbside sp_town_add_spray_shop(sp_town *town, sp_kerbside start);

void sp_town_add_pickups(sp_town *town, sp_kerbside start);

/// The player's own, and two rivals with their territories.
void sp_town_add_gangs(sp_town *town, sp_kerbside start);
