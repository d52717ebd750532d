#include "game/door/passage.h"

#include "game/door/party.h"
#include "game/player/player.h"
#include "scene/interiors.h"
#include "scene/transform.h"

enum {
    MAX_MOVES = 10000,
};

/// A sum of sixtieths falls a hair short.
#define DARKNESS_TOLERANCE 1e-9

static const sp_field spot_fields[] = {
    SP_FIELD_AS(SP_KIND_BITS, sp_spot, interior, "Interior", .doc = "An interior's ID; 0 for the exterior."),
    SP_FIELD(sp_spot, position, "Position", .doc = "In that world.", .unit = "m",
             SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)),
    SP_FIELD(sp_spot, yaw_deg, "Yaw", .doc = "The way to face.", .unit = "degrees", SP_RANGE(-360, 360)),
};

static const sp_type spot_type = SP_TYPE(sp_spot, "Spot", spot_fields, .doc = "A place to arrive at.");

static const sp_field move_fields[] = {
    SP_FIELD(sp_move, entity, "Entity", .doc = "What is sent."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_move, to, "To", .type = &spot_type, .doc = "Where it is to arrive."),
};

static const sp_type move_type = SP_TYPE(sp_move, "Move", move_fields, .doc = "An entity that has been sent.");
static const sp_field move_item = SP_STRUCT_ITEM(sp_move, &move_type);

static const char *const fade_names[] = {"NONE", "OUT", "IN", NULL};

static const sp_field passage_fields[] = {
    SP_FIELD_AS(SP_KIND_BITS, sp_passage, inside, "Inside", .flags = SP_FIELD_STATE,
                .doc = "The ID of the interior that the player is in; 0 outside."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_passage, way_out, "WayOut", .type = &spot_type, .flags = SP_FIELD_STATE,
                .doc = "Where the player last left the exterior, and will come back to it."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_passage, fade, "Fade", .names = fade_names, .flags = SP_FIELD_STATE,
                .doc = "Which way the picture is fading."),
    SP_FIELD(sp_passage, fade_seconds, "FadeTime", .flags = SP_FIELD_STATE, .doc = "To black and back.", .unit = "s",
             SP_RANGE(0, SP_LONGEST_FADE_SECONDS)),
    SP_FIELD(sp_passage, darkness, "Darkness", .flags = SP_FIELD_STATE, .doc = "1 is black.", SP_RANGE(0, 1)),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_passage, to, "To", .type = &spot_type, .flags = SP_FIELD_STATE,
                .doc = "Where the player goes once it is black."),
    SP_LIST_FIELD(sp_passage, moves, "Moves", .item = &move_item, .max_count = MAX_MOVES, .flags = SP_FIELD_STATE,
                  .doc = "What is to be moved after the next tick."),
};

static const sp_passage outside = {0};

const sp_resource sp_passage_resource = {
    .type = SP_TYPE(sp_passage, "passage", passage_fields, .defaults = &outside,
                    .doc = "Which world the player is in, and what is on its way to another. Only snapshots and dumps "
                           "have it."),
    .is_shared = true,
};

typedef struct crossing {
    sp_id entity;
    char *interior;
} crossing;

static const sp_field crossing_fields[] = {
    SP_FIELD(crossing, entity, "Entity", .doc = "The player, or whatever was sent."),
    SP_FIELD(crossing, interior, "Interior", .doc = "Its Name."),
};

const sp_type sp_interior_entered_event =
    SP_TYPE(crossing, "InteriorEntered", crossing_fields, .doc = "An entity has arrived in an interior.");
const sp_type sp_interior_left_event =
    SP_TYPE(crossing, "InteriorLeft", crossing_fields, .doc = "An entity has left an interior.");

void sp_passage_announce(sp_id entity, const sp_world *from, sp_world *to)
{
    if (from != to && sp_world_is_interior(from)) {
        sp_event_emit(to, &sp_interior_left_event, &(crossing){entity, sp_interior_of(from)->name});
    }
    if (from != to && sp_world_is_interior(to)) {
        sp_event_emit(to, &sp_interior_entered_event, &(crossing){entity, sp_interior_of(to)->name});
    }
}

sp_entity sp_passage_player(sp_world *world)
{
    sp_entities players = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_player_component, NULL}, &players);
    sp_entity player = players.count > 0 ? players.items[0] : sp_player_remote_vehicle(world);
    sp_array_deinit(&players);
    return player;
}

void sp_passage_begin(sp_world *world, sp_spot to, double seconds, sp_entity door)
{
    sp_passage *passage = sp_resource_modify(world, &sp_passage_resource);
    sp_world *shown = sp_worlds_shown(world);
    if (!sp_world_is_interior(shown)) {
        sp_entity player = sp_party_leader(shown, sp_passage_player(shown));
        passage->way_out = sp_spot_of(shown, sp_entity_is_null(door) ? player : door);
    }
    passage->fade = SP_FADE_OUT;
    passage->fade_seconds = seconds;
    passage->to = to;
}

bool sp_passage_send(sp_world *world, sp_entity entity, sp_spot to, sp_error *err)
{
    sp_passage *passage = sp_resource_modify(world, &sp_passage_resource);
    if (passage->moves.count == MAX_MOVES) {
        return sp_fail(err, SP_ERR_LIMIT, "too many entities are sent in one tick; the limit is %d", MAX_MOVES);
    }
    sp_array_push(&passage->moves, (sp_move){sp_node_id(world, entity), to});
    return true;
}

sp_spot sp_passage_usual_spot(sp_world *world, sp_entity entity, const sp_world *to)
{
    bool goes_back = sp_world_is_interior(world) && !sp_world_is_interior(to) && sp_party_has_player(world, entity);
    return goes_back ? sp_passage_of(world)->way_out
                     : sp_spot_of_entry(to, world == to ? sp_worlds_exterior(to) : world);
}

void sp_passage_advance(sp_world *world)
{
    if (sp_passage_of(world)->fade == SP_FADE_NONE || sp_simulation_of(world)->menu_pauses) {
        return;
    }
    sp_passage *passage = sp_resource_modify(world, &sp_passage_resource);
    double step = passage->fade_seconds > 0 ? 2 * SP_TICK_SECONDS / passage->fade_seconds : 0;
    if (passage->fade == SP_FADE_OUT) {
        passage->darkness = passage->darkness + step > 1 - DARKNESS_TOLERANCE ? 1 : passage->darkness + step;
    } else if (step > 0 && passage->darkness - step > DARKNESS_TOLERANCE) {
        passage->darkness -= step;
    } else {
        passage->darkness = 0;
        passage->fade = SP_FADE_NONE;
    }
}

bool sp_passage_take_turn(sp_world *world)
{
    const sp_passage *now = sp_passage_of(world);
    if (now->fade != SP_FADE_OUT || (now->darkness < 1 && now->fade_seconds > 0)) {
        return false;
    }
    sp_passage *passage = sp_resource_modify(world, &sp_passage_resource);
    passage->fade = passage->fade_seconds > 0 ? SP_FADE_IN : SP_FADE_NONE;
    passage->darkness = passage->fade_seconds > 0;
    return true;
}
