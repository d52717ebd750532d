// What each type of pickup does for whoever collects it.
#include "game/pickup/parts.h"

#include <sprawl/money.h>
#include <sprawl/wanted.h>

#include "core/text.h"
#include "game/common/health.h"
#include "game/common/notices.h"
#include "game/common/seat.h"
#include "game/vehicle/vehicle.h"
#include "game/weapon/weapon.h"

#define MOST_NITRO 1e4 // s
#define HINT_SECONDS 4.0

enum {
    USUAL_CLIPS = 3,
    LEAST_USUAL_ROUNDS = 4,
};

static bool top_up(double *amount, double most, double more, bool only_if_needed)
{
    bool is_needed = *amount < most;
    *amount = fmax(fmin(*amount + more, most), *amount);
    return is_needed || !only_if_needed;
}

static bool heal(sp_world *world, const sp_pickup *pickup, sp_entity collector, double value)
{
    sp_health *health = sp_modify(world, collector, &sp_health_component);
    if (!health) {
        return false;
    }
    double more = pickup->type == SP_PICKUP_HEALTH_FULL || pickup->type == SP_PICKUP_BODY_ARMOR ? INFINITY : value;
    return pickup->type <= SP_PICKUP_HEALTH_FULL
               ? top_up(&health->health, health->max_health, more, pickup->only_if_needed)
               : top_up(&health->armor, health->max_armor, more, pickup->only_if_needed);
}

/// The gun in the hand, or else the first that is carried.
static const char *gun_of(const sp_world *world, sp_entity collector)
{
    const sp_inventory *inventory = sp_get(world, collector, &sp_inventory_component);
    sp_weapon weapon = sp_weapon_held(world, inventory);
    for (size_t i = 0; inventory && i < inventory->weapons.count && weapon.kind == SP_WEAPON_MELEE; i++) {
        sp_weapon carried;
        weapon = sp_arsenal_find(world, inventory, inventory->weapons.items[i].name, &carried) ? carried : weapon;
    }
    return weapon.name;
}

static bool arm(sp_world *world, const sp_pickup *pickup, sp_entity collector, sp_collection *what)
{
    bool is_ammo = pickup->type == SP_PICKUP_AMMO;
    const char *usual = is_ammo ? gun_of(world, collector) : "Pistol";
    const char *name = sp_is_empty(pickup->weapon_name) ? usual : pickup->weapon_name;
    sp_weapon weapon;
    if (!sp_arsenal_find(world, NULL, name, &weapon)) {
        sp_arsenal_check(world, sp_node_find(world, what->pickup), name);
        return false;
    }
    if (is_ammo && (weapon.kind == SP_WEAPON_MELEE || !sp_weapon_has(world, collector, name))) {
        return false;
    }
    double rounds = what->value > 0 ? ceil(what->value) : fmax(USUAL_CLIPS * weapon.clip_size, LEAST_USUAL_ROUNDS);
    what->value = fmin(rounds, SP_MOST_AMMO);
    what->weapon_name = (char *)weapon.name;
    return sp_weapon_give(world, collector, name, (int)what->value);
}

static bool bribe(sp_world *world, const sp_pickup *pickup, double stars)
{
    bool is_needed = sp_wanted_get_stars(world) > 0;
    for (int paid = 0; paid < stars && paid < 6; paid++) {
        sp_wanted_bribe(world);
    }
    return is_needed || !pickup->only_if_needed;
}

static void fill_tank(sp_world *world, sp_entity entity, double seconds)
{
    sp_vehicle *vehicle = sp_modify(world, entity, &sp_vehicle_component);
    if (vehicle) {
        top_up(&vehicle->nitro_seconds, MOST_NITRO, seconds, false);
    }
}

void sp_nitro_pour(sp_world *world, sp_entity driver)
{
    sp_inventory *inventory = sp_modify(world, driver, &sp_inventory_component);
    sp_entity vehicle = sp_seat_driven_by(world, driver);
    if (inventory && inventory->nitro_seconds > 0 && !sp_entity_is_null(vehicle)) {
        fill_tank(world, vehicle, inventory->nitro_seconds);
        inventory->nitro_seconds = 0;
    }
}

static void give_nitro(sp_world *world, sp_entity collector, double seconds)
{
    if (sp_has(world, collector, &sp_vehicle_component)) {
        fill_tank(world, collector, seconds);
        return;
    }
    sp_inventory *inventory = sp_add(world, collector, &sp_inventory_component, NULL);
    top_up(&inventory->nitro_seconds, MOST_NITRO, seconds, false);
    sp_nitro_pour(world, collector);
    sp_notice_post(world, SP_NOTICE_MESSAGE, "Nitro: hold Sprint while you drive.", HINT_SECONDS);
}

static bool give_parachute(sp_world *world, const sp_pickup *pickup, sp_entity collector)
{
    if (sp_has(world, collector, &sp_parachute_component)) {
        return !pickup->only_if_needed;
    }
    sp_add(world, collector, &sp_parachute_component, NULL);
    sp_notice_post(world, SP_NOTICE_MESSAGE, "Parachute: press Jump while you fall.", HINT_SECONDS);
    return true;
}

bool sp_pickup_apply(sp_world *world, const sp_pickup *pickup, sp_entity collector, sp_collection *what)
{
    what->value = pickup->value > 0 ? pickup->value : sp_pickup_nature_of(pickup->type)->value;
    switch (pickup->type) {
    case SP_PICKUP_WEAPON:
    case SP_PICKUP_AMMO:
        return arm(world, pickup, collector, what);
    case SP_PICKUP_MONEY:
        sp_money_add(world, collector, (int)round(what->value));
        return true;
    case SP_PICKUP_WANTED_DEC:
        return bribe(world, pickup, what->value);
    case SP_PICKUP_NITRO:
        give_nitro(world, collector, what->value);
        return true;
    case SP_PICKUP_PARACHUTE:
        return give_parachute(world, pickup, collector);
    case SP_PICKUP_ADRENALINE:
        sp_pickup_set_adrenaline(world, fmax(what->value, sp_pickup_get_adrenaline(world)));
        return true;
    case SP_PICKUP_MISSION:
        return true;
    default:
        return heal(world, pickup, collector, what->value);
    }
}
