// All that the engine describes: its components, sections, events and functions.
#include "app/features.h"

#include "anim/animator.h"
#include "anim/attachment.h"
#include "anim/functions.h"
#include "app/functions.h"
#include "app/menus/menus.h"
#include "app/saves.h"
#include "app/scene_change.h"
#include "building/building.h"
#include "canvas/camera_2d.h"
#include "canvas/canvas.h"
#include "canvas/drawing.h"
#include "canvas/layering.h"
#include "canvas/parallax.h"
#include "canvas/sprite_renderer.h"
#include "canvas/tile_map.h"
#include "city/district.h"
#include "edit/commands/commands.h"
#include "game/boarding/boarding.h"
#include "game/character/character.h"
#include "game/character/figure.h"
#include "game/common/ambient.h"
#include "game/common/blip.h"
#include "game/common/combat.h"
#include "game/common/control.h"
#include "game/common/density.h"
#include "game/common/faction.h"
#include "game/common/health.h"
#include "game/common/intent.h"
#include "game/common/noise.h"
#include "game/common/seat.h"
#include "game/common/wallet.h"
#include "game/cutscene/playback.h"
#include "game/door/passage.h"
#include "game/downfall/downfall.h"
#include "game/effects/effects.h"
#include "game/flip/flip.h"
#include "game/force_field/force_field.h"
#include "game/gang/gang.h"
#include "game/hud/hud.h"
#include "game/minimap/minimap.h"
#include "game/mission/marker.h"
#include "game/mission/mission.h"
#include "game/mission/trigger.h"
#include "game/npc/npc.h"
#include "game/pickup/pickup.h"
#include "game/player/player.h"
#include "game/police/police.h"
#include "game/population/population.h"
#include "game/racer/racer.h"
#include "game/ragdoll/ragdoll.h"
#include "game/save/progress.h"
#include "game/sound/sound.h"
#include "game/stand_in/stand_in.h"
#include "game/traffic/traffic.h"
#include "game/ui/ui.h"
#include "game/vehicle/vehicle.h"
#include "game/vehicle/wreck.h"
#include "game/wanted/wanted.h"
#include "game/weapon/weapon.h"
#include "game/weather/timed.h"
#include "game/weather/weather.h"
#include "game/zone/zone.h"
#include "nav/nav.h"
#include "physics/flat/platformer.h"
#include "physics/flat/queries.h"
#include "physics/functions.h"
#include "physics/physics.h"
#include "road/network.h"
#include "road/waypoint.h"
#include "scene/camera.h"
#include "scene/fly_camera.h"
#include "scene/functions.h"
#include "scene/light.h"
#include "scene/lsim/record.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/prefab.h"
#include "scene/sections.h"
#include "scene/sky.h"
#include "scene/storming_script.h"
#include "scene/time.h"
#include "scene/transform.h"
#include "script/native.h"
#include "script/scripts.h"
#include "stream/detail.h"
#include "stream/stream.h"
#include "terrain/terrain.h"

// One to a line, so that two changes to a list merge.
// clang-format off

