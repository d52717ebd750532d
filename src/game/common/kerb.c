#include "game/common/kerb.h"

const sp_component sp_crosser_component = {.type = {.name = "Crosser", .size = sizeof(sp_crosser)}};

typedef struct court {
    sp_kerb_judge *judge;
} court;

static const sp_resource judge_resource = {.type = {.size = sizeof(court)}};

void sp_kerb_set_judge(sp_world *world, sp_kerb_judge *judge)
{
    ((court *)sp_resource_modify(world, &judge_resource))->judge = judge;
}

bool sp_kerb_may_cross(sp_world *world, sp_vec3 from, sp_vec3 to)
{
    const court *c = sp_resource_get(world, &judge_resource);
    return !c || !c->judge || c->judge(world, from, to);
}
