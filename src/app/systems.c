// The order of the systems: in a tick, in the editor, and when a world starts or settles.
#include "app/features.h"

#include "anim/animator.h"
#include "anim/attachment.h"
#include "building/building.h"
#include "built/presence.h"
#include "built/works.h"
#include "canvas/camera_2d.h"
#include "canvas/canvas.h"
#include "canvas/drawing.h"
#include "ecs/query.h"
#include "game/boarding/boarding.h"
#include "game/character/character.h"
#include "game/character/figure.h"
#include "game/common/ambient.h"
#include "game/common/health.h"
#include "game/common/notices.h"
#include "game/common/seat.h"
#include "game/common/surroundings.h"
#include "game/cutscene/playback.h"
#include "game/door/passage.h"
#include "game/downfall/downfall.h"
#include "game/effects/effects.h"
#include "game/force_field/force_field.h"
#include "game/force_field/outlines.h"
#include "game/gang/gang.h"
#include "game/hud/hud.h"
#include "game/minimap/minimap.h"
#include "game/mission/beacon.h"
#include "game/mission/marker.h"
#include "game/mission/mission.h"
#include "game/mission/trigger.h"
#include "game/npc/npc.h"
#include "game/overlay/overlay.h"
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
#include "nav/walkways.h"
#include "physics/flat/outlines.h"
#include "physics/flat/platformer.h"
#include "physics/physics.h"
#include "road/network.h"
#include "scene/camera.h"
#include "scene/fly_camera.h"
#include "scene/lsim/shapes.h"
#include "scene/model_lights.h"
#include "scene/placement.h"
#include "scene/prefab.h"
#include "scene/transform.h"
#include "script/native.h"
#include "script/scripts.h"
#include "stream/detail.h"
#include "stream/stream.h"
#include "stream/trees.h"
#include "terrain/terrain.h"

// One to a line, so that two changes to a list merge.
// clang-format off

/// What describes the map, in the order in which each depends on the others. They open and change sites.
static void (*const surveyors[])(sp_world *world, const sp_tick *tick) = {
    sp_placement_update,
    sp_roads_update,
    sp_terrain_update,
    sp_buildings_update,
};

static void survey_map(sp_world *world, const sp_tick *tick)
{
    for (size_t i = 0; i < SP_COUNT(surveyors); i++) {
        surveyors[i](world, tick);
    }
}

/// Leaves nothing for later ticks.
static void build_map(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    survey_map(world, NULL);
    sp_works_update(world, NULL);
}

/// Whatever someone sits in stays under them, wherever the view is; and what has been sent stays until it has gone.
static void hold_what_is_in_use(sp_world *world)
{
    SP_EACH (const sp_move, move, &sp_passage_of(world)->moves) {
        sp_entity sent = sp_node_find(world, move->entity);
        if (!sp_entity_is_null(sent)) {
            sp_stream_hold(world, sent);
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_seated_component); sp_query_next(&q);) {
        sp_entity vehicle = sp_seat_vehicle_of(world, q.entity);
        if (!sp_entity_equal(sp_tree_root_of(world, vehicle), sp_tree_root_of(world, q.entity))) {
            sp_stream_hold(world, vehicle);
        }
    }
    sp_npcs_hold_travellers(world);
    sp_traffic_hold_travellers(world);
}

static void fit_arrivals(sp_world *world)
{
    if (sp_stream_take_restored(world)) {
        sp_vehicle_fit(world, NULL);
        sp_vehicle_resume(world);
    }
}

static void stream_cells(sp_world *world, const sp_tick *tick)
{
    hold_what_is_in_use(world);
    sp_stream_update(world, tick);
    fit_arrivals(world);
}

static void update_models(sp_world *world, const sp_tick *tick)
{
    sp_lsim_shapes_update(world, tick);
    sp_models_update(world, tick);
}

/// So that the first frame after a teleport shows the place whole.
static void stream_after_jump(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    hold_what_is_in_use(world);
    if (sp_stream_follow_jump(world)) {
        fit_arrivals(world);
        update_models(world, NULL);
        sp_vehicle_fit(world, NULL);
        build_map(world, NULL);
        sp_stand_in_update(world, NULL);
        sp_vehicle_show(world, NULL);
        sp_placement_update(world, NULL);
    }
}

static void follow_surroundings(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    sp_query players = SP_QUERY(world, &sp_player_component);
    sp_entity player = sp_query_next(&players) ? players.entity : sp_player_remote_vehicle(world);
    sp_surroundings_follow(world, player, sp_weather_get_hour(world));
}

