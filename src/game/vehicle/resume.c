// A dump states every field, which would leave a vehicle's Handling nothing to give.
#include "game/vehicle/vehicle.h"

#include "ecs/fields.h"
#include "ecs/query.h"
#include "scene/node.h"

static bool states_everything(const sp_world *world, sp_entity entity)
{
    const sp_type *type = &sp_vehicle_component.type;
    sp_field_mask stated = sp_component_stated(world, entity, &sp_vehicle_component);
    for (size_t i = 0; i < type->field_count; i++) {
        if (!(stated & sp_field_bit(type, &type->fields[i]))) {
            return false;
        }
    }
    return true;
}

/// Keeps the component's values, but counts as stated only those that differ from what it inherits.
static void restate(sp_world *world, sp_entity entity, const sp_component *component)
{
    if (!sp_has(world, entity, component)) {
        return;
    }
    const sp_type *type = &component->type;
    sp_arena arena = {0};
    void *values = sp_arena_alloc(&arena, type->size);
    sp_object_init(type, values, sp_get(world, entity, component));
    sp_value own = sp_object_get_authored(type, values, sp_component_preset(world, entity, component), 0, &arena);
    sp_remove(world, entity, component);
    sp_add(world, entity, component, values);
    sp_component_set(world, entity, component, &own, &(sp_place){.key = type->name}, NULL, NULL);
    sp_object_deinit(type, values);
    sp_arena_deinit(&arena);
}

void sp_vehicle_resume(sp_world *world)
{
    sp_entities dumped = {0};
    for (sp_query q = SP_QUERY(world, &sp_vehicle_component); sp_query_next(&q);) {
        if (states_everything(world, q.entity)) {
            sp_array_push(&dumped, q.entity);
        }
    }
    SP_EACH (const sp_entity, entity, &dumped) {
        restate(world, *entity, &sp_rigid_body_component);
        restate(world, *entity, &sp_box_collider_component);
        restate(world, *entity, &sp_vehicle_component);
    }
    sp_array_deinit(&dumped);
}
