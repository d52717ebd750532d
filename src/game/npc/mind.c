#include "game/npc/mind.h"

#include "scene/transform.h"

#define PLACE .unit = "m", SP_RANGE(-2 * SP_WORLD_LIMIT, 2 * SP_WORLD_LIMIT)
#define LENGTH .unit = "m", SP_RANGE(0, 8 * SP_WORLD_LIMIT)
#define SECONDS .unit = "s", SP_RANGE(0, 1e12)
#define DIRECTION SP_RANGE(-2, 2)
#define FLEETING .flags = (SP_FIELD_STATE | SP_FIELD_FLEETING)
#define MEMORY(member, ...) SP_FIELD(sp_mind, member, __VA_ARGS__, FLEETING)

static const char *const step_names[] = {"FREE", "SIDEWALK", "KERB", "CROSSING", NULL};
static const char *const purpose_names[] = {"ORDER", "PATROL", "ERRAND", NULL};

static const sp_field step_fields[] = {
    SP_FIELD(sp_step, point, "Point", .doc = "Where it ends.", PLACE),
    SP_FIELD_AS(SP_KIND_ENUM, sp_step, kind, "Kind", .names = step_names, .doc = "What it goes along."),
    SP_FIELD(sp_step, left, "Left", .doc = "How much room there is to the left.", LENGTH),
    SP_FIELD(sp_step, right, "Right", .doc = "How much room there is to the right.", LENGTH),
};

static const sp_type step_type = SP_TYPE(sp_step, "PathStep", step_fields, .takes_list = true);
static const sp_field step_item = SP_STRUCT_ITEM(sp_step, &step_type);

static const sp_field mind_fields[] = {
    MEMORY(has_begun, "HasBegun", .doc = "False until its first tick."),
    MEMORY(has_order, "HasOrder", .doc = "Its state is about to begin afresh."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_mind, state, "State", .names = sp_npc_state_names, FLEETING,
                .doc = "The state that it last entered."),
    MEMORY(seconds, "Time", .doc = "How long it has been in that state.", SECONDS),
    MEMORY(timer, "Timer", .doc = "How long until the state's next step.", SECONDS),
    SP_FIELD_AS(SP_KIND_BITS, sp_mind, chance.state, "Chance", FLEETING, .doc = "Its own random numbers."),
    SP_LIST_FIELD(sp_mind, path, "Path", .item = &step_item, FLEETING, .doc = "The way that it follows."),
    MEMORY(next_step, "NextStep", .doc = "How many of those steps lie behind it.", SP_RANGE(0, 1e9)),
    MEMORY(last_point, "LastPoint", .doc = "Where the present step began.", PLACE),
    MEMORY(goal, "Goal", .doc = "What the path was made for.", PLACE),
    MEMORY(is_crossing, "IsCrossing", .doc = "True while it crosses a road."),
    MEMORY(stuck_seconds, "StuckTime", .doc = "How long it has made no headway.", SECONDS),
    MEMORY(nearest, "Nearest", .doc = "The nearest that it has been to the end of the step.", LENGTH),
    MEMORY(setbacks, "Setbacks", .doc = "How often it has had to look for another way.", SP_RANGE(0, 1e9)),
    MEMORY(setback_point, "SetbackPoint", .doc = "Where it last had to.", PLACE),
    MEMORY(plan_delay, "PlanDelay", .doc = "How long until it may look for a path again.", SECONDS),
    MEMORY(last_position, "LastPosition", .doc = "Where it was a tick ago, by which a teleport is told.", PLACE),
    MEMORY(home, "Home", .doc = "The middle of its WanderRadius.", PLACE),
    SP_FIELD_AS(SP_KIND_ENUM, sp_mind, purpose, "Purpose", .names = purpose_names, FLEETING,
                .doc = "Why it walks to TargetPoint."),
    MEMORY(next_waypoint, "NextWaypoint", .doc = "How many of its Waypoints lie behind it.", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_mind, has_errand, "HasErrand", .flags = SP_FIELD_STATE, .doc = "True until a TravelTo has ended."),
    MEMORY(errand, "Errand", .doc = "The goal of its last TravelTo.", PLACE),
    MEMORY(threat, "Threat", .doc = "Whom it flees or chases."),
    MEMORY(threat_point, "ThreatPoint", .doc = "Where it last knew the threat to be.", PLACE),
    MEMORY(fear, "Fear", .doc = "1 for a fright at first hand, and less for one caught from others.", SP_RANGE(0, 1)),
    MEMORY(has_to_scream, "HasToScream", .doc = "It has taken fright, and has not screamed yet."),
    MEMORY(startle, "Startle", .doc = "Above 0, how long until it takes fright.", SECONDS),
    MEMORY(unseen_seconds, "UnseenTime", .doc = "How long since it saw whom it chases.", SECONDS),
    MEMORY(punch_seconds, "PunchTime", .doc = "Above 0, how far into a punch it is.", SECONDS),
    MEMORY(quarry, "Quarry", .doc = "Whom it has been told to attack, or has picked as an enemy."),
    MEMORY(is_relentless, "IsRelentless", .doc = "It was told to, and never loses track of them."),
    MEMORY(has_clear_shot, "HasClearShot", .doc = "When it last looked, no wall or friend was in the way."),
    MEMORY(hold_fire, "HoldFire", .doc = "How long until its next burst.", SECONDS),
    MEMORY(burst_left, "BurstLeft", .doc = "How many rounds of this one are to come.", SP_RANGE(0, 1000)),
    MEMORY(unhurt_seconds, "UnhurtTime", .doc = "How long until a vehicle can harm it again.", SECONDS),
    MEMORY(dodge_seconds, "DodgeTime", .doc = "For how much longer it leaps out of a vehicle's way.", SECONDS),
    MEMORY(dodge, "Dodge", .doc = "Which way it leaps.", DIRECTION),
    MEMORY(is_light, "IsLight", .doc = "True while it has no capsule."),
    MEMORY(solid_seconds, "SolidTime", .doc = "For how much longer it keeps its capsule.", SECONDS),
    MEMORY(ground_point, "GroundPoint", .doc = "Where it last felt for the ground.", PLACE),
    MEMORY(ground_normal, "GroundNormal", .doc = "How the ground sloped there.", DIRECTION),
    MEMORY(clear_point, "ClearPoint", .doc = "Where it last looked for room.", PLACE),
    MEMORY(clear_radius, "ClearRadius", .doc = "How much room it found.", LENGTH),
    MEMORY(felt_point, "FeltPoint", .doc = "Where it last felt for an obstacle.", PLACE),
    MEMORY(felt_way, "FeltWay", .doc = "Which way it felt.", DIRECTION),
    MEMORY(obstacle_point, "ObstaclePoint", .doc = "Where it found one.", PLACE),
    MEMORY(obstacle_way, "ObstacleWay", .doc = "The way round it; zero if there is none ahead.", DIRECTION),
    MEMORY(is_beside_vehicle, "IsBesideVehicle", .doc = "The obstacle is a vehicle."),
};

static const sp_mind mind_defaults = {0};

const sp_component sp_npc_mind_component = {
    .type = SP_TYPE(sp_mind, "NPCMind", mind_fields, .defaults = &mind_defaults,
                    .doc = "What an NPC remembers from tick to tick. Every NPC brings one."),
};
