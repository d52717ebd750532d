// What is in an inventory, and in the hand: the calls of sprawl/weapon.h.
#include "game/weapon/parts.h"

#include "core/text.h"
#include "game/character/character.h"
#include "game/common/combat.h"
#include "game/common/health.h"
#include "game/common/intent.h"
#include "game/player/player.h"

#define DRAWING_TIME 0.25 // s

static sp_carried *find_carried(const sp_inventory *inventory, const char *name)
{
    for (size_t i = 0; inventory && i < inventory->weapons.count; i++) {
        if (sp_same_name(sp_or_empty(inventory->weapons.items[i].name), sp_or_empty(name))) {
            return &inventory->weapons.items[i];
        }
    }
    return NULL;
}

sp_carried *sp_carried_in_hand(const sp_world *world, const sp_inventory *inventory)
{
    if (!inventory || !inventory->is_holding || inventory->weapons.count == 0) {
        return NULL;
    }
    sp_carried *carried = find_carried(inventory, inventory->selected);
    carried = carried ? carried : inventory->weapons.items;
    sp_weapon weapon;
    return sp_arsenal_find(world, inventory, carried->name, &weapon) ? carried : NULL;
}

sp_weapon sp_weapon_held(const sp_world *world, const sp_inventory *inventory)
{
    const sp_carried *carried = sp_carried_in_hand(world, inventory);
    const char *bare =
        inventory && inventory->is_holding && inventory->weapons.count == 0 ? SP_CUSTOM_WEAPON : SP_FISTS;
    sp_weapon weapon;
    sp_arsenal_find(world, inventory, carried ? carried->name : bare, &weapon);
    return weapon;
}

int sp_rounds_loaded(const sp_weapon *weapon, const sp_carried *carried)
{
    if (!carried || weapon->kind == SP_WEAPON_MELEE) {
        return SP_MOST_AMMO;
    }
    int all = carried->ammo == SP_ENDLESS_AMMO ? SP_MOST_AMMO : carried->ammo;
    return weapon->clip_size > 0 ? (int)sp_clamp(weapon->clip_size - carried->spent, 0, all) : all;
}

bool sp_can_reload(const sp_weapon *weapon, const sp_carried *carried)
{
    int loaded = sp_rounds_loaded(weapon, carried);
    return carried && loaded < weapon->clip_size && (carried->ammo == SP_ENDLESS_AMMO || carried->ammo > loaded);
}

bool sp_has_hands_free(const sp_world *world, sp_entity entity)
{
    const sp_character *character = sp_get(world, entity, &sp_character_component);
    return !(character && character->is_swimming) && !sp_is_dead(world, entity) &&
           !sp_has(world, entity, &sp_limp_component) && !sp_has(world, entity, &sp_down_component);
}

bool sp_weapon_is_ready(const sp_world *world, const sp_inventory *inventory, double dt)
{
    sp_weapon weapon = sp_weapon_held(world, inventory);
    return inventory->wait_seconds <= dt && inventory->reload_seconds == 0 &&
           sp_rounds_loaded(&weapon, sp_carried_in_hand(world, inventory)) > 0;
}

double sp_spread_now_deg(const sp_world *world, sp_entity entity, const sp_inventory *inventory,
                         const sp_weapon *weapon)
{
    bool is_from_hip = !inventory->is_sighting && sp_has(world, entity, &sp_player_component);
    return weapon->pellets > 1 ? weapon->spread_deg
                               : weapon->spread_deg * (1 + inventory->unsteadiness) * (is_from_hip ? 2 : 1);
}

/// NULL for fists.
static void draw(const sp_world *world, sp_inventory *inventory, const sp_carried *carried)
{
    if (carried == sp_carried_in_hand(world, inventory) && inventory->is_holding == (carried != NULL)) {
        return;
    }
    inventory->wait_seconds = inventory->is_holding ? fmax(inventory->wait_seconds, DRAWING_TIME) : 0;
    inventory->reload_seconds = inventory->flash_seconds = inventory->punch_seconds = inventory->ready_seconds = 0;
    inventory->is_holding = carried != NULL;
    if (carried) {
        free(inventory->selected);
        inventory->selected = sp_strdup(sp_or_empty(carried->name));
    }
}

