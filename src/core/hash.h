/// Hashes that are the same in every run and on every machine. None resists an adversary.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define SP_HASH_START UINT64_C(0xcbf29ce484222325)

/// Scrambles 64 bits one-to-one (the SplitMix64 finaliser).
static inline uint64_t sp_hash_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline uint64_t sp_hash_combine(uint64_t hash, uint64_t more)
{
    return sp_hash_mix(hash * UINT64_C(0x9e3779b97f4a7c15) + more + 1);
}

static inline uint64_t sp_hash_number(uint64_t hash, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return sp_hash_combine(hash, bits);
}

/// Continues `hash`, or SP_HASH_START, over some bytes (FNV-1a).
static inline uint64_t sp_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

static inline uint64_t sp_hash_text(const char *text)
{
    return sp_hash_bytes(SP_HASH_START, text, strlen(text));
}
