/// Each entity's pose in the world, derived from the hierarchy only when something in it changes.
/// Physics and the renderer follow this component's changes.
#pragma once

#include "ecs/schedule.h"

typedef struct sp_placement {
    sp_pose pose;
    sp_pose previous; ///< Where it was before the tick `moved_tick`.
    int moved_tick;   ///< What the world's tick count is once the tick that last moved it has finished; -1 if none did.
    bool hidden;      ///< It or an ancestor is hidden or culled.
    bool placed, jumped; ///< sp_placement_update's own.
} sp_placement;

/// Unregistered; every Transform brings one.
extern const sp_component sp_placement_component;

/// No data: the entity and its descendants are not drawn.
extern const sp_component sp_hidden_component;

/// Unregistered: the same, for as long as the engine finds it too far off.
extern const sp_component sp_culled_component;

/// A system: brings up to date the placements below whatever has changed. `tick` may be NULL between ticks.
void sp_placement_update(sp_world *world, const sp_tick *tick);

/// Declares the entity's next move a jump, so that no frame shows it, or its descendants, on the way.
void sp_placement_jump(sp_world *world, sp_entity entity);

/// The pose to draw, `alpha` (0..1) of the way through the last of the world's `finished_ticks`.
sp_pose sp_placement_blend(const sp_placement *placement, int finished_ticks, double alpha);
