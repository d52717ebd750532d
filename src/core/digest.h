/// A 128-bit hash that stands for a file's contents (XXH3). It does not resist an adversary.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct sp_digest {
    uint64_t high, low;
} sp_digest;

sp_digest sp_digest_of(const void *bytes, size_t size);

/// Stands for both, in that order.
sp_digest sp_digest_combine(sp_digest first, sp_digest second);

static inline bool sp_digest_equal(sp_digest a, sp_digest b)
{
    return a.high == b.high && a.low == b.low;
}