static bool is_usable(const sp_world *world, const sp_inventory *inventory, const sp_carried *carried, bool as_gun)
{
    sp_weapon weapon;
    return sp_arsenal_find(world, inventory, carried->name, &weapon) &&
           (weapon.kind == SP_WEAPON_MELEE ? !as_gun : carried->ammo != 0);
}

void sp_step_weapon(const sp_world *world, sp_inventory *inventory, int step)
{
    int fists = (int)inventory->weapons.count;
    const sp_carried *held = sp_carried_in_hand(world, inventory);
    int place = held ? (int)(held - inventory->weapons.items) : fists;
    do {
        place = (place + step + fists + 1) % (fists + 1);
    } while (place != fists && !is_usable(world, inventory, &inventory->weapons.items[place], false));
    draw(world, inventory, place == fists ? NULL : &inventory->weapons.items[place]);
}

bool sp_weapon_draw_gun(const sp_world *world, sp_inventory *inventory)
{
    const sp_carried *chosen = find_carried(inventory, inventory->selected);
    chosen = chosen && is_usable(world, inventory, chosen, true) ? chosen : NULL;
    SP_EACH (const sp_carried, carried, &inventory->weapons) {
        chosen = !chosen && is_usable(world, inventory, carried, true) ? carried : chosen;
    }
    if (chosen || sp_weapon_held(world, inventory).kind != SP_WEAPON_MELEE) {
        draw(world, inventory, chosen);
    }
    return chosen != NULL;
}

static void add_rounds(const sp_weapon *weapon, sp_carried *carried, int ammo)
{
    // What was left in the clip stays all that is in it; an empty gun comes loaded.
    int loaded = sp_rounds_loaded(weapon, carried);
    carried->spent = carried->ammo != 0 && loaded < weapon->clip_size ? weapon->clip_size - loaded : 0;
    bool is_endless = ammo == SP_ENDLESS_AMMO || carried->ammo == SP_ENDLESS_AMMO;
    carried->ammo = is_endless ? SP_ENDLESS_AMMO : (int)fmin((double)carried->ammo + ammo, SP_MOST_AMMO);
}

bool sp_weapon_give(sp_world *world, sp_entity entity, const char *weapon, int ammo)
{
    sp_weapon kind;
    if (ammo < SP_ENDLESS_AMMO || !sp_node_of(world, entity) || !sp_arsenal_find(world, NULL, weapon, &kind)) {
        return false;
    }
    sp_inventory *inventory = sp_add(world, entity, &sp_inventory_component, NULL);
    if (sp_same_name(weapon, SP_FISTS)) {
        return true;
    }
    if (inventory->is_holding && inventory->weapons.count == 0) {
        sp_array_push(&inventory->weapons, (sp_carried){sp_strdup(SP_CUSTOM_WEAPON), SP_ENDLESS_AMMO});
    }
    sp_carried *carried = find_carried(inventory, weapon);
    if (!carried) {
        sp_array_push(&inventory->weapons, (sp_carried){sp_strdup(kind.name)});
        carried = &inventory->weapons.items[inventory->weapons.count - 1];
    }
    add_rounds(&kind, carried, ammo);
    if (!sp_carried_in_hand(world, inventory)) {
        draw(world, inventory, carried);
    }
    return true;
}

