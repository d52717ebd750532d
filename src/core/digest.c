#include "core/digest.h"

#include <xxhash.h>

sp_digest sp_digest_of(const void *bytes, size_t size)
{
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (sp_digest){hash.high64, hash.low64};
}

sp_digest sp_digest_combine(sp_digest first, sp_digest second)
{
    sp_digest both[] = {first, second};
    return sp_digest_of(both, sizeof both);
}
