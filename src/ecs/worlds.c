#include "ecs/worlds.h"

#include "ecs/world_private.h"

sp_world *sp_worlds_add(sp_world *exterior)
{
    sp_world *interior = sp_world_create(exterior->registry);
    interior->exterior = exterior;
    interior->serial = ++exterior->interiors_made;
    sp_world **link = &exterior->next;
    while (*link) {
        link = &(*link)->next;
    }
    *link = interior;
    return interior;
}

void sp_worlds_unlink(sp_world *interior)
{
    sp_world *exterior = interior->exterior;
    sp_world **link = &exterior->next;
    while (*link != interior) {
        link = &(*link)->next;
    }
    *link = interior->next;
    exterior->shown = exterior->shown == interior ? exterior : exterior->shown;
}

sp_world *sp_worlds_exterior(const sp_world *world)
{
    return world->exterior;
}

sp_world *sp_worlds_after(const sp_world *world)
{
    return world->next;
}

sp_world *sp_worlds_shown(const sp_world *world)
{
    return world->exterior->shown;
}

void sp_worlds_show(sp_world *world)
{
    world->exterior->shown = world;
}

uint64_t sp_world_serial(const sp_world *world)
{
    return world->serial;
}
