/// Every panel.
#pragma once

#include "editor/editor.h"

extern const sp_panel sp_file_menu_panel;
extern const sp_panel sp_code_shelf_panel;
extern const sp_panel sp_recovery_panel;
extern const sp_panel sp_watch_panel;
extern const sp_panel sp_edit_actions_panel;
extern const sp_panel sp_create_actions_panel;
extern const sp_panel sp_view_actions_panel;
extern const sp_panel sp_palette_panel;
extern const sp_panel sp_hierarchy_panel;
extern const sp_panel sp_road_panel;
extern const sp_panel sp_traffic_panel;
extern const sp_panel sp_terrain_panel;
extern const sp_panel sp_interior_panel;
extern const sp_panel sp_viewport_panel;
extern const sp_panel sp_pipeline_panel;
extern const sp_panel sp_scripts_panel;
extern const sp_panel sp_clips_panel;
extern const sp_panel sp_weapon_panel;
extern const sp_panel sp_inspector_panel;
extern const sp_panel sp_scene_settings_panel;
extern const sp_panel sp_project_settings_panel;
extern const sp_panel sp_assets_panel;
extern const sp_panel sp_asset_chores_panel;
extern const sp_panel sp_importing_panel;
extern const sp_panel sp_model_settings_panel;
extern const sp_panel sp_prefab_watch_panel;
extern const sp_panel sp_console_panel;
extern const sp_panel sp_cutscenes_panel;
extern const sp_panel sp_missions_panel;
extern const sp_panel sp_map_panel;
extern const sp_panel sp_interface_panel;
extern const sp_panel sp_stats_panel;

/// The Delete action. After a mesh or a light, as the viewport's mode has it, the one before is selected.
void sp_viewport_delete(sp_editor *editor, void *state, int parameter);

/// In the order of their tabs, and of their actions in a menu. Ends in NULL.
extern const sp_panel *const sp_panels[];
