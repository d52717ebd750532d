#include "game/player/player.h"

#include "game/character/character.h"
#include "game/character/figure.h"
#include "game/common/faction.h"
#include "game/common/health.h"
#include "game/common/inventory.h"
#include "game/common/wallet.h"
#include "scene/transform.h"

/// The player's fields start with these, and the rest are the camera's.
#define ALIAS_COUNT 18

/// The last of the camera's fields are for aiming, which only a player does.
#define AIMING_COUNT 9

#define WEAPON_ALIAS(name) SP_ALIAS_FIELD(&sp_inventory_component, name, .doc = "Another name for Inventory." name ".")

static const sp_field player_fields[] = {
    SP_ALIAS_FIELD(&sp_character_component, "WalkSpeed", .doc = "Another name for GtaCharacter.WalkSpeed."),
    SP_ALIAS_FIELD(&sp_character_component, "RunSpeed", .doc = "Another name for GtaCharacter.RunSpeed."),
    SP_ALIAS_FIELD(&sp_character_component, "JumpForce", .owner_field = "JumpImpulse",
                   .doc = "Another name for GtaCharacter.JumpImpulse."),
    SP_ALIAS_FIELD(&sp_figure_component, "IdleAnim", .doc = "Another name for CharacterAnimation.IdleAnim."),
    SP_ALIAS_FIELD(&sp_figure_component, "WalkAnim", .doc = "Another name for CharacterAnimation.WalkAnim."),
    SP_ALIAS_FIELD(&sp_figure_component, "RunAnim", .doc = "Another name for CharacterAnimation.RunAnim."),
    SP_ALIAS_FIELD(&sp_figure_component, "JumpAnim", .doc = "Another name for CharacterAnimation.JumpAnim."),
    WEAPON_ALIAS("WeaponModelPath"),
    WEAPON_ALIAS("IsHolding"),
    WEAPON_ALIAS("WeaponDamage"),
    WEAPON_ALIAS("ShootRange"),
    WEAPON_ALIAS("ShootCooldown"),
    WEAPON_ALIAS("ScareRange"),
    WEAPON_ALIAS("AttachBoneName"),
    WEAPON_ALIAS("WeaponAnimOffsets"),
    WEAPON_ALIAS("WeaponFireSlotName"),
    WEAPON_ALIAS("WeaponFireTexture"),
    WEAPON_ALIAS("WeaponFireDuration"),
    SP_FIELD(sp_follow_camera, distance, "CameraDistance", .unit = "m", SP_RANGE(0.5, 500),
             .doc = "How far behind the camera keeps. In a vehicle, more is added for its length."),
    SP_FIELD(sp_follow_camera, height, "CameraHeight", .unit = "m", SP_RANGE(0, 500),
             .doc = "How far above the feet the point is that the camera looks at and orbits."),
    SP_FIELD(sp_follow_camera, sensitivity, "CameraSensitivity", .unit = "degrees per pixel", SP_RANGE(0, 10),
             .doc = "How far the mouse turns the camera."),
    SP_FIELD(sp_follow_camera, speed_fov_deg, "CameraSpeedFOV", .unit = "degrees", SP_RANGE(0, 90),
             .doc = "How much wider the view grows in a vehicle at high speed."),
    SP_FIELD(sp_follow_camera, placed, "CameraPlaced", .flags = SP_FIELD_STATE,
             .doc = "Set it to false to cut to a view from behind the player."),
    SP_FIELD(sp_follow_camera, yaw_deg, "CameraYaw", .flags = SP_FIELD_STATE, .unit = "degrees", SP_RANGE(-360, 360),
             .doc = "Which way the camera looks, as the yaw of a character who faces the same way."),
    SP_FIELD(sp_follow_camera, pitch_deg, "CameraPitch", .doc = "How far the camera looks down.", .unit = "degrees",
             .flags = SP_FIELD_STATE, SP_RANGE(SP_LEAST_CAMERA_PITCH, SP_MOST_CAMERA_PITCH)),
    SP_FIELD(sp_follow_camera, focus, "CameraFocus", .doc = "The point that the camera looks at.", .unit = "m",
             .flags = SP_FIELD_STATE, SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)),
    SP_FIELD(sp_follow_camera, reach, "CameraReach", .doc = "How far from that point the camera is now.", .unit = "m",
             .flags = SP_FIELD_STATE, SP_RANGE(0, 1e6)),
    SP_FIELD(sp_follow_camera, swing_deg, "CameraSwing", .flags = SP_FIELD_STATE, .unit = "degrees", SP_RANGE(-90, 90),
             .doc = "How far the camera has slid round the player, to keep off a wall."),
    SP_FIELD(sp_follow_camera, look_hold_seconds, "LookHold", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 60),
             .doc = "How long until the camera swings back behind the vehicle."),
    SP_FIELD(sp_follow_camera, reverse_seconds, "ReverseTime", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 60),
             .doc = "How long the vehicle has been reversing fast."),
    SP_FIELD(sp_follow_camera, rush, "CameraRush", .flags = SP_FIELD_STATE, SP_RANGE(0, 1),
             .doc = "The share of CameraSpeedFOV that is added now."),
    SP_FIELD(sp_follow_camera, aim_distance, "AimDistance", .unit = "m", SP_RANGE(0.5, 500),
             .doc = "How near the camera comes while a weapon is aimed."),
    SP_FIELD(sp_follow_camera, aim_shoulder, "AimShoulder", .unit = "m", SP_RANGE(-5, 5),
             .doc = "How far to the right it moves then."),
    SP_FIELD(sp_follow_camera, aim_zoom, "AimZoom", SP_RANGE(1, 20), .doc = "How much it narrows the view then."),
    SP_FIELD(sp_follow_camera, aim_assist, "AimAssist", SP_RANGE(0, 1),
             .doc = "How strongly the aim is drawn to people, for a player who looks with a stick."),
    SP_FIELD(sp_follow_camera, aiming, "CameraAiming", .flags = SP_FIELD_STATE, SP_RANGE(0, 1),
             .doc = "How far it has closed in over the shoulder."),
    SP_FIELD(sp_follow_camera, kick_deg, "CameraKick", .flags = SP_FIELD_STATE, .unit = "degrees", SP_RANGE(0, 90),
             .doc = "How far recoil lifts the view."),
    SP_FIELD(sp_follow_camera, tremor, "CameraTremor", .flags = SP_FIELD_STATE, SP_RANGE(0, 1),
             .doc = "How hard the view shakes. It dies away."),
    SP_FIELD(sp_follow_camera, uses_stick, "UsesStick", .flags = SP_FIELD_STATE,
             .doc = "A stick turned the camera last, and not the mouse."),
    SP_FIELD(sp_follow_camera, mark, "AimMark", .flags = SP_FIELD_STATE, .doc = "Whom AimAssist has settled on."),
};

