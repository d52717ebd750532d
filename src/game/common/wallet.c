#include "game/common/wallet.h"

static const sp_field wallet_fields[] = {
    SP_FIELD(sp_wallet, money, "Money", .doc = "In whole dollars.", SP_RANGE(0, SP_MOST_MONEY)),
};

const sp_component sp_wallet_component = {
    .type = SP_TYPE(sp_wallet, "Wallet", wallet_fields, .doc = "Money. Every player has one."),
};

int sp_money_get(const sp_world *world, sp_entity owner)
{
    const sp_wallet *wallet = sp_get(world, owner, &sp_wallet_component);
    return wallet ? wallet->money : 0;
}

void sp_money_add(sp_world *world, sp_entity owner, int amount)
{
    if (!sp_entity_is_valid(world, owner)) {
        return;
    }
    int money = (int)sp_clamp((double)sp_money_get(world, owner) + amount, 0, SP_MOST_MONEY);
    sp_wallet *wallet = sp_modify(world, owner, &sp_wallet_component);
    wallet = wallet ? wallet : sp_add(world, owner, &sp_wallet_component, NULL);
    wallet->money = money;
}

bool sp_money_spend(sp_world *world, sp_entity owner, int price)
{
    if (price < 0 || sp_money_get(world, owner) < price) {
        return false;
    }
    sp_money_add(world, owner, -price);
    return true;
}

SP_FUNCTION(get, out[0].integer = sp_money_get(call->world, in[0].entity), .name = "Money.Get",
            .doc = "What is in its Wallet; 0 if it has none.", .params = {{"owner", SP_SLOT_ENTITY}},
            .results = {{"money", SP_SLOT_INT}});

SP_FUNCTION(add, sp_money_add(call->world, in[0].entity, in[1].integer), .name = "Money.Add",
            .doc = "An amount below 0 takes some away, as far as there is any.",
            .params = {{"owner", SP_SLOT_ENTITY}, {"amount", SP_SLOT_INT}});

SP_FUNCTION(spend, out[0].boolean = sp_money_spend(call->world, in[0].entity, in[1].integer), .name = "Money.Spend",
            .doc = "Takes the price if the owner has that much, and nothing otherwise.",
            .params = {{"owner", SP_SLOT_ENTITY}, {"price", SP_SLOT_INT}}, .results = {{"paid", SP_SLOT_BOOL}});

const sp_function *const sp_money_functions[] = {&get, &add, &spend, NULL};
