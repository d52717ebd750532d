#include "script/luggage.h"

#include "ecs/fields.h"
#include "script/components.h"
#include "script/holdings.h"

/// One component of one entity. With no component, it stands for the entity's charges.
typedef struct piece {
    sp_id entity;
    const sp_component *component;
    uint64_t life;
    sp_lua_instance instance; ///< If the component is Lua's.
    struct sp_charge *charges;
} piece;

struct sp_luggage {
    SP_ARRAY(piece) pieces;
};

static void pack_component(sp_luggage *luggage, sp_world *world, sp_entity entity, const sp_component *component)
{
    piece packed = {sp_node_id(world, entity), component, sp_component_life(world, entity, component)};
    if (sp_scripts_file_of(component)) {
        sp_lua_instance *instance = sp_modify(world, entity, component);
        packed.instance = *instance;
        instance->started = false;
    }
    sp_array_push(&luggage->pieces, packed);
}

sp_luggage *sp_luggage_pack(sp_scripts *scripts, sp_world *world, const sp_entities *entities)
{
    sp_luggage *luggage = sp_new(sp_luggage);
    SP_EACH (const sp_entity, entity, entities) {
        sp_array_push(&luggage->pieces,
                      (piece){sp_node_id(world, *entity), .charges = sp_holdings_detach(world, *entity)});
        SP_EACH (const sp_component *const, component, &scripts->desc.registry->components) {
            if (sp_has(world, *entity, *component)) {
                pack_component(luggage, world, *entity, *component);
            }
        }
    }
    return luggage;
}

void sp_luggage_unpack(sp_scripts *scripts, sp_world *world, sp_luggage *luggage)
{
    SP_EACH (const piece, packed, &luggage->pieces) {
        sp_entity entity = sp_node_find(world, packed->entity);
        if (!packed->component) {
            sp_holdings_attach(world, entity, packed->charges);
        } else if (sp_has(world, entity, packed->component)) {
            sp_component_resume_life(world, entity, packed->component, packed->life);
            if (sp_scripts_file_of(packed->component)) {
                *(sp_lua_instance *)sp_modify(world, entity, packed->component) = packed->instance;
            }
        }
    }
    sp_scripts_forget_handles(scripts);
    sp_array_deinit(&luggage->pieces);
    free(luggage);
}
