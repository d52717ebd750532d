/// The starter kit's model for a character or a vehicle, sized to fit it. Private to this folder.
#pragma once

#include "game/stand_in/stand_in.h"

typedef struct sp_casting {
    const char *path;
    sp_vec3 position, scale;                     ///< In its owner's own units.
    const char *main_material, *accent_material; ///< What StandIn's two colours paint; either may be NULL.
} sp_casting;

/// False if the entity is neither.
bool sp_casting_of(const sp_world *world, sp_entity entity, sp_casting *casting);

/// Makes the transient child that shows it. `colors` may be NULL.
sp_entity sp_casting_build(sp_world *world, sp_entity entity, const sp_casting *casting, const sp_stand_in *colors);

/// Fits and paints a child that shows the same model already, so that its clips play on.
void sp_casting_update(sp_world *world, sp_entity child, const sp_casting *casting, const sp_stand_in *colors);
