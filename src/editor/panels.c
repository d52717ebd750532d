#include "editor/panels.h"

#include "editor/files/exporting.h"

// One to a line, so that two changes to the list merge.
// clang-format off
const sp_panel *const sp_panels[] = {
    &sp_file_menu_panel,
    &sp_code_shelf_panel,
    &sp_recovery_panel,
    &sp_exporting_panel,
    &sp_watch_panel,
    &sp_edit_actions_panel,
    &sp_create_actions_panel,
    &sp_palette_panel,
    &sp_hierarchy_panel,
    &sp_road_panel,
    &sp_traffic_panel,
    &sp_terrain_panel,
    &sp_interior_panel,
    &sp_asset_chores_panel,
    &sp_importing_panel,
    &sp_model_settings_panel,
    &sp_prefab_watch_panel,
    &sp_viewport_panel,
    &sp_inspector_panel,
    &sp_pipeline_panel,
    &sp_scripts_panel,
    &sp_clips_panel,
    &sp_weapon_panel,
    &sp_scene_settings_panel,
    &sp_project_settings_panel,
    &sp_assets_panel,
    &sp_console_panel,
    &sp_stats_panel,
    &sp_cutscenes_panel,
    &sp_missions_panel,
    &sp_map_panel,
    &sp_interface_panel,
    &sp_view_actions_panel,
    NULL,
};
// clang-format on
