// Firing from a seat, which takes a gun that needs only one hand.
#include "game/weapon/parts.h"

#include "game/common/seat.h"

static bool suits_a_seat(const sp_world *world, const sp_inventory *inventory)
{
    sp_weapon weapon = sp_weapon_held(world, inventory);
    return weapon.kind == SP_WEAPON_GUN && weapon.is_one_handed;
}

bool sp_can_wield(const sp_world *world, sp_entity entity, const sp_inventory *inventory)
{
    return sp_has_hands_free(world, entity) &&
           (!sp_has(world, entity, &sp_seated_component) || suits_a_seat(world, inventory));
}

static bool can_fire_from_seat(const sp_world *world, const sp_inventory *inventory, const sp_carried *carried)
{
    sp_weapon weapon;
    return carried->ammo != 0 && sp_arsenal_find(world, inventory, carried->name, &weapon) &&
           weapon.kind == SP_WEAPON_GUN && weapon.is_one_handed;
}

void sp_draw_for_seat(sp_world *world, sp_entity entity, const sp_inventory *inventory)
{
    const sp_carried *held = sp_carried_in_hand(world, inventory);
    bool must_change = inventory->pulls_trigger && !(held && can_fire_from_seat(world, inventory, held));
    if (inventory->weapon_step == 0 && !must_change) {
        return;
    }
    int count = (int)inventory->weapons.count;
    int start = held ? (int)(held - inventory->weapons.items) : count - 1;
    for (int i = 1; i <= count; i++) {
        int place = (start + count + (inventory->weapon_step < 0 ? -i : i)) % count;
        if (can_fire_from_seat(world, inventory, &inventory->weapons.items[place])) {
            sp_weapon_select(world, entity, inventory->weapons.items[place].name);
            return;
        }
    }
}
