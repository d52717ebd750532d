#include "core/random.h"

#include "core/hash.h"

#include <assert.h>

sp_random sp_random_stream(uint64_t seed, const char *name)
{
    return (sp_random){sp_hash_combine(sp_hash_text(name), seed)};
}

uint64_t sp_random_bits(sp_random *random)
{
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return sp_hash_mix(random->state);
}

uint64_t sp_random_below(sp_random *random, uint64_t bound)
{
    assert(bound > 0);
    // Draws below this would make the low results a little more likely.
    uint64_t uneven = (0 - bound) % bound;
    uint64_t bits = sp_random_bits(random);
    while (bits < uneven) {
        bits = sp_random_bits(random);
    }
    return bits % bound;
}

double sp_random_unit(sp_random *random)
{
    return (double)(sp_random_bits(random) >> 11) * 0x1p-53;
}

double sp_random_range(sp_random *random, double low, double high)
{
    return low + (high - low) * sp_random_unit(random);
}
