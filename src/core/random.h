/// Seeded random streams (SplitMix64). Each use takes its own named stream, so that drawing more numbers for one
/// feature never changes what another sees.
#pragma once

#include <stdint.h>

typedef struct sp_random {
    uint64_t state;
} sp_random;

sp_random sp_random_stream(uint64_t seed, const char *name);

uint64_t sp_random_bits(sp_random *random);

/// Uniform in [0, bound), without bias. `bound` must be above 0.
uint64_t sp_random_below(sp_random *random, uint64_t bound);

/// Uniform in [0, 1).
double sp_random_unit(sp_random *random);

/// Uniform in [low, high).
double sp_random_range(sp_random *random, double low, double high);
