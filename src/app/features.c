#include "app/features.h"

#include "game/boarding/boarding.h"
#include "game/character/character.h"
#include "game/common/intent.h"
#include "game/common/seat.h"
#include "game/player/player.h"
#include "game/stand_in/stand_in.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/camera.h"
#include "scene/light.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/transform.h"

/// Scene files list an entity's components in this order.
static const sp_component *const components[] = {
    &sp_transform_component,
    &sp_hidden_component,
    &sp_mesh_component,
    &sp_camera_component,
    &sp_point_light_component,
    &sp_rigid_body_component,
    &sp_box_collider_component,
    &sp_character_component,
    &sp_player_component,
    &sp_vehicle_component,
    &sp_vehicle_interaction_component,
    &sp_stand_in_component,
    &sp_move_intent_component,
    &sp_drive_intent_component,
    &sp_seated_component,
};

static const sp_resource *const sections[] = {
    &sp_simulation_resource,
    &sp_sky_resource,
    &sp_physics_settings_resource,
};

/// Intents are written first, so that the input of a tick moves things in that same tick.
static const sp_system systems[] = {
    {"player controls", sp_player_controls},
    {"physics sync", sp_physics_sync},
    {"character pre-step", sp_character_pre_step},
    {"vehicle pre-step", sp_vehicle_pre_step},
    {"physics step", sp_physics_step},
    {"character post-step", sp_character_post_step},
    {"vehicle post-step", sp_vehicle_post_step},
    {"boarding", sp_boarding_update},
    {"player camera", sp_player_camera},
    {"stand-ins", sp_stand_in_update},
    {"placement", sp_placement_update},
    {"view", sp_view_update},
};

void sp_features_register(sp_registry *registry)
{
    for (size_t i = 0; i < SP_COUNT(components); i++) {
        sp_registry_add(registry, components[i], NULL);
    }
    for (size_t i = 0; i < SP_COUNT(sections); i++) {
        sp_registry_add_section(registry, sections[i]);
    }
}

void sp_features_start(sp_world *world)
{
    sp_boarding_update(world, NULL);
    sp_character_pre_step(world, NULL);
    sp_physics_sync(world, NULL);
    sp_player_camera(world, NULL);
    sp_stand_in_update(world, NULL);
    sp_placement_update(world, NULL);
    sp_view_update(world, NULL);
}

void sp_features_step(sp_world *world, sp_tick tick)
{
    sp_schedule_run(world, systems, SP_COUNT(systems), tick);
}