/// What features show of their own accord, with models that no file has.
static void show_belongings(sp_world *world, const sp_tick *tick)
{
    sp_weapons_hold(world, tick);
    sp_pickups_show(world, tick);
    sp_parachutes_show(world, tick);
    sp_wrecks_show(world, tick);
}

static void show_at_rest(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    show_belongings(world, NULL);
}

/// Intents are written first, so that the input of a tick moves things in that same tick.
static const sp_system systems[] = {
    {"display", sp_display_update, .runs_while_paused = true},
    {"drawing", sp_drawing_begin, .runs_while_paused = true},
    {"C scripts", sp_native_update},
    {"Lua", sp_scripts_update, .runs_while_paused = true},
    {"cells", stream_cells, .runs_while_paused = true},
    {"prefabs", sp_prefabs_update, .runs_while_paused = true},
    {"zones", sp_zones_update},
    {"weather", sp_weather_update},
    {"surroundings", follow_surroundings},
    {"population", sp_population_update},
    {"player controls", sp_player_controls},
    {"models", update_models, .runs_while_paused = true},
    {"vehicle fitting", sp_vehicle_fit},
    {"map", survey_map, .runs_while_paused = true},
    {"walkways", sp_walkways_update},
    {"traffic", sp_traffic_update},
    {"works", sp_works_update, .runs_while_paused = true},
    {"physics sync", sp_physics_sync},
    {"navigation", sp_nav_update},
    {"force fields", sp_force_fields_update},
    {"wrecks", sp_wrecks_update},
    {"weapons", sp_weapons_update},
    {"health", sp_health_update},
    {"police", sp_police_update},
    {"racers", sp_racers_update},
    {"gangs", sp_gangs_update},
    {"NPCs", sp_npcs_update},
    {"ragdoll pre-step", sp_ragdolls_pre_step},
    {"parachutes", sp_parachutes_update},
    {"character pre-step", sp_character_pre_step},
    {"vehicle pre-step", sp_vehicle_pre_step},
    {"physics step", sp_physics_step},
    {"character post-step", sp_character_post_step},
    {"injuries", sp_injuries_update},
    {"ragdoll post-step", sp_ragdolls_post_step},
    {"vehicle post-step", sp_vehicle_post_step},
    {"boarding", sp_boarding_update},
    {"pickups", sp_pickups_update},
    {"wanted", sp_wanted_update},
    {"ambient", sp_ambient_update},
    {"doorways", sp_population_pass_doors},
    {"mission triggers", sp_mission_triggers_update},
    {"missions", sp_missions_update},
    {"cutscene", sp_cutscene_update},
    {"markers", sp_markers_update},
    {"save points", sp_save_points_update},
    {"progress", sp_progress_update},
    {"beacons", sp_beacons_sweep},
    {"fly cameras", sp_fly_cameras_update},
    {"player camera", sp_player_camera},
    {"stand-ins", sp_stand_in_update},
    {"figures", sp_figures_update},
    {"animation", sp_animation_update},
    {"ragdoll show", sp_ragdolls_show},
    {"belongings", show_belongings},
    {"vehicle show", sp_vehicle_show},
    {"attachments", sp_attachments_update},
    {"model lights", sp_model_lights_update},
    {"platformer bodies", sp_platformers_update},
    {"sprites", sp_sprites_animate},
    {"2D cameras", sp_camera_2d_update},
    {"timed", sp_timed_update},
    {"placement", sp_placement_update, .runs_while_paused = true},
    {"muzzle flashes", sp_weapons_flash},
    {"effects", sp_effects_update},
    {"sound", sp_sound_update, .runs_while_paused = true},
    {"view", sp_view_update},
    {"cells after a jump", stream_after_jump},
    {"works after a jump", sp_works_follow_jump},
    {"levels of detail", sp_streaming_update},
    {"speech", sp_npcs_show_speech},
    {"doors", sp_doors_update, .runs_while_paused = true},
    {"downfall", sp_downfall_update, .runs_while_paused = true},
    {"minimap", sp_minimap_update},
    {"HUD", sp_hud_update, .runs_while_paused = true},
    {"UI", sp_ui_update, .runs_while_paused = true},
};

static const sp_system editing_systems[] = {
    {"drawing", sp_drawing_begin},
    {"Lua", sp_scripts_update},
    {"prefabs", sp_prefabs_update},
    {"models", update_models},
    {"vehicle fitting", sp_vehicle_fit},
    {"map", build_map},
    {"stand-ins", sp_stand_in_update},
    {"figures", sp_figures_update},
    {"animation", sp_animation_update},
    {"belongings", show_at_rest},
    {"vehicle show", sp_vehicle_show},
    {"attachments", sp_attachments_update},
    {"model lights", sp_model_lights_update},
    {"placement", sp_placement_update},
    {"water", sp_effects_list_waters},
    {"view", sp_view_update},
    {"UI", sp_ui_update},
};

