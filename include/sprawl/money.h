/// Money, which an entity keeps in its Wallet. One with no Wallet has none.
#pragma once

#include <sprawl/entity.h>

#define SP_MOST_MONEY 999999999

SP_API int sp_money_get(const sp_world *world, sp_entity owner);

/// Gives a Wallet to one who lacks it. The sum stops at 0 and at SP_MOST_MONEY.
SP_API void sp_money_add(sp_world *world, sp_entity owner, int amount);

/// False, and nothing is taken, if the owner has less or the price is below 0.
SP_API bool sp_money_spend(sp_world *world, sp_entity owner, int price);
