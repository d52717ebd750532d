#include "app/check_weapons.h"

#include "core/text.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/inventory.h"
#include "game/gang/gang.h"
#include "game/pickup/pickup.h"
#include "game/police/police.h"
#include "game/weapon/arsenal.h"
#include "scene/node.h"

typedef struct checker {
    const sp_world *world;
    const char *scene;
    sp_problems *problems;
} checker;

static void check_name(const checker *c, const char *what, const char *owner, const char *weapon)
{
    sp_error err;
    if (!sp_is_empty(weapon) && !sp_arsenal_require(c->world, weapon, &err)) {
        sp_problems_warn(c->problems, "%s: the %s of \"%s\": %s", c->scene, what, sp_or_empty(owner), err.message);
    }
}

static void check_entities(const checker *c)
{
    for (sp_query q = SP_QUERY(c->world, &sp_inventory_component); sp_query_next(&q);) {
        const sp_inventory *inventory = q.items[0];
        check_name(c, "Inventory", sp_node_tag(c->world, q.entity), inventory->selected);
        SP_EACH (const sp_carried, carried, &inventory->weapons) {
            check_name(c, "Inventory", sp_node_tag(c->world, q.entity), carried->name);
        }
    }
    for (sp_query q = SP_QUERY(c->world, &sp_pickup_component); sp_query_next(&q);) {
        check_name(c, "Pickup", sp_node_tag(c->world, q.entity), ((const sp_pickup *)q.items[0])->weapon_name);
    }
}

static void check_sections(const checker *c)
{
    SP_EACH (const sp_gang, gang, &sp_gangs_of(c->world)->gangs) {
        check_name(c, "Weapon", gang->name, gang->weapon);
    }
    for (size_t i = 0; sp_police_outfit_weapon(c->world, i); i++) {
        check_name(c, "Outfits", "police", sp_police_outfit_weapon(c->world, i));
    }
}

void sp_check_weapons(const sp_world *world, const char *name, sp_problems *problems)
{
    checker c = {world, name, problems};
    check_entities(&c);
    if (!sp_world_is_interior(world)) { // Interiors share the exterior's.
        check_sections(&c);
    }
}
