/// Joining two sets of changes to one scene, entity by entity and field by field (docs/scenes.md).
#pragma once

#include "core/problems.h"
#include "reflect/value.h"

/// The result borrows from the three. Each conflict is an error in `conflicts`; there, our value stands, or theirs if
/// we have removed what they have changed.
sp_value sp_scene_merge(sp_arena *arena, const sp_value *base, const sp_value *ours, const sp_value *theirs,
                        sp_problems *conflicts);
