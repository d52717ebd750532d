// A dump states every field, which would leave a vehicle's Handling nothing to give.
#include "game/vehicle/vehicle.h"

#include "ecs/fields.h"
#include "ecs/query.h"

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

void sp_vehicle_resume(sp_world *world)
{
    for (sp_query q = SP_QUERY(world, &sp_vehicle_component); sp_query_next(&q);) {
        if (states_everything(world, q.entity)) {
            sp_component_unstate_inherited(world, q.entity, &sp_rigid_body_component);
            sp_component_unstate_inherited(world, q.entity, &sp_box_collider_component);
            sp_component_unstate_inherited(world, q.entity, &sp_vehicle_component);
        }
    }
}
