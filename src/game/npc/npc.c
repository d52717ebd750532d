#include "game/npc/mind.h"

#include "game/character/character.h"
#include "game/character/figure.h"
#include "game/common/health.h"
#include "game/common/intent.h"
#include "game/common/kerb.h"
#include "scene/transform.h"

#define PLACE .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)
#define REACH .unit = "m", SP_RANGE(0, 1e4)
#define SECONDS .unit = "s", SP_RANGE(0, SP_LONGEST_NPC_WAIT)
#define ALIAS(component, title, name) SP_ALIAS_FIELD(&(component), name, .doc = "Another name for " title "." name ".")
#define CLIP(name) ALIAS(sp_figure_component, "CharacterAnimation", name)

const char *const sp_npc_state_names[] = {
    "IDLE", "WANDER", "WALK_TO", "RUN_TO", "INVESTIGATE", "CHASE", "FLEE", "TALK", "HURT", "DEAD", NULL,
};

static const char *const solidity_names[] = {"AUTO", "ALWAYS", "WHEN_NEEDED", NULL};

static const sp_field waypoint_fields[] = {
    SP_FIELD(sp_npc_waypoint, position, "Position", .doc = "Where, in the world.", PLACE),
    SP_FIELD(sp_npc_waypoint, wait_seconds, "WaitTime", .doc = "How long it stands there.", SECONDS),
};

static const sp_type waypoint_type =
    SP_TYPE(sp_npc_waypoint, "NPCWaypoint", waypoint_fields, .doc = "A stop on a patrol.");
static const sp_field waypoint_item = SP_STRUCT_ITEM(sp_npc_waypoint, &waypoint_type);

static const sp_field npc_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_npc, state, "State", .names = sp_npc_state_names,
                .doc = "What it is doing. Setting it begins that state, unless it is dead."),
    ALIAS(sp_health_component, "Health", "Health"),
    ALIAS(sp_health_component, "Health", "MaxHealth"),
    ALIAS(sp_health_component, "Health", "IsDead"),
    ALIAS(sp_character_component, "GtaCharacter", "WalkSpeed"),
    ALIAS(sp_character_component, "GtaCharacter", "RunSpeed"),
    SP_FIELD(sp_npc, sight_range, "SightRange", .doc = "How far it sees.", REACH),
    SP_FIELD(sp_npc, sight_angle_deg, "SightAngle", .doc = "The whole width of the cone that it sees in.",
             .unit = "degrees", SP_RANGE(0, 360)),
    SP_FIELD(sp_npc, hear_range, "HearRange", .doc = "How far it hears a Noise.", REACH),
    SP_FIELD(sp_npc, alert_range, "AlertRange", .doc = "How far off a gunshot or a blast frightens it.", REACH),
    SP_FIELD(sp_npc, scare_range, "ScareRange", .doc = "How far off a player who aims frightens it.", REACH),
    SP_FIELD(sp_npc, can_chase, "CanChase", .doc = "If false, it never gives chase, however aggressive."),
    SP_FIELD(sp_npc, can_flee, "CanFlee", .doc = "If false, it stands its ground."),
    SP_FIELD(sp_npc, can_wander, "CanWander", .doc = "If false, it stands still when it has nothing to do."),
    SP_FIELD(sp_npc, is_aggressive, "IsAggressive", .doc = "It attacks the player on sight, and whoever hurts it."),
    SP_FIELD(sp_npc, attack_damage, "AttackDamage", .doc = "The Health that its punch takes.", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_npc, wander_radius, "WanderRadius", REACH,
             .doc = "How far it strays where there is no sidewalk, and how far off it looks for one."),
    SP_FIELD(sp_npc, target_point, "TargetPoint", .doc = "Where it goes in WALK_TO, RUN_TO and INVESTIGATE.", PLACE),
    SP_LIST_FIELD(sp_npc, waypoints, "Waypoints", .item = &waypoint_item,
                  .doc = "A patrol, which it walks in place of wandering."),
    SP_FIELD(sp_npc, loops_waypoints, "LoopWaypoints", .doc = "If false, it stays at the last waypoint."),
    SP_FIELD(sp_npc, dialogue_line, "DialogueLine", .doc = "What it says in TALK.", .flags = SP_FIELD_MENDS),
    SP_FIELD(sp_npc, dialogue_seconds, "DialogueTime", .doc = "How long TALK lasts.", SECONDS),
    SP_FIELD(sp_npc, hurt_flee_delay, "HurtFleeDelay", .doc = "How long HURT lasts.", SECONDS),
    SP_FIELD_AS(SP_KIND_ASSET, sp_npc, scream_sound, "ScreamSound", .asset = SP_ASSET_SOUND,
                .doc = "Played when it takes fright. If empty, it is the starter kit's."),
    CLIP("IdleAnim"),
    CLIP("WalkAnim"),
    CLIP("RunAnim"),
    CLIP("TalkAnim"),
    CLIP("AttackAnim"),
    CLIP("HurtAnim"),
    CLIP("DeathAnim"),
    SP_FIELD_AS(SP_KIND_ENUM, sp_npc, solidity, "Solid", .names = solidity_names,
                .doc = "When it has a capsule that triggers notice. AUTO is ALWAYS in a scene of few NPCs."),
};

