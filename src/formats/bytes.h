/// Reading and writing little-endian files. No read leaves its bounds, and nothing is allocated for more items than the
/// bytes that are left could hold. After the first failure every read gives 0, so callers check once, at the end.
#pragma once

#include "core/arena.h"
#include "core/error.h"
#include "core/text.h"

/// One file, which all of its readers share. What is read from it lives in `arena`.
typedef struct sp_byte_file {
    const uint8_t *start;
    sp_arena *arena;
    sp_error *err; ///< May be NULL.
    bool failed;
} sp_byte_file;

/// A stretch of it that is still to be read.
typedef struct sp_bytes {
    sp_byte_file *file;
    const uint8_t *at, *end;
} sp_bytes;

/// Fills in `file`, and returns all of it.
sp_bytes sp_bytes_open(sp_byte_file *file, const void *bytes, size_t size, sp_arena *arena, sp_error *err);

/// 0 after a failure, which ends any loop.
static inline size_t sp_bytes_left(const sp_bytes *bytes)
{
    return bytes->file->failed ? 0 : (size_t)(bytes->end - bytes->at);
}

static inline bool sp_bytes_ok(const sp_bytes *bytes)
{
    return !bytes->file->failed;
}

/// Only the first failure is kept. Its message begins with the place. Both return false.
bool sp_bytes_fail(const sp_bytes *bytes, const char *format, ...) SP_PRINTF(2, 3);
bool sp_bytes_refuse(const sp_bytes *bytes, const char *format, ...) SP_PRINTF(2, 3); ///< As unsupported.

/// The next `size` bytes, as a stretch of their own. `what` names them in an error.
sp_bytes sp_bytes_take(sp_bytes *bytes, size_t size, const char *what);

/// What lies from `offset` to the end of a stretch, which does not move.
sp_bytes sp_bytes_from(const sp_bytes *bytes, size_t offset, const char *what);

/// Zeroes `into` if there are too few.
void sp_bytes_read(sp_bytes *bytes, void *into, size_t size);

uint8_t sp_bytes_u8(sp_bytes *bytes);
uint16_t sp_bytes_u16(sp_bytes *bytes);
int16_t sp_bytes_i16(sp_bytes *bytes);
uint32_t sp_bytes_u32(sp_bytes *bytes);
int32_t sp_bytes_i32(sp_bytes *bytes);
float sp_bytes_f32(sp_bytes *bytes); ///< It need not be finite.

/// A field of `size` bytes, up to its first NUL. Never NULL.
const char *sp_bytes_name(sp_bytes *bytes, size_t size);

/// Returns `count` if that many items of at least `least_size` bytes could follow. Otherwise it fails, and returns 0.
size_t sp_bytes_check_count(const sp_bytes *bytes, uint64_t count, size_t least_size, const char *what);

/// Zeroed room for a count that has been checked. Never NULL.
void *sp_bytes_allocate(const sp_bytes *bytes, size_t count, size_t size);

/// An aligned copy of `count` items that lie in the file as they do in memory; NULL if that fails.
void *sp_bytes_copy(sp_bytes *bytes, uint64_t count, size_t size, const char *what);

void sp_put_u8(sp_text *out, uint8_t value);
void sp_put_u16(sp_text *out, uint16_t value);
void sp_put_u32(sp_text *out, uint32_t value);
void sp_put_f32(sp_text *out, float value);

/// `bytes` may be NULL, for that many zeroes.
void sp_put_bytes(sp_text *out, const void *bytes, size_t size);

/// A field of `size` bytes that ends in a NUL; a longer name is cut short.
void sp_put_name(sp_text *out, const char *name, size_t size);

/// Overwrites four bytes that have been put.
void sp_put_u32_at(sp_text *out, size_t offset, uint32_t value);
