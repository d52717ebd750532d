#include "game/common/ambient.h"

#include "ecs/query.h"
#include "game/common/seat.h"
#include "game/common/surroundings.h"
#include "scene/node.h"
#include "scene/transform.h"

#define LARGEST_RADIUS 3.0 // m

enum {
    TICKS_BETWEEN_LOOKS = 20,
};

static const sp_field ambient_fields[] = {
    SP_FIELD(sp_ambient, reach, "Reach", .unit = "m", SP_RANGE(0, 1e5),
             .doc = "Further than this from the player, it goes when it is out of view; at twice this, in any case."),
};

static const sp_ambient ambient_defaults = {.reach = 150};

const sp_component sp_ambient_component = {
    .type = SP_TYPE(sp_ambient, "Ambient", ambient_fields, .defaults = &ambient_defaults,
                    .doc = "The entity is deleted once the player has left it behind. Passing cars and people have "
                           "this; remove it to keep one."),
};

bool sp_ambient_is_in_use(const sp_world *world, sp_entity vehicle)
{
    sp_id id = sp_node_id(world, vehicle);
    for (sp_query q = SP_QUERY(world, &sp_seated_component); sp_query_next(&q);) {
        if (((const sp_seated *)q.items[0])->vehicle == id && !sp_has(world, q.entity, &sp_ambient_component)) {
            return true;
        }
    }
    return false;
}

bool sp_ambient_may_go(const sp_world *world, sp_entity entity)
{
    return sp_has(world, entity, &sp_ambient_component) && !sp_has(world, entity, &sp_seated_component) &&
           !sp_ambient_is_in_use(world, entity);
}

void sp_ambient_dismiss(sp_world *world, sp_entity entity)
{
    sp_id id = sp_node_id(world, entity);
    sp_entities leaving = {0};
    for (sp_query q = SP_QUERY(world, &sp_seated_component, &sp_ambient_component); sp_query_next(&q);) {
        if (((const sp_seated *)q.items[0])->vehicle == id) {
            sp_array_push(&leaving, q.entity);
        }
    }
    sp_array_push(&leaving, entity);
    SP_EACH (const sp_entity, each, &leaving) {
        sp_seated *seated = sp_modify(world, *each, &sp_seated_component);
        if (seated) {
            seated->leaves_quietly = true;
        }
        sp_world_delete_entity(world, *each);
    }
    sp_array_deinit(&leaving);
}

void sp_ambient_clear(sp_world *world, sp_vec3 point, double radius)
{
    sp_entities all = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_ambient_component, NULL}, &all);
    SP_EACH (const sp_entity, entity, &all) {
        if (sp_ambient_may_go(world, *entity) &&
            sp_vec3_distance(sp_transform_world_position(world, *entity), point) < radius) {
            sp_ambient_dismiss(world, *entity);
        }
    }
    sp_array_deinit(&all);
}

static bool is_left_behind(const sp_world *world, sp_entity entity, double reach)
{
    sp_vec3 position = sp_transform_world_position(world, entity);
    double distance = sp_vec3_distance(position, sp_surroundings_of(world)->focus);
    return distance > reach && sp_ambient_may_go(world, entity) &&
           (distance > 2 * reach || !sp_is_in_view(world, position, LARGEST_RADIUS));
}

void sp_ambient_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    const sp_surroundings *around = sp_surroundings_of(world);
    if (!around->exists || (!around->has_cut && sp_simulation_of(world)->tick % TICKS_BETWEEN_LOOKS != 0)) {
        return;
    }
    sp_entities leaving = {0};
    for (sp_query q = SP_QUERY(world, &sp_ambient_component); sp_query_next(&q);) {
        if (is_left_behind(world, q.entity, ((const sp_ambient *)q.items[0])->reach)) {
            sp_array_push(&leaving, q.entity);
        }
    }
    SP_EACH (const sp_entity, entity, &leaving) {
        sp_ambient_dismiss(world, *entity);
    }
    sp_array_deinit(&leaving);
}
