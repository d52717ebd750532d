// The calls of sprawl/weapon.h, for scripts.
#include "game/weapon/parts.h"

static void give(sp_call *call, const sp_slot *in)
{
    const sp_value *ammo = &in[2].value;
    bool is_given = ammo->kind != SP_VALUE_NIL;
    if (is_given && !(sp_value_is_number(ammo) && sp_value_as_number(ammo) >= SP_ENDLESS_AMMO)) {
        sp_error_set(call->err, SP_ERR_RANGE, "ammo must be a number of rounds, or -1 for no end of them");
    } else if (sp_arsenal_require(call->world, in[1].text, call->err)) {
        int rounds = is_given ? (int)fmin(sp_value_as_number(ammo), SP_MOST_AMMO) : SP_ENDLESS_AMMO;
        sp_weapon_give(call->world, in[0].entity, in[1].text, rounds);
    }
}

static sp_value describe(sp_call *call, sp_entity entity)
{
    sp_weapon_status status = sp_weapon_get_status(call->world, entity);
    sp_value table = SP_EMPTY_TABLE;
    sp_value_append(call->arena, &table, "Name", sp_value_text(status.name));
    sp_value_append(call->arena, &table, "Clip", sp_value_int(status.clip));
    sp_value_append(call->arena, &table, "Reserve", sp_value_int(status.reserve));
    sp_value_append(call->arena, &table, "IsGun", sp_value_bool(status.is_gun));
    sp_value_append(call->arena, &table, "IsAiming", sp_value_bool(status.is_aiming));
    sp_value_append(call->arena, &table, "IsReloading", sp_value_bool(status.is_reloading));
    sp_value_append(call->arena, &table, "ReloadProgress", sp_value_number(status.reload_progress));
    sp_value_append(call->arena, &table, "Spread", sp_value_number(status.spread_deg));
    return table;
}

// clang-format off
#define WHO {"entity", SP_SLOT_ENTITY}
#define WHICH {"weapon", SP_SLOT_TEXT}
// clang-format on

SP_FUNCTION(give_function, give(call, in), .name = "Weapon.Give", .resizes = true,
            .doc = "Adds a weapon or more rounds for it, without end if `ammo` is left out. Empty hands draw it.",
            .params = {WHO, WHICH, {"ammo", SP_SLOT_VALUE, .optional = true}});
SP_FUNCTION(remove_function, out[0].boolean = sp_weapon_remove(call->world, in[0].entity, in[1].text),
            .name = "Weapon.Remove", .resizes = true, .doc = "Takes a weapon away; with no name, all of them.",
            .params = {WHO, {"weapon", SP_SLOT_TEXT, .optional = true}}, .results = {{"had", SP_SLOT_BOOL}});
SP_FUNCTION(select_function, out[0].boolean = sp_weapon_select(call->world, in[0].entity, in[1].text),
            .name = "Weapon.Select", .doc = "Draws a weapon that it carries. Fists puts that away.",
            .params = {WHO, WHICH}, .results = {{"has", SP_SLOT_BOOL}});
SP_FUNCTION(has, out[0].boolean = sp_weapon_has(call->world, in[0].entity, in[1].text), .name = "Weapon.Has",
            .doc = "Whether it carries a weapon, with or without rounds.", .params = {WHO, WHICH},
            .results = {{"has", SP_SLOT_BOOL}});
SP_FUNCTION(get_ammo, out[0].integer = sp_weapon_get_ammo(call->world, in[0].entity, in[1].text),
            .name = "Weapon.GetAmmo", .doc = "All of its rounds for a weapon; -1 if there is no end to them.",
            .params = {WHO, WHICH}, .results = {{"rounds", SP_SLOT_INT}});
SP_FUNCTION(get_status, out[0].value = describe(call, in[0].entity), .name = "Weapon.GetStatus", .cost = 20,
            .doc = "What it holds: Name, Clip, Reserve, IsGun, IsAiming, IsReloading, ReloadProgress and Spread.",
            .params = {WHO}, .results = {{"status", SP_SLOT_VALUE}});
SP_FUNCTION(fire, out[0].boolean = sp_weapon_fire(call->world, in[0].entity, in[1].vec3), .name = "Weapon.Fire",
            .doc = "Fires what it holds at a point, if that is ready.", .params = {WHO, {"target", SP_SLOT_VEC3}},
            .results = {{"fires", SP_SLOT_BOOL}});
SP_FUNCTION(reload, out[0].boolean = sp_weapon_reload(call->world, in[0].entity), .name = "Weapon.Reload",
            .doc = "Begins to reload, if the clip has room and there are rounds.", .params = {WHO},
            .results = {{"reloads", SP_SLOT_BOOL}});

SP_FUNCTION(
    apply_hit, out[0].boolean = sp_weapon_apply_hit_to_npc(call->world, in[0].entity, in[1].number, in[2].entity),
    .name = "Weapon.ApplyHitToNPC",
    .doc = "Harms someone as one round does, with no shot fired. False if they are dead or have no Health.",
    .params = {{"npc", SP_SLOT_ENTITY}, {"damage", SP_SLOT_NUMBER}, {"shooter", SP_SLOT_ENTITY, .optional = true}},
    .results = {{"hit", SP_SLOT_BOOL}}, .cost = 50);

SP_FUNCTION(apply_scare, out[0].boolean = sp_weapon_apply_scare_range(call->world, in[0].entity, in[1].number),
            .name = "Weapon.ApplyScareRange", .doc = "Frightens the NPCs round someone, as their gunshot does.",
            .params = {{"shooter", SP_SLOT_ENTITY}, {"range", SP_SLOT_NUMBER}}, .results = {{"done", SP_SLOT_BOOL}},
            .cost = 50);

const sp_function *const sp_weapon_functions[] = {
    &give_function, &remove_function, &select_function, &has,         &get_ammo, &get_status,
    &fire,          &reload,          &apply_hit,       &apply_scare, NULL,
};
