#include "stream/cull.h"

#include "scene/placement.h"

static const sp_component reasons_component = {.type = {.name = "CullReasons", .size = sizeof(unsigned)}};

static unsigned reasons_of(const sp_world *world, sp_entity entity)
{
    const unsigned *reasons = sp_get(world, entity, &reasons_component);
    return reasons ? *reasons : 0;
}

bool sp_cull_applies(const sp_world *world, sp_entity entity, sp_cull_reason reason)
{
    return (reasons_of(world, entity) & reason) != 0;
}

void sp_cull_set(sp_world *world, sp_entity entity, sp_cull_reason reason, bool applies)
{
    if (sp_cull_applies(world, entity, reason) == applies) {
        return;
    }
    unsigned reasons = reasons_of(world, entity) ^ reason;
    if (reasons == 0) {
        sp_remove(world, entity, &reasons_component);
        sp_remove(world, entity, &sp_culled_component);
        return;
    }
    sp_add(world, entity, &reasons_component, NULL);
    *(unsigned *)sp_modify(world, entity, &reasons_component) = reasons;
    sp_add(world, entity, &sp_culled_component, NULL);
}
