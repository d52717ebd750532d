// What a mission owns, and going back to how that stood.
#include "game/mission/mission.h"

#include <sprawl/vehicle.h>
#include <sprawl/wanted.h>
#include <sprawl/weapon.h>

#include "core/encoding.h"
#include "core/log.h"
#include "ecs/query.h"
#include "game/common/ambient.h"
#include "game/common/health.h"
#include "game/common/inventory.h"
#include "game/common/seat.h"
#include "game/door/party.h"
#include "game/door/passage.h"
#include "game/vehicle/vehicle.h"
#include "reflect/id.h"
#include "scene/entity_state.h"
#include "scene/interiors.h"
#include "stream/stream.h"
#include "stream/trees.h"

void sp_mission_claim(sp_world *world, sp_entity entity, bool is_remembered)
{
    if (sp_mission_get_active(world)) {
        sp_add(world, entity, &sp_mission_owned_component, &(sp_mission_owned){is_remembered});
        sp_remove(world, entity, &sp_streamed_component); // It could not be found in a cell that is away.
    }
}

void sp_mission_own(sp_world *world, sp_entity entity)
{
    sp_mission_claim(world, entity, true);
}

void sp_mission_keep(sp_world *world, sp_entity entity)
{
    sp_remove(world, entity, &sp_mission_owned_component);
}

void sp_mission_clear_away(sp_world *world)
{
    SP_EACH_WORLD (each, world) {
        sp_entities owned = {0};
        sp_node_list_with(each, (const sp_component *const[]){&sp_mission_owned_component, NULL}, &owned);
        sp_entity ride = owned.count > 0 ? sp_seat_vehicle_of(each, sp_passage_player(each)) : SP_NO_ENTITY;
        SP_EACH (const sp_entity, entity, &owned) {
            if (sp_entity_equal(*entity, ride)) {
                sp_mission_keep(each, ride);
                sp_add(each, ride, &sp_ambient_component, NULL);
            } else {
                sp_world_delete_entity(each, *entity);
            }
        }
        sp_array_deinit(&owned);
    }
}

static bool is_remembered(const sp_world *world, sp_entity entity)
{
    const sp_mission_owned *owned = sp_get(world, entity, &sp_mission_owned_component);
    return owned && owned->is_remembered;
}

static bool has_remembered_ancestor(const sp_world *world, sp_entity entity)
{
    do {
        entity = sp_node_of(world, entity)->parent;
    } while (!sp_entity_is_null(entity) && !is_remembered(world, entity));
    return !sp_entity_is_null(entity);
}

static sp_value remember_entities(const sp_world *world, sp_arena *arena)
{
    sp_entities entities = {0};
    for (sp_query q = SP_QUERY(world, &sp_mission_owned_component); sp_query_next(&q);) {
        if (is_remembered(world, q.entity) && !has_remembered_ancestor(world, q.entity)) {
            sp_tree_list(world, q.entity, &entities);
        }
    }
    sp_node_sort(world, &entities);
    sp_value rows = SP_EMPTY_LIST;
    SP_EACH (const sp_entity, entity, &entities) {
        sp_value_append(arena, &rows, NULL, sp_entity_state(world, *entity, arena));
    }
    sp_array_deinit(&entities);
    return rows;
}

static sp_value remember_weapons(const sp_world *world, sp_entity player, sp_arena *arena)
{
    const sp_inventory *inventory = sp_get(world, player, &sp_inventory_component);
    sp_value rounds = SP_EMPTY_TABLE;
    for (size_t i = 0; inventory && i < inventory->weapons.count; i++) {
        const sp_carried *carried = &inventory->weapons.items[i];
        sp_value_append(arena, &rounds, sp_or_empty(carried->name), sp_value_int(carried->ammo));
    }
    return rounds;
}

void sp_checkpoint_take(sp_world *world, const char *name, const sp_value *memory)
{
    if (!sp_mission_get_active(world)) {
        return;
    }
    world = sp_worlds_shown(world);
    sp_arena arena = {0};
    sp_value entities = SP_EMPTY_TABLE;
    SP_EACH_WORLD (each, world) {
        sp_value rows = remember_entities(each, &arena);
        if (rows.count > 0) {
            sp_value_append(&arena, &entities, sp_value_hex(&arena, sp_interior_of(each)->id).text, rows);
        }
    }
    sp_entity player = sp_passage_player(world);
    const sp_health *health = sp_get(world, player, &sp_health_component);
    sp_value weapons = remember_weapons(world, player, &arena);
    sp_checkpoint *checkpoint = &((sp_missions *)sp_resource_modify(world, &sp_missions_resource))->checkpoint;
    sp_checkpoint last = *checkpoint;
    *checkpoint = (sp_checkpoint){
        .name = sp_utf8_mended(sp_or_empty(name)),
        .player = sp_node_id(world, player),
        .vehicle = sp_node_id(world, sp_seat_vehicle_of(world, player)),
        .spot = sp_spot_of(world, sp_party_leader(world, player)),
        .way_out = sp_passage_of(world)->way_out,
        .health = health ? health->health : 0,
        .armor = health ? health->armor : 0,
        .stars = sp_wanted_get_stars(world),
        .weapons = sp_value_clone(&weapons),
        .entities = sp_value_clone(&entities),
        .memory = sp_value_clone(memory),
        .necessities = last.necessities,
    };
    sp_necessities_renew(world, sp_is_empty(checkpoint->name));
    free(last.name);
    free(last.weapons);
    free(last.entities);
    free(last.memory);
    sp_arena_deinit(&arena);
}

