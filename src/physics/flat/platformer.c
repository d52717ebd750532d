// The body's fields and events.
#include "physics/flat/platformer.h"

#include "scene/node.h"

#define STATE .flags = SP_FIELD_STATE
#define SPEED .unit = "px/s", SP_RANGE(0, SP_PLATFORMER_TOP_SPEED)
#define ACCELERATION .unit = "px/s²", SP_RANGE(0, 1e9)
#define HEIGHT .unit = "px", SP_RANGE(0, 1e6)
#define SECONDS .unit = "s", SP_RANGE(0, 10)

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): a member's path cannot be put in brackets.
#define CELL_FIELDS(object, path)                                                                                      \
    SP_FIELD(object, path column, "Column", .doc = "Of a tile; -1 for a collider."),                                   \
    SP_FIELD(object, path row, "Row", .doc = "The same downwards."),                                                   \
    SP_FIELD(object, path key, "Key", .doc = "A tile's key in the legend; empty for a collider.")
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

static const sp_field spot_fields[] = {
    SP_FIELD(sp_spot_2d, entity, "Entity", .doc = "Has the collider, or the tile map."),
    CELL_FIELDS(sp_spot_2d, ),
};

static const sp_type spot_type = SP_TYPE(sp_spot_2d, "Spot2D", spot_fields, .doc = "A collider or a tile.");
static const sp_field spot_item = SP_STRUCT_ITEM(sp_spot_2d, &spot_type);

static const sp_field body_fields[] = {
    SP_FIELD(sp_platformer, gravity, "Gravity", ACCELERATION,
             .doc = "Downwards. With 0 it is seen from above: Move steers it both ways, and it cannot jump."),
    SP_FIELD(sp_platformer, max_fall_speed, "MaxFallSpeed", .doc = "It falls no faster.", SPEED),
    SP_FIELD(sp_platformer, run_speed, "RunSpeed", .doc = "At a Move of 1.", SPEED),
    SP_FIELD(sp_platformer, acceleration, "Acceleration", .doc = "Of speeding up and of braking.", ACCELERATION),
    SP_FIELD(sp_platformer, air_acceleration, "AirAcceleration", .doc = "The same off the ground.", ACCELERATION),
    SP_FIELD(sp_platformer, jump_height, "JumpHeight", .doc = "While Jump is held.", HEIGHT),
    SP_FIELD(sp_platformer, hop_height, "HopHeight", .doc = "Once Jump is let go, it rises at most this much more.",
             HEIGHT),
    SP_FIELD(sp_platformer, coyote_time, "CoyoteTime", .doc = "It can still jump so long after leaving an edge.",
             SECONDS),
    SP_FIELD(sp_platformer, jump_buffer, "JumpBuffer", .doc = "A press so long before landing still counts.", SECONDS),
    SP_FIELD(sp_platformer, player_controlled, "PlayerControlled",
             .doc = "The actions MoveX, MoveY and Jump set Move and Jump; down with Jump sets Drop."),
    SP_FIELD(sp_platformer, move, "Move", .doc = "Which way it wants to go, with y down.", SP_RANGE(-1, 1)),
    SP_FIELD(sp_platformer, jump, "Jump", .doc = "Like a button: it jumps when this turns true."),
    SP_FIELD(sp_platformer, drop, "Drop", .doc = "It falls through one-way platforms."),
    SP_FIELD(sp_platformer, velocity, "Velocity", .doc = "Apart from what carries it. Set it to throw the body.",
             .unit = "px/s", SP_RANGE(-SP_PLATFORMER_TOP_SPEED, SP_PLATFORMER_TOP_SPEED)),
    SP_FIELD(sp_platformer, on_ground, "OnGround", .doc = "It stands on something.", STATE),
    SP_FIELD(sp_platformer, ground, "Ground", .doc = "What that is.", STATE),
    SP_FIELD(sp_platformer, wall, "Wall", .doc = "It is pressing on a wall: -1 to its left, 1 to its right, or else 0.",
             SP_RANGE(-1, 1), STATE),
    SP_FIELD(sp_platformer, on_ceiling, "OnCeiling", .doc = "Something above stopped it in this tick.", STATE),
    SP_FIELD(sp_platformer, crushed, "Crushed", .doc = "It is inside a solid, with no way out.", STATE),
    SP_FIELD(sp_platformer, jumping, "Jumping", .doc = "It is rising from a jump of its own.", STATE),
    SP_FIELD(sp_platformer, coyote_left, "CoyoteLeft", .doc = "What is left of CoyoteTime.", SECONDS, STATE),
    SP_FIELD(sp_platformer, buffer_left, "BufferLeft", .doc = "What is left of JumpBuffer.", SECONDS, STATE),
    SP_FIELD(sp_platformer, jump_was_held, "JumpWasHeld", .doc = "Jump, as of the last tick.", STATE),
    SP_LIST_FIELD(sp_platformer, triggers, "Triggers", .item = &spot_item, .doc = "Those that it is in.", STATE),
};

