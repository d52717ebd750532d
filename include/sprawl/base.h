/// What every other Sprawl header builds on: errors, handles and vectors.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SP_API extern "C" __attribute__((visibility("default")))
#else
#define SP_API extern __attribute__((visibility("default")))
#endif

#define SP_PRINTF(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))

typedef enum sp_status {
    SP_OK = 0,
    SP_ERR_IO = 1,          ///< The system refused to read or write.
    SP_ERR_SYNTAX = 2,      ///< Bytes that are not in the format they claim.
    SP_ERR_TYPE = 3,        ///< A value of the wrong kind.
    SP_ERR_RANGE = 4,       ///< A value of the right kind that is not allowed.
    SP_ERR_NOT_FOUND = 5,   ///< A name, file or entity that does not exist.
    SP_ERR_CONFLICT = 6,    ///< Two things that cannot both hold.
    SP_ERR_LIMIT = 7,       ///< Beyond a limit in docs/limits.md.
    SP_ERR_UNSUPPORTED = 8, ///< This machine or this version cannot do it.
} sp_status;

/// Filled in by a call that fails. Any call accepts NULL in its place. A failed call changes nothing.
typedef struct sp_error {
    sp_status status;
    uint32_t line; ///< The line of the input at fault, or 0.
    char message[1016];
} sp_error;

/// A handle to an entity in one world. It goes stale, safely, when the entity is destroyed. Zeroed, it is null.
typedef struct sp_entity {
    uint32_t index, generation;
} sp_entity;

/// An entity's persistent id: the same in files, saves and every run. 0 is none.
typedef uint64_t sp_id;

/// Metres; right-handed, with Y up.
typedef struct sp_vec3 {
    double x, y, z;
} sp_vec3;

typedef struct sp_vec2 {
    double x, y;
} sp_vec2;

/// sRGB, 0..1, as a colour picker shows it.
typedef struct sp_color {
    double r, g, b, a;
} sp_color;

/// The library's version, such as "0.1.0".
SP_API const char *sp_version(void);
