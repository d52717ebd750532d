// What a mission cannot do without, though it may be the scene's: a retry puts it back, and mends it.
#include "game/mission/mission.h"

#include <sprawl/vehicle.h>

#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/door/passage.h"
#include "game/vehicle/vehicle.h"
#include "scene/entity_state.h"
#include "scene/interiors.h"
#include "stream/stream.h"
#include "stream/trees.h"

static sp_necessities *necessities_of(sp_world *world)
{
    return &((sp_missions *)sp_resource_modify(world, &sp_missions_resource))->checkpoint.necessities;
}

/// The mission's own come back by themselves, and only a root can be made again by itself.
static sp_value *copy_rows(const sp_world *world, sp_entity entity)
{
    if (sp_has(world, entity, &sp_mission_owned_component) || !sp_entity_is_null(sp_node_of(world, entity)->parent)) {
        return NULL;
    }
    sp_arena arena = {0};
    sp_entities tree = {0};
    sp_tree_list(world, entity, &tree);
    sp_value rows = SP_EMPTY_LIST;
    SP_EACH (const sp_entity, part, &tree) {
        sp_value_append(&arena, &rows, NULL, sp_entity_state(world, *part, &arena));
    }
    sp_value *copy = sp_value_clone(&rows);
    sp_array_deinit(&tree);
    sp_arena_deinit(&arena);
    return copy;
}

void sp_mission_need(sp_world *world, sp_entity entity)
{
    if (!sp_mission_get_active(world) || !sp_node_of(world, entity) ||
        sp_entity_equal(entity, sp_passage_player(world))) {
        return;
    }
    sp_necessities *all = necessities_of(world);
    sp_id id = sp_node_id(world, entity);
    SP_EACH (const sp_necessity, known, all) {
        if (known->entity == id) {
            return;
        }
    }
    sp_array_push(all, (sp_necessity){id, sp_interior_of(world)->id, copy_rows(world, entity)});
}

static bool is_whole(const sp_world *world, sp_entity entity)
{
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    return !sp_is_dead(world, entity) && !(vehicle && vehicle->damage >= 1);
}

void sp_necessities_renew(sp_world *world, bool is_start)
{
    sp_necessities before = *necessities_of(world);
    *necessities_of(world) = (sp_necessities){0};
    SP_EACH (const sp_necessity, old, &before) {
        sp_world *home = world;
        sp_entity entity = sp_node_find_anywhere(&home, old->entity);
        if (!is_start && is_whole(home, entity)) {
            sp_mission_need(home, entity);
        }
        free(old->rows);
    }
    sp_array_deinit(&before);
    sp_mission_need(world, sp_seat_vehicle_of(world, sp_passage_player(world)));
}

/// Removal hooks may change the list, so each is copied and the list is looked up afresh.
void sp_necessities_restore(sp_world *world)
{
    for (size_t i = 0; i < necessities_of(world)->count; i++) {
        sp_necessity needed = necessities_of(world)->items[i];
        sp_world *home = sp_interior_find_id(world, needed.interior);
        sp_value *rows = needed.rows ? sp_value_clone(needed.rows) : NULL;
        sp_stream_fetch(sp_worlds_exterior(world), needed.entity);
        if (home && rows && rows->kind == SP_VALUE_LIST) {
            sp_checkpoint_restore(home, rows);
        }
        free(rows);
    }
}

void sp_necessities_mend(sp_world *world)
{
    SP_EACH (const sp_necessity, needed, necessities_of(world)) {
        sp_world *home = world;
        sp_entity entity = sp_node_find_anywhere(&home, needed->entity);
        sp_vehicle *vehicle = sp_modify(home, entity, &sp_vehicle_component);
        if (vehicle) {
            vehicle->damage = 0;
            sp_vehicle_set_upright(home, entity, NULL);
        }
    }
}

void sp_necessities_hold(sp_world *world)
{
    sp_world *exterior = sp_worlds_exterior(world);
    SP_EACH (const sp_necessity, needed, &sp_missions_of(world)->checkpoint.necessities) {
        sp_entity entity = sp_node_find(exterior, needed->entity);
        if (!sp_entity_is_null(entity)) {
            sp_stream_hold(exterior, entity);
        }
    }
}