// clang-format on

static void start_entities(sp_world *world)
{
    sp_prefabs_update(world, NULL);
    sp_weather_update(world, NULL);
    update_models(world, NULL);
    sp_vehicle_fit(world, NULL);
    sp_vehicle_resume(world);
    sp_vehicle_show(world, NULL); // Seats are found in the posed body.
    sp_boarding_update(world, NULL);
    build_map(world, NULL);
    sp_walkways_update(world, NULL);
    sp_character_pre_step(world, NULL);
    sp_works_update(world, NULL); // Only now have characters their bodies.
    sp_physics_sync(world, NULL);
    sp_player_camera(world, NULL);
    sp_stand_in_update(world, NULL);
    sp_figures_update(world, NULL);
    sp_animation_update(world, NULL);
    sp_ragdolls_pre_step(world, NULL);
    sp_ragdolls_show(world, NULL);
    show_belongings(world, NULL);
    sp_vehicle_show(world, NULL);
    sp_boarding_update(world, NULL); // A stand-in's seats are found only now.
    sp_attachments_update(world, NULL);
    sp_platformers_update(world, NULL);
    sp_sprites_animate(world, NULL);
    sp_features_refresh(world);
    build_map(world, NULL); // Only now is there a view.
}

/// Someone may start in a vehicle that lies in a cell.
static void bring_occupied_vehicles(sp_world *world)
{
    sp_entities seated = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_seated_component, NULL}, &seated);
    SP_EACH (const sp_entity, character, &seated) {
        if (sp_entity_is_null(sp_seat_vehicle_of(world, *character))) {
            sp_stream_bring(world, sp_transform_world_position(world, *character));
        }
    }
    sp_array_deinit(&seated);
}

void sp_features_start(sp_world *world)
{
    sp_resource_reset(world, &sp_surroundings_resource);
    sp_traffic_forget(world);
    sp_notices_forget(world);
    bring_occupied_vehicles(world);
    start_entities(world);
    hold_what_is_in_use(world);
    if (sp_stream_update(world, NULL)) { // Only now is there a view to load cells round.
        start_entities(world);
    } else if (sp_works_are_busy(world)) { // There may be a skyline all the same.
        build_map(world, NULL);
    }
}

static void settle(sp_world *world, bool waits)
{
    sp_prefabs_update(world, NULL);
    sp_weather_update(world, NULL);
    update_models(world, NULL);
    sp_vehicle_fit(world, NULL);
    if (waits) {
        build_map(world, NULL);
    } else {
        survey_map(world, NULL);
        sp_works_browse(world);
    }
    sp_stand_in_update(world, NULL);
    sp_figures_update(world, NULL);
    sp_animation_update(world, NULL);
    show_belongings(world, NULL);
    sp_vehicle_show(world, NULL);
    sp_attachments_update(world, NULL);
    sp_features_refresh(world);
}

void sp_features_settle(sp_world *world)
{
    settle(world, true);
}

void sp_features_browse(sp_world *world)
{
    settle(world, false);
}

void sp_features_refresh(sp_world *world)
{
    update_models(world, NULL);
    sp_model_lights_update(world, NULL);
    sp_timed_update(world, NULL);
    sp_placement_update(world, NULL);
    sp_effects_list_waters(world, NULL);
    sp_view_update(world, NULL);
    sp_streaming_update(world, NULL);
    sp_ui_update(world, NULL);
}

void sp_features_debug_lines(const sp_world *world, sp_debug_lines *lines)
{
    if (sp_canvas_is_flat(world)) {
        sp_physics_2d_debug_lines(world, lines);
        return;
    }
    sp_physics_debug_lines(world, lines);
    sp_force_field_debug_lines(world, lines);
    sp_vehicle_debug_lines(world, lines);
    const sp_overlays routes = 1U << SP_OVERLAY_LANES | 1U << SP_OVERLAY_SIGNALS | 1U << SP_OVERLAY_WALKWAYS;
    sp_overlay_lines(world, routes, sp_presence_eye(world), lines);
}

void sp_features_step_editing(sp_world *world, sp_tick tick)
{
    sp_schedule_run(world, editing_systems, SP_COUNT(editing_systems), tick);
}

void sp_features_step(sp_world *world, sp_tick tick)
{
    sp_schedule_run(world, systems, SP_COUNT(systems), tick);
}