/// Scene files list an entity's components in this order.
static const sp_component *const components[] = {
    &sp_prefab_component,
    &sp_transform_component,
    &sp_hidden_component,
    &sp_streamed_component,
    &sp_mesh_component,
    &sp_lsim_record_component,
    &sp_streaming_component,
    &sp_timed_component,
    &sp_animator_component,
    &sp_bone_attachment_component,
    &sp_camera_component,
    &sp_fly_camera_component,
    &sp_point_light_component,
    &sp_spot_light_component,
    &sp_particle_emitter_component,
    &sp_decal_component,
    &sp_water_component,
    &sp_terrain_component,
    &sp_road_component,
    &sp_junction_component,
    &sp_waypoint_component,
    &sp_sidewalk_component,
    &sp_building_component,
    &sp_plot_component,
    &sp_district_component,
    &sp_sprite_component,
    &sp_shape_2d_component,
    &sp_text_2d_component,
    &sp_tile_map_component,
    &sp_sprite_renderer_component,
    &sp_storming_script_component,
    &sp_screen_space_component,
    &sp_opacity_component,
    &sp_parallax_component,
    &sp_camera_2d_component,
    &sp_ui_element_component,
    &sp_ui_layout_component,
    &sp_ui_panel_component,
    &sp_ui_label_component,
    &sp_ui_image_component,
    &sp_ui_bar_component,
    &sp_ui_button_component,
    &sp_ui_slider_component,
    &sp_ui_toggle_component,
    &sp_ui_list_component,
    &sp_hud_item_component,
    &sp_collider_2d_component,
    &sp_platformer_component,
    &sp_rigid_body_component,
    &sp_box_collider_component,
    &sp_sphere_collider_component,
    &sp_capsule_collider_component,
    &sp_mesh_collider_component,
    &sp_surface_component,
    &sp_collision_layer_component,
    &sp_hinge_joint_component,
    &sp_ball_joint_component,
    &sp_slider_joint_component,
    &sp_spring_joint_component,
    &sp_fixed_joint_component,
    &sp_wind_zone_component,
    &sp_explosion_force_component,
    &sp_buoyancy_volume_component,
    &sp_character_component,
    &sp_figure_component,
    &sp_ragdoll_component,
    &sp_health_component,
    &sp_faction_component,
    &sp_inventory_component,
    &sp_parachute_component,
    &sp_down_component,
    &sp_wallet_component,
    &sp_npc_component,
    &sp_npc_mind_component,
    &sp_player_component,
    &sp_chase_camera_component,
    &sp_vehicle_component,
    &sp_vehicle_interaction_component,
    &sp_wreck_component,
    &sp_vehicle_sound_component,
    &sp_traffic_driver_component,
    &sp_racer_component,
    &sp_police_component,
    &sp_pursuit_component,
    &sp_named_zone_component,
    &sp_gang_member_component,
    &sp_spray_shop_component,
    &sp_audio_source_component,
    &sp_step_sound_component,
    &sp_stand_in_component,
    &sp_move_intent_component,
    &sp_drive_intent_component,
    &sp_seated_component,
    &sp_pickup_component,
    &sp_rocket_component,
    &sp_respawn_point_component,
    &sp_blip_component,
    &sp_ambient_component,
    &sp_resident_component,
    &sp_density_zone_component,
    &sp_door_component,
    &sp_stays_behind_component,
    &sp_mission_trigger_component,
    &sp_marker_component,
    &sp_mission_owned_component,
    &sp_save_point_component,
    &sp_script_component,
};

static const sp_resource *const sections[] = {
    &sp_simulation_resource,
    &sp_sky_resource,
    &sp_lsim_resource,
    &sp_weather_resource,
    &sp_road_settings_resource,
    &sp_traffic_settings_resource,
    &sp_wanted_resource,
    &sp_police_settings_resource,
    &sp_whereabouts_resource,
    &sp_gangs_resource,
    &sp_hud_resource,
    &sp_minimap_resource,
    &sp_population_resource,
    &sp_arsenal_resource,
    &sp_factions_resource,
    &sp_respawn_resource,
    &sp_pickup_settings_resource,
    &sp_adrenaline_resource,
    &sp_canvas_resource,
    &sp_audio_settings_resource,
    &sp_ui_theme_resource,
    &sp_physics_settings_resource,
    &sp_animation_settings_resource,
    &sp_stand_in_settings_resource,
    &sp_stream_settings_resource,
    &sp_stream_ledger_resource,
    &sp_passage_resource,
    &sp_control_resource,
    &sp_cutscenes_resource,
    &sp_screening_resource,
    &sp_missions_resource,
    &sp_save_settings_resource,
    &sp_progress_resource,
    &sp_script_random_resource,
};

