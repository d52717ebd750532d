/// What someone has to spend.
#pragma once

#include <sprawl/money.h>

#include "ecs/function.h"
#include "ecs/world.h"

typedef struct sp_wallet {
    int money;
} sp_wallet;

extern const sp_component sp_wallet_component;

extern const sp_function *const sp_money_functions[];
