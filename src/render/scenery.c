#include "render/scenery.h"

#include "core/memory.h"
#include "ecs/worlds.h"

sp_scenery *sp_sceneries_get(sp_sceneries *sceneries, uint64_t serial)
{
    SP_EACH (sp_scenery *, scenery, &sceneries->all) {
        if ((*scenery)->serial == serial) {
            return *scenery;
        }
    }
    sp_scenery *fresh = sp_new(sp_scenery);
    fresh->serial = serial;
    fresh->shadows = sceneries->first_shadows;
    sp_array_push(&sceneries->all, fresh);
    return fresh;
}

static void destroy(sp_scenery *scenery)
{
    sp_shadows_deinit(&scenery->shadows);
    sp_lamps_deinit(&scenery->lamps);
    sp_instances_deinit(&scenery->instances);
    free(scenery);
}

static bool has_world(const sp_scenery *scenery, const sp_world *world)
{
    SP_EACH_WORLD (each, world) {
        if (sp_world_serial(each) == scenery->serial) {
            return true;
        }
    }
    return false;
}

void sp_sceneries_prune(sp_sceneries *sceneries, const sp_world *world)
{
    for (size_t i = sceneries->all.count; i-- > 0;) {
        if (!has_world(sceneries->all.items[i], world)) {
            destroy(sceneries->all.items[i]);
            sp_array_erase(&sceneries->all, i, 1);
        }
    }
}

void sp_sceneries_forget_shadows(sp_sceneries *sceneries)
{
    SP_EACH (sp_scenery *, scenery, &sceneries->all) {
        sp_shadows_forget(&(*scenery)->shadows);
    }
}

void sp_sceneries_deinit(sp_sceneries *sceneries)
{
    SP_EACH (sp_scenery *, scenery, &sceneries->all) {
        destroy(*scenery);
    }
    sp_array_deinit(&sceneries->all);
}
