#include "game/player/player.h"

#include "game/character/character.h"
#include "scene/transform.h"

static const sp_field player_fields[] = {
    SP_ALIAS_FIELD(&sp_character_component, "WalkSpeed", .doc = "Another name for GtaCharacter.WalkSpeed."),
    SP_ALIAS_FIELD(&sp_character_component, "RunSpeed", .doc = "Another name for GtaCharacter.RunSpeed."),
    SP_ALIAS_FIELD(&sp_character_component, "JumpForce", .owner_field = "JumpImpulse",
                   .doc = "Another name for GtaCharacter.JumpImpulse."),
    SP_FIELD(sp_player, camera_distance, "CameraDistance", .unit = "m", SP_RANGE(0.5, 500),
             .doc = "How far behind the camera keeps. In a vehicle, more is added for its length."),
    SP_FIELD(sp_player, camera_height, "CameraHeight", .unit = "m", SP_RANGE(0, 500),
             .doc = "How far above the feet the point is that the camera looks at and orbits."),
    SP_FIELD(sp_player, camera_sensitivity, "CameraSensitivity", .unit = "degrees per pixel", SP_RANGE(0, 10),
             .doc = "How far the mouse turns the camera."),
    SP_FIELD(sp_player, camera_placed, "CameraPlaced", .flags = SP_FIELD_STATE,
             .doc = "Set it to false to cut to a view from behind the player."),
    SP_FIELD(sp_player, camera_yaw_deg, "CameraYaw", .flags = SP_FIELD_STATE, .unit = "degrees", SP_RANGE(-360, 360),
             .doc = "Which way the camera looks, as the yaw of a character who faces the same way."),
    SP_FIELD(sp_player, camera_pitch_deg, "CameraPitch", .doc = "How far the camera looks down.", .unit = "degrees",
             .flags = SP_FIELD_STATE, SP_RANGE(SP_LEAST_CAMERA_PITCH, SP_MOST_CAMERA_PITCH)),
    SP_FIELD(sp_player, camera_focus, "CameraFocus", .doc = "The point that the camera looks at.", .unit = "m",
             .flags = SP_FIELD_STATE, SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)),
    SP_FIELD(sp_player, camera_reach, "CameraReach", .doc = "How far from that point the camera is now.", .unit = "m",
             .flags = SP_FIELD_STATE, SP_RANGE(0, 1e6)),
    SP_FIELD(sp_player, look_hold_seconds, "LookHold", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 60),
             .doc = "How long until the camera swings back behind the vehicle."),
};

static const sp_player player_defaults = {.camera_distance = 4.5, .camera_height = 1.6, .camera_sensitivity = 0.15};

const sp_component sp_player_component = {
    .type = SP_TYPE(sp_player, "ThirdPersonController", player_fields, .defaults = &player_defaults,
                    .doc = "Puts a character under the player's control, with a camera that follows it."),
    .needs = (const sp_need[]){{&sp_character_component, NULL}, {0}},
};
