/// Values, and what described structs own, as bytes for this same build to read back. The reader stays within its
/// bytes, and what it gives can always be freed; but it does not check fields' values. Whoever stores the bytes must
/// seal them, and key them by sp_type_fingerprint.
#pragma once

#include "core/text.h"
#include "reflect/type.h"

#include <string.h>

typedef struct sp_unpacker {
    const char *at, *end;
    bool has_failed; ///< From then on it gives zeroes and empty texts.
} sp_unpacker;

static inline void sp_unpack_fail(sp_unpacker *in)
{
    in->at = in->end;
    in->has_failed = true;
}

static inline void sp_pack_word(sp_text *bytes, uint64_t word)
{
    sp_text_append_bytes(bytes, &word, sizeof word);
}

static inline void sp_unpack_bytes(sp_unpacker *in, void *out, size_t size)
{
    if (size > (size_t)(in->end - in->at)) {
        sp_unpack_fail(in);
        memset(out, 0, size);
        return;
    }
    memcpy(out, in->at, size);
    in->at += size;
}

static inline uint64_t sp_unpack_word(sp_unpacker *in)
{
    uint64_t word = 0;
    sp_unpack_bytes(in, &word, sizeof word);
    return word;
}

/// Gives `count` back if what is left could hold that many things of `least_size` bytes. Otherwise it fails, and gives
/// 0.
static inline size_t sp_unpack_check_count(sp_unpacker *in, uint64_t count, size_t least_size)
{
    if (count > (size_t)(in->end - in->at) / least_size) {
        sp_unpack_fail(in);
        return 0;
    }
    return (size_t)count;
}

static inline size_t sp_unpack_count(sp_unpacker *in, size_t least_size)
{
    return sp_unpack_check_count(in, sp_unpack_word(in), least_size);
}

/// NULL is packed as "". What is unpacked borrows from the bytes.
void sp_pack_text(sp_text *bytes, const char *text);
const char *sp_unpack_text(sp_unpacker *in);

void sp_pack_value(sp_text *bytes, const sp_value *value);
sp_value sp_unpack_value(sp_unpacker *in, sp_arena *arena);

/// An array of objects. Each is written as its difference from the one before, the first from the defaults.
void sp_pack_objects(sp_text *bytes, const sp_type *type, const void *objects, size_t count);
void sp_unpack_objects(sp_unpacker *in, const sp_type *type, void *objects, size_t count);

/// Continues a hash over a type's layout, rules and defaults.
uint64_t sp_type_fingerprint(uint64_t hash, const sp_type *type);

/// The same over one object's fields; NULL adds nothing.
uint64_t sp_object_fingerprint(uint64_t hash, const sp_type *type, const void *object);
