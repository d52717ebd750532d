/// The commands that every document has, a list for each file of this folder. Each ends in NULL.
#pragma once

#include "edit/command.h"

extern const sp_edit_command *const sp_batch_commands[];
extern const sp_edit_command *const sp_clipboard_commands[];
extern const sp_edit_command *const sp_clip_commands[];
extern const sp_edit_command *const sp_code_commands[];
extern const sp_edit_command *const sp_component_commands[];
extern const sp_edit_command *const sp_cutscene_commands[];
extern const sp_edit_command *const sp_cutscene_key_commands[];
extern const sp_edit_command *const sp_dropping_commands[];
extern const sp_edit_command *const sp_brushing_commands[];
extern const sp_edit_command *const sp_road_commands[];
extern const sp_edit_command *const sp_traffic_commands[];
extern const sp_edit_command *const sp_city_commands[];
extern const sp_edit_command *const sp_interior_commands[];
extern const sp_edit_command *const sp_entity_commands[];
extern const sp_edit_command *const sp_file_commands[];
extern const sp_edit_command *const sp_import_commands[];
extern const sp_edit_command *const sp_mission_commands[];
extern const sp_edit_command *const sp_territory_commands[];
extern const sp_edit_command *const sp_interface_commands[];
extern const sp_edit_command *const sp_weather_commands[];
extern const sp_edit_command *const sp_placing_commands[];
extern const sp_edit_command *const sp_play_commands[];
extern const sp_edit_command *const sp_player_commands[];
extern const sp_edit_command *const sp_prefab_commands[];
extern const sp_edit_command *const sp_project_commands[];
extern const sp_edit_command *const sp_scene_commands[];
extern const sp_edit_command *const sp_selection_commands[];
extern const sp_edit_command *const sp_transform_commands[];
extern const sp_edit_command *const sp_view_commands[];

/// Editor's functions, through which scripts run them.
extern const sp_function *const sp_editor_functions[];

/// Gives a touched entity this pose in the world, through its Transform's fields.
bool sp_edit_place(sp_edit *edit, sp_entity entity, const sp_pose *pose);

/// From the project's folder, unless it is absolute. It lies in the edit's arena.
const char *sp_edit_whole_path(sp_edit *edit, const char *path);

/// Selects them, and gives them as the result's `entities`.
void sp_edit_give_entities(sp_edit *edit, const sp_ids *ids, bool selects);
