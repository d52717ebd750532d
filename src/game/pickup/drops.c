// What the dead leave: their gun, and their money.
#include "game/pickup/parts.h"

#include <sprawl/money.h>

#include "game/character/character.h"
#include "game/common/blip.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/player/player.h"
#include "game/weapon/weapon.h"

#define DROP_HEIGHT 0.5 // m
#define DROP_ASIDE 0.45 // m

static void drop(sp_world *world, sp_entity owner, double aside, sp_pickup_type type, double value, const char *weapon)
{
    sp_pose pose = sp_transform_world_pose(world, owner);
    sp_vec3 position = sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, (sp_vec3){aside, DROP_HEIGHT, 0}));
    sp_pickup pickup = *(const sp_pickup *)sp_pickup_component.type.defaults;
    pickup.type = type;
    pickup.value = value;
    pickup.weapon_name = (char *)weapon;
    pickup.expires_at = sp_simulation_of(world)->seconds + sp_pickup_settings_of(world)->drop_seconds;
    sp_entity entity = sp_node_spawn(world, "Drop");
    sp_transform_set_world_position(world, entity, sp_vec3_limit(position, SP_WORLD_LIMIT));
    sp_add(world, entity, &sp_blip_component, &(sp_blip){SP_BLIP_PICKUP, .is_visible = false});
    sp_add(world, entity, &sp_pickup_component, &pickup);
}

static void drop_belongings(sp_world *world, sp_entity entity)
{
    sp_inventory *inventory = sp_modify(world, entity, &sp_inventory_component);
    if (inventory && sp_weapon_draw_gun(world, inventory)) {
        sp_weapon gun = sp_weapon_held(world, inventory);
        int ammo = sp_weapon_get_ammo(world, entity, gun.name);
        if (gun.clip_size > 0) {
            int rounds = ammo == SP_ENDLESS_AMMO || ammo > gun.clip_size ? gun.clip_size : ammo;
            drop(world, entity, -DROP_ASIDE, SP_PICKUP_WEAPON, rounds, gun.name);
        }
        sp_weapon_remove(world, entity, NULL);
    }
    int money = sp_money_get(world, entity);
    if (money > 0) {
        drop(world, entity, DROP_ASIDE, SP_PICKUP_MONEY, money, NULL);
        sp_money_add(world, entity, -money);
    }
}

void sp_drops_update(sp_world *world, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(world, &sp_died_event, tick->events);
    for (const sp_harm *death; (death = sp_event_next(&reader)) != NULL;) {
        sp_entity entity = sp_node_find(world, death->target);
        if (sp_pickup_settings_of(world)->drop_seconds > 0 && sp_has(world, entity, &sp_character_component) &&
            !sp_has(world, entity, &sp_player_component) && !sp_has(world, entity, &sp_seated_component)) {
            drop_belongings(world, entity);
        }
    }
}
