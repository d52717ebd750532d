#include "game/player/player.h"

#include "ecs/changes.h"
#include "ecs/query.h"
#include "game/common/combat.h"
#include "game/common/conditions.h"
#include "game/common/control.h"
#include "game/common/heading.h"
#include "game/common/intent.h"
#include "game/common/inventory.h"
#include "game/common/seat.h"
#include "game/vehicle/vehicle.h"
#include "scene/node.h"

/// Marks the vehicles with UseKeyboardInput, so that the others need no visit.
static const sp_component remote_control_component = {.type = {.name = "RemoteControl"}};

static const sp_resource vehicle_changes_resource = {.type = {.size = sizeof(sp_change_cursor)}};

/// What a player who is down has.
static const sp_input no_input = {0};

static double axis(const sp_tick *tick, sp_action action)
{
    return sp_clamp(tick->input->actions[action], -1, 1);
}

static void drive(sp_world *world, sp_entity vehicle, const sp_tick *tick)
{
    sp_drive_intent intent = {
        .throttle = fmax(axis(tick, SP_ACTION_THROTTLE), 0),
        .brake = fmax(axis(tick, SP_ACTION_BRAKE), 0),
        .steer = axis(tick, SP_ACTION_STEER),
        .handbrake = sp_input_held(tick->input, SP_ACTION_HANDBRAKE),
        .nitro = sp_input_held(tick->input, SP_ACTION_SPRINT),
        .parked = sp_control_is_locked(world) || tick->input == &no_input,
    };
    sp_drive_intent_offer(world, vehicle, &intent);
}

static sp_move_intent walk(const sp_follow_camera *camera, double pace, const sp_tick *tick)
{
    double heading = sp_radians(camera->yaw_deg);
    sp_vec3 direction = sp_vec3_scale(sp_heading_forward(heading), axis(tick, SP_ACTION_MOVE_Y));
    direction = sp_vec3_add_scaled(direction, sp_heading_left(heading), -axis(tick, SP_ACTION_MOVE_X));
    direction = sp_vec3_scale(direction, pace / fmax(sp_vec3_length(direction), 1));
    direction.y -= axis(tick, SP_ACTION_DIVE);
    return (sp_move_intent){
        .direction = sp_vec3_limit(direction, 1),
        .pace = sp_input_held(tick->input, SP_ACTION_SPRINT) ? SP_PACE_SPRINT : SP_PACE_WALK,
        .jump = sp_tick_pressed(tick, SP_ACTION_JUMP),
        .aim = sp_input_held(tick->input, SP_ACTION_AIM),
    };
}

/// Wishes are only added to, since a script may have made its own in this tick.
static void handle_weapon(sp_inventory *inventory, const sp_follow_camera *camera, sp_move_intent *intent,
                          sp_action trigger, const sp_tick *tick)
{
    inventory->is_sighting = intent->aim;
    inventory->pulls_trigger |= sp_input_held(tick->input, trigger);
    inventory->wants_reload |= sp_tick_pressed(tick, SP_ACTION_RELOAD);
    int step = sp_tick_pressed(tick, SP_ACTION_NEXT_WEAPON) - sp_tick_pressed(tick, SP_ACTION_PREVIOUS_WEAPON);
    inventory->weapon_step = step != 0 ? step : inventory->weapon_step;
    if (inventory->is_holding && (intent->aim || inventory->ready_seconds > 0)) {
        double pitch = sp_radians(camera->pitch_deg);
        sp_vec3 level = sp_vec3_scale(sp_heading_forward(sp_radians(camera->yaw_deg)), cos(pitch));
        intent->aim = true;
        intent->aim_direction = sp_vec3_add_scaled(level, SP_UP, -sin(pitch));
        intent->pace = inventory->is_sighting ? SP_PACE_WALK : intent->pace;
    }
}

static void control(sp_world *world, sp_entity player, const sp_follow_camera *camera, sp_move_intent *intent,
                    const sp_tick *tick)
{
    bool seated = sp_has(world, player, &sp_seated_component);
    *intent = seated ? (sp_move_intent){0} : walk(camera, sp_conditions_of(world)->pace, tick);
    sp_inventory *inventory = sp_modify(world, player, &sp_inventory_component);
    if (inventory) {
        handle_weapon(inventory, camera, intent, seated ? SP_ACTION_DRIVE_BY : SP_ACTION_FIRE, tick);
    }
    drive(world, sp_seat_driven_by(world, player), tick);
    bool asks = sp_tick_pressed(tick, SP_ACTION_ENTER_EXIT) || (seated && sp_tick_pressed(tick, SP_ACTION_EXIT));
    if (asks && tick->dt > 0) {
        sp_event_emit(world, &sp_boarding_request_event,
                      &(sp_boarding_request){sp_node_id(world, player), .enter = !seated});
    }
}

static void mark_remote_vehicles(sp_world *world)
{
    sp_change_cursor *cursor = sp_resource_modify(world, &vehicle_changes_resource);
    for (sp_entity entity; sp_changes_next(world, &sp_vehicle_component, cursor, &entity);) {
        const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
        if (vehicle && vehicle->use_keyboard_input) {
            sp_add(world, entity, &remote_control_component, NULL);
        } else if (sp_has(world, entity, &remote_control_component)) {
            sp_remove(world, entity, &remote_control_component);
            sp_drive_intent_set(world, entity, &sp_drive_intent_parked);
        }
    }
}

sp_entity sp_player_find(const sp_world *world)
{
    sp_query players = SP_QUERY(world, &sp_player_component);
    return sp_query_next(&players) ? players.entity : SP_NO_ENTITY;
}

sp_entity sp_player_remote_vehicle(sp_world *world)
{
    mark_remote_vehicles(world);
    sp_entity first = SP_NO_ENTITY;
    for (sp_query q = SP_QUERY(world, &remote_control_component); sp_query_next(&q);) {
        if (sp_entity_is_null(first) || sp_node_of(world, q.entity)->order < sp_node_of(world, first)->order) {
            first = q.entity;
        }
    }
    return first;
}

void sp_player_controls(sp_world *world, const sp_tick *tick)
{
    mark_remote_vehicles(world);
    for (sp_query q = SP_QUERY(world, &remote_control_component); sp_query_next(&q);) {
        drive(world, q.entity, tick);
    }
    const sp_tick hands_off = {tick->dt, &no_input, &no_input};
    for (sp_query q = SP_QUERY(world, &sp_player_component, &sp_move_intent_component); sp_query_next(&q);) {
        sp_control_note_player(world, sp_node_id(world, q.entity));
        bool is_down = sp_has(world, q.entity, &sp_down_component);
        control(world, q.entity, q.items[0], q.items[1], is_down ? &hands_off : tick);
    }
}
