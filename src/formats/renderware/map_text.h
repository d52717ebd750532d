/// The lines of an IDE or an IPL: sections of rows, whose fields are parted by commas or by space.
#pragma once

#include "core/arena.h"
#include "core/error.h"
#include "core/text.h"

enum {
    SP_MOST_ROW_FIELDS = 24, ///< Any more are not read.
};

typedef struct sp_map_row {
    const char *section;
    const char *fields[SP_MOST_ROW_FIELDS];
    size_t count;
    uint32_t line;
    sp_error *err;
    bool failed;
} sp_map_row;

/// The fields live in the arena. It may fail the row.
typedef void sp_map_row_fn(void *context, sp_map_row *row);

/// Forgives a BOM, UTF-16, any line endings, blank lines, comments, letter case and a missing last "end".
/// The error has the line.
bool sp_map_text_read(const void *bytes, size_t size, sp_arena *arena, sp_map_row_fn *take, void *context,
                      sp_error *err);

static inline bool sp_map_row_is_in(const sp_map_row *row, const char *section)
{
    return sp_same_name(row->section, section);
}

/// Returns false.
bool sp_map_row_fail(sp_map_row *row, const char *format, ...) SP_PRINTF(2, 3);

/// Fails the row unless it has that many fields.
bool sp_map_row_needs(sp_map_row *row, size_t count);

/// These fail the row, and give 0, unless that field is such a number, and finite.
float sp_map_row_number(sp_map_row *row, size_t field);
int32_t sp_map_row_integer(sp_map_row *row, size_t field);
