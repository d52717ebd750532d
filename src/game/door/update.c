// The doors' system: who is at which, and what the player is shown.
#include <sprawl/interior.h>
#include <sprawl/ui.h>

#include "canvas/drawing.h"
#include "core/log.h"
#include "core/text.h"
#include "ecs/query.h"
#include "game/common/notices.h"
#include "game/door/party.h"
#include "game/door/passage.h"
#include "game/player/player.h"
#include "scene/interiors.h"
#include "scene/transform.h"

static void offer(sp_world *world, const sp_door *door, const sp_world *destination)
{
    if (door->locked) {
        sp_notice_post(world, SP_NOTICE_MESSAGE, "Locked", 0);
    } else if (!sp_is_empty(door->prompt)) {
        sp_notice_post(world, SP_NOTICE_PROMPT, door->prompt, 0);
    } else if (destination == world || !sp_world_is_interior(destination)) {
        sp_notice_post(world, SP_NOTICE_PROMPT, destination == world ? "Go through" : "Go outside", 0);
    } else {
        char *words = sp_format("Enter %s", sp_interior_of(destination)->name);
        sp_notice_post(world, SP_NOTICE_PROMPT, words, 0);
        free(words);
    }
}

typedef struct approach {
    sp_entity door;
    double distance;
    bool is_new; ///< The player was not within reach a tick ago.
} approach;

/// Notes at each door whether the player is within its reach, and returns the nearest such.
static approach find_approach(sp_world *world, sp_entity player)
{
    sp_entity leader = sp_party_leader(world, player);
    bool is_on_foot = sp_has(world, leader, &sp_player_component);
    sp_vec3 position = sp_transform_world_position(world, leader);
    approach nearest = {.distance = INFINITY};
    for (sp_query q = SP_QUERY(world, &sp_door_component); sp_query_next(&q);) {
        sp_door *door = q.items[0];
        double distance = sp_vec3_distance(position, sp_transform_world_position(world, q.entity));
        bool was_occupied = door->is_occupied;
        door->is_occupied = !sp_entity_is_null(player) && distance <= door->reach;
        if (door->is_occupied && (is_on_foot || door->takes_vehicles) && distance < nearest.distance) {
            nearest = (approach){q.entity, distance, !was_occupied};
        }
    }
    return nearest;
}

void sp_doors_settle(sp_world *world)
{
    find_approach(world, sp_passage_player(world));
}

static void work_doors(sp_world *world, const sp_tick *tick)
{
    sp_entity player = sp_passage_player(world);
    approach near = find_approach(world, player);
    sp_door_fetch_target(world, near.door);
    const sp_door *door = sp_get(world, near.door, &sp_door_component);
    if (!door || sp_interior_is_fading(world)) {
        return;
    }
    bool tries = door->opening == SP_DOOR_WALK_IN ? near.is_new : sp_tick_pressed(tick, SP_ACTION_INTERACT);
    sp_error err;
    const sp_world *destination = sp_door_destination(world, door, &err);
    if (tries && door->locked) {
        sp_door_event event = {sp_node_id(world, near.door), sp_node_id(world, player)};
        sp_event_emit(world, &sp_door_locked_event, &event);
    } else if (tries && destination) {
        sp_door_use(world, near.door, player, NULL);
        return;
    } else if (tries) {
        sp_log_warn("DOOR", "\"%s\" cannot be used: %s", sp_node_tag(world, near.door), err.message);
    }
    if (door->locked || (destination && door->opening == SP_DOOR_INTERACT)) {
        offer(world, door, destination);
    }
}

void sp_doors_update(sp_world *world, const sp_tick *tick)
{
    if (world != sp_worlds_shown(world)) {
        return;
    }
    sp_drawing_set_source(world, SP_DRAWN_ALWAYS);
    if (!sp_simulation_of(world)->stands_still && sp_count(world, &sp_door_component) > 0) {
        work_doors(world, tick);
    }
    sp_passage_advance(world);
    double darkness = sp_passage_of(world)->darkness;
    if (darkness > 0) {
        sp_vec2 size = sp_vec2_add(sp_ui_get_size(world), (sp_vec2){4, 4}); // Its softened edges lie off the screen.
        sp_color black = {0, 0, 0, darkness * darkness * (3 - 2 * darkness)};
        sp_draw_rect(world, SP_PASS_UI, (sp_vec2){-2, -2}, size, black);
    }
    sp_drawing_set_source(world, SP_DRAWN_IN_PLAY);
}
