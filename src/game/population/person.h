/// What a resident is like. All of it follows from the seed and their number.
#pragma once

#include "core/hash.h"
#include "game/population/population.h"

/// Someone's source of chance. Each question has its own, so that a new one changes no other's answer.
typedef enum sp_trait {
    SP_TRAIT_NAME,
    SP_TRAIT_LOOKS,
    SP_TRAIT_PACE,
    SP_TRAIT_HOURS,
    SP_TRAIT_WORKPLACE,
    SP_TRAIT_HAUNTS, ///< And one more for each step of their day.
} sp_trait;

static inline sp_random sp_person_chance(uint64_t seed, int resident, unsigned trait)
{
    return (sp_random){sp_hash_combine(sp_hash_combine(seed, (uint64_t)resident), trait)};
}

void sp_person_name(uint64_t seed, int resident, char name[SP_RESIDENT_NAME_SIZE]);

/// In metres a second.
double sp_person_pace(uint64_t seed, int resident);

typedef struct sp_looks {
    const char *model; ///< Borrowed from the settings.
    sp_color top, trousers;
} sp_looks;

sp_looks sp_person_looks(uint64_t seed, int resident, const sp_population *settings);
