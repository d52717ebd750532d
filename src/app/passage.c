#include "app/passage.h"

#include <sprawl/interior.h>
#include <sprawl/ui.h>

#include "app/features.h"
#include "canvas/drawing.h"
#include "core/log.h"
#include "game/common/heading.h"
#include "game/common/notices.h"
#include "game/door/party.h"
#include "game/door/passage.h"
#include "game/vehicle/vehicle.h"
#include "scene/interiors.h"
#include "scene/placement.h"
#include "scene/scene_file.h"
#include "script/luggage.h"

#include <string.h>

#define EYE_HEIGHT 1.7

/// The exterior's view waits at the way out, so that the streets there stay loaded.
static void show(sp_game *game, sp_world *world)
{
    sp_passage *passage = sp_resource_modify(world, &sp_passage_resource);
    passage->inside = sp_interior_of(world)->id;
    game->world = world;
    sp_worlds_show(world);
    sp_view waiting = {
        sp_vec3_add_scaled(passage->way_out.position, SP_UP, EYE_HEIGHT),
        sp_quat_look(sp_heading_forward(sp_radians(passage->way_out.yaw_deg))),
        sp_view_lens_of(game->exterior, SP_NO_ENTITY),
    };
    sp_view_hold(game->exterior, world == game->exterior ? NULL : &waiting);
}

void sp_game_find_player(sp_game *game)
{
    sp_passage *passage = sp_resource_modify(game->exterior, &sp_passage_resource);
    sp_world *world = sp_interior_find_id(game->exterior, passage->inside);
    if (world && world != game->exterior) {
        show(game, world);
        return;
    }
    world = game->exterior;
    while (world && sp_worlds_after(game->exterior) && sp_entity_is_null(sp_passage_player(world))) {
        world = sp_worlds_after(world);
    }
    if (world && world != game->exterior) {
        passage->way_out = sp_spot_of_entry(game->exterior, world);
    }
    show(game, world ? world : game->exterior);
}

static void name_control(const sp_game *game)
{
    SP_EACH (const sp_binding, binding, &game->project->input_map.bindings) {
        if (binding->action == SP_ACTION_INTERACT) {
            char *name = sp_binding_name(binding);
            sp_notice_name_key(game->world, name);
            free(name);
            return;
        }
    }
}

void sp_game_guard_passage(sp_game *game)
{
    name_control(game);
    if (sp_interior_is_fading(game->world)) {
        memset(game->input.actions, 0, sizeof game->input.actions);
        game->input.look_px = (sp_vec2){0};
    }
}

/// The entities go as a snapshot, which holds all of their state and nothing that belongs to one world.
static void transfer(sp_game *game, sp_world *from, const sp_entities *party, sp_world *to)
{
    sp_arena arena = {0};
    sp_value borrowed = sp_scene_entities_to_value(from, party, SP_SCENE_SNAPSHOT, &arena);
    sp_value list = sp_value_copy(&arena, &borrowed);
    sp_luggage *luggage = sp_luggage_pack(game->scripts, from, party);
    SP_EACH (const sp_entity, member, party) {
        sp_world_delete_entity(from, *member);
    }
    sp_error err;
    if (!sp_scene_add_entities(to, &list, "what went through a door", &err)) {
        sp_log_error("DOOR", "%s", err.message);
    }
    sp_luggage_unpack(game->scripts, to, luggage);
    sp_vehicle_resume(to);
    sp_arena_deinit(&arena);
}

static void follow_player(sp_game *game, sp_world *from, sp_world *to, sp_id focus)
{
    sp_audio_leave_world(game->audio, from);
    sp_audio_enter_world(game->audio, to);
    sp_drawing_carry(from, to);
    show(game, to);
    sp_ui_set_focus(to, sp_node_find(to, focus), NULL);
}

/// `entity` is null for the passage of a game that has no player.
static void move(sp_game *game, sp_world *from, sp_entity entity, sp_spot spot)
{
    SP_PROFILE_SCOPE(&game->profiler, "passage");
    sp_world *to = sp_interior_find_id(from, spot.interior);
    if (!to) {
        return; // Only an edited dump can name one that is not there.
    }
    bool has_player = sp_party_has_player(from, entity);
    sp_id id = sp_node_id(from, entity);
    sp_id focus = sp_node_id(from, sp_ui_get_focus(from));
    if (to != from) {
        sp_entities party = sp_party_gather(from, entity, has_player);
        transfer(game, from, &party, to);
        sp_array_deinit(&party);
    }
    if (!sp_entity_is_null(sp_node_find(to, id))) {
        sp_party_place(to, sp_node_find(to, id), &spot);
    }
    if (has_player && to != from) {
        follow_player(game, from, to, focus);
    }
    if (has_player) {
        sp_features_start(to);
        sp_doors_settle(to);
    } else {
        sp_placement_update(to, NULL);
    }
    sp_passage_announce(id, from, to);
}

static void move_sent(sp_game *game, sp_passage *passage)
{
    sp_moves moves = passage->moves;
    passage->moves = (sp_moves){0};
    SP_EACH (const sp_move, sent, &moves) {
        sp_world *from = game->world;
        sp_entity entity = sp_node_find_anywhere(&from, sent->entity);
        if (sp_entity_is_null(entity)) {
            continue;
        }
        if (from == game->exterior && sp_party_has_player(from, entity)) {
            passage->way_out = sp_spot_of(from, sp_party_leader(from, entity));
        }
        move(game, from, entity, sent->to);
    }
    sp_array_deinit(&moves);
}

void sp_game_make_moves(sp_game *game)
{
    // The engine's own menus are part of the world that is shown, so that stays until they close.
    if (sp_ui_is_menu_open(game)) {
        return;
    }
    if (sp_passage_of(game->world)->moves.count > 0) {
        move_sent(game, sp_resource_modify(game->world, &sp_passage_resource));
    }
    if (sp_passage_take_turn(game->world)) {
        move(game, game->world, sp_passage_player(game->world), sp_passage_of(game->world)->to);
    }
}