static const sp_platformer body_defaults = {
    .gravity = 1000,
    .max_fall_speed = 400,
    .run_speed = 110,
    .acceleration = 1100,
    .air_acceleration = 750,
    .jump_height = 54,
    .hop_height = 14,
    .coyote_time = 0.1,
    .jump_buffer = 0.12,
};

const sp_component sp_platformer_component = {
    .type =
        SP_TYPE(sp_platformer, "PlatformerBody", body_fields, .defaults = &body_defaults,
                .doc = "Runs, jumps and falls in 2D. If its collider is a TRIGGER, it passes through other bodies."),
    .needs = (const sp_need[]){{&sp_collider_2d_component, NULL}, {0}},
    .on_remove = sp_platformer_leave_triggers,
    .removed_first = true,
};

static const char *const side_names[] = {"FLOOR", "CEILING", "LEFT", "RIGHT", NULL};

static const sp_field hit_fields[] = {
    SP_FIELD(sp_platformer_hit, entity, "Entity", .doc = "The body."),
    SP_FIELD(sp_platformer_hit, other.entity, "Other", .doc = "Has the collider, or the tile map."),
    CELL_FIELDS(sp_platformer_hit, other.),
    SP_FIELD_AS(SP_KIND_ENUM, sp_platformer_hit, side, "Side", .names = side_names, .doc = "Where that is."),
    SP_FIELD(sp_platformer_hit, speed, "Speed", .doc = "How fast it was going that way.", .unit = "px/s"),
};

const sp_type sp_platformer_hit_event = SP_TYPE(sp_platformer_hit, "PlatformerHit", hit_fields,
                                                .doc = "A PlatformerBody has landed, or met a ceiling or a wall.");

static const sp_field jump_fields[] = {SP_FIELD(sp_platformer_jump, entity, "Entity", .doc = "The body.")};

const sp_type sp_platformer_jumped_event =
    SP_TYPE(sp_platformer_jump, "PlatformerJumped", jump_fields, .doc = "A PlatformerBody has begun a jump.");

static const sp_field crossing_fields[] = {
    SP_FIELD(sp_crossing_2d, trigger.entity, "Trigger", .doc = "Has the collider, or the tile map."),
    CELL_FIELDS(sp_crossing_2d, trigger.),
    SP_FIELD(sp_crossing_2d, other, "Other", .doc = "The body."),
};

const sp_type sp_trigger_enter_2d_event = SP_TYPE(sp_crossing_2d, "TriggerEnter2D", crossing_fields,
                                                  .doc = "A PlatformerBody has entered a trigger or a trigger tile.");

const sp_type sp_trigger_exit_2d_event = SP_TYPE(sp_crossing_2d, "TriggerExit2D", crossing_fields,
                                                 .doc = "It has left the trigger, or one of the two is gone.");

sp_spot_2d sp_spot_2d_of(const sp_world *world, const sp_hit_2d *hit)
{
    return (sp_spot_2d){sp_node_id(world, hit->entity), hit->column, hit->row, (char *)hit->key};
}
