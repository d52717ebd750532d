#include "game/mission/trigger.h"

#include "game/common/blip.h"
#include "game/mission/beacon.h"

static const char *const type_names[] = {"TOUCH", "APPROACH", "INTERACT", NULL};
static const char *const action_names[] = {"START_MISSION", "TRIGGER_CUTSCENE", "RUN_SCRIPT",
                                           "SHOW_MESSAGE",  "USE_DOOR",         NULL};
static const char *const shape_names[] = {"SPHERE", "BOX", NULL};

static const sp_field trigger_fields[] = {
    SP_FIELD(sp_mission_trigger, display_name, "DisplayName", .flags = SP_FIELD_MENDS,
             .doc = "Its name in the editor, on the map and as its mission starts."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_mission_trigger, type, "TriggerType", .names = type_names,
                .doc = "The player touches its shape, comes within ApproachRadius, or presses Interact in its shape."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_mission_trigger, action, "TriggerAction", .names = action_names,
                .doc = "What it does then."),
    SP_FIELD(sp_mission_trigger, mission, "MissionID",
             .doc = "START_MISSION: it runs missions/ID.lua. If it is empty, DisplayName is the ID."),
    SP_FIELD(sp_mission_trigger, cutscene, "CutsceneName", .doc = "TRIGGER_CUTSCENE: one of the scene's."),
    SP_FIELD(sp_mission_trigger, script, "ScriptName",
             .doc = "RUN_SCRIPT: a registered C script, a file scripts/NAME.lua, or a global Lua function."),
    SP_FIELD(sp_mission_trigger, message, "Message", .flags = SP_FIELD_MENDS, .doc = "SHOW_MESSAGE: the words."),
    SP_FIELD(sp_mission_trigger, message_seconds, "MessageDuration", .unit = "s", SP_RANGE(0, 3600),
             .doc = "SHOW_MESSAGE: how long they show."),
    SP_FIELD(sp_mission_trigger, door, "Door", .doc = "USE_DOOR: the Door that the player is taken through."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_mission_trigger, shape, "Shape", .names = shape_names,
                .doc = "Its volume, which turns and scales with the entity."),
    SP_FIELD(sp_mission_trigger, radius, "Radius", .unit = "m", SP_RANGE(0, 1e5), .doc = "Of a SPHERE."),
    SP_FIELD(sp_mission_trigger, half_size, "Size", .unit = "m", SP_RANGE(0, 1e5), .doc = "Half-extents of a BOX."),
    SP_FIELD(sp_mission_trigger, approach_radius, "ApproachRadius", .unit = "m", SP_RANGE(0, 1e5),
             .doc = "APPROACH: how near the player must come."),
    SP_FIELD(sp_mission_trigger, prompt, "Prompt", .flags = SP_FIELD_MENDS,
             .doc = "INTERACT: what the player is offered, in place of DisplayName."),
    SP_FIELD(sp_mission_trigger, is_enabled, "Enabled", .doc = "If false, it neither shows nor fires."),
    SP_FIELD(sp_mission_trigger, prerequisite, "Requires", .doc = "A mission that must have been passed first."),
    SP_FIELD(sp_mission_trigger, fires_once, "Once", .doc = "It fires only the first time."),
    SP_FIELD(sp_mission_trigger, is_repeatable, "Repeatable", .doc = "START_MISSION: even once that has been passed."),
    SP_FIELD(sp_mission_trigger, shows_blip, "ShowBlip", .doc = "Its Blip is on the radar while it can fire."),
    SP_FIELD(sp_mission_trigger, shows_marker, "ShowMarker", .doc = "A ring glows on the ground while it can fire."),
    SP_FIELD(sp_mission_trigger, color, "Color", .doc = "Of that ring."),
    SP_FIELD(sp_mission_trigger, has_fired, "HasFired", .flags = SP_FIELD_STATE, .doc = "True after the first time."),
    SP_FIELD(sp_mission_trigger, is_spent, "IsSpent", .flags = SP_FIELD_STATE,
             .doc = "The player must leave it before it fires again."),
};

static const sp_mission_trigger trigger_defaults = {
    .message_seconds = 4,
    .radius = 1.2,
    .approach_radius = 5,
    .half_size = {1, 1, 1},
    .is_enabled = true,
    .shows_blip = true,
    .shows_marker = true,
    .color = SP_MISSION_YELLOW,
};

const sp_component sp_mission_trigger_component = {
    .type = SP_TYPE(sp_mission_trigger, "Mission", trigger_fields, .defaults = &trigger_defaults,
                    .doc = "Starts a mission, a cutscene or a script, shows a message or opens a door, when the player "
                           "comes to it."),
    .needs = (const sp_need[]){{&sp_blip_component, NULL}, {0}},
};

static const sp_field triggering_fields[] = {
    SP_FIELD(sp_triggering, trigger, "Trigger", .doc = "The entity with the Mission component."),
    SP_FIELD(sp_triggering, player, "Player", .doc = "Who set it off."),
    SP_FIELD(sp_triggering, script, "Script", .doc = "The script that is run for it, if any."),
};

const sp_type sp_mission_triggered_event =
    SP_TYPE(sp_triggering, "MissionTriggered", triggering_fields, .doc = "A Mission component has fired.");