void sp_mission_set_checkpoint(sp_world *world, const char *name)
{
    sp_checkpoint_take(world, name, NULL);
}

const char *sp_mission_get_checkpoint(const sp_world *world)
{
    return sp_or_empty(sp_missions_of(world)->checkpoint.name);
}

void sp_checkpoint_restore(sp_world *world, const sp_value *rows)
{
    for (uint32_t i = 0; i < rows->count; i++) {
        sp_id id = 0;
        const sp_value *given = sp_value_find(&rows->items[i], "id");
        sp_world *where = world;
        sp_entity later = sp_id_read(given, &id) ? sp_node_find_anywhere(&where, id) : SP_NO_ENTITY;
        sp_world_delete_entity(where, later);
    }
    sp_error err;
    if (!sp_scene_add_entities(world, rows, "a mission's checkpoint", &err)) {
        sp_log_error("MISSION", "%s", err.message);
    }
    sp_vehicle_resume(world);
}

void sp_checkpoint_seat_player(sp_world *world)
{
    const sp_checkpoint *checkpoint = &sp_missions_of(world)->checkpoint;
    sp_entity player = sp_node_find_anywhere(&world, checkpoint->player);
    sp_entity ride = sp_node_find(world, checkpoint->vehicle);
    const sp_vehicle *vehicle = sp_get(world, ride, &sp_vehicle_component);
    if (vehicle && vehicle->damage < 1) {
        sp_vehicle_enter(world, ride, player);
    }
}

static void top_up(sp_world *world, sp_entity player, const char *weapon, int had)
{
    int has = sp_weapon_has(world, player, weapon) ? sp_weapon_get_ammo(world, player, weapon) : 0;
    if (has != SP_ENDLESS_AMMO && (had == SP_ENDLESS_AMMO || had > has)) {
        sp_weapon_give(world, player, weapon, had == SP_ENDLESS_AMMO ? had : had - has);
    }
}

void sp_checkpoint_equip_player(sp_world *world)
{
    const sp_checkpoint *checkpoint = &sp_missions_of(world)->checkpoint;
    sp_entity player = sp_node_find_anywhere(&world, checkpoint->player);
    sp_health *health = sp_modify(world, player, &sp_health_component);
    if (health && !health->is_dead) {
        health->health = fmax(health->health, fmin(checkpoint->health, health->max_health));
        health->armor = fmax(health->armor, fmin(checkpoint->armor, health->max_armor));
    }
    const sp_value *weapons = checkpoint->weapons;
    for (uint32_t i = 0; weapons && weapons->kind == SP_VALUE_TABLE && i < weapons->count; i++) {
        const sp_value *rounds = &weapons->items[i];
        double had = sp_value_is_number(rounds) ? sp_value_as_number(rounds) : 0;
        top_up(world, player, rounds->key, (int)sp_clamp(had, SP_ENDLESS_AMMO, SP_MOST_AMMO));
    }
    sp_wanted_pay_n_spray(world);
    sp_wanted_set_stars(world, checkpoint->stars);
}

void sp_checkpoint_return(sp_world *world)
{
    sp_arena arena = {0};
    sp_checkpoint checkpoint = sp_missions_of(world)->checkpoint;
    sp_value entities = checkpoint.entities ? sp_value_copy(&arena, checkpoint.entities) : SP_NIL;
    sp_entity player = sp_node_find_anywhere(&world, checkpoint.player);
    sp_remove(world, player, &sp_seated_component);
    sp_necessities_restore(world);
    sp_mission_clear_away(world);
    for (uint32_t i = 0; entities.kind == SP_VALUE_TABLE && i < entities.count; i++) {
        sp_world *home = sp_interior_find_id(world, strtoull(entities.items[i].key, NULL, 16));
        if (home && entities.items[i].kind == SP_VALUE_LIST) {
            sp_checkpoint_restore(home, &entities.items[i]);
        }
    }
    sp_necessities_mend(world);
    if (!sp_entity_is_null(player)) {
        sp_checkpoint_seat_player(world);
        if (checkpoint.spot.interior && checkpoint.spot.interior != sp_interior_of(world)->id) {
            sp_passage_send(world, player, checkpoint.way_out, NULL); // An interior is left where it was entered.
        }
        sp_passage_send(world, player, checkpoint.spot, NULL);
    }
    sp_arena_deinit(&arena);
}