static const sp_npc npc_defaults = {
    .state = SP_NPC_WANDER,
    .can_chase = true,
    .can_flee = true,
    .can_wander = true,
    .loops_waypoints = true,
    .sight_range = 20,
    .sight_angle_deg = 120,
    .hear_range = 15,
    .alert_range = 50,
    .scare_range = 10,
    .wander_radius = 10,
    .hurt_flee_delay = 0.6,
    .attack_damage = 8,
    .dialogue_seconds = 3,
};

static const sp_character pedestrian = {SP_CHARACTER_BUILD, .walk_speed = 1.4, .run_speed = 4.5, .sprint_speed = 4.5};

/// What is left is a character that stands still.
static void let_go(sp_world *world, sp_entity entity, const sp_component *component)
{
    (void)component;
    if (sp_world_is_deleting(world, entity)) {
        return;
    }
    sp_remove(world, entity, &sp_npc_mind_component);
    sp_remove(world, entity, &sp_crosser_component);
    sp_character_set_bodiless(world, entity, false);
    sp_figure_act(world, entity, SP_ACT_NONE);
    if (sp_has(world, entity, &sp_move_intent_component)) {
        sp_add(world, entity, &sp_move_intent_component, &(sp_move_intent){0});
    }
}

const sp_component sp_npc_component = {
    .type = SP_TYPE(sp_npc, "NPC", npc_fields, .defaults = &npc_defaults,
                    .doc = "A person who strolls, patrols, talks, flees or fights by itself."),
    .needs =
        (const sp_need[]){
            {&sp_character_component, &pedestrian}, {&sp_health_component, NULL}, {&sp_npc_mind_component, NULL}, {0}},
    .on_remove = let_go,
};

static const sp_field change_fields[] = {
    SP_FIELD(sp_npc_change, npc, "Entity", .doc = "The NPC."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_npc_change, from, "From", .names = sp_npc_state_names,
                .doc = "The state it has left."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_npc_change, to, "To", .names = sp_npc_state_names, .doc = "The state it is in."),
};

const sp_type sp_npc_changed_event =
    SP_TYPE(sp_npc_change, "NPCStateChanged", change_fields, .doc = "An NPC has entered another state.");

static const sp_field arrival_fields[] = {
    SP_FIELD(sp_npc_arrival, npc, "Entity", .doc = "The NPC."),
    SP_FIELD(sp_npc_arrival, goal, "Goal", .doc = "Where it was going.", .unit = "m"),
    SP_FIELD(sp_npc_arrival, waypoint, "Waypoint", .doc = "Which of its Waypoints, from 1; 0 if it was not on patrol."),
    SP_FIELD(sp_npc_arrival, gave_up, "GaveUp", .doc = "True if it found no way there."),
};

const sp_type sp_npc_arrived_event = SP_TYPE(sp_npc_arrival, "NPCArrived", arrival_fields,
                                             .doc = "A WalkTo, RunTo or TravelTo, or a leg of a patrol, has ended.");
