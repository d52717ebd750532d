#include "game/mission/mission.h"

#include "scene/transform.h"

#define STATE .flags = SP_FIELD_STATE

static const sp_field necessity_fields[] = {
    SP_FIELD_AS(SP_KIND_BITS, sp_necessity, entity, "Entity", .doc = "What is needed."),
    SP_FIELD_AS(SP_KIND_BITS, sp_necessity, interior, "Interior", .doc = "Its world; 0 for the exterior."),
    SP_FIELD(sp_necessity, rows, "Rows", .doc = "It and its descendants as they were, if it is the scene's."),
};

static const sp_type necessity_type =
    SP_TYPE(sp_necessity, "Necessity", necessity_fields, .doc = "Something that a mission cannot do without.");
static const sp_field necessity_item = SP_STRUCT_ITEM(sp_necessity, &necessity_type);

static const sp_field checkpoint_fields[] = {
    SP_FIELD(sp_checkpoint, name, "Name", .doc = "The stage that it begins; empty for the mission's start."),
    SP_FIELD_AS(SP_KIND_BITS, sp_checkpoint, player, "Player", .doc = "Who was playing."),
    SP_FIELD_AS(SP_KIND_BITS, sp_checkpoint, vehicle, "Vehicle", .doc = "What they sat in."),
    SP_FIELD_AS(SP_KIND_BITS, sp_checkpoint, spot.interior, "Interior", .doc = "Their world; 0 for the exterior."),
    SP_FIELD(sp_checkpoint, spot.position, "Position", .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT),
             .doc = "Where they were."),
    SP_FIELD(sp_checkpoint, spot.yaw_deg, "Yaw", .unit = "degrees", .doc = "Which way they faced."),
    SP_FIELD(sp_checkpoint, way_out.position, "WayOut", .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT),
             .doc = "Where leaving that interior led."),
    SP_FIELD(sp_checkpoint, way_out.yaw_deg, "WayOutYaw", .unit = "degrees", .doc = "Which way they would face."),
    SP_FIELD(sp_checkpoint, health, "Health", .doc = "What they had."),
    SP_FIELD(sp_checkpoint, armor, "Armor", .doc = "The same."),
    SP_FIELD(sp_checkpoint, stars, "Stars", .doc = "Their wanted level."),
    SP_FIELD(sp_checkpoint, weapons, "Weapons", .doc = "Their rounds for each."),
    SP_FIELD(sp_checkpoint, entities, "Entities", .doc = "The mission's own, for each world."),
    SP_FIELD(sp_checkpoint, memory, "Memory", .doc = "What the stages before it returned."),
    SP_LIST_FIELD(sp_checkpoint, necessities, "Needed", .item = &necessity_item, .doc = "What Mission.Need has named."),
};

static const sp_type checkpoint_type =
    SP_TYPE(sp_checkpoint, "Checkpoint", checkpoint_fields, .doc = "What a retry or a loaded save goes back to.");

static const sp_field name_item = SP_ITEM(char *);

static const sp_field missions_fields[] = {
    SP_FIELD(sp_missions, active, "Active", STATE, .doc = "The mission that is under way."),
    SP_LIST_FIELD(sp_missions, completed, "Completed", .item = &name_item, STATE, .doc = "Those that were passed."),
    SP_LIST_FIELD(sp_missions, failed, "Failed", .item = &name_item, STATE,
                  .doc = "Those that were failed, and not passed since."),
    SP_FIELD(sp_missions, objective, "Objective", STATE, .doc = "What the player is to do."),
    SP_FIELD(sp_missions, seconds_left, "TimeLeft", STATE, .unit = "s", SP_RANGE(0, 1e6),
             .doc = "Until it fails; 0 with no timer."),
    SP_FIELD(sp_missions, timer_reason, "TimerReason", STATE, .doc = "What the player is told then."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_missions, checkpoint, "Checkpoint", .type = &checkpoint_type, STATE,
                .doc = "The last that was reached."),
    SP_FIELD(sp_missions, retry, "Retry", STATE, .doc = "The mission that Mission.Retry would start again."),
    SP_FIELD(sp_missions, offer_seconds, "RetryTime", STATE, .unit = "s",
             .doc = "For how long Interact does that too."),
    SP_FIELD(sp_missions, awaits_respawn, "AwaitsRespawn", STATE, .doc = "That offer waits until the player is back."),
};

static const sp_missions no_missions = {0};

const sp_resource sp_missions_resource = {
    .type = SP_TYPE(sp_missions, "missions", missions_fields, .defaults = &no_missions,
                    .doc = "The player's missions. Only snapshots, dumps and saves have it."),
    .is_shared = true,
};

static const sp_field owned_fields[] = {
    SP_FIELD(sp_mission_owned, is_remembered, "Remembered", STATE, .doc = "Checkpoints hold it."),
};

const sp_component sp_mission_owned_component = {
    .type = SP_TYPE(sp_mission_owned, "MissionOwned", owned_fields,
                    .doc = "On what the active mission has spawned, which goes when that ends."),
};

static const sp_field started_fields[] = {
    SP_FIELD(sp_mission_news, mission, "Mission", .doc = "Its ID."),
    SP_FIELD(sp_mission_news, text, "Checkpoint", .doc = "Where it starts; empty for its beginning."),
};

static const sp_field passed_fields[] = {
    SP_FIELD(sp_mission_news, mission, "Mission", .doc = "Its ID."),
    SP_FIELD(sp_mission_news, reward, "Reward", .doc = "What the player was paid."),
};

static const sp_field failed_fields[] = {
    SP_FIELD(sp_mission_news, mission, "Mission", .doc = "Its ID."),
    SP_FIELD(sp_mission_news, text, "Reason", .doc = "What the player was told."),
};

const sp_type sp_mission_started_event = SP_TYPE(sp_mission_news, "MissionStarted", started_fields,
                                                 .doc = "A mission has begun, or gone back to a checkpoint.");
const sp_type sp_mission_passed_event =
    SP_TYPE(sp_mission_news, "MissionPassed", passed_fields, .doc = "A mission has been completed.");
const sp_type sp_mission_failed_event =
    SP_TYPE(sp_mission_news, "MissionFailed", failed_fields, .doc = "A mission has been failed.");
