// Firing from a seat, which takes a gun that needs only one hand.
#include "game/weapon/parts.h"

#include "game/common/seat.h"

bool sp_weapon_suits_seat(const sp_weapon *weapon)
{
    return weapon->kind == SP_WEAPON_GUN && weapon->is_one_handed;
}

bool sp_can_wield(const sp_world *world, sp_entity entity, const sp_inventory *inventory)
{
    if (sp_has(world, entity, &sp_seated_component)) {
        sp_weapon weapon = sp_weapon_held(world, inventory);
        return sp_weapon_suits_seat(&weapon) && sp_has_hands_free(world, entity);
    }
    return sp_has_hands_free(world, entity);
}

static bool can_fire_from_seat(const sp_world *world, const sp_inventory *inventory, const sp_carried *carried)
{
    sp_weapon weapon;
    return carried->ammo != 0 && sp_arsenal_find(world, inventory, carried->name, &weapon) &&
           sp_weapon_suits_seat(&weapon);
}

bool sp_weapon_draw_for_seat(sp_world *world, sp_entity entity, int step)
{
    const sp_inventory *inventory = sp_get(world, entity, &sp_inventory_component);
    if (!inventory) {
        return false;
    }
    const sp_carried *held = sp_carried_in_hand(world, inventory);
    if (held && step == 0 && can_fire_from_seat(world, inventory, held)) {
        return true;
    }
    int count = (int)inventory->weapons.count;
    int start = held ? (int)(held - inventory->weapons.items) : count - 1;
    for (int i = 1; i <= count; i++) {
        const sp_carried *next = &inventory->weapons.items[(start + count + (step < 0 ? -i : i)) % count];
        if (can_fire_from_seat(world, inventory, next)) {
            return sp_weapon_select(world, entity, next->name);
        }
    }
    return false;
}
