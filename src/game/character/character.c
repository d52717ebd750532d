#include "game/character/character.h"

#include "game/character/figure.h"
#include "game/common/intent.h"
#include "game/common/step_sound.h"
#include "physics/phantoms.h"
#include "scene/transform.h"

#define SPEED_RANGE .unit = "m/s", SP_RANGE(0, 100)

static const sp_field character_fields[] = {
    SP_FIELD(sp_character, radius, "Radius", .doc = "Half of its width, whatever its Scale.", .unit = "m",
             SP_RANGE(0.02, 10)),
    SP_FIELD(sp_character, height, "Height", .doc = "From its feet to the top of its head, whatever its Scale.",
             .unit = "m", SP_RANGE(0.1, 50)),
    SP_FIELD(sp_character, mass, "Mass", .doc = "How hard it pushes and is to push, and what it weighs.", .unit = "kg",
             SP_RANGE(1, 1e5)),
    SP_FIELD(sp_character, walk_speed, "WalkSpeed", .doc = "Its usual speed.", SPEED_RANGE),
    SP_FIELD(sp_character, run_speed, "RunSpeed", .doc = "Its speed when it starts to hurry.", SPEED_RANGE),
    SP_FIELD(sp_character, sprint_speed, "SprintSpeed", SPEED_RANGE,
             .doc = "What it builds up to after two seconds of running, if that is faster."),
    SP_FIELD(sp_character, swim_speed, "SwimSpeed", SPEED_RANGE,
             .doc = "Its speed in deep water. It is half as fast again when it hurries."),
    SP_FIELD(sp_character, jump_impulse, "JumpImpulse", .doc = "Its upward speed as a jump begins.", SPEED_RANGE),
    SP_FIELD(sp_character, gravity, "Gravity", .doc = "How fast it falls, in place of the scene's GravityY.",
             .unit = "m/s²", SP_RANGE(-1000, 0)),
    SP_FIELD(sp_character, slope_limit_deg, "SlopeLimit", .doc = "It slides down anything steeper.", .unit = "degrees",
             SP_RANGE(0, 85)),
    SP_FIELD(sp_character, max_step_height, "MaxStepHeight", .unit = "m", SP_RANGE(0.05, 10),
             .doc = "The highest ledge that it walks up and down; at most half of its Height counts."),
    SP_FIELD(sp_character, air_control, "AirControl", .doc = "How well it steers in the air; 1 is as on the ground.",
             SP_RANGE(0, 1)),
    SP_FIELD(sp_character, safe_fall, "SafeFall", .unit = "m", SP_RANGE(0, 1e6),
             .doc = "How far it can fall unharmed, beyond its own jump. Each metre more takes 10 of any Health."),
    SP_FIELD(sp_character, velocity, "Velocity", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, .unit = "m/s",
             SP_RANGE(-SP_SPEED_LIMIT, SP_SPEED_LIMIT),
             .doc = "How it moves, besides GroundVelocity. Y is 0 on the ground; setting it higher throws it up."),
    SP_FIELD(sp_character, is_grounded, "IsGrounded", .doc = "True while it stands on something.",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
    SP_FIELD(sp_character, is_running, "IsRunning", .doc = "True while it runs or sprints.",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
    SP_FIELD(sp_character, is_sprinting, "IsSprinting", .doc = "True while it sprints.",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
    SP_FIELD(sp_character, is_swimming, "IsSwimming", .doc = "True while it is in water too deep to stand in.",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
    SP_FIELD(sp_character, run_seconds, "RunTime", .doc = "How long it has been building up to a sprint.", .unit = "s",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(0, 60)),
    SP_FIELD(sp_character, air_seconds, "AirTime", .doc = "How long it has been off the ground, up to a minute.",
             .unit = "s", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(0, 60)),
    SP_FIELD(sp_character, ground, "Ground", .doc = "What it stands on, if anything.",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING | SP_FIELD_LOOSE),
    SP_FIELD(sp_character, ground_velocity, "GroundVelocity", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING,
             .unit = "m/s", SP_RANGE(-SP_SPEED_LIMIT, SP_SPEED_LIMIT),
             .doc = "How the ground carries it. It keeps the level part of this through a jump."),
    SP_FIELD(sp_character, ground_gap, "GroundGap", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, .unit = "m",
             SP_RANGE(0, 100), .doc = "How far its feet have yet to sink, after a step down."),
    SP_FIELD(sp_character, climb_seconds, "ClimbTime", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, .unit = "s",
             SP_RANGE(0, 60), .doc = "Above 0 while it climbs out of water: how long until it gives up."),
    SP_FIELD(sp_character, climb_target, "ClimbTarget", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, .unit = "m",
             SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT), .doc = "Where its last climb was to end."),
};

static const sp_character character_defaults = {SP_CHARACTER_BUILD, .walk_speed = 3.5, .run_speed = 6,
                                                .sprint_speed = 8.5};

static void remove_capsule(sp_world *world, sp_entity entity, const sp_component *component)
{
    (void)component;
    sp_remove(world, entity, &sp_walker_component);
}

const sp_component sp_character_component = {
    .type = SP_TYPE(sp_character, "GtaCharacter", character_fields, .defaults = &character_defaults,
                    .doc = "A person who walks, runs, jumps and swims. Its Position is at its feet, and it faces +Z."),
    .needs = (const sp_need[]){{&sp_move_intent_component, NULL},
                               {&sp_walker_component, NULL},
                               {&sp_figure_component, NULL},
                               {&sp_step_sound_component, NULL},
                               {0}},
    .tracked = true,
    .on_remove = remove_capsule,
};

sp_walker sp_character_capsule(const sp_character *character)
{
    double bottom = fmin(character->max_step_height, character->height / 2);
    return (sp_walker){
        .radius = character->radius,
        .bottom = bottom,
        .top = fmax(character->height, bottom + 2 * character->radius),
        .mass = character->mass,
        .enabled = true,
    };
}

const sp_component sp_limp_component = {.type = {.name = "Limp"}};
const sp_component sp_bodiless_component = {.type = {.name = "Bodiless"}};

void sp_character_set_bodiless(sp_world *world, sp_entity entity, bool is_bodiless)
{
    sp_character *character = sp_modify(world, entity, &sp_character_component);
    sp_remove(world, entity, &sp_phantom_component);
    if (!character || !is_bodiless) {
        sp_remove(world, entity, &sp_bodiless_component);
        return;
    }
    character->has_stepped = false;
    sp_walker capsule = sp_character_capsule(character);
    capsule.enabled = false;
    sp_add(world, entity, &sp_walker_component, &capsule);
    sp_add(world, entity, &sp_bodiless_component, NULL);
}
