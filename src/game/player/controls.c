#include "game/player/player.h"

#include "ecs/changes.h"
#include "ecs/query.h"
#include "game/common/conditions.h"
#include "game/common/control.h"
#include "game/common/heading.h"
#include "game/common/intent.h"
#include "game/common/seat.h"
#include "game/vehicle/vehicle.h"
#include "scene/node.h"

/// Marks the vehicles with UseKeyboardInput, so that the others need no visit.
static const sp_component remote_control_component = {.type = {.name = "RemoteControl"}};

static const sp_resource vehicle_changes_resource = {.type = {.size = sizeof(sp_change_cursor)}};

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
        .parked = sp_control_is_locked(world),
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
    for (sp_query q = SP_QUERY(world, &sp_player_component, &sp_move_intent_component); sp_query_next(&q);) {
        sp_control_note_player(world, sp_node_id(world, q.entity));
        bool seated = sp_has(world, q.entity, &sp_seated_component);
        *(sp_move_intent *)q.items[1] =
            seated ? (sp_move_intent){0} : walk(q.items[0], sp_conditions_of(world)->pace, tick);
        drive(world, sp_seat_driven_by(world, q.entity), tick);
        bool asks = sp_tick_pressed(tick, SP_ACTION_ENTER_EXIT) || (seated && sp_tick_pressed(tick, SP_ACTION_EXIT));
        if (asks && tick->dt > 0) {
            sp_event_emit(world, &sp_boarding_request_event,
                          &(sp_boarding_request){sp_node_id(world, q.entity), .enter = !seated});
        }
    }
}