/// Those that scripts can hear and send.
static const sp_type *const events[] = {
    &sp_animation_marker_event,
    &sp_animation_finished_event,
    &sp_sprite_finished_event,
    &sp_scene_loaded_event,
    &sp_door_used_event,
    &sp_door_locked_event,
    &sp_interior_entered_event,
    &sp_interior_left_event,
    &sp_cutscene_started_event,
    &sp_cutscene_key_event,
    &sp_cutscene_finished_event,
    &sp_mission_triggered_event,
    &sp_mission_started_event,
    &sp_mission_passed_event,
    &sp_mission_failed_event,
    &sp_game_saved_event,
    &sp_game_loaded_event,
    &sp_save_failed_event,
    &sp_platformer_jumped_event,
    &sp_platformer_hit_event,
    &sp_trigger_enter_2d_event,
    &sp_trigger_exit_2d_event,
    &sp_contact_event,
    &sp_trigger_enter_event,
    &sp_trigger_exit_event,
    &sp_joint_broken_event,
    &sp_explosion_event,
    &sp_boarding_request_event,
    &sp_entered_vehicle_event,
    &sp_left_vehicle_event,
    &sp_gunfire_event,
    &sp_weapon_fired_event,
    &sp_pickup_collected_event,
    &sp_pickup_respawned_event,
    &sp_blast_event,
    &sp_arrest_event,
    &sp_player_down_event,
    &sp_respawned_event,
    &sp_carjacked_event,
    &sp_traffic_arrived_event,
    &sp_racer_passed_event,
    &sp_crime_event,
    &sp_wanted_changed_event,
    &sp_zone_entered_event,
    &sp_gang_wave_event,
    &sp_gang_war_ended_event,
    &sp_territory_changed_event,
    &sp_waypoint_set_event,
    &sp_waypoint_reached_event,
    &sp_harm_event,
    &sp_hurt_event,
    &sp_died_event,
    &sp_noise_event,
    &sp_npc_changed_event,
    &sp_npc_arrived_event,
    &sp_vehicle_damaged_event,
    &sp_vehicle_wrecked_event,
    &sp_mesh_requested_event,
    &sp_weather_changed_event,
    &sp_lightning_event,
    &sp_ui_clicked_event,
    &sp_ui_changed_event,
    &sp_ui_focused_event,
    &sp_ui_back_event,
    &sp_one_shot_event,
    &sp_audio_finished_event,
};

/// Those that scripts can call.
static const sp_function *const *const functions[] = {
    sp_scene_functions,
    sp_section_functions,
    sp_scene_change_functions,
    sp_interior_functions,
    sp_control_functions,
    sp_cutscene_functions,
    sp_mission_functions,
    sp_save_functions,
    sp_progress_functions,
    sp_time_functions,
    sp_weather_functions,
    sp_road_functions,
    sp_district_functions,
    sp_nav_functions,
    sp_ragdoll_functions,
    sp_population_functions,
    sp_sound_functions,
    sp_effects_functions,
    sp_terrain_functions,
    sp_animation_functions,
    sp_drawing_functions,
    sp_camera_2d_functions,
    sp_tile_map_functions,
    sp_flip_functions,
    sp_ui_functions,
    sp_menu_functions,
    sp_physics_functions,
    sp_physics_2d_functions,
    sp_game_functions,
    sp_debug_functions,
    sp_editor_functions,
    sp_vehicle_functions,
    sp_boarding_functions,
    sp_traffic_functions,
    sp_wanted_functions,
    sp_zone_functions,
    sp_gang_functions,
    sp_hud_functions,
    sp_minimap_functions,
    sp_money_functions,
    sp_npc_functions,
    sp_weapon_functions,
    sp_faction_functions,
    sp_respawn_functions,
    sp_pickup_functions,
};

// clang-format on

void sp_features_register(sp_registry *registry)
{
    for (size_t i = 0; i < SP_COUNT(components); i++) {
        sp_registry_add(registry, components[i], NULL);
    }
    for (size_t i = 0; i < SP_COUNT(sections); i++) {
        sp_registry_add_section(registry, sections[i]);
    }
    for (size_t i = 0; i < SP_COUNT(events); i++) {
        sp_array_push(&registry->events, events[i]);
    }
    for (size_t i = 0; i < SP_COUNT(functions); i++) {
        sp_registry_add_functions(registry, functions[i]);
    }
}
