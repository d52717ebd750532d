/// Things that are held or worn: a child entity that follows a bone of its parent's model.
#pragma once

#include "ecs/schedule.h"

/// Tracked: write it through sp_modify.
typedef struct sp_bone_attachment {
    char *bone;
    sp_vec3 position, rotation_deg;
} sp_bone_attachment;

extern const sp_component sp_bone_attachment_component;

/// A system, after all postures and before placement. `tick` may be NULL between ticks.
void sp_attachments_update(sp_world *world, const sp_tick *tick);

/// A bone of the model that `holder` shows, as it is posed now, in the world. Its scale is the holder's and never the
/// bone's, which holds the units of the model's file.
bool sp_bone_world_pose(sp_world *world, sp_entity holder, const char *bone, sp_pose *pose, sp_error *err);
