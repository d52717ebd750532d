#include "city/town.h"

#include "scene/node.h"

bool sp_town_build(sp_world *world, uint64_t seed, const char *root, sp_error *err)
{
    (void)seed, (void)root, (void)err;
    sp_node_spawn(world, "Town");
    return true;
}