static const sp_follow_camera camera_defaults = {
    .distance = 4.5,
    .height = 1.6,
    .sensitivity = 0.15,
    .speed_fov_deg = 12,
    .aim_distance = 2,
    .aim_shoulder = 0.45,
    .aim_zoom = 1.3,
    .aim_assist = 1,
};

static const sp_faction own_side = {(char *)"Player"};

const sp_component sp_player_component = {
    .type = SP_TYPE(sp_follow_camera, "ThirdPersonController", player_fields, .defaults = &camera_defaults,
                    .doc = "Puts a character under the player's control, with a camera that follows it."),
    .needs = (const sp_need[]){{&sp_character_component, NULL},
                               {&sp_health_component, NULL},
                               {&sp_wallet_component, NULL},
                               {&sp_inventory_component, NULL},
                               {&sp_faction_component, &own_side},
                               {0}},
};

const sp_component sp_chase_camera_component = {
    .type.name = "ChaseCamera",
    .type.doc = "In a scene with no player, the camera behind a vehicle with UseKeyboardInput. It is added if missing.",
    .type.size = sizeof(sp_follow_camera),
    .type.fields = player_fields + ALIAS_COUNT,
    .type.field_count = SP_COUNT(player_fields) - ALIAS_COUNT - AIMING_COUNT,
    .type.defaults = &camera_defaults,
};