bool sp_weapon_remove(sp_world *world, sp_entity entity, const char *weapon)
{
    sp_inventory *inventory = sp_modify(world, entity, &sp_inventory_component);
    if (!inventory) {
        return false;
    }
    const sp_carried *named = weapon ? find_carried(inventory, weapon) : NULL;
    if (!weapon || (named && named == sp_carried_in_hand(world, inventory))) {
        draw(world, inventory, NULL);
    }
    size_t before = inventory->weapons.count;
    for (size_t i = before; i-- > 0;) {
        if (!weapon || named == &inventory->weapons.items[i]) {
            free(inventory->weapons.items[i].name);
            sp_array_erase(&inventory->weapons, i, 1);
        }
    }
    return inventory->weapons.count < before;
}

bool sp_weapon_has(const sp_world *world, sp_entity entity, const char *weapon)
{
    return sp_same_name(sp_or_empty(weapon), SP_FISTS) ||
           find_carried(sp_get(world, entity, &sp_inventory_component), weapon);
}

bool sp_weapon_select(sp_world *world, sp_entity entity, const char *weapon)
{
    sp_inventory *inventory = sp_modify(world, entity, &sp_inventory_component);
    bool has = sp_weapon_has(world, entity, weapon);
    if (has && inventory) {
        draw(world, inventory, find_carried(inventory, weapon));
    }
    return has;
}

int sp_weapon_get_ammo(const sp_world *world, sp_entity entity, const char *weapon)
{
    const sp_carried *carried = find_carried(sp_get(world, entity, &sp_inventory_component), weapon);
    return carried ? carried->ammo : 0;
}

bool sp_weapon_fire(sp_world *world, sp_entity entity, sp_vec3 target)
{
    sp_inventory *inventory = sp_modify(world, entity, &sp_inventory_component);
    if (!inventory || !isfinite(sp_vec3_length(target)) || !sp_can_wield(world, entity, inventory) ||
        !sp_weapon_is_ready(world, inventory, SP_TICK_SECONDS * sp_simulation_of(world)->time_scale)) {
        return false;
    }
    inventory->pulls_trigger = inventory->has_aim_point = true;
    inventory->aim_point = sp_vec3_limit(target, SP_WORLD_LIMIT);
    return true;
}

bool sp_weapon_reload(sp_world *world, sp_entity entity)
{
    sp_inventory *inventory = sp_modify(world, entity, &sp_inventory_component);
    sp_weapon weapon = sp_weapon_held(world, inventory);
    if (!inventory || !sp_can_reload(&weapon, sp_carried_in_hand(world, inventory))) {
        return false;
    }
    inventory->wants_reload = true;
    return true;
}

sp_weapon_status sp_weapon_get_status(const sp_world *world, sp_entity entity)
{
    const sp_inventory *inventory = sp_get(world, entity, &sp_inventory_component);
    inventory = inventory ? inventory : sp_inventory_component.type.defaults;
    const sp_carried *carried = sp_carried_in_hand(world, inventory);
    const sp_move_intent *intent = sp_get(world, entity, &sp_move_intent_component);
    sp_weapon weapon = sp_weapon_held(world, inventory);
    bool is_endless = !carried || carried->ammo == SP_ENDLESS_AMMO || weapon.kind == SP_WEAPON_MELEE;
    int loaded = sp_rounds_loaded(&weapon, carried);
    bool is_reloading = inventory->reload_seconds > 0;
    return (sp_weapon_status){
        .name = weapon.name,
        .clip = is_endless && loaded == SP_MOST_AMMO ? SP_ENDLESS_AMMO : loaded,
        .reserve = is_endless ? SP_ENDLESS_AMMO : carried->ammo - loaded,
        .is_gun = weapon.kind != SP_WEAPON_MELEE,
        .is_aiming = intent && intent->aim && sp_can_wield(world, entity, inventory),
        .is_reloading = is_reloading,
        .reload_progress = is_reloading ? fmax(1 - inventory->reload_seconds / weapon.reload_seconds, 0) : 0,
        .spread_deg = sp_spread_now_deg(world, entity, inventory, &weapon),
        .since_hit = inventory->since_hit,
        .target = inventory->target,
    };
}
